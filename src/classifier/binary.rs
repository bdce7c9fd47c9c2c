//! A fitted yes-or-no model, as plain numbers.

use serde::{Deserialize, Serialize};

use super::boosting;
use super::tree::Node;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Binary {
    /// The log-odds are the bias plus a term for each feature.
    Additive {
        bias: f32,
        terms: Vec<Term>,
    },
    Tree(Node),
    /// The log-odds are the bias plus a leaf of each tree.
    Boosted {
        bias: f32,
        trees: Vec<boosting::Tree>,
    },
    /// The mean of two models' log-odds.
    Blend(Box<[Binary; 2]>),
    /// The median of three probabilities, which passes a threshold just when two of them do.
    Vote(Box<[Binary; 3]>),
}

/// `weight * z + square * z²`, where `z` is the standardised feature.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Term {
    pub(super) feature: usize,
    pub(super) mean: f32,
    pub(super) deviation: f32,
    pub(super) weight: f32,
    /// Only naive Bayes has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) square: Option<f32>,
}

impl Term {
    fn log_odds(&self, value: f32) -> f64 {
        let z = (f64::from(value) - f64::from(self.mean)) / f64::from(self.deviation);
        let log_odds = z * (f64::from(self.weight) + z * f64::from(self.square.unwrap_or(0.0)));
        if log_odds.is_finite() { log_odds } else { 0.0 }
    }
}

impl Binary {
    pub(super) fn constant(probability: f32) -> Self {
        Self::Tree(Node::Leaf(probability))
    }

    /// The probability of yes, given the value of each feature by its index.
    pub(super) fn probability(&self, feature: impl Fn(usize) -> f32 + Copy) -> f32 {
        match self {
            Self::Additive { bias, terms } => {
                let sum: f64 = terms.iter().map(|term| term.log_odds(feature(term.feature))).sum();
                sigmoid(f64::from(*bias) + sum)
            }
            Self::Boosted { bias, trees } => {
                let sum: f64 = trees.iter().map(|tree| f64::from(tree.log_odds(feature))).sum();
                sigmoid(f64::from(*bias) + sum)
            }
            Self::Tree(root) => root.probability(feature),
            Self::Blend(halves) => {
                let [a, b] = halves.each_ref().map(|half| f64::from(half.probability(feature)));
                let (yes, no) = ((a * b).sqrt(), ((1.0 - a) * (1.0 - b)).sqrt());
                (yes / (yes + no).max(f64::MIN_POSITIVE)) as f32
            }
            Self::Vote(voters) => {
                let [a, b, c] = voters.each_ref().map(|voter| voter.probability(feature));
                a.min(b).max(a.max(b).min(c))
            }
        }
    }

    /// Whether it gives probabilities, and asks for no feature past `width`.
    pub(super) fn is_sound(&self, width: usize) -> bool {
        match self {
            Self::Additive { bias, terms } => {
                bias.is_finite() && terms.iter().all(|term| term.feature < width)
            }
            Self::Boosted { bias, trees } => {
                bias.is_finite() && trees.iter().all(|tree| tree.is_sound(width))
            }
            Self::Tree(root) => root.is_sound(width),
            Self::Blend(halves) => halves.iter().all(|half| half.is_sound(width)),
            Self::Vote(voters) => voters.iter().all(|voter| voter.is_sound(width)),
        }
    }
}

fn sigmoid(log_odds: f64) -> f32 {
    (1.0 / (1.0 + (-log_odds).exp())) as f32
}
