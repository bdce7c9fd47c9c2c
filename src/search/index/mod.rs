//! The index: one SQLite file with the parses of a corpus and the postings of their words.

mod block;
mod changes;
mod reading;
mod update;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::Error;
pub use update::Progress;

const MIGRATIONS: &[M] = &[M::up(include_str!("../../../migrations/index/001_index.sql"))];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"rteI");
/// How long a search waits while a run that is indexing begins or ends, and the other way.
const PATIENCE: Duration = Duration::from_secs(60);

/// An index file. Any number of searches may read it, also while it is brought up to date.
#[derive(Clone, Debug)]
pub struct Index {
    path: PathBuf,
}

/// What is wrong with an index.
#[derive(Debug, thiserror::Error)]
pub enum IndexFault {
    #[error("there is no such index; make it with `rte index`")]
    Missing,
    #[error("this is not an index of rte")]
    Foreign,
    #[error("the index is in format {0}, newer than this version reads; upgrade rte")]
    Newer(u32),
    #[error("the index is damaged; delete it, and run `rte index` again")]
    Damaged,
    #[error("another process is indexing into this file")]
    Busy,
    #[error(transparent)]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Migration(#[from] rusqlite_migration::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<rusqlite::Error> for IndexFault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => IndexFault::Foreign,
            Some(ErrorCode::DatabaseCorrupt) => IndexFault::Damaged,
            _ => IndexFault::Sqlite(error),
        }
    }
}

impl Index {
    /// An index that exists.
    pub fn open(path: impl AsRef<Path>) -> Result<Index, Error> {
        let index = Index { path: path.as_ref().to_owned() };
        index.connect(OpenFlags::empty()).map_err(|cause| index.error(cause))?;
        Ok(index)
    }

    /// An index that exists, or else a new, empty one.
    pub fn create(path: impl AsRef<Path>) -> Result<Index, Error> {
        let index = Index { path: path.as_ref().to_owned() };
        index.connect(OpenFlags::SQLITE_OPEN_CREATE).map_err(|cause| index.error(cause))?;
        Ok(index)
    }

    fn connect(&self, create: OpenFlags) -> Result<Connection, IndexFault> {
        if create.is_empty() && !self.path.exists() {
            return Err(IndexFault::Missing);
        }
        // SQLite reads some relative names, such as `:memory:`, as something else. It falls back to
        // reading alone where it may not write.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX | create;
        let mut db = Connection::open_with_flags(std::path::absolute(&self.path)?, flags)?;
        db.busy_timeout(PATIENCE)?;
        let number = |name| db.pragma_query_value(None, name, |row| row.get::<_, u32>(0));
        let is_new = !create.is_empty() && number("schema_version")? == 0;
        match number("user_version")? {
            _ if !is_new && number("application_id")? != APPLICATION_ID as u32 => {
                return Err(IndexFault::Foreign);
            }
            format if format as usize > MIGRATIONS.len() => return Err(IndexFault::Newer(format)),
            format if format as usize == MIGRATIONS.len() => {}
            _ => Migrations::from_slice(MIGRATIONS).to_latest(&mut db)?,
        }
        Ok(db)
    }

    fn error(&self, cause: IndexFault) -> Error {
        Error::Index { path: self.path.clone(), cause }
    }
}
