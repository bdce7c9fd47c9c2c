//! The default argument mappings between a verb and its nouns (Bar-Haim et al., section 4.3).

use rte_syntax::rule::{Frame, Frames, RuleRelation};

use crate::{TemplateRule, Term};

/// "The approval of the board" may be by it or of it, if the verb can take an object.
const EITHER_ROLE: f32 = 0.5;

/// What a noun made from a verb stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The action: "acquisition".
    Event,
    /// Its subject: "founder".
    Agent,
}

/// A noun made from a verb.
#[derive(Clone, Copy, Debug)]
pub struct Nominalisation {
    pub noun: Term,
    pub verb: Term,
    pub role: Role,
    /// The verb's.
    pub frames: Frames,
    /// The confidence of rules from the noun to the verb.
    pub to_verb: f32,
    /// The confidence of rules from the verb to the noun.
    pub to_noun: f32,
}

impl Nominalisation {
    /// The rules that carry the arguments over.
    pub fn rules(self) -> impl Iterator<Item = TemplateRule> {
        let Nominalisation { noun, verb, role, frames, to_verb, to_noun } = self;
        let transitive = frames.contains(Frame::Transitive);
        let clause = format!("{verb}(nsubj=X, obj=Y)");
        let mut rules = Vec::new();
        if role == Role::Agent && transitive {
            let title = format!("be(nsubj=X, xcomp={noun}(nmod:of=Y))");
            rules.push((format!("{title} => {clause}"), to_verb));
            rules.push((format!("{clause} => {title}"), to_noun));
        }
        if role == Role::Event && transitive {
            rules.push((format!("{noun}(nmod:poss|nmod:by=X, nmod:of=Y) +> {clause}"), to_verb));
            rules.push((format!("{noun}(nmod:of=Y) +> {verb}(obj=Y)"), to_verb * EITHER_ROLE));
        }
        if role == Role::Event && frames.contains(Frame::Intransitive) {
            let confidence = to_verb * if transitive { EITHER_ROLE } else { 1.0 };
            rules.push((format!("{noun}(nmod:poss|nmod:of=X) +> {verb}(nsubj=X)"), confidence));
        }
        rules.into_iter().filter_map(move |(text, confidence)| {
            Some(TemplateRule::english(text.parse().ok()?, RuleRelation::Derivation, confidence))
        })
    }
}
