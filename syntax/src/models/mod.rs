//! Finding the parser's model, and installing it on first use.

pub mod fetching;

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};

use crate::Language;
use crate::pipeline::model_id;
use fetching::Staging;

/// No release is larger.
const MAX_ARCHIVE_BYTES: u64 = 200 << 20;

/// A published model.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    /// As in `en_core_web_sm`.
    pub name: &'a str,
    /// As in `3.8.0`.
    pub version: &'a str,
    /// The address under which the publisher's releases lie.
    pub releases: &'a str,
    /// The SHA-256 of the release's archive, in lowercase hexadecimal.
    pub sha256: &'a str,
}

/// spaCy's small English pipeline.
pub const ENGLISH: Model = Model {
    name: "en_core_web_sm",
    version: "3.8.0",
    releases: "https://github.com/explosion/spacy-models/releases/download",
    sha256: "14a2f31bc476af87019819ea8c9948fabdfd473a442edd6b1cba62bf0c2c0f55",
};

/// spaCy's small Chinese pipeline.
const CHINESE: Model = Model {
    name: "zh_core_web_sm",
    sha256: "b099841a3f8c0e591ffff295c4aa30b243c3d7cc21446ff5ca2fac52792c34ea",
    ..ENGLISH
};

/// Why a model could not be found or installed.
#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    /// The folder that was named, or the package that was fetched, lacks the model.
    #[error("{} neither is nor holds the parser model {model}", folder.display())]
    NotFound { folder: PathBuf, model: String },
    /// The folder for models cannot be written to.
    #[error("cannot install the parser model in {}: {cause}", folder.display())]
    Unwritable { folder: PathBuf, cause: io::Error },
    /// The release could not be fetched.
    #[error(
        "cannot download the parser model from {url}: {cause}; \
         unpack that file anywhere and name its folder with --models or RTE_MODELS"
    )]
    Download { url: String, cause: ureq::Error },
    /// What was fetched is not the release.
    #[error("the file at {url} has the SHA-256 {found}, not {expected}, and was not installed")]
    Checksum { url: String, found: String, expected: String },
}

/// The folder for `rte`'s own data: `RTE_HOME`, or `rte` in the platform's data folder.
pub fn default_home() -> PathBuf {
    match std::env::var_os("RTE_HOME") {
        Some(home) if !home.is_empty() => home.into(),
        _ => dirs::data_dir().unwrap_or_default().join("rte"),
    }
}

/// The English model's folder: within `named` if that is given, or else under `home`, where it is
/// installed first if need be.
pub fn locate(named: Option<&Path>, home: &Path) -> Result<PathBuf, InstallError> {
    locate_for(Language::English, named, home)
}

/// Like [`locate`], for any language. If `named` is one model's own folder, another model is looked
/// for beside it.
pub fn locate_for(
    language: Language,
    named: Option<&Path>,
    home: &Path,
) -> Result<PathBuf, InstallError> {
    let model = match language {
        Language::English => ENGLISH,
        Language::Chinese => CHINESE,
    };
    let Some(folder) = named else { return model.install(home, Path::new("micromamba")) };
    model.find(folder).or_else(|error| {
        let beside = folder.parent().filter(|_| model_id(folder).is_ok());
        beside.and_then(|parent| model.find(parent).ok()).ok_or(error)
    })
}

impl Model<'_> {
    fn id(&self) -> String {
        format!("{}-{}", self.name, self.version)
    }

    /// Finds the model at or below `folder`, as its archive, its Python package or `rte` lays it out.
    fn find(&self, folder: &Path) -> Result<PathBuf, InstallError> {
        let id = self.id();
        let nesting = ["site-packages", "models", &id, self.name, &id];
        let descend = |path: PathBuf, step: &&str| {
            Some(path.join(step)).filter(|below| below.is_dir()).unwrap_or(path)
        };
        let found = nesting.iter().fold(folder.to_owned(), descend);
        // The Python package has a `meta.json` too. A damaged one is for the loader to report.
        let is_model = found.join("tokenizer").exists();
        if is_model && !model_id(&found).is_ok_and(|other| other != id) {
            Ok(found)
        } else {
            Err(InstallError::NotFound { folder: folder.into(), model: id })
        }
    }

    /// Returns the copy under `home`. If there is none, one is fetched with the `micromamba`
    /// program or, should that be absent or fail, from the publisher.
    pub fn install(&self, home: &Path, micromamba: &Path) -> Result<PathBuf, InstallError> {
        let models = home.join("models");
        let installed = models.join(self.id());
        if installed.is_dir() {
            return Ok(installed);
        }
        let unwritable = |cause| InstallError::Unwritable { folder: models.clone(), cause };
        // Of two first runs, the second waits here and then finds the model in place.
        let staging = Staging::within(&models).map_err(unwritable)?;
        if installed.is_dir() {
            return Ok(installed);
        }
        let fetched = match self.fetch_package(micromamba, &staging) {
            Some(fetched) => fetched,
            None => {
                let (archive, release) = (self.download()?, staging.join("release"));
                let mut archive = tar::Archive::new(GzDecoder::new(&archive[..]));
                archive.unpack(&release).map_err(unwritable)?;
                self.find(&release)?
            }
        };
        fs::rename(fetched, &installed).map_err(unwritable)?;
        Ok(installed)
    }

    /// The model as micromamba fetches it, which checks a package against its channel's checksum.
    fn fetch_package(&self, micromamba: &Path, staging: &Staging) -> Option<PathBuf> {
        let progress = fetching::progress("{spinner} {msg} with micromamba", self.title());
        progress.enable_steady_tick(Duration::from_millis(100));
        let environment = staging.join("conda");
        let status = Command::new(micromamba)
            .args(["create", "--yes", "--quiet", "--no-deps", "--always-copy"])
            .args(["--channel", "conda-forge", "--prefix"])
            .arg(&environment)
            .arg(format!("spacy-model-{}={}", self.name, self.version))
            // Should it outlive this process, it holds the lock until it has stopped writing.
            .stdout(staging.lock.try_clone().ok()?)
            .stdin(Stdio::null())
            .stderr(Stdio::null())
            .status();
        self.find(&environment).ok().filter(|_| status.is_ok_and(|status| status.success()))
    }

    /// The release's archive, verified.
    fn download(&self) -> Result<Vec<u8>, InstallError> {
        let url = format!("{}/{id}/{id}.tar.gz", self.releases, id = self.id());
        let mut archive = Vec::new();
        fetching::download(fetching::agent().get(&url), self.title())
            .and_then(|body| Ok(body.take(MAX_ARCHIVE_BYTES).read_to_end(&mut archive)?))
            .map_err(|cause| InstallError::Download { url: url.clone(), cause })?;
        let found: String =
            Sha256::digest(&archive).iter().map(|byte| format!("{byte:02x}")).collect();
        if found == self.sha256 {
            Ok(archive)
        } else {
            Err(InstallError::Checksum { url, found, expected: self.sha256.into() })
        }
    }

    fn title(&self) -> String {
        format!("Installing {}", self.id())
    }
}
