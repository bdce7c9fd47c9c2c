//! Finds the cheapest way to read a claim off a forest. With no flaw in it, it is a proof.
//!
//! Contexts are the claim's: a proof first turns a phrase's operators into those of the claim, and
//! then changes what lies under them. So a pair of nodes has one cost, whatever the path to it.

use rte_syntax::rule::Mark;
use rte_syntax::{Pos, Trait};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::flaw::STEP;
use super::{Flaw, Likeness, licence};
use crate::assignment;
use crate::forest::{EdgeId, Link, NodeId, Shift};
use crate::inference::{Bridged, Claim};
use crate::logic::{Contexts, Quantifier, Scope, Truth, is_asserted};

/// The pairs of links that one alignment may weigh before it stops trying alternatives.
const BUDGET: usize = 20_000;

/// A node of the forest taken for a word of the claim, and what becomes of their dependents.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub text: NodeId,
    pub claim: NodeId,
    /// Of this pair and all below it.
    cost: i64,
    /// Each with the word of the claim that it concerns.
    pub flaws: SmallVec<[(Flaw, NodeId); 2]>,
    /// Indices of the text's links that have no counterpart.
    pub dropped: SmallVec<[usize; 4]>,
    /// Indices of the claim's links that have none.
    pub added: SmallVec<[usize; 2]>,
    pub children: SmallVec<[(NodeId, NodeId); 4]>,
}

/// A claim laid over one tree of a forest.
#[derive(Clone, Debug)]
pub struct Alignment {
    /// Heads before their dependents.
    pub pairings: Vec<Pairing>,
    /// Whether some alternatives went untried.
    pub budget_hit: bool,
}

impl Alignment {
    /// The cheapest alignment, with the claim's root on a statement or on the same word anywhere.
    pub fn best(text: &Bridged, contexts: &Contexts, claim: &Claim) -> Option<Alignment> {
        let mut aligner = Aligner { text, claim, memo: FxHashMap::default(), weighed: 0 };
        let forest = &text.forest;
        let tops = forest.nodes().filter(|&id| {
            forest[id].edge == EdgeId::ROOT
                || aligner.likeness(id, claim.root) != Likeness::Different
        });
        let rooted = |id: NodeId| {
            let holds = || contexts.at(id).iter().any(|placed| placed.phrase.truth == Truth::True);
            // A phrase deep in a sentence may well be true, but only a rule makes it a statement.
            let flaw = match forest[id].edge {
                EdgeId::ROOT => (!is_asserted(forest, id)).then_some(Flaw::Unasserted),
                _ => Some(if holds() { Flaw::Form } else { Flaw::Unasserted }),
            };
            (id, flaw)
        };
        let tops: Vec<_> = tops.map(rooted).collect();
        let (top, flaw) =
            tops.into_iter().min_by_key(|&(id, flaw)| match aligner.weighed > BUDGET {
                true => i64::MAX,
                false => aligner.cost(id, claim.root) + flaw.map_or(0, Flaw::cost),
            })?;

        let mut pairings = vec![aligner.memo.remove(&(top, claim.root))?];
        if let Some(flaw) = flaw {
            pairings[0].flawed(flaw, claim.root);
        }
        let mut next = 0;
        while let Some(children) = pairings.get(next).map(|pairing| pairing.children.clone()) {
            pairings.extend(children.iter().filter_map(|pair| aligner.memo.remove(pair)));
            next += 1;
        }
        Some(Alignment { pairings, budget_hit: aligner.weighed > BUDGET })
    }

    /// Lower is better.
    pub fn cost(&self) -> i64 {
        self.pairings[0].cost
    }

    /// The nodes of the forest that it takes, each with the index of its sentence.
    pub fn nodes(&self, sentence: usize) -> impl Iterator<Item = (usize, NodeId)> {
        self.pairings.iter().map(move |pairing| (sentence, pairing.text))
    }

    /// Every flaw, with the word of the claim that it concerns.
    pub fn flaws(&self) -> impl Iterator<Item = (Flaw, NodeId)> {
        self.pairings.iter().flat_map(|pairing| pairing.flaws.iter().copied())
    }

