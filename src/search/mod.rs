//! Search by meaning: the sentences of a corpus that entail a statement, and what fills its blanks.
//!
//! A `corpus` is cut into sections, whose sentences the [`Index`] keeps with their trees. A search
//! follows the rules backwards from the statement to the words that could give it (`expansion`),
//! fetches the sentences that have them, fills the blanks (`binding`) and proves the result.

mod binding;
mod confirmation;
mod corpus;
mod expansion;
mod hit;
mod index;
mod parsed;
mod terms;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use rte_importers::input::InputError;

pub use corpus::Corpus;
pub use hit::{Count, Counts, Hit};
pub use index::{Index, IndexFault, Progress};

use crate::plain::{PlainError, Reader, Statement};
use crate::store::StoreError;
use crate::{Engine, Label};
use confirmation::{Candidate, Confirmer};
use expansion::{Expansion, Reach};

/// The first candidates are tried a few at a time, so that a small limit is soon met.
const BATCHES: [usize; 2] = [64, 1024];
/// Why a folder gives nothing to search or to index.
pub(crate) const NO_FILES: &str =
    "no file there is named *.txt, *.md, *.jsonl or *.conllu; name any other file itself";

/// What to look for.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// One sentence. X, Y, Z and `?name` are variables, which may have a type: `X:ORG`.
    pub statement: String,
    /// Find the sentences that contradict it instead.
    pub contradicts: bool,
    /// After the proved hits, give those that are only estimated.
    pub likely: bool,
    /// The most hits to give.
    pub limit: Option<usize>,
}

/// Why a corpus could not be indexed or searched.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The parser or the classifier failed, or the statement's language is not read.
    #[error(transparent)]
    Engine(#[from] crate::Error),
    /// The rule database failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The statement cannot be searched for, or lacks a variable that is to be counted.
    #[error("{0}")]
    Statement(String),
    /// The index failed.
    #[error("{}: {cause}", path.display())]
    Index {
        /// Its file.
        path: PathBuf,
        /// What is wrong with it.
        cause: IndexFault,
    },
}

impl From<PlainError> for Error {
    fn from(error: PlainError) -> Error {
        match error {
            PlainError::Store(cause) => cause.into(),
            other => Error::Statement(other.to_string()),
        }
    }
}

/// A search that has been read, under one generation of the rules.
pub struct Prepared<'a> {
    search: &'a Search,
    confirmer: Confirmer<'a>,
    stop: Option<&'a AtomicBool>,
}

impl Search {
    /// Reads the statement.
    pub fn prepare<'a>(&'a self, engine: &'a Engine) -> Result<Prepared<'a>, Error> {
        let (language, parser) = engine.parser_for(&self.statement, "statement")?;
        let rules = engine.rules(language)?;
        let reader = Reader { parser, grammar: &rules.grammar, snapshot: &rules.snapshot };
        let statement = match reader.statement(&self.statement)? {
            Some(statement) => statement,
            None => {
                let tree = engine.read(&self.statement)?.only_claim();
                Statement::plain(&self.statement, tree.map_err(PlainError::Sentences)?)?
            }
        };
        let wanted = if self.contradicts { Label::Contradiction } else { Label::Entailment };
        Ok(Prepared {
            search: self,
            confirmer: Confirmer::new(rules, statement, wanted, self.likely),
            stop: None,
        })
    }
}

impl<'a> Prepared<'a> {
    /// Makes the search end soon after another thread sets `stop`, also while it finds no hits.
    pub fn until(self, stop: &'a AtomicBool) -> Self {
        Prepared { stop: Some(stop), ..self }
    }

    /// The names of the variables, in the order of each hit's bindings.
    pub(crate) fn variables(&self) -> Vec<String> {
        self.confirmer.variables().iter().map(|variable| variable.name.clone()).collect()
    }

    /// Empty counts, to group the hits `by` some of the variables, or by all if it names none.
    pub fn counts(&self, by: &[String]) -> Result<Counts, Error> {
        Counts::new(self.variables(), by)
    }

    /// Gives `each` the hits in an index, the best first, until it breaks.
    pub fn in_index(
        &self,
        index: &Index,
        each: impl FnMut(Hit) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (mut ranking, mut reading) = (self.ranking(each), index.reading()?);
        let mut expansion = Expansion::new(&self.confirmer);
        let mut size = BATCHES[0];
        for reach in Reach::all(self.search.likely) {
            let mut places = reading.unseen(expansion.need(reach)?.as_deref())?.into_iter();
            while !ranking.is_done && places.len() > 0 {
                let batch = reading.fetch(places.by_ref().take(size))?;
                ranking.add(self.confirmer.hits(&batch)?);
                size = (2 * size).min(BATCHES[1]);
            }
            if ranking.is_done {
                return Ok(());
            }
        }
        ranking.finish();
        Ok(())
    }

    /// The same without an index: parses the files, and tries every sentence. A file that cannot
    /// be read goes to `fault`.
    pub fn in_files(
        &self,
        corpus: &Corpus,
        each: impl FnMut(Hit) -> ControlFlow<()>,
        mut fault: impl FnMut(InputError),
    ) -> Result<(), Error> {
        let mut ranking = self.ranking(each);
        let files: Vec<_> = corpus.files().collect();
        if files.is_empty() {
            corpus.paths.iter().for_each(|path| fault(corpus::fault(path, None, NO_FILES)));
        }
        let files: Vec<_> =
            files.into_iter().filter_map(|it| it.map_err(&mut fault).ok()).collect();
        let sections = files.into_iter().flat_map(|path| corpus.sections(path));
        let mut batches = corpus::batches(sections, |it| it.as_ref().map_or(0, |it| it.text.len()));
        while !ranking.is_done
            && let Some(batch) = batches.next()
        {
            let batch: Vec<_> =
                batch.into_iter().filter_map(|it| it.map_err(&mut fault).ok()).collect();
            let mut candidates = Vec::new();
            for (section, parsed) in batch.iter().zip(parsed::read(self.confirmer.engine(), &batch))
            {
                let sentences = parsed.map_err(&mut fault).unwrap_or_default().into_iter();
                candidates
                    .extend(sentences.map(|it| Candidate::new(&section.file, section.line, it)));
            }
            ranking.add(self.confirmer.hits(&candidates)?);
        }
        ranking.finish();
        Ok(())
    }

    fn ranking<F: FnMut(Hit) -> ControlFlow<()>>(&self, each: F) -> hit::Ranking<'a, F> {
        hit::Ranking::new(self.search.limit, self.stop, each)
    }
}
