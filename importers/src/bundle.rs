//! The files of a source that is published as a folder, a zip archive or a tar archive.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::input::{Input, InputError, decompressed};

/// The most bytes in the wanted files together, and in a whole tar archive; WordNet has 37 million.
const MAX_BYTES: u64 = 128 << 20;

/// The wanted files by their bare names, at whatever depth they lie.
pub struct Bundle {
    path: PathBuf,
    files: BTreeMap<String, (PathBuf, Arc<[u8]>)>,
    encoding: Option<&'static Encoding>,
    wanted: fn(&str) -> bool,
    room: u64,
}

impl Bundle {
    /// Reads the files whose names are `wanted`. A tar archive may be compressed.
    pub fn open(
        path: &Path,
        encoding: Option<&'static Encoding>,
        wanted: fn(&str) -> bool,
    ) -> Result<Bundle, InputError> {
        let files = BTreeMap::new();
        let mut bundle = Bundle { path: path.to_owned(), files, encoding, wanted, room: MAX_BYTES };
        let outcome =
            if path.is_dir() { bundle.add_folder(path) } else { bundle.add_archive(path) };
        outcome.map_err(|cause| bundle.error(cause))?;
        Ok(bundle)
    }

    /// The names of the files, in order.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.files.keys()
    }

    /// One of the files as text.
    pub fn input(&self, name: &str) -> Result<Input, InputError> {
        let (path, bytes) =
            self.files.get(name).ok_or_else(|| self.error(format!("it holds no {name}")))?;
        Input::plain(
            &path.display().to_string(),
            Box::new(Cursor::new(bytes.clone())),
            self.encoding,
        )
    }

    /// An error about the whole.
    pub fn error(&self, cause: impl ToString) -> InputError {
        InputError::new(self.path.display(), cause)
    }

    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if self.name_of(&path).is_some() && path.is_file() {
                self.add(path.clone(), File::open(path)?)?;
            }
        }
        Ok(())
    }

    fn add_archive(&mut self, path: &Path) -> io::Result<()> {
        let file = File::open(path)?;
        let is_zip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        let outcome = if is_zip { self.add_zip(file) } else { self.add_tar(file) };
        outcome.map_err(|cause| match cause.kind() {
            io::ErrorKind::FileTooLarge | io::ErrorKind::AlreadyExists => cause,
            // The libraries' own messages may quote the file's bytes.
            _ => io::Error::other("expected a folder, or a whole and sound .zip or tar archive"),
        })
    }

    fn add_zip(&mut self, file: impl Read + Seek) -> io::Result<()> {
        let mut archive = zip::ZipArchive::new(file)?;
        for index in 0..archive.len() {
            let member = archive.by_index(index)?;
            if let Some(path) = member.enclosed_name().filter(|_| member.is_file()) {
                self.add(self.path.join(path), member)?;
            }
        }
        Ok(())
    }

    fn add_tar(&mut self, file: File) -> io::Result<()> {
        let mut bytes = decompressed(Box::new(file))?.take(MAX_BYTES);
        let outcome = self.add_members(&mut bytes);
        if bytes.limit() == 0 { Err(too_large()) } else { outcome }
    }

    fn add_members(&mut self, bytes: impl Read) -> io::Result<()> {
        let mut archive = tar::Archive::new(bytes);
        for member in archive.entries()? {
            let member = member?;
            if member.header().entry_type().is_file() {
                self.add(self.path.join(member.path()?), member)?;
            }
        }
        // The checksum comes last, and the empty block that ends a tar archive is one of two.
        match io::copy(&mut archive.into_inner(), &mut io::sink())? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(()),
        }
    }

    /// Hidden files are left out: macOS puts one beside each file that it packs.
    fn name_of(&self, path: &Path) -> Option<String> {
        let name = path.file_name()?.to_str()?.to_lowercase();
        (!name.starts_with('.') && (self.wanted)(&name)).then_some(name)
    }

    fn add(&mut self, path: PathBuf, content: impl Read) -> io::Result<()> {
        let Some(name) = self.name_of(&path) else { return Ok(()) };
        if let Some((first, _)) = self.files.get(&name) {
            let cause = format!("it holds both {} and {}", first.display(), path.display());
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
        }
        let mut bytes = Vec::new();
        let length = content.take(self.room + 1).read_to_end(&mut bytes)?;
        self.room = self.room.checked_sub(length as u64).ok_or_else(too_large)?;
        self.files.insert(name, (path, bytes.into()));
        Ok(())
    }
}

fn too_large() -> io::Error {
    let cause = format!("its files are over the limit of {} MiB", MAX_BYTES >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}
