//! `rte import`

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rte_importers::chinese::{antonyms, cilin, hownet, open_wordnet};
use rte_importers::input::{self, Input, InputError};
use rte_importers::rules::{self, Content};
use rte_importers::word_pairs;
use rte_importers::{Context, Importer, Item, Record, Stream, Synset, Term};
use rte_syntax::rule::Template;
use rte_syntax::rule::{Pattern, Rule, RuleRelation};
use rte_syntax::{Parser, Tree, models};

use super::flags::Common;
use super::note;
use crate::learn::Lexicon;
use crate::plain::Reader;
use crate::store::{PAIRS, Query, Store, USER, WORDNET, starter_synsets};

/// Every kind of file, a line each.
#[rustfmt::skip]
const IMPORTERS: &[Importer] = &[
    rte_importers::dirt::IMPORTER,
    rte_importers::wikipedia::IMPORTER,
    rte_importers::wordnet::IMPORTER,
    rte_importers::nomlex::IMPORTER,
    rte_importers::verbnet::IMPORTER,
    cilin::IMPORTER,
    hownet::IMPORTER,
    antonyms::IMPORTER,
];

/// The kind that is no [`Importer`], since what a file holds decides its source.
const RULES: &str = "rules";

#[derive(clap::Args)]
pub struct Args {
    /// What the files hold
    #[arg(value_parser = kinds(), ignore_case = true)]
    kind: String,
    /// Plain or compressed with gzip, bzip2 or xz; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// For `rules`: what the pairs of a table are, such as synonym or hypernym. It makes them
    /// trusted [default: similar, which never makes a proof]
    #[arg(long, value_name = "NAME", value_parser = word_pairs::relation)]
    relation: Option<RuleRelation>,
}

fn kinds() -> PossibleValuesParser {
    let kinds = IMPORTERS.iter().map(|kind| PossibleValue::new(kind.name).help(kind.about));
    let own = PossibleValue::new(RULES).help("Your own rules, or a table of word pairs");
    PossibleValuesParser::new(kinds.chain([own]))
}

pub fn run(Args { kind, files, relation }: Args, common: &Common) -> Result<()> {
    let importer = IMPORTERS.iter().find(|known| known.name.eq_ignore_ascii_case(&kind));
    ensure!(importer.is_none() || relation.is_none(), "--relation goes with `rte import {RULES}`");
    let store = Store::open(common.options().database())?;
    let services = Services::new(common, &store, &files)?;
    let mut skips = Skips::default();
    let english = |rule: &str| services.rule(rule);
    let relation = relation.unwrap_or(RuleRelation::Similar);
    let counts = store.import_files(|import| {
        while let Some(path) = &services.next_file() {
            let is_chinese = |kind: &Importer| kind.name == WORDNET && open_wordnet::is_named(path);
            let importer =
                importer.map(|kind| if is_chinese(kind) { &open_wordnet::IMPORTER } else { kind });
            let (source, stream) = match importer {
                Some(importer) => (importer.name, (importer.read)(path, &services)?),
                None => match rules::read(services.text(path)?, &english, relation)? {
                    Content::Rules(stream) => (USER, stream),
                    Content::WordPairs(stream) => (PAIRS, stream),
                },
            };
            import.file(source, path, skips.sift(stream))?;
        }
        Ok(())
    });
    drop(services);
    skips.report();
    note(format!("Imported {}.", counts?));
    Ok(())
}

/// How often each reason for skipping came up.
#[derive(Default)]
pub struct Skips(BTreeMap<&'static str, u64>);

impl Skips {
    /// The items of a stream; its skips are counted.
    pub fn sift(&mut self, stream: Stream) -> impl Iterator<Item = Result<Item, InputError>> {
        stream.filter_map(|record| match record {
            Ok(Record::Taken(item)) => Some(Ok(item)),
            Ok(Record::Skipped(reason)) => {
                *self.0.entry(reason).or_default() += 1;
                None
            }
            Err(error) => Some(Err(error)),
        })
    }

    pub fn report(&self) {
        self.0.iter().for_each(|(reason, count)| note(format!("Skipped {count} {reason}.")));
    }
}

/// What importers ask for. The progress bar goes when this is dropped.
pub struct Services<'a> {
    common: &'a Common,
    store: &'a Store,
    files: &'a [PathBuf],
    taken: AtomicUsize,
    progress: ProgressBar,
    parser: OnceLock<Result<Parser, InputError>>,
    lexicon: Lexicon<'a>,
}

