//! The disk cache of what does not depend on the hypothesis: parses and closures.
//!
//! It never changes a result, so no fault of it is an error: a damaged entry is a miss, and a
//! cache that cannot be opened is not used.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use r2d2::{ManageConnection, Pool};
use r2d2_sqlite::SqliteConnectionManager;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use rusqlite_migration::{M, Migrations};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128_with_seed};

use super::Fault;

const MIGRATIONS: &[M] = &[M::up(include_str!("../../migrations/cache/001_cache.sql"))];
const FOLDER: &str = "cache";
const FILE: &str = "cache.db";
/// Entries are handed to the writer once they weigh this much.
const BATCH_BYTES: usize = 1 << 20;

/// The file that holds this code, where that is not the running program.
static LIBRARY: OnceLock<PathBuf> = OnceLock::new();

/// A hash of all that a cached value depends on.
#[derive(Clone, Copy)]
pub struct Key([u8; 16]);

type Batch = Vec<(Key, Vec<u8>)>;

/// A cache file, read by any thread and written by one of its own.
pub struct Cache {
    readers: Pool<SqliteConnectionManager>,
    /// Tells this program's entries from those of any other version or build.
    salt: u64,
    pending: Mutex<(Batch, usize)>,
    writer: Option<(SyncSender<Batch>, JoinHandle<()>)>,
}

impl Cache {
    /// The default bound on the size of the file.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Names the shared library that this code was loaded from, so that each build of it has its
    /// own entries, whatever program loads it.
    pub fn set_library(path: PathBuf) {
        LIBRARY.get_or_init(|| path);
    }

    /// Opens the cache of a home folder, starting anew if it is damaged.
    pub fn open(home: &Path, max_bytes: u64) -> Option<Cache> {
        let (manager, mut db) = match connect(home) {
            Err(fault) if is_damage(&fault) => {
                Cache::clear(home).ok().and_then(|()| connect(home).ok())?
            }
            opened => opened.ok()?,
        };
        let (sender, batches) = mpsc::sync_channel::<Batch>(4);
        let home = home.to_owned();
        let write_all = move || {
            for batch in batches {
                if write(&mut db, &batch, max_bytes).is_err_and(|fault| is_damage(&fault)) {
                    return drop(Cache::clear(&home));
                }
            }
        };
        let build = (LIBRARY.get().cloned().map_or_else(std::env::current_exe, Ok))
            .and_then(fs::metadata)
            .and_then(|program| program.modified())
            .ok();
        Some(Cache {
            readers: Pool::builder()
                .max_size(1024)
                .min_idle(Some(0))
                .test_on_check_out(false)
                .idle_timeout(None)
                .max_lifetime(None)
                .build_unchecked(manager),
            salt: xxh3_64(format!("{} {build:?}", env!("CARGO_PKG_VERSION")).as_bytes()),
            pending: Mutex::default(),
            writer: Some((sender, thread::Builder::new().spawn(write_all).ok()?)),
        })
    }

    /// Deletes the cache of a home folder, and nothing else that may lie beside it.
    pub fn clear(home: &Path) -> io::Result<()> {
        ["", "-wal", "-shm"].into_iter().try_for_each(|suffix| {
            match fs::remove_file(home.join(FOLDER).join(format!("{FILE}{suffix}"))) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
                other => other,
            }
        })
    }

    /// The key for a value that depends on just this.
    pub fn key(&self, inputs: &impl Serialize) -> Option<Key> {
        let bytes = postcard::to_stdvec(inputs).ok()?;
        Some(Key(xxh3_128_with_seed(&bytes, self.salt).to_le_bytes()))
    }

    /// The value stored under a key, if it is there and whole.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let db = self.readers.get_timeout(Duration::from_millis(100)).ok()?;
        let mut select = db.prepare_cached("SELECT value FROM entries WHERE key = ?").ok()?;
        let mut rows = select.query([key.0]).ok()?;
        let (value, sum) =
            rows.next().ok()??.get_ref(0).ok()?.as_blob().ok()?.split_last_chunk()?;
        (*sum == key.checksum(value)).then(|| postcard::from_bytes(value).ok())?
    }

    /// Stores a value, some time before the cache is dropped.
    pub fn put(&self, key: Key, value: &impl Serialize) {
        let Ok(mut bytes) = postcard::to_extend(value, Vec::with_capacity(4096)) else { return };
        bytes.extend(key.checksum(&bytes));
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.1 += bytes.len();
        pending.0.push((key, bytes));
        if pending.1 >= BATCH_BYTES {
            drop(pending);
            self.flush();
        }
    }

    /// Hands what is pending to the writer. If that is held up, the entries are not worth a wait.
    pub fn flush(&self) {
        let (batch, _) =
            std::mem::take(&mut *self.pending.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((sender, _)) = self.writer.as_ref().filter(|_| !batch.is_empty()) {
            let _ = sender.try_send(batch);
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.flush();
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            let _ = writer.join();
        }
    }
}

impl Key {
    fn checksum(self, value: &[u8]) -> [u8; 8] {
        xxh3_64_with_seed(value, xxh3_64(&self.0)).to_le_bytes()
    }
}

fn connect(home: &Path) -> Result<(SqliteConnectionManager, Connection), Fault> {
    let path = std::path::absolute(home)?.join(FOLDER).join(FILE);
    fs::create_dir_all(home.join(FOLDER))?;
    create_private(&path)?;
    // A file that SQLite made again after a `clear` would not be private.
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
    let manager = SqliteConnectionManager::file(path).with_flags(flags).with_init(|db| {
        db.busy_timeout(Duration::from_millis(500))?;
        db.execute_batch("PRAGMA synchronous = OFF")
    });
    let mut db = manager.connect()?;
    db.execute_batch("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL")?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut db)?;
    Ok((manager, db))
}

/// The file holds users' texts, so only its owner may read it. SQLite gives its log the same mode.
fn create_private(path: &Path) -> io::Result<()> {
    let mut file = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    match file.write(true).create_new(true).open(path) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => Err(cause),
        _ => Ok(()),
    }
}

fn write(db: &mut Connection, batch: &Batch, max_bytes: u64) -> Result<(), Fault> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let used = "SELECT (page_count - freelist_count) * page_size
                FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let incoming: usize = batch.iter().map(|(_, value)| value.len()).sum();
    while transaction.query_row(used, [], |row| row.get::<_, i64>(0))? as u64 + incoming as u64
        > max_bytes
    {
        let oldest_eighth = "DELETE FROM entries WHERE id <=
            (SELECT min(id) FROM entries) * 7 / 8 + (SELECT max(id) FROM entries) / 8 + 1";
        if transaction.execute(oldest_eighth, [])? == 0 {
            return Ok(transaction.commit()?);
        }
    }
    let mut insert =
        transaction.prepare_cached("INSERT OR REPLACE INTO entries (key, value) VALUES (?, ?)")?;
    for (key, value) in batch {
        insert.execute((key.0, value))?;
    }
    drop(insert);
    Ok(transaction.commit()?)
}

fn is_damage(fault: &Fault) -> bool {
    let code = match fault {
        Fault::Sqlite(error)
        | Fault::Migration(rusqlite_migration::Error::RusqliteError { err: error, .. }) => {
            error.sqlite_error_code()
        }
        _ => None,
    };
    matches!(code, Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt))
}
