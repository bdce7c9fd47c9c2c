//! Shows a tree as an English sentence.

use super::inflection::{self, Form};
use crate::{Dep, Pos, Relation, Trait, Tree, Word};

pub(super) fn sentence(tree: &Tree) -> String {
    let mut words = Vec::new();
    phrase(Dep::Root.into(), tree, &mut words);
    let mut sentence = String::new();
    for (at, word) in words.iter().enumerate() {
        let before_vowel =
            words.get(at + 1).is_some_and(|next| next.starts_with(inflection::is_vowel));
        sentence += if at == 0 || word == "'s" || word == "," { "" } else { " " };
        sentence += match word.as_str() {
            "a" if before_vowel => "an",
            "an" if !before_vowel => "a",
            other => other,
        };
    }
    sentence.trim_end_matches(',').to_string()
}

/// The places around a head, in the order of English.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Front,
    Subject,
    Determiner,
    Auxiliary,
    Before,
    Object,
    After,
}

fn place(head: &Tree, relation: Relation, child: &Tree) -> Place {
    let early = child.word.span < head.word.span;
    let subject = head.child(Dep::Expl).or(head.child(Dep::Nsubj));
    let relative = matches!(&*child.word.lemma, "that" | "which" | "who" | "whom");
    let leading = early
        && subject.is_some_and(|subject| {
            child.word.span < subject.word.span && subject.word.span < head.word.span
        });
    match relation.dep {
        Dep::Nsubj if head.child(Dep::Expl).is_some() => Place::Object,
        Dep::Nsubj | Dep::Csubj | Dep::Expl => Place::Subject,
        Dep::Case | Dep::Mark | Dep::Cc => Place::Front,
        Dep::Det => Place::Determiner,
        Dep::Nmod if relation.detail() == "poss" => Place::Determiner,
        Dep::Aux => Place::Auxiliary,
        Dep::Advmod if leading => Place::Front,
        Dep::Advmod if child.word.lemma == "not" => Place::Auxiliary,
        Dep::Amod | Dep::Compound | Dep::Nummod => Place::Before,
        Dep::Advmod if early => Place::Before,
        Dep::Obl if early && head.word.pos == Pos::Adj => Place::Before,
        Dep::Obj if early && relative => Place::Front,
        Dep::Obl | Dep::Advcl if leading => Place::Front,
        Dep::Obj | Dep::Iobj => Place::Object,
        _ => Place::After,
    }
}

/// A clause with an object and no subject can only be said in the passive.
fn as_passive(relation: Relation, tree: &Tree) -> Option<Tree> {
    let finite = !tree.word.tense().is_empty()
        || tree.child(Dep::Aux).is_some()
        || relation.dep == Dep::Root;
    let shares_subject = relation.dep == Dep::Conj && !tree.word.is(Trait::WasPassive);
    let active = tree.child(Dep::Nsubj).is_some()
        || tree.word.is(Trait::Command)
        || tree.word.is(Trait::Passive);
    let object = tree
        .children
        .iter()
        .position(|(role, _)| role.dep == Dep::Obj)
        .filter(|_| finite && !active && !shares_subject)?;
    let mut passive = tree.clone();
    passive.word.traits |= Trait::Passive;
    passive.children[object].0 = Dep::Nsubj.into();
    Some(passive)
}

fn phrase(relation: Relation, tree: &Tree, words: &mut Vec<String>) {
    if let Some(passive) = as_passive(relation, tree) {
        return phrase(relation, &passive, words);
    }
    let aside = relation.dep == Dep::Appos || relation.dep == Dep::Parataxis;
    words.extend(aside.then(|| ",".into()));
    words.extend(match (relation.dep, relation.detail()) {
        (_, "agent") => Some("by".into()),
        (Dep::Ccomp, "") if tree.child(Dep::Nsubj).is_some() => Some("that".into()),
        (Dep::Xcomp, "") if tree.word.pos == Pos::Verb && tree.word.traits.is_empty() => {
            Some("to".into())
        }
        (_, "" | "poss" | "relcl" | "pass" | "outer" | "predet" | "preconj") => None,
        (_, marker) => Some(marker.replace('_', " ")),
    });

    let mut children: Vec<_> = tree
        .children
        .iter()
        .map(|(role, child)| (place(tree, *role, child), *role, child))
        .collect();
    children.sort_by_key(|&(place, ..)| place);
    let at = |places: &[Place], words: &mut Vec<String>| {
        for (_, role, child) in children.iter().filter(|(place, ..)| places.contains(place)) {
            phrase(*role, child, words);
        }
    };
    at(&[Place::Front, Place::Subject, Place::Determiner], words);
    let mut auxiliaries = Vec::new();
    at(&[Place::Auxiliary], &mut auxiliaries);
    let mut group = if tree.word.pos == Pos::Verb {
        verb_group(relation, tree, auxiliaries)
    } else {
        [auxiliaries, vec![word(relation, &tree.word)]].concat()
    };
    // "Is not" puts the negation last, and an adverb after the verb.
    let head = group.pop_if(|last| last != "not");
    words.extend(group);
    at(&[Place::Before], words);
    words.extend(head);
    at(&[Place::Object, Place::After], words);

    words.extend(aside.then(|| ",".into()));
    words.extend((relation.detail() == "poss" && tree.word.pos != Pos::Pron).then(|| "'s".into()));
}