impl<'a> Services<'a> {
    pub fn new(common: &'a Common, store: &'a Store, files: &'a [PathBuf]) -> Result<Self> {
        let size = |path: &PathBuf| Some(path.metadata().ok().filter(|file| file.is_file())?.len());
        let (progress, style) = match files.iter().map(size).sum() {
            Some(bytes) => {
                (ProgressBar::new(bytes), "{wide_bar} {bytes} of {total_bytes}, {eta} left")
            }
            None => (ProgressBar::no_length(), "{spinner} {bytes} read"),
        };
        let progress = progress.with_style(ProgressStyle::with_template(style)?);
        let progress = progress.with_finish(ProgressFinish::AndClear);
        let lexicon = Lexicon::new(store)?;
        let taken = AtomicUsize::new(0);
        Ok(Services { common, store, files, taken, progress, parser: OnceLock::new(), lexicon })
    }

    pub fn lexicon(&self) -> &Lexicon<'a> {
        &self.lexicon
    }

    /// Reads a rule in plain English.
    pub fn rule(&self, text: &str) -> Result<Template, String> {
        let read = || -> Result<Template> {
            let (parser, grammar) = (self.parser()?, &self.lexicon.grammar);
            Ok(Reader { parser, grammar, snapshot: &self.store.snapshot()? }.rule(text)?)
        };
        read().map_err(|cause| cause.to_string())
    }
}

impl Context for Services<'_> {
    fn bytes(&self, path: &Path) -> Result<Box<dyn Read + Send>, InputError> {
        Ok(Box::new(self.progress.wrap_read(input::bytes(path)?)))
    }

    fn text(&self, path: &Path) -> Result<Input, InputError> {
        Input::new(&input::name(path), self.bytes(path)?, self.common.encoding)
    }

    fn next_file(&self) -> Option<PathBuf> {
        self.files.get(self.taken.fetch_add(1, Ordering::Relaxed)).cloned()
    }

    fn starter(&self) -> Result<Vec<Synset>, InputError> {
        starter_synsets().map_err(|cause| lacking("the starter lexicon", cause))
    }

    fn parser(&self) -> Result<&Parser, InputError> {
        let load = || -> Result<Parser> {
            let options = self.common.options();
            Ok(Parser::load(&models::locate(options.models.as_deref(), &options.home)?)?)
        };
        let parser =
            self.parser.get_or_init(|| load().map_err(|cause| lacking("the parser", cause)));
        parser.as_ref().map_err(Clone::clone)
    }

    fn canonical(&self, tree: &Tree) -> Tree {
        self.lexicon.canonical(tree)
    }

    fn opposed(&self, left: &Pattern, right: &Pattern) -> Result<bool, InputError> {
        self.lexicon.opposed(left, right).map_err(|cause| lacking("the antonyms", cause))
    }

    fn hyponyms(&self, noun: Term) -> Result<Vec<(Term, f32)>, InputError> {
        self.hierarchy(noun, true)
    }

    fn hypernyms(&self, noun: Term) -> Result<Vec<(Term, f32)>, InputError> {
        self.hierarchy(noun, false)
    }
}

impl Services<'_> {
    /// The nouns above this one in WordNet, or below it in `reverse`.
    fn hierarchy(&self, noun: Term, reverse: bool) -> Result<Vec<(Term, f32)>, InputError> {
        let (lemma, source) = (noun.lemma.to_string(), Some("wordnet".into()));
        let query = Query { lemma, pos: noun.pos, source, reverse, limit: usize::MAX };
        let rules = self.store.snapshot().and_then(|snapshot| snapshot.query(&query));
        let other = |rule: Rule| {
            let side = if reverse { rule.template.left() } else { rule.template.right()? };
            let term = Term { lemma: *side.lemmas.first()?, pos: side.pos.iter().next(), ..noun };
            (rule.relation == RuleRelation::Hypernym).then_some((term, rule.confidence))
        };
        let rules = rules.map_err(|cause| lacking("WordNet", cause))?;
        Ok(rules.into_iter().filter_map(other).collect())
    }
}

fn lacking(what: &str, cause: impl ToString) -> InputError {
    InputError { file: what.to_owned(), line: None, cause: cause.to_string() }
}
