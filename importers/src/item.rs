//! What an importer yields, and the store takes.

use std::fmt;

use rte_syntax::rule::{Frames, Pattern, RuleRelation, Template};
use rte_syntax::{Pos, fold};
use serde::{Deserialize, Serialize};
use ustr::Ustr;

/// One piece of knowledge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    /// A rule between two words.
    Words(WordRule),
    /// A rule between two patterns.
    Template(Box<TemplateRule>),
    /// A meaning, from which the store works out rules.
    Synset(Synset),
}

/// A lemma under a part of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Term {
    /// Folded by [`fold`].
    pub lemma: Ustr,
    /// None for any.
    pub pos: Option<Pos>,
    /// An ISO 639-1 code.
    pub language: Ustr,
}

impl Term {
    /// An English word, in any spelling.
    pub fn english(lemma: &str, pos: impl Into<Option<Pos>>) -> Term {
        Term { lemma: fold(lemma), pos: pos.into(), language: "en".into() }
    }
}

impl From<Term> for Pattern {
    fn from(term: Term) -> Pattern {
        let pos = term.pos.into_iter().collect();
        Pattern { lemmas: vec![term.lemma], pos, ..Pattern::default() }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Pattern::from(*self).fmt(f)
    }
}

/// `left => right`, or `left >< right` for antonyms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordRule {
    /// The word of the text.
    pub left: Term,
    /// The word that it gives, or denies.
    pub right: Term,
    /// How they are related.
    pub relation: RuleRelation,
    /// From 0 to 1.
    pub confidence: f32,
    /// Empty for any.
    pub frames: Frames,
}

impl WordRule {
    /// A rule for any frame.
    pub(crate) fn new([left, right]: [Term; 2], relation: RuleRelation, confidence: f32) -> Self {
        WordRule { left, right, relation, confidence, frames: Frames::empty() }
    }
}

/// A rule in the full notation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TemplateRule {
    /// The rule's id; without one, the store makes it from the text.
    pub name: Option<String>,
    /// Its sides and its arrow.
    #[serde(with = "notation")]
    pub template: Template,
    /// An ISO 639-1 code.
    pub language: Ustr,
    /// How its sides are related.
    pub relation: RuleRelation,
    /// From 0 to 1.
    pub confidence: f32,
    /// Empty for any.
    pub frames: Frames,
}

impl TemplateRule {
    /// An English rule without a name, for any frame.
    pub fn english(template: Template, relation: RuleRelation, confidence: f32) -> TemplateRule {
        let (language, frames) = ("en".into(), Frames::empty());
        TemplateRule { name: None, template, language, relation, confidence, frames }
    }
}

impl From<TemplateRule> for Item {
    fn from(rule: TemplateRule) -> Item {
        Item::Template(Box::new(rule))
    }
}

/// One meaning, and the words that can have it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Synset {
    /// Unique within the source.
    pub number: u32,
    /// Its words.
    pub senses: Vec<Sense>,
    /// Its relations to other synsets.
    pub links: Vec<Link>,
}

/// A word in one meaning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sense {
    /// The word.
    pub term: Term,
    /// How likely the word is to have this meaning, from 0 to 1.
    pub share: f32,
    /// Empty for any.
    pub frames: Frames,
}

impl Sense {
    /// The rule from this sense to a related one, unless they are verbs with no frame in common.
    /// `strength` is its confidence if neither word has another meaning.
    pub fn rule_to(self, right: Sense, relation: RuleRelation, strength: f32) -> Option<WordRule> {
        let frames = self.frames & right.frames;
        let fits = !frames.is_empty() || self.frames.is_empty() || right.frames.is_empty();
        (fits && self.term != right.term).then(|| WordRule {
            left: self.term,
            right: right.term,
            relation,
            confidence: strength * self.confidence_in(right),
            frames,
        })
    }

    /// How likely both words are meant in these senses. That they meet in a pair is evidence
    /// already, hence the roots; the left word, which is the one being read, counts most.
    pub(crate) fn confidence_in(self, right: Sense) -> f32 {
        self.share.sqrt() * right.share.powf(0.125)
    }
}

/// A relation from one synset to another. Hypernyms are followed on, also from an instance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The other synset's number.
    pub synset: u32,
    /// What the other synset is to this one.
    pub relation: RuleRelation,
    /// From 0 to 1.
    pub strength: f32,
}

mod notation {
    use rte_syntax::rule::Template;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(template: &Template, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(template)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Template, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}
