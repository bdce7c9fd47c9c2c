//! Asks the store for the rules that connect a word of the text with the words of a claim.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use rte_syntax::rule::{Arrow, Pattern, Rule, RuleRelation, Template};
use rte_syntax::{Dep, Relation, Word};
use rustc_hash::FxHashMap;
use ustr::Ustr;

use super::Claim;
use crate::forest::{Forest, NodeId, Shift};
use crate::store::{Entry, Snapshot, StoreError};

/// What rules are looked up by: a lemma, or a noun with its modifier, as in "prime minister".
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    lemma: Ustr,
    modifier: Option<(Relation, Ustr)>,
}

impl Key {
    /// Finds the rules with a side of variables alone.
    pub fn wildcard() -> Key {
        Key::word("*".into())
    }

    pub fn word(lemma: Ustr) -> Key {
        Key { lemma, modifier: None }
    }

    /// The keys of a node.
    pub fn all(forest: &Forest, id: NodeId) -> impl Iterator<Item = Key> {
        let head = forest[id].word;
        let phrases = forest[id].links.iter().filter_map(move |link| {
            let modifier = forest[forest.original(link.edge)].word;
            let adjacent = modifier.span.end + 1 == head.span.start;
            let compound = adjacent && matches!(link.relation.dep, Dep::Compound | Dep::Amod);
            compound.then_some(Key {
                lemma: head.lemma,
                modifier: Some((link.relation, modifier.lemma)),
            })
        });
        std::iter::once(Key::word(head.lemma)).chain(phrases)
    }

    fn spelling(self) -> Ustr {
        self.modifier.map_or(self.lemma, |(_, first)| format!("{first} {}", self.lemma).into())
    }

    fn entry(self, snapshot: &Snapshot) -> Result<Arc<Entry>, StoreError> {
        snapshot.entry(self.spelling())
    }

    /// One side of a word rule as it looks in a tree, where a phrase is two nodes.
    fn unfold(self, side: &Pattern) -> Pattern {
        let Some((relation, modifier)) = self.modifier else {
            return side.clone();
        };
        Pattern::word(&self.lemma, side.pos)
            .branch(relation, Pattern::word(&modifier, enumset::EnumSet::empty()))
    }
}

/// The lemmas by which the rules towards a claim are looked up.
pub fn keys(claim: &Claim) -> BTreeSet<&'static str> {
    let keys = claim.tree.nodes().flat_map(|id| Key::all(&claim.tree, id));
    keys.map(|key| key.spelling().as_str()).filter(|lemma| !lemma.is_empty()).collect()
}

/// A rule, turned so that it leads from the text to the claim.
pub(super) struct Candidate {
    pub rule: Arc<Rule>,
    pub template: Template,
    pub shift: Shift,
    /// The word of the claim that it leads to; none if it leads to variables alone.
    pub target: Option<NodeId>,
    /// For a rule that the text states, the index of its sentence among those searched.
    pub stated_in: Option<usize>,
}

/// The candidates for one claim, looked up once for each word of the text.
pub(super) struct Candidates<'a> {
    snapshot: &'a Snapshot<'a>,
    claim: &'a Claim,
    targets: Vec<(Key, Option<NodeId>, Arc<Entry>)>,
    known: FxHashMap<Key, Rc<[Rc<Candidate>]>>,
}

impl<'a> Candidates<'a> {
    pub fn new(snapshot: &'a Snapshot, claim: &'a Claim) -> Result<Self, StoreError> {
        let words = claim
            .tree
            .nodes()
            .flat_map(|id| Key::all(&claim.tree, id).map(move |key| (key, Some(id))));
        let mut targets: Vec<(Key, _, _)> = Vec::new();
        for (key, id) in words.chain([(Key::wildcard(), None)]) {
            let entry = key.entry(snapshot)?;
            if !entry.is_empty() && targets.iter().all(|(known, ..)| *known != key) {
                targets.push((key, id, entry));
            }
        }
        Ok(Candidates { snapshot, claim, targets, known: FxHashMap::default() })
    }

