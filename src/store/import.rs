//! Files join their sources, all in one transaction.

use std::path::Path;

use rte_importers::Item;
use rte_importers::input::{self, InputError};
use rusqlite::Transaction;

use super::embedded::WORDNET;
use super::{BUILTIN, Counts, Fault, Store, StoreError, parts, write};

/// An import under way.
pub struct Import<'a> {
    db: &'a Transaction<'a>,
    has_wordnet: bool,
    counts: Counts,
}

impl Store {
    /// Imports whatever files `work` names. After an error the database is as it was.
    #[doc(hidden)]
    pub fn import_files(
        &self,
        work: impl FnOnce(&mut Import) -> Result<(), Fault>,
    ) -> Result<Counts, StoreError> {
        self.change(|db| {
            let mut import = Import { db, has_wordnet: false, counts: Counts::default() };
            work(&mut import).map(|()| import.counts)
        })
    }

    /// Replaces all the rules of a source. After an error the database is as it was.
    #[doc(hidden)]
    pub fn import(
        &self,
        source: &str,
        items: impl IntoIterator<Item = Result<Item, InputError>>,
    ) -> Result<Counts, StoreError> {
        self.import_files(|import| {
            let source = importable(source)?;
            parts::delete(import.db, "source = ?", [&source])?;
            import.part(&source, Some(""), "the input", items)
        })
    }
}

impl Import<'_> {
    /// Adds a file's items to a source, in place of those that the same path, or a file with the
    /// same items, gave it before. A file with no items is an error.
    pub fn file(
        &mut self,
        source: &str,
        path: &Path,
        items: impl IntoIterator<Item = Result<Item, InputError>>,
    ) -> Result<(), Fault> {
        let source = importable(source)?;
        // Two wordnets side by side would give every sense twice.
        if source == WORDNET {
            if std::mem::replace(&mut self.has_wordnet, true) {
                return Err(Fault::Whole(source));
            }
            parts::delete(self.db, "source = ?", [WORDNET])?;
        }
        let is_stored = |path: &Path| path.is_file() || path.is_dir();
        let file = path.canonicalize().ok().filter(|full| path != "-" && is_stored(full));
        let file = file.as_deref().map(Path::to_string_lossy);
        self.part(&source, file.as_deref(), &input::name(path), items)
    }

    fn part(
        &mut self,
        source: &str,
        file: Option<&str>,
        name: &str,
        items: impl IntoIterator<Item = Result<Item, InputError>>,
    ) -> Result<(), Fault> {
        let part = parts::find_or_add(self.db, source, file)?;
        parts::clear(self.db, part)?;
        let counts = write::fill(self.db, source, part, items.into_iter().map(|item| Ok(item?)))?;
        if counts == Counts::default() {
            return Err(Fault::NoRules(name.to_owned()));
        }
        self.counts += counts;
        let copies = "id != ?1 AND file IS NOT ''
                      AND (source, digest) = (SELECT source, digest FROM parts WHERE id = ?1)";
        parts::delete(self.db, copies, [part]).map(drop)
    }
}

/// The name as it is kept, in lower case.
fn importable(source: &str) -> Result<String, Fault> {
    let name = source.to_lowercase();
    if name.is_empty() || name == BUILTIN { Err(Fault::SourceName(name)) } else { Ok(name) }
}
