//! `rte query`

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use anyhow::Result;
use rte_syntax::Pos;

use super::flags::{Common, Format};
use super::report::plain;
use super::{note, write_json};
use crate::ListedRule;
use crate::store::{Query, Store};

#[derive(clap::Args)]
pub struct Args {
    /// The word, in its dictionary form
    #[arg(long)]
    lemma: String,
    /// Only rules for this universal part of speech, such as VERB
    #[arg(long, value_parser = part_of_speech)]
    pos: Option<Pos>,
    /// Only rules from this source
    #[arg(long)]
    source: Option<String>,
    /// The rules that lead to the word, not from it
    #[arg(long)]
    reverse: bool,
    /// How many rules to list, the most confident first
    #[arg(long, value_name = "N", default_value = "50")]
    limit: NonZeroUsize,
}

pub fn run(Args { lemma, pos, source, reverse, limit }: Args, common: &Common) -> Result<()> {
    let store = Store::open(common.options().database())?;
    let rules =
        store.snapshot()?.query(&Query { lemma, pos, source, reverse, limit: limit.get() })?;
    if rules.is_empty() {
        note(format!(
            "No rule has this lemma on its {} side.",
            if reverse { "right" } else { "left" }
        ));
    }
    Ok(list(rules.into_iter().map(Into::into), common.format())?)
}

fn part_of_speech(name: &str) -> Result<Pos, &'static str> {
    name.parse().or(Err("expected a universal part of speech, such as NOUN, VERB, ADJ or PROPN"))
}

/// Prints rules, one on a line.
pub fn list(rules: impl IntoIterator<Item = ListedRule>, format: Format) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for listed in rules {
        let ListedRule { id, rule, relation, confidence, trusted, .. } = &listed;
        let (trust, relation) = (if *trusted { "trusted" } else { "weak" }, relation.to_string());
        let (rule, id) = (plain(rule), plain(id));
        match format {
            Format::Jsonl => write_json(&mut out, &listed)?,
            Format::Text => {
                writeln!(out, "{confidence:.2}  {trust:<7}  {relation:<10}  {rule}  [{id}]")?
            }
        }
    }
    out.flush()
}
