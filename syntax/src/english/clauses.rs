//! Copulas, complement clauses and clauses set side by side.

use super::draft::{AUXILIARIES, Draft, SUBJECTS};
use crate::Pos;

/// Verbs that take an object and a bare infinitive or participle: "saw her leave".
const BARE_COMPLEMENT: &[&str] = &[
    "feel", "find", "get", "have", "hear", "help", "keep", "leave", "let", "make", "see", "want",
    "watch",
];

/// Verbs that may follow what they report and still have an object: "It works, he told us".
const REPORTING: &[&str] = &[
    "add", "advise", "announce", "ask", "assure", "claim", "inform", "promise", "quote", "remind",
    "report", "say", "tell", "think", "warn", "write",
];

/// Adverbs that can be a whole predicate: "the dog is outside".
#[rustfmt::skip]
const PLACES: &[&str] = &[
    "abroad", "ahead", "alone", "around", "away", "back", "behind", "close", "down", "downstairs",
    "everywhere", "far", "home", "in", "indoors", "inside", "near", "nearby", "off", "on", "out",
    "outdoors", "outside", "over", "together", "underwater", "up", "upstairs", "well",
];

/// spaCy makes the first of two run-on clauses a complement of the second; UD has `parataxis` from the first.
pub fn split_run_on(draft: &mut Draft, first: usize) {
    let Some(second) = draft.head_by(first, &["ccomp"]).filter(|&second| first < second) else {
        return;
    };
    let complements = &["dobj", "attr", "acomp", "xcomp", "ccomp"];
    let is_complete = draft.all(second, complements).any(|complement| complement > second)
        || draft
            .all(second, &["punct"])
            .any(|mark| first < mark && mark < second && draft[mark].form == ";");
    if is_complete && !draft.is_lemma(second, REPORTING) && !draft.has(first, &["mark"]) {
        draft.swap_with_head(first, "parataxis");
        for opener in draft.dependents(second).into_iter().take_while(|&word| word < first) {
            draft.reattach(opener, first);
        }
    }
}

/// Makes the subject of a tenseless complement the object of the verb above: "wants Mary to leave".
pub fn raise_object(draft: &mut Draft, clause: usize) {
    let Some(verb) = draft.head_by(clause, &["ccomp"]) else { return };
    let Some(subject) = draft.first(clause, &["nsubj", "nsubjpass"]) else { return };
    let is_tenseless = match draft.first(clause, AUXILIARIES) {
        Some(auxiliary) => draft[auxiliary].tag == "TO",
        None if !draft.is_verb(clause) => true,
        None => {
            draft.is_lemma(verb, BARE_COMPLEMENT)
                && matches!(draft[clause].tag.as_str(), "VB" | "VBG" | "VBN")
        }
    };
    let is_free = draft[verb].pos == Pos::Verb
        && !draft.has(verb, &["dobj"])
        && !draft.has(clause, &["mark"]);
    if is_tenseless && is_free && verb < subject {
        draft.attach(subject, verb, "dobj");
        draft.relabel(clause, "xcomp");
    }
}

/// Puts the predicate of "be" at the head of its clause. Existential "be" stays, with a subject.
pub fn demote_copula(draft: &mut Draft, be: usize) {
    if draft[be].lemma != "be" || draft.head_by(be, AUXILIARIES).is_some() {
        return;
    }
    let raised_from = draft.head_by(be, &["xcomp"]);
    if draft.has(be, &["expl"]) || raised_from.is_some_and(|verb| draft.has(verb, &["expl"])) {
        if let Some(subject) = draft.first(be, &["attr"]) {
            draft.relabel(subject, "nsubj");
        }
        return;
    }
    let Some(predicate) = predicate(draft, be) else { return };
    mark_extraposition(draft, be, predicate);
    if let Some(other) = { draft.all(be, &["attr"]).find(|&other| other != predicate) }
        && !draft.has(be, SUBJECTS)
    {
        draft.relabel(other, "nsubj");
    }
    draft.promote(predicate, "cop");
}

/// A clause is never taken as the predicate: "the rumour is that he left" must not assert that he left.
fn predicate(draft: &Draft, be: usize) -> Option<usize> {
    let is_place = |word: usize| {
        draft.is_word(word, &["here", "there", "where", "how"])
            || word > be && draft.is_word(word, PLACES)
            || word > be && draft.label(word) == "obl"
    };
    let complement =
        draft.first(be, &["acomp"]).or_else(|| draft.first(be, &["attr", "dobj", "oprd"]));
    complement.or_else(|| {
        let takes_clause = draft.all(be, &["ccomp", "xcomp"]).any(|clause| clause > be);
        let mut places = draft.all(be, &["obl", "advmod", "prt"]).filter(|&word| is_place(word));
        places.next().filter(|_| !takes_clause)
    })
}

/// In "it is true that he left" the clause is the subject, and "it" holds its place.
fn mark_extraposition(draft: &mut Draft, be: usize, predicate: usize) {
    let it = draft.first(be, &["nsubj"]).filter(|&subject| draft.is_word(subject, &["it"]));
    let clause = draft.all(be, &["ccomp", "xcomp"]).find(|&clause| clause > predicate);
    if let Some((it, clause)) = it.zip(clause) {
        draft.relabel(it, "expl");
        draft.relabel(clause, "csubj");
    }
}
