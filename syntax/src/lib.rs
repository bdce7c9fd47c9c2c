//! From text to annotated dependency trees, and the notation of the rules that rewrite them.

pub mod chinese;
pub mod conllu;
pub mod coreference;
pub mod english;
mod language;
mod layout;
mod lists;
pub mod models;
mod pipeline;
mod reparse;
pub mod rule;
mod sentence;
mod tree;
mod value;
mod wording;

pub use language::{Language, UnsupportedLanguage};
pub use layout::Layout;
pub use pipeline::{MAX_SENTENCE_TOKENS, ModelError, Parser};
pub use sentence::{Document, Entity, EntityKind, Pos, Sentence, Span, Token};
pub use tree::{Dep, Relation, TENSES, Trait, Traits, Tree, UNASSERTED, Word, fold};
pub use value::{Amount, Moment, Overlap, Value};
