//! A sentence as it was written, before any rule, as a flat list of its words.

use rte_syntax::{Dep, Relation, Word};

use crate::forest::Forest;

/// A word with its link to its head.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub word: &'a Word,
    pub relation: Relation,
    /// The index of its head, which is higher than its own; none at the root.
    pub head: Option<usize>,
}

/// The words of a forest's first tree, dependents before their heads.
pub(super) fn words(forest: &Forest) -> Vec<Written<'_>> {
    let loose = |id| Written { word: &forest[id].word, relation: Dep::Root.into(), head: None };
    let mut words: Vec<_> = forest.written().map(loose).collect();
    for id in forest.written() {
        for link in &forest[id].links {
            let dependent = &mut words[forest.original(link.edge).index()];
            (dependent.relation, dependent.head) = (link.relation, Some(id.index()));
        }
    }
    words
}

/// The word as the user wrote it.
pub(super) fn spelling(word: &Word) -> &'static str {
    if word.form.is_empty() { word.lemma.as_str() } else { word.form.as_str() }
}
