//! The checks of a single step: may this word, this form or this dependent differ here?

use rte_syntax::rule::{Mark, Marks};
use rte_syntax::{Dep, Pos, Trait, UNASSERTED, Word};
use smallvec::SmallVec;

use super::{Flaw, Likeness};
use crate::forest::{Forest, Link, Node, NodeId, Shift};
use crate::inference::{Bridged, Claim, Place};
use crate::logic::{Direction, Operator, Quantifier, Scope};

/// The marks by which a dependent of the text may be dropped in this direction.
pub(super) fn to_drop(marks: Marks, direction: Direction) -> Marks {
    let allowed = match direction {
        Direction::Up => Mark::Optional | Mark::IdleIfDown,
        Direction::Down => Mark::Widens | Mark::IdleIfDown,
        Direction::Flat => Marks::empty(),
    };
    unless_kept(marks, allowed | Mark::Idle | Mark::Aside)
}

/// The marks by which a dependent of the claim may be added in this direction.
pub(super) fn to_add(marks: Marks, direction: Direction) -> Marks {
    let allowed = match direction {
        Direction::Up => Mark::Widens.into(),
        Direction::Down if marks.contains(Mark::Aside) || marks.contains(Mark::Presupposed) => {
            Marks::empty()
        }
        Direction::Down => Mark::Optional | Mark::IdleIfDown,
        Direction::Flat => Marks::empty(),
    };
    unless_kept(marks, allowed | Mark::Idle)
}

/// What is wrong with dropping a link of the text. `direction` is that of the head in the claim,
/// but a coordinated clause may lie outside its operators.
pub(super) fn of_drop(
    head: &Node,
    link: usize,
    scope: &Scope,
    direction: Direction,
) -> Option<Flaw> {
    let Operator { marks, onward, .. } = scope.operators[link];
    let conjoined_verb = head.word.pos == Pos::Verb && head.links[link].relation.dep == Dep::Conj;
    let is_apart = conjoined_verb || marks.contains(Mark::Apart);
    let direction = if is_apart { scope.around(link).direction } else { direction };
    match () {
        _ if marks.contains(Mark::Negates) => Some(Flaw::Negation),
        _ if onward != Direction::Up && !marks.contains(Mark::Aside) => Some(Flaw::Dropped),
        _ => to_drop(marks, direction).is_empty().then_some(Flaw::Dropped),
    }
}

/// Flaws, each with the word of the claim that it concerns.
type Flaws = SmallVec<[(Flaw, NodeId); 4]>;

/// A flaw for each word that a link of the claim would bring, unlicensed, among the text's links.
pub(super) fn of_addition(claim: &Claim, head: NodeId, link: usize, ours: &[Link]) -> Flaws {
    fn gather(claim: &Claim, link: &Link, direction: Direction, flaws: &mut Flaws) {
        if to_add(link.marks, direction).is_empty() {
            let child = claim.child(link);
            let negates = link.marks.contains(Mark::Negates);
            flaws.push((if negates { Flaw::Negation } else { Flaw::Added }, child));
            for below in &claim.tree[child].links {
                gather(claim, below, Direction::Flat, flaws);
            }
        }
    }
    // Only a negation that the text has too makes room for more words.
    let negates = |links: &[Link]| links.iter().any(|link| link.marks.contains(Mark::Negates));
    let (theirs, (operator, direction)) = (&claim.tree[head].links, claim.at(head).links[link]);
    let is_plain = operator.onward == Direction::Up && (!negates(theirs) || negates(ours));
    let mut flaws = Flaws::new();
    gather(claim, &theirs[link], if is_plain { direction } else { Direction::Flat }, &mut flaws);
    flaws
}

/// Whether a word of the claim lies in a phrase that a proof could bring in from nowhere.
pub fn may_be_added(claim: &Claim, id: NodeId) -> bool {
    claim.lineage(id).filter_map(|id| claim.at(id).parent).any(|(head, link)| {
        let links = claim.tree[head].links.iter().zip(&claim.at(head).links);
        let mut own = links.filter(|(other, _)| other.edge == link.edge);
        own.any(|(_, &(_, direction))| !to_add(link.marks, direction).is_empty())
    })
}

fn unless_kept(marks: Marks, allowed: Marks) -> Marks {
    let kept = !marks.is_disjoint(Mark::Kept | Mark::Negates | Mark::Hedges | Mark::ScopeDown);
    marks & allowed & if kept { Mark::Widens.into() } else { Marks::all() }
}

/// What is wrong with taking the text's word for the claim's.
pub(super) fn of_word(likeness: Likeness, direction: Direction) -> Option<Flaw> {
    match likeness {
        Likeness::Same | Likeness::ShortName => None,
        Likeness::Within => (direction != Direction::Up).then_some(Flaw::WrongDirection),
        Likeness::Contains => (direction != Direction::Down).then_some(Flaw::WrongDirection),
        Likeness::Disjoint => Some(Flaw::Clash),
        Likeness::Akin => Some(Flaw::OtherName),
        Likeness::Different => Some(Flaw::OtherWord),
    }
}

