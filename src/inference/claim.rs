//! A hypothesis sentence in canonical form, with the logic at each of its words.

use rte_syntax::rule::Mark;
use rte_syntax::{Dep, Pos, Tree, Word};
use smallvec::SmallVec;

use super::Grammar;
use super::introduction::negation;
use crate::forest::{EdgeId, Forest, Link, NodeId, Shift};
use crate::logic::{Context, Direction, Operator, Quantifier, Scope, Truth};

/// What is to be proved.
pub struct Claim {
    /// The sentence as written, and the equivalences that canonised it.
    pub written: Forest,
    /// A forest of just the canonical tree.
    pub tree: Forest,
    pub root: NodeId,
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
        let written = grammar.canonise(tree);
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
        Claim { written, root: tree.original(EdgeId::ROOT), tree, places }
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

    /// Sentences that are true just where the claim is false.
    pub fn denials(&self, grammar: &Grammar) -> Vec<Claim> {
        let operators: Vec<_> =
            self.at(self.root).links.iter().map(|(operator, _)| operator).collect();
        if operators.iter().any(|operator| operator.marks.contains(Mark::Widens)) {
            return Vec::new();
        }
        // "Dogs do not bark" denies "dogs bark": a kind is as indifferent to scope as a name.
        let scoped = (0..operators.len()).filter(|&at| {
            !matches!(
                operators[at].order,
                Quantifier::None | Quantifier::Referential | Quantifier::Generic
            )
        });
        let mut scoped: Vec<_> = scoped.collect();
        scoped.sort_by_key(|&at| operators[at].rank);
        let tree = self.tree.current_tree(self.root);
        let verb = tree.word.span.start;
        // Takes off the negation if it is the operator at this depth, and otherwise puts one there.
        let toggled = |mut tree: Tree, depth: usize| {
            match scoped.get(depth) {
                Some(&at) if operators[at].marks.contains(Mark::Negates) => {
                    tree.children.remove(at);
                    self.drop_idle(&mut tree);
                }
                next => {
                    let place = next.map_or(verb, |&at| operators[at].rank.0.min(verb));
                    let denial = Tree::leaf(negation(&tree.word, place));
                    tree.children.push((Dep::Advmod.into(), denial));
                }
            }
            Claim::new(grammar, &tree)
        };
        let dual = scoped.first().filter(|&&at| operators[at].rank.0 < verb).and_then(|&at| {
            let mut tree = tree.clone();
            tree.children[at].1 =
                self.dual(self.child(&self.tree[self.root].links[at]), operators[at].quantifier)?;
            Some(toggled(tree, 1))
        });
        std::iter::once(toggled(tree, 0)).chain(dual).collect()
    }

    /// Takes out the "any" and "ever" that a negation made idle.
    fn drop_idle(&self, tree: &mut Tree) {
        let idle = |word: &Word| {
            self.tree.nodes().any(|id| {
                self.tree[id].word == *word
                    && self
                        .at(id)
                        .parent
                        .is_some_and(|(_, link)| link.marks.contains(Mark::IdleIfDown))
            })
        };
        tree.children.retain(|(_, child)| !idle(&child.word));
        tree.children.iter_mut().for_each(|(_, child)| self.drop_idle(child));
    }

    /// "Some dog" for "every dog", and the reverse.
    fn dual(&self, id: NodeId, quantifier: Quantifier) -> Option<Tree> {
        let determiner = match quantifier {
            Quantifier::Existential => "every",
            Quantifier::Universal => "some",
            _ => return None,
        };
        let links = &self.tree[id].links;
        let plain = |link: &&Link| !link.marks.is_disjoint(Mark::Universal | Mark::Idle);
        if links.iter().any(|link| {
            matches!(link.relation.dep, Dep::Det | Dep::Nummod | Dep::Conj) && !plain(&link)
        }) {
            return None;
        }
        let old: Vec<_> = links.iter().filter(plain).map(|link| link.edge).collect();
        let mut tree =
            self.tree.tree(id, &|edge| (!old.contains(&edge)).then(|| self.tree.original(edge)));
        let word = Word { span: tree.word.span, ..Word::new(determiner, Pos::Det) };
        tree.children.push((Dep::Det.into(), Tree::leaf(word)));
        (quantifier == Quantifier::Existential || !old.is_empty()).then_some(tree)
    }

    /// Two claims that together say the same, such as the halves of a conjunction.
    pub fn halves(&self, grammar: &Grammar) -> Option<[Claim; 2]> {
        self.split(grammar, |id| !self.is_bound(id))
    }

    /// Two claims that follow from it but say less together: "a man sang and danced" is one man.
    pub fn corollaries(&self, grammar: &Grammar) -> Option<[Claim; 2]> {
        self.split(grammar, |id| self.is_bound(id))
    }

    /// Parts the claim at the first asserted phrase that is separable and `wanted`.
    fn split(&self, grammar: &Grammar, wanted: impl Fn(NodeId) -> bool) -> Option<[Claim; 2]> {
        let nodes: Vec<_> = self.tree.nodes().collect();
        let (id, (parent, link)) = nodes.into_iter().rev().find_map(|id| {
            let own =
                self.at(id).parent.filter(|(_, link)| link.marks.contains(Mark::Separable))?;
            let Context { truth, direction, .. } = self.at(id).phrase;
            (truth == Truth::True && direction == Direction::Up && wanted(id)).then_some((id, own))
        })?;
        let rest = self
            .tree
            .tree(self.root, &|edge| (edge != link.edge).then(|| self.tree.original(edge)));
        let other = if link.relation.dep == Dep::Conj && self.tree[id].word.pos != Pos::Verb {
            self.tree.tree(self.root, &|edge| {
                Some(if edge == self.tree[parent].edge { id } else { self.tree.original(edge) })
            })
        } else {
            // The claim is canonical already, so its nodes keep their ids in its closure.
            let closure = grammar.close(&self.tree.current_tree(self.root), &[]).forest;
            let root = closure
                .targets(EdgeId::ROOT)
                .find(|&root| is_made_from(&closure, root, link.edge))?;
            closure.current_tree(root)
        };
        (parent != self.root
            || link.relation.dep != Dep::Conj
            || self.tree[id].word.pos == Pos::Verb)
            .then(|| [Claim::new(grammar, &rest), Claim::new(grammar, &other)])
    }

    /// Whether a phrase shares a quantified subject with the rest of the claim.
    fn is_bound(&self, id: NodeId) -> bool {
        let mut path =
            std::iter::successors(self.at(id).parent, |&(above, _)| self.at(above).parent);
        let bound = path.any(|(above, link)| {
            let links = self.tree[above].links.iter().zip(&self.at(above).links);
            let mut before = links.take_while(|(other, _)| other.edge != link.edge);
            before.any(|(other, (operator, _))| {
                operator.quantifier.takes_scope() && other.relation.dep == Dep::Nsubj
            })
        });
        let has_subject = self.tree[id].links.iter().any(|link| link.relation.dep == Dep::Nsubj);
        bound && !has_subject
    }
}

/// Whether a root is a statement introduced from the phrase at an edge.
fn is_made_from(forest: &Forest, root: NodeId, edge: EdgeId) -> bool {
    forest[root].derivation.as_ref().is_some_and(|derivation| match derivation.shift {
        Shift::Asserted => {
            derivation.premises.iter().any(|&id| forest[id].edge == edge)
                || forest[root].links.iter().any(|link| link.edge == edge)
                    && forest[derivation.premises[0]].links.iter().any(|link| link.edge == edge)
        }
        Shift::Equal => is_made_from(forest, derivation.premises[0], edge),
        _ => false,
    })
}
