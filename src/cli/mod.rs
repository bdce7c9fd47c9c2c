//! The command line: a thin shell over the engine, a module for each command.

mod batches;
mod eval;
mod flags;
mod help;
mod import;
mod learn;
mod parse;
mod query;
mod report;
mod rules;
mod run;
mod search;
mod serve;
mod services;
mod table;
mod texts;
mod train;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use clap::{FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::Engine;
use crate::store::{Cache, WORDNET_LICENSE};
use flags::{Common, Form};

static LONG_VERSION: LazyLock<String> = LazyLock::new(|| {
    let (version, licence) = (env!("CARGO_PKG_VERSION"), env!("CARGO_PKG_LICENSE"));
    let notice = WORDNET_LICENSE.trim_end();
    format!("{version}\nLicence: {licence}\n\nThe starter lexicon is from WordNet 3.0:\n\n{notice}")
});

/// Does this text support this claim, and why?
#[derive(Parser)]
#[command(name = "rte", version, long_version = LONG_VERSION.as_str())]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Judge one pair, or a file of pairs
    Run(run::Args),
    /// Score the engine on labelled pairs
    Eval(eval::Args),
    /// Fit a classifier to labelled pairs
    Train(train::Args),
    /// Parse a corpus into an index, or bring one up to date
    Index(search::IndexArgs),
    /// Find the sentences of a corpus that entail a statement, and fill its blanks
    Search(search::SearchArgs),
    /// Answer over HTTP, and show proofs in a browser
    Serve(serve::Args),
    /// Parse text into CoNLL-U
    Parse(parse::Args),
    /// List the rules of a word
    Query(query::Args),
    /// Add a source of rules to the database
    Import(import::Args),
    /// Add, remove, disable and export rules
    #[command(subcommand)]
    Rules(rules::Command),
    /// Learn rules between predicates from a corpus, in place of those learned before
    Learn(learn::Args),
    /// Install the parser's model and create the rule database now, not on first use
    Setup,
    /// Manage the cache of parses and closures
    #[command(subcommand)]
    Cache(CacheCommand),
    /// Print the script that completes commands and flags in a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Write the man pages, one for each command
    Man {
        /// Created if missing
        folder: PathBuf,
    },
}

#[derive(Subcommand)]
enum CacheCommand {
    /// Delete it
    Clear,
}

/// How a command ended, short of a fatal error, which exits with 2.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Done,
    RequirementUnmet,
    RowsFailed,
}

/// Runs a command line, whose first word is the program, and gives the exit status.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = help::definition().get_matches_from(words);
    let Cli { command, common } = Cli::from_arg_matches(&matches).unwrap_or_else(|it| it.exit());
    let pool = crate::thread_pool(common.threads);
    let outcome = pool
        .context("cannot start the threads")
        .and_then(|pool| pool.install(|| execute(command, &common)));
    match outcome {
        Ok(Outcome::Done) => 0,
        Ok(Outcome::RowsFailed) => 1,
        Ok(Outcome::RequirementUnmet) => 3,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            note(format!("error: {error:#}"));
            2
        }
    }
}

fn execute(command: Command, common: &Common) -> Result<Outcome> {
    let has_table = matches!(command, Command::Search(_));
    ensure!(has_table || common.form != Form::Csv, "only `rte search` writes CSV");
    match command {
        Command::Index(args) => return search::index(args, common),
        Command::Search(args) => return search::search(args, common),
        Command::Run(args) => return run::run(args, common),
        Command::Eval(args) => return eval::run(args, common),
        Command::Train(args) => return train::run(args, common),
        Command::Serve(args) => serve::run(args, common)?,
        Command::Parse(args) => parse::run(args, common)?,
        Command::Query(args) => query::run(args, common)?,
        Command::Import(args) => import::run(args, common)?,
        Command::Learn(args) => learn::run(args, common)?,
        Command::Rules(command) => rules::run(command, common)?,
        Command::Completions { shell } => help::completions(shell)?,
        Command::Man { folder } => {
            help::man_pages(&folder).with_context(|| folder.display().to_string())?
        }
        Command::Setup => {
            let options = common.options();
            Engine::new(options.clone())?;
            note(format!("Ready. The rules are in {}.", options.database().display()));
        }
        Command::Cache(CacheCommand::Clear) => {
            let home = common.options().home;
            Cache::clear(&home)
                .with_context(|| format!("cannot clear the cache in {}", home.display()))?;
        }
    }
    Ok(Outcome::Done)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn note(message: impl Display) {
    for line in message.to_string().lines() {
        let _ = writeln!(io::stderr(), "{}", report::plain(line));
    }
}

/// Writes one line of JSON Lines.
fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