    /// The rules from a key of the text to any key of the claim, and those the other way, reversed.
    pub fn from(&mut self, source: Key) -> Result<Rc<[Rc<Candidate>]>, StoreError> {
        if let Some(known) = self.known.get(&source) {
            return Ok(known.clone());
        }
        let (entry, mut found) = (source.entry(self.snapshot)?, Vec::new());
        for (key, target, other) in self.targets.iter().filter(|_| !entry.is_empty()) {
            let mut offer = |rule: &Arc<Rule>, template: Option<Template>, shift| {
                let template = template.and_then(|template| unfolded(template, source, *key));
                found.extend(template.map(|template| {
                    Rc::new(Candidate {
                        rule: rule.clone(),
                        template,
                        shift,
                        target: *target,
                        stated_in: None,
                    })
                }));
            };
            let onward = self.snapshot.between(&entry, other)?;
            for rule in &onward {
                offer(rule, Some(rule.template.clone()), shift(rule, Shift::General));
            }
            // A synonym's confidence is that of its left word's sense, which is the one to be read.
            let is_synonym =
                |rule: &Rule| rule.relation == RuleRelation::Synonym && rule.template.is_lexical();
            let has_own = |back: &Rule| {
                is_synonym(back)
                    && onward.iter().any(|own| is_synonym(own) && own.source == back.source)
            };
            for rule in self.snapshot.between(other, &entry)? {
                if rule.template.arrow() != Some(Arrow::Introduces) && !has_own(&rule) {
                    self.reversals(&rule.template, *target)
                        .for_each(|reversed| offer(&rule, reversed, shift(&rule, Shift::Specific)));
                }
            }
        }
        Ok(self.known.entry(source).or_insert(found.into()).clone())
    }

    /// The one chain of two rules: from a noun to its verb, and from that to a word of the claim.
    /// "Its purchase of the firm" gives "it purchased the firm", and so "it acquired the firm".
    pub fn through_verbs(&mut self, noun: Ustr) -> Result<Vec<Rc<Candidate>>, StoreError> {
        let mut found = Vec::new();
        for rule in self.snapshot.introductions(noun, false)?.iter() {
            let Some(&verb) = rule.template.right().and_then(|right| right.lemmas.first()) else {
                continue;
            };
            let onward = self.from(Key::word(verb))?;
            let onward = onward.iter().filter(|it| it.rule.trusted && it.template.is_lexical());
            let before = found.len();
            found.extend(onward.cloned());
            if found.len() > before {
                let (rule, template) = (rule.clone(), rule.template.clone());
                let (shift, target, stated_in) = (Shift::Asserted, None, None);
                found.push(Rc::new(Candidate { rule, template, shift, target, stated_in }));
            }
        }
        Ok(found)
    }

    /// A rule read from right to left. A left side such as `all|every` or `N/NOUN` cannot be
    /// built, so each word of the claim that it accepts stands in for it.
    fn reversals(
        &self,
        template: &Template,
        target: Option<NodeId>,
    ) -> impl Iterator<Item = Option<Template>> {
        let (left, right) = (template.left(), template.right().zip(template.arrow()));
        let one_word = right.filter(|(right, _)| {
            left.branches.is_empty() && right.branches.is_empty() && !template.is_lexical()
        });
        let tree = &self.claim.tree;
        let words = tree
            .nodes()
            .filter(move |&id| target.is_none_or(|target| target == id))
            .map(|id| tree[id].word);
        let accepted = words.filter(|word| left.accepts(word));
        let specific = accepted.filter_map(move |word: Word| {
            let (right, arrow) = one_word?;
            let general = Pattern { variable: None, ..right.clone() };
            Some(Template::new(general, arrow, Pattern::word(&word.lemma, word.pos)).ok())
        });
        specific.chain(
            one_word.is_none().then(|| template.reversed(target.map(|id| tree[id].word.lemma))),
        )
    }
}

/// What applying a rule does to the meaning, given what a one-way rule would do.
fn shift(rule: &Rule, one_way: Shift) -> Shift {
    match rule.template.arrow() {
        Some(Arrow::Opposes) => Shift::Opposite,
        Some(Arrow::Introduces) => Shift::Asserted,
        Some(Arrow::Implies) if rule.relation != RuleRelation::Synonym => one_way,
        _ => Shift::Equal,
    }
}

fn unfolded(template: Template, source: Key, target: Key) -> Option<Template> {
    if source.modifier.or(target.modifier).is_none() {
        return (source != target || !template.is_lexical()).then_some(template);
    }
    let right = template.right().filter(|_| template.is_lexical() && source != target)?;
    Template::new(source.unfold(template.left()), template.arrow()?, target.unfold(right)).ok()
}
