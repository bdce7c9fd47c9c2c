//! The ways to read a noun's dependents as the verb's arguments, and how sure each one is.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Argument, Entry, Position, Subcategorisation};

/// The most readings that an entry's frames may allow, and the most positions that those may fill.
/// No published entry has over 1,400 readings or 50 positions.
const MAX_READINGS: usize = 10_000;
const MAX_POSITIONS: usize = 200;

/// The argument that each filled position stands for.
pub type Reading = BTreeMap<Position, Argument>;

/// A reading that says enough to make a clause.
pub struct Mapping {
    pub reading: Reading,
    /// The positions that would change the reading if they were filled too.
    pub guards: BTreeSet<Position>,
    /// How many readings of the same positions say otherwise.
    pub rivals: usize,
}

/// The readings of each set of positions, and whether they make a clause.
type Readings = BTreeMap<Vec<Position>, BTreeMap<Reading, bool>>;

/// All of an entry's mappings, unless there are too many.
pub fn mappings(entry: &Entry) -> Option<Vec<Mapping>> {
    let size = |frame: &Subcategorisation| {
        frame.slots.iter().fold(1, |size: usize, slot| size.saturating_mul(slot.len() + 1))
    };
    if entry.frames.iter().map(size).fold(0, usize::saturating_add) > MAX_READINGS {
        return None;
    }
    let mut all = Readings::new();
    for frame in &entry.frames {
        for reading in readings(frame, entry.role).into_iter().filter(|it| allows(frame, entry, it))
        {
            let is_clause = is_clause(frame, entry.role, &reading);
            let same_positions = all.entry(reading.keys().copied().collect()).or_default();
            *same_positions.entry(reading).or_default() |= is_clause;
        }
    }
    let positions: BTreeSet<_> = all.keys().flatten().copied().collect();
    if positions.len() > MAX_POSITIONS {
        return None;
    }
    let clauses = all.values().flatten().filter(|(_, is_clause)| **is_clause);
    let mapping = |(reading, _): (&Reading, _)| {
        let rivals = |also: Option<Position>| {
            let filled: BTreeSet<_> = reading.keys().copied().chain(also).collect();
            let others = all.get(&Vec::from_iter(filled)).into_iter().flat_map(BTreeMap::keys);
            others.filter(|other| !follows(reading, other)).count()
        };
        let free = positions.iter().copied().filter(|position| !reading.contains_key(position));
        let guards = free.filter(|&position| rivals(Some(position)) > 0).collect();
        Mapping { reading: reading.clone(), guards, rivals: rivals(None) }
    };
    Some(clauses.map(mapping).collect())
}

/// Each way to put some of a frame's arguments in positions of their own.
fn readings(frame: &Subcategorisation, role: Option<Argument>) -> Vec<Reading> {
    let mut readings = vec![Reading::new()];
    let is_own =
        |argument| role.is_some_and(|role| role.relation() == Argument::relation(argument));
    for slot in &frame.slots {
        for earlier in readings.clone() {
            for &(position, argument) in slot.iter().filter(|(_, argument)| !is_own(*argument)) {
                let mut reading = earlier.clone();
                if reading.insert(position, argument).is_none() {
                    readings.push(reading);
                }
            }
        }
    }
    readings.split_off(1)
}

fn allows(frame: &Subcategorisation, entry: &Entry, reading: &Reading) -> bool {
    let at = |position| reading.get(&position).copied();
    // The subject comes first: "the firm's staff reduction".
    let inverted =
        at(Position::Possessor).is_some() && at(Position::Compound) == Some(Argument::Subject);
    let fits = match reading.first_key_value() {
        // Whatever a frame requires, "the firm's purchase" is often about the buyer.
        Some((&position @ (Position::Possessor | Position::Compound), &argument))
            if reading.len() == 1 =>
        {
            let mut rules = entry.frames.iter().flat_map(|frame| &frame.alone);
            argument == Argument::Undergoer
                || rules.clone().all(|rule| rule.0 != position)
                || rules.any(|rule| *rule == (position, argument))
        }
        _ => {
            !frame.needs_object
                || entry.role.is_some()
                || reading.values().any(|&argument| argument == Argument::Object)
        }
    };
    fits && !inverted
}

/// Whether the reading needs a rule, and leaves out nothing without which the verb would change.
fn is_clause(frame: &Subcategorisation, role: Option<Argument>, reading: &Reading) -> bool {
    let has = |argument| reading.values().chain(&role).any(|&own| own == argument);
    let has_core = if frame.transitive {
        has(Argument::Object)
    } else {
        has(Argument::Subject) || has(Argument::Undergoer)
    };
    // An event's phrases follow it to the verb by themselves.
    let is_carried = |(position, argument): (&Position, &Argument)| {
        role.is_none() && position.relation().agrees(argument.relation())
    };
    let fits_role = match role {
        None | Some(Argument::Subject) => true,
        Some(Argument::Oblique(_)) => has(Argument::Subject) || has(Argument::Object),
        Some(_) => frame.transitive,
    };
    !frame.complex && has_core && fits_role && !reading.iter().any(is_carried)
}

/// Whether a reading holds where another does. If the mill was closed, it closed.
fn follows(reading: &Reading, other: &Reading) -> bool {
    reading.iter().all(|(position, &argument)| {
        other[position] == argument
            || (other[position], argument) == (Argument::Object, Argument::Undergoer)
    })
}
