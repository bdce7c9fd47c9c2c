//! `rte learn`

use std::path::PathBuf;

use anyhow::Result;

use super::flags::Common;
use super::import::Skips;
use super::note;
use super::services::Services;
use crate::learn::{self, SOURCE};
use crate::store::Store;

#[derive(clap::Args)]
pub struct Args {
    /// English text, or CoNLL-U if named *.conllu; plain or compressed; - is standard input
    #[arg(required = true, value_name = "CORPUS")]
    files: Vec<PathBuf>,
}

pub fn run(Args { files }: Args, common: &Common) -> Result<()> {
    let store = Store::open(common.options().database())?;
    let services = Services::new(common, &store, &files)?;
    let mut skips = Skips::default();
    let rules = learn::learn(&files, &services.lexicon, &services)?;
    let counts = store.import(SOURCE, skips.sift(rules));
    drop(services);
    skips.report();
    note(format!("Learned {}.", counts?));
    Ok(())
}
