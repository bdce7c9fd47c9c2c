//! A hypothesis sentence in canonical form, with the logic at each of its words.

use rte_syntax::Tree;
use smallvec::SmallVec;

use super::{Closure, Grammar, Stop};
use crate::forest::{EdgeId, Forest, Link, NodeId};
use crate::logic::{Context, Direction, Operator, Quantifier, Scope};

/// What is to be proved.
pub struct Claim {
    /// The sentence as written, and the equivalences that canonised it.
    pub written: Forest,
    /// A forest of just the canonical tree.
    pub tree: Forest,
    pub root: NodeId,
    /// Whether the rules gave it no canonical form within the budget.
    pub budget_hit: bool,
    places: Vec<Place>,
}

/// The logic at one word of a claim, which is a tree and so has one path to it.
#[derive(Clone)]
pub struct Place {
    pub phrase: Context,
    pub head: Context,
    /// The direction in which the phrase's quantifier may change.
    pub quantifier_direction: Direction,
    /// For each link, its operator and the direction in which it may be added.
    pub links: SmallVec<[(Operator, Direction); 4]>,
    /// The word's own link; none at the root.
    pub parent: Option<(NodeId, Link)>,
}

impl Claim {
    /// Canonises a tree, by equivalences alone.
    pub fn new(grammar: &Grammar, tree: &Tree) -> Claim {
        let Closure { forest: written, stop } = grammar.canonise(tree);
        let mut tree = Forest::new(&written.current_tree(written.current(EdgeId::ROOT)));
        grammar.annotate_new(&mut tree, 0);
        let top = Place {
            phrase: Context::ASSERTED,
            head: Context::ASSERTED,
            quantifier_direction: Direction::Up,
            links: SmallVec::new(),
            parent: None,
        };
        let mut places = vec![top; tree.size()];
        // Heads have higher ids than their dependents, so this goes from the root down.
        for id in tree.nodes().collect::<Vec<_>>().into_iter().rev() {
            let scope = Scope::of(&tree, id, places[id.index()].phrase);
            places[id.index()].head = scope.head;
            for (index, link) in tree[id].links.iter().enumerate() {
                places[id.index()]
                    .links
                    .push((scope.operators[index], scope.around(index).direction));
                let child = &mut places[tree.original(link.edge).index()];
                (child.phrase, child.parent) = (scope.inside(index), Some((id, *link)));
                let generic = scope.operators[index].quantifier == Quantifier::Generic;
                child.quantifier_direction =
                    if generic { scope.at(index) } else { child.phrase }.direction;
            }
        }
        let (root, budget_hit) = (tree.original(EdgeId::ROOT), stop == Stop::Budget);
        Claim { written, tree, root, budget_hit, places }
    }

    /// The logic at a word.
    pub fn at(&self, id: NodeId) -> &Place {
        &self.places[id.index()]
    }

    /// A word, its head, and so on up to the root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.at(id).parent.map(|(parent, _)| parent))
    }

    /// The word at the end of a link.
    pub fn child(&self, link: &Link) -> NodeId {
        self.tree.original(link.edge)
    }

    /// The words that say something of their own; in "it is not", all of them.
    pub fn content(&self) -> impl Iterator<Item = NodeId> {
        let none = !self.tree.nodes().any(|id| self.tree[id].word.is_content());
        self.tree.nodes().filter(move |&id| none || self.tree[id].word.is_content())
    }
}
