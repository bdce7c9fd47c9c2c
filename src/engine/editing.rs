//! Looking at the rules and adding to them, for every interface.

use rte_importers::rules;
use rte_syntax::rule::{Rule, RuleRelation};
use serde::Serialize;

use super::{Engine, Error};
use crate::lexicon::Lexicon;
use crate::store::{Query, Store};

/// A rule as it is shown.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ListedRule {
    /// What a proof's steps cite, and [`Store::disable`] takes.
    pub id: String,
    /// In the notation.
    pub rule: String,
    /// Such as `builtin`, `wordnet` or `user`.
    pub source: String,
    /// How its sides are related.
    pub relation: RuleRelation,
    /// From 0 to 1.
    pub confidence: f64,
    /// Whether it may be a step of a proof.
    pub trusted: bool,
}

impl From<Rule> for ListedRule {
    fn from(Rule { id, source, relation, confidence, trusted, template, .. }: Rule) -> Self {
        let (rule, source) = (template.to_string(), source.to_string());
        let confidence = (f64::from(confidence) * 1e3).round() / 1e3;
        ListedRule { id, rule, source, relation, confidence, trusted }
    }
}

impl Engine {
    /// The rule database. A change to it takes effect from the next pair on.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The rules of a word, the most confident first.
    pub fn query(&self, query: &Query) -> Result<Vec<ListedRule>, Error> {
        Ok(self.store.snapshot()?.query(query)?.into_iter().map(Into::into).collect())
    }

    /// Stores rules written in plain English or in the notation, all or none, and gives them back.
    pub fn add_rules(&self, texts: &[String]) -> Result<Vec<ListedRule>, Error> {
        let lexicon = Lexicon::new(&self.store)?;
        add_rules(&self.store, texts, &|text| {
            let (_, parser) = self.parser_for("", "rule").map_err(|cause| cause.to_string())?;
            lexicon.rule(text, parser).map_err(|cause| cause.to_string())
        })
    }
}

/// [`Engine::add_rules`] without an engine; `english` reads the rules that are not in the notation.
pub(crate) fn add_rules(
    store: &Store,
    texts: &[String],
    english: rules::English,
) -> Result<Vec<ListedRule>, Error> {
    let read = |text: &String| {
        let fault = |cause| Error::Rule { text: text.clone(), cause };
        rules::parse(text, english).map_err(|cause| fault(cause.to_string()))
    };
    let ids = store.add(texts.iter().map(read).collect::<Result<_, _>>()?)?;
    let stored = store.snapshot()?.own_rules()?.into_iter();
    Ok(stored.filter(|rule| ids.contains(&rule.id)).map(Into::into).collect())
}
