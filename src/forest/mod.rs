//! The compact forest of Bar-Haim et al. (2008), section 3: many trees that share their parts.
//!
//! A dependent hangs from a *disjunction edge*, whose targets are alternatives. Choosing one target
//! for every edge reached from the root gives one tree.

mod draft;
mod graphviz;
mod matching;
mod stored;

use std::collections::BTreeSet;

use rte_syntax::rule::Marks;
use rte_syntax::{Relation, Tree, Word};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use draft::{Draft, Part};
pub use matching::Match;

/// A node of one forest. Later nodes have higher ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(u32);

/// A disjunction edge of one forest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct EdgeId(u32);

/// A rule, numbered by whoever applies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RuleId(pub u32);

impl NodeId {
    /// The node's place in tables with a row for each node.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl EdgeId {
    /// The edge whose targets are the roots of the trees.
    pub const ROOT: EdgeId = EdgeId(0);
}

/// A word with its dependents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub word: Word,
    /// In the order of the text.
    pub links: Vec<Link>,
    /// The one edge of which the node is a target.
    pub edge: EdgeId,
    /// None for the words of the text, and for all but the root of a rule's right side.
    pub derivation: Option<Derivation>,
    /// Whether a canonical form has replaced the node, which is then kept for explanations only.
    pub superseded: bool,
}

/// A node's end of an edge to its dependents.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub relation: Relation,
    pub edge: EdgeId,
    pub marks: Marks,
}

/// The rule application that made a node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Derivation {
    pub rule: RuleId,
    /// The nodes that the left side matched, its root first.
    pub premises: SmallVec<[NodeId; 4]>,
    pub shift: Shift,
    /// Whether the step may count towards a proof.
    pub trusted: bool,
}

/// How the meaning of a derived node differs from that of its premise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shift {
    /// Not at all.
    Equal,
    /// "Animal" for "dog".
    General,
    /// "Dog" for "animal".
    Specific,
    /// "Fall" for "rise".
    Opposite,
    /// A statement of its own, which the text asserts.
    Asserted,
    /// A statement of its own, which the text only mentions.
    Mentioned,
}

/// A set of dependency trees.
#[derive(Clone, Debug, PartialEq)]
pub struct Forest {
    nodes: Vec<Node>,
    edges: Vec<SmallVec<[NodeId; 4]>>,
}

impl Forest {
    /// The forest of one tree. Dependents have lower ids than their heads.
    pub fn new(tree: &Tree) -> Forest {
        let mut forest = Forest { nodes: Vec::new(), edges: vec![SmallVec::new()] };
        forest.plant(Draft::from(tree), EdgeId::ROOT);
        forest
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The nodes added since the forest had this size, and not superseded.
    pub fn nodes_since(&self, size: usize) -> impl Iterator<Item = NodeId> {
        (size as u32..self.nodes.len() as u32).map(NodeId).filter(|&id| !self[id].superseded)
    }

    /// The nodes that are not superseded.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes_since(0)
    }

