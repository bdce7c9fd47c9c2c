//! Raw text to parsed sentences, by running the weights of a small spaCy pipeline.
//!
//! The tokenizer cuts texts into segments. A batch of segments goes through the network, which
//! gives tags, heads and entities; the ruler and the lemmatizer then fill in the rest.

mod folder;
mod lemmatizer;
mod lexeme;
mod network;
mod ruler;
mod sentences;
mod tokenizer;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::{Language, Sentence, Span, chinese, english};
pub use folder::ModelError;
pub(crate) use folder::model_id;
use lemmatizer::Lemmatizer;
use network::{Batch, Network};
use ruler::Ruler;
pub use sentences::MAX_SENTENCE_TOKENS;
use tokenizer::{ChunkCache, Tokenizer};

/// Enough words to keep the matrix products busy, and few enough to stay in the processor's cache.
const BATCH_WORDS: usize = 512;

/// A loaded model, to be shared between threads.
pub struct Parser {
    id: String,
    language: Language,
    tokenizer: Tokenizer,
    network: Network,
    ruler: Ruler,
    /// Chinese words do not inflect.
    lemmatizer: Option<Lemmatizer>,
    /// Each call borrows one, so there are as many as there have been calls at once.
    idle: Mutex<Vec<Workspace>>,
}

/// Buffers and bounded caches that outlive a call and never change a result.
#[derive(Default)]
struct Workspace {
    chunks: ChunkCache,
    network: network::Workspace,
}

impl Parser {
    /// Loads the folder that holds a model's `meta.json`.
    pub fn load(folder: &Path) -> Result<Parser, ModelError> {
        let id = model_id(folder)?;
        let language = if id.starts_with("zh_") { Language::Chinese } else { Language::English };
        // The weights take about as long to load as all the rest.
        let (network, tokenizer, lemmatizer) = thread::scope(|scope| {
            let network = scope.spawn(|| Network::load(folder));
            let tokenizer = Tokenizer::load(folder, language);
            let lemmatizer = (language == Language::English).then(|| Lemmatizer::load(folder));
            (network.join().expect("loading does not panic"), tokenizer, lemmatizer)
        });
        let network = network?;
        Ok(Parser {
            id,
            language,
            tokenizer: tokenizer?,
            ruler: Ruler::load(folder, network.tags())?,
            lemmatizer: lemmatizer.transpose()?,
            network,
            idle: Mutex::default(),
        })
    }

    /// The model's name and version, as in `en_core_web_sm-3.8.0`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The sentences of each text, in Universal Dependencies, parsed on the calling thread.
    ///
    /// A text's parse does not depend on the other texts. A blank line ends a sentence; other
    /// whitespace only separates words. Spans have 32 bits, so a text must be under 4 GiB.
    pub fn parse(&self, texts: &[&str]) -> Vec<Vec<Sentence>> {
        let to_universal = match self.language {
            Language::English => english::to_universal,
            Language::Chinese => chinese::to_universal,
        };
        let convert = |sentences: Vec<Sentence>| sentences.into_iter().map(to_universal).collect();
        self.parse_raw(texts).into_iter().map(convert).collect()
    }

    /// Like [`Parser::parse`], but with the model's own labels (`ROOT`, `prep`, `pobj`).
    pub fn parse_raw(&self, texts: &[&str]) -> Vec<Vec<Sentence>> {
        let mut workspace = self.idle().pop().unwrap_or_default();
        let mut parses = vec![Vec::new(); texts.len()];
        let mut batch = Batch::default();
        for (index, text) in texts.iter().enumerate() {
            self.tokenizer.segments(text, &mut workspace.chunks, |words| {
                batch.push(index, words);
                if batch.words.len() >= BATCH_WORDS {
                    self.annotate(&std::mem::take(&mut batch), &mut workspace.network, &mut parses);
                }
            });
        }
        self.annotate(&batch, &mut workspace.network, &mut parses);
        self.idle().push(workspace);
        parses
    }

    /// The spans of a text's tokens, without parsing it.
    pub fn tokenize(&self, text: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        self.tokenizer.segments(text, &mut ChunkCache::default(), |words| {
            spans.extend(words.iter().map(|word| word.span));
        });
        spans
    }

    /// Adds the sentences of each segment to the parse of its text.
    fn annotate(
        &self,
        batch: &Batch,
        workspace: &mut network::Workspace,
        parses: &mut [Vec<Sentence>],
    ) {
        let analyses = self.network.analyse(batch, workspace);
        for (segment, mut analysis) in batch.segments.iter().zip(analyses) {
            let words = &batch.words[segment.words.clone()];
            self.ruler.apply(words, &mut analysis.tokens);
            for (token, word) in analysis.tokens.iter_mut().zip(words) {
                if token.lemma.is_empty() {
                    let (lower, lemmatizer) = (word.lexeme.lower, self.lemmatizer.as_ref());
                    token.lemma = lemmatizer.map_or(lower, |tables| tables.lemma(token, lower));
                }
            }
            for range in analysis.sentences {
                sentences::cut(&analysis.tokens, range, &mut parses[segment.text]);
            }
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Workspace>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
