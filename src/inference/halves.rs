//! Parts a claim in two, so that its halves may be proved from different sentences.

use rte_syntax::rule::Mark;
use rte_syntax::{Dep, Pos, Tree};

use super::{Claim, Grammar};
use crate::forest::{EdgeId, Forest, NodeId, Shift};
use crate::logic::{Context, Direction, Truth};

impl Claim {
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
            let roots = closure.targets(EdgeId::ROOT);
            let made = roots.filter(|&root| is_made_from(&closure, root, link.edge));
            // A clause within the phrase is made from it too, but says only a part of it.
            let phrase = self.tree.current_tree(id);
            made.map(|root| closure.current_tree(root)).find(|half| has_all_of(half, &phrase))?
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

fn has_all_of(half: &Tree, phrase: &Tree) -> bool {
    let mut content = phrase.words().filter(|word| word.is_content());
    content.all(|word| half.words().any(|own| own.span == word.span))
}
