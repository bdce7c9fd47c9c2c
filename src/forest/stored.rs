//! A forest is stored as its nodes. Reading one checks all that the search takes for granted.

use rte_syntax::conllu::MAX_TOKENS;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use super::{EdgeId, Forest, Node, NodeId};

/// Trees are walked by recursion, so none may be much larger than the longest sentence.
const MAX_TREE_NODES: usize = 2 * MAX_TOKENS;

impl Serialize for Forest {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.nodes.serialize(to)
    }
}

impl<'a> Deserialize<'a> for Forest {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Forest, D::Error> {
        assemble(Vec::deserialize(from)?).ok_or_else(|| D::Error::custom("an ill-formed forest"))
    }
}

fn assemble(nodes: Vec<Node>) -> Option<Forest> {
    let last_edge = nodes.iter().map(|node| node.edge.0 as usize).max()?;
    let mut edges = vec![SmallVec::new(); last_edge.min(nodes.len()) + 1];
    for (id, node) in (0..).map(NodeId).zip(&nodes) {
        let is_planted = |edge: EdgeId| {
            edges.get(edge.0 as usize).is_some_and(|it: &SmallVec<_>| !it.is_empty())
        };
        // An edge is made with its first node, and only a rule gives it another.
        let is_founded = match &node.derivation {
            None => !is_planted(node.edge),
            Some(derivation) => {
                is_planted(node.edge)
                    && is_planted(EdgeId::ROOT)
                    && derivation.premises.iter().max().is_some_and(|&latest| latest < id)
            }
        };
        if !is_founded || !node.links.iter().all(|link| is_planted(link.edge)) {
            return None;
        }
        edges.get_mut(node.edge.0 as usize)?.push(id);
    }
    let forest = Forest { nodes, edges };
    let mut sizes = vec![0; forest.edges.len()];
    largest_tree(&forest, EdgeId::ROOT, MAX_TREE_NODES.min(forest.size()), &mut sizes)?;
    // An edge without a size has no node, or is not reached from the root.
    (!sizes.contains(&0)).then_some(forest)
}

/// The nodes of the largest tree under an edge, if they fit in `room`, as those of a cycle do not.
fn largest_tree(forest: &Forest, edge: EdgeId, room: usize, sizes: &mut [usize]) -> Option<usize> {
    let at = edge.0 as usize;
    if sizes[at] == 0 {
        let mut largest = 0;
        for id in forest.alternatives(edge) {
            let mut size = 1;
            for link in &forest[id].links {
                size += largest_tree(forest, link.edge, room.checked_sub(size)?, sizes)?;
            }
            largest = largest.max(size);
        }
        sizes[at] = largest;
    }
    Some(sizes[at]).filter(|&size| size <= room)
}
