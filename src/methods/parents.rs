//! Distances between the words of a sentence as it was written.

use rte_syntax::{Dep, Pos};

use super::written::{self, Written};
use crate::forest::Forest;

/// The tree of a sentence. Heads have higher indices than their dependents.
pub(super) struct Parents<'a>(Vec<Written<'a>>);

/// The way from one word to another. The shortest is the least.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Path {
    pub links: usize,
    /// The verbs passed on the way.
    pub verbs: usize,
    /// The links that lead to a conjunct or an apposition.
    pub sideways: usize,
}

impl<'a> Parents<'a> {
    pub fn of(forest: &'a Forest) -> Self {
        Parents(written::words(forest))
    }

    /// The word that starts here; a derived word starts where its source does.
    pub fn at(&self, start: u32) -> Option<usize> {
        self.0.iter().position(|own| own.word.span.start == start)
    }

    pub fn path(&self, from: usize, to: usize) -> Path {
        let (mut ends, mut path) = ([from, to], Path::default());
        while ends[0] != ends[1] {
            let lower = usize::from(ends[1] < ends[0]);
            let Written { head: Some(head), relation, .. } = self.0[ends[lower]] else { break };
            ends[lower] = head;
            let is_passed = ends[0] != ends[1] && ![from, to].contains(&head);
            path.links += 1;
            path.sideways += usize::from(matches!(relation.dep, Dep::Conj | Dep::Appos));
            path.verbs += usize::from(is_passed && self.0[head].word.pos == Pos::Verb);
        }
        path
    }
}
