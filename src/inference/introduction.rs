//! Decides whether a statement taken out of a sentence is asserted, denied or only mentioned.

use rte_syntax::rule::{Mark, Marks, Template};
use rte_syntax::{Dep, Pos, Span, Trait, Word};

use crate::forest::{Draft, Forest, Match, Part, Shift};
use crate::logic::{Context, Contexts, Placed, Scope, Truth};

/// The word that denies the clause of a verb.
pub(super) fn negation(verb: &Word, place: u32) -> Word {
    Word {
        span: Span { start: place, end: place },
        ..Word::new(verb.language().negation(), Pos::Part)
    }
}

/// The statement that an introduction rule makes from a match, negated if the text denies it.
pub(super) fn introduce(
    forest: &Forest,
    contexts: &Contexts,
    template: &Template,
    found: &Match,
) -> Option<(Draft, Shift)> {
    let mut draft = found.draft(forest, template)?;
    // The statement is as true as the node that heads it, or else the last one that it is about.
    let head = template.right()?.slot;
    let slot = head.unwrap_or(found.0.len() - 1);
    let judged = contexts.at(found.root()).iter().map(|placed| match head {
        // That "the sale" refers does not make it happen.
        Some(0) if placed.head.taken_for_granted || placed.head.truth == Truth::False => {
            (placed, Context::MENTIONED)
        }
        Some(0) => (placed, placed.head),
        _ => (placed, context_at(forest, found, slot, placed.phrase)),
    });
    let (placed, context) = judged.min_by_key(|(_, context)| context.truth == Truth::Open)?;

    // An infinitive is at the time of its clause. A participle or a noun may well be earlier.
    let follows = head.is_some()
        && found.link(forest, slot).is_some_and(|link| match link.relation.dep {
            Dep::Advcl => !draft.word.is(Trait::Passive),
            dep => !matches!(dep, Dep::Acl | Dep::Amod),
        });
    if draft.word.tense().is_empty()
        && (follows || head.is_some() && context.tense.contains(Trait::Future))
    {
        draft.word.traits |= context.tense;
    }
    let asserted = match context.truth {
        Truth::True => true,
        Truth::False => negate(forest, found, slot, placed, &mut draft),
        Truth::Open => false,
    };
    Some((draft, if asserted { Shift::Asserted } else { Shift::Mentioned }))
}

/// The context of a slot, given that of the match's root.
fn context_at(forest: &Forest, found: &Match, slot: usize, root: Context) -> Context {
    let Some((parent, link)) = found.0[slot].via else {
        return root;
    };
    let above = found.0.iter().position(|binding| binding.node == parent).unwrap_or(0);
    Scope::of(forest, parent, context_at(forest, found, above, root)).inside(link)
}

/// Puts "not" where the denial was, unless the scope of some quantifier would be in doubt.
fn negate(forest: &Forest, found: &Match, slot: usize, placed: &Placed, draft: &mut Draft) -> bool {
    let (matrix, scope) = (&forest[found.root()], Scope::of(forest, found.root(), placed.phrase));
    let moved = |edge| {
        draft.parts.iter().any(|(_, part)| matches!(part, Part::Shared(shared) if *shared == edge))
    };
    let in_doubt = matrix.links.iter().zip(&scope.operators).any(|(link, operator)| {
        let subject = placed.phrase.truth == Truth::True && operator.rank.1 < matrix.word.span;
        moved(link.edge) && operator.order.takes_scope() && !subject
    });
    let negates = |marks: Marks| marks.contains(Mark::Negates);
    if in_doubt || forest[found.0[slot].node].links.iter().any(|link| negates(link.marks)) {
        return false;
    }
    let denial = scope.operators.iter().find(|operator| negates(operator.marks));
    let word =
        negation(&draft.word, denial.map_or(matrix.word.span.start, |operator| operator.rank.0));
    draft.parts.push((Dep::Advmod.into(), Part::Fresh(Draft { word, parts: Vec::new() })));
    true
}
