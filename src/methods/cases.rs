//! A linear model weighs a feature alike everywhere. These copies give it a second weight for
//! claims whose every word is in the text, and some features a third for long claims.

use std::sync::LazyLock;

use super::{damped, plain_names};

/// In a long claim, one word that is missing may be a paraphrase, and which word it is counts.
const IN_LONG_CLAIMS: [&str; 16] = [
    "claim_length",
    "covered_words",
    "nothing_missing",
    "missing_words",
    "missing_names",
    "missing_numbers",
    "missing_nouns",
    "missing_verbs",
    "missing_modifiers",
    "opposite_word",
    "rival_name",
    "rival_value",
    "rival_noun",
    "negation_differs",
    "cost_per_word",
    "added",
];
/// A claim begins to be long at the first number of content words, and fully is at the second.
const LONG: [usize; 2] = [8, 14];

static LONG_COLUMNS: LazyLock<[usize; IN_LONG_CLAIMS.len()]> =
    LazyLock::new(|| IN_LONG_CLAIMS.map(column));
static NOTHING_MISSING: LazyLock<usize> = LazyLock::new(|| column("nothing_missing"));

pub(super) fn column(wanted: &str) -> usize {
    plain_names().position(|name| name == wanted).expect("a case names a plain feature")
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    let covered = plain_names().map(|name| format!("covered_and_{name}"));
    covered.chain(IN_LONG_CLAIMS.map(|name| format!("long_and_{name}"))).map(|name| &*name.leak())
}

/// The copies of the plain features of a claim with this many content words.
pub(super) fn features(plain: &[f32], words: usize) -> Vec<f32> {
    let [from, to] = LONG.map(damped);
    let long = ((damped(words) - from) / (to - from)).clamp(0.0, 1.0);
    let covered = plain.iter().map(|feature| feature * plain[*NOTHING_MISSING]);
    covered.chain(LONG_COLUMNS.map(|column| plain[column] * long)).collect()
}
