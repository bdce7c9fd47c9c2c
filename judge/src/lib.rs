//! Runs a Hugging Face NLI cross-encoder on the CPU: DeBERTa-v2 and -v3, BERT, RoBERTa or XLM-R.

mod attention;
mod config;
mod files;
mod network;
mod rows;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tokenizers::{Encoding, Tokenizer, TruncationParams};

use config::Config;
use network::Network;

/// The most tokens that go through the network together: enough to hide the reading of its weights.
const BATCH_TOKENS: usize = 512;

/// Why a model could not be loaded or run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The model is neither here nor to be had from the hub.
    #[error("{model} is no folder, and its {file} could not be fetched from Hugging Face: {cause}")]
    Download { model: String, file: &'static str, cause: String },
    /// One of its files is missing, damaged or of a kind that cannot be run.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    /// Its parts do not fit each other.
    #[error("the judge's model failed: {0}")]
    Run(String),
}

impl Error {
    fn in_file<E: ToString>(path: &Path) -> impl Fn(E) -> Error {
        move |cause| Error::File { path: path.to_owned(), cause: first_line(cause) }
    }
}

/// candle adds a backtrace to its errors.
fn first_line(cause: impl ToString) -> String {
    cause.to_string().lines().next().unwrap_or_default().to_owned()
}

/// A model that reads a premise and a hypothesis together. Share one between threads.
pub struct CrossEncoder {
    tokenizer: Tokenizer,
    network: Network,
    /// For each output, its place among entailment, neutral and contradiction.
    classes: Vec<usize>,
    id: String,
}

impl CrossEncoder {
    /// Loads a folder, or else a model of this name, which is downloaded to Hugging Face's cache once.
    pub fn load(model: &str) -> Result<CrossEncoder, Error> {
        let path = files::locate(model, "config.json")?;
        let config = Config::read(&path).map_err(Error::in_file(&path))?;
        let classes = config.classes().map_err(Error::in_file(&path))?;
        let (words, weights) =
            (files::locate(model, "tokenizer.json")?, files::locate(model, "model.safetensors")?);
        let tokenizer = || {
            let mut tokenizer = Tokenizer::from_file(&words)?;
            let truncation =
                TruncationParams { max_length: config.max_tokens(), ..Default::default() };
            tokenizer.with_padding(None).with_truncation(Some(truncation))?;
            Ok::<_, tokenizers::Error>(tokenizer)
        };
        let (tokenizer, network) = rayon::join(tokenizer, || Network::load(&weights, &config));
        Ok(CrossEncoder {
            tokenizer: tokenizer.map_err(Error::in_file(&words))?,
            network: network.map_err(Error::in_file(&weights))?,
            classes,
            id: [&path, &words, &weights].map(|path| files::stamp(path)).concat(),
        })
    }

    /// Differs between models, and changes with a model's files.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The probabilities of entailment, neutral and contradiction for each premise and hypothesis.
    /// A pair that is longer than the model can read loses the end of its longer side.
    pub fn predict(&self, pairs: &[(&str, &str)]) -> Result<Vec<[f32; 3]>, Error> {
        let encoded = pairs.par_iter().map(|&pair| self.tokenizer.encode_fast(pair, true));
        let encoded: Vec<_> =
            encoded.collect::<Result<_, _>>().map_err(|it| Error::Run(it.to_string()))?;
        let mut probabilities = vec![[0.0; 3]; pairs.len()];
        let run = |batch: Vec<usize>| {
            let rows =
                self.network.run(&batch.iter().map(|&at| &encoded[at]).collect::<Vec<_>>())?;
            Ok(batch.into_iter().zip(rows).collect::<Vec<_>>())
        };
        // Taken one at a time, the batches that are under way are no more than the threads.
        let done = batches(&encoded).into_iter().par_bridge().map(run);
        let done = done
            .collect::<candle_core::Result<Vec<_>>>()
            .map_err(|it| Error::Run(first_line(it)))?;
        for (at, row) in done.into_iter().flatten() {
            self.classes.iter().zip(row).for_each(|(&class, own)| probabilities[at][class] += own);
        }
        Ok(probabilities)
    }
}

/// The indices of the pairs, the longest first, in groups of about [`BATCH_TOKENS`].
fn batches(encoded: &[Encoding]) -> Vec<Vec<usize>> {
    let mut order: Vec<_> = (0..encoded.len()).collect();
    order.sort_by_key(|&at| Reverse(encoded[at].len()));
    let (mut batches, mut room) = (Vec::<Vec<_>>::new(), 0);
    for at in order {
        match batches.last_mut().filter(|_| encoded[at].len() <= room) {
            Some(batch) => batch.push(at),
            None => {
                batches.push(vec![at]);
                room = BATCH_TOKENS;
            }
        }
        room = room.saturating_sub(encoded[at].len());
    }
    batches
}
