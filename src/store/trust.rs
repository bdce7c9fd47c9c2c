//! Which rules may make a proof.

use rte_syntax::Pos;
use rte_syntax::rule::RuleRelation::{self, *};
use rte_syntax::rule::Template;

/// The source of the rules in `rules.db.sql`.
pub const BUILTIN: &str = "builtin";

/// The source of the user's own rules.
pub const USER: &str = "user";
/// The source of the user's tables of word pairs.
pub const PAIRS: &str = "pairs";
/// The sources that are learned from text, and so confuse opposites with paraphrases.
const LEARNED: [&str; 2] = ["dirt", "learned"];

/// What each step beyond the first keeps of a hypernym's confidence.
pub const DECAY: f32 = 0.98;
pub const VERB_DECAY: f32 = 0.7;

/// Whether a rule is sure enough for a proof.
pub fn is_trusted(
    source: &str,
    relation: RuleRelation,
    confidence: f32,
    template: &Template,
) -> bool {
    match relation {
        Similar => false,
        _ if LEARNED.contains(&source) => false,
        _ if [BUILTIN, USER, PAIRS].contains(&source) => true,
        // A verb's senses are close in frequency and far in meaning: to shoot is not always to kill.
        Synonym | Hypernym if template.left().pos == Pos::Verb => confidence >= 0.75,
        Synonym | Hypernym | Instance => confidence >= 0.5,
        // Above what WordNet's bare derivations ("employ", "employee") and indirect antonyms reach.
        Derivation | Entailment | Cause => confidence >= 0.55,
        Antonym => confidence >= 0.65,
        Canonical | Syntactic | Annotation => confidence >= 0.9,
    }
}
