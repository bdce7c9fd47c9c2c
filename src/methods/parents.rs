//! Distances between the words of a sentence as it was written.

use rte_syntax::{Dep, Pos};

use crate::forest::Forest;

/// The tree of a sentence. Heads have higher indices than their dependents.
pub(super) struct Parents(Vec<Place>);

struct Place {
    parent: usize,
    start: u32,
    is_verb: bool,
    /// Whether it stands where its head does, as a conjunct or an apposition.
    is_beside: bool,
}

/// The way from one word to another. The shortest is the least.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Path {
    pub links: usize,
    /// The verbs passed on the way.
    pub verbs: usize,
    /// The links that lead to a conjunct or an apposition.
    pub sideways: usize,
}

impl Parents {
    pub fn of(forest: &Forest) -> Parents {
        let place = |id| {
            let word = &forest[id].word;
            let (start, is_verb) = (word.span.start, word.pos == Pos::Verb);
            Place { parent: usize::MAX, start, is_verb, is_beside: false }
        };
        let mut places: Vec<_> = forest.written().map(place).collect();
        for id in forest.written() {
            for link in &forest[id].links {
                let child = &mut places[forest.original(link.edge).index()];
                child.parent = id.index();
                child.is_beside = matches!(link.relation.dep, Dep::Conj | Dep::Appos);
            }
        }
        Parents(places)
    }

    /// The word that starts here; a derived word starts where its source does.
    pub fn at(&self, start: u32) -> Option<usize> {
        self.0.iter().position(|place| place.start == start)
    }

    pub fn path(&self, from: usize, to: usize) -> Path {
        let (mut ends, mut path) = ([from, to], Path::default());
        while ends[0] != ends[1] {
            let lower = usize::from(ends[1] < ends[0]);
            let Place { parent, is_beside, .. } = self.0[ends[lower]];
            ends[lower] = parent;
            path.links += 1;
            path.sideways += usize::from(is_beside);
            path.verbs += usize::from(
                self.0[parent].is_verb && ends[0] != ends[1] && ![from, to].contains(&parent),
            );
        }
        path
    }
}
