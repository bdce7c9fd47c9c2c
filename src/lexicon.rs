//! What importing, learning and new rules ask of the rules already stored.

use rte_importers::Term;
use rte_importers::dirt::predicate::first_argument;
use rte_syntax::rule::{Label, Mark, Pattern, Rule, RuleRelation, Template};
use rte_syntax::{Language, Parser, Pos};
use rustc_hash::FxHashSet;
use ustr::Ustr;

use crate::inference::Grammar;
use crate::plain::{PlainError, Reader};
use crate::store::{Query, Snapshot, Store, StoreError, WORDNET};

/// What a lexicon's antonyms miss: prepositions, and "be born", whose lemma here is "bear".
const OPPOSITES: [[&str; 2]; 14] = [
    ["bear", "die"],
    ["to", "from"],
    ["into", "from"],
    ["into", "out_of"],
    ["in", "out_of"],
    ["on", "off"],
    ["up", "down"],
    ["before", "after"],
    ["since", "until"],
    ["for", "against"],
    ["with", "without"],
    ["above", "below"],
    ["over", "under"],
    ["inside", "outside"],
];

/// A store's English grammar, antonyms and hierarchy of nouns.
pub struct Lexicon<'a> {
    pub store: &'a Store,
    pub grammar: Grammar,
    /// Words that make their head false: "not".
    negators: FxHashSet<Ustr>,
    /// Words that make a verb below them false: "refuse".
    deniers: FxHashSet<Ustr>,
}

impl<'a> Lexicon<'a> {
    /// Reads the grammar, and in it the words that deny.
    pub fn new(store: &'a Store) -> Result<Self, StoreError> {
        let grammar = Grammar::new(store.snapshot()?.grammar(Language::English)?);
        let nodes = || grammar.rules().iter().flat_map(|rule| rule.template.left().nodes());
        let denies =
            |node: &Pattern| node.required().any(|own| own.pattern.marks.contains(Mark::False));
        let lemmas = |test: &dyn Fn(&Pattern) -> bool| {
            let found = nodes().filter(|node| node.is_literal() && test(node));
            found.flat_map(|node| node.lemmas.iter().copied()).collect()
        };
        let (negators, deniers) = (
            lemmas(&|node| node.marks.contains(Mark::Negates) && node.branches.is_empty()),
            lemmas(&denies),
        );
        Ok(Lexicon { store, grammar, negators, deniers })
    }

    /// Reads a rule in plain English.
    pub fn rule(&self, text: &str, parser: &Parser) -> Result<Template, PlainError> {
        Reader { parser, grammar: &self.grammar, snapshot: &self.store.snapshot()? }.rule(text)
    }

    /// The nouns above this one in WordNet, or below it in `reverse`, each with its confidence.
    pub fn hierarchy(&self, noun: Term, reverse: bool) -> Result<Vec<(Term, f32)>, StoreError> {
        let (lemma, source) = (noun.lemma.to_string(), Some(WORDNET.into()));
        let query = Query { lemma, pos: noun.pos, source, reverse, limit: usize::MAX };
        let other = |rule: Rule| {
            let side = if reverse { rule.template.left() } else { rule.template.right()? };
            let term = Term { lemma: *side.lemmas.first()?, pos: side.pos.iter().next(), ..noun };
            (rule.relation == RuleRelation::Hypernym).then_some((term, rule.confidence))
        };
        Ok(self.store.snapshot()?.query(&query)?.into_iter().filter_map(other).collect())
    }

    /// Whether one predicate says the opposite of the other, by a negation, an antonym or a
    /// preposition. Antonyms whose arguments change places are converses instead: "X is higher than
    /// Y" is "Y is lower than X".
    pub fn opposed(&self, left: &Pattern, right: &Pattern) -> Result<bool, StoreError> {
        let (ours, theirs) = (own_words(left, right), own_words(right, left));
        let (snapshot, mut contrary) = (self.store.snapshot()?, false);
        for &our in &ours {
            for &their in &theirs {
                contrary = contrary || are_opposites(&snapshot, our, their)?;
            }
        }
        let converse = first_argument(left) != first_argument(right);
        Ok((contrary && !converse) != (self.is_negative(left) != self.is_negative(right)))
    }

    /// Whether a word negates its head.
    pub fn negates(&self, lemma: Ustr) -> bool {
        self.negators.contains(&lemma)
    }

    fn is_negative(&self, predicate: &Pattern) -> bool {
        let denies = |node: &&Pattern| {
            let above_verb = node.required().any(|own| own.pattern.pos.contains(Pos::Verb));
            node.lemmas
                .iter()
                .any(|lemma| self.negates(*lemma) || above_verb && self.deniers.contains(lemma))
        };
        predicate.nodes().filter(denies).count() % 2 == 1
    }
}

fn are_opposites(snapshot: &Snapshot, one: Ustr, other: Ustr) -> Result<bool, StoreError> {
    let is_antonym = |left, right| -> Result<bool, StoreError> {
        let rules = snapshot.between(&*snapshot.entry(left)?, &*snapshot.entry(right)?)?;
        Ok(rules.iter().any(|it| it.template.is_lexical() && it.relation == RuleRelation::Antonym))
    };
    let is_listed = OPPOSITES.iter().any(|pair| pair.contains(&&*one) && pair.contains(&&*other));
    Ok(is_listed || is_antonym(one, other)? || is_antonym(other, one)?)
}

/// The lemmas, particles and prepositions of a predicate that the other lacks.
fn own_words(predicate: &Pattern, other: &Pattern) -> Vec<Ustr> {
    let words = |side: &Pattern| {
        let mut words = Vec::new();
        for node in side.nodes() {
            for &lemma in &node.lemmas {
                words.extend(lemma.split(' ').map(Ustr::from).chain([lemma]));
            }
            for label in node.required().flat_map(|branch| &branch.labels) {
                if let Label::Exact(relation) = label {
                    words.extend(relation.subtype);
                }
            }
        }
        words
    };
    let shared = words(other);
    words(predicate).into_iter().filter(|word| !shared.contains(word)).collect()
}
