//! Reading the files of a published model folder.

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use flate2::Crc;
use memmap2::Mmap;
use serde::Deserialize;

/// The CRC-32 of each file that is read, in the English model and in the Chinese one. A weight that
/// has changed is still a weight, so nothing else would tell.
const PUBLISHED: [(&str, &[u32]); 12] = [
    ("attribute_ruler/patterns", &[0xc520667d, 0x47c12815]),
    ("lemmatizer/lookups/lookups.bin", &[0x6a2afb52]),
    ("ner/model", &[0x296f851b, 0xb2daa126]),
    ("ner/moves", &[0x560124c9, 0xfd7d850f]),
    ("parser/model", &[0x3246efd8, 0xf77ccdd4]),
    ("parser/moves", &[0x61992f23, 0x03a2d058]),
    ("tagger/cfg", &[0x0b035306, 0x57f77ca8]),
    ("tagger/model", &[0x18f87d21, 0xf5db78cb]),
    ("tok2vec/model", &[0x000b8b99, 0x59dddcb9]),
    ("tokenizer", &[0x06303710]),
    ("tokenizer/pkuseg_model/features.msgpack", &[0xeeccf366]),
    ("vocab/lookups.bin", &[0xb40bed56, 0x3fba6cad]),
];

/// Why a model could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// A file of the model is missing or cannot be opened.
    #[error("cannot read the parser model's file {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    /// A file is not as it was published.
    #[error(
        "the parser model's file {} is damaged ({cause}); delete the model's folder and install it again",
        path.display()
    )]
    Damaged { path: PathBuf, cause: String },
}

/// One file of the model, mapped into memory.
pub struct ModelFile {
    path: PathBuf,
    pub bytes: Bytes,
}

impl ModelFile {
    pub fn open(folder: &Path, name: &str) -> Result<Self, ModelError> {
        let path = folder.join(name);
        // SAFETY: a model is installed by renaming a finished folder and is never written to again.
        let file = match File::open(&path).and_then(|file| unsafe { Mmap::map(&file) }) {
            Ok(map) => Self { path, bytes: Bytes::from_owner(map) },
            Err(cause) => return Err(ModelError::Unreadable { path, cause }),
        };
        if let Some((_, sums)) = PUBLISHED.iter().find(|(name, _)| file.path.ends_with(name)) {
            let mut crc = Crc::new();
            crc.update(&file.bytes);
            file.ensure(sums.contains(&crc.sum()), "its checksum is not the published file's")?;
        }
        Ok(file)
    }

    pub fn msgpack<'a, T: Deserialize<'a>>(&'a self) -> Result<T, ModelError> {
        rmp_serde::from_slice(&self.bytes).map_err(|error| self.damaged(error))
    }

    pub fn json<'a, T: Deserialize<'a>>(&'a self) -> Result<T, ModelError> {
        serde_json::from_slice(&self.bytes).map_err(|error| self.damaged(error))
    }

    pub fn damaged(&self, cause: impl Display) -> ModelError {
        ModelError::Damaged { path: self.path.clone(), cause: cause.to_string() }
    }

    /// Refuses the file, for this cause, unless the condition holds.
    pub fn ensure(&self, condition: bool, cause: &str) -> Result<(), ModelError> {
        if condition { Ok(()) } else { Err(self.damaged(cause)) }
    }
}

/// The name and version in the folder's `meta.json`, as in `en_core_web_sm-3.8.0`.
pub fn model_id(folder: &Path) -> Result<String, ModelError> {
    #[derive(Deserialize)]
    struct Meta {
        lang: String,
        name: String,
        version: String,
    }
    let Meta { lang, name, version } = ModelFile::open(folder, "meta.json")?.json()?;
    Ok(format!("{lang}_{name}-{version}"))
}
