//! spaCy chains conjuncts and hangs "and" on the one before; UD fans them out and hangs it on the one after.

use super::draft::{AUXILIARIES, Draft, SUBJECTS};

/// What an exception can be made to, as a pronoun and as a determiner.
const WHOLES: &[&str] = &[
    "all",
    "anybody",
    "anyone",
    "anything",
    "everybody",
    "everyone",
    "everything",
    "nobody",
    "none",
    "nothing",
];
const DETERMINERS_OF_WHOLES: &[&str] = &["all", "any", "every", "no"];

/// "Not only" is one conjunction: its "only" excludes nothing.
pub fn join_not_only(draft: &mut Draft, only: usize) {
    let Some(not) = only.checked_sub(1).filter(|&not| draft.label(not) == "preconj") else {
        return;
    };
    if draft.is_word(not, &["not"]) && draft.is_word(only, &["only", "just", "merely", "simply"]) {
        draft.attach(only, not, "fixed");
    }
}

/// In "Ann, not Bob" it is Bob who is denied.
pub fn deny_second(draft: &mut Draft, not: usize) {
    let Some(first) = draft.head_by(not, &["neg"]).filter(|&first| first < not) else { return };
    let is_beside = |&word: &usize| draft.head_by(word, &["appos", "conj"]) == Some(first);
    let second = draft.phrases_after(not).find(is_beside);
    if let Some(second) = second.filter(|_| draft.is_nominal(first)) {
        draft.reattach(not, second);
    }
}

/// In "everyone but Bob", "but" is a preposition.
pub fn find_exception(draft: &mut Draft, but: usize) {
    let Some(whole) = draft.head_by(but, &["cc"]).filter(|_| draft.is_word(but, &["but"])) else {
        return;
    };
    let is_whole = draft.is_word(whole, WHOLES)
        || draft.all(whole, &["det", "predet"]).any(|it| draft.is_word(it, DETERMINERS_OF_WHOLES));
    // "No money but a car" and "all the cats but no dogs" are conjunctions.
    let is_definite = |&noun: &usize| {
        draft.is_nominal(noun)
            && !draft.has(noun, &["neg"])
            && draft.all(noun, &["det"]).all(|det| draft.is_word(det, &["the"]))
    };
    let exception = draft.all(whole, &["conj"]).find(|&noun| noun > but).filter(is_definite);
    if let Some(exception) = exception.filter(|_| is_whole) {
        draft.relabel(but, "prep");
        draft.attach(exception, but, "pobj");
    }
}

/// Reads "a man, a woman and a girl" as a list, where the model saw an apposition or two subjects.
pub fn find_list(draft: &mut Draft, second: usize) {
    let first = match (draft.label(second), draft.head(second)) {
        ("appos", head) => head,
        ("nsubj", Some(verb)) => draft.all(verb, &["nsubj"]).rfind(|&first| first < second),
        _ => None,
    };
    let Some(first) = first.filter(|&first| first < second && draft.has(second, &["conj"])) else {
        return;
    };
    // An apposition mostly pairs a name with a description, or a plural with its members.
    let commas = draft.all(first, &["punct"]).filter(|&mark| first < mark && mark < second);
    if draft[first].tag == draft[second].tag
        && commas.map(|mark| draft[mark].form).all(|form| form == ",")
    {
        draft.attach(second, first, "conj");
    }
}

/// Finds the conjuncts of an "and" that has none: the phrase after it, and an earlier one in the same role.
pub fn find_conjunct(draft: &mut Draft, conjunction: usize) {
    let Some(head) = draft.head_by(conjunction, &["cc"]) else { return };
    if head > conjunction || draft.all(head, &["conj"]).any(|conjunct| conjunct > conjunction) {
        return;
    }
    let pair = draft.phrases_after(conjunction).find_map(|word| {
        let is_twin = |&twin: &usize| {
            draft.head(twin) == draft.head(word) && draft.label(twin) == draft.label(word)
        };
        let first = draft.lineage(head).take_while(|&twin| twin < conjunction).find(is_twin)?;
        Some((first, word))
    });
    if let Some((first, second)) = pair {
        draft.attach(second, first, "conj");
        draft.attach(conjunction, first, "cc");
    }
}

/// Moves a third or later conjunct to the first, unless it forms a group with the one before it.
pub fn flatten(draft: &mut Draft, conjunct: usize) {
    let Some(previous) = draft.head_by(conjunct, &["conj"]) else { return };
    let Some(first) = draft.head_by(previous, &["conj"]) else { return };
    // In "Ann left and Bob sang and danced" it is Bob who danced.
    let leans_on_previous = !draft.has(conjunct, SUBJECTS)
        && (draft.has(previous, SUBJECTS)
            || draft.has(previous, AUXILIARIES) && !draft.has(conjunct, AUXILIARIES));
    let conjunction = draft.first(previous, &["cc"]).filter(|&cc| cc > previous);
    let earlier = draft.all(first, &["cc"]).rfind(|&cc| first < cc && cc < previous);
    let changes_word =
        conjunction.zip(earlier).is_some_and(|(a, b)| draft[a].lemma != draft[b].lemma);
    if !leans_on_previous && !changes_word {
        draft.reattach(conjunct, first);
        if let Some(conjunction) = conjunction {
            draft.reattach(conjunction, first);
        }
    }
}

/// Moves a conjunction to the conjunct that follows it.
pub fn attach_conjunction(draft: &mut Draft, conjunction: usize) {
    let Some(head) = draft.head_by(conjunction, &["cc"]).filter(|&head| head < conjunction) else {
        return;
    };
    let own = draft.all(head, &["conj"]).find(|&conjunct| conjunct > conjunction);
    if let Some(conjunct) = own.or_else(|| draft.phrases_after(conjunction).last()) {
        draft.reattach(conjunction, conjunct);
    }
}
