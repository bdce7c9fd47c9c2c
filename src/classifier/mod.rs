//! From named features to probabilities.
//!
//! A [`Model`] is two binary models, entailment and contradiction given no
//! entailment, so that two-way data can train it too. linfa and forust fit them; what is
//! stored and run is only their numbers.

mod binary;
mod boosting;
mod learners;
mod model;
mod sample;
mod tree;
mod validation;

use serde::{Deserialize, Serialize};

use crate::label::Gold;
pub use model::{Classifier, Model};
pub(crate) use validation::{FOLDS, cross_validate, select_features};

/// A family of classifiers.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// Logistic regression.
    #[default]
    Logistic,
    /// A linear support vector machine, with Platt's probabilities.
    Svm,
    /// A pruned decision tree, with the frequencies at its leaves.
    Tree,
    /// Gaussian naive Bayes.
    Bayes,
    /// The majority of naive Bayes, the SVM and the tree.
    Vote,
    /// Gradient-boosted trees, which find how features depend on each other.
    Boosted,
    /// Half logistic regression, which carries over to unlike pairs, and half boosted trees.
    Blend,
}

/// What to train.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    /// The name of the method that the model is for.
    pub method: String,
    /// The family of classifier.
    pub kind: Kind,
    /// The features that the model may use.
    pub features: Vec<String>,
    /// Above zero, and 1 by default; more gives smaller weights, a smaller tree or wider Gaussians.
    pub regularisation: f64,
}

impl Recipe {
    /// A recipe with the default regularisation.
    pub fn new(method: &str, kind: Kind, features: &[&str]) -> Self {
        let features = features.iter().map(|&name| name.to_owned()).collect();
        Self { method: method.to_owned(), kind, features, regularisation: 1.0 }
    }
}

/// A labelled pair to learn from.
#[derive(Debug, Clone, PartialEq)]
pub struct Example {
    /// A value for each of the feature names that come with the examples.
    pub features: Vec<f32>,
    /// The right answer.
    pub gold: Gold,
    /// Its importance beside the other examples; above zero.
    pub weight: f32,
}

/// Why a model could not be trained, read or used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One side of the entailment decision has no examples.
    #[error(
        "training needs both entailed pairs and others, but {entailed} of {total} are entailed"
    )]
    SingleClass {
        /// The number of entailed examples.
        entailed: usize,
        /// The number of examples.
        total: usize,
    },
    /// The examples or the settings cannot be trained on.
    #[error("cannot train: {0}")]
    Training(String),
    /// The model names a feature that is not computed.
    #[error(
        "the model uses the feature \"{0}\", which this version does not compute; train it again"
    )]
    UnknownFeature(String),
    /// The model was written by a later version.
    #[error(
        "the model is in format {0}, newer than this version reads; upgrade rte or train it again"
    )]
    NewerFormat(u32),
    /// The model's file has changed since it was written.
    #[error("the model is damaged: its checksum does not fit; train it again")]
    Damaged,
    /// The text is not a model.
    #[error("not a model file: {0}")]
    Malformed(String),
}

impl Error {
    fn training(cause: impl ToString) -> Self {
        Self::Training(cause.to_string())
    }
}

#[cfg(test)]
mod tests;
