//! The nouns that an article's first sentence says its topic is.

use rte_syntax::{Dep, Pos, Sentence, Trait, Tree};
use serde::{Deserialize, Serialize};

use super::name::is_small;
use super::wikitext::BOLD;
use crate::input::InputError;
use crate::{Context, Term};

/// A complement's head lies within this many words; the rest only costs time.
const MAX_WORDS: usize = 16;
/// What is longer is no word, and ends the sentence too.
const MAX_WORD_BYTES: usize = 200;
/// The head also lies before any of these.
#[rustfmt::skip]
const ENDS: &[&str] = &[
    "who", "whose", "which", "that", "where", "in", "on", "at", "by", "from", "for", "with", "as",
    "to", "about", "between", "located", "situated", "based", "written", "directed", "released",
];
/// "A kind of cat" is a cat.
#[rustfmt::skip]
const TRANSPARENT: &[&str] = &[
    "kind", "type", "sort", "form", "species", "breed", "variety", "genus", "class", "any",
];
/// These speak of the word, not of the thing.
const MENTIONS: &[&str] = &["name", "term", "word", "title", "abbreviation", "acronym"];
/// These say nothing without their "of".
#[rustfmt::skip]
const RELATIONAL: &[&str] = &[
    "part", "member", "native", "group", "set", "range", "family", "order", "branch", "series",
    "collection", "number", "one",
];
/// "A former island" is no island.
#[rustfmt::skip]
const PRIVATIVE: &[&str] = &[
    "former", "fictional", "fictitious", "legendary", "mythical", "mythological", "hypothetical",
    "proposed", "propose", "planned", "plan", "alleged", "allege", "defunct", "fake", "imaginary",
];

/// A noun after "is".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    head: String,
    /// The word right before it.
    modifier: Option<String>,
    /// Whether that is a noun, as in "cargo airline".
    is_compound: bool,
    /// False for "the ratio of…", which describes the topic without classing it, and after
    /// "In law,", which holds in one field only.
    pub is_sure: bool,
}

impl Class {
    /// The head, and the compound that it ends. A soap opera is no opera, as WordNet knows.
    pub fn nouns(&self, context: &dyn Context) -> Result<Vec<String>, InputError> {
        let mut head = (!RELATIONAL.contains(&&*self.head)).then(|| self.head.clone());
        let Some(modifier) = &self.modifier else { return Ok(head.into_iter().collect()) };
        let phrase = format!("{modifier} {}", self.head);
        let above = context.hypernyms(Term::english(&phrase, Pos::Noun))?;
        let is_known = !above.is_empty();
        head.take_if(|head| is_known && above.iter().all(|(term, _)| term.lemma != **head));
        Ok(head.into_iter().chain((is_known || self.is_compound).then_some(phrase)).collect())
    }
}

/// A first sentence, cut down to what the parser needs.
pub struct Definition {
    /// With a pronoun for a subject, since a list of aliases derails the parser.
    pub sentence: String,
    is_in_a_field: bool,
}

impl Definition {
    /// The definition in a lead, whose subject must be bold and share a word with `name`.
    pub fn find(lead: &str, name: &str) -> Option<Definition> {
        let (subject, predicate) = split(lead, name)?;
        let is_plural = predicate.starts_with("are") || predicate.starts_with("were");
        let mut sentence = String::from(if is_plural { "They" } else { "It" });
        let goes_on = |word: &&str| !ENDS.contains(word) && word.len() <= MAX_WORD_BYTES;
        for word in predicate.split(' ').take(MAX_WORDS).take_while(goes_on) {
            sentence.extend([" ", word.trim_matches(BOLD)]);
            if word.ends_with(['.', ';', ':']) && is_small(word) {
                break;
            }
        }
        let sentence = format!("{}.", sentence.trim_end_matches([',', '.', ';', ':']));
        Some(Definition { sentence, is_in_a_field: subject.starts_with("In ") })
    }

    /// The classes in the parse of the sentence.
    pub fn classes(&self, parse: &[Sentence]) -> Vec<Class> {
        let tree = parse.first().and_then(Tree::of);
        let be = tree.as_ref().filter(|be| be.word.lemma == "be" && !is_denied(be));
        let mut classes = Vec::new();
        if let Some(complement) = be.and_then(|be| be.child(Dep::Xcomp)) {
            let is_definite = complement.child(Dep::Det).is_some_and(|det| det.word.lemma == "the");
            collect(complement, !is_definite && !self.is_in_a_field, &mut classes);
        }
        classes
    }
}

/// The sentence before and from its form of "be", if that directly follows the topic.
fn split<'a>(lead: &'a str, name: &str) -> Option<(&'a str, &'a str)> {
    let at = [" is ", " was ", " are ", " were "].iter().filter_map(|be| lead.find(be)).min()?;
    let (subject, predicate) = (&lead[..at], &lead[at + 1..]);
    let (opening, closing) = (subject.split_once(BOLD)?.0, subject.rsplit_once(BOLD)?.1);
    let is_filler = |word: &str| !is_small(word) || ["a", "an", "the"].contains(&word);
    let opens = opening.rsplit(',').next()?.split(' ').all(is_filler);
    let closes = closing.ends_with(',') || closing.split(' ').all(is_filler);
    let bold = subject.split(BOLD).skip(1).step_by(2).collect::<String>().to_lowercase();
    let is_named = name.to_lowercase().split(' ').any(|word| bold.contains(word));
    (opens && closes && is_named && !closing.contains(". ")).then_some((subject, predicate))
}

fn is_denied(tree: &Tree) -> bool {
    tree.children.iter().any(|(relation, child)| {
        let lemma = child.word.lemma.as_str();
        ["not", "no", "never", "formerly"].contains(&lemma)
            || relation.dep == Dep::Amod && PRIVATIVE.contains(&lemma)
    })
}

fn collect(phrase: &Tree, is_sure: bool, classes: &mut Vec<Class>) {
    let related = |dep: Dep, detail: &'static str| {
        let children = phrase.children.iter();
        children
            .filter(move |(own, _)| own.dep == dep && own.detail() == detail)
            .map(|pair| &pair.1)
    };
    let (word, lemma) = (phrase.word, phrase.word.lemma.as_str());
    // "An island or a reef" is neither for certain.
    let is_sure = is_sure && related(Dep::Conj, "or").next().is_none();
    if is_denied(phrase) {
        return;
    }
    if TRANSPARENT.contains(&lemma) || word.pos == Pos::Num {
        related(Dep::Nmod, "of").take(1).for_each(|kind| collect(kind, is_sure, classes));
        return;
    }
    if word.pos != Pos::Noun || word.is(Trait::Time) || MENTIONS.contains(&lemma) {
        return;
    }
    let adjacent = phrase.children.iter().find(|(own, child)| {
        matches!(own.dep, Dep::Compound | Dep::Amod) && child.word.span.end + 1 == word.span.start
    });
    classes.push(Class {
        head: lemma.into(),
        modifier: adjacent.map(|(_, child)| child.word.lemma.to_string()),
        is_compound: adjacent
            .is_some_and(|(_, child)| child.word.pos == Pos::Noun && child.children.is_empty()),
        is_sure,
    });
    // After a prepositional phrase or a clause, a conjunct may belong to that instead.
    let later = phrase.children.iter().filter(|(_, child)| child.word.span > word.span);
    for (_, conjunct) in later.take_while(|(own, _)| own.dep == Dep::Conj && own.detail() == "and")
    {
        collect(conjunct, is_sure, classes);
    }
}
