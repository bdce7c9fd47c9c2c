//! The one entry point: text in, verdict out.

mod cascade;
mod classifiers;
mod drawing;
mod editing;
mod examiner;
mod languages;
mod options;
mod premise;
mod reader;
mod reading;
mod remarks;
mod rules;
mod verdict;

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use rte_syntax::models::InstallError;
use rte_syntax::{Document, Language, ModelError, Parser, UnsupportedLanguage};
use rustc_hash::FxHashMap;

pub use cascade::{Consultation, JudgeModel};
pub use drawing::{
    ClaimDrawing, Diagram, Drawings, DrawnLink, DrawnNode, DrawnRule, Role, SentenceDrawing,
};
pub use editing::ListedRule;
pub use languages::{Parsers, Unreadable};
pub use options::{Ablation, Options};
pub use reading::Reading;
pub(crate) use rules::Rules;
pub use verdict::{Basis, ClaimVerdict, Evidence, Excerpt, Verdict};

use crate::classifier::Classifier;
use crate::inference::Grammar;
use crate::pairs::Pair;
use crate::store::{Cache, Snapshot, Store, StoreError};
use cascade::Cascade;
use examiner::Examiner;
use reader::{Reader, Request};

/// The most bytes in the passages of one text together.
pub const MAX_TEXT_BYTES: usize = 10_000_000;
/// The most bytes in a hypothesis.
pub const MAX_HYPOTHESIS_BYTES: usize = 100_000;

