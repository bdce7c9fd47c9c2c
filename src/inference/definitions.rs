//! Rules that the text itself states: "Norvik is a shipyard", "every Swede is a Scandinavian",
//! "everyone who returns a book gets a refund".

use std::sync::Arc;

use enumset::EnumSet;
use rte_syntax::rule::{Arrow, Frames, Mark, Pattern, Rule, RuleRelation, Template};
use rte_syntax::{Dep, Pos, Relation, TENSES, Trait};

use super::Claim;
use super::candidates::Candidate;
use crate::forest::{EdgeId, Forest, Link, NodeId, Shift};
use crate::logic::{Context, Direction, Quantifier, Scope, is_asserted};

/// The source of such rules.
const TEXT: &str = "text";
/// A sentence's closure can say the same in many ways.
const MAX_PER_SENTENCE: usize = 24;

/// The rules in one sentence's closure that lead to a word of the claim.
pub(super) fn stated(
    forest: &Forest,
    claim: &Claim,
    sentence: usize,
) -> impl Iterator<Item = Candidate> {
    let roots = forest.targets(EdgeId::ROOT).filter(|&root| is_asserted(forest, root));
    let wanted = move |(template, shift): (Template, Shift)| {
        let target = claim.tree.nodes().find(|&id| {
            template.right().is_some_and(|right| right.lemmas == [claim.tree[id].word.lemma])
        })?;
        let (id, source, frames) = ("stated-in-text".into(), TEXT.into(), Frames::empty());
        let rule = Rule {
            id,
            source,
            relation: RuleRelation::Instance,
            confidence: 1.0,
            trusted: true,
            frames,
            template: template.clone(),
        };
        Some(Candidate {
            rule: Arc::new(rule),
            template,
            shift,
            target: Some(target),
            stated_in: Some(sentence),
        })
    };
    roots
        .flat_map(|root| definitions(forest, root).into_iter().chain(condition(forest, root)))
        .filter_map(wanted)
        .take(MAX_PER_SENTENCE)
}

/// "Every N who P does Q": whoever is such an N and does P does Q.
fn condition(forest: &Forest, root: NodeId) -> Option<(Template, Shift)> {
    let scope = Scope::of(forest, root, Context::ASSERTED);
    let at = forest[root].links.iter().position(|link| link.relation.dep == Dep::Nsubj)?;
    let general =
        matches!(scope.operators[at].quantifier, Quantifier::Universal | Quantifier::Generic);
    if !general
        || scope.at(at).direction != Direction::Up
        || forest[root].links.iter().any(|link| link.relation.dep == Dep::Advcl)
    {
        return None;
    }
    let mut member = bare(forest, forest.current(forest[root].links[at].edge));
    let clause = member
        .branches
        .iter()
        .position(|branch| branch.accepts(Relation::with(Dep::Acl, "relcl")))?;
    let mut condition = member.branches.remove(clause).pattern;
    if member.branches.is_empty()
        && ["person", "people", "individual"].contains(&member.lemmas[0].as_str())
    {
        member = Pattern::default();
    }
    member.variable = Some("X".into());
    let subject = |clause: &Pattern| {
        clause.branches.iter().position(|branch| branch.accepts(Dep::Nsubj.into()))
    };
    let who = subject(&condition).filter(|&who| {
        ["who", "that", "which"].contains(&condition.branches[who].pattern.lemmas[0].as_str())
    })?;
    condition.branches[who].pattern = member;
    condition.with -= TENSES;
    let mut consequence = phrase(forest, root);
    consequence.without = TENSES - consequence.with;
    consequence.branches[at].pattern = Pattern::variable("X");
    Some((Template::new(condition, Arrow::Implies, consequence).ok()?, Shift::General))
}

/// "A is a B".
fn definitions(forest: &Forest, root: NodeId) -> Vec<(Template, Shift)> {
    let (node, scope) = (&forest[root], Scope::of(forest, root, Context::ASSERTED));
    let role = |dep| node.links.iter().position(|link| link.relation == Relation::from(dep));
    // "Was once", "is not" and "will be" define nothing for the rest of the text.
    let plain = node.word.lemma == "be"
        && node.links.len() == 2
        && scope.head.truth == Context::ASSERTED.truth
        && !node.word.is(Trait::Past)
        && !node.word.is(Trait::Future);
    let Some((subject, predicate)) = role(Dep::Nsubj).zip(role(Dep::Xcomp)).filter(|_| plain)
    else {
        return Vec::new();
    };
    let kinds = forest
        .targets(node.links[predicate].edge)
        .filter(|&id| forest[id].word.is_common_noun() && is_plain(forest, id));
    let mut sides = Vec::new();
    for (member, kind) in kinds
        .flat_map(|kind| forest.targets(node.links[subject].edge).map(move |member| (member, kind)))
    {
        let (word, class) = (forest[member].word, bare(forest, kind));
        let with = |determiners: &str| {
            class.clone().branch(
                Dep::Det,
                Pattern {
                    lemmas: determiners.split('|').map(Into::into).collect(),
                    ..Pattern::default()
                },
            )
        };
        if word.is(Trait::Name) {
            let name = Pattern::word(&word.lemma, Pos::Propn);
            let definite = forest[kind]
                .links
                .iter()
                .any(|link| link.relation.dep == Dep::Det && link.marks.contains(Mark::Definite));
            sides.push((
                name.clone(),
                with(if definite { "the" } else { "a" }),
                if definite { Shift::Equal } else { Shift::General },
            ));
            sides.push((with("every|each|all"), name.clone(), Shift::General));
            sides.push((with("any"), name, Shift::Specific));
        } else if matches!(
            scope.operators[subject].quantifier,
            Quantifier::Universal | Quantifier::Generic
        ) && word.is_common_noun()
        {
            sides.push((bare(forest, member), class.clone(), Shift::General));
            sides.push((class, bare(forest, member), Shift::Specific));
        }
    }
    sides
        .into_iter()
        .filter_map(|(left, right, shift)| {
            Some((Template::new(left, Arrow::Implies, right).ok()?, shift))
        })
        .collect()
}

/// Whether a noun phrase has no operator but an article, and so names a kind as it stands.
fn is_plain(forest: &Forest, id: NodeId) -> bool {
    let article = |link: &Link| link.relation.dep != Dep::Det || link.marks.contains(Mark::Idle);
    forest[id].links.iter().all(article)
}

/// A phrase as a pattern, without its own determiners.
fn bare(forest: &Forest, id: NodeId) -> Pattern {
    let mut pattern = phrase(forest, id);
    pattern.branches.retain(|branch| !branch.accepts(Dep::Det.into()));
    pattern
}

fn phrase(forest: &Forest, id: NodeId) -> Pattern {
    let word = forest[id].word;
    let pos = if word.pos == Pos::Verb || word.is(Trait::Name) {
        word.pos.into()
    } else {
        EnumSet::empty()
    };
    let head = Pattern {
        with: word.traits - Trait::Singular - Trait::Plural - Trait::Moved,
        ..Pattern::word(&word.lemma, pos)
    };
    forest[id].links.iter().fold(head, |head, link| {
        head.branch(link.relation, phrase(forest, forest.current(link.edge)))
    })
}
