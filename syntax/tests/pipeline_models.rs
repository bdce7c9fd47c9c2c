//! Finding and installing a model, with a tiny archive served on the loopback interface.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::thread;

use flate2::{Compression, write::GzEncoder};
use rte_syntax::models::{ENGLISH, InstallError, Model, locate};
use sha2::{Digest, Sha256};
use tempfile::tempdir;

const ID: &str = "en_core_web_sm-3.8.0";
const META: &str = r#"{"lang": "en", "name": "core_web_sm", "version": "3.8.0"}"#;

/// Lays out a Python package with a model in it, and returns the model's folder.
fn write_package(root: &Path) -> PathBuf {
    let model = root.join("en_core_web_sm").join(ID);
    fs::create_dir_all(&model).unwrap();
    for file in ["meta.json", "../meta.json", "tokenizer"] {
        fs::write(model.join(file), META).unwrap();
    }
    model
}

/// A release's archive and its SHA-256.
fn release() -> (Vec<u8>, String) {
    let content = tempdir().unwrap();
    write_package(content.path());
    let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    builder.append_dir_all(ID, content.path()).unwrap();
    let archive = builder.into_inner().unwrap().finish().unwrap();
    let sha256 = Sha256::digest(&archive).iter().map(|byte| format!("{byte:02x}")).collect();
    (archive, sha256)
}

/// Answers a single request for the release, and returns the server's address.
fn serve(status: &'static str, length: usize, body: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        assert_eq!(request[0], format!("GET /{ID}/{ID}.tar.gz HTTP/1.1"));
        write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n").unwrap();
        stream.write_all(&body).unwrap();
    });
    address
}

fn download(releases: &str, sha256: &str, home: &Path) -> Result<PathBuf, InstallError> {
    Model { releases, sha256, ..ENGLISH }.install(home, &home.join("no-micromamba"))
}

fn folders(home: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.join("models")).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect()
}

#[test]
fn a_named_folder_may_be_the_model_or_hold_it() {
    let root = tempdir().unwrap();
    let model = write_package(root.path());
    let home = root.path().join("home");
    for named in model.ancestors().take(3) {
        assert_eq!(locate(Some(named), &home).unwrap(), model);
    }
    assert!(!home.exists());
}

#[test]
fn a_named_folder_without_this_model_is_an_error() {
    let root = tempdir().unwrap();
    let refusal = || locate(Some(root.path()), root.path()).unwrap_err().to_string();
    assert!(refusal().contains(ID));
    fs::write(write_package(root.path()).join("meta.json"), META.replace("3.8", "3.7")).unwrap();
    assert!(refusal().contains(ID));
}

#[test]
fn first_runs_at_once_all_succeed_with_one_download() {
    let (home, (archive, sha256)) = (tempdir().unwrap(), release());
    let server = serve("200 OK", archive.len(), archive);
    let installed = home.path().join("models").join(ID);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(download(&server, &sha256, home.path()).unwrap(), installed));
        }
    });
    assert_eq!(fs::read_to_string(installed.join("tokenizer")).unwrap(), META);
    assert_eq!(folders(home.path()), [installed]);
}

#[test]
fn what_a_killed_installation_left_is_cleared() {
    let (home, (archive, sha256)) = (tempdir().unwrap(), release());
    write_package(&home.path().join("models/.staging/conda"));
    let server = serve("200 OK", archive.len(), archive);
    let installed = download(&server, &sha256, home.path()).unwrap();
    assert_eq!(folders(home.path()), [installed]);
}

#[test]
fn a_bad_download_installs_nothing() {
    let (home, (archive, sha256)) = (tempdir().unwrap(), release());
    for (server, cause) in [
        (serve("200 OK", 5, b"other".to_vec()), "SHA-256"),
        (serve("200 OK", archive.len(), archive[..20].to_vec()), "cannot download"),
        (serve("404 Not Found", 0, Vec::new()), "404"),
    ] {
        let message = download(&server, &sha256, home.path()).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(&server), "{message}");
        assert_eq!(folders(home.path()), [] as [PathBuf; 0]);
    }
}

#[cfg(unix)]
#[test]
fn micromamba_comes_before_the_publisher() {
    use std::os::unix::fs::PermissionsExt;

    let home = tempdir().unwrap();
    write_package(&home.path().join("package"));
    let program = home.path().join("micromamba");
    let script = "#!/bin/sh\n\
        while [ \"$1\" != --prefix ]; do shift; done\n\
        [ \"$3\" = spacy-model-en_core_web_sm=3.8.0 ] && cp -R \"${0%/*}/package\" \"$2\"\n";
    fs::write(&program, script).unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    let releases = &serve("404 Not Found", 0, Vec::new());
    let installed = Model { releases, ..ENGLISH }.install(home.path(), &program).unwrap();
    assert!(installed.join("tokenizer").is_file());
    assert_eq!(folders(home.path()), [installed]);
}