/// Why an engine could not start, or could not judge a pair.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Install(#[from] InstallError),
    #[error(transparent)]
    Parser(#[from] ModelError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{}: {cause}", path.display())]
    Classifier { path: PathBuf, cause: String },
    #[error("the {part} has {bytes} bytes, over the limit of {limit}")]
    TooLong { part: &'static str, bytes: usize, limit: usize },
    /// A parser that failed to load, for every pair that needs it.
    #[error(transparent)]
    Unavailable(Arc<Error>),
    #[error("the {part} {cause}")]
    Language { part: &'static str, cause: UnsupportedLanguage },
    #[error("the text is in {text} but the hypothesis in {hypothesis} (--lang reads both as one)")]
    MixedLanguages { text: &'static str, hypothesis: &'static str },
    #[error("`{text}`: {cause}")]
    Rule { text: String, cause: String },
    #[error("the judge: {0}")]
    Judge(String),
    #[error("the text has no words")]
    EmptyText,
    #[error("the hypothesis has no words")]
    EmptyHypothesis,
}

/// Threads to run an engine on, by default one for each core. Deep trees are walked by recursion,
/// so their stacks are large.
pub fn thread_pool(threads: Option<NonZeroU16>) -> Result<ThreadPool, ThreadPoolBuildError> {
    let threads = threads.map_or(0, |threads| threads.get().into());
    ThreadPoolBuilder::new().num_threads(threads).stack_size(64 << 20).build()
}

/// A passage of a text, with the id that evidence cites.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub id: &'a str,
    pub reading: &'a Reading,
}

/// Judges whether texts support hypotheses. Share one between threads.
pub struct Engine {
    options: Options,
    reader: Reader,
    store: Store,
    cache: Option<Cache>,
    cascade: Option<Cascade>,
    /// For each language, once it has been met.
    classifiers: [OnceLock<Classifier>; Language::COUNT],
    grammars: [LatestGrammar; Language::COUNT],
}

/// A language's grammar, and the generation of the rules that it was last made from.
type LatestGrammar = Mutex<Option<(u64, Arc<Grammar>)>>;

impl Engine {
    /// Starts an engine. The first start installs the parser's model and creates the rule database.
    pub fn new(options: Options) -> Result<Engine, Error> {
        let mut classifiers: [OnceLock<Classifier>; _] = Default::default();
        let expected = options.language.unwrap_or_default();
        classifiers[expected as usize] = classifiers::estimator(&options, expected)?.into();
        let (parsers, store) = rayon::join(|| Parsers::new(&options), || store(&options));
        let cache = options.cache.then(|| Cache::open(&options.home, Cache::MAX_BYTES)).flatten();
        let ablated =
            |ablation: &Ablation| matches!(ablation, Ablation::Coreference | Ablation::All);
        Ok(Engine {
            reader: Reader::new(parsers?, !options.without.iter().any(ablated)),
            store: store?,
            cache,
            cascade: classifiers::cascade(&options, expected)?,
            classifiers,
            options,
            grammars: Default::default(),
        })
    }

    /// Judges one pair.
    pub fn check(&self, text: &str, hypothesis: &str) -> Result<Verdict, Error> {
        check_size(text.len(), hypothesis.len())?;
        let requests =
            [Request { text, recurs: true }, Request { text: hypothesis, recurs: false }];
        let readings = self.reader.recall_or_read(&requests, self.cache.as_ref());
        self.judge(&[Source { id: "0", reading: &readings[0] }], &readings[1])
    }

    /// Judges pairs in parallel. A text that several pairs share is parsed once.
    pub fn check_all(&self, pairs: &[Pair]) -> Vec<Result<Verdict, Error>> {
        let size = |pair: &Pair| {
            check_size(
                pair.text.iter().map(|passage| passage.text.len()).sum(),
                pair.hypothesis.len(),
            )
        };
        let (mut numbers, mut texts) = (FxHashMap::default(), Vec::new());
        for pair in pairs.iter().filter(|pair| size(pair).is_ok()) {
            let passages = pair.text.iter().map(|passage| (passage.text.as_str(), true));
            for (text, recurs) in passages.chain([(pair.hypothesis.as_str(), false)]) {
                numbers.entry(text).or_insert_with(|| {
                    texts.push(Request { text, recurs });
                    texts.len() - 1
                });
            }
        }
        let readings = self.reader.recall_or_read(&texts, self.cache.as_ref());
        let reading = |text: &str| &*readings[numbers[text]];
        let verdicts = pairs.par_iter().with_max_len(4).map(|pair| {
            size(pair)?;
            let passages = pair
                .text
                .iter()
                .map(|passage| Source { id: &passage.id, reading: reading(&passage.text) });
            self.examining(&passages.collect::<Vec<_>>(), reading(&pair.hypothesis), |it| {
                it.verdict()
            })
        });
        let mut verdicts: Vec<_> = verdicts.collect();
        self.consult(&mut verdicts);
        self.cache.iter().for_each(Cache::flush);
        verdicts
    }

    /// Parses a text, to judge it later.
    pub fn read(&self, text: &str) -> Result<Reading, Error> {
        check_size(text.len(), 0)?;
        Ok(self.reader.read(&[Request { text, recurs: true }], self.cache.as_ref()).remove(0))
    }

    /// Takes a text that another parser has parsed.
    pub fn read_parsed(&self, document: Document) -> Reading {
        self.reader.read_parsed(document)
    }

    /// Judges a hypothesis against passages that have been read.
    pub fn judge(&self, passages: &[Source], hypothesis: &Reading) -> Result<Verdict, Error> {
        let mut verdicts = [self.examining(passages, hypothesis, |examiner| examiner.verdict())];
        self.consult(&mut verdicts);
        let [verdict] = verdicts;
        verdict
    }

    /// The forests in which a hypothesis is looked for, in Graphviz's language.
    pub fn graphviz(&self, passages: &[Source], hypothesis: &Reading) -> Result<String, Error> {
        self.examining(passages, hypothesis, |examiner| examiner.graphviz())
    }

    fn examining<T>(
        &self,
        passages: &[Source],
        hypothesis: &Reading,
        work: fn(&Examiner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        check_size(
            passages.iter().map(|source| source.reading.text.len()).sum(),
            hypothesis.text.len(),
        )?;
        let language = languages::of_pair(passages, hypothesis)?;
        if passages.iter().all(|source| source.reading.trees.is_empty()) {
            return Err(Error::EmptyText);
        }
        if hypothesis.trees.is_empty() {
            return Err(Error::EmptyHypothesis);
        }
        work(&Examiner { rules: self.rules(language)?, passages, hypothesis })
    }

    /// The settings that it was started with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The rules as they stand now.
    pub(crate) fn rules(&self, language: Language) -> Result<Rules<'_>, Error> {
        let snapshot = self.store.snapshot()?;
        let (classifier, grammar) =
            (self.classifier(language)?, self.grammar(&snapshot, language)?);
        Ok(Rules { engine: self, snapshot, language, classifier, grammar })
    }

    /// The language of a text and its parser. Errors call the text `part`.
    pub(crate) fn parser_for(
        &self,
        text: &str,
        part: &'static str,
    ) -> Result<(Language, &Parser), Error> {
        let (language, parser) = self.reader.parsers.choose(text).map_err(|it| it.error(part))?;
        Ok((language.unwrap_or_default(), parser))
    }

    /// Parses texts that will not come again, in parallel.
    pub(crate) fn read_once(&self, texts: &[&str]) -> Vec<Reading> {
        let requests: Vec<_> = texts.iter().map(|text| Request { text, recurs: false }).collect();
        self.reader.read(&requests, None)
    }

    fn classifier(&self, language: Language) -> Result<&Classifier, Error> {
        let slot = &self.classifiers[language as usize];
        if let Some(known) = slot.get() {
            return Ok(known);
        }
        let loaded = classifiers::estimator(&self.options, language)?;
        Ok(slot.get_or_init(|| loaded))
    }

    fn grammar(&self, snapshot: &Snapshot, language: Language) -> Result<Arc<Grammar>, Error> {
        let mut latest =
            self.grammars[language as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, grammar)) =
            latest.as_ref().filter(|(generation, _)| *generation == snapshot.generation())
        {
            return Ok(grammar.clone());
        }
        let mut rules = snapshot.grammar(language)?;
        rules.retain(|rule| !self.options.without.iter().any(|ablation| ablation.removes(rule)));
        Ok(latest.insert((snapshot.generation(), Arc::new(Grammar::new(rules)))).1.clone())
    }
}

fn check_size(text: usize, hypothesis: usize) -> Result<(), Error> {
    let parts = [("text", text, MAX_TEXT_BYTES), ("hypothesis", hypothesis, MAX_HYPOTHESIS_BYTES)];
    let over = parts.into_iter().find(|(_, bytes, limit)| bytes > limit);
    over.map_or(Ok(()), |(part, bytes, limit)| Err(Error::TooLong { part, bytes, limit }))
}

fn store(options: &Options) -> Result<Store, Error> {
    let store = Store::open(options.database())?;
    let mut ignored = Vec::new();
    for ablation in &options.without {
        match ablation {
            Ablation::Source(name) => ignored.push(name.as_str()),
            Ablation::All => ignored.extend(store.snapshot()?.sources()),
            _ => {}
        }
    }
    Ok(if ignored.is_empty() { store } else { store.without(&ignored)? })
}
