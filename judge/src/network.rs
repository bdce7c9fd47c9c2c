//! The encoder and its classifier. The sequences of a batch lie end to end, so nothing is padded.

use std::path::Path;

use candle_core::{DType, Device, Result, Tensor};
use candle_nn::ops::softmax_last_dim;
use candle_nn::{LayerNorm, Module, VarBuilder};
use tokenizers::Encoding;

use crate::attention::{Buckets, Distances, attend};
use crate::config::{Config, Family};
use crate::rows::{Dense, add, gelu};

pub struct Network {
    config: Config,
    /// As stored, which may be half as large: only a few of its rows are ever needed.
    words: Tensor,
    /// Of positions and of token types; DeBERTa has neither.
    places: Option<[Tensor; 2]>,
    norm: LayerNorm,
    layers: Vec<Layer>,
    pooler: Dense,
    classifier: Dense,
}

struct Layer {
    query: Dense,
    key: Dense,
    value: Dense,
    distances: Option<Distances>,
    mixed: (Dense, LayerNorm),
    widened: Dense,
    narrowed: (Dense, LayerNorm),
}

/// The tensors under one name. Their shapes are checked where they are used.
struct Weights<'a>(VarBuilder<'a>, f64);

impl<'a> Weights<'a> {
    fn under(&self, name: &str) -> Weights<'a> {
        Weights(self.0.pp(name), self.1)
    }

    fn get(&self, name: &str, part: &str) -> Result<Tensor> {
        self.0.pp(name).get_unchecked(part)
    }

    fn dense(&self, name: &str) -> Result<Dense> {
        Ok(Dense { weight: self.get(name, "weight")?, bias: self.get(name, "bias")? })
    }

    fn norm(&self) -> Result<LayerNorm> {
        Ok(LayerNorm::new(self.get("LayerNorm", "weight")?, self.get("LayerNorm", "bias")?, self.1))
    }

    fn output(&self, name: &str) -> Result<(Dense, LayerNorm)> {
        Ok((self.under(name).dense("dense")?, self.under(name).norm()?))
    }
}

impl Network {
    pub fn load(path: &Path, config: &Config) -> Result<Network> {
        let (base, pooler, classifier) = match config.model_type {
            Family::Deberta => ("deberta", "pooler.dense", "classifier"),
            Family::Bert => ("bert", "bert.pooler.dense", "classifier"),
            Family::Roberta => ("roberta", "classifier.dense", "classifier.out_proj"),
        };
        let mut tensors = candle_core::safetensors::load(path, &Device::Cpu)?;
        let name = format!("{base}.embeddings.word_embeddings.weight");
        let words =
            tensors.remove(&name).ok_or(candle_core::Error::CannotFindTensor { path: name })?;
        let all = Weights(
            VarBuilder::from_tensors(tensors, DType::F32, &Device::Cpu),
            config.layer_norm_eps,
        );
        let (embeddings, encoder) =
            (all.under(base).under("embeddings"), all.under(base).under("encoder"));
        let (places, distances) = if config.model_type == Family::Deberta {
            (None, Some(encoder.norm()?.forward(&encoder.get("rel_embeddings", "weight")?)?))
        } else {
            let table = |name| embeddings.get(name, "weight");
            (Some([table("position_embeddings")?, table("token_type_embeddings")?]), None)
        };
        let layer =
            |at| Layer::load(&encoder.under(&format!("layer.{at}")), distances.as_ref(), config);
        Ok(Network {
            config: config.clone(),
            words,
            places,
            norm: embeddings.norm()?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
            pooler: all.dense(pooler)?,
            classifier: all.dense(classifier)?,
        })
    }

