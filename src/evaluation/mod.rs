//! Scores verdicts against gold labels.

mod report;

use std::collections::BTreeMap;

use crate::label::{Gold, Label, Probabilities};
pub use report::{Class, Report, Share, Threshold};

const CALIBRATION_BINS: usize = 10;

/// Gathers verdicts in constant memory.
#[derive(Debug, Clone, Default)]
pub struct Evaluation {
    /// The number of pairs by gold label, verdict, and whether that was proved.
    counts: BTreeMap<(Gold, Label, bool), u64>,
    bins: [Bin; CALIBRATION_BINS],
}

/// The pairs whose probability of entailment lies in one range.
#[derive(Debug, Clone, Copy, Default)]
struct Bin {
    pairs: u64,
    entailed: u64,
    /// The sum of their probabilities.
    expected: f64,
}

impl Evaluation {
    /// Counts one verdict. `gold` comes from [`crate::pairs::golds`].
    pub fn add(&mut self, gold: Gold, verdict: Label, probabilities: &Probabilities, proved: bool) {
        *self.counts.entry((gold, verdict, proved)).or_default() += 1;
        let expected = f64::from(probabilities.entailment);
        let bin = ((expected * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1);
        let bin = &mut self.bins[bin];
        bin.pairs += 1;
        bin.entailed += u64::from(gold == Gold::ENTAILMENT);
        bin.expected += expected;
    }

    /// The figures so far.
    pub fn report(&self) -> Report {
        let pairs = self.count(|_, _, _| true);
        let classes = self.classes();
        let mean = |figure: fn(&Class) -> f64| {
            classes.values().fold(0.0, |sum, class| sum + figure(class))
                / classes.len().max(1) as f64
        };
        let proof_precision =
            |label| self.share_right(|_, verdict, proved| proved && verdict == label);
        let two_way_right = self.count(|gold, verdict, _| gold.two_way().accepts(verdict));
        let errors = self.bins.map(|bin| (bin.expected - bin.entailed as f64).abs());
        Report {
            pairs,
            accuracy: ratio(self.count(|gold, verdict, _| gold.accepts(verdict)), pairs),
            two_way_accuracy: ratio(two_way_right, pairs),
            balanced_accuracy: mean(|class| class.recall),
            macro_f1: mean(|class| class.f1),
            calibration_error: errors.iter().sum::<f64>() / pairs.max(1) as f64,
            confusion: self.confusion(),
            thresholds: (1..CALIBRATION_BINS).map(|bin| self.threshold(bin)).collect(),
            entailment_proof_precision: proof_precision(Label::Entailment),
            contradiction_proof_precision: proof_precision(Label::Contradiction),
            entailments_proved: Share::new(
                proof_precision(Label::Entailment).count,
                self.count(|gold, _, _| gold == Gold::ENTAILMENT),
            ),
            classes,
        }
    }

    fn threshold(&self, bin: usize) -> Threshold {
        let entailed = |bins: &[Bin]| bins.iter().map(|bin| bin.entailed).sum();
        let accepted = self.bins[bin..].iter().map(|bin| bin.pairs).sum();
        let right = entailed(&self.bins[bin..]);
        Threshold {
            threshold: bin as f64 / CALIBRATION_BINS as f64,
            precision: Share::new(right, accepted).rate,
            recall: ratio(right, entailed(&self.bins)),
        }
    }

    fn count(&self, wanted: impl Fn(Gold, Label, bool) -> bool) -> u64 {
        let cells = self
            .counts
            .iter()
            .filter(|&(&(gold, verdict, proved), _)| wanted(gold, verdict, proved));
        cells.map(|(_, count)| count).sum()
    }

    fn share_right(&self, among: impl Fn(Gold, Label, bool) -> bool) -> Share {
        let right = self
            .count(|gold, verdict, proved| among(gold, verdict, proved) && gold.accepts(verdict));
        Share::new(right, self.count(among))
    }

    fn golds(&self) -> impl Iterator<Item = Gold> {
        self.counts.keys().map(|&(gold, _, _)| gold)
    }

    fn classes(&self) -> BTreeMap<Gold, Class> {
        let two_way = self.golds().any(|gold| gold == Gold::NotEntailment);
        let class_of = |gold: Gold| if two_way { gold.two_way() } else { gold };
        let figures = |class: Gold| {
            let pairs = self.count(|gold, _, _| class_of(gold) == class);
            let given = self.count(|_, verdict, _| class.accepts(verdict));
            let right =
                self.count(|gold, verdict, _| class_of(gold) == class && class.accepts(verdict));
            let (precision, recall) = (ratio(right, given), ratio(right, pairs));
            (class, Class { pairs, precision, recall, f1: ratio(2 * right, given + pairs) })
        };
        self.golds().map(class_of).map(figures).collect()
    }

    fn confusion(&self) -> BTreeMap<Gold, BTreeMap<Gold, u64>> {
        let columns: &[Gold] = if self.golds().all(|gold| gold == gold.two_way()) {
            &[Gold::ENTAILMENT, Gold::NotEntailment]
        } else {
            &[Gold::ENTAILMENT, Gold::NEUTRAL, Gold::CONTRADICTION]
        };
        let cell = |row, column: Gold| {
            self.count(|gold, verdict, _| gold == row && column.accepts(verdict))
        };
        let cells = |row| columns.iter().map(|&column| (column, cell(row, column))).collect();
        self.golds().map(|row| (row, cells(row))).collect()
    }
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Label::{Contradiction, Entailment, Neutral};
    use super::*;

    fn report(verdicts: &[(Gold, Label, bool)]) -> Report {
        let probabilities = Probabilities { entailment: 0.25, neutral: 0.75, contradiction: 0.0 };
        let mut evaluation = Evaluation::default();
        for &(gold, verdict, proved) in verdicts {
            evaluation.add(gold, verdict, &probabilities, proved);
        }
        evaluation.report()
    }

    #[test]
    fn three_way_figures() {
        let report = report(&[
            (Gold::ENTAILMENT, Entailment, true),
            (Gold::ENTAILMENT, Neutral, false),
            (Gold::NEUTRAL, Contradiction, true),
            (Gold::CONTRADICTION, Contradiction, true),
        ]);
        let expected = r"pairs                     4
accuracy              50.0%
two-way accuracy      75.0%
balanced accuracy     50.0%
macro-F1              44.4%
calibration error     0.250

class                 pairs  precision   recall       F1
entailment                2     100.0%    50.0%    66.7%
neutral                   1       0.0%     0.0%     0.0%
contradiction             1      50.0%   100.0%    66.7%

gold \ verdict        entailment         neutral   contradiction
entailment                     1               1               0
neutral                        0               0               1
contradiction                  0               0               1

threshold     0.1    0.2    0.3    0.4    0.5    0.6    0.7    0.8    0.9
precision   50.0%  50.0%      -      -      -      -      -      -      -
recall     100.0% 100.0%   0.0%   0.0%   0.0%   0.0%   0.0%   0.0%   0.0%

proved entailments right     100.0%  (1 of 1)
proved contradictions right   50.0%  (1 of 2)
true entailments proved       50.0%  (1 of 2)";
        assert_eq!(report.to_string(), expected);
    }

    #[test]
    fn two_way_files_collapse_neutral_and_contradiction() {
        let report = report(&[
            (Gold::ENTAILMENT, Contradiction, false),
            (Gold::NotEntailment, Neutral, false),
            (Gold::NotEntailment, Contradiction, false),
        ]);
        let report = serde_json::to_value(report).unwrap();
        assert_eq!(
            report["confusion"]["not_entailment"],
            json!({"entailment": 0, "not_entailment": 2})
        );
        assert_eq!(report["classes"]["not_entailment"]["f1"], 0.8);
        assert_eq!(report["entailment_proof_precision"]["rate"], json!(null));
    }
}
