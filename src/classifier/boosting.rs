//! Gradient-boosted trees: grown by forust, then stored in a form that runs without branching.

use forust_ml::tree::Tree as Grown;
use forust_ml::{GradientBooster, Matrix};
use serde::{Deserialize, Serialize};

use super::Error;
use super::sample::{Sample, Scale};

const DEPTH: usize = 4;
const LEAVES: usize = 1 << DEPTH;
const TREES: usize = 400;
const LEARNING_RATE: f32 = 0.05;
/// The share of the features that one tree may ask about.
const FEATURE_SHARE: f64 = 0.15;
const THRESHOLDS_PER_FEATURE: u16 = 32;
/// The precision of the stored numbers.
const GRAIN: f64 = 1e-4;

/// A full tree. The children of split `n` are `2n + 1` and `2n + 2`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tree {
    /// A feature, and the value above which the second child is taken.
    splits: [(usize, f32); LEAVES - 1],
    /// What the tree adds to the log-odds.
    leaves: [f32; LEAVES],
}

impl Tree {
    pub(super) fn log_odds(&self, value: impl Fn(usize) -> f32) -> f32 {
        let descend = |at: usize, _| {
            let (feature, threshold) = self.splits[at];
            2 * at + 1 + usize::from(value(feature) > threshold)
        };
        self.leaves[(0..DEPTH).fold(0, descend) - self.splits.len()]
    }

    pub(super) fn is_sound(&self, width: usize) -> bool {
        self.splits.iter().all(|&(feature, _)| feature < width)
            && self.leaves.iter().all(|leaf| leaf.is_finite())
    }

    /// Copies a node to a place. An early leaf fills all the places below its own.
    fn copy(&mut self, at: usize, from: usize, grown: &Grown, scales: &[Scale]) {
        let node = &grown.nodes[from];
        let rounded = |number: f64| ((number / GRAIN).round() * GRAIN) as f32;
        if let Some(leaf) = at.checked_sub(self.splits.len()) {
            self.leaves[leaf] = rounded(node.weight_value.into());
            return;
        }
        let mut children = [from; 2];
        if !node.is_leaf {
            // forust cuts at a value of the sample, and sends that value to the right.
            let Scale { feature, mean, deviation } = scales[node.split_feature];
            self.splits[at] = (feature, rounded(mean + node.split_value * deviation - GRAIN));
            children = [node.left_child, node.right_child];
        }
        for (place, child) in (2 * at + 1..).zip(children) {
            self.copy(place, child, grown, scales);
        }
    }
}

/// The log-odds before any tree, and the trees.
pub(super) fn fit(sample: &Sample, penalty: f64) -> Result<(f32, Vec<Tree>), Error> {
    let columns: Vec<_> = sample.records.t().iter().copied().collect();
    let targets: Vec<_> = sample.targets.iter().map(|&target| f64::from(target)).collect();
    let mut booster = GradientBooster::default()
        .set_iterations(TREES)
        .set_max_depth(DEPTH)
        .set_learning_rate(LEARNING_RATE)
        .set_colsample_bytree(FEATURE_SHARE)
        .set_nbins(THRESHOLDS_PER_FEATURE)
        .set_l2(penalty as f32)
        .set_allow_missing_splits(false)
        // Sums in a fixed order give the same model at any number of threads.
        .set_parallel(false);
    let records = Matrix::new(&columns, targets.len(), sample.scales.len());
    booster.fit_unweighted(&records, &targets, None).map_err(Error::training)?;
    let stored = booster.trees.iter().map(|grown| {
        let mut tree = Tree::default();
        tree.copy(0, 0, grown, &sample.scales);
        tree
    });
    Ok((booster.base_score as f32, stored.collect()))
}
