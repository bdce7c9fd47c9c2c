//! How an engine is set up.

use std::path::PathBuf;

use rte_syntax::Language;
use rte_syntax::rule::{Rule, RuleRelation};

use super::JudgeModel;
use crate::methods::{Method, opinions};
use crate::store::{Store, StoreError};

/// The settings of an [`Engine`](super::Engine). The defaults need no set-up.
#[derive(Clone, Debug)]
pub struct Options {
    /// The folder of the default database, the parser's model and the cache.
    pub home: PathBuf,
    /// A rule database other than the default one.
    pub db: Option<PathBuf>,
    /// A folder that holds the parser's model.
    pub models: Option<PathBuf>,
    /// A classifier from `rte train`, instead of the shipped one.
    pub model: Option<PathBuf>,
    /// How claims are judged.
    pub method: Method,
    /// A neural model for the claims that have no proof. It needs the feature `judge`.
    pub judge: Option<JudgeModel>,
    /// The language of every text; by default each one's is told from its words.
    pub language: Option<Language>,
    /// The probability from which an estimate is an entailment.
    pub threshold: f32,
    /// Whether parses and closures are kept on disk.
    pub cache: bool,
    /// What to leave out, to measure its worth.
    pub without: Vec<Ablation>,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            home: rte_syntax::models::default_home(),
            db: None,
            models: None,
            model: None,
            method: Method::default(),
            judge: None,
            language: None,
            threshold: 0.5,
            cache: true,
            without: Vec::new(),
        }
    }
}

impl Options {
    /// What the classifier that has the last word is trained for, and the names of its features.
    #[doc(hidden)]
    pub fn classifier(&self) -> (String, &'static [&'static str]) {
        match self.judge {
            Some(_) => (opinions::METHOD.to_owned(), &opinions::NAMES),
            None => (self.method.to_string(), self.method.features()),
        }
    }

    /// The path of the rule database.
    pub fn database(&self) -> PathBuf {
        self.db.clone().unwrap_or_else(|| self.home.join("rules.db"))
    }

    /// Opens that database, less the sources that are left out.
    pub(super) fn store(&self) -> Result<Store, StoreError> {
        let store = Store::open(self.database())?;
        let mut ignored = Vec::new();
        for ablation in &self.without {
            match ablation {
                Ablation::Source(name) => ignored.push(name.as_str()),
                Ablation::All => ignored.extend(store.snapshot()?.sources()),
                _ => {}
            }
        }
        if ignored.is_empty() { Ok(store) } else { store.without(&ignored) }
    }

    pub(super) fn has_coreference(&self) -> bool {
        !self.without.iter().any(|it| matches!(it, Ablation::Coreference | Ablation::All))
    }
}

/// A kind of inference that can be left out, as in the paper's Table 2.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Ablation {
    /// Canonical and syntactic rules.
    Syntactic,
    /// Annotation rules.
    Polarity,
    /// What pronouns and descriptions stand for.
    Coreference,
    /// Every rule, and coreference.
    All,
    /// The rules of one source.
    #[strum(default)]
    Source(String),
}

impl Ablation {
    pub(super) fn removes(&self, rule: &Rule) -> bool {
        match self {
            Ablation::Syntactic => rule.relation != RuleRelation::Annotation,
            Ablation::Polarity => rule.relation == RuleRelation::Annotation,
            _ => false,
        }
    }
}
