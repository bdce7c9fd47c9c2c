//! Pair files, read as a stream. Each format yields records of named fields,
//! and one set of column names turns any record into a [`Pair`].

mod annotation;
mod columns;
mod fields;
mod json;
mod passage;
mod table;
mod xml;

use std::collections::VecDeque;
use std::io::BufRead;
use std::path::Path;

use encoding_rs::Encoding;
use rte_importers::input::{GARBLED, Input, InputError};
use serde_json::{Map, Value};

pub use annotation::{Annotation, LabelError, Meanings, golds};
use columns::Columns;
use fields::Fields;
pub use passage::{Passage, passages};

/// A file is given up if it begins with this many records, or bytes of them, that are garbled or
/// lack a text or a hypothesis.
const PATIENCE: usize = 20;
const PATIENCE_BYTES: usize = 16 << 20;

/// A text and a hypothesis to judge against it.
#[derive(Debug, Clone, PartialEq)]
pub struct Pair {
    /// The file's id for it, or else its row number from 1.
    pub id: String,
    /// The line of its file on which it begins, from 1; 0 if it comes from none.
    pub line: u64,
    /// The text; a plain one is a single passage with the id "0".
    pub text: Vec<Passage>,
    /// The hypothesis.
    pub hypothesis: String,
    /// Its label as written; see [`golds`].
    pub gold: Annotation,
    /// The other columns, fields or attributes.
    pub extra: Map<String, Value>,
}

impl Pair {
    /// A pair that comes from no file.
    pub fn new(text: Vec<Passage>, hypothesis: String) -> Pair {
        let (gold, extra) = Default::default();
        Pair { id: "1".into(), line: 0, text, hypothesis, gold, extra }
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        let passage = |it: &Passage| size_of::<Passage>() + it.id.len() + it.text.len();
        let text: usize = self.text.iter().map(passage).sum();
        self.id.len() + text + self.hypothesis.len() + fields::bytes(&self.extra)
    }
}

/// What cannot be told from a file's content. A column is given by its name
/// or, in a table, by its number from 1.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The encoding of a file that is neither UTF-8 nor marked.
    pub encoding: Option<&'static Encoding>,
    /// The column of the text.
    pub text_column: Option<String>,
    /// The column of the hypothesis.
    pub hypothesis_column: Option<String>,
    /// The column of the gold label.
    pub label_column: Option<String>,
    /// What the labels mean, where they are numbers or unusual words.
    pub labels: Meanings,
}

/// A row that gives no pair.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RowError {
    /// The row's id, or else its number from 1.
    pub id: String,
    /// The file, the line and the cause.
    pub message: String,
    /// Whether the fault ends the file; otherwise the next row follows.
    pub fatal: bool,
    /// Whether the row is known to have no label, so that no score would count it.
    pub unlabelled: bool,
}

/// One row of any format, or what is wrong with it.
struct Record {
    line: u64,
    fields: Result<Fields, String>,
}

/// A reader of one file format. An error ends the file.
trait Format: Send {
    fn next_record(&mut self) -> Result<Option<Record>, InputError>;
}

/// Opens a pair file, or standard input for `-`. Its content tells its format.
pub fn open(path: &Path, options: &Options) -> Result<Pairs, InputError> {
    let mut input = Input::open(path, options.encoding)?;
    let (file, garbled) = (input.name().to_owned(), input.mark_garbled());
    let mut columns = Columns::new(options);
    let format: Box<dyn Format> = match first_line(&mut input)?.as_str() {
        "" => return Err(input.error_at(None, "there is nothing to read")),
        start if start.starts_with('<') => Box::new(xml::PairXml::new(input)),
        start => match json::Layout::of(start) {
            Some(layout) => Box::new(json::Json::new(input, layout)),
            None => Box::new(table::PairTable::open(input, &mut columns, &garbled)?),
        },
    };
    let (format, ahead) = (Some(format), VecDeque::new());
    let mut pairs = Pairs { format, ahead, columns, file, garbled, rows: 0 };
    pairs.check_columns()?;
    Ok(pairs)
}

/// Skips empty lines, and shows how the first other one begins.
fn first_line(input: &mut Input) -> Result<String, InputError> {
    loop {
        let start = input.peek()?;
        if start.is_empty() || !start.trim().is_empty() {
            return Ok(start.trim().to_owned());
        }
        let blank = start.len();
        input.consume(blank);
    }
}

/// The pairs of a file, in order.
pub struct Pairs {
    /// `None` once the file has ended.
    format: Option<Box<dyn Format>>,
    ahead: VecDeque<Result<Record, InputError>>,
    columns: Columns,
    /// What errors call the file, and what they say of bytes that are not text.
    file: String,
    garbled: String,
    rows: u64,
}

impl Pairs {
    fn read(&mut self) -> Option<Result<Record, InputError>> {
        let record = self.format.as_mut()?.next_record().transpose();
        if !matches!(record, Some(Ok(_))) {
            self.format = None;
        }
        record
    }

    /// Tells a file whose columns or encoding are wrong from one that begins with a bad row.
    fn check_columns(&mut self) -> Result<(), InputError> {
        let (mut first_fault, mut bytes) = (None, 0);
        while self.ahead.len() < PATIENCE
            && bytes < PATIENCE_BYTES
            && let Some(record) = self.read()
        {
            self.ahead.push_back(record);
            let Some(Ok(Record { line, fields: Ok(fields) })) = self.ahead.back() else { continue };
            bytes += fields::bytes(fields);
            match self.check_text(fields).and_then(|()| self.columns.check(fields.keys())) {
                Ok(()) => return Ok(()),
                Err(cause) => first_fault = first_fault.or(Some(self.error(*line, cause))),
            }
        }
        first_fault.map_or(Ok(()), Err)
    }

    fn check_text(&self, fields: &Fields) -> Result<(), String> {
        if fields::is_garbled(fields) { Err(self.garbled.clone()) } else { Ok(()) }
    }

    fn error(&self, line: u64, cause: String) -> InputError {
        InputError::new(&self.file, cause).at(line)
    }

    fn pair(&self, Record { line, fields }: Record) -> Result<Pair, RowError> {
        let placed = |cause| self.error(line, cause).to_string();
        let mut fields = fields.map_err(|cause| self.row_error(placed(cause), false))?;
        let content =
            self.check_text(&fields).and_then(|()| self.columns.take_content(&mut fields));
        let id = columns::take_id(&mut fields).filter(|id| !id.contains(GARBLED));
        let id = id.unwrap_or_else(|| self.rows.to_string());
        let gold = match self.columns.take_label(&mut fields) {
            Annotation::Unreadable(cause) => Annotation::Unreadable(placed(cause)),
            gold => gold,
        };
        match content {
            Ok((text, hypothesis)) => Ok(Pair { id, line, text, hypothesis, gold, extra: fields }),
            Err(cause) => {
                let unlabelled = gold == Annotation::Missing;
                Err(RowError { id, message: placed(cause), fatal: false, unlabelled })
            }
        }
    }

    fn row_error(&self, message: String, fatal: bool) -> RowError {
        RowError { id: self.rows.to_string(), message, fatal, unlabelled: false }
    }
}

impl Iterator for Pairs {
    type Item = Result<Pair, RowError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.ahead.pop_front().or_else(|| self.read())?;
        self.rows += 1;
        Some(match record {
            Ok(record) => self.pair(record),
            Err(error) => Err(self.row_error(error.to_string(), true)),
        })
    }
}
