//! The round of LR-matches: stored rules that lead from a sentence to words of the claim.

use std::rc::Rc;

use rte_syntax::rule::{Frame, Mark, Marks, Rule, RuleRelation, Template};
use rte_syntax::{Dep, Pos, Trait};

use super::candidates::{Candidate, Candidates, Key};
use super::introduction::introduce;
use super::{Claim, Closure, Grammar, Stop, definitions};
use crate::forest::{EdgeId, Forest, Match, Node, NodeId, RuleId, Shift};
use crate::logic::{Contexts, Quantifier};
use crate::store::{Snapshot, StoreError};

/// The nodes that the round may add to one sentence.
const BUDGET: usize = 1_000;

/// Applies rules towards one claim, and remembers them for explanations.
pub struct Bridge<'a> {
    pub grammar: &'a Grammar,
    pub(super) claim: &'a Claim,
    pub(super) candidates: Candidates<'a>,
    /// Numbered on from the grammar's rules.
    applied: Vec<Rc<Candidate>>,
}

/// A sentence's forest after the round.
pub struct Bridged {
    pub forest: Forest,
    /// The nodes before this index are the closure's.
    pub closure_size: usize,
    pub budget_hit: bool,
}

impl<'a> Bridge<'a> {
    /// Looks up the claim's words.
    pub fn new(
        grammar: &'a Grammar,
        snapshot: &'a Snapshot,
        claim: &'a Claim,
    ) -> Result<Self, StoreError> {
        Ok(Bridge {
            grammar,
            claim,
            candidates: Candidates::new(snapshot, claim)?,
            applied: Vec::new(),
        })
    }

    /// A rule of the grammar or of this round, and the template as it was applied.
    pub fn rule(&self, id: RuleId) -> Option<(&Rule, &Template)> {
        let (rules, index) = (self.grammar.rules(), id.0 as usize);
        match rules.get(index) {
            Some(rule) => Some((rule, &rule.template)),
            None => self
                .applied
                .get(index - rules.len())
                .map(|applied| (&*applied.rule, &applied.template)),
        }
    }

    /// For a rule that the text states, the index of the sentence that does.
    pub fn stated_in(&self, id: RuleId) -> Option<usize> {
        self.applied.get((id.0 as usize).checked_sub(self.grammar.rules().len())?)?.stated_in
    }

    /// Adds to each closure what one rule, stored or stated by another sentence, makes of its parts.
    pub fn extend(&mut self, closures: Vec<Closure>) -> Result<Vec<Bridged>, StoreError> {
        let others = closures.iter().enumerate().filter(|_| closures.len() > 1);
        let stated: Vec<_> = others
            .flat_map(|(at, closure)| definitions::stated(&closure.forest, self.claim, at))
            .map(Rc::new)
            .collect();
        let extend = |(at, closure)| {
            self.extend_one(
                closure,
                stated.iter().filter(|rule| rule.stated_in != Some(at)).cloned().collect(),
            )
        };
        closures.into_iter().enumerate().map(extend).collect()
    }

