//! Knowledge sources read as streams of rules. Nothing here knows SQL.
//!
//! Each source has a module with an [`Importer`], which turns a file into [`Item`]s. They read
//! through [`input`] and [`table`], as the rest of `rte` does.

#![warn(missing_docs)]

mod bundle;
pub mod chinese;
mod concept;
pub mod dirt;
mod importer;
pub mod input;
mod item;
pub mod nomlex;
pub mod packed;
pub mod rules;
pub mod sorted;
pub mod table;
mod verbnet;
mod wikipedia;
pub mod word_pairs;
pub mod wordnet;

pub use concept::Concept;
pub use importer::{Context, IMPORTERS, Importer, Record, Stream, stream};
pub use item::{Item, Link, Sense, Synset, TemplateRule, Term, WordRule};
