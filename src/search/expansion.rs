//! Follows the rules backwards from a statement, to the words that a sentence needs to give it.
//!
//! It may ask for too little, since every candidate is confirmed, but never for too much.

use rte_syntax::rule::{Arrow, Mark, Pattern, Rule, RuleRelation};
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::Ustr;

use super::confirmation::Confirmer;
use super::terms::{self, Need};
use crate::Label;
use crate::forest::NodeId;
use crate::inference::{Claim, keys};
use crate::logic::Direction;
use crate::proof::{self, MAX_HALVINGS};
use crate::store::{Query, StoreError};

/// From this confidence on, a rule's hits rank above those of the other rules.
const SURE: f32 = 0.9;
/// An estimate may lack one word of a statement that has this many.
const ENOUGH_TO_SPARE: usize = 4;

/// Which rules are followed. Hits are ranked by the first reach that finds their sentence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Reach {
    OwnWords,
    SureRules,
    TrustedRules,
    AllRules,
}

impl Reach {
    pub fn all(likely: bool) -> impl Iterator<Item = Reach> {
        let proving = [Reach::OwnWords, Reach::SureRules, Reach::TrustedRules];
        proving.into_iter().chain(likely.then_some(Reach::AllRules))
    }

    /// The first that follows a rule.
    fn of(rule: &Rule) -> Reach {
        match rule.trusted {
            true if rule.confidence >= SURE => Reach::SureRules,
            true => Reach::TrustedRules,
            false => Reach::AllRules,
        }
    }
}

/// For each lemma, the lemmas from which a rule makes it, each with the reach of that rule. None
/// stands for a rule that needs no word.
#[derive(Default)]
struct Givers(FxHashMap<Ustr, FxHashSet<(Option<Ustr>, Reach)>>);

impl Givers {
    /// Notes that the words of one side of a rule can be had from the other.
    fn add(&mut self, from: &Pattern, to: &Pattern, reach: Reach) {
        let is_copy = |lemma| from.nodes().any(|node| node.is_literal() && node.lemmas == [lemma]);
        let made = to.nodes().filter(|node| node.is_literal()).flat_map(|node| &node.lemmas);
        for lemma in made.filter(|&&lemma| !is_copy(lemma)) {
            // A term of two words is two nodes of a tree.
            let words = lemma.split(' ').map(Ustr::from).filter(|word| word != lemma);
            for word in words.chain([*lemma]) {
                let givers = self.0.entry(word).or_default();
                match from.anchor() {
                    Some(anchor) => {
                        givers.extend(anchor.lemmas.iter().map(|&it| (Some(it), reach)))
                    }
                    None => _ = givers.insert((None, reach)),
                }
            }
        }
    }

    fn of(&self, lemma: Ustr, within: Reach) -> impl Iterator<Item = Option<Ustr>> {
        let givers = self.0.get(&lemma).into_iter().flatten();
        givers.filter(move |(_, reach)| *reach <= within).map(|(giver, _)| *giver)
    }
}

pub(super) struct Expansion<'a> {
    confirmer: &'a Confirmer<'a>,
    by_grammar: Givers,
    /// Looked up only if the statement's own words give too few hits.
    stored: Option<Givers>,
}

impl<'a> Expansion<'a> {
    pub fn new(confirmer: &'a Confirmer) -> Self {
        let mut by_grammar = Givers::default();
        for Rule { template, .. } in confirmer.rules.grammar.rules() {
            if let Some(right) = template.right() {
                by_grammar.add(template.left(), right, Reach::SureRules);
            }
        }
        Expansion { confirmer, by_grammar, stored: None }
    }

    /// What a sentence must have to be a hit by the rules within reach.
    pub fn need(&mut self, reach: Reach) -> Result<Need, StoreError> {
        if reach > Reach::OwnWords && self.stored.is_none() {
            self.stored = Some(self.look_up()?);
        }
        Ok(self.of_claim(&self.confirmer.claim, reach, MAX_HALVINGS))
    }

