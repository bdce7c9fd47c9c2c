//! `rte run`

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ArgGroup;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::flags::{Common, Format, Judging, spare_inputs};
use super::texts::Texts;
use super::{Outcome, batches, is_closed_pipe, report, write_json};
use crate::{Engine, Label, Source, Verdict};

#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("input").args(["pairs", "text", "text_file"]).required(true)),
    override_usage = "rte run [OPTIONS] --text <TEXT> --hypothesis <HYPOTHESIS>
       rte run [OPTIONS] --text-file <FILE> --hypothesis-file <FILE>
       rte run [OPTIONS] <PAIRS>"
)]
pub struct Args {
    /// A file of pairs (XML, JSON Lines, CSV or TSV), or - for standard input
    #[arg(conflicts_with_all = ["claims", "graphviz"])]
    pairs: Option<PathBuf>,
    #[command(flatten)]
    texts: Texts,
    /// Exit with 3 unless every verdict has this label
    #[arg(long, value_name = "LABEL", value_parser = label)]
    require: Option<Label>,
    /// Also write the compact forest to this file, for Graphviz
    #[arg(long, value_name = "FILE")]
    graphviz: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    #[serde(flatten)]
    verdict: &'a Verdict,
    #[serde(skip_serializing_if = "Map::is_empty")]
    extra: &'a Map<String, Value>,
}

pub fn run(args: Args, common: &Common) -> Result<Outcome> {
    let mut outcome = Outcome::Done;
    let written = match &args.pairs {
        Some(path) => file(path, &args, common, &mut outcome),
        None => single(&args, common, &mut outcome),
    };
    // A reader that leaves early must not turn an unmet requirement into a success.
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    Ok(outcome)
}

fn label(name: &str) -> Result<Label, &'static str> {
    name.parse().or(Err("expected entailment, neutral or contradiction"))
}

impl Args {
    fn outcome(&self, verdict: &Verdict) -> Outcome {
        if self.require.is_none_or(|label| label == verdict.label) {
            Outcome::Done
        } else {
            Outcome::RequirementUnmet
        }
    }
}

fn single(args: &Args, common: &Common, outcome: &mut Outcome) -> Result<()> {
    args.graphviz.iter().try_for_each(|output| spare_inputs(output, args.texts.files()))?;
    let (unread, hypothesis) = args.texts.load(common)?;
    let engine = Engine::new(args.judging.options(common))?;
    let mut passages = Vec::new();
    for (id, passage) in unread {
        passages.push((id, passage.read(&engine)?));
    }
    let hypothesis = hypothesis.read(&engine)?;
    let sources: Vec<_> = passages.iter().map(|(id, reading)| Source { id, reading }).collect();
    let verdict = engine.judge(&sources, &hypothesis).map_err(|fault| args.texts.placed(fault))?;
    *outcome = args.outcome(&verdict);
    if let Some(path) = &args.graphviz {
        std::fs::write(path, engine.graphviz(&sources, &hypothesis)?)
            .with_context(|| path.display().to_string())?;
    }
    let mut out = anstream::stdout().lock();
    match common.format() {
        Format::Text => report::full(&mut out, &verdict, sources.len() > 1)?,
        Format::Jsonl => {
            write_json(&mut io::stdout(), &Line { id: "1", verdict: &verdict, extra: &Map::new() })?
        }
    }
    Ok(())
}

fn file(path: &Path, args: &Args, common: &Common, outcome: &mut Outcome) -> Result<()> {
    let engine = &Engine::new(args.judging.options(common))?;
    let progress = (!io::stdout().is_terminal()).then(|| batches::progress(path, "pairs"));
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    batches::judge(engine, path, &args.judging.columns(common), |rows| {
        progress.iter().for_each(|progress| progress.inc(rows.len() as u64));
        for row in &rows {
            let own =
                row.as_ref().map_or(Outcome::RowsFailed, |(_, verdict)| args.outcome(verdict));
            *outcome = own.max(*outcome);
            match (row, common.format()) {
                (Ok((pair, verdict)), Format::Jsonl) => {
                    write_json(&mut out, &Line { id: &pair.id, verdict, extra: &pair.extra })?
                }
                (Ok((pair, verdict)), Format::Text) => report::line(&mut out, &pair.id, verdict)?,
                (Err(fault), Format::Jsonl) => {
                    write_json(&mut out, &json!({"id": fault.id, "error": fault.message}))?
                }
                (Err(fault), Format::Text) => writeln!(
                    out,
                    "{}\terror\t{}",
                    report::plain(&fault.id),
                    report::plain(&fault.message)
                )?,
            }
        }
        Ok(out.flush()?)
    })
}
