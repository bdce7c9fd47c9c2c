//! Grows a sentence's forest by equivalences, and by the statements that it embeds.

use rte_syntax::Tree;
use rte_syntax::rule::{Arrow, RuleRelation};
use serde::{Deserialize, Serialize};

use super::grammar::{Active, Grammar};
use super::introduction::introduce;
use crate::forest::{Derivation, Draft, EdgeId, Forest, Match, NodeId, RuleId, Shift};
use crate::logic::{Contexts, is_asserted};

/// The paper's number of rounds of L-matches.
const ROUNDS: usize = 3;
/// The nodes that a closure may have for each word of its sentence, and beyond those.
const NODES_PER_WORD: usize = 12;
const SPARE_NODES: usize = 100;

/// Stands for the substitution of one mention for another, which no stored rule describes.
pub const COREFERENCE: RuleId = RuleId(u32::MAX);

/// Why a closure stopped growing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Saturated,
    Rounds,
    Budget,
}

/// A sentence with what follows from it by grammar alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Closure {
    pub forest: Forest,
    pub stop: Stop,
}

impl Grammar {
    /// The form in which rules meet a tree.
    pub fn canonical(&self, tree: &Tree) -> Tree {
        let forest = self.canonise(tree).forest;
        forest.current_tree(forest.current(EdgeId::ROOT))
    }

    /// The tree with its canonical form, which is the forest's current tree.
    pub(super) fn canonise(&self, tree: &Tree) -> Closure {
        Closer::new(self, tree).finish(Stop::Saturated)
    }

    /// The closure of a sentence. `substitutes` are phrases for its mentions, by their chain.
    pub fn close(&self, tree: &Tree, substitutes: &[(u32, &Tree)]) -> Closure {
        let mut closer = Closer::new(self, tree);
        closer.substitute(substitutes);
        let (mut since, mut stop) = (0, Stop::Rounds);
        for round in 0..=ROUNDS {
            let touched = closer.forest.touched_since(since);
            closer.active.annotate(&mut closer.forest, &touched);
            let size = closer.forest.size();
            if touched.is_empty() {
                stop = Stop::Saturated;
                break;
            } else if round < ROUNDS {
                closer.round(&touched, since);
            }
            since = size;
        }
        closer.finish(stop)
    }
}

struct Closer<'a> {
    active: Active<'a>,
    forest: Forest,
    budget: usize,
}

impl<'a> Closer<'a> {
    fn new(grammar: &'a Grammar, tree: &Tree) -> Self {
        let forest = Forest::new(tree);
        let budget = forest.size() * NODES_PER_WORD + SPARE_NODES;
        let mut closer = Closer { active: Active::new(grammar), forest, budget };
        closer.canonise_since(0);
        if closer.is_full() {
            // Rules that never settle give no canonical form, so the sentence stays as written.
            return Closer { active: Active::new(grammar), forest: Forest::new(tree), budget: 0 };
        }
        closer
    }

    fn finish(self, stop: Stop) -> Closure {
        Closure { stop: if self.is_full() { Stop::Budget } else { stop }, forest: self.forest }
    }

    fn is_full(&self) -> bool {
        self.forest.size() >= self.budget
    }

    /// Replaces each new node by its canonical form, dependents before their heads.
    fn canonise_since(&mut self, size: usize) {
        let grammar = self.active.grammar;
        for id in self.forest.nodes_since(size).collect::<Vec<_>>() {
            if self.is_full() {
                return;
            }
            let (forest, size) = (&self.forest, self.forest.size());
            let lossless = |(rule, found): &(RuleId, Match)| {
                found.lost(forest, &grammar[*rule].template).next().is_none()
            };
            let first = self.active.matches(forest, RuleRelation::Canonical, id).find(lossless);
            if first.is_some_and(|(rule, found)| self.replace(rule, &found)) {
                self.forest.supersede(id);
                self.canonise_since(size);
            }
        }
    }

    /// Section 3.3: a copy of each phrase becomes an alternative to the mentions of its chain.
    fn substitute(&mut self, substitutes: &[(u32, &Tree)]) {
        let size = self.forest.size();
        for id in self.forest.nodes().collect::<Vec<_>>() {
            let mention = self.forest[id].clone();
            for (_, phrase) in
                substitutes.iter().filter(|(chain, _)| mention.word.chain == Some(*chain))
            {
                let derivation = Derivation {
                    rule: COREFERENCE,
                    premises: [id].into_iter().collect(),
                    shift: Shift::Equal,
                    trusted: true,
                };
                if phrase.word.lemma != mention.word.lemma || !phrase.children.is_empty() {
                    self.forest.add(
                        Draft::standing_for(phrase, &mention),
                        mention.edge,
                        derivation,
                    );
                }
            }
        }
        self.canonise_since(size);
    }

    /// Finds all matches that hold a node newer than `since`, then applies them.
    fn round(&mut self, roots: &[NodeId], since: usize) {
        let (grammar, size) = (self.active.grammar, self.forest.size());
        let mut matches = Vec::new();
        for &root in roots {
            let is_new = |(rule, found): &(RuleId, Match)| {
                found.premises(&grammar[*rule].template).any(|id| id.index() >= since)
            };
            matches.extend(
                self.active
                    .matches(&self.forest, RuleRelation::Syntactic, root)
                    .filter(is_new)
                    .take(self.budget),
            );
        }
        let introduces = |rule: RuleId| grammar[rule].template.arrow() == Some(Arrow::Introduces);
        let contexts =
            matches.iter().any(|(rule, _)| introduces(*rule)).then(|| Contexts::of(&self.forest));
        for (rule, found) in matches {
            let template = &grammar[rule].template;
            if self.is_full() {
                break;
            } else if let Some(contexts) = contexts.as_ref().filter(|_| introduces(rule)) {
                if let Some((draft, shift)) = introduce(&self.forest, contexts, template, &found) {
                    self.forest.add(draft, EdgeId::ROOT, found.derivation(template, rule, shift));
                }
            } else if found.lost(&self.forest, template).next().is_none() {
                self.replace(rule, &found);
            }
        }
        self.canonise_since(size);
    }

    /// Applies an equivalence, and says whether that added anything. One-way rules need a context
    /// that only a claim can give, so the grammar passes them over.
    fn replace(&mut self, rule: RuleId, found: &Match) -> bool {
        let template = &self.active.grammar[rule].template;
        let Some(draft) =
            found.draft(&self.forest, template).filter(|_| template.arrow() == Some(Arrow::Equals))
        else {
            return false;
        };
        let edge = self.forest[found.root()].edge;
        let mentioned = edge == EdgeId::ROOT && !is_asserted(&self.forest, found.root());
        let shift = if mentioned { Shift::Mentioned } else { Shift::Equal };
        self.forest.add(draft, edge, found.derivation(template, rule, shift)).is_some()
    }
}
