//! Self-attention within one sequence, with DeBERTa's relative positions (He et al., 2021).

use candle_core::{D, Device, Result, Tensor};
use candle_nn::ops::softmax_last_dim;

use crate::config::Config;
use crate::rows::{Dense, add};

/// One layer's keys and queries of the distances between tokens, by head. They do not depend on
/// the input, so they are projected once.
pub struct Distances {
    keys: Tensor,
    queries: Tensor,
}

impl Distances {
    pub fn new(embedded: &Tensor, query: &Dense, key: &Dense, heads: usize) -> Result<Self> {
        let projected = |map: &Dense| by_head(&map.apply(embedded)?, heads)?.contiguous();
        Ok(Distances { keys: projected(key)?, queries: projected(query)? })
    }
}

/// The buckets of the distances within a sequence of some length.
pub struct Buckets {
    /// The first that occurs, and how many do.
    range: (usize, usize),
    /// For each query and key, where to find its score among those of queries and buckets, and
    /// among those of keys and buckets.
    places: [Tensor; 2],
}

impl Buckets {
    pub fn new(length: usize, config: &Config) -> Result<Buckets> {
        let (span, middle) = (config.position_buckets, config.position_buckets / 2);
        let widest = ((config.farthest() - 1) as f32 / middle as f32).ln();
        // Near distances have a bucket each, and far ones share them on a logarithmic scale.
        let bucket = |distance: i64| {
            let far = ((distance.abs() as f32 / middle as f32).ln() / widest * (middle - 1) as f32)
                .ceil();
            let own = if distance.abs() <= middle {
                distance
            } else {
                distance.signum() * (far as i64 + middle)
            };
            (own + span).clamp(0, 2 * span - 1) as usize
        };
        let buckets: Vec<_> = (1 - length as i64..length as i64).map(bucket).collect();
        let (first, count) = (buckets[0], buckets[buckets.len() - 1] - buckets[0] + 1);
        let places = |row: fn(usize, usize) -> usize| {
            let pairs = (0..length).flat_map(|query| (0..length).map(move |key| (query, key)));
            let place =
                |(query, key)| row(query, key) * count + buckets[length - 1 + query - key] - first;
            Tensor::from_iter(pairs.map(|pair| place(pair) as u32), &Device::Cpu)
        };
        Ok(Buckets {
            range: (first, count),
            places: [places(|query, _| query)?, places(|_, key| key)?],
        })
    }
}

/// From a row for each token to, for each head, its part of those rows.
fn by_head(rows: &Tensor, heads: usize) -> Result<Tensor> {
    rows.reshape((rows.dim(0)?, heads, ()))?.transpose(0, 1)
}

/// What each query takes from the values. The queries may be only those of the first tokens.
pub fn attend(
    [queries, keys, values]: [Tensor; 3],
    heads: usize,
    relative: Option<(&Distances, &Buckets)>,
) -> Result<Tensor> {
    let [queries, keys, values] = [queries, keys, values].map(|rows| by_head(&rows, heads));
    let (queries, keys, values) = (queries?, keys?, values?);
    let (asking, length) = (queries.dim(1)?, keys.dim(1)?);
    let mut scores = queries.matmul(&keys.t()?)?;
    let mut terms = 1;
    if let Some((distances, Buckets { range: (first, count), places })) = relative {
        let sides = [(&queries, &distances.keys), (&keys, &distances.queries)];
        for ((tokens, distances), places) in sides.into_iter().zip(places) {
            let all = tokens.matmul(&distances.narrow(1, *first, *count)?.t()?)?.flatten_from(1)?;
            let own = all.index_select(&places.narrow(0, 0, asking * length)?, 1)?;
            scores = add(scores, &own.reshape((heads, asking, length))?)?;
            terms += 1;
        }
    }
    let scale = ((terms * keys.dim(D::Minus1)?) as f64).sqrt();
    softmax_last_dim(&(scores / scale)?)?.matmul(&values)?.transpose(0, 1)?.reshape((asking, ()))
}
