//! A parsed sentence, token by token, as CoNLL-U holds it.

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};
use ustr::Ustr;

/// A text and its parsed sentences, whose spans point into it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub text: String,
    pub sentences: Vec<Sentence>,
}

/// Tokens in the order of the text. Their heads form one tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    pub tokens: Vec<Token>,
}

impl Sentence {
    /// From the start of the first token to the end of the last.
    pub fn span(&self) -> Span {
        let spans = self.tokens.iter().map(|token| token.span);
        spans.reduce(Span::join).unwrap_or_default()
    }
}

/// A word or a punctuation mark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token {
    pub form: Ustr,
    pub lemma: Ustr,
    pub pos: Pos,
    /// The treebank's own tag (`VBD`), or empty.
    pub tag: Ustr,
    /// Universal features (`Number=Sing|Tense=Past`), or empty.
    pub features: Ustr,
    /// The index of the head in the sentence; the root has none.
    pub head: Option<usize>,
    pub relation: Ustr,
    pub span: Span,
    pub entity: Option<Entity>,
    /// Heads of phrases that refer to the same thing share a number within their document.
    pub chain: Option<u32>,
}

impl Token {
    /// Whether a feature, written as `Tense=Past`, is among the token's.
    pub fn has(&self, feature: &str) -> bool {
        self.features.split('|').any(|own| own == feature)
    }
}

/// Half-open byte offsets into the original text.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The smallest span that holds both.
    pub fn join(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// The stretch of `text` that the span covers.
    pub fn of(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }
}

/// A universal part of speech.
#[derive(
    Debug, Hash, PartialOrd, Ord, EnumSetType, Display, EnumString, Serialize, Deserialize,
)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub enum Pos {
    Adj,
    Adp,
    Adv,
    Aux,
    Cconj,
    Det,
    Intj,
    Noun,
    Num,
    Part,
    Pron,
    Propn,
    Punct,
    Sconj,
    Sym,
    Verb,
    X,
}

/// A token's place in a named entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entity {
    pub kind: EntityKind,
    /// Whether this is the entity's first token.
    pub begins: bool,
}

/// The entity types of OntoNotes.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", ascii_case_insensitive)]
pub enum EntityKind {
    Person,
    Norp,
    Fac,
    Org,
    Gpe,
    Loc,
    Product,
    Event,
    WorkOfArt,
    Law,
    Language,
    Date,
    Time,
    Percent,
    Money,
    Quantity,
    Ordinal,
    Cardinal,
}
