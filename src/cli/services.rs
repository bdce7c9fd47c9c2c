//! What the commands that add rules lend to their readers.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use encoding_rs::Encoding;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rte_importers::input::{self, Bytes, InputError};
use rte_importers::{Context, Synset, Term};
use rte_syntax::rule::{Pattern, Template};
use rte_syntax::{Parser, Tree, models};

use super::flags::Common;
use crate::lexicon::Lexicon;
use crate::store::{Store, starter_synsets};

/// The files, the stored rules, and the parser if it is asked for. The progress bar goes when this is dropped.
pub struct Services<'a> {
    common: &'a Common,
    files: &'a [PathBuf],
    taken: AtomicUsize,
    progress: ProgressBar,
    parser: OnceLock<Result<Parser, InputError>>,
    pub lexicon: Lexicon<'a>,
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
        Ok(Services { common, files, taken, progress, parser: OnceLock::new(), lexicon })
    }

    /// Reads a rule in plain English.
    pub fn rule(&self, text: &str) -> Result<Template, String> {
        let parser = self.parser().map_err(|cause| cause.to_string())?;
        self.lexicon.rule(text, parser).map_err(|cause| cause.to_string())
    }
}

impl Context for Services<'_> {
    fn bytes(&self, path: &Path) -> Result<Bytes, InputError> {
        Ok(Box::new(self.progress.wrap_read(input::bytes(path)?)))
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        self.common.encoding
    }

    fn next_file(&self) -> Option<PathBuf> {
        self.files.get(self.taken.fetch_add(1, Ordering::Relaxed)).cloned()
    }

    fn starter(&self) -> Result<Vec<Synset>, InputError> {
        starter_synsets().map_err(|cause| InputError::new("the starter lexicon", cause))
    }

    fn parser(&self) -> Result<&Parser, InputError> {
        let load = || -> Result<Parser> {
            let options = self.common.options();
            Ok(Parser::load(&models::locate(options.models.as_deref(), &options.home)?)?)
        };
        let parser = self
            .parser
            .get_or_init(|| load().map_err(|cause| InputError::new("the parser", cause)));
        parser.as_ref().map_err(Clone::clone)
    }

    fn canonical(&self, tree: &Tree) -> Tree {
        self.lexicon.grammar.canonical(tree)
    }

    fn opposed(&self, left: &Pattern, right: &Pattern) -> Result<bool, InputError> {
        self.lexicon.opposed(left, right).map_err(|cause| InputError::new("the antonyms", cause))
    }

    fn hyponyms(&self, noun: Term) -> Result<Vec<(Term, f32)>, InputError> {
        self.lexicon.hierarchy(noun, true).map_err(|cause| InputError::new("WordNet", cause))
    }

    fn hypernyms(&self, noun: Term) -> Result<Vec<(Term, f32)>, InputError> {
        self.lexicon.hierarchy(noun, false).map_err(|cause| InputError::new("WordNet", cause))
    }
}
