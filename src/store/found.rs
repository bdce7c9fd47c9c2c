//! Rows and paths turned into rules: named, judged, and rid of the disabled and the repeated.

use rte_importers::WordRule;
use rte_syntax::rule::{Arrow, Rule, RuleRelation, Template};
use rusqlite::{Row, Rows};
use rustc_hash::FxHashSet;
use ustr::Ustr;

use super::generation::Generation;
use super::trust::is_trusted;
use super::{Fault, column};

/// Such as `wordnet:spaniel/NOUN>dog/NOUN`, or with `><` between antonyms.
pub fn word_rule_id(source: &str, rule: &WordRule) -> String {
    let sign = if rule.relation == RuleRelation::Antonym { "><" } else { ">" };
    format!("{source}:{}{sign}{}", rule.left, rule.right)
}

/// The results of one lookup.
pub struct Found<'a> {
    pub generation: &'a Generation,
    words: Vec<(Ustr, WordRule)>,
    templates: Vec<Rule>,
}

impl<'a> Found<'a> {
    pub fn new(generation: &'a Generation) -> Self {
        Found { generation, words: Vec::new(), templates: Vec::new() }
    }

    pub fn add_word_rule(&mut self, part: i64, rule: Option<WordRule>) {
        self.words.extend(self.generation.sources.get(&part).copied().zip(rule));
    }

    /// From rows as [`template`] reads them.
    pub fn add_templates(&mut self, mut rows: Rows) -> Result<(), Fault> {
        while let Some(row) = rows.next()? {
            let source = self.generation.sources.get(&row.get(0)?);
            let is_enabled = !self.generation.disabled.contains(column::text(row, 1)?);
            if let Some(&source) = source.filter(|_| is_enabled) {
                self.templates.push(template(source, row)?);
            }
        }
        Ok(())
    }

    /// The templates, as they were added.
    pub fn in_order(self) -> Vec<Rule> {
        self.templates
    }

    /// The most confident first, in an order that no row's id has a say in. Of rules that
    /// differ in nothing but confidence, the best is kept.
    pub fn best(self, limit: usize) -> Vec<Rule> {
        let Found { generation, mut words, templates: mut rules } = self;
        let identity = |(source, rule): &(Ustr, WordRule)| {
            (rule.left, rule.right, rule.relation, rule.frames, *source)
        };
        words.sort_by(|a, b| {
            let by_confidence = b.1.confidence.total_cmp(&a.1.confidence);
            by_confidence.then_with(|| identity(a).cmp(&identity(b)))
        });
        rules.sort_by(|a, b| {
            (&a.id, a.source).cmp(&(&b.id, b.source)).then(b.confidence.total_cmp(&a.confidence))
        });
        rules.dedup_by(|a, b| a.id == b.id && a.template == b.template);
        let mut seen = FxHashSet::default();
        let words = words.into_iter().filter(|found| seen.insert(identity(found)));
        let words = words.filter_map(|(source, rule)| lexical(source, rule));
        rules.extend(words.filter(|rule| !generation.disabled.contains(&rule.id)).take(limit));
        rules.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        rules.truncate(limit);
        rules
    }
}

/// From the columns `part, name, rule, relation, frames, confidence`.
pub fn template(source: Ustr, row: &Row) -> Result<Rule, Fault> {
    let id = column::text(row, 1)?;
    let template = column::text(row, 2)?.parse().map_err(|cause| Fault::in_rule(id, cause))?;
    let (relation, frames) = (column::relation(row, 3)?, column::frames(row, 4)?);
    let confidence = column::probability(row, 5)?;
    let trusted = is_trusted(&source, relation, confidence, &template);
    Ok(Rule { id: id.into(), source, relation, confidence, trusted, frames, template })
}

fn lexical(source: Ustr, rule: WordRule) -> Option<Rule> {
    let WordRule { left, right, relation, confidence, frames } = rule;
    let arrow = if relation == RuleRelation::Antonym { Arrow::Opposes } else { Arrow::Implies };
    let template = Template::new(left.into(), arrow, right.into()).ok()?;
    let (id, trusted) =
        (word_rule_id(&source, &rule), is_trusted(&source, relation, confidence, &template));
    Some(Rule { id, source, relation, confidence, trusted, frames, template })
}