    /// Whether every step is licensed.
    pub fn is_proof(&self) -> bool {
        self.flaws().next().is_none()
    }
}

impl Pairing {
    fn flawed(&mut self, flaw: Flaw, word: NodeId) {
        self.flaws.push((flaw, word));
        self.cost += flaw.cost();
    }
}

/// A way to pair one link of each side.
#[derive(Clone, Copy)]
struct Choice {
    node: NodeId,
    cost: i64,
    flaw: Option<Flaw>,
}

impl Choice {
    fn or_flawed(self, flaw: Option<Flaw>) -> Choice {
        let flaw = flaw.filter(|_| self.flaw.is_none());
        Choice { cost: self.cost + flaw.map_or(0, Flaw::cost), flaw: self.flaw.or(flaw), ..self }
    }
}

struct Aligner<'a> {
    text: &'a Bridged,
    claim: &'a Claim,
    memo: FxHashMap<(NodeId, NodeId), Pairing>,
    weighed: usize,
}

impl Aligner<'_> {
    fn likeness(&self, text: NodeId, claim: NodeId) -> Likeness {
        Likeness::of(&self.text.forest[text].word, &self.claim.tree[claim].word)
    }

    fn cost(&mut self, text: NodeId, claim: NodeId) -> i64 {
        if let Some(known) = self.memo.get(&(text, claim)) {
            return known.cost;
        }
        let mut pairing = self.pair_words(text, claim);
        self.pair_dependents(&mut pairing);
        self.memo.entry((text, claim)).or_insert(pairing).cost
    }

    fn pair_words(&self, text: NodeId, claim: NodeId) -> Pairing {
        let (forest, word, place) =
            (&self.text.forest, &self.claim.tree[claim].word, self.claim.at(claim));
        let (flaws, dropped, added, children) = Default::default();
        let cost = if forest[text].derivation.is_some() { STEP } else { 0 };
        let mut pairing = Pairing { text, claim, cost, flaws, dropped, added, children };
        let steps = self.text.steps(text).map(|step| licence::of_step(self.text, step, place));
        let own = [
            licence::of_word(self.likeness(text, claim), place.head.direction),
            licence::of_tense(&forest[text], word),
            licence::of_form(forest, text, word, place),
        ];
        own.into_iter().chain(steps).flatten().for_each(|flaw| pairing.flawed(flaw, claim));
        pairing
    }

    fn pair_dependents(&mut self, pairing: &mut Pairing) {
        let (forest, claim) = (&self.text.forest, self.claim);
        let heads = [&forest[pairing.text], &claim.tree[pairing.claim]];
        let ([ours, theirs], place) = (heads.map(|head| &head.links), claim.at(pairing.claim));
        self.weighed += ours.len() * theirs.len();
        let scope = Scope::of(forest, pairing.text, place.phrase);
        let drops: SmallVec<[_; 8]> = (0..ours.len())
            .map(|at| licence::of_drop(heads[0], at, &scope, place.head.direction))
            .collect();
        let adds: SmallVec<[_; 8]> = (0..theirs.len())
            .map(|at| licence::of_addition(claim, pairing.claim, at, ours))
            .collect();
        let negated = scope.operators.iter().any(|operator| !operator.is_transparent());

        let (mut choices, mut gains) = (SmallVec::<[_; 16]>::new(), SmallVec::<[_; 16]>::new());
        for (row, their) in theirs.iter().enumerate() {
            let addition: i64 = adds[row].iter().map(|(flaw, _)| flaw.cost()).sum();
            for (our, drop) in ours.iter().zip(&drops) {
                let choice = self.choose(our, their, place.links[row].0.quantifier).map(|choice| {
                    let verb = &forest[choice.node];
                    choice.or_flawed(licence::of_conjunct(heads, [our, their], verb, negated))
                });
                let apart = addition + drop.map_or(0, Flaw::cost) + 2 * STEP;
                gains.push(choice.map_or(0, |choice| apart + STEP - choice.cost));
                choices.push(choice);
            }
        }
        let pairs = assignment::best(&gains, ours.len());

        for (at, &(row, column)) in pairs.iter().enumerate() {
            let (Some(choice), child) =
                (choices[row * ours.len() + column], claim.child(&theirs[row]))
            else {
                continue;
            };
            pairing.children.push((choice.node, child));
            pairing.cost += choice.cost;
            pairing.flaws.extend(choice.flaw.map(|flaw| (flaw, child)));
            let in_order = |&(other_row, other_column): &(usize, usize)| {
                let text = [&scope.operators[column], &scope.operators[other_column]];
                licence::in_order(
                    text,
                    [&place.links[row].0, &place.links[other_row].0],
                    place.head.direction,
                )
            };
            if !pairs[..at].iter().all(in_order) {
                pairing.flawed(Flaw::Quantifier, child);
            }
        }
        pairing.dropped =
            (0..ours.len()).filter(|&column| pairs.iter().all(|pair| pair.1 != column)).collect();
        pairing.added =
            (0..theirs.len()).filter(|&row| pairs.iter().all(|pair| pair.0 != row)).collect();
        pairing.cost += STEP * (pairing.dropped.len() + pairing.added.len()) as i64;
        let dropped =
            pairing.dropped.iter().filter_map(|&column| Some((drops[column]?, pairing.claim)));
        let flaws: SmallVec<[_; 8]> =
            dropped.chain(pairing.added.iter().flat_map(|&row| adds[row].clone())).collect();
        flaws.into_iter().for_each(|(flaw, word)| pairing.flawed(flaw, word));
    }

    /// The best alternative of a link of the text for a link of the claim.
    fn choose(&mut self, our: &Link, their: &Link, quantifier: Quantifier) -> Option<Choice> {
        let (forest, child) = (&self.text.forest, self.claim.child(their));
        let (word, same_role) = (&self.claim.tree[child].word, our.relation.agrees(their.relation));
        let mut best: Option<Choice> = None;
        for node in forest.targets(our.edge) {
            if best.is_some_and(|best| best.cost <= STEP || self.weighed > BUDGET) {
                break;
            }
            // A stranger is tried only in the same role, only once, and never for an operator.
            let operator = !(our.marks | their.marks).is_disjoint(Mark::Negates | Mark::Idle)
                || word.pos == Pos::Det;
            if self.likeness(node, child) == Likeness::Different
                && (!same_role || operator || node.index() >= self.text.closure_size)
            {
                continue;
            }
            let own = Quantifier::through(forest, our, node);
            let direction = self.claim.at(child).quantifier_direction;
            let cost = self.cost(node, child);
            // Only the claim's own "every" is known to range over something, so none may lie between.
            let unfounded = quantifier == Quantifier::Universal
                && own != quantifier
                && self.narrows(node, child);
            // The tagger often misses a name at the start of a sentence.
            let named = forest[node].word.form == word.form
                && [forest[node].word.pos, word.pos].contains(&Pos::Propn);
            let converts = named
                || licence::converts(own, quantifier, word.is(Trait::Plural), direction)
                    && !unfounded;
            let flaw = if same_role {
                (!converts).then_some(Flaw::Quantifier)
            } else {
                Some(Flaw::OtherRole)
            };
            let cost = cost + flaw.map_or(0, Flaw::cost);
            best = best.filter(|best| best.cost <= cost).or(Some(Choice { node, cost, flaw }));
        }
        best
    }

    /// Whether the text's phrase says more than the claim's, whose cost is known.
    fn narrows(&self, text: NodeId, claim: NodeId) -> bool {
        let (forest, pairing) = (&self.text.forest, &self.memo[&(text, claim)]);
        let says = |&at: &usize| {
            forest[text].links[at].marks.is_disjoint(Mark::Idle | Mark::IdleIfDown | Mark::Aside)
        };
        pairing.dropped.iter().any(says)
            || self.text.steps(text).any(|step| forest[step].shift() == Shift::General)
            || pairing.children.iter().any(|&(text, claim)| self.narrows(text, claim))
    }
}
