//! A parsed sentence, token by token, as CoNLL-U holds it.

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};
use ustr::Ustr;

/// A text and its parsed sentences, whose spans point into it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// What the spans point into.
    pub text: String,
    /// In the order of the text.
    pub sentences: Vec<Sentence>,
}

/// Tokens in the order of the text. Their heads form one tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    /// Punctuation included.
    pub tokens: Vec<Token>,
    /// Whether it is only a piece of a sentence that was too long.
    pub is_fragment: bool,
}

impl Sentence {
    /// From the start of the first token to the end of the last.
    pub fn span(&self) -> Span {
        let spans = self.tokens.iter().map(|token| token.span);
        spans.reduce(Span::join).unwrap_or_default()
    }
}

/// A token, its head, and so on up to the root. It never ends if the heads form a cycle.
pub(crate) fn lineage(tokens: &[Token], at: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(at), |&at| tokens[at].head)
}

/// A token of the cycle that a token's heads lead into, if they do not lead to a root.
pub(crate) fn cycle_above(tokens: &[Token], at: usize) -> Option<usize> {
    lineage(tokens, at).nth(tokens.len())
}

/// A word or a punctuation mark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token {
    /// As written.
    pub form: Ustr,
    /// The dictionary form, in the letter case that the parser gave it.
    pub lemma: Ustr,
    /// The universal part of speech.
    pub pos: Pos,
    /// The treebank's own tag (`VBD`), or empty.
    pub tag: Ustr,
    /// Universal features (`Number=Sing|Tense=Past`), or empty.
    pub features: Ustr,
    /// The index of the head in the sentence; the root has none.
    pub head: Option<usize>,
    /// The label of the arc from the head: `nsubj:pass`.
    pub relation: Ustr,
    /// Words that are written as one token may share it.
    pub span: Span,
    /// The named entity that the token is part of.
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
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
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
    /// The type of the whole entity.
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
