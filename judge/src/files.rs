//! Finds a model's files in a folder, in Hugging Face's cache, or else on the hub.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use hf_hub::{Cache, Repo};
use rte_syntax::models::fetching::{self, Staging};
use ureq::RequestBuilder;
use ureq::typestate::WithoutBody;

use crate::Error;

pub fn locate(model: &str, file: &'static str) -> Result<PathBuf, Error> {
    if Path::new(model).is_dir() {
        return Ok(Path::new(model).join(file));
    }
    let failed = |cause: String| Error::Download { model: model.to_owned(), file, cause };
    if Path::new(model).exists() {
        let cause =
            "a model is a folder or a name; put `--judge` after the files, or use `--judge=MODEL`";
        return Err(Error::File { path: model.into(), cause: cause.into() });
    }
    // A mistyped path is nothing to tell the hub about.
    let is_part = |part: &str| {
        part.starts_with(char::is_alphanumeric)
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    if !model.splitn(2, '/').all(is_part) {
        return Err(failed("it is no model's name either".into()));
    }
    let cache = Cache::from_env();
    let cached = cache.model(model.into()).get(file);
    cached.map_or_else(|| download(&cache, model, file).map_err(|it| failed(it.to_string())), Ok)
}

/// hf-hub's own client needs an ETag on a partial GET, which not every mirror of the hub sends.
fn download(cache: &Cache, model: &str, file: &str) -> Result<PathBuf, Box<dyn std::error::Error>> {
    let repository = cache.path().join(Repo::model(model.into()).folder_name());
    let hub = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
    let url = format!("{}/{model}/resolve/main/{file}", hub.trim_end_matches('/'));
    let token = env::var("HF_TOKEN").ok().or_else(|| cache.token());
    let signed = |request: RequestBuilder<WithoutBody>| match &token {
        Some(token) => request.header("Authorization", format!("Bearer {token}")),
        None => request,
    };
    let agent = fetching::agent();
    // Only the hub's own answer names the commit, not that of the store that it redirects to.
    let head = signed(agent.head(&url)).config().max_redirects(0).build().call()?;
    let commit = (head.headers().get("x-repo-commit").and_then(|it| it.to_str().ok()))
        .filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()))
        .ok_or("the hub names no commit; has the model been renamed?")?;

    let staging = Staging::within(&repository)?;
    let snapshot = repository.join("snapshots").join(commit);
    if !snapshot.join(file).exists() {
        let mut body = fetching::download(signed(agent.get(&url)), format!("{model}, {file}"))?;
        let mut draft = File::create(staging.join(file))?;
        io::copy(&mut body, &mut draft)?;
        draft.sync_all()?;
        fs::create_dir_all(&snapshot)?;
        fs::rename(staging.join(file), snapshot.join(file))?;
    }
    cache.model(model.into()).create_ref(commit)?;
    Ok(snapshot.join(file))
}

/// What tells one state of a file from another.
pub fn stamp(path: &Path) -> String {
    let state = path.metadata().map(|file| (file.len(), file.modified().ok()));
    format!("{:?}", (path.canonicalize().ok(), state.ok()))
}
