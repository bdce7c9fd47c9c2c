//! `rte eval`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rte_importers::table::folded;
use serde::Serialize;
use serde_json::{Value, json};

use super::flags::{Common, Format, Judging};
use super::report::plain;
use super::{Outcome, batches, write_json};
use crate::evaluation::{Evaluation, Report};
use crate::store::{BUILTIN, Store};
use crate::{Ablation, Basis, Engine, Options, pairs};

#[derive(clap::Args)]
pub struct Args {
    /// Files of labelled pairs; each is scored by itself
    #[arg(required = true)]
    pairs: Vec<PathBuf>,
    /// Also give the accuracy lost without each source of rules and each kind of inference
    #[arg(long)]
    ablate: bool,
    /// Also give the figures for each value of this column or attribute, such as RTE's `task`
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    by: &'a Groups,
}

/// The figures for each value of a column.
type Groups = BTreeMap<String, Report>;

/// The group of the pairs that have no value in the column.
const NO_VALUE: &str = "(none)";

pub fn run(args: Args, common: &Common) -> Result<Outcome> {
    let is_stream = |path: &&PathBuf| path.as_os_str() == "-" || path.exists() && !path.is_file();
    if let Some(path) = args.pairs.iter().find(is_stream).filter(|_| args.ablate) {
        bail!("{}: --ablate reads its pairs many times, so it needs a file", path.display());
    }
    let (options, columns) = (args.judging.options(common), args.judging.columns(common));
    let engine = Engine::new(options.clone())?;
    let (mut out, mut outcome) = (io::stdout().lock(), Outcome::Done);
    for path in &args.pairs {
        let (report, groups, failed) = score(&engine, path, &columns, args.by.as_deref())?;
        outcome = if failed { Outcome::RowsFailed } else { outcome };
        let file = &path.display().to_string();
        match common.format() {
            Format::Text => {
                writeln!(out, "{file}\n{report}\n")?;
                args.by.iter().try_for_each(|column| write_groups(&mut out, column, &groups))?;
            }
            Format::Jsonl => write_json(&mut out, &Line { file, report: &report, by: &groups })?,
        }
        if args.ablate {
            ablate(path, &columns, &options, report.accuracy, common.format())?;
        }
    }
    Ok(outcome)
}

/// Prints what each ablation loses of the `full` accuracy.
fn ablate(
    path: &Path,
    columns: &pairs::Options,
    options: &Options,
    full: f64,
    format: Format,
) -> Result<()> {
    let (mut out, file) = (io::stdout().lock(), path.display().to_string());
    if format == Format::Text {
        writeln!(out, "{:<16}{:>10}{:>8}", "without", "accuracy", "loss")?;
    }
    for ablation in ablations(options)? {
        let (name, mut options) = (ablation.to_string(), options.clone());
        options.without.push(ablation);
        let (Report { accuracy, .. }, ..) = score(&Engine::new(options)?, path, columns, None)?;
        let loss = full - accuracy;
        if format == Format::Text {
            writeln!(out, "{name:<16}{:>9.1}%{:>8.1}", 100.0 * accuracy, 100.0 * loss)?;
        } else {
            let line = json!({"file": file, "without": name, "accuracy": accuracy, "loss": loss});
            write_json(&mut out, &line)?;
        }
    }
    Ok(())
}

fn score(
    engine: &Engine,
    path: &Path,
    columns: &pairs::Options,
    by: Option<&str>,
) -> Result<(Report, Groups, bool)> {
    let (rows, failed) = batches::labelled(engine, path, columns, |pair, verdict| {
        (by.map(|column| group(pair, column)), verdict.label, verdict.probabilities, verdict.basis)
    })?;
    let (mut whole, mut groups) = (Evaluation::default(), BTreeMap::<_, Evaluation>::new());
    for (gold, (group, label, probabilities, basis)) in rows {
        let group = group.map(|value| groups.entry(value).or_default());
        for evaluation in group.into_iter().chain([&mut whole]) {
            evaluation.add(gold, label, &probabilities, basis == Basis::Proof);
        }
    }
    if let Some(column) = by.filter(|_| groups.keys().eq([NO_VALUE])) {
        bail!("{}: no pair has a `{column}` to group by", path.display());
    }
    let groups = groups.into_iter().map(|(value, group)| (value, group.report()));
    Ok((whole.report(), groups.collect(), failed))
}

fn group(pair: &pairs::Pair, column: &str) -> String {
    let found = pair.extra.iter().find(|(name, _)| folded(name) == folded(column));
    match found.map(|(_, value)| value) {
        None | Some(Value::Null) => NO_VALUE.into(),
        Some(Value::String(text)) if text.trim().is_empty() => NO_VALUE.into(),
        Some(Value::String(text)) => text.trim().into(),
        Some(other) => other.to_string(),
    }
}

/// Table 1 of Pakray et al.: the precision and recall of each class in each group.
fn write_groups(out: &mut impl Write, column: &str, groups: &Groups) -> io::Result<()> {
    let names = groups.keys().map(String::as_str).chain([column]);
    let width = names.map(|name| name.chars().count()).max().unwrap_or(0);
    let heading = "pairs  accuracy  macro-F1  class           precision   recall";
    writeln!(out, "{column:<width$}  {heading}")?;
    for (value, Report { pairs, accuracy, macro_f1, classes, .. }) in groups {
        let (value, accuracy, macro_f1) = (plain(value), 100.0 * accuracy, 100.0 * macro_f1);
        let mut lead = format!("{value:<width$}{pairs:>7}{accuracy:>9.1}%{macro_f1:>9.1}%");
        for (gold, class) in classes {
            let (precision, recall) = (100.0 * class.precision, 100.0 * class.recall);
            writeln!(out, "{lead}  {gold:<16}{precision:>8.1}%{recall:>8.1}%")?;
            lead = " ".repeat(lead.chars().count());
        }
    }
    writeln!(out)
}

/// The rows of the paper's Table 2.
fn ablations(options: &Options) -> Result<Vec<Ablation>> {
    let sources = Store::open(options.database())?.snapshot()?.sources();
    let imported = sources
        .into_iter()
        .filter(|&name| name != BUILTIN)
        .map(|name| Ablation::Source(name.into()));
    Ok(imported
        .chain([Ablation::Syntactic, Ablation::Polarity, Ablation::Coreference, Ablation::All])
        .collect())
}
