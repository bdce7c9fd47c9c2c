//! Where a phrase introduces nothing that could be referred to later.

use super::lexicon::{self, Class};
use crate::{Dep, Pos, Relation, Trait, Tree, UNASSERTED, fold};

/// Whether a phrase is quantified or negated: "no tenant", "most of them", "over ten men".
pub(super) fn is_quantified(phrase: &Tree) -> bool {
    let bounded = |number: &Tree| {
        let mut words = number
            .words()
            .flat_map(|word| [word.lemma, fold(&word.form)])
            .flat_map(|words| words.as_str().split(' '));
        number.word.is(Trait::AtMost) || words.any(|word| lexicon::is(word, Class::Quantifier))
    };
    lexicon::is(&phrase.word.lemma, Class::Quantifier) && phrase.word.pos != Pos::Propn
        || phrase.children.iter().any(|(relation, child)| match relation.dep {
            Dep::Det | Dep::Amod | Dep::Advmod | Dep::Cc => {
                lexicon::is(&child.word.lemma, Class::Quantifier | Class::Negator)
            }
            Dep::Nummod => bounded(child) || matches!(&*child.word.lemma, "0" | "zero"),
            Dep::Nmod => relation.detail() == "poss" && is_quantified(child),
            _ => false,
        })
}

/// Whether a word negates, hedges, supposes or distributes over its dependents.
pub(super) fn suspends(tree: &Tree) -> bool {
    let word = &tree.word;
    !word.traits.is_disjoint(UNASSERTED)
        || word.pos == Pos::Verb && lexicon::is(&word.lemma, Class::Intensional)
        || tree.children.iter().any(|(relation, child)| match (relation.dep, relation.detail()) {
            // Only modals stay in the tree.
            (Dep::Aux, _) | (Dep::Advcl, "if" | "unless") | (Dep::Conj, "or" | "nor") => true,
            (Dep::Advmod, _) => lexicon::is(&child.word.lemma, Class::Negator),
            (Dep::Det, _) => lexicon::is(&child.word.lemma, Class::Quantifier),
            (Dep::Nsubj | Dep::Obj | Dep::Iobj | Dep::Obl, _) => is_quantified(child),
            _ => false,
        })
}

/// Whether a dependent is not asserted along with its head.
pub(super) fn is_supposed(head: &Tree, relation: Relation, child: &Tree) -> bool {
    match relation.dep {
        Dep::Xcomp => child.word.pos == Pos::Verb,
        Dep::Ccomp => !lexicon::is(&head.word.lemma, Class::Report) || relation.subtype.is_some(),
        Dep::Advcl | Dep::Acl => lexicon::is(relation.detail(), Class::Condition),
        _ => matches!(relation.detail(), "without" | "instead_of" | "like"),
    }
}

/// "It rains", "it is hard to say", "it was Ann who left", "she made it".
pub(super) fn takes_empty_it(verb: &Tree, dep: Dep) -> bool {
    let has_clause = |tree: &Tree| {
        tree.children.iter().any(|(relation, child)| match (relation.dep, relation.detail()) {
            (Dep::Csubj | Dep::Ccomp, _)
            | (Dep::Advcl | Dep::Acl, "to" | "for" | "for_to" | "that" | "whether") => true,
            (Dep::Xcomp, _) => child.word.pos == Pos::Verb,
            _ => false,
        })
    };
    let lemma = verb.word.lemma.split(' ').next().unwrap_or_default();
    let predicate = verb.child(Dep::Xcomp).filter(|predicate| predicate.word.pos != Pos::Verb);
    let empty_predicate = predicate.is_some_and(|predicate| {
        let word = &predicate.word;
        let cleft = word.pos != Pos::Noun && predicate.child(Dep::Acl).is_some();
        has_clause(verb)
            || has_clause(predicate)
            || cleft
            || word.is(Trait::Time)
            || lexicon::is(&word.lemma, Class::Weather)
    });
    match dep {
        Dep::Expl => true,
        Dep::Nsubj => {
            let impersonal = lemma == "be" || verb.word.is(Trait::Passive);
            let extraposed =
                verb.child(Dep::Csubj).or(verb.child(Dep::Ccomp).filter(|_| impersonal));
            empty_predicate || extraposed.is_some() || lexicon::is(lemma, Class::Impersonal)
        }
        Dep::Obj => empty_predicate || lexicon::is(lemma, Class::Idiom),
        _ => false,
    }
}
