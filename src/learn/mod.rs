//! Learns rules between predicates from a corpus, in bounded memory.
//!
//! The `corpus` gives trees, `extraction` their predicates with fillers, and `counting` a sample of
//! each common predicate. `binary` and `unary` DIRT then compare the samples `slot` by slot.

mod binary;
mod corpus;
mod counting;
mod extraction;
mod slot;
mod unary;

use std::path::PathBuf;

use rte_importers::input::{self, InputError};
use rte_importers::{Context, Stream, dirt, stream};
use rte_syntax::rule::Pattern;

use crate::lexicon::Lexicon;
use crate::store::StoreError;
use counting::{Counter, LIMITS, Sample};

/// The source that learned rules make up.
pub const SOURCE: &str = "learned";

/// Why nothing was learned.
#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(
        "nothing was learned from {0}: no two predicates are used alike; the corpus may be too small"
    )]
    Nothing(String),
}

/// A predicate, and what fills it.
type Counted = (Pattern, Sample);
/// A left side, a right side, and their similarity.
type Learned = (Pattern, Pattern, f32);

/// Reads the files, which are text or CoNLL-U, and gives the rules.
pub fn learn<'a>(
    files: &[PathBuf],
    lexicon: &Lexicon,
    context: &'a dyn Context,
) -> Result<Stream<'a>, LearnError> {
    // A mistyped name must not cost the time that the files before it take.
    for path in files.iter().filter(|path| !path.exists() && path.as_os_str() != "-") {
        context.bytes(path)?;
    }
    let mut counter = Counter::new();
    for path in files {
        let extract = |trees| extraction::occurrences(trees, lexicon);
        corpus::read(path, context, extract, |found| counter.add(found))?;
    }
    let samples = counter.samples(LIMITS)?;
    let parsed = |sample: Sample| Some((sample.predicate.parse::<Pattern>().ok()?, sample));
    let (unary, binary): (Vec<Counted>, _) = samples
        .into_iter()
        .filter_map(parsed)
        .partition(|(pattern, _)| pattern.branches.len() == 1);
    let mappings = unary::learn(&unary, &lexicon.store.snapshot()?)?;
    let mut learned = binary::learn(binary).chain(mappings).peekable();
    let names = || files.iter().map(|path| input::name(path)).collect::<Vec<_>>().join(", ");
    learned.peek().ok_or_else(|| LearnError::Nothing(names()))?;
    let records =
        move |(left, right, similarity)| dirt::records(&left, &right, similarity, context);
    Ok(stream(move || learned.next().map(records).transpose()))
}
