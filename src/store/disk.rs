//! Files beside a file: its lock, and the draft that takes its place whole.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The sole right to write a file. The system takes it from a process that is killed.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Takes the lock of a file, once no other process has it.
    pub fn wait(file: &Path) -> io::Result<Lock> {
        Lock::take(file, File::lock)
    }

    /// Takes the lock of a file, or fails with [`io::ErrorKind::WouldBlock`].
    pub fn now(file: &Path) -> io::Result<Lock> {
        Lock::take(file, |lock| Ok(lock.try_lock()?))
    }

    fn take(file: &Path, lock: fn(&File) -> io::Result<()>) -> io::Result<Lock> {
        let path = sibling(file, "-lock");
        loop {
            let held = Handle::from_file(File::create(&path)?)?;
            lock(held.as_file())?;
            // Its last holder may have deleted it meanwhile, and a third process made another.
            if Handle::from_file(File::create(&path)?)? == held {
                return Ok(Lock { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Replaces a file whole or not at all, by a draft that `write` fills.
///
/// The draft's name is always the same, so the next writer takes over what a killed one left.
pub fn replace<E: From<io::Error>>(
    file: &Path,
    _: &Lock,
    write: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let path = sibling(file, "-draft");
    let finish = || {
        let draft = File::create(&path)?;
        write(&path)?;
        draft.sync_all()?;
        drop(draft);
        Ok(fs::rename(&path, sibling(file, ""))?)
    };
    finish().inspect_err(|_| drop(fs::remove_file(&path)))
}

/// The name of a file with a suffix. As in SQLite, it is beside the file, not beside a link to it.
pub fn sibling(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.canonicalize().unwrap_or_else(|_| file.to_owned()).into_os_string();
    name.push(suffix);
    name.into()
}

/// Deletes the file's siblings with these suffixes, if they are there.
pub fn remove(file: &Path, suffixes: &[&str]) -> io::Result<()> {
    suffixes.iter().try_for_each(|suffix| match fs::remove_file(sibling(file, suffix)) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    })
}

/// Whether there is no such file, or only an empty one.
pub fn is_vacant(file: &Path) -> bool {
    fs::metadata(file).map_or_else(
        |cause| cause.kind() == io::ErrorKind::NotFound,
        |found| found.is_file() && found.len() == 0,
    )
}
