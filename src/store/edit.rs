//! Single rules added, removed, disabled and enabled, and whole sources taken out.

use std::collections::BTreeSet;
use std::path::Path;

use rte_importers::{Item, TemplateRule};
use rte_syntax::rule::Pattern;
use rusqlite::{Connection, Transaction};

use super::embedded::{self, WORDNET};
use super::{Counts, Fault, Store, StoreError, USER, parts, summary, write};

impl Store {
    /// Adds rules of the user's own, each in place of any that has its id, and gives their ids.
    #[doc(hidden)]
    pub fn add(&self, rules: Vec<TemplateRule>) -> Result<Vec<String>, StoreError> {
        let ids: Vec<_> = rules.iter().map(|rule| write::template_id(USER, rule)).collect();
        self.change(|db| {
            for id in &ids {
                if !remove_template(db, id)? && is_template(db, id)? {
                    return Err(Fault::in_rule(id, "a rule of another source has this id"));
                }
            }
            let part = parts::find_or_add(db, USER, Some(""))?;
            write::fill(db, USER, part, rules.into_iter().map(|rule| Ok(Item::from(rule))))
        })?;
        Ok(ids)
    }

    /// Deletes rules of the user's own. With any other id, nothing changes.
    pub fn remove(&self, ids: &[String]) -> Result<(), StoreError> {
        self.for_known(ids, |db, id| {
            if remove_template(db, id)? {
                return Ok(());
            }
            Err(Fault::in_rule(id, "only your own rules can be removed one by one; disable it"))
        })
    }

    /// Keeps rules from being used, now and after any import or upgrade.
    pub fn disable(&self, ids: &[String]) -> Result<(), StoreError> {
        let disable = "INSERT OR IGNORE INTO disabled_rules VALUES (?)";
        self.for_known(ids, |db, id| Ok(db.execute(disable, [id]).map(drop)?))
    }

    /// Undoes [`Store::disable`].
    pub fn enable(&self, ids: &[String]) -> Result<(), StoreError> {
        self.for_known(ids, enable)
    }

    /// Deletes an imported source. For a WordNet, the starter lexicon comes back.
    #[doc(hidden)]
    pub fn remove_source(&self, name: &str) -> Result<Counts, StoreError> {
        let generation = self.snapshot()?.generation.clone();
        self.change(|db| {
            let name = generation.source(name)?;
            let removed = remove_parts(db, "source = ?", &name)?;
            removed.ok_or_else(|| Fault::Embedded(name.to_string()))
        })
    }

    /// Deletes what was imported from a file, which need not exist any more.
    #[doc(hidden)]
    pub fn remove_file(&self, path: &Path) -> Result<Counts, StoreError> {
        self.change(|db| {
            let full = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let removed = remove_parts(db, "file = ?", &full.to_string_lossy())?;
            removed.ok_or(Fault::UnknownFile(full))
        })
    }

    /// Changes each rule once, or none if any id is unknown.
    fn for_known(
        &self,
        ids: &[String],
        work: impl Fn(&Connection, &str) -> Result<(), Fault>,
    ) -> Result<(), StoreError> {
        let ids = BTreeSet::from_iter(ids);
        for &id in &ids {
            if !self.knows(id)? {
                return Err(Fault::UnknownRule(id.clone()).at(&self.path));
            }
        }
        self.change(|db| ids.iter().try_for_each(|id| work(db, id)))
    }

    fn knows(&self, id: &str) -> Result<bool, StoreError> {
        let snapshot = self.snapshot()?;
        if snapshot.generation.disabled.contains(id) || snapshot.read(|db| is_template(db, id))? {
            return Ok(true);
        }
        // A word rule may be a path between synsets, and so have no row of its own.
        let Some((_, sides)) = id.split_once(':') else { return Ok(false) };
        let cut = |(at, _)| [&sides[..at], sides[at + 1..].trim_start_matches('<')];
        let mut cuts = sides.match_indices('>').map(cut);
        let lemma = |side: &str| side.parse::<Pattern>().ok()?.lemmas.first().copied();
        let Some((left, right)) = cuts.find_map(|[left, right]| lemma(left).zip(lemma(right)))
        else {
            return Ok(false);
        };
        let rules = snapshot.between(&*snapshot.entry(left)?, &*snapshot.entry(right)?)?;
        Ok(rules.iter().any(|rule| rule.id == id))
    }
}

fn enable(db: &Connection, id: &str) -> Result<(), Fault> {
    Ok(db.execute("DELETE FROM disabled_rules WHERE id = ?", [id]).map(drop)?)
}

fn is_template(db: &Connection, id: &str) -> Result<bool, Fault> {
    let find = "SELECT 1 FROM templates WHERE part IN (SELECT id FROM parts) AND name = ?";
    Ok(db.prepare_cached(find)?.exists([id])?)
}

/// None if no imported part meets the condition.
fn remove_parts(db: &Transaction, condition: &str, value: &str) -> Result<Option<Counts>, Fault> {
    let removed = parts::delete(db, &format!("fingerprint IS NULL AND {condition}"), [value])?;
    if !db.prepare("SELECT 1 FROM parts WHERE source = ?")?.exists([WORDNET])? {
        embedded::install_starter(db)?;
    }
    Ok(Some(removed).filter(|removed| *removed != Counts::default()))
}

/// Takes a rule out of each of the user's parts, and tells whether any had it.
fn remove_template(db: &Connection, id: &str) -> Result<bool, Fault> {
    let mut delete = db.prepare_cached(
        "DELETE FROM templates WHERE part IN (SELECT id FROM parts WHERE source = ?) AND name = ?
         RETURNING id, part",
    )?;
    let deleted = delete.query_map([USER, id], |row| Ok((row.get(0)?, row.get(1)?)))?;
    let deleted = deleted.collect::<Result<Vec<(i64, i64)>, _>>()?;
    for &(template, part) in &deleted {
        unfile(db, template, part)?;
        db.execute(
            "UPDATE parts SET templates = templates - 1, digest = NULL WHERE id = ?",
            [part],
        )?;
        db.execute("DELETE FROM parts WHERE id = ? AND templates + word_rules = 0", [part])?;
        enable(db, id)?;
    }
    Ok(!deleted.is_empty())
}

/// Takes a deleted template from under its words, whose summaries follow.
fn unfile(db: &Connection, template: i64, part: i64) -> Result<(), Fault> {
    let mut keys = db.prepare_cached(
        "DELETE FROM template_keys WHERE template = ? RETURNING left_word, right_word",
    )?;
    let keys = keys.query_map([template], |row| Ok([row.get(0)?, row.get(1)?]))?;
    for word in keys.collect::<Result<Vec<[u32; 2]>, _>>()?.into_iter().flatten() {
        summary::Writer::new(db, part)?.write(word, Vec::new())?;
        db.execute(
            "DELETE FROM summaries WHERE id = ?1 << 32 | ?2 AND NOT EXISTS
             (SELECT 1 FROM template_keys WHERE (left_word = ?1 OR right_word = ?1) AND part = ?2)",
            (word, part),
        )?;
    }
    Ok(())
}
