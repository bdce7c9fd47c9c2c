//! The text and the hypothesis of a single pair, as flags give them.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ArgGroup;
use rte_importers::input::{self, Input};
use rte_syntax::{Document, conllu};

use super::flags::Common;
use crate::{Engine, Error, MAX_HYPOTHESIS_BYTES, MAX_TEXT_BYTES, Reading};

#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("texts").args(["text", "text_file"]).requires("claims")),
    group(ArgGroup::new("claims").args(["hypothesis", "hypothesis_file"])),
)]
pub struct Texts {
    /// The text
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// A file with a passage of the text; one named *.conllu is taken as parsed. Repeatable
    #[arg(long, value_name = "FILE")]
    text_file: Vec<PathBuf>,
    /// What the text may or may not support
    #[arg(long, allow_hyphen_values = true)]
    hypothesis: Option<String>,
    /// A file with the hypothesis
    #[arg(long, value_name = "FILE")]
    hypothesis_file: Option<PathBuf>,
}

/// A passage or a hypothesis that the engine has yet to read.
pub enum Unread {
    Plain(String),
    Parsed(Document),
}

impl Texts {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.text_file.iter().chain(&self.hypothesis_file)
    }

    /// The engine's error, after the names of the files that it is about.
    pub fn placed(&self, error: Error) -> anyhow::Error {
        let files = match error {
            Error::EmptyText | Error::Language { part: "text", .. } => &self.text_file,
            Error::EmptyHypothesis
            | Error::Language { .. }
            | Error::LongClaim { .. }
            | Error::ManyClaims(_) => self.hypothesis_file.as_slice(),
            _ => &[],
        };
        let names: Vec<_> = files.iter().map(|path| input::name(path)).collect();
        if names.is_empty() { error.into() } else { anyhow!(error).context(names.join(", ")) }
    }

    /// The passages with their ids, and the hypothesis. Parsing is slow, so limits are checked here.
    pub fn load(&self, common: &Common) -> Result<(Vec<(String, Unread)>, Unread)> {
        let piped = self.files().filter(|path| path.as_os_str() == "-").count();
        ensure!(piped < 2, "standard input (-) can be read only once");

        let typed = self.text.clone().map(|text| ("0".to_owned(), Unread::Plain(text)));
        let (mut passages, mut room) = (Vec::from_iter(typed), MAX_TEXT_BYTES);
        for path in &self.text_file {
            let passage = Unread::of_file(path, room, common)?;
            room = (room.checked_sub(passage.text().len()))
                .with_context(|| over_limit(path, "text", MAX_TEXT_BYTES))?;
            passages.push((path.display().to_string(), passage));
        }

        let Some(path) = &self.hypothesis_file else {
            return Ok((passages, Unread::Plain(self.hypothesis.clone().unwrap_or_default())));
        };
        let hypothesis = Unread::of_file(path, MAX_HYPOTHESIS_BYTES, common)?;
        let fits = hypothesis.text().len() <= MAX_HYPOTHESIS_BYTES;
        ensure!(fits, over_limit(path, "hypothesis", MAX_HYPOTHESIS_BYTES));
        Ok((passages, hypothesis))
    }
}

impl Unread {
    pub fn read(self, engine: &Engine) -> Result<Reading, Error> {
        match self {
            Unread::Plain(text) => engine.read(&text),
            Unread::Parsed(document) => Ok(engine.read_parsed(document)),
        }
    }

    /// A file is read only until its text is longer than `limit`.
    fn of_file(path: &Path, limit: usize, common: &Common) -> Result<Unread> {
        let mut input = Input::open(path, common.encoding)?;
        if conllu::is_name(path) {
            let document = conllu::read_past(input, limit);
            return Ok(Unread::Parsed(document.with_context(|| path.display().to_string())?));
        }
        let mut bytes = Vec::new();
        let read = input.by_ref().take(limit as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|cause| input.error(cause))?;
        // Only a text that is too long anyway can end within a character.
        Ok(Unread::Plain(String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn text(&self) -> &str {
        match self {
            Unread::Plain(text) | Unread::Parsed(Document { text, .. }) => text,
        }
    }
}

fn over_limit(path: &Path, part: &str, limit: usize) -> String {
    format!("{}: the {part} is over the limit of {limit} bytes", path.display())
}
