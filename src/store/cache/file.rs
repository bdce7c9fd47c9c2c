//! The cache as an SQLite file.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use rusqlite_migration::M;

use super::{Batch, Key};
use crate::store::disk;
use crate::store::sqlite::{Format, Opened, Trouble};

const FORMAT: Format = Format {
    application_id: *b"rteC",
    migrations: &[M::up(include_str!("../../../migrations/cache/001_cache.sql"))],
    patience: Duration::from_millis(500),
};

fn path(home: &Path) -> PathBuf {
    home.join("cache/cache.db")
}

/// The writer's connection, to a file that is made if need be.
pub fn open(home: &Path) -> Result<Opened, Trouble> {
    create_private(&path(home))?;
    let mut opened = FORMAT.open(&path(home), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let settings = "PRAGMA synchronous = OFF; PRAGMA page_size = 16384; PRAGMA journal_mode = WAL";
    opened.db.execute_batch(settings)?;
    FORMAT.migrate(&mut opened.db)?;
    Ok(opened)
}

/// A reader's connection.
pub fn connect(name: &Path) -> rusqlite::Result<Connection> {
    FORMAT.connect(name, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

/// The log goes first, so that a file that another process begins meanwhile does not take it up.
pub fn remove(home: &Path) -> io::Result<()> {
    disk::remove(&path(home), &["-wal", "-shm", ""])
}

pub fn read<T>(db: &Connection, key: Key, unpack: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
    let mut select = db.prepare_cached("SELECT value FROM entries WHERE key = ?").ok()?;
    let mut rows = select.query([key.to_le_bytes()]).ok()?;
    unpack(rows.next().ok()??.get_ref(0).ok()?.as_blob().ok()?)
}

/// Adds a batch, once the oldest entries have made room for it.
pub fn write(db: &mut Connection, batch: &Batch, max_bytes: u64) -> Result<(), Trouble> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let used = "SELECT (page_count - freelist_count) * page_size
                FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let room = max_bytes as i64 - batch.bytes as i64;
    while transaction.query_row(used, [], |row| row.get::<_, i64>(0))? > room {
        let oldest_eighth = "DELETE FROM entries WHERE id <=
            (SELECT min(id) FROM entries) * 7 / 8 + (SELECT max(id) FROM entries) / 8 + 1";
        if transaction.execute(oldest_eighth, [])? == 0 {
            return Ok(transaction.commit()?);
        }
    }
    let mut insert =
        transaction.prepare_cached("REPLACE INTO entries (key, value) VALUES (?, ?)")?;
    for (key, value) in &batch.entries {
        insert.execute((key.to_le_bytes(), value))?;
    }
    drop(insert);
    Ok(transaction.commit()?)
}

/// The file holds users' texts, so only its owner may read it. SQLite gives its log the same mode.
fn create_private(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    match file.write(true).create_new(true).open(path) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => Err(cause),
        _ => Ok(()),
    }
}
