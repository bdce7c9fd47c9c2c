//! The one entry point: text in, verdict out.

mod cascade;
mod classifiers;
mod drawing;
mod editing;
mod error;
mod examiner;
mod explaining;
mod languages;
mod options;
mod premise;
mod reader;
mod reading;
mod remarks;
mod rules;
mod verdict;

use std::num::NonZeroU16;
use std::sync::OnceLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use rte_syntax::{Document, Language, Parser};
use rustc_hash::FxHashMap;

pub use cascade::{Consultation, JudgeModel};
pub use drawing::{Diagram, Drawings, Role};
pub use editing::ListedRule;
pub(crate) use editing::add_rules;
pub use error::{Error, MAX_HYPOTHESIS_BYTES, MAX_TEXT_BYTES};
pub use languages::{Parsers, Unreadable};
pub use options::{Ablation, Options};
pub use reading::Reading;
pub(crate) use rules::Rules;
pub use verdict::{Basis, ClaimVerdict, Evidence, Excerpt, Verdict};

use crate::classifier::Classifier;
use crate::pairs::Pair;
use crate::store::{Cache, Store};
use cascade::Cascade;
use error::check_size;
use examiner::Examiner;
use reader::{Reader, Request};
use rules::LatestGrammar;

/// Threads to run an engine on, by default one for each core. Deep trees are walked by recursion,
/// so their stacks are large.
pub fn thread_pool(threads: Option<NonZeroU16>) -> Result<ThreadPool, ThreadPoolBuildError> {
    let threads = threads.map_or(0, |threads| threads.get().into());
    ThreadPoolBuilder::new().num_threads(threads).stack_size(64 << 20).build()
}

/// A passage of a text, with the id that evidence cites.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Any name.
    pub id: &'a str,
    /// From [`Engine::read`] or [`Engine::read_parsed`].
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

impl Engine {
    /// Starts an engine. The first start installs the parser's model and creates the rule database.
    pub fn new(options: Options) -> Result<Engine, Error> {
        let mut classifiers: [OnceLock<Classifier>; _] = Default::default();
        let expected = options.language.unwrap_or_default();
        classifiers[expected as usize] = classifiers::estimator(&options, expected)?.into();
        let (parsers, store) = rayon::join(|| Parsers::new(&options), || options.store());
        let cache = options.cache.then(|| Cache::open(&options.home, Cache::MAX_BYTES)).flatten();
        Ok(Engine {
            reader: Reader::new(parsers?, options.has_coreference()),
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
        self.with_readings(&[("0", text)], hypothesis, Engine::judge)
    }

    /// Judges pairs in parallel. A text that several pairs share is parsed once.
    pub fn check_all(&self, pairs: &[Pair]) -> Vec<Result<Verdict, Error>> {
        let size = |pair: &Pair| {
            check_size(pair.text.iter().map(|it| it.text.len()).sum(), pair.hypothesis.len())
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
            let passages =
                pair.text.iter().map(|it| Source { id: &it.id, reading: reading(&it.text) });
            self.examiner(&passages.collect::<Vec<_>>(), reading(&pair.hypothesis))?.verdict()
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
        let mut verdicts = [self.examiner(passages, hypothesis)?.verdict()];
        self.consult(&mut verdicts);
        let [verdict] = verdicts;
        verdict
    }

    /// The forests in which a hypothesis is looked for, in Graphviz's language.
    pub fn graphviz(&self, passages: &[Source], hypothesis: &Reading) -> Result<String, Error> {
        self.examiner(passages, hypothesis)?.graphviz()
    }

    /// Reads one pair, whose passages come with their ids, and hands it to `work`.
    fn with_readings<T>(
        &self,
        passages: &[(&str, &str)],
        hypothesis: &str,
        work: impl FnOnce(&Engine, &[Source], &Reading) -> Result<T, Error>,
    ) -> Result<T, Error> {
        check_size(passages.iter().map(|(_, text)| text.len()).sum(), hypothesis.len())?;
        let mut requests = vec![Request { text: hypothesis, recurs: false }];
        requests.extend(passages.iter().map(|&(_, text)| Request { text, recurs: true }));
        let readings = self.reader.recall_or_read(&requests, self.cache.as_ref());
        let sources = passages.iter().zip(&readings[1..]);
        let sources: Vec<_> = sources.map(|(&(id, _), reading)| Source { id, reading }).collect();
        work(self, &sources, &readings[0])
    }

    /// Checks that a pair can be judged, and takes the rules for it.
    fn examiner<'a>(
        &'a self,
        passages: &'a [Source],
        hypothesis: &'a Reading,
    ) -> Result<Examiner<'a>, Error> {
        check_size(passages.iter().map(|it| it.reading.text.len()).sum(), hypothesis.text.len())?;
        let language = languages::of_pair(passages, hypothesis)?;
        if passages.iter().all(|source| source.reading.trees.is_empty()) {
            Err(Error::EmptyText)
        } else if hypothesis.trees.is_empty() {
            Err(Error::EmptyHypothesis)
        } else if hypothesis.trees.len() > error::MAX_CLAIMS {
            Err(Error::ManyClaims(hypothesis.trees.len()))
        } else if let Some(line) = hypothesis.line_of_long_sentence() {
            Err(Error::LongClaim { line })
        } else {
            Ok(Examiner { rules: self.rules(language)?, passages, hypothesis })
        }
    }

    /// The settings that it was started with.
    pub fn options(&self) -> &Options {
        &self.options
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
}
