//! Textual entailment with proofs: does this text support this claim, and why?
//!
//! ```no_run
//! let engine = rte::Engine::new(rte::Options::default())?;
//! let verdict = engine.check("The painting was bought by a museum.", "A museum purchased the painting.")?;
//! assert_eq!((verdict.label, verdict.basis), (rte::Label::Entailment, rte::Basis::Proof));
//! # Ok::<(), rte::Error>(())
//! ```
//!
//! Data flows one way: text, trees ([`rte_syntax`]), a [`forest`] grown by [`inference`] with rules
//! from the [`store`], a proof or else features ([`methods`]), and the [`classifier`]'s estimate.

mod assignment;
pub mod classifier;
#[doc(hidden)]
pub mod cli;
mod engine;
pub mod evaluation;
pub mod forest;
pub mod inference;
pub mod label;
mod learn;
mod lexicon;
mod logic;
pub mod methods;
pub mod pairs;
mod plain;
mod proof;
pub mod search;
mod serve;
pub mod store;

pub use engine::*;
pub use label::{Label, Probabilities};
pub use methods::Method;
pub use proof::{Action, Step};
pub use rte_syntax::Language;
