//! The index: one SQLite file with the parses of a corpus and the postings of their words.

mod block;
mod changes;
mod reading;
mod tables;
mod update;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::M;

use super::Error;
use crate::store::disk;
use crate::store::sqlite::{Age, Format, Opened, Trouble};
pub use update::Progress;

const FORMAT: Format = Format {
    application_id: *b"rteI",
    migrations: &[M::up(include_str!("../../../migrations/index/001_index.sql"))],
    // A search waits while a run that is indexing begins or ends, and the other way.
    patience: Duration::from_secs(60),
};

/// An index file. Any number of searches may read it, also while it is brought up to date.
#[derive(Clone, Debug)]
pub struct Index {
    path: PathBuf,
}

/// What is wrong with an index.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant is")]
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
    Io(#[from] io::Error),
}

impl From<Trouble> for IndexFault {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Garbled | Trouble::Foreign => IndexFault::Foreign,
            Trouble::Newer(format) => IndexFault::Newer(format),
            Trouble::Damaged => IndexFault::Damaged,
            Trouble::Io(cause) => IndexFault::Io(cause),
        }
    }
}

impl From<rusqlite::Error> for IndexFault {
    fn from(error: rusqlite::Error) -> Self {
        Trouble::from(error).into()
    }
}

impl Index {
    /// An index that exists.
    pub fn open(path: impl AsRef<Path>) -> Result<Index, Error> {
        let index = Index { path: path.as_ref().to_owned() };
        index.connect().map_err(|cause| index.error(cause))?;
        Ok(index)
    }

    /// An index that exists, or else a new, empty one.
    pub fn create(path: impl AsRef<Path>) -> Result<Index, Error> {
        let index = Index { path: path.as_ref().to_owned() };
        let create = || {
            if !index.path.exists() {
                File::options().create(true).append(true).open(&index.path)?;
            }
            let mut db = FORMAT.open(&index.path, OpenFlags::SQLITE_OPEN_READ_WRITE)?.db;
            Ok(FORMAT.migrate(&mut db)?)
        };
        create().map_err(|cause| index.error(cause))?;
        Ok(index)
    }

    /// What to tell the user if some files are not wholly indexed: a run is under way, was cut off,
    /// or could not read them.
    pub fn warning(&self) -> Result<Option<String>, Error> {
        let count = || {
            let unstamped = "SELECT count(*) FROM files WHERE stamp IS NULL";
            Ok(self.connect()?.query_row(unstamped, [], |row| row.get(0))?)
        };
        let files: u32 = count().map_err(|cause| self.error(cause))?;
        Ok((files > 0).then(|| {
            format!(
                "{files} of the index's files are not wholly indexed, so hits may be missing or \
                 out of date; `rte index` goes on with them"
            )
        }))
    }

    fn connect(&self) -> Result<Connection, IndexFault> {
        if disk::is_vacant(&self.path) {
            return Err(IndexFault::Missing);
        }
        // SQLite falls back to reading alone where it may not write.
        let Opened { mut db, age, .. } =
            FORMAT.open(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        match age {
            Age::Blank => return Err(IndexFault::Missing),
            Age::Old => FORMAT.migrate(&mut db)?,
            Age::Current => {}
        }
        Ok(db)
    }

    fn error(&self, cause: IndexFault) -> Error {
        Error::Index { path: self.path.clone(), cause }
    }
}
