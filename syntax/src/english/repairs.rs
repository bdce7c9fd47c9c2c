//! Mends the model's recurring mistakes, where tags and words leave one reading.

use ustr::ustr;

use super::draft::{AUXILIARIES, Dependents, Draft, SUBJECTS};
use super::words::RELATIVE_WORDS;
use crate::lists::among_any_case;
use crate::{Pos, fold};

const SINGULAR_DETERMINERS: &[&str] = &["a", "an", "every", "each", "this", "another"];

/// Restores a finite verb that was read as a noun or a participle.
pub fn find_verb(draft: &mut Draft, token: usize) {
    match draft[token].tag.as_str() {
        "NNS" if draft.head(token).is_none() => split_false_compound(draft, token),
        "VBN" if draft.label(token) == "amod" => split_false_participle(draft, token),
        "VBN" if is_finite_clause(draft, token) => make_past(draft, token),
        "VBN" | "VBD" if draft.label(token) == "acl" => split_false_modifier(draft, token),
        "NN" | "JJ" if is_progressive(draft, token) => make_progressive(draft, token),
        _ => {}
    }
}

/// A word in "-ing" with the auxiliary "be": "they are treading water".
fn is_progressive(draft: &Draft, token: usize) -> bool {
    draft[token].form.ends_with("ing")
        && draft.all(token, &["aux"]).any(|auxiliary| draft.is_lemma(auxiliary, &["be"]))
}

/// "A girl waves" is no noun phrase, since its determiner is singular.
fn split_false_compound(draft: &mut Draft, verb: usize) {
    let is_singular = draft.all(verb, &["det"]).any(|det| draft.is_word(det, SINGULAR_DETERMINERS));
    let is_counted =
        |word| draft[word].pos == Pos::Num || draft.is_word(word, &["few", "dozen", "couple"]);
    let Some(subject) = draft.all(verb, &["compound"]).find(|&noun| noun + 1 == verb) else {
        return;
    };
    if !is_singular || (0..verb).any(is_counted) {
        return;
    }
    for modifier in draft.dependents(verb) {
        if modifier < subject
            && matches!(draft.label(modifier), "det" | "amod" | "compound" | "nmod" | "neg")
        {
            draft.reattach(modifier, subject);
        }
    }
    draft.relabel(subject, "nsubj");
    retag(draft, verb, "VBZ", "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin");
}

/// "Norvik owned Halden." is a clause, though "a state owned bank" is not.
fn split_false_participle(draft: &mut Draft, verb: usize) {
    let Some(object) = draft.head(verb).filter(|&noun| is_verbless_statement(draft, noun)) else {
        return;
    };
    let Some(subject) = draft.all(verb, &["npadvmod"]).find(|&noun| noun + 1 == verb) else {
        return;
    };
    if draft.dependents(object)[0] == verb {
        draft.swap_with_head(verb, "dobj");
        draft.relabel(subject, "nsubj");
        make_past(draft, verb);
        let adjuncts: Dependents =
            draft.all(object, &["prep"]).filter(|&word| !draft.is_word(word, &["of"])).collect();
        adjuncts.into_iter().for_each(|adjunct| draft.reattach(adjunct, verb));
    }
}

/// "A child left." is a clause, not a child who was left.
fn split_false_modifier(draft: &mut Draft, verb: usize) {
    let is_last = verb + 2 == draft.len() && !draft.has(verb, SUBJECTS);
    if is_last && draft.head(verb).is_some_and(|noun| is_verbless_statement(draft, noun)) {
        draft.swap_with_head(verb, "nsubj");
        make_past(draft, verb);
    }
}

/// Lifts the main verb out of a relative clause that swallowed it: "The baker who helped the cooks panicked."
pub fn free_main_verb(draft: &mut Draft, noun: usize) {
    if !is_verbless_statement(draft, noun) {
        return;
    }
    let Some(relative) = draft.first(noun, &["relcl"]) else { return };
    let is_main = |&verb: &usize| {
        verb > relative
            && matches!(draft[verb].tag.as_str(), "VBD" | "VBN" | "VBZ" | "VBP")
            && !draft.has(verb, &["mark", "aux", "auxpass", "agent"])
            && !draft.all(verb, &["nsubj"]).any(|subject| draft[subject].has("Case=Nom"))
    };
    let Some(verb) = draft.all(relative, &["ccomp", "xcomp", "advmod", "dep"]).rfind(is_main)
    else {
        return;
    };
    for later in draft.dependents(relative).into_iter().filter(|&word| word > verb) {
        draft.reattach(later, verb);
    }
    if let Some(object) = draft.first(verb, &["nsubj"]) {
        draft.attach(object, relative, "dobj");
    }
    draft.reattach(verb, noun);
    draft.swap_with_head(verb, "nsubj");
    if draft[verb].tag == "VBN" {
        make_past(draft, verb);
    }
}

/// Whether a noun heads a sentence that ends with a full stop, as titles and labels do not.
fn is_verbless_statement(draft: &Draft, noun: usize) -> bool {
    draft.head(noun).is_none() && draft.is_nominal(noun) && draft[draft.len() - 1].form == "."
}

/// A main or relative clause with an active subject and no auxiliary: "Most dogs barked".
fn is_finite_clause(draft: &Draft, verb: usize) -> bool {
    matches!(draft.label(verb), "root" | "relcl")
        && draft.has(verb, &["nsubj"])
        && !draft.has(verb, &["aux", "auxpass", "agent"])
}

