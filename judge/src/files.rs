//! Finds a model's files in a folder, in Hugging Face's cache, or else on the hub.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use hf_hub::{Cache, Repo};
use indicatif::{ProgressBar, ProgressStyle};
use ureq::{AgentBuilder, RedirectAuthHeaders};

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
    let hub = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
    let url = format!("{}/{model}/resolve/main/{file}", hub.trim_end_matches('/'));
    let token = env::var("HF_TOKEN").ok().or_else(|| cache.token());
    let request = |method, redirects| {
        let agent = AgentBuilder::new().try_proxy_from_env(true).redirects(redirects);
        let agent = agent.redirect_auth_headers(RedirectAuthHeaders::SameHost);
        let request = agent.timeout_read(Duration::from_secs(300)).build().request(method, &url);
        let request = token
            .iter()
            .fold(request, |it, token| it.set("Authorization", &format!("Bearer {token}")));
        request.call().map_err(Box::new)
    };
    // Only the hub's own answer names the commit, not that of the store that it redirects to.
    let head = request("HEAD", 0)?;
    let commit =
        head.header("x-repo-commit").filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()));
    let commit = commit.ok_or("the hub names no commit; has the model been renamed?")?;
    let folder =
        cache.path().join(Repo::model(model.into()).folder_name()).join("snapshots").join(commit);
    fs::create_dir_all(&folder)?;

    let style = ProgressStyle::with_template("{spinner} {msg}: {bytes}")?;
    let progress =
        ProgressBar::no_length().with_style(style).with_message(format!("{model}, {file}"));
    let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
    io::copy(&mut progress.wrap_read(request("GET", 5)?.into_reader()), &mut draft)?;
    progress.finish_and_clear();
    draft.persist(folder.join(file))?;
    cache.model(model.into()).create_ref(commit)?;
    Ok(folder.join(file))
}

/// What tells one state of a file from another.
pub fn stamp(path: &Path) -> String {
    let state = path.metadata().map(|file| (file.len(), file.modified().ok()));
    format!("{:?}", (path.canonicalize().ok(), state.ok()))
}