    /// The words of the sentence as it was written, superseded or not.
    pub fn written(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..=self.original(EdgeId::ROOT).0).map(NodeId)
    }

    /// The alternatives of an edge, superseded or not, oldest first.
    pub fn alternatives(&self, edge: EdgeId) -> impl Iterator<Item = NodeId> {
        self.edges[edge.0 as usize].iter().copied()
    }

    /// The alternatives of an edge that are not superseded, oldest first.
    pub fn targets(&self, edge: EdgeId) -> impl Iterator<Item = NodeId> {
        self.alternatives(edge).filter(|&id| !self[id].superseded)
    }

    /// The node with which an edge was made.
    pub fn original(&self, edge: EdgeId) -> NodeId {
        self.edges[edge.0 as usize][0]
    }

    /// The oldest alternative that is not superseded.
    pub fn current(&self, edge: EdgeId) -> NodeId {
        self.targets(edge).next().unwrap_or_else(|| self.original(edge))
    }

    /// The derived node that a node was added with; none for a word of the text.
    pub fn maker(&self, id: NodeId) -> Option<NodeId> {
        // A right side is planted from its leaves up, and only its root has a derivation.
        let mut later = (id.0..self.nodes.len() as u32)
            .map(NodeId)
            .filter(|_| id > self.original(EdgeId::ROOT));
        later.find(|&id| self[id].derivation.is_some())
    }

    /// These nodes, and all those that the rules needed to derive them.
    pub fn ancestry(&self, nodes: impl IntoIterator<Item = NodeId>) -> BTreeSet<NodeId> {
        let (mut pending, mut needed) = (Vec::from_iter(nodes), BTreeSet::new());
        while let Some(id) = pending.pop() {
            if needed.insert(id) {
                pending.extend(self.maker(self.original(self[id].edge)));
                pending.extend(self[id].derivation.iter().flat_map(|it| &it.premises));
            }
        }
        needed
    }

    /// The tree under a node, with `choose` picking a target of each edge, or none to leave it out.
    pub fn tree(&self, id: NodeId, choose: &impl Fn(EdgeId) -> Option<NodeId>) -> Tree {
        let subtree = |link: &Link| Some((link.relation, self.tree(choose(link.edge)?, choose)));
        Tree { word: self[id].word, children: self[id].links.iter().filter_map(subtree).collect() }
    }

    /// The tree under a node, in its canonical form.
    pub fn current_tree(&self, id: NodeId) -> Tree {
        self.tree(id, &|edge| Some(self.current(edge)))
    }

    /// Adds an alternative to an edge, unless the edge has it already.
    pub fn add(&mut self, draft: Draft, edge: EdgeId, derivation: Derivation) -> Option<NodeId> {
        let as_good = |id: NodeId| {
            self[id].derivation.as_ref().is_none_or(|old| {
                let certain = matches!(old.shift, Shift::Equal | Shift::Asserted);
                (certain || old.shift == derivation.shift) && old.trusted >= derivation.trusted
            })
        };
        if self.edges[edge.0 as usize].iter().any(|&id| draft.is_at(self, id) && as_good(id)) {
            return None;
        }
        let id = self.plant(draft, edge);
        self.nodes[id.index()].derivation = Some(derivation);
        Some(id)
    }

    /// Takes a node out of further matching.
    pub fn supersede(&mut self, id: NodeId) {
        self.nodes[id.index()].superseded = true;
    }

    /// Whether any link has one of these marks.
    pub fn has_mark(&self, marks: impl Into<Marks>) -> bool {
        let marks = marks.into();
        self.nodes().any(|id| self[id].links.iter().any(|link| !link.marks.is_disjoint(marks)))
    }

    /// Adds marks to one of a node's links.
    pub fn mark(&mut self, parent: NodeId, link: usize, marks: Marks) {
        self.nodes[parent.index()].links[link].marks |= marks;
    }

    /// The nodes with something in their subtrees that was added since the forest had this size.
    pub fn touched_since(&self, size: usize) -> Vec<NodeId> {
        fn visit(forest: &Forest, id: NodeId, known: &mut [Option<bool>]) -> bool {
            if let Some(touched) = known[id.index()] {
                return touched;
            }
            let mut below = forest[id].links.iter().flat_map(|link| forest.targets(link.edge));
            let touched = below.any(|child| visit(forest, child, known));
            *known[id.index()].insert(touched)
        }
        let mut known: Vec<_> = (0..self.size()).map(|at| (at >= size).then_some(true)).collect();
        self.nodes().filter(|&id| visit(self, id, &mut known)).collect()
    }

    fn plant(&mut self, draft: Draft, edge: EdgeId) -> NodeId {
        let mut links = Vec::with_capacity(draft.parts.len());
        for (relation, part) in draft.parts {
            let below = match part {
                Part::Shared(shared) => shared,
                Part::Fresh(child) => {
                    let fresh = EdgeId(self.edges.len() as u32);
                    self.edges.push(SmallVec::new());
                    self.plant(child, fresh);
                    fresh
                }
            };
            debug_assert!(below != edge && below != EdgeId::ROOT, "the forest must stay acyclic");
            links.push(Link { relation, edge: below, marks: Marks::empty() });
        }
        links.sort_by_key(|link| self[self.original(link.edge)].word.span);
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node {
            word: draft.word,
            links,
            edge,
            derivation: None,
            superseded: false,
        });
        self.edges[edge.0 as usize].push(id);
        id
    }
}

impl std::ops::Index<NodeId> for Forest {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Node {
    /// How the node differs from its premise; a word of the text is equal to itself.
    pub fn shift(&self) -> Shift {
        self.derivation.as_ref().map_or(Shift::Equal, |derivation| derivation.shift)
    }
}
