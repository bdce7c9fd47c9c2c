//! Picks the sentences of a long text that are worth searching for a claim.

use std::cmp::Reverse;

use rte_syntax::{Tree, Word};
use rustc_hash::FxHashMap;

use super::candidates::Key;
use super::{Bridge, rarity};
use crate::forest::NodeId;
use crate::proof::{Likeness, parts};
use crate::store::StoreError;

/// Beside the fullest sentence: those that an estimate adds to it, and for proofs also the next
/// fullest and those with words that all of these lack.
const FOCUSED: usize = 6;
const RIVALS: usize = 4;
const COMPLETING: usize = 2;
/// The bits of a word's rarity that are no surprise: a claim has many words, and words come in groups.
const GROUPING: u32 = 5;
/// The bits by which a sentence must beat chance to join the fullest one.
const SURPRISE: u32 = 2;

/// The sentences to search.
pub struct Selection {
    /// Their indices, the fullest first.
    pub sentences: Vec<usize>,
    /// How many of the first ones an estimate rests on; a proof may use any.
    pub focus: usize,
    /// The next fullest, which are not searched.
    pub runners_up: Vec<usize>,
    /// Whether a sentence with all the claim's words was left out.
    pub budget_hit: bool,
}

/// Sets of the claim's content words; those past the last bit share bits.
#[derive(Clone, Copy, Default)]
struct Cover {
    /// Found as they are, or through a trusted rule.
    words: u64,
    /// Found as they are.
    exact: u64,
    /// Found under their own head.
    attached: u64,
}

impl Bridge<'_> {
    /// Ranks sentences, each given as its tree and the phrases that its mentions stand for.
    pub fn select<'t, T>(
        &mut self,
        sentences: impl ExactSizeIterator<Item = T>,
    ) -> Result<Selection, StoreError>
    where
        T: Iterator<Item = &'t Tree>,
    {
        if sentences.len() == 1 {
            return Ok(Selection {
                sentences: vec![0],
                focus: 1,
                runners_up: Vec::new(),
                budget_hit: false,
            });
        }
        let claim = self.claim;
        let content: Vec<_> = claim.content().collect();
        let bits = |test: &dyn Fn(NodeId) -> bool| {
            content
                .iter()
                .enumerate()
                .filter(|(_, id)| test(**id))
                .fold(0, |bits, (at, _)| bits | 1u64 << (at % 64))
        };
        // For each word of the text: what it covers, and whose head it could be.
        let mut known = FxHashMap::default();
        let mut look_up = |word: &Word| -> Result<Cover, StoreError> {
            if let Some(&cover) = known.get(&word.lemma) {
                return Ok(cover);
            }
            let rules = self.candidates.from(Key::word(word.lemma))?;
            let like = |id| is_same(word, &claim.tree[id].word);
            let akin = |id| Likeness::of(word, &claim.tree[id].word) != Likeness::Different;
            // By doubtful rules, almost any long sentence would have every word.
            let trusted = || rules.iter().filter(|candidate| candidate.rule.trusted);
            let related = |id| akin(id) || trusted().any(|rule| rule.target == Some(id));
            let heads = |id| claim.at(id).parent.is_some_and(|(head, _)| related(head));
            let cover = Cover { words: bits(&related), exact: bits(&like), attached: bits(&heads) };
            Ok(*known.entry(word.lemma).or_insert(cover))
        };
        let mut ranked = Vec::with_capacity(sentences.len());
        for (index, trees) in sentences.enumerate() {
            let mut cover = Cover::default();
            for tree in trees.flat_map(Tree::subtrees) {
                let head = look_up(&tree.word)?;
                (cover.words, cover.exact) = (cover.words | head.words, cover.exact | head.exact);
                for (_, child) in tree.children.iter().filter(|_| head.attached != 0) {
                    cover.attached |= head.attached & look_up(&child.word)?.words;
                }
            }
            ranked.push((cover, index));
        }
        let rarities: Vec<_> = content.iter().map(|&id| rarity::of(&claim.tree[id].word)).collect();
        Ok(choose(ranked, bits(&|_| true), &rarities))
    }
}

/// Whether a word of the text is the claim's, or a name with the most telling part of it.
fn is_same(text: &Word, claim: &Word) -> bool {
    match Likeness::of(text, claim) {
        Likeness::Akin => {
            let telling = parts(&claim.lemma).max_by_key(|part| rarity::of_spelling(part));
            parts(&text.lemma).any(|part| Some(part) == telling)
        }
        likeness => matches!(likeness, Likeness::Same | Likeness::ShortName),
    }
}

/// The sum of what a set's words are worth.
fn worth(words: u64, rarities: &[u32], of: impl Fn(u32) -> u32) -> u32 {
    let held = rarities.iter().take(64).enumerate().filter(|(at, _)| words >> at & 1 == 1);
    held.map(|(_, &bits)| of(bits)).sum()
}

impl Cover {
    fn score(&self, rarities: &[u32]) -> u32 {
        let of = |words| worth(words, rarities, |bits| bits);
        of(self.words) + 3 * of(self.exact) + of(self.attached)
    }
}

/// `all` has a bit for each of the claim's words.
fn choose(mut rest: Vec<(Cover, usize)>, all: u64, rarities: &[u32]) -> Selection {
    let total = rest.len();
    rest.sort_by_cached_key(|(cover, index)| (Reverse(cover.score(rarities)), *index));
    let mut chosen: Vec<_> = rest.drain(..total.min(1)).collect();
    // A stray word somewhere in a long text says nothing for the claim. A sentence joins only if
    // chance would seldom put its words in any of the sentences that are as near.
    complete(&mut chosen, &mut rest, FOCUSED, rarities, |chosen, (cover, index)| {
        let distance = chosen.iter().map(|(_, at)| at.abs_diff(*index)).min().unwrap_or(total);
        let tries = (2 * distance).min(total - 1);
        worth(cover.exact, rarities, |bits| bits.saturating_sub(GROUPING))
            >= SURPRISE + tries.ilog2()
    });
    let focus = chosen.len();

    let promising = |(cover, _): &&(Cover, usize)| 2 * cover.words.count_ones() >= all.count_ones();
    let rivals = rest.iter().take(RIVALS).take_while(promising).count();
    chosen.extend(rest.drain(..rivals));
    complete(&mut chosen, &mut rest, COMPLETING, rarities, |_, _| true);
    let sentences = chosen.into_iter().map(|(_, index)| index).collect();
    let related = rest.iter().take(RIVALS).filter(|(cover, _)| cover.words != 0);
    let runners_up = related.map(|(_, index)| *index).collect();
    Selection {
        sentences,
        focus,
        runners_up,
        budget_hit: rest.iter().any(|(cover, _)| cover.words == all),
    }
}

/// Moves to `chosen` up to `count` sentences that fit, each time the one that adds most.
fn complete(
    chosen: &mut Vec<(Cover, usize)>,
    rest: &mut Vec<(Cover, usize)>,
    count: usize,
    rarities: &[u32],
    fits: impl Fn(&[(Cover, usize)], &(Cover, usize)) -> bool,
) {
    for _ in 0..count {
        let covered = chosen.iter().fold(0, |all, (cover, _)| all | cover.exact);
        let gain = |at: &usize| worth(rest[*at].0.exact & !covered, rarities, |bits| bits);
        let useful = (0..rest.len()).rev().filter(|at| gain(at) > 0 && fits(chosen, &rest[*at]));
        let Some(best) = useful.max_by_key(gain) else { return };
        chosen.push(rest.remove(best));
    }
}
