//! `rte train`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::flags::{Common, Format, Judging, one_of, spare_inputs};
use super::{Outcome, batches, note, write_json};
use crate::classifier::{Example, Folds, Kind, Model, Recipe, cross_validate, select_features};
use crate::evaluation::Evaluation;
use crate::label::Gold;
use crate::methods;
use crate::{Basis, Engine};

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

pub fn run(args: Args, common: &Common) -> Result<Outcome> {
    spare_inputs(&args.output, args.pairs.iter())?;
    let (method, known) = args.judging.options(common).classifier();
    if let Some(name) = args.features.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("the method `{method}` has no feature `{name}`; it has: {}", known.join(", "));
    }
    if ![0, args.pairs.len()].contains(&args.weights.len()) {
        bail!("there are {} files, but {} --weights", args.pairs.len(), args.weights.len());
    }
    let (engine, columns) =
        (Engine::new(args.judging.options(common))?, args.judging.columns(common));
    let (mut examples, mut proofs, mut ends, mut outcome) =
        (Vec::new(), Vec::new(), Vec::new(), Outcome::Done);
    for (path, weight) in
        args.pairs.iter().zip(args.weights.iter().copied().chain(std::iter::repeat(1.0)))
    {
        let (rows, failed) = batches::labelled(&engine, path, &columns, |_, verdict| {
            let proved = (verdict.basis == Basis::Proof).then_some(verdict.label);
            (
                methods::weakest(known, verdict.claims.into_iter().map(|claim| claim.features)),
                proved,
            )
        })?;
        outcome = if failed { Outcome::RowsFailed } else { outcome };
        // A judge has no features for a pair that proofs decide.
        for (gold, (features, proved)) in rows.into_iter().filter(|(_, (own, _))| !own.is_empty()) {
            let weight =
                if gold == Gold::ENTAILMENT { weight * args.entailed_weight } else { weight };
            examples.push(Example { features, gold, weight });
            proofs.push(proved);
        }
        ends.push(examples.len());
    }

    let mut recipe = Recipe::new(&method, args.classifier, known);
    recipe.regularisation = args.regularisation;
    if args.features.is_empty() {
        // Those of Chinese characters are left out where no pair has them.
        let occurs = |at: usize| examples.iter().any(|example| example.features[at] != 0.0);
        let used =
            known.iter().enumerate().filter(|&(at, name)| !name.starts_with("zh_") || occurs(at));
        recipe.features = used.map(|(_, &name)| name.to_owned()).collect();
    } else {
        recipe.features = args.features;
    }
    let folds = args
        .folds
        .map_or_else(Folds::default, |count| Folds { count: count.into(), ..Folds::default() });
    if args.select {
        recipe = select_features(&recipe, known, &examples, folds)?;
        note(format!("Kept: {}", recipe.features.join(", ")));
    }
    let estimates =
        args.folds.map(|_| cross_validate(&recipe, known, &examples, folds)).transpose()?;
    save(&Model::train(&recipe, known, &examples)?, &args.output)
        .with_context(|| args.output.display().to_string())?;
    note(format!("Trained on {} pairs; wrote {}.", examples.len(), args.output.display()));

    if let Some(estimates) = estimates {
        let mut start = 0;
        for (path, end) in args.pairs.iter().zip(ends) {
            let mut evaluation = Evaluation::default();
            for at in std::mem::replace(&mut start, end)..end {
                let label =
                    proofs[at].unwrap_or(estimates[at].label(args.judging.reasoning.threshold));
                evaluation.add(examples[at].gold, label, &estimates[at], proofs[at].is_some());
            }
            let (file, accuracy) = (path.display().to_string(), evaluation.report().accuracy);
            match common.format() {
                Format::Text => writeln!(io::stdout(), "{:5.1}%  {file}", 100.0 * accuracy)?,
                Format::Jsonl => {
                    write_json(&mut io::stdout(), &json!({"file": file, "accuracy": accuracy}))?
                }
            }
        }
    }
    Ok(outcome)
}

/// Replaces the file whole or not at all, so that a failure loses no earlier model.
fn save(model: &Model, path: &std::path::Path) -> io::Result<()> {
    let draft = path.with_extension(format!("{}.part", std::process::id()));
    std::fs::write(&draft, model.to_json())
        .and_then(|()| std::fs::rename(&draft, path))
        .inspect_err(|_| drop(std::fs::remove_file(&draft)))
}
