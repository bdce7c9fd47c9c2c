//! `rte import`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser};
use rte_importers::input::InputError;
use rte_importers::rules::{self, Content};
use rte_importers::{Context, IMPORTERS, Item, Record, Stream, word_pairs};
use rte_syntax::rule::RuleRelation;

use super::flags::Common;
use super::note;
use super::services::Services;
use crate::store::{PAIRS, Store, USER};

/// The kind that is not among [`IMPORTERS`], since what a file holds decides its source.
const RULES: &str = "rules";

#[derive(clap::Args)]
pub struct Args {
    /// What the files hold
    #[arg(value_parser = kinds(), ignore_case = true)]
    kind: String,
    /// Plain or compressed with gzip, bzip2 or xz; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// For `rules`: what the pairs of a table are, such as synonym or hypernym. It makes them
    /// trusted [default: similar, which never makes a proof]
    #[arg(long, value_name = "NAME", value_parser = word_pairs::relation)]
    relation: Option<RuleRelation>,
}

fn kinds() -> PossibleValuesParser {
    let kinds = IMPORTERS.iter().map(|kind| PossibleValue::new(kind.name).help(kind.about));
    let own = PossibleValue::new(RULES).help("Your own rules, or a table of word pairs");
    PossibleValuesParser::new(kinds.chain([own]))
}

pub fn run(Args { kind, files, relation }: Args, common: &Common) -> Result<()> {
    let importer = IMPORTERS.iter().find(|known| known.name.eq_ignore_ascii_case(&kind));
    ensure!(importer.is_none() || relation.is_none(), "--relation goes with `rte import {RULES}`");
    let store = Store::open(common.options().database())?;
    let services = Services::new(common, &store, &files)?;
    let mut skips = Skips::default();
    let english = |rule: &str| services.rule(rule);
    let relation = relation.unwrap_or(RuleRelation::Similar);
    let counts = store.import_files(|import| {
        while let Some(path) = &services.next_file() {
            let (source, stream) = match importer.map(|kind| kind.for_file(path)) {
                Some(importer) => (importer.name, (importer.read)(path, &services)?),
                None => match rules::read(services.text(path)?, &english, relation)? {
                    Content::Rules(stream) => (USER, stream),
                    Content::WordPairs(stream) => (PAIRS, stream),
                },
            };
            import.file(source, path, skips.sift(stream))?;
        }
        Ok(())
    });
    drop(services);
    skips.report();
    note(format!("Imported {}.", counts?));
    Ok(())
}

/// How often each reason for skipping came up.
#[derive(Default)]
pub struct Skips(BTreeMap<&'static str, u64>);

impl Skips {
    /// The items of a stream; its skips are counted.
    pub fn sift(&mut self, stream: Stream) -> impl Iterator<Item = Result<Item, InputError>> {
        stream.filter_map(|record| match record {
            Ok(Record::Taken(item)) => Some(Ok(item)),
            Ok(Record::Skipped(reason)) => {
                *self.0.entry(reason).or_default() += 1;
                None
            }
            Err(error) => Some(Err(error)),
        })
    }

    pub fn report(&self) {
        self.0.iter().for_each(|(reason, count)| note(format!("Skipped {count} {reason}.")));
    }
}
