//! A stored forest, damaged by splices, is refused or else can be searched and grown.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../src/forest/mod.rs"]
mod forest;
#[path = "../../src/logic/mod.rs"]
mod logic;

use std::sync::LazyLock;

use forest::{EdgeId, Forest, RuleId, Shift};
use rte_syntax::rule::Template;
use rte_syntax::{Tree, conllu};

static RULES: LazyLock<[Template; 3]> = LazyLock::new(|| {
    [
        "V(nsubj=X, obj=Y) <=> V[passive](nsubj:pass=Y, obl:agent=X)",
        "N/NOUN => thing",
        "V(*=X) => V(dep=of(@X=X))",
    ]
    .map(|rule| rule.parse().unwrap())
});

static STORED: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let document =
        conllu::read(&include_bytes!("../../syntax/tests/fixtures/coreference.conllu")[..]);
    let store = |tree: Tree| {
        let mut forest = Forest::new(&tree);
        grow(&mut forest);
        let bytes = postcard::to_stdvec(&forest).unwrap();
        assert_eq!(postcard::from_bytes(&bytes), Ok(forest));
        bytes
    };
    document.unwrap().sentences.iter().filter_map(Tree::of).map(store).collect()
});

/// Where, how many bytes go, and what comes in their place.
type Splice<'a> = (u16, u8, &'a [u8]);

libfuzzer_sys::fuzz_target!(|damage: (u8, Vec<Splice>)| {
    let mut bytes = STORED[usize::from(damage.0) % STORED.len()].clone();
    for (at, length, new) in damage.1 {
        let start = usize::from(at) % (bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + usize::from(length)), new.iter().copied());
    }
    let Ok(mut forest) = postcard::from_bytes::<Forest>(&bytes) else { return };
    search(&forest);
    grow(&mut forest);
});

fn search(forest: &Forest) {
    let contexts = logic::Contexts::of(forest);
    for id in forest.nodes() {
        contexts.at(id);
        logic::is_asserted(forest, id);
    }
    for root in forest.alternatives(EdgeId::ROOT) {
        let tree = forest.tree(root, &|edge| forest.alternatives(edge).last());
        tree.sentence();
        let values = tree.words().filter_map(|word| word.value);
        values.reduce(|left, right| {
            left.compare(&right);
            right
        });
    }
    forest.ancestry(forest.nodes().chain(forest.written()));
    forest.touched_since(forest.size() / 2);
    forest.graphviz();
}

fn grow(forest: &mut Forest) {
    for id in forest.nodes().collect::<Vec<_>>() {
        for rule in &*RULES {
            let Some(found) = forest.matches(rule, id, |_| true).pop() else { continue };
            let derivation = found.derivation(rule, RuleId(0), Shift::Equal);
            forest.add(found.draft(forest, rule).unwrap(), forest[id].edge, derivation);
        }
    }
}
