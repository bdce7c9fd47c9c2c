//! The rules as they stand at one moment.

use std::sync::{Arc, Mutex};

use r2d2::PooledConnection;
use r2d2_sqlite::SqliteConnectionManager;
use rte_importers::Concept;
use rte_syntax::Language;
use rte_syntax::rule::{Branch, Rule};
use rusqlite::Connection;
use ustr::Ustr;

use super::entry::{List, Meaning};
use super::found::Found;
use super::generation::{Generation, Lookup};
use super::memo::locked;
use super::{Entry, Fault, Query, Store, StoreError, USER, column, paths};

/// One generation of the rules, whatever is written meanwhile. Take one for each pair: it holds
/// a connection, and keeps the log of later changes from being cleared.
pub struct Snapshot<'a> {
    store: &'a Store,
    reading: Mutex<Reading>,
    pub(super) generation: Arc<Generation>,
}

/// A connection inside a read transaction.
struct Reading(PooledConnection<SqliteConnectionManager>);

impl Drop for Reading {
    fn drop(&mut self) {
        // This fails only where an error has ended the transaction already.
        let _ = self.0.prepare_cached("ROLLBACK").and_then(|mut end| end.execute([]));
    }
}

impl<'a> Snapshot<'a> {
    pub(super) fn take(store: &'a Store) -> Result<Self, Fault> {
        let reading = Reading(store.reader()?);
        let db = &reading.0;
        db.prepare_cached("BEGIN")?.execute([])?;
        let number = "SELECT number FROM generation";
        let number = db.prepare_cached(number)?.query_row([], |row| row.get(0))?;
        let mut latest = locked(&store.latest);
        let generation = match &*latest {
            Some(known) if known.number == number => known.clone(),
            _ => latest.insert(Generation::load(db, number, &store.ignored)?.into()).clone(),
        };
        Ok(Snapshot { store, reading: Mutex::new(reading), generation })
    }

    /// Grows with every change to the database.
    pub fn generation(&self) -> u64 {
        self.generation.number as u64
    }

