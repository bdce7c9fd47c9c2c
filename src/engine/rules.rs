//! One generation of the rules for one language, and the classifier that goes with them.

use std::sync::Arc;

use rte_syntax::Language;

use super::{Basis, Engine};
use crate::classifier::Classifier;
use crate::inference::Grammar;
use crate::label::{Gold, Label, Probabilities};
use crate::methods::{self, Coverage, Explanation, Method};
use crate::proof::Finding;
use crate::store::{Snapshot, StoreError};

/// A proof can rest on a wrong parse or word sense; the docs measure how rarely it does.
const PROOF_CONFIDENCE: f32 = 0.95;

/// All that a claim is judged by.
pub(crate) struct Rules<'a> {
    pub engine: &'a Engine,
    pub snapshot: Snapshot<'a>,
    pub language: Language,
    pub classifier: &'a Classifier,
    pub grammar: Arc<Grammar>,
}

/// The label of a claim, and how sure it is.
pub(crate) struct Weighed {
    pub label: Label,
    pub basis: Basis,
    pub probabilities: Probabilities,
    pub features: Vec<f32>,
    pub explanation: Option<Explanation>,
}

impl Rules<'_> {
    /// A proof decides, if the method takes proofs, and otherwise the classifier does.
    pub fn weigh(&self, coverage: &Coverage, finding: &Finding) -> Result<Weighed, StoreError> {
        let options = &self.engine.options;
        let (features, explanation) =
            methods::assess(options.method, self.language, coverage, finding, &self.snapshot)?;
        let estimate = self.classifier.predict(&features);
        let proof = finding.proof.as_ref().filter(|_| options.method == Method::Combined);
        let proved =
            proof.map(|it| if finding.dissent.is_some() { Label::Neutral } else { it.label });
        let (label, basis, probabilities) = match proved {
            Some(label) => (label, Basis::Proof, raised(estimate, label)),
            None => (estimate.label(options.threshold), Basis::Estimate, estimate),
        };
        Ok(Weighed { label, basis, probabilities, features, explanation })
    }
}

/// The estimate, moved towards a proved label until that has at least a proof's confidence.
fn raised(estimate: Probabilities, proved: Label) -> Probabilities {
    let own = estimate.of(Gold::Is(proved));
    let scale = ((1.0 - PROOF_CONFIDENCE) / (1.0 - own).max(f32::EPSILON)).min(1.0);
    let moved = |label, probability: f32| {
        if label == proved { own.max(PROOF_CONFIDENCE) } else { probability * scale }
    };
    Probabilities {
        entailment: moved(Label::Entailment, estimate.entailment),
        neutral: moved(Label::Neutral, estimate.neutral),
        contradiction: moved(Label::Contradiction, estimate.contradiction),
    }
}
