//! A source is made of parts, one for each file. A part is written, counted and deleted as a whole.

use std::fmt;
use std::ops::AddAssign;

use rusqlite::{Connection, Params, Row};
use serde::Serialize;

use super::{Fault, paths};

/// How much a part or an import holds; repeats within a file count once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// Rules from one word to another.
    pub word_rules: u64,
    /// Rules in the full notation.
    pub templates: u64,
    /// Meanings that words share.
    pub synsets: u64,
    /// Words in those meanings.
    pub senses: u64,
}

impl Counts {
    /// From the columns `word_rules, templates, synsets, senses`.
    pub(super) fn read(row: &Row, at: usize) -> rusqlite::Result<Counts> {
        let count = |column| row.get(at + column).map(i64::unsigned_abs);
        Ok(Counts {
            word_rules: count(0)?,
            templates: count(1)?,
            synsets: count(2)?,
            senses: count(3)?,
        })
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, more: Counts) {
        self.word_rules += more.word_rules;
        self.templates += more.templates;
        self.synsets += more.synsets;
        self.senses += more.senses;
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Counts { word_rules, templates, synsets, senses } = *self;
        let kinds = [
            (word_rules, "word rule"),
            (templates, "template"),
            (senses, "sense"),
            (synsets, "synset"),
        ];
        let held = kinds.iter().filter(|(count, _)| *count > 0);
        let held: Vec<_> = held
            .map(|&(count, kind)| format!("{count} {kind}{}", if count == 1 { "" } else { "s" }))
            .collect();
        if held.is_empty() { f.write_str("no rules") } else { f.write_str(&held.join(", ")) }
    }
}

/// The id of a source's part for a file. What came through a pipe is always a new part.
pub fn find_or_add(db: &Connection, source: &str, file: Option<&str>) -> Result<i64, Fault> {
    let add = "INSERT INTO parts (source, file) VALUES (?1, ?2)
               ON CONFLICT DO UPDATE SET file = ?2 RETURNING id";
    Ok(db.query_row(add, (source, file), |row| row.get(0))?)
}

/// Notes what was added to a part.
pub fn grow(db: &Connection, part: i64, added: Counts, digest: i64) -> Result<(), Fault> {
    let Counts { word_rules, templates, synsets, senses } = added;
    db.execute(
        "UPDATE parts SET word_rules = word_rules + ?, templates = templates + ?,
             synsets = synsets + ?, senses = senses + ?, digest = ? WHERE id = ?",
        [word_rules as i64, templates as i64, synsets as i64, senses as i64, digest, part],
    )?;
    Ok(())
}

/// Empties a part, and tells what it held.
pub fn clear(db: &Connection, part: i64) -> Result<Counts, Fault> {
    let counts = "SELECT word_rules, templates, synsets, senses FROM parts WHERE id = ?";
    let held = db.query_row(counts, [part], |row| Counts::read(row, 0))?;
    if held == Counts::default() {
        return Ok(held);
    }
    // No index leads from a part to its rules, so spare the search where there are none.
    if held.word_rules > 0 {
        db.execute("DELETE FROM word_rules WHERE part = ?", [part])?;
    }
    db.execute("DELETE FROM templates WHERE part = ?", [part])?;
    db.execute("DELETE FROM template_keys WHERE part = ?", [part])?;
    db.execute("DELETE FROM summaries WHERE id & 0xffffffff = ?", [part])?;
    let synsets = [0, u32::MAX].map(|number| paths::synset_id(part, number));
    db.execute("DELETE FROM synsets WHERE id BETWEEN ? AND ?", synsets)?;
    db.execute("DELETE FROM senses WHERE synset BETWEEN ? AND ?", synsets)?;
    let reset =
        "UPDATE parts SET word_rules = 0, templates = 0, synsets = 0, senses = 0 WHERE id = ?";
    db.execute(reset, [part])?;
    Ok(held)
}

/// Deletes the parts that meet a condition in SQL, and tells what they held.
pub fn delete(db: &Connection, condition: &str, values: impl Params) -> Result<Counts, Fault> {
    let mut parts = db.prepare(&format!("SELECT id FROM parts WHERE {condition}"))?;
    let parts = parts.query_map(values, |row| row.get(0))?.collect::<Result<Vec<i64>, _>>()?;
    let mut held = Counts::default();
    for part in parts {
        held += clear(db, part)?;
        db.execute("DELETE FROM parts WHERE id = ?", [part])?;
    }
    Ok(held)
}
