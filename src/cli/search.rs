//! `rte index` and `rte search`

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use clap::ArgGroup;

use super::flags::{Common, Form, Format, probability};
use super::table::{HIT_COLUMNS, Table};
use super::{Outcome, batches, note, write_json};
use crate::search::{Corpus, Counts, Hit, Index, NO_FILES, Search};
use crate::{Engine, Options};

#[derive(clap::Args)]
pub struct IndexArgs {
    /// Files and folders of text, Markdown, JSON Lines and CoNLL-U, plain or compressed
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The index to make, or to bring up to date
    #[arg(long, value_name = "FILE")]
    index: PathBuf,
}

#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("corpus").args(["index", "paths"]).required(true)),
    override_usage = "rte search [OPTIONS] <STATEMENT> --index <FILE>
       rte search [OPTIONS] <STATEMENT> <PATHS>..."
)]
pub struct SearchArgs {
    /// One sentence; X, Y, Z and ?name are variables, which may have an entity type: X:ORG
    statement: String,
    /// Files and folders to parse and search now, without an index
    paths: Vec<PathBuf>,
    /// An index made by `rte index`
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,
    /// Find the sentences that contradict the statement
    #[arg(long)]
    contradicts: bool,
    /// After the proved hits, give those that are only estimated
    #[arg(long)]
    likely: bool,
    /// The probability from which an estimate is an entailment
    #[arg(long, value_name = "P", requires = "likely", default_value_t = Options::default().threshold, value_parser = probability)]
    threshold: f32,
    /// The most hits to give, or with --count the most groups [default: all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Count the hits for each binding instead
    #[arg(long)]
    count: bool,
    /// The variables to count by [default: all]
    #[arg(long, value_name = "VARIABLE", requires = "count", value_delimiter = ',')]
    by: Vec<String>,
}

pub fn index(args: IndexArgs, common: &Common) -> Result<Outcome> {
    let (index, engine) = (Index::create(&args.index)?, Engine::new(common.options())?);
    let corpus = Corpus { paths: args.paths, encoding: common.encoding };
    let (spinner, mut shown) = (batches::progress(&args.index, "sentences"), 0);
    let done = index.update(&engine, &corpus, |progress| {
        spinner.set_position(progress.sentences as u64);
        for fault in &progress.faults[std::mem::replace(&mut shown, progress.faults.len())..] {
            spinner.suspend(|| note(format!("error: {fault}")));
        }
        ControlFlow::Continue(())
    })?;
    drop(spinner);
    done.faults[shown..].iter().for_each(|fault| note(format!("error: {fault}")));
    match common.format() {
        Format::Jsonl => write_json(&mut io::stdout(), &done)?,
        Format::Text => writeln!(
            io::stdout(),
            "Files: {} read, {} unchanged, {} dropped. New sentences: {}.",
            done.read,
            done.unchanged,
            done.dropped,
            done.sentences
        )?,
    }
    if done.read + done.unchanged + done.dropped + done.faults.len() == 0 {
        note(format!("note: {NO_FILES}"));
    }
    Ok(if done.faults.is_empty() { Outcome::Done } else { Outcome::RowsFailed })
}

pub fn search(args: SearchArgs, common: &Common) -> Result<Outcome> {
    let index = args.index.map(Index::open).transpose()?;
    if let Some(warning) = index.as_ref().map(Index::warning).transpose()?.flatten() {
        note(format!("warning: {warning}"));
    }
    let engine =
        Engine::new(Options { threshold: args.threshold, cache: false, ..common.options() })?;
    let SearchArgs { statement, contradicts, likely, limit, .. } = args;
    let search = Search { statement, contradicts, likely, limit: limit.filter(|_| !args.count) };
    let prepared = search.prepare(&engine)?;
    let mut counts = args.count.then(|| prepared.counts(&args.by)).transpose()?;
    let mut table = Table { out: BufWriter::new(anstream::stdout().lock()), form: common.form };
    match &counts {
        Some(counts) => table.header(&["count"], counts.variables(), &[])?,
        None => table.header(&["file", "line"], &prepared.variables(), &HIT_COLUMNS)?,
    }

    let (mut written, mut found, mut outcome) = (Ok(()), 0, Outcome::Done);
    let each = |hit: Hit| {
        found += 1;
        match &mut counts {
            Some(counts) => counts.add(&hit),
            None => written = table.hit(&hit).and_then(|()| table.out.flush()),
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    match &index {
        Some(index) => prepared.in_index(index, each)?,
        None => {
            let corpus = Corpus { paths: args.paths, encoding: common.encoding };
            prepared.in_files(&corpus, each, |fault| {
                note(format!("error: {fault}"));
                outcome = Outcome::RowsFailed;
            })?
        }
    }
    written?;
    let groups = counts.map(Counts::ranked).unwrap_or_default();
    groups.iter().take(limit.unwrap_or(usize::MAX)).try_for_each(|group| table.count(group))?;
    table.out.flush()?;
    if found == 0 && limit != Some(0) && common.form == Form::Text {
        note(if likely { "No hits." } else { "No proved hits; --likely adds estimated ones." });
    }
    Ok(outcome)
}
