//! The features from which a verdict is estimated, and the methods that choose among them.

mod cases;
mod chinese;
mod clipping;
mod conflicts;
mod coverage;
mod dependencies;
mod explanation;
mod flaws;
mod forest;
mod genre;
mod nearness;
pub(crate) mod opinions;
mod parents;
mod relations;
mod similarity;
mod support;
mod surroundings;
mod wording;
mod written;

use std::sync::LazyLock;

use rte_syntax::Language;
use strum::{Display, EnumString, VariantNames};

pub use clipping::{ClippedTree, Clipping};
pub(crate) use coverage::Coverage;
pub use explanation::Explanation;
pub use relations::{Comparison, Matching, RelationMatch};

use crate::proof::Finding;
use crate::store::{Snapshot, StoreError};
use clipping::Clipped;
use relations::Relations;

/// A way of judging a claim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// A proof where there is one, and else an estimate from every feature.
    #[default]
    Combined,
    /// The features of Bar-Haim et al., section 6, alone.
    Forest,
    /// The dependency relations of the claim that the text matches, after Pakray et al.
    Relations,
    /// The similarity of clipped trees and of words, after Zhang et al.
    Clipping,
}

/// The name of each feature of `combined`, in the order of its vector.
pub static FEATURES: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    plain_names().chain(cases::names()).chain(chinese::NAMES.iter().copied()).collect()
});

fn plain_names() -> impl Iterator<Item = &'static str> {
    forest::NAMES
        .into_iter()
        .chain(wording::NAMES)
        .chain(nearness::NAMES)
        .chain(support::NAMES)
        .chain(surroundings::NAMES)
        .chain(genre::NAMES)
        .chain(conflicts::NAMES)
        .chain(flaws::names())
        .chain([relations::SCORE])
        .chain(clipping::SCORES)
}

impl Method {
    /// The names of its features, in the order of a claim's vector.
    pub fn features(self) -> &'static [&'static str] {
        match self {
            Method::Combined => &FEATURES,
            Method::Forest => &forest::NAMES,
            Method::Relations => &relations::NAMES,
            Method::Clipping => &clipping::NAMES,
        }
    }

    /// The model that ships in the binary.
    pub(crate) fn shipped_model(self, language: Language) -> &'static str {
        let chinese = language == Language::Chinese;
        match self {
            Method::Combined if chinese => include_str!("weights/combined_zh.json"),
            Method::Clipping if chinese => include_str!("weights/clipping_zh.json"),
            Method::Combined => include_str!("weights/combined.json"),
            Method::Forest => include_str!("weights/forest.json"),
            Method::Relations => include_str!("weights/relations.json"),
            Method::Clipping => include_str!("weights/clipping.json"),
        }
    }
}

/// A method's features of one claim, and its explanation if it has one of its own.
pub(crate) fn assess(
    method: Method,
    language: Language,
    coverage: &Coverage,
    finding: &Finding,
    snapshot: &Snapshot,
) -> Result<(Vec<f32>, Option<Explanation>), StoreError> {
    Ok(match method {
        Method::Combined => (combined(language, coverage, finding, snapshot)?, None),
        Method::Forest => (forest::features(coverage), None),
        Method::Relations => {
            let relations = Relations::new(coverage, snapshot)?;
            (relations.features(), Some(Explanation::Relations(relations.explain())))
        }
        Method::Clipping => {
            let clipped = Clipped::new(coverage, finding, snapshot)?;
            let explanation = Explanation::Clipping(Box::new(clipped.explain()));
            (clipped.features(coverage, snapshot)?, Some(explanation))
        }
    })
}

fn combined(
    language: Language,
    coverage: &Coverage,
    finding: &Finding,
    snapshot: &Snapshot,
) -> Result<Vec<f32>, StoreError> {
    let mut features = forest::features(coverage);
    features.extend(wording::features(coverage));
    features.extend(nearness::features(coverage));
    features.extend(support::features(coverage));
    features.extend(surroundings::features(coverage));
    features.extend(genre::features(coverage));
    features.extend(conflicts::features(coverage, finding, snapshot)?);
    features.extend(flaws::features(coverage, finding));
    features.push(Relations::new(coverage, snapshot)?.score());
    features.extend(Clipped::new(coverage, finding, snapshot)?.scores());
    features.extend(cases::features(&features, coverage.claim.content().count()));
    match language {
        Language::Chinese => features.extend(chinese::features(coverage)),
        Language::English => features.resize(features.len() + chinese::NAMES.len(), 0.0),
    }
    debug_assert_eq!(features.len(), FEATURES.len());
    Ok(features)
}

/// A labelled hypothesis of several claims teaches through the one that is supported least.
pub fn weakest(names: &[&str], claims: impl Iterator<Item = Vec<f32>>) -> Vec<f32> {
    let column = |wanted| names.iter().position(|&name| name == wanted);
    // The methods without these features begin with their own measure of the same.
    let support = column("judge_entails").or(column("covered_words")).unwrap_or(0);
    let judged = claims.filter(|features| features.len() == names.len());
    judged.min_by(|a, b| a[support].total_cmp(&b[support])).unwrap_or_default()
}

/// `part` out of `whole`, or 0 of nothing.
fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// A count that grows ever more slowly: the first missing word matters more than the fifth.
fn damped(count: usize) -> f32 {
    (count as f32).ln_1p()
}
