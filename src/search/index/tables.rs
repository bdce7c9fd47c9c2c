//! The statements that write an index.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, Params, Result};
use rustc_hash::FxHashMap;

use super::block::places;
use super::changes::Block;

/// A connection to an index, by the one process that writes it.
pub struct Tables(pub Connection);

impl Tables {
    /// The id and the stamp of every file.
    pub fn files(&self) -> Result<FxHashMap<PathBuf, (i64, Option<String>)>> {
        let mut all = self.0.prepare("SELECT path, id, stamp FROM files")?;
        all.query_map([], |row| Ok((row.get::<_, String>(0)?.into(), (row.get(1)?, row.get(2)?))))?
            .collect()
    }

    /// Marks a file, new or not, as unfinished, and gives its id.
    pub fn begin_file(&self, path: &Path) -> Result<i64> {
        let upsert = "INSERT INTO files (path) VALUES (?)
                      ON CONFLICT DO UPDATE SET stamp = NULL RETURNING id";
        self.0.prepare_cached(upsert)?.query_row([path.to_str()], |row| row.get(0))
    }

    pub fn finish_file(&self, file: i64, stamp: &str) -> Result<()> {
        self.execute("UPDATE files SET stamp = ? WHERE id = ?", (stamp, file))
    }

    pub fn drop_file(&self, file: i64) -> Result<()> {
        self.sections(file)?.into_values().flatten().try_for_each(|it| self.drop_section(it))?;
        self.execute("DELETE FROM files WHERE id = ?", [file])
    }

    /// The ids of a file's sections, by their hashes.
    pub fn sections(&self, file: i64) -> Result<FxHashMap<i64, Vec<i64>>> {
        let mut query = self.0.prepare_cached("SELECT hash, id FROM sections WHERE file = ?")?;
        let (mut rows, mut sections) = (query.query([file])?, FxHashMap::<_, Vec<_>>::default());
        while let Some(row) = rows.next()? {
            sections.entry(row.get(0)?).or_default().push(row.get(1)?);
        }
        Ok(sections)
    }

    pub fn add_section(&self, file: i64, hash: i64, line: u64, blocks: &[Block]) -> Result<()> {
        let insert = "INSERT INTO sections (file, hash, line) VALUES (?, ?, ?)";
        self.execute(insert, (file, hash, line as i64))?;
        let section = self.0.last_insert_rowid();
        for Block { sentences, terms } in blocks {
            let insert = "INSERT INTO blocks (section, sentences) VALUES (?, ?)";
            self.execute(insert, (section, sentences))?;
            for posting in places(self.0.last_insert_rowid()).zip(terms) {
                self.execute("INSERT INTO postings (rowid, words) VALUES (?, ?)", posting)?;
            }
        }
        Ok(())
    }

    pub fn move_section(&self, section: i64, line: u64) -> Result<()> {
        self.execute("UPDATE sections SET line = ? WHERE id = ?", (line as i64, section))
    }

    pub fn drop_section(&self, section: i64) -> Result<()> {
        let mut delete =
            self.0.prepare_cached("DELETE FROM blocks WHERE section = ? RETURNING id")?;
        let blocks: Vec<i64> =
            delete.query_map([section], |row| row.get(0))?.collect::<Result<_>>()?;
        for Range { start, end } in blocks.into_iter().map(places) {
            self.execute("DELETE FROM postings WHERE rowid >= ? AND rowid < ?", (start, end))?;
        }
        self.execute("DELETE FROM sections WHERE id = ?", [section])
    }

    fn execute(&self, sql: &str, values: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values).map(drop)
    }
}
