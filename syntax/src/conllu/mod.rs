//! Reading and writing [CoNLL-U](https://universaldependencies.org/format.html).
//!
//! `docs/conllu.md` lists the conventions.

mod block;
mod coreference;
mod reader;
mod row;
mod writer;

pub use reader::{read, read_past};
pub use writer::write;

/// The most words that a sentence may have.
pub const MAX_TOKENS: usize = 1000;
/// The most dependents of one word: as many as the parser's longest sentence allows, since the
/// work on a word grows with the cube of their number.
const MAX_DEPENDENTS: usize = crate::MAX_SENTENCE_TOKENS;
const MAX_LINE_BYTES: usize = 100_000;

/// Whether a file is named as CoNLL-U, compressed or not: `a.conllu`, `a.conllu.gz`.
pub fn is_name(path: &std::path::Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split('.').skip(1).any(|extension| extension == "conllu")
}

/// Why a file could not be read, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Error {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with a line, or with the sentence that begins there.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("a line ends with a bare carriage return; save the file with LF or CRLF")]
    CarriageReturn,
    #[error("expected 10 columns separated by tabs, found {0}")]
    Columns(usize),
    #[error("expected the ID {expected}, found `{found:.40}`")]
    Id { expected: usize, found: String },
    #[error("the FORM column is empty")]
    EmptyForm,
    #[error("`{0:.40}` is not a universal part of speech")]
    Pos(String),
    #[error("the head `{0:.40}` is neither 0 nor the ID of a word in this sentence")]
    Head(String),
    #[error("the multiword token's range goes past the end of the sentence")]
    Range,
    #[error("the sentence has no root (a word with head 0)")]
    NoRoot,
    #[error("the sentence has a second root (a word with head 0)")]
    SecondRoot,
    #[error("the heads form a cycle")]
    Cycle,
    #[error("the sentence has more than {MAX_TOKENS} tokens")]
    LongSentence,
    #[error("the word has more than {MAX_DEPENDENTS} dependents")]
    ManyDependents,
    #[error("the line has more than {MAX_LINE_BYTES} bytes")]
    LongLine,
    #[error("the file has more than 4 GiB of text")]
    LongDocument,
}

impl Cause {
    fn at(self, line: usize) -> Error {
        Error { line, cause: self }
    }
}
