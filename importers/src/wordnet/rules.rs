//! Rules between single senses: antonyms, words of one root, and causes.

use std::collections::BTreeMap;

use rte_syntax::Pos;
use rte_syntax::rule::{Frame, RuleRelation};

use super::nominalisation::{Nominalisation, Role};
use super::record::{Pointer, Record, part};
use super::rounded;
use crate::{Item, Sense, TemplateRule, Term, WordRule};

// The confidence of each kind of pointer between words that have one meaning.
const CAUSE: f32 = 0.9;
const WORD_DERIVATION: f32 = 0.5;

// Lexicographer files, from lexnames(5).
const NOUN_ACT: u32 = 4;
const NOUN_EVENT: u32 = 11;
const NOUN_PERSON: u32 = 18;
const NOUN_PROCESS: u32 = 22;

/// The rules that synsets do not imply, each at its best confidence.
#[derive(Default)]
pub struct Rules {
    words: BTreeMap<(Term, Term, RuleRelation), WordRule>,
    templates: BTreeMap<String, TemplateRule>,
}

impl Rules {
    /// Adds the rules of a pointer from `record` to `target`.
    pub fn add(&mut self, record: &Record, pointer: &Pointer, target: &Record) {
        let joined = pointer.members;
        let joined = joined.map(|(a, b)| (record.members[a].sense, target.members[b].sense));
        let crosses = part(record.number) != part(target.number);
        match (pointer.symbol.as_str(), joined) {
            ("!", Some((left, right))) => self.join(left, right, RuleRelation::Antonym, 1.0),
            ("+" | "\\" | "<", Some((left, right))) if crosses => {
                self.join(left, right, RuleRelation::Derivation, WORD_DERIVATION);
                let noun = nominalisation(left, record.lexicographer_file, right);
                self.add_templates(noun.into_iter().flat_map(Nominalisation::rules));
            }
            (">", _) => {
                for cause in &record.members {
                    let effects = target.members.iter();
                    self.add_templates(effects.filter_map(|to| causing(cause.sense, to.sense)));
                }
            }
            _ => {}
        }
    }

    pub fn count(&self) -> usize {
        self.words.len() + self.templates.len()
    }

    pub fn into_items(self) -> impl Iterator<Item = Item> {
        let templates = self.templates.into_values().map(Item::from);
        self.words.into_values().map(Item::Words).chain(templates)
    }

    /// Adds a word rule each way.
    fn join(&mut self, one: Sense, other: Sense, relation: RuleRelation, strength: f32) {
        for (left, right) in [(one, other), (other, one)] {
            let Some(rule) = left.rule_to(right, relation, strength) else { continue };
            let rule = WordRule { confidence: rounded(rule.confidence), ..rule };
            let best = self.words.entry((rule.left, rule.right, relation)).or_insert(rule);
            if rule.confidence > best.confidence {
                *best = rule;
            }
        }
    }

    fn add_templates(&mut self, rules: impl Iterator<Item = TemplateRule>) {
        for rule in rules {
            let confidence = rounded(rule.confidence);
            let first = TemplateRule { confidence, ..rule };
            let best = self.templates.entry(first.template.to_string()).or_insert(first);
            best.confidence = best.confidence.max(confidence);
        }
    }
}

/// What a noun of this lexicographer file is to a verb of the same root.
fn nominalisation(noun: Sense, file: u32, verb: Sense) -> Option<Nominalisation> {
    // An employee does not employ, and a victim does not victimise.
    let acts = ["er", "or", "ant", "ent"].iter().any(|suffix| noun.term.lemma.ends_with(suffix))
        && noun.term.lemma.len() >= verb.term.lemma.len();
    let role = match file {
        NOUN_ACT | NOUN_EVENT | NOUN_PROCESS => Role::Event,
        NOUN_PERSON if acts => Role::Agent,
        _ => return None,
    };
    (noun.term.pos == Some(Pos::Noun) && verb.term.pos == Some(Pos::Verb)).then(|| Nominalisation {
        noun: noun.term,
        verb: verb.term,
        role,
        frames: verb.frames,
        to_verb: noun.confidence_in(verb),
        to_noun: verb.confidence_in(noun),
    })
}

/// The object of the cause is the subject of the effect: who is killed dies.
fn causing(cause: Sense, effect: Sense) -> Option<TemplateRule> {
    if !cause.frames.contains(Frame::Transitive) || !effect.frames.contains(Frame::Intransitive) {
        return None;
    }
    let text = format!("{}(nsubj=X, obj=Y) => {}(nsubj=Y)", cause.term, effect.term);
    let confidence = CAUSE * cause.confidence_in(effect);
    Some(TemplateRule::english(text.parse().ok()?, RuleRelation::Cause, confidence))
}
