//! Rules as data, in one notation that is stored, printed and typed.

mod mark;
mod parse;
mod pattern;
mod print;
mod template;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, FromRepr};
use ustr::Ustr;

pub use mark::{Mark, Marks};
pub use parse::NotationError;
pub use pattern::{Branch, Label, Pattern};
pub use template::{Arrow, Template, TemplateError};

/// A template, and how far it is believed.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Survives a re-import.
    pub id: String,
    /// The name of the source that the rule came from.
    pub source: Ustr,
    /// How the sides are related.
    pub relation: RuleRelation,
    /// From 0 to 1.
    pub confidence: f32,
    /// Only trusted rules make a proof.
    pub trusted: bool,
    /// The frames in which one verb may replace the other; empty for any.
    pub frames: Frames,
    /// The sides and the arrow.
    pub template: Template,
}

/// How the sides of a rule are related. The numbers are stored: never change one.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    FromRepr,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum RuleRelation {
    /// Rewrites text and hypothesis to one preferred form.
    Canonical = 0,
    /// Adds another form of a text, or a statement embedded in it.
    Syntactic = 1,
    /// Marks dependents with their logic.
    Annotation = 2,
    Synonym = 3,
    Hypernym = 4,
    Instance = 5,
    /// Between a verb and its noun, or the like.
    Derivation = 6,
    Entailment = 7,
    Cause = 8,
    Antonym = 9,
    /// Used alike, which is less than meaning the same.
    Similar = 10,
}

impl RuleRelation {
    /// Whether such rules apply to a sentence whatever the hypothesis is.
    pub fn is_grammar(self) -> bool {
        matches!(self, Self::Canonical | Self::Syntactic | Self::Annotation)
    }
}

/// The complements that a verb takes. The order is stored: add at the end.
#[derive(Debug, Hash, EnumSetType, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[enumset(repr = "u8")]
pub enum Frame {
    /// No object, though perhaps a prepositional phrase.
    Intransitive,
    Transitive,
    Ditransitive,
    /// A finite clause.
    Clause,
    /// An infinitive, a gerund or a predicate, with or without an object.
    Open,
}

/// A set of frames.
pub type Frames = EnumSet<Frame>;
