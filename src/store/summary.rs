//! What a part says of a word, worked out at import and packed so that one read has it all.

use rusqlite::{CachedStatement, Connection};
use serde::{Deserialize, Serialize};

use super::Fault;
use super::packing::pack;
use super::paths::Path;

/// The rules of a word that has more are not listed, but probed for one right side at a time.
const MAX_LISTED: usize = 4000;

#[derive(Serialize, Deserialize)]
pub struct Summary {
    /// The ids of its rules' right sides in order, each less the one before; none if too many.
    gaps: Option<Vec<u32>>,
    senses: Vec<WordSense>,
}

#[derive(Serialize, Deserialize)]
pub struct WordSense {
    pub synset: u32,
    pub frames: u8,
    pub share: u16,
    /// Where it leads, its own synset included.
    pub paths: Vec<Path>,
}

impl Summary {
    /// The ids of the right sides, and the senses.
    pub fn unpack(mut self) -> (Option<Vec<u32>>, Vec<WordSense>) {
        let mut id = 0u32;
        for gap in self.gaps.iter_mut().flatten() {
            id = id.wrapping_add(*gap);
            *gap = id;
        }
        (self.gaps, self.senses)
    }
}

/// Summarises words from the rules that a part holds now.
pub struct Writer<'a> {
    part: i64,
    rights: CachedStatement<'a>,
    put: CachedStatement<'a>,
}

impl<'a> Writer<'a> {
    pub fn new(db: &'a Connection, part: i64) -> Result<Self, Fault> {
        let rights = db.prepare_cached(
            "SELECT right_word FROM word_rules WHERE left_word = ?1 AND part = ?2
             UNION SELECT right_word FROM template_keys WHERE left_word = ?1 AND part = ?2
             ORDER BY 1",
        )?;
        let put = db.prepare_cached("REPLACE INTO summaries VALUES (? << 32 | ?, ?)")?;
        Ok(Writer { part, rights, put })
    }

    pub fn write(&mut self, word: u32, senses: Vec<WordSense>) -> Result<(), Fault> {
        let mut last = 0;
        let gaps = self.rights.query_map((word, self.part), |row| {
            let right: u32 = row.get(0)?;
            Ok(right.wrapping_sub(std::mem::replace(&mut last, right)))
        })?;
        let gaps = gaps.take(MAX_LISTED + 1).collect::<Result<Vec<_>, _>>()?;
        let summary = Summary { gaps: (gaps.len() <= MAX_LISTED).then_some(gaps), senses };
        self.put.execute((word, self.part, pack(&summary)))?;
        Ok(())
    }
}
