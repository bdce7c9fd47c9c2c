//! Unfolds an alignment into steps on explicit trees, each with its rule.

use std::collections::BTreeSet;

use rte_syntax::rule::{Mark, Marks, Rule, Template};
use rte_syntax::{Dep, Relation, Tree, Word};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::aligner::Pairing;
use super::{Alignment, Likeness, licence};
use crate::forest::{Derivation, EdgeId, Forest, Link, NodeId, Shift};
use crate::inference::{Bridge, Bridged, COREFERENCE, Claim};
use crate::logic::Direction;
use crate::store::BUILTIN;

/// One step of a proof.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Step {
    /// What `rte rules disable` takes.
    pub rule_id: String,
    /// The rule in its notation.
    pub rule: String,
    /// Such as `builtin`, `wordnet` or `user`.
    pub source: String,
    /// The sentence after the step.
    pub sentence: String,
    /// What was done, for checking a proof without trusting the engine.
    #[doc(hidden)]
    #[serde(skip)]
    pub action: Action,
    #[doc(hidden)]
    #[serde(skip)]
    pub before: Tree,
    #[doc(hidden)]
    #[serde(skip)]
    pub after: Tree,
}

/// The kinds of step.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// The template rewrites the tree before into the tree after.
    Apply(Template),
    /// The template, an equivalence, rewrites the tree after into the tree before.
    Undo(Template),
    /// A phrase gives way to another that refers to the same thing.
    Substitute,
    /// A name or a value gives way to the claim's.
    Reword,
    /// A dependent of the text is left out.
    Drop,
    /// A dependent of the claim is put in.
    Add,
}

/// The steps from the sentence to the claim as written, and the derived nodes that they pass.
pub(super) fn explain(
    bridge: &Bridge,
    text: &Bridged,
    claim: &Claim,
    alignment: &Alignment,
) -> (Vec<Step>, BTreeSet<NodeId>) {
    let mut walk = Walk::new(bridge, &text.forest);
    walk.derive(alignment.pairings.iter().map(|pairing| pairing.text), text.closure_size);
    for pairing in &alignment.pairings {
        // The claim's operators license the rest, so they come first.
        walk.edit(claim, pairing, true);
        walk.derive([pairing.text], text.forest.size());
        walk.reword(
            text.forest[pairing.text].edge,
            &text.forest[pairing.text].word,
            claim.tree[pairing.claim].word,
        );
        walk.edit(claim, pairing, false);
    }
    let mut canonised = Walk::new(bridge, &claim.written);
    canonised.derive(
        reachable(&claim.written, claim.written.current(EdgeId::ROOT)),
        claim.written.size(),
    );
    let undone = canonised.steps.into_iter().rev().map(|step| {
        let action = match step.action {
            Action::Apply(template) => Action::Undo(template),
            other => other,
        };
        Step {
            sentence: step.before.sentence(),
            action,
            before: step.after,
            after: step.before,
            ..step
        }
    });
    // A text that is worded like the claim need not go to the canonical form and back.
    let mut steps = walk.steps;
    for step in undone {
        if steps
            .pop_if(|last| last.rule_id == step.rule_id && last.before.sentence() == step.sentence)
            .is_none()
        {
            steps.push(step);
        }
    }
    (steps, walk.done)
}

fn reachable(forest: &Forest, id: NodeId) -> Vec<NodeId> {
    let below =
        forest[id].links.iter().flat_map(|link| reachable(forest, forest.current(link.edge)));
    below.chain([id]).collect()
}

/// One tree of a forest, changed a step at a time.
struct Walk<'a> {
    bridge: &'a Bridge<'a>,
    forest: &'a Forest,
    chosen: FxHashMap<EdgeId, NodeId>,
    dropped: FxHashSet<EdgeId>,
    /// By the edge of their head.
    added: Vec<(EdgeId, Relation, Tree)>,
    reworded: FxHashMap<EdgeId, Word>,
    done: BTreeSet<NodeId>,
    steps: Vec<Step>,
}

impl<'a> Walk<'a> {
    fn new(bridge: &'a Bridge, forest: &'a Forest) -> Self {
        let (chosen, dropped, added, reworded, done, steps) = Default::default();
        Walk { bridge, forest, chosen, dropped, added, reworded, done, steps }
    }

    fn tree(&self, edge: EdgeId) -> Tree {
        let node = &self.forest
            [self.chosen.get(&edge).copied().unwrap_or_else(|| self.forest.original(edge))];
        let kept = node.links.iter().filter(|link| !self.dropped.contains(&link.edge));
        let added = self
            .added
            .iter()
            .filter(|(head, ..)| *head == edge)
            .map(|(_, relation, tree)| (*relation, tree.clone()));
        let children =
            kept.map(|link| (link.relation, self.tree(link.edge))).chain(added).collect();
        Tree { word: self.reworded.get(&edge).copied().unwrap_or(node.word), children }
    }

