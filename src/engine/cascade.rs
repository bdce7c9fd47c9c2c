//! The optional neural judge: it is asked about the claims that have no proof, and a classifier
//! weighs its answers with what the engine found.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use rte_syntax::Language;

use super::{Basis, ClaimVerdict, Engine, Error, Verdict};
use crate::classifier::Classifier;
use crate::label::Probabilities;
use crate::methods::opinions;
use crate::store::Cache;

#[cfg(feature = "judge")]
use rte_judge::CrossEncoder;

/// Which cross-encoder judges the claims that have no proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JudgeModel {
    /// DeBERTa-v3 for English, and its multilingual sibling for Chinese.
    Default,
    /// A folder, or the name of a model on Hugging Face.
    Named(String),
}

impl JudgeModel {
    fn name(&self, language: Language) -> &str {
        match (self, language) {
            (JudgeModel::Named(name), _) => name,
            (_, Language::English) => "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
            (_, Language::Chinese) => "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
        }
    }
}

/// What the judge is asked about a claim, and what it answered.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Consultation {
    /// The text, or the sentences of it that the engine picked.
    pub premise: String,
    /// The claim, with names for its pronouns.
    pub hypothesis: String,
    /// The model's own.
    pub probabilities: Probabilities,
    #[serde(skip)]
    pub(super) language: Language,
}

pub(super) struct Cascade {
    model: JudgeModel,
    /// For each language, once it has been met. A named model serves all from the first.
    loaded: [OnceLock<Result<CrossEncoder, Arc<Error>>>; Language::COUNT],
    classifier: Classifier,
}

impl Cascade {
    /// Loads the model of the expected language.
    pub fn new(
        model: JudgeModel,
        expected: Language,
        classifier: Classifier,
    ) -> Result<Self, Error> {
        let cascade = Cascade { model, loaded: Default::default(), classifier };
        cascade.encoder(expected)?;
        Ok(cascade)
    }

    fn encoder(&self, language: Language) -> Result<&CrossEncoder, Error> {
        let slot = if self.model == JudgeModel::Default { language as usize } else { 0 };
        let load = || CrossEncoder::load(self.model.name(language)).map_err(failed);
        // A thread of the pool would take up other work while it loads, which may wait for this slot.
        let apart = || std::thread::scope(|scope| scope.spawn(load).join());
        let loaded = self.loaded[slot].get_or_init(|| {
            apart().unwrap_or_else(|_| Err(failed("its model could not be read"))).map_err(Arc::new)
        });
        loaded.as_ref().map_err(|cause| Error::Unavailable(cause.clone()))
    }
}

impl Engine {
    /// Puts the open claims of some verdicts to the judge, all at once, if there is one.
    pub(super) fn consult(&self, verdicts: &mut [Result<Verdict, Error>]) {
        let Some(cascade) = &self.cascade else { return };
        for language in [Language::English, Language::Chinese] {
            let is_open = |claim: &ClaimVerdict| {
                claim.judge.as_ref().is_some_and(|it| it.language == language)
            };
            let has_open = |it: &Verdict| it.claims.iter().any(is_open);
            let mut own: Vec<_> =
                verdicts.iter_mut().filter(|it| it.as_ref().is_ok_and(has_open)).collect();
            if own.is_empty() {
                continue;
            }
            let claims = own.iter_mut().flat_map(|it| it.iter_mut()).flat_map(|it| &mut it.claims);
            let settled = self.settle(cascade, language, claims.filter(|it| is_open(it)).collect());
            let settled = settled.map_err(Arc::new);
            for verdict in own {
                match (&settled, &mut *verdict) {
                    (Ok(()), Ok(old)) => {
                        *old = Verdict::of(std::mem::take(&mut old.claims), old.budget_hit)
                    }
                    (Err(cause), _) => *verdict = Err(Error::Unavailable(cause.clone())),
                    _ => {}
                }
            }
        }
    }

    fn settle(
        &self,
        cascade: &Cascade,
        language: Language,
        claims: Vec<&mut ClaimVerdict>,
    ) -> Result<(), Error> {
        let asked = claims.iter().filter_map(|claim| claim.judge.as_ref());
        let questions: Vec<_> = asked.map(|it| (&*it.premise, &*it.hypothesis)).collect();
        let answers = self.answers(cascade.encoder(language)?, &questions)?;
        for (claim, [entailment, neutral, contradiction]) in claims.into_iter().zip(answers) {
            let answer = Probabilities { entailment, neutral, contradiction };
            claim.features.extend(opinions::features(answer, claim.probabilities, &claim.features));
            claim.probabilities = cascade.classifier.predict(&claim.features);
            claim.label = Some(claim.probabilities.label(self.options.threshold));
            claim.basis = Basis::Judge;
            claim.judge.iter_mut().for_each(|consultation| consultation.probabilities = answer);
        }
        Ok(())
    }

    /// The model is asked each question once, and not at all if the cache has its answer.
    fn answers(
        &self,
        encoder: &CrossEncoder,
        questions: &[(&str, &str)],
    ) -> Result<Vec<[f32; 3]>, Error> {
        let distinct = Vec::from_iter(BTreeSet::from_iter(questions.iter().copied()));
        let answers = Cache::recall_all(
            self.cache.as_ref(),
            &distinct,
            |question| Some(("judge", encoder.id(), question)),
            |open| encoder.predict(&Vec::from_iter(open.into_iter().copied())).map_err(failed),
        )?;
        Ok(questions.iter().map(|it| answers[distinct.partition_point(|own| own < it)]).collect())
    }
}

fn failed(cause: impl ToString) -> Error {
    Error::Judge(cause.to_string())
}

/// Without the feature, no judge can be loaded.
#[cfg(not(feature = "judge"))]
enum CrossEncoder {}

#[cfg(not(feature = "judge"))]
impl CrossEncoder {
    fn load(_: &str) -> Result<Self, &'static str> {
        Err("this build has none; install rte with `--features judge`, or from its wheel")
    }

    fn id(&self) -> &str {
        match *self {}
    }

    fn predict(&self, _: &[(&str, &str)]) -> Result<Vec<[f32; 3]>, &'static str> {
        match *self {}
    }
}
