//! What a search gives: hits in their order, and counts of their bindings.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::Error;
use crate::{Basis, Label, Step};

/// A sentence that entails the statement, or contradicts it, with the blanks filled in one way.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hit {
    /// Relative to the working folder, if it is within that.
    pub file: PathBuf,
    /// Where the sentence begins, from 1.
    pub line: u64,
    /// As it stands in the file.
    pub sentence: String,
    /// The name of each variable, and its phrase.
    #[serde(serialize_with = "as_map")]
    pub bindings: Vec<(String, String)>,
    /// Entailment, or contradiction if that was asked for.
    pub label: Label,
    /// A proof, or an estimate if likely hits were asked for.
    pub basis: Basis,
    /// That of the label.
    pub probability: f32,
    /// Those of the proof.
    pub steps: Vec<Step>,
}

fn as_map<S: Serializer>(bindings: &[(String, String)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(bindings.iter().map(|(name, phrase)| (name, phrase)))
}

/// Passes proved hits on as they come, and keeps the likely ones to sort them.
pub(super) struct Ranking<'a, F> {
    each: F,
    stop: Option<&'a AtomicBool>,
    room: usize,
    likely: Vec<Hit>,
    pub is_done: bool,
}

impl<'a, F: FnMut(Hit) -> ControlFlow<()>> Ranking<'a, F> {
    pub fn new(limit: Option<usize>, stop: Option<&'a AtomicBool>, each: F) -> Self {
        let room = limit.unwrap_or(usize::MAX);
        Ranking { each, stop, room, likely: Vec::new(), is_done: room == 0 }
    }

    pub fn add(&mut self, hits: Vec<Hit>) {
        self.is_done |= self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed));
        for hit in hits {
            if hit.basis == Basis::Proof { self.give(hit) } else { self.likely.push(hit) }
        }
        if self.likely.len() / 2 > self.room {
            self.sort();
        }
    }

    pub fn finish(mut self) {
        self.sort();
        std::mem::take(&mut self.likely).into_iter().for_each(|hit| self.give(hit));
    }

    fn sort(&mut self) {
        self.likely.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        self.likely.truncate(self.room);
    }

    fn give(&mut self, hit: Hit) {
        if !self.is_done {
            self.room -= 1;
            self.is_done = (self.each)(hit).is_break() || self.room == 0;
        }
    }
}

/// How many hits there are for each value of some variables.
pub struct Counts {
    variables: Vec<String>,
    /// By folded phrases, so that "The firm" and "the firm" are one.
    groups: FxHashMap<Vec<String>, Count>,
}

/// The hits that agree in the counted variables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Count {
    /// The name of each counted variable, and its phrase as the first hit has it.
    #[serde(serialize_with = "as_map")]
    pub bindings: Vec<(String, String)>,
    /// How many hits there are.
    pub count: usize,
}

impl Counts {
    pub(super) fn new(variables: Vec<String>, by: &[String]) -> Result<Counts, Error> {
        let named = |name: &String| {
            let same = |own: &&String| {
                own.trim_start_matches('?').eq_ignore_ascii_case(name.trim_start_matches('?'))
            };
            let missing = || Error::Statement(format!("the statement has no variable `{name}`"));
            variables.iter().find(same).cloned().ok_or_else(missing)
        };
        let chosen = by.iter().map(named).collect::<Result<Vec<_>, _>>()?;
        let variables = if chosen.is_empty() { variables } else { chosen };
        Ok(Counts { variables, groups: FxHashMap::default() })
    }

    /// The variables that are counted.
    pub(crate) fn variables(&self) -> &[String] {
        &self.variables
    }

    /// Counts a hit.
    pub fn add(&mut self, hit: &Hit) {
        let bound = |name| hit.bindings.iter().find(|(own, _)| own == name).cloned();
        let bindings: Vec<_> = self.variables.iter().filter_map(bound).collect();
        let key = bindings.iter().map(|(_, phrase)| phrase.to_lowercase()).collect();
        self.groups.entry(key).or_insert(Count { bindings, count: 0 }).count += 1;
    }

    /// The groups, the largest first.
    pub fn ranked(self) -> Vec<Count> {
        let mut groups: Vec<_> = self.groups.into_values().collect();
        groups.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.bindings.cmp(&b.bindings)));
        groups
    }
}
