//! Finds the phrases of a forest that stand where a statement has its variables.

use std::collections::BTreeSet;

use rte_syntax::rule::Mark;
use rte_syntax::{Dep, Pos, Span, Tree, Word};

use crate::forest::{Forest, Link, NodeId};
use crate::inference::{Bridged, Claim};
use crate::plain::Variable;
use crate::proof::Likeness;

/// The most ways to fill the blanks that are tried in one sentence.
const MAX_FILLINGS: usize = 64;

/// A node for each variable, in the variables' order.
pub(super) type Filling = Vec<NodeId>;

/// The ways to fill the blanks, those with names first. Whether one is true is for the prover.
pub(super) fn fillings(text: &Bridged, claim: &Claim, variables: &[Variable]) -> Vec<Filling> {
    if variables.is_empty() {
        return vec![Filling::new()];
    }
    let (binder, forest) = (Binder { text, claim, variables }, &text.forest);
    let found = forest.nodes().flat_map(|node| binder.under(node, claim.root)).take(MAX_FILLINGS);
    let in_order = found.map(|mut bound| {
        bound.sort_unstable();
        bound.into_iter().map(|(_, node)| node).collect::<Filling>()
    });
    let mut fillings: Vec<_> = in_order.filter(|it| it.len() == variables.len()).collect();
    let vagueness = |&node: &NodeId| match forest[node].word.pos {
        Pos::Propn => 0,
        Pos::Pron => 3,
        _ => 1,
    };
    fillings.sort_by_key(|it| (it.iter().map(vagueness).sum::<u32>(), it.clone()));
    fillings.dedup();
    fillings
}

/// For each thing of a filling, the words that mention it. A pronoun and its antecedent have one
/// place, and "Oslo, the capital" and "President Lind" have two words for one thing.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mentions(Vec<BTreeSet<Span>>);

impl Mentions {
    pub fn of(forest: &Forest, filling: &Filling) -> Mentions {
        let words = |&node: &NodeId| {
            let links = forest[node].links.iter();
            let beside = links.filter(|it| matches!(it.relation.dep, Dep::Appos | Dep::Compound));
            let nodes = beside.map(|link| forest.original(link.edge)).chain([node]);
            nodes.map(|node| forest[node].word.span).collect()
        };
        Mentions(filling.iter().map(words).collect())
    }

    /// Whether both are of the same things, which should give one hit.
    pub fn are(&self, other: &Mentions) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| !ours.is_disjoint(theirs))
    }
}

/// The statement with a phrase in each blank.
pub(super) fn filled(statement: &Tree, variables: &[Variable], phrases: &[Tree]) -> Tree {
    let mut tree = Tree::leaf(statement.word);
    if let Some(at) = blank(&statement.word, variables) {
        tree = phrases[at].clone();
        // The statement's word order decides what scopes over what.
        tree.edit_words(&mut |word| word.span = statement.word.span);
    }
    let children = statement.children.iter();
    tree.children.extend(children.map(|(role, child)| (*role, filled(child, variables, phrases))));
    tree
}

fn blank(word: &Word, variables: &[Variable]) -> Option<usize> {
    variables.iter().position(|variable| word.lemma.is_empty() && variable.span == word.span)
}

/// The alternatives at the end of a link. Of a placeholder, only an antecedent will do.
fn phrases(forest: &Forest, link: &Link) -> impl Iterator<Item = NodeId> {
    let is_placeholder = link.marks.contains(Mark::Placeholder);
    forest.targets(link.edge).filter(move |&id| !is_placeholder || forest[id].word.pos != Pos::Pron)
}

struct Binder<'a> {
    text: &'a Bridged,
    claim: &'a Claim,
    variables: &'a [Variable],
}

impl Binder<'_> {
    /// The ways to bind the variables at and below a word of the claim, if a node is that word.
    fn under(&self, node: NodeId, id: NodeId) -> Vec<Vec<(usize, NodeId)>> {
        let (forest, word) = (&self.text.forest, &self.claim.tree[id].word);
        let mut ways = match blank(word, self.variables) {
            Some(at) if self.can_fill(node, &self.variables[at]) => vec![vec![(at, node)]],
            None if Likeness::of(&forest[node].word, word).covers() => vec![Vec::new()],
            _ => return Vec::new(),
        };
        for wanted in &self.claim.tree[id].links {
            let child = self.claim.child(wanted);
            if !self.has_blank(child) {
                continue;
            }
            let links = forest[node].links.iter().filter(|it| it.relation.agrees(wanted.relation));
            let targets = links.flat_map(|link| phrases(forest, link));
            let below: Vec<_> = targets.flat_map(|target| self.under(target, child)).collect();
            let joined =
                ways.iter().flat_map(|way| below.iter().map(move |it| [&way[..], it].concat()));
            ways = joined.take(MAX_FILLINGS).collect();
        }
        ways
    }

    fn has_blank(&self, id: NodeId) -> bool {
        let node = &self.claim.tree[id];
        blank(&node.word, self.variables).is_some()
            || node.links.iter().any(|link| self.has_blank(self.claim.child(link)))
    }

    /// A blank takes a phrase as the text has it, not what a rule made of it.
    fn can_fill(&self, node: NodeId, variable: &Variable) -> bool {
        let word = &self.text.forest[node].word;
        matches!(word.pos, Pos::Noun | Pos::Propn | Pos::Pron | Pos::Num)
            && variable.kind.is_none_or(|kind| word.entity == Some(kind))
            && self.text.steps(node).next().is_none()
    }
}
