//! DIRT: predicates whose two slots are filled alike.

use rayon::prelude::*;
use rte_importers::dirt::predicate::swapped;
use rte_syntax::rule::Pattern;
use rustc_hash::FxHashMap;

use super::counting::{Filler, Sample, Sighting};
use super::slot::Slot;
use super::{Counted, Learned};

/// Predicates are compared only if they share this many pairs of fillers, in different sentences.
/// On a small corpus that tells "X wrote Y" from the many other things that people do with books.
const MIN_SHARED: u32 = 3;
/// A pair that more predicates have is no evidence, and would make the search quadratic.
const MAX_SHARERS: usize = 50;
const MIN_SIMILARITY: f32 = 0.05;
/// The most rules from one predicate.
const MAX_RULES: usize = 10;

/// One of the predicates that have a pair.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sharer {
    /// In ascending order, whichever is X.
    pair: [Filler; 2],
    is_swapped: bool,
    predicate: u32,
    sentence: u32,
}

impl Sharer {
    fn new(predicate: usize, &Sighting { pair: [x, y], sentence }: &Sighting) -> Sharer {
        let pair = [x.min(y), x.max(y)];
        Sharer { pair, is_swapped: x > y, predicate: predicate as u32, sentence }
    }
}

/// For each predicate, the rules to those most like it.
pub fn learn(predicates: Vec<Counted>) -> impl Iterator<Item = Learned> {
    let fillers =
        |sample: &Sample, slot: usize| sample.pairs.iter().map(|seen| seen.pair[slot]).collect();
    let slots = predicates.iter().flat_map(|(_, sample)| [0, 1].map(|slot| fillers(sample, slot)));
    let slots = Slot::all(slots.collect());
    let mut sharers = Vec::new();
    for (index, (_, sample)) in predicates.iter().enumerate() {
        sharers.extend(sample.pairs.iter().map(|seen| Sharer::new(index, seen)));
    }
    sharers.par_sort_unstable();

    let most_alike = |(left, (pattern, sample)): (usize, &Counted)| {
        let mut alike = Vec::new();
        for (right, swaps) in candidates(left, sample, &sharers) {
            let slot = |own: usize| {
                slots[2 * left + own].similarity(&slots[2 * right + (own ^ usize::from(swaps))])
            };
            let similarity = (slot(0) * slot(1)).sqrt();
            if similarity >= MIN_SIMILARITY && !same_words(pattern, &predicates[right].0) {
                alike.push((similarity, left, right, swaps));
            }
        }
        alike.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.2, a.3).cmp(&(b.2, b.3))));
        alike.truncate(MAX_RULES);
        alike
    };
    let found: Vec<_> = predicates.par_iter().enumerate().flat_map_iter(most_alike).collect();
    found.into_iter().map(move |(similarity, left, right, swaps)| {
        let [left, right] = [left, right].map(|index| predicates[index].0.clone());
        (left, if swaps { swapped(right) } else { right }, similarity)
    })
}

/// The predicates that share enough pairs with a sample, and whether they have them swapped.
fn candidates(
    index: usize,
    sample: &Sample,
    sharers: &[Sharer],
) -> impl Iterator<Item = (usize, bool)> {
    let mut shared = FxHashMap::<_, u32>::default();
    for own in sample.pairs.iter().map(|seen| Sharer::new(index, seen)) {
        let same = &sharers[sharers.partition_point(|other| other.pair < own.pair)..];
        let same = &same[..same.partition_point(|other| other.pair == own.pair)];
        let same = if same.len() <= MAX_SHARERS { same } else { &[] };
        for other in same.iter().filter(|other| other.sentence != own.sentence) {
            let candidate = (other.predicate as usize, other.is_swapped != own.is_swapped);
            *shared.entry(candidate).or_default() += 1;
        }
    }
    shared.into_iter().filter(|(_, count)| *count >= MIN_SHARED).map(|(candidate, _)| candidate)
}

/// "X beat Y" and "Y beat X" share their fillers only because both are teams. What "X try to beat
/// Y" says of them is for the grammar to tell.
fn same_words(left: &Pattern, right: &Pattern) -> bool {
    let lemmas = |side| Pattern::nodes(side).flat_map(|node| &node.lemmas);
    let embeds = |outer: &Pattern, inner: &Pattern| {
        outer.nodes().skip(1).any(|node| node.lemmas == inner.lemmas)
    };
    lemmas(left).eq(lemmas(right)) || embeds(left, right) || embeds(right, left)
}
