//! Names and amounts, whose head is their first word in UD and their last in spaCy.

use super::draft::Draft;
use crate::{EntityKind, Pos};

/// Makes a currency sign the head of its number.
pub fn head_amount(draft: &mut Draft, sign: usize) {
    let Some(number) = draft.head_by(sign, &["nmod", "quantmod"]) else { return };
    if draft[sign].tag != "$" || draft[number].pos != Pos::Num {
        return;
    }
    draft.swap_with_head(sign, "nummod");
    for dependent in draft.dependents(number) {
        if dependent < sign || dependent > number {
            draft.reattach(dependent, sign);
        }
    }
}

/// Hangs the words of a person's name on the first, as `flat`.
pub fn flatten_name(draft: &mut Draft, first: usize) {
    let is_name = |word: usize, begins| {
        draft[word]
            .entity
            .is_some_and(|entity| entity.kind == EntityKind::Person && entity.begins == begins)
    };
    if !is_name(first, true) {
        return;
    }
    let end = (first + 1..draft.len()).find(|&word| !is_name(word, false)).unwrap_or(draft.len());
    while draft.head_by(first, &["compound"]).is_some_and(|head| (first..end).contains(&head)) {
        draft.promote(first, "flat");
    }
    for word in first + 1..end {
        if draft.head_by(word, &["compound"]).is_some_and(|head| (first..end).contains(&head)) {
            draft.attach(word, first, "flat");
        }
    }
}

/// In "Paris, Texas is small" the subject is Paris, and Texas says where it lies.
pub fn join_places(draft: &mut Draft, region: usize) {
    let Some(verb) = draft.head_by(region, &["nsubj", "nsubjpass"]) else { return };
    let is_place = |word: usize| {
        draft[word].entity.is_some_and(|own| matches!(own.kind, EntityKind::Gpe | EntityKind::Loc))
    };
    let Some(comma) = (1..=region).rfind(|&word| !is_place(word)) else { return };
    let town = comma - 1;
    let is_loose = draft.head_by(town, &["npadvmod", "nsubj", "nsubjpass", "dep"]) == Some(verb);
    if draft[comma].form == "," && is_place(town) && is_loose && !draft.has(region, &["conj"]) {
        draft.relabel(town, draft.label(region));
        draft.attach(region, town, "appos");
    }
}
