//! Proofs: chains of trusted steps from something that the text asserts to a claim or its denial.

mod aligner;
mod clash;
mod flaw;
mod licence;
mod likeness;
mod steps;

use rte_syntax::Word;
use rte_syntax::rule::Mark;

pub use aligner::Alignment;
pub use flaw::Flaw;
pub use licence::may_be_added;
pub use likeness::{Likeness, parts};
pub use steps::{Action, Step, rule_of};

use crate::forest::NodeId;
use crate::inference::{Bridge, Bridged, COREFERENCE, Claim};
use crate::label::Label;
use crate::logic::Contexts;

/// How often a claim may be halved, so that it may draw on several sentences.
pub const MAX_HALVINGS: usize = 3;

/// A sentence of the text, searched for one claim.
pub struct Searched {
    pub passage: usize,
    /// Its index in the passage.
    pub sentence: usize,
    pub text: Bridged,
    pub contexts: Contexts,
}

/// A claim, or its denial, shown from the text.
pub struct Proof {
    /// Entailment or contradiction.
    pub label: Label,
    /// Indices of the searched sentences that it uses.
    pub sentences: Vec<usize>,
    /// The nodes that are laid over the claim, each with the index of its sentence.
    pub aligned: Vec<(usize, NodeId)>,
    pub mentions: Vec<Substitution>,
    pub steps: Vec<Step>,
}

/// A mention that a proof replaces by a phrase from elsewhere.
pub struct Substitution {
    /// The index of the searched sentence.
    pub sentence: usize,
    pub mention: Word,
    /// The head of the phrase.
    pub phrase: Word,
}

/// How a claim fares against the sentences searched.
pub struct Finding {
    pub proof: Option<Proof>,
    /// A denial by a passage other than those that prove the claim.
    pub dissent: Option<Proof>,
    /// The cheapest alignment of the claim, and the index of its sentence.
    pub closest: Option<(usize, Alignment)>,
    /// The cheapest alignment of the claim's denial, if either side has a negation.
    pub closest_denial: Option<(usize, Alignment)>,
}

/// Looks for proofs in the sentences that a bridge has searched.
pub struct Prover<'a> {
    pub bridge: &'a Bridge<'a>,
    pub searched: &'a [Searched],
    /// How many of the first sentences may be the closest.
    pub focus: usize,
}

impl Prover<'_> {
    /// Proves the claim, or else its denial; an inconsistent passage still entails what it says.
    pub fn examine(&self, claim: &Claim) -> Finding {
        let everywhere: Vec<_> = (0..self.searched.len()).collect();
        let mut finding = self.attempt(claim, &everywhere, MAX_HALVINGS);
        if let Some(proof) = finding.proof.as_ref().filter(|proof| proof.label == Label::Entailment)
        {
            let used = |at: &usize| {
                proof
                    .sentences
                    .iter()
                    .any(|&own| self.searched[own].passage == self.searched[*at].passage)
            };
            let mut others: Vec<_> = everywhere.into_iter().filter(|at| !used(at)).collect();
            others.sort_by_key(|&at| self.searched[at].passage);
            let passages =
                others.chunk_by(|&a, &b| self.searched[a].passage == self.searched[b].passage);
            let mut proofs =
                passages.filter_map(|passage| self.attempt(claim, passage, MAX_HALVINGS).proof);
            finding.dissent = proofs.find(|proof| proof.label == Label::Contradiction);
        }
        finding
    }

    fn attempt(&self, claim: &Claim, among: &[usize], halvings: usize) -> Finding {
        let alignments = self.alignments(claim, among);
        let mut finding = Finding {
            proof: None,
            dissent: None,
            closest: alignments.iter().find(|(at, _)| *at < self.focus).cloned(),
            closest_denial: None,
        };
        let proved = alignments.iter().find(|(_, alignment)| alignment.is_proof());
        finding.proof = proved.map(|found| self.proof(Label::Entailment, claim, found));
        if finding.proof.is_some() {
            return finding;
        }
        let halves = (halvings > 0).then(|| claim.halves(self.bridge.grammar)).flatten();
        finding.proof = halves.and_then(|halves| {
            join(halves.map(|half| self.attempt(&half, among, halvings - 1).proof))
        });
        if finding.proof.is_some() {
            return finding;
        }

        let negated = claim.tree.has_mark(Mark::Negates)
            || among.iter().any(|&at| self.searched[at].text.forest.has_mark(Mark::Negates));
        for denial in negated.then(|| claim.denials(self.bridge.grammar)).into_iter().flatten() {
            let alignments = self.alignments(&denial, among);
            if finding.proof.is_none() {
                let proved = alignments.iter().find(|(_, alignment)| alignment.is_proof());
                finding.proof =
                    proved.map(|found| self.proof(Label::Contradiction, &denial, found));
            }
            finding.closest_denial = finding
                .closest_denial
                .take()
                .into_iter()
                .chain(alignments.into_iter().filter(|(at, _)| *at < self.focus))
                .min_by_key(|(_, alignment)| alignment.cost());
        }
        if finding.proof.is_none() {
            let clash = alignments
                .iter()
                .find(|(at, alignment)| alignment.is_clash(&self.searched[*at].text, claim));
            finding.proof = clash.map(|found| self.proof(Label::Contradiction, claim, found));
        }
        if finding.proof.is_none() && negated && halvings > 0 {
            let parts = claim.corollaries(self.bridge.grammar).into_iter().flatten();
            let mut proofs = parts.filter_map(|part| self.attempt(&part, among, 0).proof);
            finding.proof = proofs.find(|proof| proof.label == Label::Contradiction);
        }
        finding
    }

    /// The best alignment with each sentence, cheapest first.
    fn alignments(&self, claim: &Claim, among: &[usize]) -> Vec<(usize, Alignment)> {
        let best = |&at: &usize| {
            Some((
                at,
                Alignment::best(&self.searched[at].text, &self.searched[at].contexts, claim)?,
            ))
        };
        let mut alignments: Vec<_> = among.iter().filter_map(best).collect();
        alignments.sort_by_key(|(_, alignment)| alignment.cost());
        alignments
    }

    fn proof(&self, label: Label, claim: &Claim, (at, alignment): &(usize, Alignment)) -> Proof {
        let text = &self.searched[*at].text;
        let (steps, derived) = steps::explain(self.bridge, text, claim, alignment);
        let substitution = |id: NodeId| {
            let derivation = text.forest[id]
                .derivation
                .as_ref()
                .filter(|derivation| derivation.rule == COREFERENCE)?;
            Some(Substitution {
                sentence: *at,
                mention: text.forest[derivation.premises[0]].word,
                phrase: text.forest[id].word,
            })
        };
        let mentions = derived.iter().copied().filter_map(substitution).collect();
        let defining = derived
            .iter()
            .filter_map(|&id| self.bridge.stated_in(text.forest[id].derivation.as_ref()?.rule));
        let aligned = alignment.nodes(*at).collect();
        Proof { label, sentences: defining.chain([*at]).collect(), aligned, mentions, steps }
    }
}

/// Both halves prove the whole, and either's denial denies it.
fn join(halves: [Option<Proof>; 2]) -> Option<Proof> {
    match halves {
        [Some(denial), _] | [_, Some(denial)] if denial.label == Label::Contradiction => {
            Some(denial)
        }
        [Some(mut first), Some(second)] => {
            first.sentences.extend(second.sentences);
            first.aligned.extend(second.aligned);
            first.mentions.extend(second.mentions);
            first.steps.extend(second.steps);
            Some(first)
        }
        _ => None,
    }
}
