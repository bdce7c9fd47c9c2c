//! What is remembered of one state of the database.

use std::sync::Arc;

use rte_syntax::rule::Rule;
use rusqlite::Connection;
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::Ustr;

use super::column::text;
use super::memo::Memo;
use super::{Entry, Fault};

const ENTRY_BYTES: usize = 32 << 20;
const RULE_BYTES: usize = 16 << 20;

/// The parts that are read, by id, each with the name of its source.
pub type Sources = FxHashMap<i64, Ustr>;

/// What rules were asked for.
#[derive(PartialEq, Eq, Hash)]
pub enum Lookup {
    Between { left: Ustr, right: Ustr },
    Introductions { lemma: Ustr, reverse: bool },
}

pub struct Generation {
    pub number: i64,
    pub sources: Sources,
    /// The parts in which templates are worth looking for.
    pub with_templates: FxHashSet<i64>,
    pub disabled: FxHashSet<String>,
    pub entries: Memo<Ustr, Arc<Entry>>,
    pub rules: Memo<Lookup, Vec<Arc<Rule>>>,
}

impl Generation {
    pub fn load(db: &Connection, number: i64, ignored: &[Ustr]) -> Result<Generation, Fault> {
        let mut sources = db.prepare("SELECT id, source FROM parts")?;
        let sources = sources.query_map([], |row| Ok((row.get(0)?, text(row, 1)?.into())))?;
        let mut sources: Sources = sources.collect::<Result<_, _>>()?;
        sources.retain(|_, name| !ignored.contains(name));
        let mut parts = db.prepare("SELECT id FROM parts WHERE templates > 0")?;
        let with_templates = parts.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let mut disabled = db.prepare("SELECT id FROM disabled_rules")?;
        let disabled = disabled.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let (entries, rules) = (Memo::new(ENTRY_BYTES), Memo::new(RULE_BYTES));
        Ok(Generation { number, sources, with_templates, disabled, entries, rules })
    }

    /// The names of the sources, in order.
    pub fn source_names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.sources.values().map(Ustr::as_str).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// A source's name, from that name in any letter case.
    pub fn source(&self, name: &str) -> Result<Ustr, Fault> {
        let wanted = name.to_lowercase();
        let found = self.sources.values().find(|known| **known == wanted);
        found.copied().ok_or_else(|| Fault::UnknownSource {
            name: name.to_owned(),
            known: self.source_names().join(", "),
        })
    }
}
