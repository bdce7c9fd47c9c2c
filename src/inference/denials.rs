//! The denials of a claim: to prove one is to contradict it.

use rte_syntax::rule::Mark;
use rte_syntax::{Dep, Pos, Tree, Word};

use super::introduction::negation;
use super::{Claim, Grammar};
use crate::forest::{Link, NodeId};
use crate::logic::Quantifier;

impl Claim {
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
}
