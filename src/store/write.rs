//! The one write path: a stream of items joins a part.

use std::hash::{Hash, Hasher};

use rte_importers::{Item, Link, Synset, TemplateRule, Term, WordRule};
use rte_syntax::rule::Pattern;
use rusqlite::{CachedStatement, Connection, Transaction, params};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use xxhash_rust::xxh3::xxh3_64;

use super::column::{WILDCARD, from_pos, from_probability};
use super::packing::pack;
use super::summary::{self, WordSense};
use super::{Counts, Fault, found, parts, paths};

/// The most word ids held in memory during an import.
const REMEMBERED_WORDS: usize = 1 << 20;
/// Past this many word rules, and a third of those already there, building the reverse index anew
/// is quicker than adding to it.
const BULK: u64 = 500_000;

/// Adds items to a part of the source `name`, and counts those that were new to it.
pub fn fill(
    db: &Transaction,
    name: &str,
    part: i64,
    items: impl Iterator<Item = Result<Item, Fault>>,
) -> Result<Counts, Fault> {
    let mut writer = Writer::new(db, name, part)?;
    for item in items {
        match item? {
            Item::Words(rule) => writer.word_rule(rule)?,
            Item::Template(rule) => writer.template(&rule)?,
            Item::Synset(synset) => writer.synset(synset)?,
        }
    }
    writer.finish()
}

/// Its name, or else the source and a hash of its text.
pub fn template_id(source: &str, rule: &TemplateRule) -> String {
    let hashed = || format!("{source}:{:016x}", xxh3_64(rule.template.to_string().as_bytes()));
    rule.name.clone().unwrap_or_else(hashed)
}

struct Writer<'a> {
    db: &'a Connection,
    name: &'a str,
    part: i64,
    words: FxHashMap<Term, u32>,
    /// The words that need a new summary.
    touched: FxHashSet<u32>,
    senses: FxHashMap<u32, Vec<WordSense>>,
    digest: FxHasher,
    links: FxHashMap<u32, Vec<Link>>,
    counts: Counts,
    /// The count of word rules at which the reverse index is dropped.
    bulk: u64,
    /// The statement that restores the reverse index, while that is dropped.
    dropped_index: Option<String>,
    // Held, since finding a statement in the cache costs as much as running it.
    add_word: CachedStatement<'a>,
    add_word_rule: CachedStatement<'a>,
    add_sense: CachedStatement<'a>,
}

impl<'a> Writer<'a> {
    fn new(db: &'a Connection, name: &'a str, part: i64) -> Result<Self, Fault> {
        let held: i64 = db.query_row("SELECT sum(word_rules) FROM parts", [], |row| row.get(0))?;
        Ok(Writer {
            db,
            name,
            part,
            words: FxHashMap::default(),
            touched: FxHashSet::default(),
            senses: FxHashMap::default(),
            digest: FxHasher::default(),
            links: FxHashMap::default(),
            counts: Counts::default(),
            bulk: BULK.max(held.unsigned_abs() / 3),
            dropped_index: None,
            add_word: db.prepare_cached("INSERT OR IGNORE INTO words VALUES (NULL, ?, ?, ?)")?,
            add_word_rule: db
                .prepare_cached("INSERT OR IGNORE INTO word_rules VALUES (?, ?, ?, ?, ?, ?)")?,
            add_sense: db.prepare_cached("INSERT OR IGNORE INTO senses VALUES (?, ?, ?, ?)")?,
        })
    }

    fn word(&mut self, term: Term) -> Result<u32, Fault> {
        if let Some(&id) = self.words.get(&term) {
            return Ok(id);
        }
        let key = (term.lemma.as_str(), &from_pos(term.pos), term.language.as_str());
        let id = if self.add_word.execute(key)? == 1 {
            self.db.last_insert_rowid() as u32
        } else {
            let find = "SELECT id FROM words WHERE lemma = ? AND pos = ? AND language = ?";
            self.db.prepare_cached(find)?.query_row(key, |row| row.get(0))?
        };
        if self.words.len() >= REMEMBERED_WORDS {
            self.words.clear();
        }
        self.words.insert(term, id);
        self.touched.insert(id);
        Ok(id)
    }

