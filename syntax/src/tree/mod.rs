//! The one tree scheme that rules are written against.

mod folding;
mod relation;
mod traits;
mod units;
mod values;
mod word;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use relation::{Dep, Relation};
pub use word::{TENSES, Trait, Traits, UNASSERTED, Word, fold};

/// A word and its dependents, with function words folded into relations and traits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// The head.
    pub word: Word,
    /// The dependents, each with its relation to the head.
    pub children: Vec<(Relation, Tree)>,
}

impl Tree {
    /// A tree of one word.
    pub fn leaf(word: Word) -> Tree {
        let children = Vec::new();
        Tree { word, children }
    }

    /// Every subtree, parents before their children.
    pub fn subtrees(&self) -> impl Iterator<Item = &Tree> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let tree = pending.pop()?;
            pending.extend(tree.children.iter().rev().map(|(_, child)| child));
            Some(tree)
        })
    }

    /// Every word, heads before their dependents.
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.subtrees().map(|tree| &tree.word)
    }

    /// The first dependent with this universal relation.
    pub fn child(&self, dep: Dep) -> Option<&Tree> {
        let found = self.children.iter().find(|(own, _)| own.dep == dep);
        found.map(|(_, child)| child)
    }

    /// A noun phrase with only the words that say which thing it is: its determiner, adjectives,
    /// compounds, numbers, possessor and phrase with "of" or 的.
    pub fn core(&self) -> Tree {
        let kept = |(relation, child): &(Relation, Tree)| match (relation.dep, relation.detail()) {
            (Dep::Nmod, "of" | "poss" | "的") if child.child(Dep::Conj).is_none() => {
                Some((*relation, child.core()))
            }
            (Dep::Nmod, "of" | "poss" | "的")
            | (Dep::Det | Dep::Amod | Dep::Compound | Dep::Flat | Dep::Nummod, _) => {
                Some((*relation, child.clone()))
            }
            _ => None,
        };
        Tree { word: self.word, children: self.children.iter().filter_map(kept).collect() }
    }

    /// Changes every word.
    pub fn edit_words(&mut self, edit: &mut impl FnMut(&mut Word)) {
        edit(&mut self.word);
        for (_, child) in &mut self.children {
            child.edit_words(edit);
        }
    }
}

/// In the notation of rules.
impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        crate::rule::Pattern::from(self).fmt(f)
    }
}
