//! What the rule database, the index and the cache share: how such a file is recognised, opened
//! and migrated, and what SQLite's errors mean to a user.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::disk;

/// A kind of SQLite file.
pub struct Format {
    /// As its first migration sets it.
    pub application_id: [u8; 4],
    pub migrations: &'static [M<'static>],
    /// How long a connection waits for another.
    pub patience: Duration,
}

/// How far a file has been migrated.
pub enum Age {
    Blank,
    Old,
    Current,
}

/// A file of a known format.
pub struct Opened {
    pub db: Connection,
    pub age: Age,
    /// What further connections are made to.
    pub name: PathBuf,
}

/// Why a file cannot be used. Each kind of file has its own words for them.
pub enum Trouble {
    /// It is no SQLite file.
    Garbled,
    /// It is an SQLite file of another kind.
    Foreign,
    /// With the file's version.
    Newer(u32),
    Damaged,
    Io(io::Error),
}

impl Format {
    /// Opens a file that exists. One that is refused is not written to, and gets no log beside it.
    pub fn open(&self, path: &Path, access: OpenFlags) -> Result<Opened, Trouble> {
        // SQLite reads some relative names, such as `:memory:`, as something else.
        let path = std::path::absolute(path)?;
        let metadata = fs::metadata(&path)?;
        // It also takes a file of one byte for an empty one.
        if !metadata.is_file() || metadata.len() == 1 {
            return Err(Trouble::Garbled);
        }
        let open = |name: PathBuf| {
            let db = self.connect(&name, access)?;
            Ok(Opened { age: self.age(&db)?, db, name })
        };
        let (frozen, log) = (open(immutable(&path)), log_bytes(&path));
        let is_protected = metadata.permissions().readonly() && log.is_none();
        if is_protected
            || matches!(frozen, Err(Trouble::Garbled | Trouble::Foreign | Trouble::Newer(_)))
        {
            return frozen;
        }
        // Reading needs files beside this one. Where they cannot be made, it is taken never to change.
        match open(path) {
            Err(trouble) if trouble.is_read_only() && log.unwrap_or(0) == 0 => frozen,
            usual => usual,
        }
    }

    /// A connection by an absolute path, or by the name of a file that has been opened.
    pub fn connect(&self, name: &Path, access: OpenFlags) -> rusqlite::Result<Connection> {
        let db = Connection::open_with_flags(name, flags(access))?;
        db.busy_timeout(self.patience)?;
        Ok(db)
    }

    /// Brings a file to the current version, in one transaction.
    pub fn migrate(&self, db: &mut Connection) -> Result<(), Trouble> {
        match Migrations::from_slice(self.migrations).to_latest(db) {
            Ok(()) => Ok(()),
            // Another process was quicker.
            Err(_) if matches!(self.age(db), Ok(Age::Current)) => Ok(()),
            Err(rusqlite_migration::Error::RusqliteError { err, .. }) => Err(err.into()),
            Err(other) => Err(io::Error::other(other).into()),
        }
    }

    fn age(&self, db: &Connection) -> Result<Age, Trouble> {
        let reading = db.unchecked_transaction()?;
        let number = |name| reading.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        let (id, version) = (number("application_id")?, number("user_version")?);
        match usize::try_from(version) {
            Ok(0) if id == 0 && number("schema_version")? == 0 => Ok(Age::Blank),
            _ if id.to_be_bytes() != self.application_id => Err(Trouble::Foreign),
            Ok(0) | Err(_) => Err(Trouble::Foreign),
            Ok(known) if known < self.migrations.len() => Ok(Age::Old),
            Ok(known) if known == self.migrations.len() => Ok(Age::Current),
            Ok(newer) => Err(Trouble::Newer(newer as u32)),
        }
    }
}

/// The flags of a connection that one thread uses at a time, and that never creates its file.
pub fn flags(access: OpenFlags) -> OpenFlags {
    access | OpenFlags::SQLITE_OPEN_NO_MUTEX | OpenFlags::SQLITE_OPEN_URI
}

/// The size of a file's write-ahead log, if it has one.
pub fn log_bytes(path: &Path) -> Option<u64> {
    Some(fs::metadata(disk::sibling(path, "-wal")).ok()?.len())
}

/// The name under which a file is read without a lock or a log.
fn immutable(path: &Path) -> PathBuf {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
    format!("file:{escaped}?immutable=1").into()
}

impl Trouble {
    fn is_read_only(&self) -> bool {
        matches!(self, Trouble::Io(cause) if cause.kind() == ErrorKind::PermissionDenied)
    }
}

impl From<io::Error> for Trouble {
    fn from(cause: io::Error) -> Trouble {
        Trouble::Io(cause)
    }
}

impl From<rusqlite::Error> for Trouble {
    fn from(error: rusqlite::Error) -> Trouble {
        use rusqlite::Error::*;
        let io = |kind, text: &str| Trouble::Io(io::Error::new(kind, text));
        let code = match error {
            SqliteFailure(failure, _) => failure.code,
            // The tables are strict, and every row that is asked for by its id was written.
            FromSqlConversionFailure(..)
            | IntegralValueOutOfRange(..)
            | InvalidColumnType(..)
            | QueryReturnedNoRows
            | Utf8Error(..) => return Trouble::Damaged,
            _ => ErrorCode::Unknown,
        };
        match code {
            ErrorCode::NotADatabase => Trouble::Garbled,
            ErrorCode::DatabaseCorrupt => Trouble::Damaged,
            ErrorCode::DiskFull => io(
                ErrorKind::StorageFull,
                "the disk is full: this file's, or that of the temporary folder (TMPDIR)",
            ),
            ErrorCode::SystemIoFailure => {
                io(ErrorKind::Other, "the disk is full, over its quota or failing")
            }
            ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied => {
                io(ErrorKind::PermissionDenied, "the file or its folder is read-only or unreadable")
            }
            ErrorCode::DatabaseBusy => {
                io(ErrorKind::WouldBlock, "another process is holding the file; try again")
            }
            _ => io(ErrorKind::Other, &error.to_string()),
        }
    }
}
