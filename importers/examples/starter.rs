//! Packs a WordNet folder as the starter lexicon; docs/store.md has the command.

use std::error::Error;
use std::path::PathBuf;

use rte_importers::{packed, wordnet};

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [folder, output] = &paths[..] else {
        return Err("usage: starter WORDNET_FOLDER OUTPUT".into());
    };
    Ok(std::fs::write(output, packed::pack(&wordnet::read(folder, None)?)?)?)
}
