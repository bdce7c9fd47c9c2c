//! The two-stage model: training it, storing it, and predicting with it.

use flate2::Crc;
use serde::{Deserialize, Serialize};

use super::binary::Binary;
use super::sample::Sample;
use super::{Error, Example, Kind, Recipe, learners};
use crate::label::{Gold, Probabilities};

const FORMAT: u32 = 1;

/// A trained model, as it is stored. [`Model::bind`] makes it ready to predict.
#[derive(Debug, Clone, PartialEq)]
pub struct Model(Stored);

/// Private, so that no model is deserialised without being checked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Stored {
    format: u32,
    method: String,
    kind: Kind,
    features: Vec<String>,
    entailment: Binary,
    /// Contradiction, given that there is no entailment.
    contradiction: Binary,
}

/// A model as a file has it.
#[derive(Serialize)]
struct Sealed<'a> {
    #[serde(flatten)]
    model: &'a Stored,
    checksum: u32,
}

impl Model {
    /// Trains on examples whose features are called `names`. The same input gives the same model.
    pub fn train<'a>(
        recipe: &Recipe,
        names: &[&str],
        examples: impl IntoIterator<Item = &'a Example>,
    ) -> Result<Self, Error> {
        let examples: Vec<_> = examples.into_iter().collect();
        check(recipe, names, &examples)?;
        let columns = positions(&recipe.features, names)?;
        let fit = |examples: &[&Example], positive| {
            learners::fit(recipe, &Sample::new(examples, &columns, positive))
        };
        let count = |gold| examples.iter().filter(|example| example.gold == gold).count();
        let (entailed, total) = (count(Gold::ENTAILMENT), examples.len());
        if entailed == 0 || entailed == total {
            return Err(Error::SingleClass { entailed, total });
        }

        let contradicted = count(Gold::CONTRADICTION);
        let contradiction = if contradicted > 0 && count(Gold::NEUTRAL) > 0 {
            let mut three_way = examples.clone();
            three_way.retain(|example| matches!(example.gold, Gold::NEUTRAL | Gold::CONTRADICTION));
            fit(&three_way, Gold::CONTRADICTION)?
        } else {
            // Nothing tells the two apart, so only the share of known contradictions is left.
            Binary::constant(contradicted as f32 / (total - entailed + 1) as f32)
        };
        Ok(Self(Stored {
            format: FORMAT,
            method: recipe.method.clone(),
            kind: recipe.kind,
            features: recipe.features.clone(),
            entailment: fit(&examples, Gold::ENTAILMENT)?,
            contradiction,
        }))
    }

    /// Reads and checks a model.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Envelope {
            format: u32,
            checksum: Option<u32>,
        }
        let malformed = |cause: serde_json::Error| Error::Malformed(cause.to_string());
        let Envelope { format, checksum: stated } =
            serde_json::from_str(json).map_err(malformed)?;
        if format > FORMAT {
            return Err(Error::NewerFormat(format));
        }
        if stated.is_some_and(|stated| stated != checksum(json)) {
            return Err(Error::Damaged);
        }
        let model: Stored = serde_json::from_str(json).map_err(malformed)?;
        let width = model.features.len();
        if !(model.entailment.is_sound(width) && model.contradiction.is_sound(width)) {
            return Err(Error::Malformed("its parameters do not fit its features".into()));
        }
        Ok(Self(model))
    }

    /// The model as a file's content.
    pub fn to_json(&self) -> String {
        // Nobody reads hundreds of trees, and laid out they would take a line for each number.
        let is_terse = matches!(self.0.kind, Kind::Boosted | Kind::Blend);
        let write = |checksum| {
            let write = if is_terse { serde_json::to_string } else { serde_json::to_string_pretty };
            write(&Sealed { model: &self.0, checksum }).expect("a model is plain data")
        };
        write(checksum(&write(0))) + "\n"
    }

    /// The name of the method that it was fitted for.
    pub fn method(&self) -> &str {
        &self.0.method
    }

    /// The features that it uses.
    pub fn features(&self) -> &[String] {
        &self.0.features
    }

    /// Finds the model's features among `names`, those of the vectors that it will be given.
    pub fn bind(self, names: &[&str]) -> Result<Classifier, Error> {
        let Stored { features, entailment, contradiction, .. } = self.0;
        Ok(Classifier { columns: positions(&features, names)?, entailment, contradiction })
    }
}

/// A model bound to one list of feature names.
#[derive(Debug, Clone)]
pub struct Classifier {
    columns: Vec<usize>,
    entailment: Binary,
    contradiction: Binary,
}

impl Classifier {
    /// Estimates a pair, without allocating.
    ///
    /// # Panics
    /// If `features` is shorter than the list of names that the model was bound to.
    pub fn predict(&self, features: &[f32]) -> Probabilities {
        let feature = |index: usize| features[self.columns[index]];
        let entailment = self.entailment.probability(feature);
        let denial = self.contradiction.probability(feature);
        Probabilities {
            entailment,
            neutral: (1.0 - entailment) * (1.0 - denial),
            contradiction: (1.0 - entailment) * denial,
        }
    }
}

/// The CRC-32 of all that stands before the checksum, but for white space.
fn checksum(json: &str) -> u32 {
    let covered = json.rsplit_once("\"checksum\"").map_or(json, |(before, _)| before);
    let mut crc = Crc::new();
    covered.split_ascii_whitespace().for_each(|piece| crc.update(piece.as_bytes()));
    crc.sum()
}

fn positions(features: &[String], names: &[&str]) -> Result<Vec<usize>, Error> {
    let position = |feature: &String| {
        let found = names.iter().position(|name| name == feature);
        found.ok_or_else(|| Error::UnknownFeature(feature.clone()))
    };
    features.iter().map(position).collect()
}

fn check(recipe: &Recipe, names: &[&str], examples: &[&Example]) -> Result<(), Error> {
    let is_positive = |number: f64| number.is_finite() && number > 0.0;
    if !is_positive(recipe.regularisation) {
        return Err(Error::training("the regularisation must be above zero"));
    }
    for (number, Example { features, weight, .. }) in (1..).zip(examples) {
        let fault = if features.len() != names.len() {
            format!("{} features for {} names", features.len(), names.len())
        } else if let Some(at) = features.iter().position(|value| !value.is_finite()) {
            format!("{} for the feature \"{}\"", features[at], names[at])
        } else if !is_positive(f64::from(*weight)) {
            format!("the weight {weight}")
        } else {
            continue;
        };
        return Err(Error::Training(format!("example {number} has {fault}")));
    }
    Ok(())
}