    /// Mirrors the prover, which tries the claim, its halves and its denials.
    fn of_claim(&self, claim: &Claim, reach: Reach, halvings: usize) -> Need {
        let grammar = &self.confirmer.rules.grammar;
        let whole = |claim: &Claim| self.of_words(claim, reach);
        if reach == Reach::OwnWords {
            return whole(claim);
        }
        let halves = (halvings > 0).then(|| claim.halves(grammar)).flatten();
        let halves = halves.map(|it| it.map(|half| self.of_claim(&half, reach, halvings - 1)));
        if self.confirmer.wanted == Label::Entailment {
            return terms::any(halves.map(terms::all).into_iter().chain([whole(claim)]));
        }
        let denials = claim.denials(grammar);
        terms::any(denials.iter().chain([claim]).map(whole).chain(halves.into_iter().flatten()))
    }

    fn of_words(&self, claim: &Claim, reach: Reach) -> Need {
        // A denial has too many wordings to follow, but the statement's own can rank first.
        let negates = |id: &NodeId| {
            claim.at(*id).parent.is_some_and(|(_, it)| it.marks.contains(Mark::Negates))
        };
        let denials = claim.tree.nodes().filter(|id| reach == Reach::OwnWords && negates(id));
        let required = claim.content().filter(|&id| !proof::may_be_added(claim, id)).chain(denials);
        let needs = required.filter_map(|id| self.of_word(claim, id, reach));
        let needs: Vec<_> = needs.map(Some).collect();
        if reach < Reach::AllRules || needs.len() < ENOUGH_TO_SPARE {
            return terms::all(needs);
        }
        let without = |at: usize| terms::all([&needs[..at], &needs[at + 1..]].concat());
        terms::any((0..needs.len()).map(without))
    }

    fn of_word(&self, claim: &Claim, id: NodeId, reach: Reach) -> Need {
        let word = &claim.tree[id].word;
        if reach == Reach::OwnWords {
            return terms::spelled(&word.lemma);
        }
        let stored = self.stored.iter().flat_map(|stored| stored.of(word.lemma, reach));
        let mut lemmas: Vec<_> = stored.chain([Some(word.lemma)]).collect::<Option<_>>()?;
        let mut seen: FxHashSet<_> = lemmas.iter().copied().collect();
        while let Some(lemma) = lemmas.pop() {
            for giver in self.by_grammar.of(lemma, reach) {
                lemmas.extend(Some(giver?).filter(|&giver| seen.insert(giver)));
            }
        }
        let form = Some(word.form.as_str()).filter(|form| !form.is_empty());
        let spellings = seen.iter().map(Ustr::as_str).chain(form);
        terms::any(spellings.chain(word.value.map(|_| terms::VALUE)).map(terms::spelled))
    }

    /// What the bridge could apply: rules to the claim's words, and rules from them reversed.
    fn look_up(&self) -> Result<Givers, StoreError> {
        let Confirmer { claim, rules, wanted, .. } = self.confirmer;
        let is_upward = claim.tree.nodes().all(|id| claim.at(id).head.direction == Direction::Up);
        let denies = *wanted == Label::Contradiction;
        let mut givers = Givers::default();
        for (lemma, reverse) in keys(claim).into_iter().flat_map(|it| [(it, true), (it, false)]) {
            let query = Query {
                lemma: lemma.to_owned(),
                pos: None,
                source: None,
                reverse,
                limit: usize::MAX,
            };
            for rule in &rules.snapshot.query(&query)? {
                let (template, left) = (&rule.template, rule.template.left());
                let Some((arrow, right)) = template.arrow().zip(template.right()) else { continue };
                let narrows = arrow == Arrow::Implies && rule.relation != RuleRelation::Synonym;
                if rule.relation.is_grammar() || arrow == Arrow::Opposes && !denies {
                    continue;
                } else if reverse {
                    givers.add(left, right, Reach::of(rule));
                } else if arrow != Arrow::Introduces && (!narrows || !is_upward || denies) {
                    givers.add(right, left, Reach::of(rule));
                }
            }
        }
        // A noun may first give its verb, and then the verb another.
        for verbs in givers.0.values_mut() {
            for (verb, reach) in verbs.clone() {
                let Some(verb) = verb else { continue };
                let rules = rules.snapshot.introductions(verb, true)?;
                let nouns = rules.iter().filter_map(|rule| rule.template.left().anchor());
                verbs.extend(nouns.flat_map(|it| &it.lemmas).map(|&noun| (Some(noun), reach)));
            }
        }
        Ok(givers)
    }
}