/// What is wrong with the rule application that made a node, at this place of the claim.
pub(super) fn of_step(text: &Bridged, id: NodeId, place: &Place) -> Option<Flaw> {
    let forest = &text.forest;
    let derivation = forest[id].derivation.as_ref()?;
    // The claim's context counts the operators that the rule itself brought in; undo those.
    let old = |edge| forest[derivation.premises[0]].links.iter().any(|link| link.edge == edge);
    let brought = forest[id]
        .links
        .iter()
        .filter(|link| !old(link.edge))
        .map(|link| Operator::of(forest, id, link));
    let direction = brought.fold(place.head.direction, |direction, operator| {
        direction * operator.onward * operator.around
    });
    match derivation.shift {
        Shift::Opposite if derivation.trusted => Some(Flaw::Clash),
        Shift::Opposite => Some(Flaw::OtherWord),
        Shift::General | Shift::Specific if !direction.allows(derivation.shift) => {
            Some(Flaw::WrongDirection)
        }
        _ => (!derivation.trusted).then_some(Flaw::WeakRule),
    }
}

/// A clause without tense fits any time but the future, unless a modal stands in for its tense.
pub(super) fn of_tense(text: &Node, claim: &Word) -> Option<Flaw> {
    let (ours, theirs) = (text.word.tense(), claim.tense());
    let modal = || text.links.iter().any(|link| link.relation.dep == Dep::Aux);
    let fits = match (ours.is_empty(), theirs.is_empty()) {
        _ if ours == theirs => true,
        (false, false) => false,
        _ => {
            !(ours | theirs).contains(Trait::Future)
                && (!modal() || ours | theirs == Trait::Present)
        }
    };
    (!fits).then_some(Flaw::Tense)
}

/// "A dog" does not give "dogs", nor "taller" "tall".
pub(super) fn of_form(forest: &Forest, id: NodeId, claim: &Word, place: &Place) -> Option<Flaw> {
    let word = &forest[id].word;
    let fixed = UNASSERTED | Trait::Comparative | Trait::Superlative | Trait::Passive;
    let same_form = word.form == claim.form && word.pos != claim.pos;
    let counted = || {
        forest[id].links.iter().any(|link| {
            link.relation.dep == Dep::Nummod && !is_one(&forest[forest.current(link.edge)].word)
        }) || Quantifier::of(forest, id) == Quantifier::Universal
    };
    let multiplied = word.is(Trait::Singular)
        && claim.is(Trait::Plural)
        && place.head.direction == Direction::Up
        && !counted();
    (!same_form && (word.traits & fixed != claim.traits & fixed || multiplied))
        .then_some(Flaw::Form)
}

/// A verb without a subject borrows its head's, and without a tense also its head's negation, so
/// the heads of text and claim must lend it the same.
pub(super) fn of_conjunct(
    heads: [&Node; 2],
    links: [&Link; 2],
    verb: &Node,
    negated: bool,
) -> Option<Flaw> {
    if verb.word.pos != Pos::Verb || !matches!(links[0].relation.dep, Dep::Conj | Dep::Advcl) {
        return None;
    }
    let has_subject = verb.word.is(Trait::WasPassive)
        || verb.links.iter().any(|link| link.relation.dep == Dep::Nsubj);
    if !has_subject && heads[0].word.is(Trait::WasPassive) != heads[1].word.is(Trait::WasPassive) {
        return Some(Flaw::OtherRole);
    }
    (negated && links[0].marks.contains(Mark::Apart) != links[1].marks.contains(Mark::Apart))
        .then_some(Flaw::Tense)
}

/// "One" is hardly more than an article.
pub(super) fn is_one(word: &Word) -> bool {
    word.lemma == "1"
}

/// Whether a phrase quantified in one way gives the same phrase quantified in the other.
/// Determiners that say more than an article are checked as dependents.
pub(super) fn converts(
    text: Quantifier,
    claim: Quantifier,
    plural: bool,
    direction: Direction,
) -> bool {
    use Quantifier::{Existential, Generic, None, Referential, Universal};
    match (text, claim, direction) {
        _ if text == claim => true,
        (None, ..) | (_, None, _) => true,
        (_, _, Direction::Flat) => false,
        (_, Generic, Direction::Up) => text == Universal,
        (Generic, _, Direction::Down) => claim == Universal,
        // "A museum" is soon "the museum", but "some delegates" are not "the delegates".
        (_, Referential, Direction::Up) => !plural || matches!(text, Universal | Generic),
        (Referential, _, Direction::Down) => false,
        (Existential, ..) | (_, Existential, _) => true,
        _ => text != Referential || claim == Universal,
    }
}

/// Whether two operators may stand in the claim's order, given the text's.
pub(super) fn in_order(text: [&Operator; 2], claim: [&Operator; 2], direction: Direction) -> bool {
    let kind = |at: usize| text[at].order.max(claim[at].order);
    if !kind(0).takes_scope()
        || !kind(1).takes_scope()
        || (text[0].rank < text[1].rank) == (claim[0].rank < claim[1].rank)
    {
        return true;
    }
    // The text's wider operator is the claim's narrower one.
    let wider = usize::from(text[0].rank > text[1].rank);
    let is = |at: usize, wanted| {
        [text[at], claim[at]]
            .iter()
            .all(|operator| !operator.order.takes_scope() || operator.order == wanted)
    };
    let (some, all) = (Quantifier::Existential, Quantifier::Universal);
    is(0, some) && is(1, some)
        || is(0, all) && is(1, all)
        || direction == Direction::Up && is(wider, some) && is(1 - wider, all)
}
