//! The model's attribute rules, which give parts of speech, features and irregular lemmas.

use std::collections::BTreeMap;
use std::path::Path;

use regress::Regex;
use serde::Deserialize;
use ustr::{Ustr, UstrMap, ustr};

use super::folder::{ModelError, ModelFile};
use super::lexeme::Occurrence;
use crate::{Pos, Token};

#[derive(Deserialize)]
struct StoredRule {
    patterns: Vec<Vec<StoredToken>>,
    attrs: Assignment,
    index: usize,
}

type StoredToken = BTreeMap<Field, StoredTest>;

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredTest {
    Flag(bool),
    Equal(String),
    Operator(Operator),
}

#[derive(Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum Operator {
    In(Vec<String>),
    NotIn(Vec<String>),
    Regex(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum Field {
    Tag,
    Lower,
    Dep,
    IsSpace,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Assignment {
    pos: Option<String>,
    morph: Option<String>,
    lemma: Option<String>,
}

enum Test {
    Always(bool),
    In(Vec<Ustr>),
    NotIn(Vec<Ustr>),
    Regex(Regex),
}

impl Test {
    fn compile(stored: &StoredTest) -> Result<Self, regress::Error> {
        let intern = |values: &[String]| values.iter().map(|value| ustr(value)).collect();
        Ok(match stored {
            // The only flag is IS_SPACE, and no token is whitespace.
            StoredTest::Flag(is_space) => Self::Always(!is_space),
            StoredTest::Equal(value) => Self::In(vec![ustr(value)]),
            StoredTest::Operator(Operator::In(values)) => Self::In(intern(values)),
            StoredTest::Operator(Operator::NotIn(values)) => Self::NotIn(intern(values)),
            StoredTest::Operator(Operator::Regex(source)) => Self::Regex(Regex::new(source)?),
        })
    }

    fn accepts(&self, value: Ustr) -> bool {
        match self {
            Self::Always(answer) => *answer,
            Self::In(values) => values.contains(&value),
            Self::NotIn(values) => !values.contains(&value),
            Self::Regex(regex) => regex.find(&value).is_some(),
        }
    }
}

/// Tests of tokens, each by its distance from the first, and what a match gives to one token.
struct Rule {
    tests: Vec<(usize, Field, Test)>,
    target: usize,
    pos: Option<Pos>,
    features: Option<Ustr>,
    lemma: Option<Ustr>,
}

impl Rule {
    fn compile(
        pattern: &[StoredToken],
        given: &Assignment,
        target: usize,
    ) -> Result<Self, regress::Error> {
        let mut tests = Vec::new();
        for (offset, token) in pattern.iter().enumerate() {
            for (&field, stored) in token {
                tests.push((offset, field, Test::compile(stored)?));
            }
        }
        // The slow tests come last.
        tests.sort_by_key(|(.., test)| matches!(test, Test::Regex(_)));
        Ok(Rule {
            tests,
            target,
            pos: given.pos.as_ref().map(|name| name.parse().unwrap_or(Pos::X)),
            features: given.morph.as_ref().map(|morph| ustr(morph.trim_matches('_'))),
            lemma: given.lemma.as_deref().map(ustr),
        })
    }

    fn may_start_at(&self, tag: Ustr) -> bool {
        let mut tests = self.tests.iter();
        tests.all(|(offset, field, test)| (*offset, *field) != (0, Field::Tag) || test.accepts(tag))
    }

    fn matches(&self, words: &[Occurrence], tokens: &[Token]) -> bool {
        let passes = |(offset, field, test): &(usize, Field, Test)| {
            tokens.get(*offset).is_some_and(|token| {
                test.accepts(match field {
                    Field::Tag => token.tag,
                    Field::Dep => token.relation,
                    Field::Lower | Field::IsSpace => words[*offset].lexeme.lower,
                })
            })
        };
        self.target < tokens.len() && self.tests.iter().all(passes)
    }
}

pub struct Ruler {
    rules: Vec<Rule>,
    /// The rules that can match from a token with this tag.
    by_tag: UstrMap<Vec<usize>>,
}

impl Ruler {
    pub fn load(folder: &Path, tags: &[Ustr]) -> Result<Self, ModelError> {
        let file = ModelFile::open(folder, "attribute_ruler/patterns")?;
        let mut rules = Vec::new();
        for StoredRule { patterns, attrs, index } in file.msgpack::<Vec<_>>()? {
            for pattern in patterns {
                let rule = Rule::compile(&pattern, &attrs, index);
                rules.push(rule.map_err(|error| file.damaged(error))?);
            }
        }
        let candidates = |tag| (0..rules.len()).filter(|&id| rules[id].may_start_at(tag)).collect();
        let by_tag = tags.iter().map(|&tag| (tag, candidates(tag))).collect();
        Ok(Self { rules, by_tag })
    }

    /// Applies the rules to a segment's tokens. A later rule overrides an earlier one.
    pub fn apply(&self, words: &[Occurrence], tokens: &mut [Token]) {
        let mut matches = Vec::with_capacity(2 * tokens.len());
        for (start, token) in tokens.iter().enumerate() {
            for &id in &self.by_tag[&token.tag] {
                if self.rules[id].matches(&words[start..], &tokens[start..]) {
                    matches.push((start + self.rules[id].target, id));
                }
            }
        }
        matches.sort_unstable();
        for (target, id) in matches {
            let (rule, token) = (&self.rules[id], &mut tokens[target]);
            token.pos = rule.pos.unwrap_or(token.pos);
            token.features = rule.features.unwrap_or(token.features);
            token.lemma = rule.lemma.unwrap_or(token.lemma);
        }
    }
}
