//! All that follows from a tree by some rules: once tree by tree, and once as a compact forest.

use std::collections::{BTreeMap, BTreeSet};

use rte::internal::{EdgeId, Forest, RuleId, Shift};
use rte_syntax::Tree;
use rte_syntax::rule::{Arrow, Template};

use super::{key, rewrites};

/// Far more rounds than any terminating rules of the tests need.
const MAX_ROUNDS: usize = 40;

/// Every tree that the rules derive, by its key; none if there are more than `limit`.
pub fn derive(rules: &[Template], start: &Tree, limit: usize) -> Option<BTreeMap<String, Tree>> {
    let (mut known, mut pending) = (BTreeMap::new(), vec![start.clone()]);
    while let Some(tree) = pending.pop() {
        known.entry(key(&tree)).or_insert_with(|| {
            pending.extend(rules.iter().flat_map(|rule| rewrites(rule, &tree)));
            tree
        });
        if known.len() > limit {
            return None;
        }
    }
    Some(known)
}

/// The forest to which no match adds anything; none if it keeps growing.
pub fn saturate(rules: &[Template], start: &Tree) -> Option<Forest> {
    let mut forest = Forest::new(start);
    for _ in 0..MAX_ROUNDS {
        let size = forest.size();
        for root in forest.nodes().collect::<Vec<_>>() {
            for (id, rule) in (0..).map(RuleId).zip(rules) {
                let (edge, shift) = match rule.arrow() {
                    Some(Arrow::Introduces) => (EdgeId::ROOT, Shift::Asserted),
                    _ => (forest[root].edge, Shift::Equal),
                };
                for found in forest.matches(rule, root, |_| true) {
                    let draft = found.draft(&forest, rule).expect("the rule rewrites");
                    forest.add(draft, edge, found.derivation(rule, id, shift));
                }
            }
        }
        if forest.size() == size {
            return Some(forest);
        }
    }
    None
}

/// The keys of the trees that a forest encodes.
pub fn unpack(forest: &Forest) -> BTreeSet<String> {
    trees_at(forest, EdgeId::ROOT).into_keys().collect()
}

fn trees_at(forest: &Forest, edge: EdgeId) -> BTreeMap<String, Tree> {
    let mut all = BTreeMap::new();
    for id in forest.targets(edge) {
        let mut partial = vec![Tree::leaf(forest[id].word)];
        for link in &forest[id].links {
            let (heads, below) = (std::mem::take(&mut partial), trees_at(forest, link.edge));
            for child in below.values() {
                partial.extend(heads.iter().cloned().map(|mut head| {
                    head.children.push((link.relation, child.clone()));
                    head
                }));
            }
        }
        all.extend(partial.into_iter().map(|tree| (key(&tree), tree)));
    }
    all
}
