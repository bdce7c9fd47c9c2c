//! The disk cache of slow work that may come again: parses, closures and the judge's answers.
//!
//! It never changes a result, so no fault of it is an error: a damaged entry is a miss, and a
//! cache that cannot be opened is not used.

mod file;

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::{env, fs, io, mem};

use rusqlite::Connection;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use super::memo::locked;
use super::packing::{pack, seal, unseal};
use super::sqlite::{Opened, Trouble};

/// Entries are handed to the writer once they weigh this much.
const BATCH_BYTES: usize = 1 << 20;

/// The file that holds this code, where that is not the running program.
static LIBRARY: OnceLock<PathBuf> = OnceLock::new();

/// A hash of all that a cached value depends on.
type Key = u128;

#[derive(Default)]
struct Batch {
    entries: Vec<(Key, Vec<u8>)>,
    bytes: usize,
}

/// A cache file, read by any thread and written by one of its own.
pub struct Cache {
    name: PathBuf,
    /// No pool, which would wait for a connection to a file that has been cleared.
    idle: Mutex<Vec<Connection>>,
    /// Tells this program's entries from those of any other version or build.
    salt: u64,
    pending: Mutex<Batch>,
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
        let Opened { mut db, name, .. } = match file::open(home) {
            Err(Trouble::Damaged | Trouble::Garbled) => {
                Cache::clear(home).ok().and_then(|()| file::open(home).ok())?
            }
            opened => opened.ok()?,
        };
        let (sender, batches) = mpsc::sync_channel::<Batch>(4);
        let home = home.to_owned();
        let write_all = move || {
            let mut written = batches.iter().map(|batch| file::write(&mut db, &batch, max_bytes));
            if written.any(|outcome| matches!(outcome, Err(Trouble::Damaged | Trouble::Garbled))) {
                let _ = Cache::clear(&home);
            }
        };
        let build = (LIBRARY.get().cloned().map_or_else(env::current_exe, Ok))
            .and_then(fs::metadata)
            .and_then(|program| program.modified())
            .ok();
        Some(Cache {
            name,
            idle: Mutex::default(),
            salt: xxh3_64(format!("{} {build:?}", env!("CARGO_PKG_VERSION")).as_bytes()),
            pending: Mutex::default(),
            writer: Some((sender, thread::Builder::new().spawn(write_all).ok()?)),
        })
    }

    /// Deletes the cache of a home folder, and nothing else that may lie beside it.
    pub fn clear(home: &Path) -> io::Result<()> {
        file::remove(home)
    }

    /// The value that depends on just these inputs: from the cache, or else made and then kept.
    pub fn recall<T: Serialize + DeserializeOwned>(
        cache: Option<&Cache>,
        inputs: impl Serialize,
        make: impl FnOnce() -> T,
    ) -> T {
        let make = |_| Ok::<_, Infallible>(vec![make()]);
        let Ok(mut values) = Cache::recall_all(cache, &[inputs], Some, make);
        values.remove(0)
    }

    /// A value for each item. `inputs` gives all that an item's value depends on, or none if it is
    /// not worth keeping. `make` gives the values of the items that the cache lacks, all at once.
    pub fn recall_all<'a, I, K: Serialize, T: Serialize + DeserializeOwned, E>(
        cache: Option<&Cache>,
        items: &'a [I],
        inputs: impl Fn(&'a I) -> Option<K>,
        make: impl FnOnce(Vec<&'a I>) -> Result<Vec<T>, E>,
    ) -> Result<Vec<T>, E> {
        let Some(cache) = cache else { return make(items.iter().collect()) };
        let key = |item| Some(xxh3_128_with_seed(&pack(&inputs(item)?), cache.salt));
        let keys: Vec<_> = items.iter().map(key).collect();
        let known: Vec<Option<T>> = keys.iter().map(|&key| cache.get(key?)).collect();
        let lacking = items.iter().zip(&known).filter(|(_, known)| known.is_none());
        let lacking: Vec<_> = lacking.map(|(item, _)| item).collect();
        let mut made = if lacking.is_empty() { Vec::new() } else { make(lacking)? }.into_iter();
        let value = |(known, key): (Option<T>, Option<Key>)| {
            let keep = |value: &T| key.into_iter().for_each(|key| cache.put(key, value));
            known.or_else(|| made.next().inspect(keep))
        };
        Ok(known.into_iter().zip(keys).filter_map(value).collect())
    }

    /// Hands what is pending to the writer. If that is held up, the entries are not worth a wait.
    pub(crate) fn flush(&self) {
        let batch = mem::take(&mut *locked(&self.pending));
        if let Some((sender, _)) = self.writer.as_ref().filter(|_| batch.bytes > 0) {
            let _ = sender.try_send(batch);
        }
    }

    fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let idle = locked(&self.idle).pop();
        let db = idle.or_else(|| file::connect(&self.name).ok())?;
        let value = file::read(&db, key, |it| postcard::from_bytes(unseal(it, key as u64)?).ok());
        locked(&self.idle).push(db);
        value
    }

    fn put(&self, key: Key, value: &impl Serialize) {
        let sealed = seal(pack(value), key as u64);
        let mut pending = locked(&self.pending);
        pending.bytes += sealed.len();
        pending.entries.push((key, sealed));
        if pending.bytes >= BATCH_BYTES {
            drop(pending);
            self.flush();
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        // Only the last connection to close can fold the log into the file, and only if it writes.
        locked(&self.idle).clear();
        self.flush();
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            let _ = writer.join();
        }
    }
}
