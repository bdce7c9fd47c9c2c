//! Predicates, which are patterns over the variables X and Y, and the rules between two of them.

use rte_syntax::rule::{Arrow, Branch, Label, Pattern, RuleRelation, Template};
use rte_syntax::{Dep, Pos, Relation, Trait, Word};
use ustr::Ustr;

use crate::TemplateRule;

/// The pattern for a word in any tense and number.
pub fn literal(word: &Word) -> Pattern {
    let with = word.traits & (Trait::Comparative | Trait::Superlative | Trait::Passive);
    Pattern { lemmas: vec![word.lemma], pos: word.pos.into(), with, ..Pattern::default() }
}

/// The predicate with X and Y in each other's place.
pub fn swapped(mut predicate: Pattern) -> Pattern {
    fn swap(node: &mut Pattern) {
        node.variable = node.variable.map(|name| if name == "X" { "Y" } else { "X" }.into());
        node.branches.iter_mut().for_each(|branch| swap(&mut branch.pattern));
    }
    swap(&mut predicate);
    predicate
}

/// The predicate with its dependents in one order, subject and object first.
pub(super) fn ordered(predicate: &Pattern) -> Pattern {
    let mut own = predicate.clone();
    own.branches.iter_mut().for_each(|branch| branch.pattern = ordered(&branch.pattern));
    own.branches.sort_by_cached_key(|branch| {
        ([Dep::Nsubj, Dep::Obj].map(|dep| !branch.accepts(dep.into())), branch.to_string())
    });
    own
}

/// The variable of the subject, or else of the object, or else any.
pub fn first_argument(predicate: &Pattern) -> Option<Ustr> {
    ordered(predicate).nodes().find_map(|node| node.variable)
}

/// The untrusted rules for `left => right`; none if the right side has a variable of its own.
///
/// The verb on the right must not end up with two subjects or two objects. So where only that side
/// has one, the left side is guarded, and a second rule drops the subject: "Ann killed Bob" gives
/// "Bob died".
pub(super) fn rules(left: &Pattern, right: &Pattern, confidence: f32) -> Vec<TemplateRule> {
    let has = |side: &Pattern, dep: Dep| {
        let mut labels = side.required().flat_map(|branch| &branch.labels);
        labels.any(|label| matches!(label, Label::Exact(relation) if relation.dep == dep))
    };
    let gains = |dep| has(right, dep) && !has(left, dep);
    let with = |mut side: Pattern, dep: Dep, absent| {
        let labels = vec![Label::Exact(Relation::from(dep))];
        side.branches.push(Branch { absent, labels, pattern: Pattern::default() });
        side
    };
    let is_verb = |side: &Pattern| side.pos.contains(Pos::Verb);
    let mut lefts = vec![left.clone()];
    if is_verb(left) && gains(Dep::Obj) {
        lefts = vec![with(left.clone(), Dep::Obj, true)];
    }
    if is_verb(left) && gains(Dep::Nsubj) {
        lefts = [true, false].map(|absent| with(lefts[0].clone(), Dep::Nsubj, absent)).into();
    }
    let arrow = if is_verb(right) && !is_verb(left) { Arrow::Introduces } else { Arrow::Implies };
    let templates =
        lefts.into_iter().filter_map(|left| Template::new(left, arrow, right.clone()).ok());
    templates.map(|it| TemplateRule::english(it, RuleRelation::Similar, confidence)).collect()
}
