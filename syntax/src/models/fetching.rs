//! What the parser's models and the judge's share: a download, and a folder to finish it in.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ureq::config::RedirectAuthHeaders;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::WithoutBody;
use ureq::{Agent, RequestBuilder};

/// A client that takes the system's proxy and certificates, and gives up on a silent server.
pub fn agent() -> Agent {
    let config = Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_per_read(Some(Duration::from_secs(300)));
    config.build().into()
}

/// The body of the answer. A terminal shows how much of it has been read, under `title`.
pub fn download(
    request: RequestBuilder<WithoutBody>,
    title: String,
) -> Result<impl Read, ureq::Error> {
    let body = request.call()?.into_body();
    let bar = progress("{msg} {wide_bar} {bytes}/{total_bytes}", title);
    bar.set_length(body.content_length().unwrap_or(0));
    Ok(bar.wrap_read(body.into_reader()))
}

/// A display on standard error, hidden unless that is a terminal, and cleared when it is dropped.
pub(super) fn progress(template: &str, title: String) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = ProgressBar::no_length().with_style(style).with_message(title);
    bar.with_finish(ProgressFinish::AndClear)
}

/// An empty folder that one process has to itself, and that goes when this is dropped.
///
/// Its name is always the same, so the next process clears what a killed one left.
pub struct Staging {
    folder: PathBuf,
    pub(super) lock: File,
}

impl Staging {
    /// Makes it in `parent`, once no other process has one there.
    pub fn within(parent: &Path) -> io::Result<Staging> {
        fs::create_dir_all(parent)?;
        let lock = File::create(parent.join(".lock"))?;
        lock.lock()?;
        let folder = std::path::absolute(parent)?.join(".staging");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        Ok(Staging { folder, lock })
    }

    /// The path of something in it.
    pub fn join(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}