    /// A repeated rule keeps its best confidence.
    fn word_rule(&mut self, rule: WordRule) -> Result<(), Fault> {
        if rule.relation.is_grammar() {
            let cause = format!("a {} rule must be a template", rule.relation);
            return Err(Fault::in_rule(&found::word_rule_id(self.name, &rule), cause));
        }
        let (left, right) = (self.word(rule.left)?, self.word(rule.right)?);
        let (frames, confidence) = (rule.frames.as_repr(), from_probability(rule.confidence));
        let row = (left, right, self.part, rule.relation as u8, frames, confidence);
        (left, right, rule.relation, frames, confidence).hash(&mut self.digest);
        if self.add_word_rule.execute(row)? == 1 {
            self.counts.word_rules += 1;
            if self.counts.word_rules == self.bulk {
                let index = "SELECT sql FROM sqlite_schema WHERE name = 'word_rules_reverse'";
                self.dropped_index = self.db.query_row(index, [], |row| row.get(0))?;
                self.db.execute("DROP INDEX word_rules_reverse", [])?;
            }
        } else {
            let raise = "UPDATE word_rules SET confidence = max(confidence, ?6)
                WHERE (left_word, right_word, part, relation, frames) = (?1, ?2, ?3, ?4, ?5)";
            self.db.prepare_cached(raise)?.execute(row)?;
        }
        Ok(())
    }

    fn template(&mut self, rule: &TemplateRule) -> Result<(), Fault> {
        let text = rule.template.to_string();
        let name = template_id(self.name, rule);
        let confidence = from_probability(rule.confidence);
        (&name, rule.relation, confidence).hash(&mut self.digest);
        text.hash(&mut self.digest);
        let add = "INSERT OR IGNORE INTO templates VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)";
        let added = self.db.prepare_cached(add)?.execute(params![
            self.part,
            name,
            rule.language.as_str(),
            rule.relation.is_grammar(),
            rule.relation as u8,
            rule.frames.as_repr(),
            confidence,
            text,
        ])?;
        if added == 1 {
            self.counts.templates += 1;
            return self.file_template(self.db.last_insert_rowid(), rule);
        }
        let raise = "UPDATE templates SET confidence = max(confidence, ?)
            WHERE part = ? AND name = ? AND rule = ?";
        match self.db.prepare_cached(raise)?.execute((confidence, self.part, &name, text))? {
            0 => Err(Fault::in_rule(&name, "two different rules have this id")),
            _ => Ok(()),
        }
    }

    fn file_template(&mut self, id: i64, rule: &TemplateRule) -> Result<(), Fault> {
        let lefts = self.keys(Some(rule.template.left()), rule)?;
        let rights = self.keys(rule.template.right(), rule)?;
        let add = "INSERT OR IGNORE INTO template_keys VALUES (?, ?, ?, ?)";
        let mut add = self.db.prepare_cached(add)?;
        for left in lefts {
            for &right in &rights {
                add.execute((left, right, self.part, id))?;
            }
        }
        Ok(())
    }

    /// The words under which a side is filed.
    fn keys(&mut self, side: Option<&Pattern>, rule: &TemplateRule) -> Result<Vec<u32>, Fault> {
        let language = rule.language;
        let Some(anchor) = side.and_then(Pattern::anchor) else {
            return Ok(vec![self.word(Term { lemma: WILDCARD.into(), pos: None, language })?]);
        };
        let pos = anchor.pos.iter().next().filter(|_| anchor.pos.len() == 1);
        anchor.lemmas.iter().map(|&lemma| self.word(Term { lemma, pos, language })).collect()
    }

    fn synset(&mut self, synset: Synset) -> Result<(), Fault> {
        let id = paths::synset_id(self.part, synset.number);
        for sense in synset.senses {
            let (word, share) = (self.word(sense.term)?, from_probability(sense.share));
            let frames = sense.frames.as_repr();
            (word, synset.number).hash(&mut self.digest);
            if self.add_sense.execute((id, word, frames, share))? == 1 {
                self.counts.senses += 1;
                let sense = WordSense { synset: synset.number, frames, share, paths: Vec::new() };
                self.senses.entry(word).or_default().push(sense);
            }
        }
        self.links.entry(synset.number).or_default().extend(synset.links);
        Ok(())
    }

    fn finish(mut self) -> Result<Counts, Fault> {
        self.dropped_index.map(|restore| self.db.execute(&restore, [])).transpose()?;
        let synsets = paths::trace(&self.links);
        let mut add = self.db.prepare("INSERT INTO synsets VALUES (?, ?)")?;
        for (&number, paths) in &synsets {
            add.execute((paths::synset_id(self.part, number), pack(&paths.incoming)))?;
        }
        let mut words = Vec::from_iter(self.touched);
        words.sort_unstable();
        let mut summaries = summary::Writer::new(self.db, self.part)?;
        for word in words {
            let mut senses = self.senses.remove(&word).unwrap_or_default();
            for sense in &mut senses {
                sense.paths.clone_from(&synsets[&sense.synset].outgoing);
            }
            summaries.write(word, senses)?;
        }
        let counts = Counts { synsets: self.links.len() as u64, ..self.counts };
        parts::grow(self.db, self.part, counts, self.digest.finish() as i64)?;
        Ok(counts)
    }
}
