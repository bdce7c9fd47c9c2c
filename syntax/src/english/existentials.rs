//! "There is no dog in a coat running home", which the model brackets in a dozen ways.

use std::ops::Range;

use super::draft::Draft;
use super::repairs::make_progressive;
use crate::Pos;
use crate::lists::among;

/// Words in "-ing" that are nouns where the tagger says so: "there is a team meeting".
const NOUNS: &str = "accounting advertising bearing bedding booking briefing building ceiling \
    clothing coating crossing drawing ending engineering evening filing finding funding gathering \
    hearing heating housing landing lighting listing manufacturing marketing meeting morning \
    offering opening painting parking planning pricing processing pudding railing rating recording \
    ruling screening seating setting shooting sibling spending spring string swing testing thing \
    timing training warning wedding wiring";

/// Makes the phrase after "there is a" or "there is no" the subject of the participle that ends it.
pub fn find_participle(draft: &mut Draft, there: usize) {
    let (be, start) = (there + 1, there + 2);
    let opens = start < draft.len()
        && draft.label(there) == "expl"
        && draft.is_lemma(be, &["be"])
        && draft.is_word(start, &["a", "an", "no"]);
    let Some(verb) = opens.then(|| participle_after(draft, start)).flatten() else { return };
    let end = (start..verb).rfind(|&word| draft[word].pos != Pos::Adv).unwrap_or(start) + 1;
    let Some(phrases) = split_at_links(draft, start..end) else { return };
    let noun = phrases[0].end - 1;
    // In "a photo of a man running" it is the man who runs.
    let is_owned = phrases[1..].iter().any(|phrase| draft.is_word(phrase.start - 1, &["of"]));
    if is_owned || draft.head_by(verb, &["acl"]) == Some(noun) {
        return;
    }

    if draft.head(be) == Some(verb) {
        draft.swap_with_head(be, "acl");
        draft.reattach(there, be);
    }
    if draft.lineage(be).any(|above| (start..=verb).contains(&above)) {
        return;
    }
    let old: Vec<_> = (start..end).map(|word| draft.head(word)).collect();
    (start..=verb).for_each(|word| draft.reattach(word, be));
    for later in verb + 1..draft.len() {
        if draft.head(later).is_some_and(|head| (start..end).contains(&head)) {
            draft.reattach(later, verb);
        }
    }
    (end..verb).for_each(|adverb| draft.attach(adverb, verb, "advmod"));
    for phrase in &phrases {
        gather(draft, phrase, &old[phrase.start - start..]);
    }
    draft.relabel(noun, "attr");
    for phrase in &phrases[1..] {
        draft.attach(phrase.start - 1, noun, "prep");
        draft.attach(phrase.end - 1, phrase.start - 1, "pobj");
    }
    draft.attach(verb, noun, "acl");
    if draft[verb].tag != "VBG" {
        make_progressive(draft, verb);
    }
}

/// Hangs the words of a phrase on its last, unless their `old` heads lie within it.
fn gather(draft: &mut Draft, phrase: &Range<usize>, old: &[Option<usize>]) {
    let head = phrase.end - 1;
    for (word, old) in (phrase.start..head).zip(old) {
        match old.filter(|own| phrase.contains(own)) {
            Some(own) => draft.reattach(word, own),
            None => {
                draft.reattach(word, head);
                draft.relabel(word, premodifier(draft[word].pos));
            }
        }
    }
}

/// The first word in "-ing" that follows a noun, with nothing but noun phrases before it.
fn participle_after(draft: &Draft, start: usize) -> Option<usize> {
    let is_participle = |word: usize| {
        let form = draft[word].form.as_str();
        let is_noun = || form.len() < 6 || among(NOUNS, form);
        draft[word].tag == "VBG" || form.ends_with("ing") && draft[word].tag == "NN" && !is_noun()
    };
    let in_phrase = |word: usize| {
        matches!(draft[word].pos, Pos::Adj | Pos::Adp | Pos::Adv)
            || draft.is_nominal(word) && !draft[word].tag.starts_with('W')
            || draft[word].tag == "HYPH"
    };
    let verb = (start + 1..draft.len()).find(|&word| is_participle(word) || !in_phrase(word))?;
    let modifies = draft.head_by(verb, &["amod", "compound"]).is_some_and(|head| head > verb);
    let is_auxiliary = draft.head_by(verb, &["aux", "auxpass"]).is_some();
    (is_participle(verb) && !modifies && !is_auxiliary).then_some(verb)
}

/// The noun phrases between the prepositions; none unless each ends in a noun.
fn split_at_links(draft: &Draft, words: Range<usize>) -> Option<Vec<Range<usize>>> {
    let ends = words.clone().filter(|&word| draft[word].pos == Pos::Adp).chain([words.end]);
    let mut start = words.start;
    ends.map(|end| {
        let phrase = std::mem::replace(&mut start, end + 1)..end;
        (!phrase.is_empty() && matches!(draft[end - 1].pos, Pos::Noun | Pos::Propn))
            .then_some(phrase)
    })
    .collect()
}

fn premodifier(pos: Pos) -> &'static str {
    match pos {
        Pos::Det => "det",
        Pos::Adj => "amod",
        Pos::Adv => "advmod",
        Pos::Num => "nummod",
        Pos::Pron => "poss",
        Pos::Punct => "punct",
        _ => "compound",
    }
}
