//! Finds the files of a corpus, and cuts each into sections that are read as documents.

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use rte_importers::input::{self, Boundary, Input, InputError};
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::xxh3_64;

use crate::MAX_TEXT_BYTES;

/// A longer text is cut into sections of about this size, and no pronoun refers across a cut.
const SECTION_BYTES: usize = 128 << 10;
/// About how much longer a text is in CoNLL-U.
const CONLLU_EXPANSION: usize = 10;
/// Sections are parsed about this many bytes at a time.
const BATCH_BYTES: usize = 2 << 20;
/// What a section costs beside its text, so that a batch of tiny ones is bounded too.
const OVERHEAD_BYTES: usize = 200;
/// The fields of a JSON row that hold its text.
const TEXT_FIELDS: [&str; 6] = ["text", "content", "contents", "body", "passage", "document"];

/// Files and folders of text, Markdown, JSON Lines and CoNLL-U, plain or compressed.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    /// Its files and folders.
    pub paths: Vec<PathBuf>,
    /// That of the files that are neither UTF-8 nor marked.
    pub encoding: Option<&'static Encoding>,
}

/// A document, or a part of a long one.
pub(super) struct Section {
    pub file: Arc<Path>,
    pub form: Form,
    /// Its first line.
    pub line: u64,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Prose,
    /// The text of one line of JSON Lines.
    Row,
    Conllu,
}

impl Form {
    fn of(path: &Path) -> Option<Form> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let plain = [".gz", ".bz2", ".xz"].iter().find_map(|packing| name.strip_suffix(packing));
        match plain.unwrap_or(&name).rsplit_once('.')?.1 {
            "txt" | "text" | "md" | "markdown" => Some(Form::Prose),
            "jsonl" | "ndjson" => Some(Form::Row),
            "conllu" => Some(Form::Conllu),
            _ => None,
        }
    }

    /// Whether a section begins here.
    fn begins(self, Boundary { bytes, after_blank, line }: Boundary) -> bool {
        // The line's own hash decides, so an edit moves no cut but the nearest ones.
        let is_landmark =
            || xxh3_64(line.as_bytes()).is_multiple_of(if after_blank { 8 } else { 1024 });
        let is_full =
            bytes > SECTION_BYTES * if self == Form::Conllu { CONLLU_EXPANSION } else { 1 };
        match self {
            Form::Row => true,
            Form::Conllu => line.starts_with("# newdoc") || after_blank && is_full,
            Form::Prose => is_full && is_landmark() || bytes > 8 * SECTION_BYTES,
        }
    }
}

impl Section {
    pub fn error(&self, lines_in: u64, cause: impl ToString) -> InputError {
        fault(&self.file, Some(self.line + lines_in), cause)
    }
}

pub(super) fn fault(path: &Path, line: Option<u64>, cause: impl ToString) -> InputError {
    InputError { file: shown(path).display().to_string(), line, cause: cause.to_string() }
}

/// A path as the user would type it here.
pub(super) fn shown(path: &Path) -> &Path {
    let here = std::env::current_dir().ok();
    here.and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path)
}

impl Corpus {
    /// Each file that is named, and in each folder those of a known kind that are not hidden.
    pub(super) fn files(&self) -> impl Iterator<Item = Result<PathBuf, InputError>> {
        self.paths.iter().flat_map(|root| files(root))
    }

    /// The sections of a file. A bad row gives an error, and the next rows follow.
    pub(super) fn sections(
        &self,
        path: PathBuf,
    ) -> impl Iterator<Item = Result<Section, InputError>> + Send + use<> {
        let form = Form::of(&path).unwrap_or(Form::Prose);
        let opened = Input::open(shown(&path), self.encoding);
        let (file, fault) = (Arc::<Path>::from(path), opened.as_ref().err().cloned());
        let cut = move |input: Input| input.sections(MAX_TEXT_BYTES, move |at| form.begins(at));
        opened.into_iter().flat_map(cut).chain(fault.map(Err)).map(move |section| {
            let input::Section { line, text } = section?;
            let section = Section { file: file.clone(), form, line, text };
            if form == Form::Row { unpacked(section) } else { Ok(section) }
        })
    }
}

pub(super) fn files(root: &Path) -> impl Iterator<Item = Result<PathBuf, InputError>> + use<> {
    let is_named = |entry: &DirEntry| entry.depth() == 0;
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(move |it| is_named(it) || is_shown(it)).filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => {
            let is_known = entry.file_type().is_file() && Form::of(entry.path()).is_some();
            (is_named(&entry) || is_known).then(|| Ok(entry.into_path()))
        }
        Err(error) => {
            let cause =
                error.io_error().map_or("a link leads in a circle".into(), ToString::to_string);
            Some(Err(fault(error.path().unwrap_or(Path::new("")), None, cause)))
        }
    })
}

/// A row's text is that of its text field, or else the whole record.
fn unpacked(mut row: Section) -> Result<Section, InputError> {
    let value: Value = serde_json::from_str(&row.text)
        .map_err(|cause| row.error(0, format!("not JSON, at column {}", cause.column())))?;
    let field = TEXT_FIELDS.iter().find_map(|wanted| {
        let mut fields = value.as_object()?.iter();
        fields.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?.1.as_str()
    });
    if let Some(text) = field.or(value.as_str()) {
        row.text = text.to_owned();
    }
    Ok(row)
}

/// Neighbouring items, enough at a time to keep every thread busy.
pub(super) fn batches<T>(
    mut items: impl Iterator<Item = T>,
    bytes: impl Fn(&T) -> usize,
) -> impl Iterator<Item = Vec<T>> {
    iter::from_fn(move || {
        let (mut batch, mut total) = (Vec::new(), 0);
        while let Some(item) = (total < BATCH_BYTES).then(|| items.next()).flatten() {
            total += bytes(&item) + OVERHEAD_BYTES;
            batch.push(item);
        }
        Some(batch).filter(|batch| !batch.is_empty())
    })
}
