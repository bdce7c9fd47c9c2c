//! One of the two trees that are clipped, and the units in which they are compared.

use std::hash::BuildHasher;

use rte_syntax::chinese::is_han;
use rte_syntax::{EntityKind, Word};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::forest::Forest;
use crate::methods::written::{self, Written};

/// A Chinese character or else a word, so that it does not matter how Chinese was segmented.
pub(super) type Unit = u64;

/// A multiset, in order.
pub(super) type Bag = SmallVec<[Unit; 8]>;

pub(super) struct Side<'a> {
    pub words: Vec<Written<'a>>,
    /// In the order of the sentence, each with the index of its word.
    pub units: Vec<(Unit, usize)>,
    /// For each word that has been aggregated, the topmost word of its aggregate.
    pub aggregate: Vec<Option<usize>>,
}

impl<'a> Side<'a> {
    pub fn new(forest: &'a Forest) -> Self {
        let words = written::words(forest);
        let mut order: Vec<_> = (0..words.len()).collect();
        order.sort_by_key(|&at| words[at].word.span);
        let mut all = Vec::with_capacity(2 * words.len());
        for at in order {
            all.extend(units(words[at].word).into_iter().map(|unit| (unit, at)));
        }
        Side { aggregate: vec![None; words.len()], units: all, words }
    }

    pub fn root(&self) -> usize {
        self.words.len() - 1
    }

    /// A word, its head, and so on up to the root.
    pub fn path(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&at| self.words[at].head)
    }

    /// Makes one node of some words, in the place of the one nearest the root.
    pub fn merge(&mut self, members: &[usize]) {
        let top = members.iter().copied().min_by_key(|&at| self.path(at).count());
        members.iter().for_each(|&at| self.aggregate[at] = top);
    }

    /// The word that stands for this one in the clipped tree.
    pub fn node(&self, word: usize) -> usize {
        self.aggregate[word].unwrap_or(word)
    }

    /// The units of the words that pass a test.
    pub fn bag(&self, wanted: impl Fn(usize) -> bool) -> Bag {
        bag(self.units.iter().filter(|(_, at)| wanted(*at)).map(|(unit, _)| *unit))
    }

    /// The named entities, each with the index of its word.
    pub fn entities(&self) -> impl Iterator<Item = (usize, EntityKind)> {
        self.words.iter().enumerate().filter_map(|(at, own)| Some((at, own.word.entity?)))
    }
}

/// The units of a word, in its order. A value is one, since "2013" is nothing like "2031".
pub(super) fn units(word: &Word) -> Bag {
    if word.value.is_some() {
        Bag::from_elem(FxBuildHasher.hash_one(word.lemma.as_str()), 1)
    } else if word.lemma.chars().any(is_han) {
        word.lemma.chars().map(Unit::from).collect()
    } else {
        word.lemma.split(' ').map(|part| FxBuildHasher.hash_one(part)).collect()
    }
}

pub(super) fn bag(units: impl IntoIterator<Item = Unit>) -> Bag {
    let mut bag = Bag::from_iter(units);
    bag.sort_unstable();
    bag
}

/// The size of the intersection of two bags.
pub(super) fn shared(mut a: &[Unit], mut b: &[Unit]) -> usize {
    let mut count = 0;
    while let (Some(x), Some(y)) = (a.first(), b.first()) {
        count += usize::from(x == y);
        (a, b) = (&a[usize::from(x <= y)..], &b[usize::from(y <= x)..]);
    }
    count
}

/// The harmonic mean of the shares of each bag that the other has.
pub(super) fn overlap(a: &[Unit], b: &[Unit]) -> f32 {
    crate::methods::share(2 * shared(a, b), a.len() + b.len())
}