    fn extend_one(
        &mut self,
        closure: Closure,
        mut candidates: Vec<Rc<Candidate>>,
    ) -> Result<Bridged, StoreError> {
        let Closure { mut forest, stop } = closure;
        let closure_size = forest.size();
        let mut keys = vec![Key::wildcard()];
        for key in forest.nodes().flat_map(|id| Key::all(&forest, id)) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        for key in keys {
            candidates.extend(self.candidates.from(key)?.iter().cloned());
        }
        for noun in forest.nodes().map(|id| &forest[id]).filter(|node| may_be_event(node)) {
            candidates.extend(self.candidates.through_verbs(noun.word.lemma)?);
        }
        // Templates copy words, so they go first and word rules see the copies too.
        let (words, templates): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|candidate| {
            let template = &candidate.template;
            template.left().branches.is_empty()
                && template.right().is_some_and(|right| right.branches.is_empty())
        });
        for batch in [templates, words] {
            let size = forest.size();
            self.apply(&mut forest, &batch, closure_size + BUDGET);
            self.grammar.annotate_new(&mut forest, size);
        }
        let budget_hit = stop == Stop::Budget || forest.size() >= closure_size + BUDGET;
        Ok(Bridged { forest, closure_size, budget_hit })
    }

    /// In "the manager thanked the director", "the director" is not the manager, synonyms or not.
    fn confuses(&self, forest: &Forest, candidate: &Candidate) -> bool {
        let claim = &self.claim.tree;
        let definite = candidate.target.filter(|&id| {
            candidate.template.is_lexical() && Quantifier::of(claim, id) == Quantifier::Referential
        });
        definite.is_some_and(|id| {
            forest.written().any(|other| forest[other].word.lemma == claim[id].word.lemma)
        })
    }

    fn apply(&mut self, forest: &mut Forest, candidates: &[Rc<Candidate>], limit: usize) {
        let mut matches = Vec::new();
        for candidate in candidates {
            let roots =
                forest.nodes().filter(|&id| candidate.template.left().accepts(&forest[id].word));
            let found = roots.flat_map(|root| forest.matches(&candidate.template, root, |_| true));
            matches.extend(
                found.take(limit.saturating_sub(matches.len())).map(|found| (candidate, found)),
            );
        }
        let contexts = matches
            .iter()
            .any(|(candidate, _)| candidate.shift == Shift::Asserted)
            .then(|| Contexts::of(forest));
        for (candidate, found) in matches {
            let template = &candidate.template;
            let made = match contexts.as_ref().filter(|_| candidate.shift == Shift::Asserted) {
                _ if forest.size() >= limit => return,
                Some(contexts) => introduce(forest, contexts, template, &found)
                    .map(|(draft, shift)| (draft, shift, EdgeId::ROOT)),
                None => found
                    .draft(forest, template)
                    .map(|draft| (draft, candidate.shift, forest[found.root()].edge)),
            };
            let Some((draft, shift, edge)) = made else { continue };
            let id = RuleId((self.grammar.rules().len() + self.applied.len()) as u32);
            let mut derivation = found.derivation(template, id, shift);
            let changes_class = template.is_lexical()
                && word_class(draft.word.pos) != word_class(forest[found.root()].word.pos);
            derivation.trusted = !changes_class
                && !self.confuses(forest, candidate)
                && is_sound(forest, candidate, &found);
            if forest.add(draft, edge, derivation).is_some() {
                self.applied.push(candidate.clone());
            }
        }
    }
}

/// Whether a trusted rule fits its place: section 4.3's shared frame, and nothing of weight lost.
fn is_sound(forest: &Forest, candidate: &Candidate, found: &Match) -> bool {
    let (rule, root) = (&candidate.rule, &forest[found.root()]);
    let framed =
        rule.frames.is_empty() || root.word.pos != Pos::Verb || rule.frames.contains(frame(root));
    let harmless = |marks: Marks| {
        marks.contains(Mark::Idle)
            || candidate.shift == Shift::General
                && marks.contains(Mark::Optional)
                && !marks.contains(Mark::Kept)
    };
    // What holds of "every tall pilot" need not hold of Eva, though she is a pilot.
    let instance = candidate.stated_in.is_some()
        && candidate.template.right().is_some_and(|right| right.pos == Pos::Propn);
    let whole = !instance
        || root
            .links
            .iter()
            .all(|link| found.uses(forest, link.edge) || link.marks.contains(Mark::Idle));
    let mut links = (0..found.0.len()).filter_map(|slot| found.link(forest, slot));
    let takes_setting = rule.relation == RuleRelation::Derivation
        && links.any(|link| link.marks.contains(Mark::Setting));
    rule.trusted
        && framed
        && !takes_setting
        && whole
        && (candidate.shift == Shift::Asserted
            || found.lost(forest, &candidate.template).all(|link| harmless(link.marks)))
}

/// Whether a noun has dependents enough to be a verb's subject and object.
fn may_be_event(node: &Node) -> bool {
    let has = |details: &[&str]| {
        let mut relations = node.links.iter().map(|link| link.relation);
        relations.any(|it| it.dep == Dep::Nmod && details.contains(&it.detail()))
    };
    node.word.pos == Pos::Noun && has(&["of"]) && has(&["poss", "by"])
}

fn frame(verb: &Node) -> Frame {
    let has = |dep| verb.links.iter().any(|link| link.relation.dep == dep);
    match () {
        _ if has(Dep::Ccomp) => Frame::Clause,
        _ if has(Dep::Xcomp) => Frame::Open,
        _ if has(Dep::Iobj) => Frame::Ditransitive,
        _ if has(Dep::Obj) || verb.word.is(Trait::Passive) => Frame::Transitive,
        _ => Frame::Intransitive,
    }
}

fn word_class(pos: Pos) -> Pos {
    if matches!(pos, Pos::Propn | Pos::Pron) { Pos::Noun } else { pos }
}

impl Bridged {
    /// The steps of the round that made a node, latest first.
    pub fn steps(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pending = smallvec::SmallVec::<[NodeId; 4]>::from_slice(&[id]);
        std::iter::from_fn(move || {
            loop {
                let id = pending.pop()?;
                if let Some(derivation) =
                    self.forest[id].derivation.as_ref().filter(|_| id.index() >= self.closure_size)
                {
                    pending.extend_from_slice(&derivation.premises);
                    return Some(id);
                }
            }
        })
    }
}
