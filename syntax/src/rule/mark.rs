//! The vocabulary of annotation rules: what a dependent means for the logic of its sentence.

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumString};

/// A property of a dependent, written `{negates}`.
#[derive(Debug, Hash, EnumSetType, Display, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[enumset(repr = "u32")]
pub enum Mark {
    /// Makes its head false: "not".
    Negates,
    /// Leaves it open whether its head holds: "may", "if".
    Hedges,

    /// Holds if its head does.
    True,
    /// Is false if its head holds.
    False,
    /// Holds if its head is false.
    TrueIfNot,
    /// Is false if its head is false.
    FalseIfNot,
    /// Holds whatever is said of its head.
    Presupposed,
    /// Need not hold, whatever other marks say.
    Doubted,
    /// Lies outside the scope of its head's negation, modals and quantifiers.
    Apart,

    /// May be made more general, although `flat`.
    Up,
    /// May be made more specific.
    Down,
    /// May be made neither.
    Flat,
    /// Its head may be made more specific: "every".
    HeadDown,
    /// Its head may be made neither more general nor more specific: "most", "fake".
    HeadFlat,
    /// The clause around its head may be made more specific: "few".
    ScopeDown,
    /// The clause around its head may be made neither: "exactly two".
    ScopeFlat,

    /// Makes its head refer to something known: "the".
    Definite,
    /// Refers to something known, though it has no determiner: a bare subject in Chinese.
    Known,
    /// Makes its head stand for all of its kind: "every".
    Universal,
    /// Makes its head, or is itself, an operator whose place among the others matters: "most", "may".
    Scoped,
    /// Stands for its kind in general: "dogs" in "dogs bark".
    Generic,

    /// Narrows its head: may be dropped where the head may be made more general.
    Optional,
    /// Is not optional, whatever other marks say.
    Kept,
    /// Widens its head: "or".
    Widens,
    /// A remark that may be dropped anywhere.
    Aside,
    /// In a claim, a statement that may be proved apart from the rest.
    Separable,
    /// Says nothing, and may be dropped or added anywhere: "a".
    Idle,
    /// Says nothing where its head may be made more specific: "any".
    IdleIfDown,

    /// Says when, and so is not what its head acts on: "a composer of the Renaissance".
    Setting,
    /// Stands for a phrase elsewhere, or for none, and so fills no blank of a search: "which".
    Placeholder,
}

/// A set of marks.
pub type Marks = EnumSet<Mark>;