fn make_past(draft: &mut Draft, verb: usize) {
    retag(draft, verb, "VBD", "Tense=Past|VerbForm=Fin");
}

pub fn make_progressive(draft: &mut Draft, verb: usize) {
    retag(draft, verb, "VBG", "Aspect=Prog|Tense=Pres|VerbForm=Part");
}

fn retag(draft: &mut Draft, token: usize, tag: &str, features: &str) {
    let verb = &mut draft[token];
    (verb.pos, verb.tag, verb.features) = (Pos::Verb, ustr(tag), ustr(features));
}

/// Makes an unlabelled noun the subject of the verb after it, where that has none.
pub fn name_argument(draft: &mut Draft, token: usize) {
    let Some(verb) = draft.head_by(token, &["dep"]) else { return };
    let is_tensed = draft[verb].has("VerbForm=Fin") || draft.has(verb, AUXILIARIES);
    if token < verb && draft.is_nominal(token) && is_tensed && !draft.has(verb, SUBJECTS) {
        draft.relabel(token, "nsubj");
    }
}

/// A clause has one subject: in "who the cook saw" the first of two is the object.
pub fn split_subjects(draft: &mut Draft, first: usize) {
    let Some(verb) = draft.head_by(first, &["nsubj"]) else { return };
    let has_second = draft.all(verb, &["nsubj"]).any(|second| second > first);
    if has_second && draft.is_word(first, RELATIVE_WORDS) && !draft.has(verb, &["dobj"]) {
        draft.relabel(first, "dobj");
        draft[first].pos = Pos::Pron;
    }
}

/// Verbs that take both an object and a clause.
const TELLING: &[&str] = &[
    "advise", "ask", "assure", "bet", "caution", "convince", "email", "inform", "instruct",
    "notify", "persuade", "promise", "reassure", "remind", "show", "teach", "tell", "warn",
    "write",
];

/// In "avoided the cook that the boy thanked", the clause is the noun's: "avoid" takes no clause.
pub fn find_relative(draft: &mut Draft, clause: usize) {
    let Some(verb) =
        draft.head_by(clause, &["ccomp"]).filter(|&verb| !draft.is_lemma(verb, TELLING))
    else {
        return;
    };
    let Some(noun) =
        draft.first(verb, &["dobj"]).filter(|&noun| verb < noun && draft[noun].pos == Pos::Noun)
    else {
        return;
    };
    let that = noun + 1;
    let opens = that < clause && draft.is_word(that, &["that"]) && draft.head(that) == Some(clause);
    let has_gap = draft
        .all(clause, &["dobj", "ccomp", "xcomp", "attr", "acomp", "auxpass"])
        .all(|word| word == that);
    if opens && has_gap && draft.label(that) != "nsubj" && draft.has(clause, &["nsubj"]) {
        draft.attach(clause, noun, "relcl");
        draft.relabel(that, "dobj");
        draft[that].pos = Pos::Pron;
    }
}

/// Lets the auxiliaries decide the voice: "be" just before a past participle is passive, "have" active.
pub fn settle_voice(draft: &mut Draft, verb: usize) {
    let Some(auxiliary) = draft.all(verb, AUXILIARIES).next_back() else { return };
    let is_participle = matches!(draft[verb].tag.as_str(), "VBN" | "VBD");
    let is_passive = match draft[auxiliary].lemma.as_str() {
        "be" if is_participle => true,
        "be" if draft[verb].tag == "VBG" => false,
        "have" => false,
        _ => draft.label(auxiliary) == "auxpass",
    };
    let labels = [("aux", "auxpass"), ("nsubj", "nsubjpass"), ("csubj", "csubjpass")];
    for (active, passive) in labels {
        if let Some(dependent) = { draft.all(verb, &[active, passive]).next_back() } {
            draft.relabel(dependent, if is_passive { passive } else { active });
        }
    }
}

/// In "in case it rains, we stay", the subordinator is that of the clause just after it.
pub fn lower_subordinator(draft: &mut Draft, token: usize) {
    let Some(verb) = draft.head_by(token, &["mark"]).filter(|&verb| draft.head(verb).is_none())
    else {
        return;
    };
    let unmarked =
        |&clause: &usize| token < clause && clause < verb && !draft.has(clause, &["mark"]);
    if let Some(clause) = { draft.all(verb, &["advcl", "ccomp"]).find(unmarked) } {
        draft.reattach(token, clause);
        draft.relabel(clause, "advcl");
    }
}

/// "Most tall students", with no article, are not the tallest ones.
pub fn find_quantifier(draft: &mut Draft, token: usize) {
    let adjective = draft.head_by(token, &["advmod"]).filter(|_| draft.is_word(token, &["most"]));
    let Some(noun) = adjective.and_then(|adjective| draft.head_by(adjective, &["amod"])) else {
        return;
    };
    if draft[noun].tag == "NNS" && !draft.has(noun, &["det", "poss", "nummod"]) {
        draft.attach(token, noun, "amod");
    }
}

const PRONOUNS: &str = "nobody somebody anybody everybody someone anyone everyone nothing \
    something anything everything";

/// "Nobody" at the start of a sentence is no name.
pub fn find_pronoun(draft: &mut Draft, token: usize) {
    if draft[token].pos == Pos::Propn
        && draft.label(token) != "compound"
        && !draft.has(token, &["compound"])
        && among_any_case(PRONOUNS, &draft[token].form)
    {
        let word = &mut draft[token];
        (word.pos, word.lemma, word.entity) = (Pos::Pron, fold(&word.form), None);
    }
}
