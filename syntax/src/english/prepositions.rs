//! In UD a preposition depends on its object, not the object on the preposition.

use super::draft::{Draft, Label, SUBJECTS};
use super::words::RELATIVE_WORDS;
use crate::Pos;

/// What a preposition governs in spaCy's scheme.
pub const OBJECTS: &[Label] = &["pobj", "pcomp"];

/// Verbs of motion, whose "off" or "down" before a noun is no particle.
const MOVING: &[&str] =
    &["climb", "crawl", "dive", "fall", "hike", "jump", "leap", "skate", "ski", "slide", "swim"];

/// In "dived off a cliff" the cliff is the object of "off".
pub fn find_path(draft: &mut Draft, particle: usize) {
    let Some(verb) = draft.head_by(particle, &["prt"]) else { return };
    let path = draft.phrases_after(particle).find(|&noun| {
        draft.head_by(noun, &["dobj", "npadvmod"]) == Some(verb) && draft[noun].entity.is_none()
    });
    if let Some(path) = path.filter(|_| draft.is_lemma(verb, MOVING)) {
        draft.relabel(particle, "prep");
        draft.attach(path, particle, "pobj");
    }
}

/// Makes an adjective the object of the preposition before it: "in general", "at least".
pub fn join_adjective(draft: &mut Draft, adjective: usize) {
    let Some(before) = adjective.checked_sub(1) else { return };
    let is_bound = draft.is_word(before, &["at"]) && draft.is_word(adjective, &["least", "most"]);
    if is_bound && draft.head(before) == Some(adjective) {
        draft.relabel(before, "case");
        draft.relabel(adjective, "prep");
    } else if draft.head_by(adjective, &["amod"]) == Some(before)
        && draft.label(before) == "prep"
        && !draft.has(before, OBJECTS)
    {
        draft.relabel(adjective, "pobj");
    }
}

/// Gives a preposition without an object the one that stands elsewhere.
pub fn join_stranded(draft: &mut Draft, preposition: usize) {
    let Some(verb) = draft.head_by(preposition, &["prep", "agent", "dative"]) else { return };
    if draft[preposition].pos != Pos::Adp || draft.has(preposition, &["pobj", "pcomp", "prep"]) {
        return;
    }
    // "The man that she talked to", with "that" read as the verb's.
    let relative =
        draft.lineage(verb).find(|&clause| draft.label(clause) != "xcomp").and_then(|clause| {
            draft.head_by(clause, &["relcl"])?;
            let subject = draft.all(clause, SUBJECTS).next_back()?;
            let mut fronted = draft
                .all(verb, &["dobj"])
                .chain(draft.all(clause, &["dobj", "mark", "nsubj", "dative"]));
            fronted.find(|&word| word < subject && draft.is_word(word, RELATIVE_WORDS))
        });
    if let Some(relative) = relative {
        draft.attach(relative, preposition, "pobj");
        draft[relative].pos = Pos::Pron;
    }
}

/// Puts an object in the place of its preposition, which becomes `case`, or `mark` before a clause.
pub fn demote(draft: &mut Draft, object: usize) {
    let Some(preposition) = draft.head_by(object, OBJECTS) else { return };
    if draft.has(object, OBJECTS) {
        // "Until after dinner": this is a preposition too, and its own object climbs past both.
        return draft.relabel(object, "prep");
    }
    let is_clause =
        draft.label(object) == "pcomp" && (draft.is_verb(object) || draft.has(object, SUBJECTS));
    let marker = if is_clause { "mark" } else { "case" };
    draft.promote(object, marker);
    while draft.head_by(object, &["prep"]).is_some_and(|outer| is_bare(draft, outer, preposition)) {
        draft.promote(object, marker);
    }
    match draft.label(object) {
        "agent" if !is_clause => {}
        "prep" | "dative" | "agent" | "prt" | "advmod" => {
            draft.relabel(object, if is_clause { "pclause" } else { "prep" })
        }
        _ => {}
    }
}

/// Whether `outer` is a preposition whose only object is the phrase of `inner`: "out of", "from behind".
fn is_bare(draft: &Draft, outer: usize, inner: usize) -> bool {
    outer < inner && draft[outer].tag == "IN" && !draft.has(outer, OBJECTS)
}
