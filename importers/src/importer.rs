//! What every importer looks like, and what it may ask of whoever runs it.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use rte_syntax::rule::Pattern;
use rte_syntax::{Parser, Tree};

use crate::chinese::{antonyms, cilin, hownet, open_wordnet};
use crate::input::{self, Bytes, Input, InputError};
use crate::{Item, Synset, Term, dirt, nomlex, verbnet, wikipedia, wordnet};

/// Every kind of file but the user's own [`rules`](crate::rules), whose content decides their source.
pub const IMPORTERS: &[Importer] = &[
    dirt::IMPORTER,
    wikipedia::IMPORTER,
    wordnet::IMPORTER,
    nomlex::IMPORTER,
    verbnet::IMPORTER,
    cilin::IMPORTER,
    hownet::IMPORTER,
    antonyms::IMPORTER,
];

/// A kind of file that `rte import` reads.
#[derive(Clone, Copy)]
pub struct Importer {
    /// The kind, and the name of the source that its rules join.
    pub name: &'static str,
    /// One line of help: what the files are.
    pub about: &'static str,
    /// Starts to read a file.
    pub read: for<'a> fn(&Path, &'a dyn Context) -> Result<Stream<'a>, InputError>,
}

impl Importer {
    /// The importer for one file of this kind: the Chinese wordnet is a source of its own.
    pub fn for_file(self, path: &Path) -> Importer {
        let is_chinese = self.name == wordnet::IMPORTER.name && open_wordnet::is_named(path);
        if is_chinese { open_wordnet::IMPORTER } else { self }
    }
}

/// What a file holds, read as it is asked for. An error ends the import and undoes it.
pub type Stream<'a> = Box<dyn Iterator<Item = Result<Record, InputError>> + 'a>;

/// The stream of what `next` gives, a few records at a time, until it gives none.
pub fn stream<'a, R: IntoIterator<Item = Record> + 'a>(
    mut next: impl FnMut() -> Result<Option<R>, InputError> + 'a,
) -> Stream<'a> {
    Box::new(std::iter::from_fn(move || next().transpose()).flat_map(|records| {
        let (records, error) = records.map_or_else(|it| (None, Some(it)), |it| (Some(it), None));
        records.into_iter().flatten().map(Ok).chain(error.map(Err))
    }))
}

/// What came of one piece of a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    /// Something to store.
    Taken(Item),
    /// With what it was, worded to follow a count: "12 redirects to a section".
    Skipped(&'static str),
}

/// What an importer may need beyond its own code.
pub trait Context: Sync {
    /// A file's bytes as they are; `-` is standard input. Reading them shows as progress.
    fn bytes(&self, path: &Path) -> Result<Bytes, InputError>;

    /// The encoding of files that are neither UTF-8 nor marked, if the user has named one.
    fn encoding(&self) -> Option<&'static Encoding> {
        None
    }

    /// A file decompressed and decoded.
    fn text(&self, path: &Path) -> Result<Input, InputError> {
        Input::new(&input::name(path), self.bytes(path)?, self.encoding())
    }

    /// Takes the next of the files that were named, for a source that comes in two.
    fn next_file(&self) -> Option<PathBuf>;

    /// The synsets of WordNet 3.0, as the binary embeds them.
    fn starter(&self) -> Result<Vec<Synset>, InputError>;

    /// The English parser, loaded when first asked for.
    fn parser(&self) -> Result<&Parser, InputError>;

    /// A tree in the form in which rules meet it.
    fn canonical(&self, tree: &Tree) -> Tree;

    /// Whether one predicate says the opposite of the other.
    fn opposed(&self, left: &Pattern, right: &Pattern) -> Result<bool, InputError>;

    /// The nouns that have this one as a hypernym in WordNet, each with its confidence.
    fn hyponyms(&self, noun: Term) -> Result<Vec<(Term, f32)>, InputError>;

    /// A noun's hypernyms in WordNet, at any height, each with its confidence.
    fn hypernyms(&self, noun: Term) -> Result<Vec<(Term, f32)>, InputError>;
}