/// The verb with the auxiliaries that its traits call for, given its modals and negation.
fn verb_group(relation: Relation, clause: &Tree, mut given: Vec<String>) -> Vec<String> {
    let verb = &clause.word;
    let plural = clause.child(Dep::Nsubj).is_some_and(|subject| {
        subject.word.is(Trait::Plural)
            || subject.child(Dep::Conj).is_some()
            || subject.word.lemma == "you"
    });
    let modal = clause.child(Dep::Aux).is_some();
    let finite = modal || !verb.tense().is_empty() || relation.dep == Dep::Root;

    // Each auxiliary sets the form of the next verb.
    let mut chain = Vec::new();
    chain.extend((modal && verb.is(Trait::Past)).then_some(("have", Form::Participle)));
    chain.extend((finite && verb.is(Trait::Progressive)).then_some(("be", Form::Gerund)));
    chain.extend((finite && verb.is(Trait::Passive)).then_some(("be", Form::Participle)));
    let future = verb.is(Trait::Future);
    let needs_do =
        finite && !modal && !future && !given.is_empty() && chain.is_empty() && verb.lemma != "be";
    chain.extend(needs_do.then_some(("do", Form::Base)));
    chain.push((verb.lemma.as_str(), Form::Base));

    let mut form = match () {
        _ if modal || future || verb.is(Trait::Command) => Form::Base,
        _ if verb.is(Trait::Past) => Form::Past { plural },
        _ if finite => Form::Present { plural },
        _ if verb.is(Trait::Passive) => Form::Participle,
        _ if verb.is(Trait::Progressive) => Form::Gerund,
        _ => Form::Base,
    };
    let inflect = |(lemma, next)| inflection::verb(lemma, std::mem::replace(&mut form, next));
    let mut group: Vec<_> =
        future.then(|| "will".into()).into_iter().chain(chain.into_iter().map(inflect)).collect();
    let after_first = usize::from(finite && !modal);
    group.splice(after_first..after_first, given.drain(..));
    group
}

fn word(relation: Relation, word: &Word) -> String {
    const CASES: [(&str, &str); 5] =
        [("i", "me"), ("he", "him"), ("she", "her"), ("we", "us"), ("they", "them")];
    let lemma = word.lemma.as_str();
    let pronoun = CASES.iter().find(|&&(subject, _)| word.pos == Pos::Pron && subject == lemma);
    match pronoun {
        Some(_) if lemma == "i" && relation.dep == Dep::Nsubj => "I".into(),
        Some((subject, _)) if relation.dep == Dep::Nsubj => subject.to_string(),
        Some((_, object)) if relation.detail() != "poss" => object.to_string(),
        _ if matches!(word.pos, Pos::Aux | Pos::Part) => lemma.into(),
        _ if word.is(Trait::Comparative) && word.form == lemma => format!("more {lemma}"),
        _ if word.pos == Pos::Propn && word.form.is_empty() => capitalised(lemma),
        _ if word.form.is_empty() && word.is(Trait::Plural) => inflection::plural(lemma),
        _ if word.form.is_empty() && word.is(Trait::Comparative) => {
            inflection::suffixed(lemma, "er")
        }
        _ if word.form.is_empty() => lemma.into(),
        // Only a capital that came from starting the sentence is taken off.
        _ if word.pos == Pos::Propn
            || word.entity.is_some()
            || word.form.chars().skip(1).any(char::is_uppercase) =>
        {
            word.form.to_string()
        }
        _ => word.form.to_lowercase(),
    }
}

fn capitalised(name: &str) -> String {
    let capitalise = |part: &str| {
        let mut letters = part.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(' ').map(capitalise).collect::<Vec<_>>().join(" ")
}
