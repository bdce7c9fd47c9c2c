//! The rule database as a file: created, brought up to date, read and changed.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use r2d2::Pool;
use r2d2_sqlite::SqliteConnectionManager;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use rusqlite_migration::M;

use super::disk::{self, Lock};
use super::sqlite::{self, Age, Format, Opened};
use super::{Fault, embedded};

const FORMAT: Format = Format {
    application_id: *b"rteR",
    migrations: &[M::up(include_str!("../../migrations/rules/001_rules.sql"))],
    patience: Duration::from_secs(600),
};

/// Connections are made only when needed; a snapshot beyond this many waits for another to end.
const MAX_READERS: u32 = 1024;
/// A writer's page cache, in KiB.
const WRITE_CACHE: i64 = 128 << 10;

/// Read-only connections to a database that is made or brought up to date first.
pub fn open(path: &Path) -> Result<Pool<SqliteConnectionManager>, Fault> {
    if disk::is_vacant(path) {
        create(path)?;
    }
    let Opened { db, age, name } = FORMAT.open(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    match age {
        Age::Blank => return Err(Fault::Foreign),
        Age::Old => FORMAT.migrate(&mut writer(path)?)?,
        Age::Current => {}
    }
    let is_frozen = name != path;
    if !is_frozen && embedded::is_stale(&db)? {
        match change(path, embedded::refresh) {
            Err(Fault::Io(cause)) if cause.kind() == ErrorKind::PermissionDenied => {}
            refreshed => refreshed?,
        }
    }
    // Every start would read through the log that a killed import left.
    if sqlite::log_bytes(path).is_some_and(|bytes| bytes > 0) {
        let _ = writer(path).and_then(|db| empty_log(&db, Duration::ZERO));
    }
    let readers = SqliteConnectionManager::file(name)
        .with_flags(sqlite::flags(OpenFlags::SQLITE_OPEN_READ_ONLY))
        .with_init(|db| keep_plans(db).and(db.execute_batch("PRAGMA mmap_size = 0x7fff0000")));
    let pool = Pool::builder().max_size(MAX_READERS).min_idle(Some(0)).test_on_check_out(false);
    Ok(pool.idle_timeout(None).max_lifetime(None).build_unchecked(readers))
}

/// Makes a change, all or nothing, while readers go on.
pub fn change<T>(
    path: &Path,
    work: impl FnOnce(&Transaction) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let mut db = writer(path)?;
    let commit = |transaction: Transaction| {
        let done = work(&transaction)?;
        transaction.execute("UPDATE generation SET number = number + 1", [])?;
        transaction.commit()?;
        Ok(done)
    };
    let outcome = commit(db.transaction_with_behavior(TransactionBehavior::Immediate)?);
    // A change that is in the log is made, whether or not there is room to copy it.
    let _ = empty_log(&db, Duration::from_millis(200));
    outcome
}

/// Copies what is committed into the file and gives the log's space back, unless it is in use.
fn empty_log(db: &Connection, patience: Duration) -> rusqlite::Result<()> {
    db.busy_timeout(patience)?;
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
}

/// Of several first runs, one builds the database and the others wait.
fn create(path: &Path) -> Result<(), Fault> {
    let lock = (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| Lock::wait(path))
        .map_err(Fault::uncreatable)?;
    if !disk::is_vacant(path) {
        return Ok(());
    }
    // The log of a deleted database would be replayed into this one.
    disk::remove(path, &["-wal", "-shm"])?;
    disk::replace(path, &lock, |draft| {
        let mut db = writer(draft)?;
        db.execute_batch("PRAGMA journal_mode = MEMORY")?;
        FORMAT.migrate(&mut db)?;
        let transaction = db.transaction()?;
        embedded::install(&transaction)?;
        transaction.commit()?;
        Ok(db.execute_batch("PRAGMA journal_mode = WAL")?)
    })
}

fn writer(path: &Path) -> rusqlite::Result<Connection> {
    let db = FORMAT.connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    keep_plans(&db)?;
    db.pragma_update(None, "cache_size", -WRITE_CACHE)?;
    Ok(db)
}

/// Otherwise SQLite compiles some statements again whenever a parameter changes.
fn keep_plans(db: &Connection) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map(drop)
}
