//! What keeps an alignment from being a proof, and what each such thing costs.

use strum::{EnumCount, EnumIter, IntoStaticStr};

/// What a licensed step costs: so little that it only breaks ties, for the shorter proof.
pub(super) const STEP: i64 = 1;

/// A step that no rule licenses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Flaw {
    /// The text mentions the statement but does not assert it.
    Unasserted,
    /// A rule that is not trusted, or not in this frame.
    WeakRule,
    /// A step to something more general where the context wants the reverse, or the other way.
    WrongDirection,
    /// An opposite, or an incompatible value.
    Clash,
    /// A name that only resembles the text's.
    OtherName,
    /// An unrelated word in the same role.
    OtherWord,
    /// The right word in another role.
    OtherRole,
    Tense,
    /// Another number, degree, voice or mood.
    Form,
    /// Another quantifier, or quantifiers in another order.
    Quantifier,
    /// A dependent of the text that cannot be left out.
    Dropped,
    /// A negation on one side only.
    Negation,
    /// A word of the claim with no counterpart.
    Added,
}

impl Flaw {
    /// Only the order matters to proofs; estimates learn their own prices.
    pub fn cost(self) -> i64 {
        1_000
            * match self {
                Flaw::Tense | Flaw::Form | Flaw::Quantifier => 2,
                Flaw::WeakRule | Flaw::OtherName | Flaw::Clash => 4,
                Flaw::Unasserted | Flaw::Dropped | Flaw::Negation => 5,
                Flaw::WrongDirection | Flaw::OtherRole => 6,
                Flaw::Added => 10,
                Flaw::OtherWord => 11,
            }
    }
}
