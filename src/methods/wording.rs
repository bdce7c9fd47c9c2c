//! Features that need no parse to be right: which words are shared, and in what order.

use rte_syntax::{Pos, Trait, Word};

use super::coverage::{Coverage, Spot};
use super::{damped, share};
use crate::forest::NodeId;

pub(super) const NAMES: [&str; 20] = [
    "claim_length",
    "text_length",
    "several_sentences",
    "literal_words",
    "trusted_words",
    "stemmed_words",
    "missing_words",
    "missing_names",
    "missing_numbers",
    "missing_nouns",
    "missing_verbs",
    "missing_modifiers",
    "missing_root",
    "missing_subject",
    "nothing_missing",
    "best_sentence_words",
    "text_words_used",
    "words_in_order",
    "words_adjacent",
    "words_compact",
];

pub(super) fn features(coverage: &Coverage) -> [f32; NAMES.len()] {
    let claim = coverage.claim;
    let mut words: Vec<_> = claim.content().collect();
    words.sort_by_key(|&id| claim.tree[id].word.span);
    let found = |test: &dyn Fn(&Spot) -> bool| {
        words.iter().filter(|&&id| coverage.of(id).iter().any(test)).count()
    };
    let literal =
        found(&|spot| spot.node.index() < coverage.searched[spot.sentence].text.closure_size);
    let trusted = found(&|spot| {
        coverage.forest(*spot)[spot.node].derivation.as_ref().is_none_or(|made| made.trusted)
    });

    let missing: Vec<_> = missing(coverage).collect();
    let count = |kind: fn(&Word) -> bool| {
        damped(missing.iter().filter(|&&id| kind(&claim.tree[id].word)).count())
    };
    let subject = claim.tree[claim.root]
        .links
        .iter()
        .find(|link| link.relation.dep == rte_syntax::Dep::Nsubj);

    let sentences =
        (0..coverage.searched.len()).rev().map(|at| (found(&|spot| spot.sentence == at), at));
    let (best_count, best) = sentences.max_by_key(|(count, _)| *count).unwrap_or_default();
    let places = Places::new(coverage, best, &words);
    [
        damped(words.len()),
        damped(places.length),
        (coverage.searched.len() > 1).into(),
        share(literal, words.len()),
        share(trusted, words.len()),
        1.0 - share(missing.len(), words.len()),
        damped(missing.len()),
        count(|word| word.is(Trait::Name)),
        count(|word| word.pos == Pos::Num),
        count(|word| word.pos == Pos::Noun),
        count(|word| word.pos == Pos::Verb),
        count(|word| matches!(word.pos, Pos::Adj | Pos::Adv)),
        missing.contains(&claim.root).into(),
        subject.is_some_and(|link| missing.contains(&claim.child(link))).into(),
        missing.is_empty().into(),
        share(best_count, words.len()),
        share(best_count, places.length).min(1.0),
        share(places.longest_in_order(), words.len()),
        share(places.adjacent(), words.len().saturating_sub(1)),
        share(best_count, places.narrowest_window()).min(1.0),
    ]
}

/// The claim's words of which the text has not even the stem.
fn missing(coverage: &Coverage) -> impl Iterator<Item = NodeId> {
    coverage.uncovered().filter(|&id| coverage.stems_found(id) < 1.0)
}

/// Where the claim's words, in their order, stand among the content words of one sentence.
struct Places {
    length: usize,
    of_word: Vec<Vec<usize>>,
}

impl Places {
    fn new(coverage: &Coverage, sentence: usize, words: &[NodeId]) -> Places {
        let word = |spot: Spot| coverage.forest(spot)[spot.node].word;
        let content = coverage
            .written()
            .filter(|spot| spot.sentence == sentence)
            .map(word)
            .filter(Word::is_content);
        let mut starts: Vec<_> = content.map(|word| word.span.start).collect();
        starts.sort_unstable();
        let places = |&id: &NodeId| {
            let spots = coverage.of(id).iter().filter(|spot| spot.sentence == sentence);
            spots
                .map(|&spot| starts.partition_point(|&start| start < word(spot).span.start))
                .collect()
        };
        Places { length: starts.len(), of_word: words.iter().map(places).collect() }
    }

    /// The longest common subsequence.
    fn longest_in_order(&self) -> usize {
        let mut before = vec![0; self.length + 2];
        for places in &self.of_word {
            let reached: Vec<_> =
                places.iter().map(|&place| (place + 1, before[place] + 1)).collect();
            for (from, length) in reached {
                before[from..].iter_mut().for_each(|best| *best = length.max(*best));
            }
        }
        before[self.length + 1]
    }

    fn adjacent(&self) -> usize {
        self.of_word
            .windows(2)
            .filter(|pair| pair[0].iter().any(|place| pair[1].contains(&(place + 1))))
            .count()
    }

    /// The fewest words of the sentence that hold every match.
    fn narrowest_window(&self) -> usize {
        let matched = || self.of_word.iter().filter(|places| !places.is_empty());
        let from = |&start: &usize| {
            let ends = matched().map(|places| places.iter().filter(|&&place| place >= start).min());
            ends.collect::<Option<Vec<_>>>()?.into_iter().max().map(|end| end - start + 1)
        };
        matched().flatten().filter_map(from).min().unwrap_or(0)
    }
}
