//! Verdict labels, the gold labels of data sets, and class probabilities.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a text bears on a hypothesis.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Label {
    /// The text supports the hypothesis.
    Entailment,
    /// The text neither supports nor denies it.
    Neutral,
    /// The text denies it.
    Contradiction,
}

/// The right answer for a pair, as precise as its data set gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gold {
    /// Exactly this label.
    Is(Label),
    /// Neutral or contradiction: two-way data does not say which.
    NotEntailment,
}

impl Gold {
    /// Short for `Gold::Is(Label::Entailment)`.
    pub const ENTAILMENT: Self = Self::Is(Label::Entailment);
    /// Short for `Gold::Is(Label::Neutral)`.
    pub const NEUTRAL: Self = Self::Is(Label::Neutral);
    /// Short for `Gold::Is(Label::Contradiction)`.
    pub const CONTRADICTION: Self = Self::Is(Label::Contradiction);

    /// Whether `label` counts as right.
    pub fn accepts(self, label: Label) -> bool {
        match self {
            Self::Is(gold) => gold == label,
            Self::NotEntailment => label != Label::Entailment,
        }
    }

    /// The same answer without the difference between neutral and contradiction.
    pub fn two_way(self) -> Self {
        if self == Self::ENTAILMENT { self } else { Self::NotEntailment }
    }
}

impl fmt::Display for Gold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(label) => label.fmt(f),
            Self::NotEntailment => f.pad("not_entailment"),
        }
    }
}

impl Serialize for Gold {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The probability of each label; they add up to one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Probabilities {
    /// The probability of [`Label::Entailment`].
    pub entailment: f32,
    /// The probability of [`Label::Neutral`].
    pub neutral: f32,
    /// The probability of [`Label::Contradiction`].
    pub contradiction: f32,
}

impl Probabilities {
    /// Entailment where its probability reaches `threshold`, else the likelier of the other two.
    pub fn label(&self, threshold: f32) -> Label {
        if self.entailment >= threshold {
            Label::Entailment
        } else if self.contradiction > self.neutral {
            Label::Contradiction
        } else {
            Label::Neutral
        }
    }

    /// The probability of the labels that `gold` accepts.
    pub fn of(&self, gold: Gold) -> f32 {
        match gold {
            Gold::ENTAILMENT => self.entailment,
            Gold::NEUTRAL => self.neutral,
            Gold::CONTRADICTION => self.contradiction,
            Gold::NotEntailment => self.neutral + self.contradiction,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_threshold_decides_entailment_only() {
        let p = Probabilities { entailment: 0.5, neutral: 0.2, contradiction: 0.3 };
        assert_eq!(p.label(0.5), Label::Entailment);
        assert_eq!(p.label(0.6), Label::Contradiction);
    }
}
