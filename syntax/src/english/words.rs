//! Lemmas and parts of speech where UD differs from spaCy.

use ustr::ustr;

use super::draft::{AUXILIARIES, Draft};
use crate::Pos;

pub const RELATIVE_WORDS: &[&str] = &["that", "which", "who", "whom"];

const APOSTROPHES: [char; 3] = ['\'', '’', '‘'];

/// Gives a contracted word the lemma of its full form.
pub fn expand_contraction(draft: &mut Draft, token: usize) {
    if let Some(lemma) = full_lemma(draft, token) {
        draft[token].lemma = ustr(lemma);
    }
}

/// "Singing" is not from "singe", which keeps its "e": "singeing".
pub fn mend_lemma(draft: &mut Draft, token: usize) {
    let lemma = draft[token].lemma.as_str();
    if matches!(lemma, "singe" | "springe" | "swinge") && draft[token].form.ends_with("nging") {
        draft[token].lemma = ustr(lemma.trim_end_matches('e'));
    }
}

fn full_lemma(draft: &Draft, token: usize) -> Option<&'static str> {
    let is_negation = |token| draft.is_word(token, &["n't", "n’t", "n‘t", "nt"]);
    let form = draft[token].form.as_str();
    if is_negation(token) && draft[token].pos != Pos::Propn {
        return Some("not");
    }
    if token + 1 < draft.len() && is_negation(token + 1) {
        let stems = [("ca", "can"), ("wo", "will"), ("sha", "shall"), ("ai", "be")];
        if let Some((_, lemma)) = stems.iter().find(|(stem, _)| form.eq_ignore_ascii_case(stem)) {
            return Some(lemma);
        }
    }
    let ending = form.strip_prefix(APOSTROPHES).or(draft.is_verb(token).then_some(form))?;
    let is = |letters: &str| ending.eq_ignore_ascii_case(letters);
    match () {
        () if is("s") && draft[token].tag == "POS" => Some("'s"),
        () if is("s") && draft[token].tag == "PRP" => Some("we"),
        () if is("s") && precedes_perfect(draft, token) => Some("have"),
        () if is("s") || is("m") || is("re") => Some("be"),
        () if is("ve") || is("d") && precedes_perfect(draft, token) => Some("have"),
        () if is("d") => Some("would"),
        () if is("ll") => Some("will"),
        () => None,
    }
}

/// Whether the next verb after an auxiliary is an active past participle: "she's eaten", "it's been sold".
fn precedes_perfect(draft: &Draft, auxiliary: usize) -> bool {
    let Some(verb) = draft.head_by(auxiliary, AUXILIARIES) else { return false };
    let later = draft.all(verb, AUXILIARIES).find(|&other| other > auxiliary);
    let next = later.unwrap_or(verb);
    let is_active = draft.label(auxiliary) == "aux"
        || draft.has(verb, &["dobj"])
        || draft.is_word(next, &["been"]);
    is_active && matches!(draft[next].tag.as_str(), "VBN" | "VBD")
}

/// Makes the part of speech agree with the word's universal relation.
pub fn settle_pos(draft: &mut Draft, token: usize) {
    draft[token].pos = match (draft.label(token), draft[token].pos) {
        ("cop" | "aux" | "aux:pass", _) => Pos::Aux,
        ("mark", Pos::Adp) => Pos::Sconj,
        ("case", Pos::Sconj) => Pos::Adp,
        (_, Pos::Aux) if draft.has(token, &["expl", "ccomp", "xcomp", "obj"]) => Pos::Verb,
        (_, pos) => pos,
    };
}
