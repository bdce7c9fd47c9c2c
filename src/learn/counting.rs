//! Counts occurrences on disk, and keeps a bounded sample of the commonest predicates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rte_importers::input::InputError;
use rte_importers::sorted::Unsorted;
use xxhash_rust::xxh3::xxh3_64;

/// The hash of a lemma.
pub type Filler = u32;

/// A pair of fillers, and the hash of a sentence in which a predicate has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sighting {
    pub pair: [Filler; 2],
    pub sentence: u32,
}

/// A rarer predicate says too little to be compared.
const MIN_PAIRS: usize = 5;
/// The occurrences that are sorted in memory at once.
const BUFFER_BYTES: usize = 64 << 20;

/// What bounds the memory.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The pairs of fillers kept for one predicate.
    pub sample: usize,
    /// The predicates kept.
    pub predicates: usize,
    /// The pairs kept for all of them together.
    pub pairs: usize,
}

/// The limits of `rte learn`.
pub const LIMITS: Limits = Limits { sample: 3_000, predicates: 100_000, pairs: 6_000_000 };

/// A predicate seen with a pair of fillers, as a key to sort by: the predicate in the rules'
/// notation, a zero, a rank, and the sighting.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence(Vec<u8>);

/// A predicate with a sample of its distinct pairs.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    /// How many distinct pairs it has in the corpus.
    pub count: usize,
    pub predicate: String,
    pub pairs: Vec<Sighting>,
}

impl Occurrence {
    pub fn new(predicate: &str, [x, y]: [Filler; 2], sentence: u32) -> Occurrence {
        // The rank shuffles the pairs alike for every predicate, so that their samples overlap.
        let rank = xxh3_64(&(x ^ y).to_le_bytes()) as u32;
        let numbers = [rank, x, y, sentence].map(u32::to_be_bytes);
        Occurrence([predicate.as_bytes(), &[0], numbers.as_flattened()].concat())
    }

    fn parts(key: &[u8]) -> Option<(&str, Sighting)> {
        let (rest, sentence) = key.split_last_chunk()?;
        let (rest, y) = rest.split_last_chunk()?;
        let (rest, x) = rest.split_last_chunk()?;
        let (predicate, _zero_and_rank) = rest.split_last_chunk::<5>()?;
        let [x, y, sentence] = [*x, *y, *sentence].map(u32::from_be_bytes);
        Some((str::from_utf8(predicate).ok()?, Sighting { pair: [x, y], sentence }))
    }
}

/// Takes occurrences in any order.
pub struct Counter(Unsorted<()>);

impl Counter {
    pub fn new() -> Counter {
        Counter(Unsorted::new(BUFFER_BYTES, |(), ()| ()))
    }

    pub fn add(&mut self, occurrences: Vec<Occurrence>) -> Result<(), InputError> {
        occurrences.into_iter().try_for_each(|Occurrence(key)| self.0.add(key, &()))
    }

    /// The commonest predicates, the commonest first.
    pub fn samples(self, limits: Limits) -> Result<Vec<Sample>, InputError> {
        let (mut kept, mut pairs) = (BinaryHeap::new(), 0);
        let mut keep = |sample: Sample| {
            if sample.count >= MIN_PAIRS {
                pairs += sample.pairs.len();
                kept.push(Reverse(sample));
            }
            while kept.len() > limits.predicates || pairs > limits.pairs {
                pairs -= kept.pop().map_or(0, |Reverse(rarest)| rarest.pairs.len());
            }
        };
        let (mut sorted, mut sample, mut last) = (self.0.sort()?, Sample::default(), None);
        while let Some((key, ())) = sorted.advance()? {
            let damaged = || InputError::new("a temporary file", "a count is damaged");
            let (predicate, sighting) = Occurrence::parts(&key).ok_or_else(damaged)?;
            if predicate != sample.predicate {
                keep(std::mem::take(&mut sample));
                (sample.predicate, last) = (predicate.into(), None);
            }
            // A pair counts once, or a formula that many pages repeat would outweigh the rest.
            if last.replace(sighting.pair) != Some(sighting.pair) {
                sample.count += 1;
                sample.pairs.extend((sample.count <= limits.sample).then_some(sighting));
            }
        }
        keep(sample);
        Ok(kept.into_sorted_vec().into_iter().map(|Reverse(sample)| sample).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Predicate `p{n}` has `n` distinct pairs, each three times.
    fn counted(limits: Limits, seed: u64) -> Vec<Sample> {
        let pairs =
            |n| (0..3 * n).map(move |at| Occurrence::new(&format!("p{n}"), [at % n, 1000], at));
        let mut all: Vec<_> = (1..=40).flat_map(pairs).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut all);
        let mut counter = Counter::new();
        counter.add(all).unwrap();
        counter.samples(limits).unwrap()
    }

    #[test]
    fn counts_do_not_depend_on_order() {
        let whole = counted(LIMITS, 1);
        assert!(whole.iter().map(|sample| sample.count).eq((MIN_PAIRS..=40).rev()));
        assert_eq!(whole, counted(LIMITS, 2));
    }

    #[test]
    fn the_limits_keep_the_commonest() {
        let sizes = |limits| -> Vec<_> {
            counted(limits, 3).iter().map(|sample| (sample.count, sample.pairs.len())).collect()
        };
        assert_eq!(sizes(Limits { predicates: 2, ..LIMITS }), [(40, 40), (39, 39)]);
        assert_eq!(
            sizes(Limits { sample: 10, pairs: 35, ..LIMITS }),
            [(40, 10), (39, 10), (38, 10)]
        );
    }
}
