//! CorefUD's `Entity=` brackets: `(e1-person-2` opens a mention, `e1)` closes it, `(e1-person-1)` does both.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::Token;
use crate::sentence::lineage;

/// Numbers a document's entities, from 0.
#[derive(Default)]
pub struct Chains {
    numbers: FxHashMap<String, u32>,
    count: u32,
}

impl Chains {
    /// Some corpora use the same names again in each document.
    pub fn forget_names(&mut self) {
        self.numbers = FxHashMap::default();
    }

    fn number(&mut self, name: &str) -> u32 {
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            self.count += 1;
            self.count - 1
        })
    }
}

/// The mentions of one sentence. Those that cross its bounds have no one head, and are left out.
#[derive(Default)]
pub struct Mentions {
    open: FxHashMap<String, Vec<usize>>,
    closed: Vec<(String, Range<usize>)>,
}

impl Mentions {
    /// Takes the brackets of a line that holds `words`: one, or none for an empty node.
    pub fn add(&mut self, brackets: &str, words: Range<usize>) {
        for run in brackets.split_inclusive(')') {
            let mut pieces = run.trim_end_matches(')').split('(');
            let mut name = pieces.next().unwrap_or_default();
            for opening in pieces {
                name = opening.split('-').next().unwrap_or_default();
                self.open.entry(name.to_owned()).or_default().push(words.start);
            }
            if run.ends_with(')')
                && let Some(start) = self.open.get_mut(name).and_then(Vec::pop)
            {
                self.closed.push((name.to_owned(), start..words.end));
            }
        }
    }

    /// Puts each mention's chain on its highest word. Where two share it ("Ann and Bob", "Ann"), the inner wins.
    pub fn mark(&self, tokens: &mut [Token], chains: &mut Chains) {
        if self.closed.is_empty() {
            return;
        }
        let depths: Vec<_> = (0..tokens.len()).map(|at| lineage(tokens, at).count()).collect();
        let mut earlier_parts = FxHashMap::default();
        for (name, words) in &self.closed {
            // The parts of a discontinuous mention are named `e1[1/2]` and `e1[2/2]`.
            let (name, part) = name.trim_end_matches(']').split_once('[').unwrap_or((name, ""));
            let is_last = part.split_once('/').is_none_or(|(number, total)| number == total);
            let earlier = if part.is_empty() { None } else { earlier_parts.remove(name) };
            let Some(head) =
                earlier.into_iter().chain(words.clone()).min_by_key(|&word| depths[word])
            else {
                continue;
            };
            if is_last {
                tokens[head].chain.get_or_insert_with(|| chains.number(name));
            } else {
                earlier_parts.insert(name, head);
            }
        }
    }
}
