//! One side of a rule: a tree with variables and tests.

use enumset::EnumSet;
use ustr::Ustr;

use super::Marks;
use crate::{Dep, Pos, Relation, TENSES, Trait, Traits, Tree, Word, fold};

/// A node of a rule. On the left its parts are tests; on the right they are set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pattern {
    /// The name by which the other side refers to the node.
    pub variable: Option<Ustr>,
    /// Empty for any lemma.
    pub lemmas: Vec<Ustr>,
    /// Whether `lemmas` are the ones that do not match.
    pub excluding: bool,
    /// Empty for any part of speech.
    pub pos: EnumSet<Pos>,
    /// Traits that the word has.
    pub with: Traits,
    /// Traits that the word lacks.
    pub without: Traits,
    /// What an annotation rule says of this dependent.
    pub marks: Marks,
    /// Dependents and guards.
    pub branches: Vec<Branch>,
    /// Set by the template: on the left the node's number, on the right that of its counterpart.
    pub slot: Option<usize>,
}

/// A dependent of a pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// A guard: there must be no such dependent.
    pub absent: bool,
    /// Alternatives; the right side has just one.
    pub labels: Vec<Label>,
    /// The dependent itself.
    pub pattern: Pattern,
}

/// The relation of a branch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    /// `obl:for`
    Exact(Relation),
    /// `obl:*`, with any subtype or none.
    Family(Dep),
    /// `*`
    Any,
    /// `@X`: the relation that the variable had on the left.
    Of(Ustr),
}

impl Pattern {
    /// A literal word.
    pub fn word(lemma: &str, pos: impl Into<EnumSet<Pos>>) -> Pattern {
        Pattern { lemmas: vec![fold(lemma)], pos: pos.into(), ..Pattern::default() }
    }

    /// A variable that matches anything.
    pub fn variable(name: &str) -> Pattern {
        Pattern { variable: Some(Ustr::from(name)), ..Pattern::default() }
    }

    /// This pattern with one more dependent.
    pub fn branch(mut self, relation: impl Into<Relation>, pattern: Pattern) -> Pattern {
        self.branches.push(Branch {
            absent: false,
            labels: vec![Label::Exact(relation.into())],
            pattern,
        });
        self
    }

    /// Whether the word passes this node's own tests.
    pub fn accepts(&self, word: &Word) -> bool {
        let traits =
            if word.tense().is_empty() { word.traits } else { word.traits | Trait::Tensed };
        (self.pos.is_empty() || self.pos.contains(word.pos))
            && traits.is_superset(self.with)
            && traits.is_disjoint(self.without)
            && (self.lemmas.is_empty() || self.lemmas.contains(&word.lemma) != self.excluding)
    }

    /// Whether the node neither tests nor sets anything.
    pub(super) fn is_bare(&self) -> bool {
        self.lemmas.is_empty()
            && self.pos.is_empty()
            && (self.with | self.without).is_empty()
            && self.branches.is_empty()
    }

    /// Whether the node names the lemmas that it matches.
    pub fn is_literal(&self) -> bool {
        !self.lemmas.is_empty() && !self.excluding
    }

    /// The branches that are not guards.
    pub fn required(&self) -> impl DoubleEndedIterator<Item = &Branch> {
        self.branches.iter().filter(|branch| !branch.absent)
    }

    /// The nodes outside guards, parents before their children.
    pub fn nodes(&self) -> impl Iterator<Item = &Pattern> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.required().rev().map(|branch| &branch.pattern));
            Some(node)
        })
    }

    /// The node by which this side is looked up: its first literal other than "be", which is in
    /// too many sentences to be a key. None for a side of variables alone.
    pub fn anchor(&self) -> Option<&Pattern> {
        let literals = self.nodes().filter(|node| node.is_literal());
        literals.min_by_key(|node| node.lemmas == ["be"])
    }

    /// The word that this node of a right side makes from its counterpart on the left.
    pub fn rewrite(&self, mut word: Word) -> Word {
        if let Some(&lemma) = self.lemmas.first().filter(|&&lemma| lemma != word.lemma) {
            (word.lemma, word.form, word.value) = (lemma, Ustr::default(), None);
        }
        word.pos = self.pos.iter().next().unwrap_or(word.pos);
        if !self.with.is_disjoint(TENSES) || self.without.contains(Trait::Tensed) {
            word.traits -= TENSES;
        }
        word.traits = (word.traits | self.with) - self.without - Trait::Tensed;
        word
    }
}

impl Branch {
    /// Whether a dependent with this relation can be the branch.
    pub fn accepts(&self, relation: Relation) -> bool {
        self.labels.iter().any(|label| match *label {
            Label::Exact(exact) => exact == relation,
            Label::Family(dep) => dep == relation.dep,
            Label::Any => true,
            Label::Of(_) => false,
        })
    }
}

impl From<&Tree> for Pattern {
    fn from(tree: &Tree) -> Pattern {
        let mut head = Pattern::word(&tree.word.lemma, tree.word.pos);
        head.with = tree.word.traits;
        let children = tree.children.iter();
        children.fold(head, |head, (relation, child)| head.branch(*relation, child.into()))
    }
}
