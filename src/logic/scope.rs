//! Passes a context from a phrase to its head word and its dependents.

use rte_syntax::rule::Mark;
use rte_syntax::{Dep, Pos, UNASSERTED};
use smallvec::SmallVec;

use super::{Context, Direction, Operator, Quantifier, Truth};
use crate::forest::{Forest, NodeId};

/// The logic inside one phrase in one context.
pub struct Scope<'a> {
    forest: &'a Forest,
    id: NodeId,
    /// Inside the phrase, before any of its operators.
    base: Context,
    /// Of the head word, under all the operators.
    pub head: Context,
    /// One for each link.
    pub operators: SmallVec<[Operator; 8]>,
    /// The links that can change a context, widest first.
    by_rank: SmallVec<[usize; 8]>,
    /// The first link that is a subject or an object.
    argument: Option<usize>,
}

impl<'a> Scope<'a> {
    /// The scope of a node whose phrase stands in the context `phrase`.
    pub fn of(forest: &'a Forest, id: NodeId, phrase: Context) -> Scope<'a> {
        let node = &forest[id];
        let mut base = phrase;
        if !node.word.tense().is_empty() {
            base.tense = node.word.tense();
        }
        if !node.word.traits.is_disjoint(UNASSERTED) {
            (base.truth, base.direction) = (Truth::Open, Direction::Flat);
        }
        if Quantifier::of(forest, id) == Quantifier::Referential {
            // "Did not see the dog" is about one dog, and says that there is one.
            base.taken_for_granted |= base.truth != Truth::True;
            base.truth = Truth::True;
            if base.direction == Direction::Down {
                base.direction = Direction::Flat;
            }
        }
        let operators: SmallVec<[_; 8]> =
            node.links.iter().map(|link| Operator::of(forest, id, link)).collect();
        let matters =
            |&at: &usize| !operators[at].is_transparent() || operators[at].order.takes_scope();
        let mut by_rank: SmallVec<[usize; 8]> = (0..operators.len()).filter(matters).collect();
        by_rank.sort_by_key(|&at| operators[at].rank);
        let mut roles = node.links.iter().map(|link| link.relation.dep);
        let argument = roles.position(|role| is_subject(role) || role == Dep::Obj);
        let mut scope = Scope { forest, id, base, head: base, operators, by_rank, argument };
        scope.head = scope.under(|_| true, |_| true);
        scope
    }

    /// The context in which a dependent as a whole is dropped or added.
    pub fn around(&self, link: usize) -> Context {
        self.under(|other| self.governs(other, link), |_| true)
    }

    /// The context at a link's own place in the order of scope, before its marks have their say.
    pub fn at(&self, link: usize) -> Context {
        let own = self.operators[link];
        let wider =
            |other: usize| own.marks.contains(Mark::Apart) || self.operators[other].rank < own.rank;
        self.under(|other| self.governs(other, link), wider)
    }

    /// The context of the phrase at the end of a link.
    pub fn inside(&self, link: usize) -> Context {
        let (own, mut context) = (self.operators[link], self.at(link));
        let marks = own.marks;
        context.direction = context.direction
            * match (marks.contains(Mark::Up), marks.contains(Mark::Down)) {
                (true, false) => Direction::Up,
                (false, true) => Direction::Down,
                (false, false) if marks.is_disjoint(Mark::Flat | Mark::Generic) => Direction::Up,
                _ => Direction::Flat,
            };
        context.truth = match context.truth {
            _ if marks.contains(Mark::Doubted) || own.quantifier == Quantifier::Generic => {
                Truth::Open
            }
            _ if marks.contains(Mark::Presupposed) => Truth::True,
            Truth::True if marks.contains(Mark::False) => Truth::False,
            Truth::True if marks.contains(Mark::True) => Truth::True,
            Truth::False if marks.contains(Mark::TrueIfNot) => Truth::True,
            Truth::False if marks.contains(Mark::FalseIfNot) => Truth::False,
            _ => Truth::Open,
        };
        context
    }

    /// The context under the `counted` operators, of which only the `wider` ones reach onward.
    fn under(&self, counted: impl Fn(usize) -> bool, wider: impl Fn(usize) -> bool) -> Context {
        let mut context = self.base;
        // Once a quantifier stands under a negation, a second one no longer cancels the first.
        let mut quantified = false;
        for &index in self.by_rank.iter().filter(|&&index| counted(index)) {
            let operator = &self.operators[index];
            let onward = if wider(index) { operator.onward } else { Direction::Up };
            context.direction = context.direction * operator.around * onward;
            let denied = context.truth == Truth::False;
            if operator.marks.contains(Mark::Negates) && wider(index) {
                context.truth = if quantified { Truth::Open } else { context.truth.negated() };
            } else if operator.marks.contains(Mark::Hedges)
                || (operator.around, onward) != (Direction::Up, Direction::Up)
                || denied && operator.order >= Quantifier::Generic
            {
                context.truth = Truth::Open;
            }
            quantified |= denied && operator.quantifier == Quantifier::Existential;
        }
        context
    }

    /// Whether an operator can reach a sibling at all. Not all reach a conjunct.
    fn governs(&self, operator: usize, link: usize) -> bool {
        let node = &self.forest[self.id];
        let (own, role) = (self.operators[operator], node.links[operator].relation.dep);
        let hedges = own.marks.contains(Mark::Hedges);
        let encloses = hedges && matches!(role, Dep::Advcl | Dep::Conj | Dep::Obl | Dep::Parataxis);
        if operator == link || encloses {
            return operator != link;
        }
        if !self.operators[link].marks.contains(Mark::Apart) {
            // The object of "chase few dogs and bark" has no say over the barking.
            let after_verb = node.word.pos == Pos::Verb
                && own.rank.1 > node.word.span
                && own.quantifier != Quantifier::None;
            return node.links[link].relation.dep != Dep::Conj
                || !after_verb
                || role == Dep::Advmod;
        }
        let leads =
            node.word.pos == Pos::Verb && self.argument.is_none_or(|first| operator <= first);
        let clause = || &self.forest[self.forest.current(node.links[link].edge)];
        leads && (hedges || !clause().links.iter().any(|link| is_subject(link.relation.dep)))
    }
}

fn is_subject(role: Dep) -> bool {
    matches!(role, Dep::Nsubj | Dep::Expl | Dep::Csubj)
}