    /// The probabilities of the outputs, for each sequence.
    pub fn run(&self, sequences: &[&Encoding]) -> Result<Vec<Vec<f32>>> {
        let mut start = 0;
        let mut stretches = Vec::new();
        for length in sequences.iter().map(|sequence| sequence.len()) {
            let buckets = self.places.is_none().then(|| Buckets::new(length, &self.config));
            stretches.push(Stretch { start, length, buckets: buckets.transpose()? });
            start += length;
        }
        let mut rows = self.embedded(sequences)?;
        for (number, layer) in (1..).zip(&self.layers) {
            let heads = self.config.num_attention_heads;
            rows = layer.apply(&rows, &stretches, heads, number == self.layers.len())?;
        }
        let activation = if self.places.is_none() { gelu } else { f32::tanh };
        softmax_last_dim(&self.classifier.apply(&self.pooler.activated(&rows, activation)?)?)?
            .to_vec2()
    }

    fn embedded(&self, sequences: &[&Encoding]) -> Result<Tensor> {
        let look_up = |table: &Tensor, ids: &dyn Fn(&Encoding) -> Vec<u32>| {
            let ids = Tensor::from_iter(sequences.iter().flat_map(|it| ids(it)), &Device::Cpu)?;
            table.index_select(&ids, 0)?.to_dtype(DType::F32)
        };
        let mut rows = look_up(&self.words, &|it| it.get_ids().to_vec())?;
        if let Some([positions, types]) = &self.places {
            let (first, last_type) =
                (self.config.first_position() as u32, types.dim(0)?.saturating_sub(1) as u32);
            rows = add(rows, &look_up(positions, &|it| (first..).take(it.len()).collect())?)?;
            let ids =
                |it: &Encoding| it.get_type_ids().iter().map(|&id| id.min(last_type)).collect();
            rows = add(rows, &look_up(types, &ids)?)?;
        }
        self.norm.forward(&rows)
    }
}

/// The rows of one sequence.
struct Stretch {
    start: usize,
    length: usize,
    buckets: Option<Buckets>,
}

impl Layer {
    fn load(weights: &Weights, distances: Option<&Tensor>, config: &Config) -> Result<Layer> {
        let ending = if distances.is_some() { "_proj" } else { "" };
        let projection = |name| weights.dense(&format!("attention.self.{name}{ending}"));
        let (query, key) = (projection("query")?, projection("key")?);
        let distances =
            distances.map(|it| Distances::new(it, &query, &key, config.num_attention_heads));
        Ok(Layer {
            distances: distances.transpose()?,
            query,
            key,
            value: projection("value")?,
            mixed: weights.output("attention.output")?,
            widened: weights.dense("intermediate.dense")?,
            narrowed: weights.output("output")?,
        })
    }

    /// The classifier reads only the first row of a sequence, so the last layer makes no others.
    fn apply(
        &self,
        rows: &Tensor,
        stretches: &[Stretch],
        heads: usize,
        is_last: bool,
    ) -> Result<Tensor> {
        let firsts = Tensor::from_iter(stretches.iter().map(|it| it.start as u32), &Device::Cpu)?;
        let asking = if is_last { rows.index_select(&firsts, 0)? } else { rows.clone() };
        let (queries, keys, values) =
            (self.query.apply(&asking)?, self.key.apply(rows)?, self.value.apply(rows)?);
        let attended =
            stretches.iter().enumerate().map(|(at, Stretch { start, length, buckets })| {
                let own = |rows: &Tensor| rows.narrow(0, *start, *length);
                let queries = if is_last { queries.narrow(0, at, 1) } else { own(&queries) };
                attend(
                    [queries?, own(&keys)?, own(&values)?],
                    heads,
                    self.distances.as_ref().zip(buckets.as_ref()),
                )
            });
        let added = |(map, norm): &(Dense, LayerNorm), input: &Tensor, rest: &Tensor| {
            norm.forward(&add(map.apply(input)?, rest)?)
        };
        let mixed =
            added(&self.mixed, &Tensor::cat(&attended.collect::<Result<Vec<_>>>()?, 0)?, &asking)?;
        added(&self.narrowed, &self.widened.activated(&mixed, gelu)?, &mixed)
    }
}
