//! Finds a model's files in a folder, in Hugging Face's cache, or else on the hub.

use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};

use hf_hub::api::sync::ApiBuilder;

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
    let mut builder = ApiBuilder::from_env().with_progress(stderr().is_terminal());
    if let Ok(token) = std::env::var("HF_TOKEN") {
        builder = builder.with_token(Some(token));
    }
    builder
        .build()
        .and_then(|hub| hub.model(model.into()).get(file))
        .map_err(|it| failed(it.to_string()))
}

/// What tells one state of a file from another.
pub fn stamp(path: &Path) -> String {
    let state = path.metadata().map(|file| (file.len(), file.modified().ok()));
    format!("{:?}", (path.canonicalize().ok(), state.ok()))
}
