//! Reads the files that have changed, and parses the sections that the index lacks.
//!
//! A section whose hash is known is not parsed again, so a run that follows an edit and one that
//! follows an interruption do the same thing.

use std::fs;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use rayon::prelude::*;
use rte_importers::input::InputError;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::block::{self, SENTENCES};
use crate::Engine;
use crate::search::corpus::{self, Section};
use crate::search::{Corpus, parsed, terms};

/// A file that is new or has changed.
pub struct Changed {
    pub id: i64,
    pub path: PathBuf,
    pub stamp: String,
    /// The ids of its sections by their hashes, while they have not been met again.
    pub old: FxHashMap<i64, Vec<i64>>,
}

/// What reading a file calls for.
pub enum Change {
    Keep { section: i64, line: u64 },
    Add { file: i64, hash: i64 },
    Fail { file: i64, fault: InputError },
    Finish { file: i64, stamp: String, gone: Vec<i64> },
}

/// Sentences ready to be written, and the terms of each.
pub struct Block {
    pub sentences: Vec<u8>,
    pub terms: Vec<String>,
}

/// A section ready to be written: its first line, and its blocks.
pub type Packed = Result<(u64, Vec<Block>), InputError>;

/// A file with what tells whether it has changed.
pub fn stamped(path: PathBuf, settings: &str) -> Result<(PathBuf, String), InputError> {
    let fault = |cause: &dyn ToString| corpus::fault(&path, None, cause.to_string());
    path.to_str().ok_or_else(|| fault(&"its name is not UTF-8"))?;
    let metadata = fs::metadata(&path).map_err(|cause| fault(&cause))?;
    if !metadata.is_file() {
        return Err(fault(&"only files and folders can be indexed"));
    }
    let time = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let stamp = format!("{} {:?} {settings}", metadata.len(), time.unwrap_or_default());
    Ok((path, stamp))
}

/// The changes that a file calls for, each addition with its section.
pub fn changes(
    corpus: &Corpus,
    changed: Changed,
    seed: u64,
) -> impl Iterator<Item = (Change, Option<Section>)> + Send {
    let Changed { id: file, path, stamp, mut old } = changed;
    let (mut sections, mut stamp) = (corpus.sections(path), Some(stamp));
    std::iter::from_fn(move || {
        Some(match sections.next() {
            Some(Ok(section)) => {
                let hash = xxh3_64_with_seed(section.text.as_bytes(), seed) as i64;
                match old.get_mut(&hash).and_then(Vec::pop) {
                    Some(known) => (Change::Keep { section: known, line: section.line }, None),
                    None => (Change::Add { file, hash }, Some(section)),
                }
            }
            Some(Err(fault)) => (Change::Fail { file, fault }, None),
            None => {
                let gone = old.drain().flat_map(|(_, sections)| sections).collect();
                (Change::Finish { file, stamp: stamp.take()?, gone }, None)
            }
        })
    })
}

/// Parses the sections of a batch. The additions among its changes are in the same order.
pub fn pack(engine: &Engine, batch: Vec<(Change, Option<Section>)>) -> (Vec<Change>, Vec<Packed>) {
    let (changes, sections): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
    let sections: Vec<_> = sections.into_iter().flatten().collect();
    let block =
        |it: &[_]| Block { sentences: block::pack(it), terms: it.iter().map(terms::of).collect() };
    let parsed = parsed::read(engine, &sections).into_par_iter().zip(&sections);
    let packed =
        parsed.map(|(it, section)| Ok((section.line, it?.chunks(SENTENCES).map(block).collect())));
    (changes, packed.collect())
}
