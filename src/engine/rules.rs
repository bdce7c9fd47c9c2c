//! One generation of the rules for one language, and the classifier that goes with them.

use std::sync::{Arc, Mutex, PoisonError};

use rte_syntax::Language;

use super::{Basis, Engine, Error, classifiers};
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

/// A language's grammar, and the generation of the rules that it was last made from.
pub(super) type LatestGrammar = Mutex<Option<(u64, Arc<Grammar>)>>;

impl Engine {
    /// The rules as they stand now.
    pub(crate) fn rules(&self, language: Language) -> Result<Rules<'_>, Error> {
        let snapshot = self.store.snapshot()?;
        let (classifier, grammar) =
            (self.classifier(language)?, self.grammar(&snapshot, language)?);
        Ok(Rules { engine: self, snapshot, language, classifier, grammar })
    }

    fn classifier(&self, language: Language) -> Result<&Classifier, Error> {
        let slot = &self.classifiers[language as usize];
        if let Some(known) = slot.get() {
            return Ok(known);
        }
        let loaded = classifiers::estimator(&self.options, language)?;
        Ok(slot.get_or_init(|| loaded))
    }

    fn grammar(&self, snapshot: &Snapshot, language: Language) -> Result<Arc<Grammar>, Error> {
        let mut latest =
            self.grammars[language as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, grammar)) =
            latest.as_ref().filter(|(generation, _)| *generation == snapshot.generation())
        {
            return Ok(grammar.clone());
        }
        let mut rules = snapshot.grammar(language)?;
        rules.retain(|rule| !self.options.without.iter().any(|ablation| ablation.removes(rule)));
        Ok(latest.insert((snapshot.generation(), Arc::new(Grammar::new(rules)))).1.clone())
    }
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
