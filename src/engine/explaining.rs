//! The reasons in a claim's verdict: its evidence, and its steps or the words that lack support.

use std::collections::BTreeSet;

use super::examiner::Examiner;
use super::rules::Weighed;
use super::{Basis, ClaimVerdict, Evidence, Excerpt, Source};
use crate::label::Label;
use crate::methods::Coverage;
use crate::proof::{Finding, Proof, Searched};

impl Examiner<'_> {
    pub fn explain(
        &self,
        excerpt: Excerpt,
        coverage: &Coverage,
        searched: &[Searched],
        finding: Finding,
        Weighed { label, basis, probabilities, features, explanation }: Weighed,
    ) -> ClaimVerdict {
        let mut verdict = ClaimVerdict {
            label: Some(label),
            basis,
            probabilities,
            explanation,
            features,
            ..ClaimVerdict::skipped(excerpt)
        };
        if basis == Basis::Proof {
            let proofs: Vec<_> = finding.proof.into_iter().chain(finding.dissent).collect();
            let places: BTreeSet<_> =
                proofs.iter().flat_map(|it| self.used_by(it, searched)).collect();
            verdict
                .evidence
                .extend(places.into_iter().map(|(passage, at)| self.evidence(passage, at)));
            verdict.steps.extend(proofs.into_iter().flat_map(|proof| proof.steps));
        } else {
            let related = coverage.uncovered().count() < coverage.claim.content().count();
            let used = coverage.searched.iter().filter(|_| related);
            verdict.evidence.extend(used.map(|it| self.evidence(it.passage, it.sentence)));
            verdict.unsupported = self.unsupported(coverage, &finding, label);
        }
        verdict
    }

    pub fn evidence(&self, passage: usize, sentence: usize) -> Evidence {
        let Source { id, reading } = self.passages[passage];
        let excerpt = reading.excerpt(reading.sentences[sentence].span());
        Evidence { passage: id.to_owned(), excerpt }
    }

    fn unsupported(&self, coverage: &Coverage, finding: &Finding, label: Label) -> Vec<Excerpt> {
        let mut words: Vec<_> = coverage.uncovered().collect();
        if words.is_empty() && label != Label::Entailment {
            // Every word is there, so what fails is how they are put together.
            let flaws = finding.closest.iter().flat_map(|(_, alignment)| alignment.flaws());
            words.extend(flaws.map(|(_, word)| word));
        }
        let spans = words.into_iter().map(|word| coverage.claim.tree[word].word.span);
        let spans: BTreeSet<_> = spans.filter(|span| span.start < span.end).collect();
        spans.into_iter().map(|span| self.hypothesis.excerpt(span)).collect()
    }

    /// The passage and sentence of all that a proof uses, antecedents included.
    fn used_by(&self, proof: &Proof, searched: &[Searched]) -> Vec<(usize, usize)> {
        let antecedents = proof.mentions.iter().filter_map(|substitution| {
            let passage = searched[substitution.sentence].passage;
            let mut referents =
                self.passages[passage].reading.referents.substitutes(&substitution.mention);
            referents
                .find(|referent| referent.tree.word.lemma == substitution.phrase.lemma)
                .map(|referent| (passage, referent.sentence))
        });
        let own = proof.sentences.iter().map(|&at| (searched[at].passage, searched[at].sentence));
        own.chain(antecedents).collect()
    }
}
