//! `POST /predict`, as Hugging Face's text-embeddings-inference has it for a sequence classifier.

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Shared;
use super::body::{Posted, fields, within_batch};
use super::fault::{Fault, Kind};
use crate::label::Gold;
use crate::pairs::{Pair, Passage};
use crate::{Label, MAX_HYPOTHESIS_BYTES, MAX_TEXT_BYTES, Verdict};

/// JSON has no minus infinity for the logarithm of 0.
const LEAST_PROBABILITY: f32 = f32::MIN_POSITIVE;

#[derive(Deserialize)]
struct Fields {
    inputs: Value,
    #[serde(default)]
    raw_scores: bool,
    truncate: Option<bool>,
    #[serde(default)]
    truncation_direction: Side,
}

/// The end that is cut off.
#[derive(Clone, Copy, Default, Deserialize)]
enum Side {
    #[serde(alias = "left")]
    Left,
    #[default]
    #[serde(alias = "right")]
    Right,
}

#[derive(Serialize)]
struct Prediction {
    score: f32,
    label: Label,
}

pub async fn predict(
    State(service): Shared,
    Posted(json, load): Posted,
) -> Result<Response, Fault> {
    let Fields { inputs, raw_scores, truncate, truncation_direction } = fields(json)?;
    let side = truncate.unwrap_or_default().then_some(truncation_direction);
    let (is_batch, inputs) = match inputs {
        Value::Array(items) if items.first().is_some_and(Value::is_array) => (true, items),
        single => (false, vec![single]),
    };
    within_batch(inputs.len())?;
    let pairs = inputs.into_iter().map(|input| pair(input, side)).collect::<Result<_, _>>()?;
    let mut predictions = Vec::new();
    for (at, verdict) in service.lanes.of(&load).check(pairs, load).await?.into_iter().enumerate() {
        let placed = |mut fault: Fault| {
            if is_batch {
                fault.error = format!("inputs[{at}]: {}", fault.error);
            }
            fault
        };
        predictions.push(ranked(&verdict.map_err(|cause| placed(cause.into()))?, raw_scores));
    }
    Ok(if is_batch {
        Json(predictions).into_response()
    } else {
        Json(predictions.pop()).into_response()
    })
}

fn pair(input: Value, side: Option<Side>) -> Result<Pair, Fault> {
    let [text, hypothesis]: [String; 2] = serde_json::from_value(input).map_err(|_| {
        Kind::Invalid.because("`inputs` must be [premise, hypothesis], or a list of such pairs")
    })?;
    let passage = Passage { id: "0".into(), text: cut(text, MAX_TEXT_BYTES, side) };
    Ok(Pair::new(vec![passage], cut(hypothesis, MAX_HYPOTHESIS_BYTES, side)))
}

fn cut(mut text: String, bytes: usize, side: Option<Side>) -> String {
    let boundary = |&at: &usize| text.is_char_boundary(at);
    match side.filter(|_| text.len() > bytes) {
        Some(Side::Right) => text.truncate((0..=bytes).rfind(boundary).unwrap_or(0)),
        Some(Side::Left) => {
            return text.split_off((text.len() - bytes..).find(boundary).unwrap_or(0));
        }
        None => {}
    }
    text
}

/// The labels, the likeliest first. The softmax of raw scores gives the probabilities back.
fn ranked(verdict: &Verdict, raw_scores: bool) -> [Prediction; 3] {
    let mut predictions = [Label::Entailment, Label::Neutral, Label::Contradiction].map(|label| {
        let probability = verdict.probabilities.of(Gold::Is(label));
        let score = if raw_scores { probability.max(LEAST_PROBABILITY).ln() } else { probability };
        Prediction { score, label }
    });
    predictions.sort_by(|a, b| b.score.total_cmp(&a.score));
    predictions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_cut_between_characters() {
        let cut = |bytes, side| cut("aé€".into(), bytes, side);
        assert_eq!([cut(4, Some(Side::Right)), cut(4, Some(Side::Left))], ["aé", "€"]);
        assert_eq!([cut(6, Some(Side::Left)), cut(4, None)], ["aé€", "aé€"]);
    }
}
