//! `rte rules`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Subcommand};
use rte_importers::{rules, word_pairs};

use super::flags::{Common, Format};
use super::report::plain;
use super::services::Services;
use super::{note, query, write_json};
use crate::engine::add_rules;
use crate::store::{Part, Snapshot, Store};

#[derive(Subcommand)]
pub enum Command {
    /// Add rules in plain English or in the notation, and print what was stored
    Add {
        /// Such as "X acquires Y => X owns Y" or "sofa <=> couch"
        #[arg(required = true, value_name = "RULE")]
        rules: Vec<String>,
    },
    /// Delete rules of your own, an imported file's rules, or a whole source
    #[command(group(ArgGroup::new("what").required(true)))]
    Remove {
        /// The ids that `rte rules export` shows
        #[arg(value_name = "ID", group = "what")]
        ids: Vec<String>,
        /// All the rules of this source
        #[arg(long, value_name = "NAME", group = "what")]
        source: Option<String>,
        /// All the rules that were imported from this file
        #[arg(long, group = "what")]
        file: Option<PathBuf>,
    },
    /// Stop using rules of any source, by the ids that `rte query` and proofs show
    Disable {
        /// Quote them for the shell
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Use disabled rules again
    Enable {
        /// As `rte rules sources` lists them
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Print your own rules as `rte import rules` reads them
    Export {
        /// Print your tables of word pairs instead
        #[arg(long)]
        pairs: bool,
    },
    /// List the sources with their files and counts, and the disabled rules
    Sources,
}

pub fn run(command: Command, common: &Common) -> Result<()> {
    let store = Store::open(common.options().database())?;
    match command {
        Command::Add { rules } => {
            let services = Services::new(common, &store, &[])?;
            query::list(add_rules(&store, &rules, &|text| services.rule(text))?, common.format())?
        }
        Command::Remove { source: Some(name), .. } => {
            note(format!("Removed {}.", store.remove_source(&name)?));
        }
        Command::Remove { file: Some(path), .. } => {
            note(format!("Removed {}.", store.remove_file(&path)?));
        }
        Command::Remove { ids, .. } => store.remove(&ids).map(|()| confirm("Removed", &ids))?,
        Command::Disable { ids } => store.disable(&ids).map(|()| confirm("Disabled", &ids))?,
        Command::Enable { ids } => store.enable(&ids).map(|()| confirm("Enabled", &ids))?,
        Command::Export { pairs } => export(&store.snapshot()?, pairs)?,
        Command::Sources => sources(&store.snapshot()?, common.format())?,
    }
    Ok(())
}

fn confirm(done: &str, ids: &[String]) {
    ids.iter().for_each(|id| note(format!("{done} {id}")));
}

fn export(snapshot: &Snapshot, pairs: bool) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if pairs {
        writeln!(out, "{}", word_pairs::HEADER)?;
        snapshot.word_pairs(|rule| writeln!(out, "{}", word_pairs::row(&rule)))??;
    } else {
        let disabled = snapshot.disabled();
        for rule in snapshot.own_rules()? {
            let is_off = disabled.binary_search(&rule.id.as_str()).is_ok();
            writeln!(out, "{}{}", if is_off { "# disabled: " } else { "" }, rules::line(&rule))?;
        }
    }
    Ok(out.flush()?)
}

fn sources(snapshot: &Snapshot, format: Format) -> Result<()> {
    let mut out = io::stdout().lock();
    for part in snapshot.parts()? {
        if format == Format::Jsonl {
            write_json(&mut out, &part)?;
        } else {
            let Part { source, file, counts } = part;
            let file = file.map(|file| format!(", from {}", plain(&file))).unwrap_or_default();
            writeln!(out, "{source:<10} {counts}{file}")?;
        }
    }
    for id in snapshot.disabled() {
        match format {
            Format::Jsonl => write_json(&mut out, &serde_json::json!({ "disabled": id }))?,
            Format::Text => writeln!(out, "{:<10} {}", "(disabled)", plain(id))?,
        }
    }
    Ok(())
}
