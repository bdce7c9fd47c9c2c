//! The features that a neural judge adds: its opinion, the engine's, and where to trust which.

use std::sync::LazyLock;

use super::{FEATURES, cases};
use crate::label::Probabilities;

/// The name under which a classifier for these features is trained.
pub const METHOD: &str = "judge";
pub const SHIPPED_MODEL: &str = include_str!("weights/judge.json");

const OPINIONS: [&str; 4] = ["judge_entails", "judge_denies", "engine_entails", "engine_denies"];
/// Each opinion has a further weight where one of these holds.
const CASES: [&str; 2] = ["nothing_missing", "claim_length"];
/// No opinion is surer than this, so that none drowns the other.
const LEAST_DOUBT: f32 = 1e-4;

/// The features of `combined`, and then these.
pub static NAMES: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let copies =
        CASES.iter().flat_map(|case| OPINIONS.map(|own| &*format!("{own}_if_{case}").leak()));
    FEATURES.iter().copied().chain(OPINIONS).chain(copies).collect()
});

/// What follows the features of `combined`.
pub(crate) fn features(judge: Probabilities, engine: Probabilities, combined: &[f32]) -> Vec<f32> {
    let odds = |yes: f32, no: f32| (yes.max(LEAST_DOUBT) / no.max(LEAST_DOUBT)).ln();
    let opinion = |it: Probabilities| {
        [odds(it.entailment, it.neutral + it.contradiction), odds(it.contradiction, it.neutral)]
    };
    let opinions = [opinion(judge), opinion(engine)].concat();
    let weights = CASES.map(|case| combined[cases::column(case)]);
    [1.0]
        .iter()
        .chain(&weights)
        .flat_map(|weight| opinions.iter().map(move |it| it * weight))
        .collect()
}
