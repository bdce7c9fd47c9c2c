//! The engine's answer, as `rte run --format jsonl` prints it.

use rte_syntax::Span;
use serde::{Serialize, Serializer};
use strum::Display;

use super::Consultation;
use crate::label::{Label, Probabilities};
use crate::methods::Explanation;
use crate::proof::Step;

/// Whether a text supports a hypothesis.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// Entailment if every claim is entailed, and contradiction if any is contradicted.
    pub label: Label,
    /// A proof only if proofs settle the label.
    pub basis: Basis,
    /// That of entailment is the weakest claim's.
    pub probabilities: Probabilities,
    /// Whether the search was cut short somewhere, so that a proof may have been missed.
    pub budget_hit: bool,
    /// One for each sentence of the hypothesis.
    pub claims: Vec<ClaimVerdict>,
}

/// What a verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Basis {
    /// A chain of trusted steps from the text to the claim, or to its denial.
    Proof,
    /// The classifier's answer, where no proof was found.
    Estimate,
    /// An estimate in which the neural judge had a say.
    Judge,
}

/// The verdict on one sentence of the hypothesis.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClaimVerdict {
    /// The sentence.
    #[serde(flatten)]
    pub excerpt: Excerpt,
    /// None, and `skipped` in JSON, for a sentence that claims nothing and does not count.
    #[serde(serialize_with = "label_or_skipped")]
    pub label: Option<Label>,
    /// What the label rests on.
    pub basis: Basis,
    /// A proved label has at least 0.95.
    pub probabilities: Probabilities,
    /// The sentences of a proof, or else those of the estimate, the fullest first.
    pub evidence: Vec<Evidence>,
    /// The words of the claim that lack support.
    pub unsupported: Vec<Excerpt>,
    /// The proof, if there is one.
    pub steps: Vec<Step>,
    /// Only from the methods `relations` and `clipping`.
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
    /// Only where the basis is the judge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judge: Option<Consultation>,
    /// What the estimate was made from, named by `Options::classifier`.
    #[doc(hidden)]
    #[serde(skip)]
    pub features: Vec<f32>,
}

/// A sentence of the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Evidence {
    /// The id of its passage.
    pub passage: String,
    /// The sentence.
    #[serde(flatten)]
    pub excerpt: Excerpt,
}

/// A stretch of a passage or of the hypothesis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Excerpt {
    /// As it was given.
    pub text: String,
    /// Half-open offsets in Unicode characters.
    pub span: [usize; 2],
}

impl Excerpt {
    pub(super) fn new(whole: &str, span: Span) -> Excerpt {
        let (start, text) = (whole[..span.start as usize].chars().count(), span.of(whole));
        Excerpt { text: text.to_owned(), span: [start, start + text.chars().count()] }
    }
}

impl ClaimVerdict {
    pub(super) fn skipped(excerpt: Excerpt) -> ClaimVerdict {
        ClaimVerdict {
            excerpt,
            label: None,
            basis: Basis::Estimate,
            probabilities: Probabilities { entailment: 0.0, neutral: 1.0, contradiction: 0.0 },
            evidence: Vec::new(),
            unsupported: Vec::new(),
            steps: Vec::new(),
            explanation: None,
            judge: None,
            features: Vec::new(),
        }
    }

    /// How much of the text it repeats.
    pub(super) fn quoted_bytes(&self) -> usize {
        let evidence = self.evidence.iter().map(|it| it.passage.len() + it.excerpt.text.len());
        evidence.chain(self.steps.iter().map(|step| step.sentence.len())).sum()
    }
}

fn label_or_skipped<S: Serializer>(label: &Option<Label>, out: S) -> Result<S::Ok, S::Error> {
    match label {
        Some(label) => label.serialize(out),
        None => out.serialize_str("skipped"),
    }
}

impl Verdict {
    /// A hypothesis is entailed if every claim is, and contradicted if any is.
    pub(super) fn of(claims: Vec<ClaimVerdict>, budget_hit: bool) -> Verdict {
        let judged: Vec<_> = claims.iter().filter(|claim| claim.label.is_some()).collect();
        let with = |label| judged.iter().copied().filter(move |claim| claim.label == Some(label));
        let proved = |claim: &ClaimVerdict| claim.basis == Basis::Proof;
        let (label, proved) = if with(Label::Contradiction).next().is_some() {
            (Label::Contradiction, with(Label::Contradiction).any(proved))
        } else {
            (
                with(Label::Neutral).next().map_or(Label::Entailment, |_| Label::Neutral),
                judged.iter().copied().all(proved),
            )
        };
        // The weakest claim sets the odds of entailment, and the most doubtful shares out the rest.
        let all = || judged.iter().map(|claim| claim.probabilities);
        let entailment = all().map(|claim| claim.entailment).fold(1.0, f32::min);
        let contradiction = all().map(|claim| claim.contradiction).fold(0.0, f32::max);
        let probabilities = match judged[..] {
            [only] => only.probabilities,
            _ => Probabilities {
                entailment,
                neutral: (1.0 - entailment - contradiction).max(0.0),
                contradiction,
            },
        };
        let weakest = judged.iter().map(|claim| claim.basis).find(|&basis| basis != Basis::Proof);
        Verdict {
            label,
            basis: weakest.filter(|_| !proved).unwrap_or(Basis::Proof),
            probabilities,
            budget_hit,
            claims,
        }
    }
}
