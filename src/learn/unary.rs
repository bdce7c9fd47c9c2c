//! Unary DIRT (Szpektor and Dagan, 2008) finds where the arguments go between two verbs that the
//! lexicon relates (Bar-Haim et al., section 4.3): what is bought is paid *for*.

use std::collections::BTreeMap;

use rte_syntax::rule::{Label, Pattern, Rule, RuleRelation};
use rte_syntax::{Dep, Pos, Relation};
use ustr::Ustr;

use super::slot::Slot;
use super::{Counted, Learned};
use crate::store::{Snapshot, StoreError};

/// A slot is an argument's if it is filled this often,
const MIN_COUNT: usize = 20;
/// and at most this many times more rarely than the verb's commonest.
const MAX_RARITY: usize = 8;
const MIN_SIMILARITY: f32 = 0.1;
/// An argument moves only to a slot that fits it this many times better than its own.
const MIN_GAIN: f32 = 1.5;
/// Below this, a word rule is about rare senses, of which the corpus says nothing.
const MIN_CONFIDENCE: f32 = 0.3;
/// The most verbs that are compared; the commonest are.
const MAX_VERBS: usize = 5_000;

type Slots<'a> = Vec<(Relation, &'a Slot)>;
/// A relation of the left verb, one of the right verb, and how alike their slots are.
type Mapped = (Relation, Relation, f32);

/// Rules for the pairs of related verbs between which an argument changes its relation.
pub fn learn(predicates: &[Counted], snapshot: &Snapshot) -> Result<Vec<Learned>, StoreError> {
    let fillers =
        predicates.iter().map(|(_, sample)| sample.pairs.iter().map(|seen| seen.pair[0]).collect());
    let slots = Slot::all(fillers.collect());
    let verbs = verbs(predicates, &slots);
    let entries = verbs.keys().map(|&verb| snapshot.entry(verb)).collect::<Result<Vec<_>, _>>()?;
    let mut learned = Vec::new();
    for ((left, ours), from) in verbs.iter().zip(&entries) {
        for ((right, theirs), to) in
            verbs.iter().zip(&entries).filter(|((right, _), _)| *right != left)
        {
            if snapshot.between(from, to)?.iter().any(|rule| entails(rule)) {
                learned.extend(rules([left, right], &moves(ours, theirs)));
            }
        }
    }
    Ok(learned)
}

/// The commonest verbs with the slots of their arguments. The commonest predicates come first.
fn verbs<'a>(predicates: &[Counted], slots: &'a [Slot]) -> BTreeMap<Ustr, Slots<'a>> {
    let (mut verbs, mut commonest) = (BTreeMap::<_, Slots>::new(), BTreeMap::new());
    for ((pattern, sample), slot) in predicates.iter().zip(slots) {
        let labels = pattern.branches.first().map(|branch| &branch.labels[..]);
        let (&[verb], Some([Label::Exact(relation)])) = (&pattern.lemmas[..], labels) else {
            continue;
        };
        let has_room = verbs.len() < MAX_VERBS || verbs.contains_key(&verb);
        let least = MIN_COUNT.max(*commonest.entry(verb).or_insert(sample.count) / MAX_RARITY);
        if has_room && verb != "be" && sample.count >= least {
            verbs.entry(verb).or_default().push((*relation, slot));
        }
    }
    verbs
}

fn entails(rule: &Rule) -> bool {
    use RuleRelation::{Cause, Entailment, Hypernym, Synonym};
    matches!(rule.relation, Synonym | Hypernym | Entailment | Cause)
        && rule.confidence >= MIN_CONFIDENCE
        && rule.template.is_lexical()
        && rule.template.left().pos.contains(Pos::Verb)
}

/// Pairs off the slots of two verbs, the most alike first, and gives the pairs that differ: at
/// most one from the object and one to it.
fn moves(ours: &Slots, theirs: &Slots) -> Vec<Mapped> {
    let mut all: Vec<Mapped> = Vec::new();
    for (from, slot) in ours {
        all.extend(theirs.iter().map(|(to, other)| (*from, *to, slot.similarity(other))));
    }
    all.sort_by(|a, b| b.2.total_cmp(&a.2));
    let staying =
        |own| all.iter().find(|pair| (pair.0, pair.1) == (own, own)).map_or(0.0, |pair| pair.2);
    let mut chosen: Vec<Mapped> = Vec::new();
    for &(from, to, similarity) in &all {
        let is_free = chosen.iter().all(|taken| taken.0 != from && taken.1 != to);
        // Subjects and agents, like places, are much alike for all verbs; objects tell verbs apart.
        let of_object = from.dep == Dep::Obj || to.dep == Dep::Obj;
        let is_clear =
            from == to || of_object && similarity >= MIN_GAIN * staying(from).max(staying(to));
        if is_free && is_clear && similarity >= MIN_SIMILARITY {
            chosen.push((from, to, similarity));
        }
    }
    // Arguments that stay follow the verb anyway.
    chosen.retain(|(from, to, _)| from != to);
    chosen.sort_by_key(|(from, ..)| *from);
    chosen
}

/// A sentence need not have every argument, so there is a rule for each set of those that move.
fn rules(verbs: [&Ustr; 2], moved: &[Mapped]) -> Vec<Learned> {
    let rule = |set: usize| {
        let ([mut left, mut right], mut least) =
            (verbs.map(|verb| Pattern::word(verb, Pos::Verb)), 1f32);
        let members = moved.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
        for ((_, (from, to, similarity)), name) in members.zip(["X", "Y"]) {
            left = left.branch(*from, Pattern::variable(name));
            right = right.branch(*to, Pattern::variable(name));
            least = least.min(*similarity);
        }
        (left, right, least)
    };
    (1..1 << moved.len()).map(rule).collect()
}
