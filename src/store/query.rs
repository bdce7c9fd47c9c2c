//! Lists the rules of one word, in either direction.

use rte_importers::Term;
use rte_syntax::Pos;
use rte_syntax::rule::Rule;
use rusqlite::Connection;

use super::entry::Meaning;
use super::found::Found;
use super::generation::Generation;
use super::{Entry, Fault, column, paths};

/// Which rules to list.
#[derive(Clone, Debug)]
pub struct Query {
    /// In any spelling.
    pub lemma: String,
    /// Rules for any part of speech are listed under each.
    pub pos: Option<Pos>,
    /// None for all.
    pub source: Option<String>,
    /// Whether the lemma anchors the right side, and not the left.
    pub reverse: bool,
    /// The most rules to list.
    pub limit: usize,
}

impl Query {
    pub(super) fn run(
        &self,
        db: &Connection,
        generation: &Generation,
        entry: &Entry,
    ) -> Result<Vec<Rule>, Fault> {
        let wanted = self.source.as_deref().map(|name| generation.source(name)).transpose()?;
        let is_wanted = |source| wanted.is_none_or(|wanted| wanted == source);
        let parts = generation.sources.iter().filter(|&(_, &source)| is_wanted(source));
        let parts: Vec<_> = parts.map(|(&part, _)| part).collect();
        let fits = |term: Term| self.pos.zip(term.pos).is_none_or(|(wanted, own)| wanted == own);
        let mut found = Found::new(generation);
        for &(word, term) in entry.words.iter().filter(|(_, term)| fits(*term)) {
            // Spare rows make up for the disabled, where one id may cover a few relations.
            let spare = generation.disabled.len().saturating_mul(4);
            let rows = i64::try_from(self.limit.saturating_add(spare)).unwrap_or(i64::MAX);
            self.add_stored(db, (word, term), &parts, rows, &mut found)?;
        }
        for meaning in &entry.meanings {
            if fits(meaning.sense.term) && parts.contains(&paths::part(meaning.synset)) {
                self.add_paths(db, meaning, &mut found)?;
            }
        }
        Ok(found.best(self.limit))
    }

    /// The left and the right side, of the queried one and the other.
    fn sides<T>(&self, own: T, other: T) -> (T, T) {
        if self.reverse { (other, own) } else { (own, other) }
    }

    fn add_stored(
        &self,
        db: &Connection,
        (word, term): (u32, Term),
        parts: &[i64],
        limit: i64,
        found: &mut Found,
    ) -> Result<(), Fault> {
        let (own, other) = self.sides("left_word", "right_word");
        let parts = parts.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let mut word_rules = db.prepare(&format!(
            "SELECT part, relation, frames, confidence, lemma, pos, language
             FROM (SELECT * FROM word_rules WHERE {own} = ? AND part IN ({parts})
                   ORDER BY confidence DESC LIMIT ?)
             JOIN words ON id = {other}"
        ))?;
        let mut rows = word_rules.query((word, limit))?;
        while let Some(row) = rows.next()? {
            let (left, right) = self.sides(term, column::term(row, 4)?);
            found.add_word_rule(row.get(0)?, Some(column::word_rule(left, right, row, 1)?));
        }
        let mut templates = db.prepare(&format!(
            "SELECT part, name, rule, relation, frames, confidence FROM templates
             WHERE id IN (SELECT template FROM template_keys WHERE {own} = ? AND part IN ({parts}))
             ORDER BY confidence DESC, name LIMIT ?"
        ))?;
        found.add_templates(templates.query((word, limit))?)
    }

    fn add_paths(&self, db: &Connection, from: &Meaning, found: &mut Found) -> Result<(), Fault> {
        let paths = if self.reverse {
            let mut incoming = db.prepare_cached("SELECT incoming FROM synsets WHERE id = ?")?;
            incoming.query_row([from.synset], |row| column::packed(row, 0))?
        } else {
            from.paths.clone()
        };
        let mut members = db.prepare_cached(
            "SELECT lemma, pos, language, frames, share
             FROM senses JOIN words ON id = word WHERE synset = ?",
        )?;
        for path in paths {
            let mut rows = members.query([paths::beside(from.synset, path.synset)])?;
            while let Some(row) = rows.next()? {
                let other = column::sense(column::term(row, 0)?, row, 3)?;
                let (left, right) = self.sides(from.sense, other);
                found.add_word_rule(paths::part(from.synset), path.rule(left, right));
            }
        }
        Ok(())
    }
}
