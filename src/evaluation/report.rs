//! The figures of an evaluation, as JSON and as text.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::ratio;
use crate::label::Gold;

/// The figures of an [`Evaluation`](super::Evaluation). Rates run from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Report {
    /// The number of pairs.
    pub pairs: u64,
    /// The share of verdicts that the gold label accepts.
    pub accuracy: f64,
    /// The accuracy when neutral and contradiction count as one.
    pub two_way_accuracy: f64,
    /// The mean recall of the classes.
    pub balanced_accuracy: f64,
    /// The mean F1 of the classes.
    pub macro_f1: f64,
    /// The expected calibration error of the probability of entailment, over ten equal bins.
    pub calibration_error: f64,
    /// The classes among the gold labels; two-way if any gold label is.
    pub classes: BTreeMap<Gold, Class>,
    /// Pairs by gold label, then verdict; two-way if every gold label is.
    pub confusion: BTreeMap<Gold, BTreeMap<Gold, u64>>,
    /// The proved entailments that are right.
    pub entailment_proof_precision: Share,
    /// The proved contradictions that the gold label accepts.
    pub contradiction_proof_precision: Share,
    /// The true entailments that were proved.
    pub entailments_proved: Share,
    /// What each `--threshold` would give.
    pub thresholds: Vec<Threshold>,
}

/// The figures of one class.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Class {
    /// The number of its gold labels.
    pub pairs: u64,
    /// The share of its verdicts that are right; 0 if there are none.
    pub precision: f64,
    /// The share of its gold labels that were found.
    pub recall: f64,
    /// The harmonic mean of the two.
    pub f1: f64,
}

/// How well entailment is found when it takes this probability.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Threshold {
    /// The least probability that counts as entailment.
    pub threshold: f64,
    /// The share of the pairs at or above it that are entailed.
    pub precision: Option<f64>,
    /// The share of the entailed pairs that reach it.
    pub recall: f64,
}

/// So many out of so many.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Share {
    /// The part.
    pub count: u64,
    /// The whole.
    pub total: u64,
    /// Their ratio, unless the whole is empty.
    pub rate: Option<f64>,
}

impl Share {
    pub(super) fn new(count: u64, total: u64) -> Self {
        Self { count, total, rate: (total > 0).then(|| ratio(count, total)) }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rate = self.rate.map_or("-".into(), percent);
        write!(f, "{rate:>7}  ({} of {})", self.count, self.total)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_totals(f)?;
        self.write_classes(f)?;
        self.write_confusion(f)?;
        self.write_thresholds(f)?;
        writeln!(f, "\n\nproved entailments right    {}", self.entailment_proof_precision)?;
        writeln!(f, "proved contradictions right {}", self.contradiction_proof_precision)?;
        write!(f, "true entailments proved     {}", self.entailments_proved)
    }
}

impl Report {
    fn verdicts(&self) -> impl Iterator<Item = &Gold> {
        self.confusion.values().take(1).flat_map(BTreeMap::keys)
    }

    fn write_totals(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{:<20}{:>7}", "pairs", self.pairs)?;
        writeln!(f, "{:<20}{:>7}", "accuracy", percent(self.accuracy))?;
        if self.verdicts().count() > 2 {
            writeln!(f, "{:<20}{:>7}", "two-way accuracy", percent(self.two_way_accuracy))?;
        }
        writeln!(f, "{:<20}{:>7}", "balanced accuracy", percent(self.balanced_accuracy))?;
        writeln!(f, "{:<20}{:>7}", "macro-F1", percent(self.macro_f1))?;
        writeln!(f, "{:<20}{:>7.3}", "calibration error", self.calibration_error)
    }

    fn write_classes(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\nclass                 pairs  precision   recall       F1")?;
        for (gold, class) in &self.classes {
            let [precision, recall, f1] = [class.precision, class.recall, class.f1].map(percent);
            writeln!(f, "{gold:<20}{:>7}{precision:>11}{recall:>9}{f1:>9}", class.pairs)?;
        }
        Ok(())
    }

    fn write_confusion(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{:<16}", "gold \\ verdict")?;
        self.verdicts().try_for_each(|verdict| write!(f, "{verdict:>16}"))?;
        for (gold, row) in &self.confusion {
            write!(f, "\n{gold:<16}")?;
            row.values().try_for_each(|count| write!(f, "{count:>16}"))?;
        }
        Ok(())
    }

    fn write_thresholds(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let row = |f: &mut fmt::Formatter, name: &str, cell: fn(&Threshold) -> String| {
            write!(f, "\n{name:<10}")?;
            self.thresholds.iter().try_for_each(|threshold| write!(f, "{:>7}", cell(threshold)))
        };
        writeln!(f)?;
        row(f, "threshold", |at| format!("{:.1}", at.threshold))?;
        row(f, "precision", |at| at.precision.map_or("-".into(), percent))?;
        row(f, "recall", |at| percent(at.recall))
    }
}

fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}
