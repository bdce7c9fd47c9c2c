//! What is kept on disk. The rule base is an SQLite file, read through snapshots and written a
//! transaction at a time; the cache is another.

mod cache;
mod column;
pub(crate) mod disk;
mod edit;
mod embedded;
mod entry;
mod error;
mod file;
mod found;
mod generation;
mod import;
mod listing;
mod memo;
pub(crate) mod packing;
mod parts;
mod paths;
mod query;
mod snapshot;
pub(crate) mod sqlite;
mod summary;
mod trust;
mod write;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use r2d2::{Pool, PooledConnection};
use r2d2_sqlite::SqliteConnectionManager;
use rusqlite::Transaction;
use ustr::Ustr;

pub use cache::Cache;
pub use column::WILDCARD;
pub use embedded::WORDNET_LICENSE;
pub(crate) use embedded::{WORDNET, starter_synsets};
pub use entry::Entry;
pub use error::{Fault, StoreError};
use generation::Generation;
pub use listing::Part;
pub use parts::Counts;
pub use query::Query;
pub use snapshot::Snapshot;
pub use trust::USER;
pub(crate) use trust::{BUILTIN, PAIRS};

/// A rule database, shared by all threads.
pub struct Store {
    path: PathBuf,
    pool: Pool<SqliteConnectionManager>,
    ignored: Vec<Ustr>,
    latest: Mutex<Option<Arc<Generation>>>,
}

impl Store {
    /// Opens a database. A missing one is created with the built-in rules and the starter lexicon;
    /// in one that another version made, they are refreshed if it can be written.
    pub fn open(path: impl AsRef<Path>) -> Result<Store, StoreError> {
        let given = path.as_ref();
        // SQLite reads some relative names, such as `:memory:`, as something else.
        let path = std::path::absolute(given).map_err(|cause| Fault::from(cause).at(given))?;
        let pool = file::open(&path).map_err(|fault| fault.at(given))?;
        Ok(Store { path, pool, ignored: Vec::new(), latest: Mutex::default() })
    }

    /// This store as if it lacked these sources. The file is not changed.
    #[doc(hidden)]
    pub fn without(mut self, sources: &[impl AsRef<str>]) -> Result<Store, StoreError> {
        let generation = Arc::clone(&self.snapshot()?.generation);
        for name in sources {
            let name = generation.source(name.as_ref()).map_err(|fault| fault.at(&self.path))?;
            self.ignored.push(name);
        }
        Ok(Store { latest: Mutex::default(), ..self })
    }

    /// The rules as they stand now.
    #[doc(hidden)]
    pub fn snapshot(&self) -> Result<Snapshot<'_>, StoreError> {
        Snapshot::take(self).map_err(|fault| fault.at(&self.path))
    }

    /// Writes the rules as they stand now to a new database, which is one file and needs no others
    /// beside it to be read.
    pub fn copy_to(&self, path: &Path) -> Result<(), StoreError> {
        let copy = || {
            let name = std::path::absolute(path)?;
            self.reader()?.execute("VACUUM INTO ?", [name.to_string_lossy()])?;
            Ok(())
        };
        copy().map_err(|fault: Fault| fault.at(path))
    }

    fn reader(&self) -> io::Result<PooledConnection<SqliteConnectionManager>> {
        self.pool.get().map_err(io::Error::other)
    }

    /// Makes a change, all or nothing, while readers go on.
    fn change<T>(
        &self,
        work: impl FnOnce(&Transaction) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        file::change(&self.path, work).map_err(|fault| fault.at(&self.path))
    }
}
