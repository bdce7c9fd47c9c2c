//! `rte train`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::flags::{Common, Format, Judging, one_of, spare_inputs};
use super::{Outcome, batches, note, write_json};
use crate::classifier::{Example, FOLDS, Kind, Model, Recipe, cross_validate, select_features};
use crate::evaluation::Evaluation;
use crate::label::{Gold, Label, Probabilities};
use crate::store::disk::{self, Lock};
use crate::{Basis, Engine, Verdict, methods};

#[derive(clap::Args)]
pub struct Args {
    /// Files of labelled pairs; two-way and three-way files may be mixed
    #[arg(required = true)]
    pairs: Vec<PathBuf>,
    /// Where to write the model, for use with --model
    #[arg(long, value_name = "MODEL")]
    output: PathBuf,
    /// The kind of classifier
    #[arg(long, default_value_t, value_parser = one_of::<Kind>())]
    classifier: Kind,
    /// Use only these features [default: all those of the method]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    features: Vec<String>,
    /// How much the pairs of each file count, in the order of the files [default: 1 each]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    weights: Vec<f32>,
    /// How much more an entailed pair counts, where the files hold fewer than will be met
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    entailed_weight: f32,
    /// More gives smaller weights, or a smaller tree
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    regularisation: f64,
    /// Drop the features that do not pay in cross-validation
    #[arg(long)]
    select: bool,
    /// Report each file's accuracy in cross-validation with this many folds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    folds: Option<u16>,
    #[command(flatten)]
    judging: Judging,
}

/// The pairs of all the files, in order.
#[derive(Default)]
struct Pairs {
    examples: Vec<Example>,
    /// For each example, the number of its file, and the label that a proof gives it.
    origins: Vec<(usize, Option<Label>)>,
    has_failures: bool,
}

pub fn run(args: Args, common: &Common) -> Result<Outcome> {
    let output = || args.output.display().to_string();
    spare_inputs(&args.output, args.pairs.iter())?;
    check_output(&args.output).with_context(output)?;
    let (method, known) = args.judging.options(common).classifier();
    if let Some(name) = args.features.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("the method `{method}` has no feature `{name}`; it has: {}", known.join(", "));
    }
    if ![0, args.pairs.len()].contains(&args.weights.len()) {
        bail!("there are {} files, but {} --weights", args.pairs.len(), args.weights.len());
    }
    let pairs = args.read(common, known)?;
    let examples = &pairs.examples;

    let features =
        if args.features.is_empty() { occurring(known, examples) } else { args.features.clone() };
    let mut recipe =
        Recipe { method, kind: args.classifier, features, regularisation: args.regularisation };
    let folds = args.folds.map(usize::from);
    if args.select {
        recipe = select_features(&recipe, known, examples, folds.unwrap_or(FOLDS))?;
        note(format!("Kept: {}", recipe.features.join(", ")));
    }
    let estimates =
        folds.map(|folds| cross_validate(&recipe, known, examples, folds)).transpose()?;
    save(&Model::train(&recipe, known, examples)?, &args.output).with_context(output)?;
    note(format!("Trained on {} pairs; wrote {}.", examples.len(), output()));
    if let Some(estimates) = estimates {
        args.report(&pairs, &estimates, common.format())?;
    }
    Ok(if pairs.has_failures { Outcome::RowsFailed } else { Outcome::Done })
}

impl Args {
    fn read(&self, common: &Common, names: &[&str]) -> Result<Pairs> {
        let engine = Engine::new(self.judging.options(common))?;
        let columns = self.judging.columns(common);
        let essence = |verdict: Verdict| {
            let proved = (verdict.basis == Basis::Proof).then_some(verdict.label);
            (methods::weakest(names, verdict.claims.into_iter().map(|it| it.features)), proved)
        };
        let weights = self.weights.iter().copied().chain(iter::repeat(1.0));
        let mut pairs = Pairs::default();
        for (file, (path, weight)) in self.pairs.iter().zip(weights).enumerate() {
            let (rows, failed) = batches::labelled(&engine, path, &columns, |_, it| essence(it))?;
            pairs.has_failures |= failed;
            // A judge has no features for a pair that proofs decide.
            for (gold, (features, proved)) in rows.into_iter().filter(|it| !it.1.0.is_empty()) {
                let factor = if gold == Gold::ENTAILMENT { self.entailed_weight } else { 1.0 };
                pairs.examples.push(Example { features, gold, weight: weight * factor });
                pairs.origins.push((file, proved));
            }
        }
        Ok(pairs)
    }

    /// Prints each file's accuracy.
    fn report(&self, pairs: &Pairs, estimates: &[Probabilities], format: Format) -> Result<()> {
        let mut evaluations: Vec<_> = self.pairs.iter().map(|_| Evaluation::default()).collect();
        let judged = pairs.examples.iter().zip(&pairs.origins).zip(estimates);
        for ((example, &(file, proved)), estimate) in judged {
            let label = proved.unwrap_or(estimate.label(self.judging.reasoning.threshold));
            evaluations[file].add(example.gold, label, estimate, proved.is_some());
        }
        let mut out = io::stdout();
        for (path, evaluation) in self.pairs.iter().zip(evaluations) {
            let (file, accuracy) = (path.display().to_string(), evaluation.report().accuracy);
            match format {
                Format::Text => writeln!(out, "{:5.1}%  {file}", 100.0 * accuracy)?,
                Format::Jsonl => {
                    write_json(&mut out, &json!({"file": file, "accuracy": accuracy}))?
                }
            }
        }
        Ok(())
    }
}

/// All the features, but for those of Chinese characters that no pair has.
fn occurring(names: &[&str], examples: &[Example]) -> Vec<String> {
    let occurs = |at: usize| examples.iter().any(|example| example.features[at] != 0.0);
    let used =
        names.iter().enumerate().filter(|&(at, name)| !name.starts_with("zh_") || occurs(at));
    used.map(|(_, &name)| name.to_owned()).collect()
}

/// Fails now, rather than after the training, where the model could not be saved.
fn check_output(path: &Path) -> Result<()> {
    ensure!(!path.exists() || path.is_file(), "the model must be written to a plain file");
    Lock::wait(path)?;
    Ok(())
}

/// A failure loses no earlier model.
fn save(model: &Model, path: &Path) -> io::Result<()> {
    disk::replace(path, &Lock::wait(path)?, |draft| fs::write(draft, model.to_json()))
}