    /// The names of the sources that are read, in order.
    pub fn sources(&self) -> Vec<&'static str> {
        self.generation.source_names()
    }

    /// A language's enabled rules that apply whatever the hypothesis is: the built-in ones in the
    /// order of `rules.db.sql`, then those of the other sources. The user's own apply in
    /// every language: their words tell which sentences they are for.
    pub fn grammar(&self, language: Language) -> Result<Vec<Rule>, StoreError> {
        self.read(|db| {
            let mut all = db.prepare(
                "SELECT part, name, rule, relation, frames, confidence
                 FROM templates INDEXED BY templates_grammar
                 WHERE grammar AND (language = ? OR part IN (SELECT id FROM parts WHERE source = ?))
                 ORDER BY part, id",
            )?;
            let mut found = Found::new(&self.generation);
            found.add_templates(all.query((language.to_string(), USER))?)?;
            let rules = found.in_order();
            let is_whole = rules.iter().all(|rule| rule.relation.is_grammar());
            is_whole.then_some(rules).ok_or(Fault::Damaged)
        })
    }

    /// What [`Snapshot::between`] needs of a folded lemma, or of [`WILDCARD`](super::WILDCARD).
    pub fn entry(&self, lemma: Ustr) -> Result<Arc<Entry>, StoreError> {
        self.generation.entries.get(lemma, || {
            let entry = self.read(|db| Entry::load(db, &self.generation.sources, lemma))?;
            let bytes = entry.bytes();
            Ok((Arc::new(entry), bytes))
        })
    }

    /// The enabled rules, other than grammar, whose left side is anchored on the one lemma and
    /// whose right side on the other; the most confident first.
    #[inline]
    pub fn between(&self, left: &Entry, right: &Entry) -> Result<Vec<Arc<Rule>>, StoreError> {
        if left.may_reach(right) { self.rules(left.lemma, right.lemma) } else { Ok(Vec::new()) }
    }

    /// The senses that one source gives a folded lemma.
    pub fn concepts(&self, lemma: Ustr, source: &str) -> Result<Vec<Concept>, StoreError> {
        let is_wanted = |meaning: &&Meaning| {
            self.generation
                .sources
                .get(&paths::part(meaning.synset))
                .is_some_and(|own| *own == source)
        };
        Ok(self.entry(lemma)?.meanings.iter().filter(is_wanted).map(Meaning::concept).collect())
    }

    /// The enabled rules of a word, grammar included; the most confident first.
    pub fn query(&self, query: &Query) -> Result<Vec<Rule>, StoreError> {
        let entry = self.entry(rte_syntax::fold(&query.lemma))?;
        self.read(|db| query.run(db, &self.generation, &entry))
    }

    /// The trusted rules that make a statement from a word, such as a verb's from its noun, or
    /// in `reverse` those whose statement is about the word.
    pub(crate) fn introductions(
        &self,
        lemma: Ustr,
        reverse: bool,
    ) -> Result<Vec<Arc<Rule>>, StoreError> {
        self.recall(Lookup::Introductions { lemma, reverse }, || {
            let side = if reverse { "right_word" } else { "left_word" };
            let mut found = Found::new(&self.generation);
            self.read(|db| {
                let mut templates = db.prepare_cached(&format!(
                    "SELECT templates.part, name, rule, relation, frames, confidence
                     FROM words JOIN template_keys ON {side} = words.id
                     JOIN templates ON templates.id = template
                     WHERE lemma = ? AND NOT grammar AND instr(rule, '+>')"
                ))?;
                found.add_templates(templates.query([lemma.as_str()])?)
            })?;
            Ok(found.best(usize::MAX).into_iter().filter(|rule| rule.trusted).collect())
        })
    }

    fn rules(&self, left: Ustr, right: Ustr) -> Result<Vec<Arc<Rule>>, StoreError> {
        self.recall(Lookup::Between { left, right }, || {
            // Not the caller's entries, which might bring another generation into the cache.
            let (left, right) = (self.entry(left)?, self.entry(right)?);
            let mut found = Found::new(&self.generation);
            follow_paths(&left, &right, &mut found);
            self.read(|db| probe(db, &left, &right, &mut found))?;
            Ok(found.best(usize::MAX))
        })
    }

    fn recall(
        &self,
        lookup: Lookup,
        find: impl FnOnce() -> Result<Vec<Rule>, StoreError>,
    ) -> Result<Vec<Arc<Rule>>, StoreError> {
        self.generation.rules.get(lookup, || {
            let rules = find()?;
            let bytes = rules.iter().map(bytes).sum();
            Ok((rules.into_iter().map(Arc::new).collect(), bytes))
        })
    }

    pub(super) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        work(&locked(&self.reading).0).map_err(|fault| fault.at(&self.store.path))
    }
}

fn follow_paths(left: &Entry, right: &Entry, found: &mut Found) {
    for from in &left.meanings {
        for path in &from.paths {
            let synset = paths::beside(from.synset, path.synset);
            for to in right.meanings.iter().filter(|to| to.synset == synset) {
                let rule = path.rule(from.sense, to.sense);
                found.add_word_rule(paths::part(synset), rule);
            }
        }
    }
}

fn probe(db: &Connection, left: &Entry, right: &Entry, found: &mut Found) -> Result<(), Fault> {
    for &(to, right) in &right.words {
        for &List { part, word: (from, left), .. } in left.lists_with(to) {
            let mut word_rules = db.prepare_cached(
                "SELECT relation, frames, confidence
                 FROM word_rules WHERE left_word = ? AND right_word = ? AND part = ?",
            )?;
            let mut rows = word_rules.query((from, to, part))?;
            while let Some(row) = rows.next()? {
                found.add_word_rule(part, Some(column::word_rule(left, right, row, 0)?));
            }
            if !found.generation.with_templates.contains(&part) {
                continue;
            }
            let mut templates = db.prepare_cached(
                "SELECT templates.part, name, rule, relation, frames, confidence
                 FROM template_keys AS key JOIN templates ON id = template
                 WHERE left_word = ? AND right_word = ? AND key.part = ? AND NOT grammar",
            )?;
            found.add_templates(templates.query((from, to, part))?)?;
        }
    }
    Ok(())
}

/// Roughly what a rule takes in memory.
fn bytes(rule: &Rule) -> usize {
    let sides = [Some(rule.template.left()), rule.template.right()].into_iter().flatten();
    let branches = sides.flat_map(|side| side.nodes()).map(|node| node.branches.capacity());
    size_of::<Rule>() + rule.id.capacity() + branches.sum::<usize>() * size_of::<Branch>()
}
