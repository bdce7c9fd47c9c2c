//! `rte query`

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use anyhow::Result;
use rte::store::{Query, Store};
use rte_syntax::Pos;
use rte_syntax::rule::Rule;
use serde_json::json;

use super::flags::{Common, Format};
use super::report::plain;
use super::{note, write_json};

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
    Ok(list(&rules, common.format())?)
}

fn part_of_speech(name: &str) -> Result<Pos, &'static str> {
    name.parse().or(Err("expected a universal part of speech, such as NOUN, VERB, ADJ or PROPN"))
}

/// Prints rules, one on a line.
pub fn list(rules: &[Rule], format: Format) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for Rule { id, source, relation, confidence, trusted, template, .. } in rules {
        let rule = template.to_string();
        if format == Format::Jsonl {
            let confidence = (f64::from(*confidence) * 1e3).round() / 1e3;
            write_json(
                &mut out,
                &json!({"id": id, "rule": rule, "source": source, "relation": relation, "confidence": confidence, "trusted": trusted}),
            )?;
        } else {
            let (trust, relation) =
                (if *trusted { "trusted" } else { "weak" }, relation.to_string());
            writeln!(
                out,
                "{confidence:.2}  {trust:<7}  {relation:<10}  {}  [{}]",
                plain(&rule),
                plain(id)
            )?;
        }
    }
    out.flush()
}
