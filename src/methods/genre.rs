//! Features of what kind of claim it is. A law of nature may be reworded more freely than a date
//! of birth, and a caption is seldom contradicted.

use rte_syntax::rule::Mark;
use rte_syntax::{Dep, Pos, Trait, Word};

use super::coverage::Coverage;
use super::damped;

pub(super) const NAMES: [&str; 9] = [
    "claim_names",
    "claim_values",
    "claim_past",
    "claim_ongoing",
    "claim_general",
    "sentences_used",
    "text_names",
    "text_about_pronoun",
    "missing_limit",
];

pub(super) fn features(coverage: &Coverage) -> [f32; NAMES.len()] {
    let (claim, tree) = (coverage.claim, &coverage.claim.tree);
    let is_name = |word: &Word| word.pos == Pos::Propn;
    let count = |test: fn(&Word) -> bool| tree.nodes().filter(|&id| test(&tree[id].word)).count();
    let (root, names) = (&tree[claim.root].word, count(is_name));
    let written = coverage.written().map(|spot| &coverage.forest(spot)[spot.node]);
    let about_pronoun = coverage.searched.first().is_some_and(|searched| {
        let forest = &searched.text.forest;
        let mut links = forest.written().last().into_iter().flat_map(|root| &forest[root].links);
        links.any(|link| {
            link.relation.dep == Dep::Nsubj
                && forest.targets(link.edge).all(|id| forest[id].word.pos == Pos::Pron)
        })
    });
    // "Only", "first" and "largest" say that nothing else is so, which a text seldom implies.
    let limits = tree.nodes().filter(|&id| coverage.of(id).is_empty()).filter(|&id| {
        let limiting = Mark::HeadFlat | Mark::ScopeFlat | Mark::ScopeDown | Mark::Universal;
        tree[id].word.is(Trait::Superlative)
            || claim.at(id).parent.is_some_and(|(_, link)| !link.marks.is_disjoint(limiting))
    });
    [
        damped(names),
        damped(count(|word| word.value.is_some())),
        root.is(Trait::Past).into(),
        root.is(Trait::Progressive).into(),
        (names == 0 && root.is(Trait::Present) && !root.is(Trait::Progressive)).into(),
        damped(coverage.searched.len()),
        damped(written.filter(|node| is_name(&node.word)).count()),
        about_pronoun.into(),
        damped(limits.count()),
    ]
}
