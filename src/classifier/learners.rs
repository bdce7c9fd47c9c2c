//! The learners whose log-odds are a sum over the features, and the choice of learner.

use linfa::DatasetBase;
use linfa::traits::Fit;
use linfa_bayes::{GaussianNb, NaiveBayes};
use linfa_logistic::LogisticRegression;
use linfa_svm::Svm;
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use rayon::prelude::*;

use super::binary::{Binary, Term};
use super::sample::Sample;
use super::{Error, Kind, Recipe, boosting, tree};

/// linfa's SVM holds a matrix of all pairs of rows, so it is given at most about this many.
const SVM_SHARD_ROWS: usize = 2500;
/// The SVM's C, at a regularisation of 1.
const SVM_COST: f64 = 0.05;
/// The variance added to each Gaussian, as a share of its feature's, at a regularisation of 1.
const BAYES_SMOOTHING: f64 = 0.05;

/// Log-odds over standardised features.
struct LogOdds {
    bias: f64,
    weights: Array1<f64>,
    squares: Option<Array1<f64>>,
}

pub(super) fn fit(recipe: &Recipe, sample: &Sample) -> Result<Binary, Error> {
    if sample.scales.is_empty() {
        return Ok(Binary::constant(tree::frequency(sample.targets.iter().copied())));
    }
    let penalty = recipe.regularisation * sample.copies;
    let LogOdds { bias, weights, squares } = match recipe.kind {
        Kind::Logistic => logistic(sample.records.view(), sample.targets.view(), penalty)?,
        Kind::Svm => svm(sample, SVM_COST / penalty)?,
        Kind::Bayes => bayes(sample, BAYES_SMOOTHING * recipe.regularisation)?,
        Kind::Tree => return tree::fit(sample, recipe.regularisation).map(Binary::Tree),
        Kind::Boosted => {
            let (bias, trees) = boosting::fit(sample, penalty)?;
            return Ok(Binary::Boosted { bias, trees });
        }
        Kind::Blend => {
            let half = |kind| fit(&Recipe { kind, ..recipe.clone() }, sample);
            let (line, trees) = rayon::join(|| half(Kind::Logistic), || half(Kind::Boosted));
            return Ok(Binary::Blend(Box::new([line?, trees?])));
        }
        Kind::Vote => {
            let [bayes, svm, tree] = [Kind::Bayes, Kind::Svm, Kind::Tree]
                .map(|kind| fit(&Recipe { kind, ..recipe.clone() }, sample));
            return Ok(Binary::Vote(Box::new([bayes?, svm?, tree?])));
        }
    };
    let terms = sample.scales.iter().enumerate().map(|(at, scale)| Term {
        feature: scale.feature,
        mean: scale.mean as f32,
        deviation: scale.deviation as f32,
        weight: weights[at] as f32,
        square: squares.as_ref().map(|squares| squares[at] as f32),
    });
    Ok(Binary::Additive { bias: bias as f32, terms: terms.collect() })
}

fn logistic(
    records: ArrayView2<f64>,
    targets: ArrayView1<bool>,
    penalty: f64,
) -> Result<LogOdds, Error> {
    let fitted = LogisticRegression::default()
        .alpha(penalty)
        .max_iterations(500)
        // The loss is a sum over the rows, so its gradient grows with them.
        .gradient_tolerance(1e-5 * targets.len() as f64)
        .fit(&DatasetBase::new(records, targets))
        .map_err(Error::training)?;
    // linfa calls the commoner class positive.
    let sign = if fitted.labels().pos.class { 1.0 } else { -1.0 };
    Ok(LogOdds { bias: sign * fitted.intercept(), weights: sign * fitted.params(), squares: None })
}

/// Averages the hyperplanes of the shards, then fits Platt's sigmoid to all the margins.
fn svm(sample: &Sample, cost: f64) -> Result<LogOdds, Error> {
    let shards = sample.targets.len().div_ceil(SVM_SHARD_ROWS);
    let normals = (0..shards).into_par_iter().map(|shard| {
        let rows = [false, true].map(|class| shard_rows(sample, class, shard, shards)).concat();
        let records = sample.records.select(Axis(0), &rows);
        let fitted = Svm::<f64, bool>::params()
            .linear_kernel()
            .pos_neg_weights(cost, cost)
            .eps(1e-2)
            .fit(&DatasetBase::new(records, sample.targets.select(Axis(0), &rows)))
            .map_err(Error::training)?;
        let axes = Array2::eye(sample.scales.len());
        Ok(axes.map_axis(Axis(1), |axis| fitted.weighted_sum(&axis)))
    });
    let normals: Vec<Array1<f64>> = normals.collect::<Result<_, Error>>()?;
    let normal =
        normals.iter().fold(Array1::<f64>::zeros(sample.scales.len()), |sum, next| sum + next);
    // At unit length, the sigmoid's penalty does not depend on the cost or the shards.
    let normal = &normal / normal.dot(&normal).sqrt().max(f64::EPSILON);
    let margins = sample.records.dot(&normal).insert_axis(Axis(1));
    let sigmoid = logistic(margins.view(), sample.targets.view(), sample.copies)?;
    Ok(LogOdds { weights: normal * sigmoid.weights[0], ..sigmoid })
}

/// A shard's share of one class: at least one row, however rare the class.
fn shard_rows(sample: &Sample, class: bool, shard: usize, shards: usize) -> Vec<usize> {
    let rows: Vec<_> =
        (0..sample.targets.len()).filter(|&row| sample.targets[row] == class).collect();
    rows.iter().copied().skip(shard % rows.len()).step_by(shards).collect()
}

/// linfa keeps the Gaussians private, but their log-odds are a parabola in each
/// feature, which its values at -1, 0 and 1 give exactly.
fn bayes(sample: &Sample, smoothing: f64) -> Result<LogOdds, Error> {
    let fitted = GaussianNb::params()
        .var_smoothing(smoothing)
        .fit(&DatasetBase::new(sample.records.view(), sample.targets.view()))
        .map_err(Error::training)?;
    let along_axes = |step: f64| {
        let points = Array2::<f64>::eye(sample.scales.len()) * step;
        let likelihoods = fitted.joint_log_likelihood(points.view());
        &likelihoods[&true] - &likelihoods[&false]
    };
    let (below, bias, above) = (along_axes(-1.0), along_axes(0.0)[0], along_axes(1.0));
    let weights = (&above - &below) / 2.0;
    Ok(LogOdds { bias, weights, squares: Some((above + below) / 2.0 - bias) })
}
