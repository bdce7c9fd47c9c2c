//! Function words and prefixed words that are written as several tokens, joined by `fixed`.

use std::ops::Range;

use super::draft::Draft;
use super::prepositions::OBJECTS;
use crate::{Pos, Token};

#[derive(Clone, Copy)]
enum Role {
    Preposition,
    Subordinator,
    Conjunction,
    /// Bounds a number: "more than five".
    Bound,
    Adverb,
}

use Role::{Adverb, Bound, Conjunction, Preposition, Subordinator};

/// The first entry whose words match and whose role fits the parse is taken.
const EXPRESSIONS: &[(&[&str], Role)] = &[
    (&["according", "to"], Preposition),
    (&["as", "for"], Preposition),
    (&["as", "if"], Subordinator),
    (&["as", "of"], Preposition),
    (&["as", "opposed", "to"], Preposition),
    (&["as", "though"], Subordinator),
    (&["as", "to"], Preposition),
    (&["as", "well", "as"], Conjunction),
    (&["as", "well"], Adverb),
    (&["because", "of"], Preposition),
    (&["due", "to"], Preposition),
    (&["fewer", "than"], Bound),
    (&["in", "between"], Preposition),
    (&["in", "case", "of"], Preposition),
    (&["in", "case"], Subordinator),
    (&["in", "front", "of"], Preposition),
    (&["in", "order"], Subordinator),
    (&["in", "spite", "of"], Preposition),
    (&["instead", "of"], Preposition),
    (&["less", "than"], Bound),
    (&["more", "than"], Bound),
    (&["next", "to"], Preposition),
    (&["of", "course"], Adverb),
    (&["on", "top", "of"], Preposition),
    (&["prior", "to"], Preposition),
    (&["rather", "than"], Preposition),
    (&["rather", "than"], Conjunction),
    (&["so", "as"], Subordinator),
    (&["so", "that"], Subordinator),
    (&["such", "as"], Preposition),
    (&["up", "to"], Bound),
];

/// Joins the expression that begins at `first`, if there is one, under that word.
pub fn fix(draft: &mut Draft, first: usize) {
    let form = draft[first].form.as_str();
    for &(words, role) in
        EXPRESSIONS.iter().filter(|(words, _)| form.eq_ignore_ascii_case(words[0]))
    {
        let span = first..first + words.len();
        let matches = span.end <= draft.len()
            && span
                .clone()
                .zip(words)
                .all(|(at, word)| draft.is_word(at, &[word]) && draft.label(at) != "fixed");
        if matches && fix_as(draft, span, role).is_some() {
            return;
        }
    }
}

/// Prefixes after which a word no longer holds.
const PRIVATIVE: &[&str] = &["anti", "ex", "non", "pseudo", "quasi", "semi", "un"];

/// Makes one word of "non-toxic" or "ex-wife", so that the prefix cannot be dropped.
pub fn join_prefix(draft: &mut Draft, prefix: usize) {
    let (hyphen, base) = (prefix + 1, prefix + 2);
    let is_prefixed = base < draft.len()
        && draft.is_word(prefix, PRIVATIVE)
        && draft.is_word(hyphen, &["-", "‐", "‑"])
        && (prefix..base).all(|word| draft[word].span.end == draft[word + 1].span.start);
    if !is_prefixed {
        return;
    }
    // The model gives each piece the role of the whole, or makes the prefix a modifier.
    let span = prefix..base + 1;
    if let Some(head) = draft.head(base).filter(|head| !span.contains(head)) {
        draft.attach(prefix, head, draft.label(base));
    }
    join(draft, span);
    let Token { pos, tag, features, .. } = draft[base];
    (draft[prefix].pos, draft[prefix].tag, draft[prefix].features) = (pos, tag, features);
}

/// Gives the words their role, or returns `None` and changes nothing where the parse speaks against it.
fn fix_as(draft: &mut Draft, span: Range<usize>, role: Role) -> Option<()> {
    let (first, last) = (span.start, span.end - 1);
    match role {
        Preposition => {
            span.clone().find(|&word| draft.all(word, OBJECTS).any(|object| object > last))?;
            join(draft, span);
            if draft.label(first) != "conj" {
                draft.relabel(first, "prep");
            }
        }
        Subordinator => {
            let clause =
                draft.phrases_after(last).last().filter(|&clause| draft.is_verb(clause))?;
            let is_marked = draft.head_by(last, &["mark"]) == Some(clause);
            let is_governed = draft.head(clause) == Some(last);
            // "In case" has no other reading before a clause; "so that" and "in order" have.
            (is_marked || is_governed || draft.is_word(last, &["case"])).then_some(())?;
            join(draft, span);
            if draft.head(clause) == Some(first) {
                draft.promote(clause, "mark");
            }
            draft.attach(first, clause, "mark");
            if draft.label(clause) != "conj" {
                draft.relabel(clause, "advcl");
            }
        }
        Conjunction => {
            let conjunct = draft.head_by(last, &["cc"])?;
            join(draft, span);
            draft.attach(first, conjunct, "cc");
            if let Some(object) = draft.first(first, OBJECTS) {
                draft.attach(object, conjunct, "conj");
            }
        }
        Bound => {
            let number = draft.head_by(last, &["quantmod", "advmod"])?;
            (number > last && draft[number].pos == Pos::Num).then_some(())?;
            join(draft, span);
            draft.attach(first, number, "advmod");
        }
        Adverb => {
            let is_phrase = draft.head(first) == Some(last) || draft.head(last) == Some(first);
            let goes_on = span.end < draft.len() && draft.is_word(span.end, &["as"]);
            (is_phrase && !goes_on && !draft.has(last, &["compound", "det", "amod"]))
                .then_some(())?;
            join(draft, span);
            draft.relabel(first, "advmod");
        }
    }
    Some(())
}

/// Puts the first word in the place of the whole, with the dependents of all the others.
fn join(draft: &mut Draft, span: Range<usize>) {
    let first = span.start;
    while draft.head(first).is_some_and(|head| span.contains(&head)) {
        draft.promote(first, "fixed");
    }
    for word in span.skip(1) {
        draft.attach(word, first, "fixed");
        draft.hand_over(word, first);
    }
}
