//! Steps 3 and 4 of the paper's Table 1: the minimum information tree, and how it is shown.

use std::fmt;

use rte_syntax::chinese::is_han;
use serde::Serialize;

use super::side::Side;
use crate::methods::written::spelling;

/// A node of a minimum information tree.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClippedTree {
    /// To its head.
    pub relation: String,
    /// As written.
    pub words: String,
    /// Whether the other sentence has these words, or similar ones. Other nodes are kept for their
    /// entity type, or as the way to the root.
    pub aggregated: bool,
    /// In the order of the sentence.
    pub children: Vec<ClippedTree>,
}

/// The words that stand for the nodes of the clipped tree: the aggregates, the entities of a type
/// that both sides have, the root, and the paths between.
pub(super) fn nodes(side: &Side, other: &Side) -> Vec<usize> {
    let mut kept = vec![false; side.words.len()];
    let typed = side.entities().filter(|(_, kind)| other.entities().any(|(_, own)| own == *kind));
    let aggregates = side.aggregate.iter().flatten().copied();
    for start in aggregates.chain(typed.map(|(at, _)| at)).chain([side.root()]) {
        let mut next = Some(side.node(start));
        while let Some(node) = next.filter(|&node| !kept[node]) {
            kept[node] = true;
            next = parent(side, node);
        }
    }
    (0..kept.len()).filter(|&at| kept[at]).collect()
}

fn parent(side: &Side, node: usize) -> Option<usize> {
    side.words[node].head.map(|head| side.node(head))
}

impl ClippedTree {
    /// The tree under `top`, of those `nodes`.
    pub(super) fn new(side: &Side, nodes: &[usize], top: usize) -> ClippedTree {
        let mut members: Vec<_> = side.units.iter().map(|(_, word)| *word).collect();
        members.retain(|&word| side.node(word) == top);
        members.dedup();
        let mut words = String::new();
        for word in members.into_iter().map(|at| spelling(side.words[at].word)) {
            if !(words.is_empty() || words.ends_with(is_han) || word.starts_with(is_han)) {
                words.push(' ');
            }
            words += word;
        }
        let mut below = nodes.to_vec();
        below.retain(|&node| parent(side, node) == Some(top));
        below.sort_by_key(|&node| side.words[node].word.span);
        ClippedTree {
            relation: side.words[top].relation.to_string(),
            words,
            aggregated: side.aggregate[top].is_some(),
            children: below.into_iter().map(|node| ClippedTree::new(side, nodes, node)).collect(),
        }
    }
}

/// Like the notation of rules, with aggregates in brackets: `sold(nsubj=[the old man], obj=Oslo)`.
impl fmt::Display for ClippedTree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.aggregated { write!(f, "[{}]", self.words) } else { f.write_str(&self.words) }?;
        for (at, child) in self.children.iter().enumerate() {
            write!(f, "{}{}={child}", if at == 0 { "(" } else { ", " }, child.relation)?;
        }
        f.write_str(if self.children.is_empty() { "" } else { ")" })
    }
}
