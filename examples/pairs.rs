//! Prints the labelled pairs of a file as JSON Lines, for the benchmarks that give them to a peer.

use std::io::{Write, stdout};

use anyhow::{Context, Result};
use rte::pairs;
use serde_json::json;

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name a file of pairs")?;
    let pairs: Vec<_> = pairs::open(path.as_ref(), &Default::default())?.flatten().collect();
    let golds = pairs::golds(pairs.iter().map(|pair| &pair.gold))?;
    for (pair, gold) in pairs.iter().zip(golds).filter(|(_, gold)| gold.is_some()) {
        let text = pair.text.iter().map(|passage| &*passage.text).collect::<Vec<_>>().join("\n\n");
        let split = pair.extra.get("split");
        let row =
            json!({"text": text, "hypothesis": pair.hypothesis, "label": gold, "split": split});
        writeln!(stdout(), "{row}")?;
    }
    Ok(())
}
