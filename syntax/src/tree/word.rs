//! What a tree knows about one node.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use ustr::Ustr;

use crate::chinese::{is_han, simplified};
use crate::{EntityKind, Language, Pos, Span, Value};

/// A content word, or several words that are looked up as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word {
    /// Folded by [`fold`].
    pub lemma: Ustr,
    /// The universal part of speech.
    pub pos: Pos,
    /// As written; empty for a word that a rule made.
    pub form: Ustr,
    /// Tense, number and the like.
    pub traits: Traits,
    /// Where the word stands; empty for a word that a rule added.
    pub span: Span,
    /// The type of the named entity that the word is, or is part of.
    pub entity: Option<EntityKind>,
    /// Shared by the heads of phrases that refer to the same thing.
    pub chain: Option<u32>,
    /// What a number, a measure or a date means; the lemma is its canonical spelling.
    pub value: Option<Value>,
}

impl Word {
    /// A word that stands in no text.
    pub fn new(lemma: &str, pos: Pos) -> Word {
        Word {
            lemma: fold(lemma),
            pos,
            form: Ustr::default(),
            traits: Traits::empty(),
            span: Span::default(),
            entity: None,
            chain: None,
            value: None,
        }
    }

    /// Whether the word has this trait.
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(wanted)
    }

    /// Whether the word names a kind of thing, as "dog" does, and "Swede" for all its capital.
    pub fn is_common_noun(&self) -> bool {
        self.pos == Pos::Noun || self.pos == Pos::Propn && self.entity == Some(EntityKind::Norp)
    }

    /// Whether the word says something of its own, unlike an article or "be".
    pub fn is_content(&self) -> bool {
        use Pos::{Adj, Adv, Noun, Num, Propn, Verb, X};
        matches!(self.pos, Noun | Propn | Verb | Adj | Adv | Num | X)
            && !matches!(&*self.lemma, "be" | "是")
    }

    /// The language of the word's script.
    pub fn language(&self) -> Language {
        let has_han = |text: Ustr| !text.is_ascii() && text.contains(is_han);
        if has_han(self.lemma) || has_han(self.form) {
            Language::Chinese
        } else {
            Language::English
        }
    }

    /// Past, present or future; empty for a word without tense.
    pub fn tense(&self) -> Traits {
        self.traits & TENSES
    }

    /// Whether both are the same word in the same form, wherever they stand.
    pub fn same(&self, other: &Word) -> bool {
        (self.lemma, self.pos, self.traits) == (other.lemma, other.pos, other.traits)
            && self.value == other.value
    }
}

/// A property of a word that rules can test and set.
#[derive(Debug, Hash, EnumSetType, Display, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[enumset(repr = "u32")]
pub enum Trait {
    Past,
    Present,
    Future,
    /// In a rule, stands for all three tenses. No word has it.
    Tensed,
    Singular,
    Plural,
    Passive,
    /// Made active by a rule: the object is the subject as written.
    WasPassive,
    /// Put in its place by a rule that would otherwise apply again and again.
    Moved,
    Progressive,
    Question,
    Command,
    Comparative,
    Superlative,
    /// A proper name.
    Name,
    Person,
    Place,
    /// A date, a time of day, or a noun that says when.
    Time,
    /// A number or a measure.
    Amount,
    /// An amount with only a lower bound: "more than ten".
    AtLeast,
    /// An amount with only an upper bound: "fewer than ten".
    AtMost,
    /// An amount with two stated bounds: "exactly ten", "between five and ten".
    Exact,
    /// The root of a piece of an overlong sentence, whose "if", "not" or "or" may be in another.
    Fragment,
}

/// A set of traits.
pub type Traits = EnumSet<Trait>;

/// The traits of a sentence that asserts nothing.
pub const UNASSERTED: Traits = enum_set!(Trait::Question | Trait::Command | Trait::Fragment);

/// The traits of which a word has at most one.
pub const TENSES: Traits = enum_set!(Trait::Past | Trait::Present | Trait::Future);

/// The spelling by which words are compared: lower case, plain apostrophes and hyphens, and no
/// diacritics, double quotation marks, underscores or traditional Chinese characters.
pub fn fold(text: &str) -> Ustr {
    if text.bytes().all(|byte| byte.is_ascii_lowercase() || b".,-'".contains(&byte)) {
        return Ustr::from(text);
    }
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Ustr::from(&text.to_ascii_lowercase());
    }
    let plain = text.nfkd().filter_map(|letter| match letter {
        '"' | '“' | '”' | '„' | '«' | '»' => None,
        '‘' | '’' | 'ʼ' | '`' => Some('\''),
        '‐' | '‑' | '–' | '−' => Some('-'),
        '_' => Some(' '),
        mark if is_combining_mark(mark) => None,
        other => Some(other),
    });
    let lower: String = plain.flat_map(char::to_lowercase).collect();
    let lower = if lower.contains(is_han) { simplified(&lower) } else { lower };
    Ustr::from(&lower.split_whitespace().collect::<Vec<_>>().join(" "))
}