    fn step(
        &mut self,
        (id, rule, source): (&str, String, &str),
        action: Action,
        change: impl FnOnce(&mut Self),
    ) {
        let before =
            self.steps.last().map_or_else(|| self.tree(EdgeId::ROOT), |last| last.after.clone());
        change(self);
        let after = self.tree(EdgeId::ROOT);
        if before != after {
            let sentence = after.sentence();
            self.steps.push(Step {
                rule_id: id.into(),
                rule,
                source: source.into(),
                sentence,
                action,
                before,
                after,
            });
        }
    }

    /// Applies, oldest first, the rules that these nodes rest on, as far as the forest had `size`.
    fn derive(&mut self, nodes: impl IntoIterator<Item = NodeId>, size: usize) {
        let (bridge, forest) = (self.bridge, self.forest);
        for id in forest.ancestry(nodes).into_iter().filter(|id| id.index() < size) {
            let Some(derivation) = forest[id].derivation.as_ref().filter(|_| self.done.insert(id))
            else {
                continue;
            };
            let applied = bridge.rule(derivation.rule);
            self.step(
                rule_of(bridge, forest, id, derivation),
                applied.map_or(Action::Substitute, |(_, template)| Action::Apply(template.clone())),
                |walk| _ = walk.chosen.insert(forest[id].edge, id),
            );
        }
    }

    fn reword(&mut self, edge: EdgeId, ours: &Word, theirs: Word) {
        let (id, arrow) = match Likeness::of(ours, &theirs) {
            Likeness::Same if ours.value.is_some() && ours.form != theirs.form => {
                ("quantity", "<=>")
            }
            Likeness::Within => ("quantity", "=>"),
            Likeness::Contains => ("quantity", "<="),
            Likeness::Disjoint => ("quantity", "><"),
            Likeness::ShortName => ("short-name", "<=>"),
            _ => return,
        };
        let rule = format!("{} {arrow} {}", ours.form, theirs.form);
        self.step((id, rule, BUILTIN), Action::Reword, |walk| {
            _ = walk.reworded.insert(edge, Word { span: ours.span, ..theirs })
        });
    }

    /// Drops and adds either the quantifiers of a pair, or its other dependents. Articles stay.
    fn edit(&mut self, claim: &Claim, pairing: &Pairing, quantifiers: bool) {
        let (forest, grammar) = (self.forest, self.bridge.grammar);
        let is_due = |link: Link| {
            let article = link.marks.contains(Mark::IdleIfDown)
                || link.marks.contains(Mark::Idle) && link.relation.dep == Dep::Det;
            !article && quantifiers != link.marks.is_disjoint(Mark::HeadDown | Mark::HeadFlat)
        };
        let either_way = |licence: fn(Marks, Direction) -> Marks, marks| {
            licence(marks, Direction::Up) | licence(marks, Direction::Down)
        };
        for &at in &pairing.dropped {
            let link = forest[pairing.text].links[at];
            if is_due(link) {
                let reason = grammar.reason(
                    forest,
                    pairing.text,
                    at,
                    either_way(licence::to_drop, link.marks),
                );
                self.step(reason_for(reason), Action::Drop, |walk| {
                    _ = walk.dropped.insert(link.edge)
                });
            }
        }
        for &at in &pairing.added {
            let link = claim.tree[pairing.claim].links[at];
            if is_due(link) {
                let reason = grammar.reason(
                    &claim.tree,
                    pairing.claim,
                    at,
                    either_way(licence::to_add, link.marks),
                );
                let mut phrase = claim.tree.current_tree(claim.child(&link));
                let (head, early) = (
                    forest[pairing.text].word.span,
                    phrase.word.span < claim.tree[pairing.claim].word.span,
                );
                phrase.word.span.start =
                    if early { head.start.saturating_sub(1) } else { u32::MAX };
                self.step(reason_for(reason), Action::Add, |walk| {
                    walk.added.push((forest[pairing.text].edge, link.relation, phrase))
                });
            }
        }
    }
}

/// The id, the notation and the source of the rule that derived a node.
pub fn rule_of<'a>(
    bridge: &'a Bridge,
    forest: &Forest,
    id: NodeId,
    derivation: &Derivation,
) -> (&'a str, String, &'a str) {
    if let Some((rule, _)) = bridge.rule(derivation.rule) {
        return named(rule, derivation.shift == Shift::Specific);
    }
    debug_assert_eq!(derivation.rule, COREFERENCE);
    let [mention, phrase] = [derivation.premises[0], id].map(|node| forest[node].word.form);
    ("coreference", format!("{mention} = {phrase}"), BUILTIN)
}

fn named(rule: &Rule, backwards: bool) -> (&str, String, &str) {
    let note = if backwards { ", from right to left under a negation or quantifier" } else { "" };
    (&rule.id, format!("{}{note}", rule.template), rule.source.as_str())
}

/// A mark that came from a rule rooted higher up cannot be traced from its own head.
fn reason_for(rule: Option<&Rule>) -> (&str, String, &str) {
    rule.map_or(("modifier", "_(*=_{optional})".into(), BUILTIN), |rule| named(rule, false))
}
