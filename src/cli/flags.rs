//! The flags that several commands share.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;
use rte_syntax::Language;
use strum::VariantNames;

use crate::{Ablation, JudgeModel, Method, Options, pairs};

/// Flags that may stand anywhere on the command line.
#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The rule database [default: rules.db in RTE_HOME, or in the platform's data folder]
    #[arg(long, global = true, value_name = "FILE")]
    db: Option<PathBuf>,
    /// A folder that holds the parser's model [default: installed on first use]
    #[arg(long, global = true, value_name = "FOLDER", env = "RTE_MODELS", hide_env_values = true)]
    models: Option<PathBuf>,
    /// The language of the texts; `auto` tells each one's from its words
    #[arg(long, global = true, value_enum, default_value_t)]
    lang: Lang,
    /// The form of the results
    #[arg(long = "format", global = true, value_name = "FORMAT", value_enum, default_value_t)]
    pub form: Form,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroU16>,
    /// Neither read nor write the cache of parses and closures
    #[arg(long, global = true)]
    no_cache: bool,
    /// The encoding of files that are neither UTF-8 nor marked, such as windows-1252
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Form {
    /// For people
    #[default]
    Text,
    /// A JSON object on each line
    Jsonl,
    /// For spreadsheets; only from `rte search`
    Csv,
}

/// The forms that every command has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Jsonl,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Lang {
    #[default]
    Auto,
    En,
    Zh,
}

/// The flags that say how the engine judges.
#[derive(Args)]
pub struct Reasoning {
    /// `combined` proves what it can; `forest` (Bar-Haim et al.), `relations` (Pakray et al.) and
    /// `clipping` (Zhang et al.) only estimate, each as its paper does
    #[arg(long, default_value_t, value_parser = one_of::<Method>())]
    pub method: Method,
    /// Ask a neural cross-encoder about the claims that have no proof: a model on Hugging Face, or
    /// a folder [default: DeBERTa-v3-base]
    #[arg(long, value_name = "MODEL", num_args = 0..=1)]
    judge: Option<Option<String>>,
    /// A classifier made by `rte train` [default: the shipped one]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// The probability from which an estimate counts as entailment
    #[arg(long, value_name = "P", default_value_t = Options::default().threshold, value_parser = probability)]
    pub threshold: f32,
    /// Leave out a source of rules, or `syntactic`, `polarity`, `coreference` or `all`
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    without: Vec<Ablation>,
}

/// The flags of the commands that judge files of pairs.
#[derive(Args)]
pub struct Judging {
    #[command(flatten)]
    pub reasoning: Reasoning,
    /// The name or number of the column of texts, where it is not a usual one
    #[arg(long, value_name = "COLUMN")]
    text_column: Option<String>,
    /// The name or number of the column of hypotheses
    #[arg(long, value_name = "COLUMN")]
    hypothesis_column: Option<String>,
    /// The name or number of the column of gold labels
    #[arg(long, value_name = "COLUMN")]
    label_column: Option<String>,
    /// What numeric or unusual labels mean, such as 0=entailment,1=neutral,2=contradiction,-1=none
    #[arg(long, value_name = "LABEL=MEANING,...", allow_hyphen_values = true)]
    labels: Option<pairs::Meanings>,
}

impl Common {
    pub fn format(&self) -> Format {
        if self.form == Form::Jsonl { Format::Jsonl } else { Format::Text }
    }

    pub fn options(&self) -> Options {
        Options {
            db: self.db.clone(),
            models: self.models.clone(),
            cache: !self.no_cache,
            language: match self.lang {
                Lang::Auto => None,
                Lang::En => Some(Language::English),
                Lang::Zh => Some(Language::Chinese),
            },
            ..Options::default()
        }
    }
}

impl Reasoning {
    pub fn options(&self, common: &Common) -> Options {
        Options {
            method: self.method,
            judge: self
                .judge
                .clone()
                .map(|name| name.map_or(JudgeModel::Default, JudgeModel::Named)),
            model: self.model.clone(),
            threshold: self.threshold,
            without: self.without.clone(),
            ..common.options()
        }
    }
}

impl Judging {
    pub fn options(&self, common: &Common) -> Options {
        self.reasoning.options(common)
    }

    pub fn columns(&self, common: &Common) -> pairs::Options {
        pairs::Options {
            encoding: common.encoding,
            text_column: self.text_column.clone(),
            hypothesis_column: self.hypothesis_column.clone(),
            label_column: self.label_column.clone(),
            labels: self.labels.clone().unwrap_or_default(),
        }
    }
}

/// Parses a library's enum, and lists its values in the help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

/// Refuses to write over a file that the command reads.
pub fn spare_inputs<'a>(output: &Path, inputs: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_input =
        inputs.filter_map(|input| input.canonicalize().ok()).any(|input| input == target);
    ensure!(!is_input, "{}: this is an input, so it cannot be the output too", output.display());
    Ok(())
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label(name.as_bytes()).ok_or("no encoding has this name")
}

pub fn probability(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (0.0..=1.0).contains(number))
        .ok_or("expected a number from 0 to 1")
}
