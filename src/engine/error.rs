//! Why an engine fails, and the limits past which it refuses a pair.

use std::path::PathBuf;
use std::sync::Arc;

use rte_syntax::models::InstallError;
use rte_syntax::{MAX_SENTENCE_TOKENS, ModelError, UnsupportedLanguage};

use crate::store::StoreError;

/// The most bytes in the passages of one text together.
pub const MAX_TEXT_BYTES: usize = 10_000_000;
/// The most bytes in a hypothesis.
pub const MAX_HYPOTHESIS_BYTES: usize = 100_000;

/// The most sentences in a hypothesis. Each is looked for in the whole text.
pub(super) const MAX_CLAIMS: usize = 2_000;
/// Many claims can each cite one huge sentence, so a verdict may quote only so much: this many
/// bytes, and this many times the bytes of its pair.
const QUOTED: (usize, usize) = (1_000_000, 50);

/// Why an engine could not start, or could not judge a pair.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says it")]
pub enum Error {
    #[error(transparent)]
    Install(#[from] InstallError),
    #[error(transparent)]
    Parser(#[from] ModelError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{}: {cause}", path.display())]
    Classifier { path: PathBuf, cause: String },
    #[error("the {part} has {bytes} bytes, over the limit of {limit}")]
    TooLong { part: &'static str, bytes: usize, limit: usize },
    #[error(
        "the sentence on line {line} of the hypothesis is over the limit of \
         {MAX_SENTENCE_TOKENS} words and marks; split it"
    )]
    LongClaim { line: usize },
    #[error("the hypothesis has {0} sentences, over the limit of {MAX_CLAIMS}")]
    ManyClaims(usize),
    /// A parser or a judge that failed to load, for every pair that needs it.
    #[error(transparent)]
    Unavailable(Arc<Error>),
    #[error("the {part} {cause}")]
    Language { part: &'static str, cause: UnsupportedLanguage },
    #[error("the text is in {text} but the hypothesis in {hypothesis} (--lang reads both as one)")]
    MixedLanguages { text: &'static str, hypothesis: &'static str },
    #[error("`{text}`: {cause}")]
    Rule { text: String, cause: String },
    #[error("the judge: {0}")]
    Judge(String),
    #[error("the text has no words")]
    EmptyText,
    #[error("the hypothesis has no words")]
    EmptyHypothesis,
}

/// Refuses a text or a hypothesis of too many bytes.
pub(super) fn check_size(text: usize, hypothesis: usize) -> Result<(), Error> {
    let parts = [("text", text, MAX_TEXT_BYTES), ("hypothesis", hypothesis, MAX_HYPOTHESIS_BYTES)];
    let over = parts.into_iter().find(|(_, bytes, limit)| bytes > limit);
    over.map_or(Ok(()), |(part, bytes, limit)| Err(Error::TooLong { part, bytes, limit }))
}

/// Refuses a verdict that quotes too many bytes for a pair of this size.
pub(super) fn check_quoted(bytes: usize, pair: usize) -> Result<(), Error> {
    let limit = QUOTED.0 + QUOTED.1 * pair;
    if bytes > limit { Err(Error::TooLong { part: "evidence", bytes, limit }) } else { Ok(()) }
}
