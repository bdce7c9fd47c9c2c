//! What a database holds, as a whole: its sources, and the user's rules for export.

use rte_importers::WordRule;
use rte_syntax::rule::Rule;
use serde::Serialize;

use super::found::{self, word_rule_id};
use super::{Counts, PAIRS, Snapshot, StoreError, USER, column};

/// What one file gave to a source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Part {
    /// Such as `user` or `wordnet`.
    pub source: String,
    /// None for rules that were built in, typed, learned or piped.
    pub file: Option<String>,
    /// How much it holds.
    #[serde(flatten)]
    pub counts: Counts,
}

impl Snapshot<'_> {
    /// The parts of every source, in order.
    pub fn parts(&self) -> Result<Vec<Part>, StoreError> {
        self.read(|db| {
            let mut all = db.prepare(
                "SELECT source, nullif(file, ''), word_rules, templates, synsets, senses
                 FROM parts ORDER BY source, file, id",
            )?;
            let parts = all.query_map([], |row| {
                Ok(Part { source: row.get(0)?, file: row.get(1)?, counts: Counts::read(row, 2)? })
            })?;
            Ok(parts.collect::<Result<_, _>>()?)
        })
    }

    /// The ids of the disabled rules, in order.
    pub fn disabled(&self) -> Vec<&str> {
        let mut ids: Vec<_> = self.generation.disabled.iter().map(String::as_str).collect();
        ids.sort_unstable();
        ids
    }

    /// The user's own rules, disabled or not, in the order in which they are tried.
    pub fn own_rules(&self) -> Result<Vec<Rule>, StoreError> {
        self.read(|db| {
            let mut all = db.prepare(
                "SELECT part, name, rule, relation, frames, max(confidence) FROM templates
                 WHERE part IN (SELECT id FROM parts WHERE source = ?)
                 GROUP BY name, rule ORDER BY part, id",
            )?;
            all.query_and_then([USER], |row| found::template(USER.into(), row))?.collect()
        })
    }

    /// Hands over the enabled word pairs of the user's tables, until `take` fails.
    pub fn word_pairs<E>(
        &self,
        mut take: impl FnMut(WordRule) -> Result<(), E>,
    ) -> Result<Result<(), E>, StoreError> {
        self.read(|db| {
            let mut all = db.prepare(
                "SELECT relation, frames, confidence,
                        l.lemma, l.pos, l.language, r.lemma, r.pos, r.language
                 FROM word_rules JOIN words l ON l.id = left_word JOIN words r ON r.id = right_word
                 WHERE part IN (SELECT id FROM parts WHERE source = ?)",
            )?;
            let mut rows = all.query([PAIRS])?;
            while let Some(row) = rows.next()? {
                let rule = column::word_rule(column::term(row, 3)?, column::term(row, 6)?, row, 0)?;
                if !self.generation.disabled.contains(&word_rule_id(PAIRS, &rule))
                    && let Err(error) = take(rule)
                {
                    return Ok(Err(error));
                }
            }
            Ok(Ok(()))
        })
    }
}
