//! Cross-validation, and the feature selection of Bar-Haim et al., section 6.4.

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{Error, Example, Model, Recipe};
use crate::label::Probabilities;

/// The usual number of folds.
pub const FOLDS: usize = 10;

/// The fold of each example: as if at random, with the same share of each label in every fold.
fn assign(examples: &[Example], count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..examples.len()).collect();
    order.sort_by_cached_key(|&at| (examples[at].gold, xxh3_64(&(at as u64).to_le_bytes())));
    let mut folds = vec![0; examples.len()];
    for (rank, at) in order.into_iter().enumerate() {
        folds[at] = rank % count;
    }
    folds
}

/// For each example, the estimate of a model that was trained without its fold.
pub fn cross_validate(
    recipe: &Recipe,
    names: &[&str],
    examples: &[Example],
    folds: usize,
) -> Result<Vec<Probabilities>, Error> {
    if !(2..=examples.len()).contains(&folds) {
        let examples = examples.len();
        return Err(Error::Training(format!(
            "{examples} examples cannot be split into {folds} folds"
        )));
    }
    let assigned = assign(examples, folds);
    let train_without = |fold| {
        let others = examples.iter().zip(&assigned).filter(|&(_, &other)| other != fold);
        Model::train(recipe, names, others.map(|(example, _)| example))?.bind(names)
    };
    let classifiers: Vec<_> = (0..folds).into_par_iter().map(train_without).collect();
    let classifiers = classifiers.into_iter().collect::<Result<Vec<_>, _>>()?;
    let estimate =
        |(example, fold): (&Example, usize)| classifiers[fold].predict(&example.features);
    Ok(examples.iter().zip(assigned).map(estimate).collect())
}

/// The recipe without the features that do not pay: the one that is missed
/// least is dropped, again and again, while cross-validation gets no worse.
///
/// The measure is log loss, which is far less noisy than accuracy. Noise can lower
/// it a little too, so as in Akaike's criterion a feature must save one nat.
pub fn select_features(
    recipe: &Recipe,
    names: &[&str],
    examples: &[Example],
    folds: usize,
) -> Result<Recipe, Error> {
    let scored = |recipe: Recipe| -> Result<(f64, Recipe), Error> {
        Ok((log_loss(examples, &cross_validate(&recipe, names, examples, folds)?), recipe))
    };
    let nat = f64::from(examples.iter().map(|example| example.weight).sum::<f32>())
        / examples.len() as f64;
    let (mut loss, mut best) = scored(recipe.clone())?;
    while best.features.len() > 1 {
        let without = |feature| {
            let mut smaller = best.clone();
            smaller.features.remove(feature);
            scored(smaller)
        };
        let candidates: Vec<_> =
            (0..best.features.len()).into_par_iter().map(without).collect::<Result<_, _>>()?;
        match candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some(candidate) if candidate.0 <= loss + nat => (loss, best) = candidate,
            _ => break,
        }
    }
    Ok(best)
}

fn log_loss(examples: &[Example], estimates: &[Probabilities]) -> f64 {
    let loss = |(example, estimate): (&Example, &Probabilities)| {
        -f64::from(example.weight * estimate.of(example.gold).max(1e-6).ln())
    };
    examples.iter().zip(estimates).map(loss).sum()
}
