//! What can go wrong with a rule database.

use std::io;
use std::path::{Path, PathBuf};

use rte_importers::input::InputError;

use super::sqlite::Trouble;

/// A fault, and the database that it concerns.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct StoreError {
    /// The database.
    pub path: PathBuf,
    /// What is wrong.
    pub fault: Box<Fault>,
}

/// The cause of a [`StoreError`].
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant is")]
pub enum Fault {
    #[error("this is not a rule database")]
    Foreign,
    #[error("the rule database is in format {0}, newer than this version reads; upgrade rte")]
    Newer(u32),
    #[error(
        "the rule database is damaged; restore it from a copy, or move it away and add your rules \
         to the new one that is then made"
    )]
    Damaged,
    #[error("there is no source `{name}`; there are: {known}")]
    UnknownSource { name: String, known: String },
    #[error("`{0}` cannot be the name of an imported source")]
    SourceName(String),
    #[error("nothing was imported: {0} holds no rules")]
    NoRules(String),
    #[error("nothing was imported: `{0}` is one whole, and takes one file or folder")]
    Whole(String),
    #[error("nothing was imported: {0}")]
    Input(InputError),
    #[error("`{0}` comes with rte: disable its rules, or run with `--without {0}`")]
    Embedded(String),
    #[error("nothing was imported from {}; `rte rules sources` lists the files", .0.display())]
    UnknownFile(PathBuf),
    #[error(
        "no rule has the id `{0}`. `rte query` lists a word's rules; steps such as `coreference` are no rules"
    )]
    UnknownRule(String),
    #[error("rule `{id}`: {cause}")]
    Rule { id: String, cause: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Fault {
    pub(super) fn in_rule(id: &str, cause: impl ToString) -> Fault {
        Fault::Rule { id: id.to_owned(), cause: cause.to_string() }
    }

    pub(super) fn uncreatable(cause: io::Error) -> Fault {
        let text = format!("cannot create the rule database: {cause}; set RTE_HOME or --db");
        Fault::Io(io::Error::new(cause.kind(), text))
    }

    pub(super) fn at(self, path: &Path) -> StoreError {
        StoreError { path: path.to_owned(), fault: Box::new(self) }
    }
}

// Not `#[from]`, which would print the cause twice.
impl From<InputError> for Fault {
    fn from(cause: InputError) -> Fault {
        Fault::Input(cause)
    }
}

impl From<Trouble> for Fault {
    fn from(trouble: Trouble) -> Fault {
        match trouble {
            Trouble::Garbled | Trouble::Foreign => Fault::Foreign,
            Trouble::Newer(format) => Fault::Newer(format),
            Trouble::Damaged => Fault::Damaged,
            Trouble::Io(cause) => Fault::Io(cause),
        }
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Fault {
        Trouble::from(error).into()
    }
}
