//! What is particular to Chinese: its scripts, its words, and the trees of spaCy's Chinese model.

mod heads;
mod relations;
mod script;
mod segmenter;
mod words;

pub(crate) use relations::to_universal;
pub use script::is_han;
pub(crate) use script::{simplified, standard};
pub(crate) use segmenter::Segmenter;
pub(crate) use words::{clause_traits, coordinator, counts_individuals, is_silent};
