//! Fetches sentences from one state of an index.

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;
use rustc_hash::FxHashSet;

use super::block::{self, SENTENCES};
use super::{Index, IndexFault};
use crate::search::Error;
use crate::search::confirmation::Candidate;

/// A read transaction, and the sentences that it has offered.
pub struct Reading<'a> {
    index: &'a Index,
    db: Connection,
    offered: FxHashSet<i64>,
    has_offered_all: bool,
}

impl Index {
    pub(in crate::search) fn reading(&self) -> Result<Reading<'_>, Error> {
        let begin = || {
            let db = self.connect()?;
            db.execute_batch("BEGIN")?;
            Ok(Reading { index: self, db, offered: FxHashSet::default(), has_offered_all: false })
        };
        begin().map_err(|cause| self.error(cause))
    }
}

impl Reading<'_> {
    /// The places of the sentences that meet a condition and were not offered before.
    pub fn unseen(&mut self, need: Option<&str>) -> Result<Vec<i64>, Error> {
        let mut places = self.places(need).map_err(|cause| self.index.error(cause))?;
        places.retain(|place| !self.offered.contains(place));
        if need.is_some() {
            self.offered.extend(&places);
        }
        self.has_offered_all |= need.is_none();
        Ok(places)
    }

    fn places(&self, need: Option<&str>) -> Result<Vec<i64>, IndexFault> {
        let numbers = |sql, need| -> rusqlite::Result<Vec<i64>> {
            let mut query = self.db.prepare(sql)?;
            query.query_map(rusqlite::params_from_iter(need), |row| row.get(0))?.collect()
        };
        Ok(match need {
            _ if self.has_offered_all => Vec::new(),
            Some(_) => numbers("SELECT rowid FROM postings(?) ORDER BY rowid", need)?,
            None => {
                let mut blocks =
                    numbers("SELECT id FROM blocks INDEXED BY blocks_of_section", need)?;
                blocks.sort_unstable();
                blocks.into_iter().flat_map(block::places).collect()
            }
        })
    }

    /// The sentences at places that are in order.
    pub fn fetch(&self, places: impl Iterator<Item = i64>) -> Result<Vec<Candidate>, Error> {
        let places: Vec<_> =
            places.map(|it| (it / SENTENCES as i64, it as usize % SENTENCES)).collect();
        let mut candidates = Vec::with_capacity(places.len());
        for run in places.chunk_by(|a, b| a.0 == b.0) {
            let of_block = self.of_block(run[0].0, run.iter().map(|&(_, place)| place));
            candidates.extend(of_block.map_err(|cause| self.index.error(cause))?);
        }
        Ok(candidates)
    }

    fn of_block(
        &self,
        id: i64,
        places: impl Iterator<Item = usize>,
    ) -> Result<Vec<Candidate>, IndexFault> {
        let mut query = self.db.prepare_cached(
            "SELECT path, line, sentences FROM blocks
             JOIN sections ON sections.id = section JOIN files ON files.id = file
             WHERE blocks.id = ?",
        )?;
        let mut rows = query.query([id])?;
        let row = rows.next()?.ok_or(IndexFault::Damaged)?;
        let (file, line) = (Arc::from(Path::new(&row.get::<_, String>(0)?)), row.get::<_, i64>(1)?);
        let packed = row.get_ref(2)?.as_blob().or(Err(IndexFault::Damaged))?;
        let sentences = block::unpack(packed, places)?.into_iter();
        Ok(sentences.map(|sentence| Candidate::new(&file, line as u64, sentence)).collect())
    }
}
