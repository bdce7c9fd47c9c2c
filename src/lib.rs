//! Textual entailment with proofs: does this text support this claim, and why?
//!
//! ```no_run
//! use rte::{Basis, Engine, Label, Options};
//!
//! let engine = Engine::new(Options::default())?;
//! let text = "The painting was bought by a museum.";
//! let verdict = engine.check(text, "A museum purchased the painting.")?;
//! assert_eq!((verdict.label, verdict.basis), (Label::Entailment, Basis::Proof));
//! for step in &verdict.claims[0].steps {
//!     println!("{} ({})", step.sentence, step.rule_id);
//! }
//! # Ok::<(), rte::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Judge one pair, or many in parallel | [`Engine::check`], [`Engine::check_all`] |
//! | Parse a text once, or bring another parser's trees | [`Engine::read`], [`Engine::read_parsed`], then [`Engine::judge`] |
//! | Read a file of pairs | [`pairs::open`] |
//! | Look at the rules, and correct them | [`Engine::query`], [`Engine::add_rules`], [`Engine::store`] |
//! | Search a corpus by meaning | [`search`] |
//!
//! What these pages show is kept working from release to release. Hidden items are not.

#![warn(missing_docs)]

mod assignment;
mod classifier;
mod cli;
mod engine;
mod evaluation;
mod forest;
mod inference;
mod label;
mod learn;
mod lexicon;
mod logic;
mod methods;
pub mod pairs;
mod plain;
mod proof;
pub mod search;
mod serve;
mod store;

pub use engine::{
    Ablation, Basis, ClaimVerdict, Consultation, Engine, Error, Evidence, Excerpt, JudgeModel,
    ListedRule, MAX_HYPOTHESIS_BYTES, MAX_TEXT_BYTES, Options, Reading, Source, Verdict,
    thread_pool,
};
pub use label::{Gold, Label, Probabilities};
pub use methods::Method;
pub use proof::Step;
pub use rte_syntax::Language;
pub use store::{Query, Store, StoreError};

/// What the methods `relations` and `clipping` show for an estimate.
pub mod explanation {
    pub use crate::methods::{
        ClippedTree, Clipping, Comparison, Explanation, Matching, RelationMatch,
    };
}

/// For this workspace's own programs, tests and benchmarks.
#[doc(hidden)]
pub mod internal {
    pub use crate::classifier::{Example, Kind, Model, Recipe};
    pub use crate::cli::main;
    pub use crate::engine::{Diagram, Drawings, Role};
    pub use crate::evaluation::Evaluation;
    pub use crate::forest::{EdgeId, Forest, RuleId, Shift};
    pub use crate::inference::Grammar;
    pub use crate::methods::weakest;
    pub use crate::proof::Action;
    pub use crate::store::{Cache, Counts, Fault, Snapshot, USER, WILDCARD, WORDNET_LICENSE};
}
