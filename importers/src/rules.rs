//! Users' own rules, one on a line: `[id=owns, confidence=0.9] X acquires Y => X owns Y  # why`.

use rte_syntax::rule::{Arrow, NotationError, Rule, RuleRelation, Template};

use crate::input::{Input, InputError, Line, Lookahead};
use crate::word_pairs::{self, relation, score};
use crate::{Record, Stream, TemplateRule, stream};

const ONE_WAY: &str = "`<=>` cannot be read from right to left, since the left side has a guard, \
    an alternative or a variable of its own; write `=>`, or put [relation=syntactic] before it";
const ARROWS: [Arrow; 4] = [Arrow::Equals, Arrow::Implies, Arrow::Introduces, Arrow::Opposes];

/// Reads a rule in plain English, or says why it cannot.
pub type English<'a> = &'a dyn Fn(&str) -> Result<Template, String>;

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {cause}")]
pub struct LineError {
    /// Counted in characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

/// What a file turned out to hold.
pub enum Content<'a> {
    /// A rule on each line.
    Rules(Stream<'a>),
    /// A table, since none of its first lines is a rule.
    WordPairs(Stream<'a>),
}

/// Reads a file of rules, or a table of word pairs, which have `relation` unless they name one.
pub fn read<'a>(
    input: Input,
    english: English<'a>,
    relation: RuleRelation,
) -> Result<Content<'a>, InputError> {
    let is_empty = |line: &str| uncommented(line).trim().is_empty();
    let mut ahead = Lookahead::new(input);
    ahead.skip(is_empty)?;
    if ahead.find(|line| is_rule(line).then_some(()))?.is_none() {
        return word_pairs::read(ahead, relation).map(Content::WordPairs);
    }
    Ok(Content::Rules(stream(move || {
        ahead.skip(is_empty)?;
        let Some(Line { number, text }) = ahead.pop()? else { return Ok(None) };
        let rule = parse(&text, english).map_err(|it| ahead.input.error_at(Some(number), it))?;
        Ok(Some([Record::Taken(rule.into())]))
    })))
}

/// Reads one rule, in the notation or in plain English, with the settings before it.
pub fn parse(line: &str, english: English) -> Result<TemplateRule, LineError> {
    let line = uncommented(line);
    let column =
        |part: &str| line[..part.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1;
    let fail = |part: &str, cause: String| LineError { column: column(part), cause };

    let (settings, text) = match line.trim().strip_prefix('[') {
        Some(rest) => rest.split_once(']').ok_or_else(|| fail(rest, "expected `]`".into()))?,
        None => ("", line),
    };
    let mut given = Settings::default();
    for setting in settings.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
        given.set(setting).map_err(|cause| fail(setting, cause))?;
    }
    let text = text.trim();
    let template = if given.notation || is_notation(text) {
        let placed = |NotationError { column: own, cause, .. }| LineError {
            column: column(text) + own - 1,
            cause,
        };
        text.parse().map_err(placed)?
    } else {
        english(text).map_err(|cause| fail(text, cause))?
    };
    let relation = given.relation.unwrap_or(usual_relation(template.arrow()));
    if !fits(relation, template.arrow()) {
        return Err(fail(text, format!("this arrow does not go with the relation `{relation}`")));
    }
    if template.arrow() == Some(Arrow::Equals)
        && !relation.is_grammar()
        && !template.is_reversible()
    {
        return Err(fail(text, ONE_WAY.into()));
    }
    let rule = TemplateRule::english(template, relation, given.confidence.unwrap_or(1.0));
    Ok(TemplateRule { name: given.id, ..rule })
}

/// The line from which [`parse`] makes the same rule.
pub fn line(Rule { id, relation, confidence, template, .. }: &Rule) -> String {
    let (mut settings, text) = (format!("id={id}"), template.to_string());
    if *relation != usual_relation(template.arrow()) {
        settings += &format!(", relation={relation}");
    }
    if *confidence != 1.0 {
        settings += &format!(", confidence={confidence}");
    }
    format!("[{settings}{}] {text}", if is_notation(&text) { "" } else { ", notation" })
}

/// The text on either side of the first arrow.
pub fn split_at_arrow(text: &str) -> Option<(&str, Arrow, &str)> {
    let arrows = ARROWS.map(|arrow| (arrow, arrow.to_string()));
    unquoted(text).find_map(|(at, _)| {
        let (left, rest) = text.split_at(at);
        arrows.iter().find_map(|(arrow, sign)| Some((left, *arrow, rest.strip_prefix(sign)?)))
    })
}

#[derive(Default)]
struct Settings {
    id: Option<String>,
    relation: Option<RuleRelation>,
    confidence: Option<f32>,
    notation: bool,
}

impl Settings {
    fn set(&mut self, setting: &str) -> Result<(), String> {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let is_id = |letter: char| letter.is_alphanumeric() || "-_.:".contains(letter);
        match (name.trim().to_lowercase().as_str(), value.trim()) {
            ("id", id) if !id.is_empty() && id.chars().all(is_id) => self.id = Some(id.to_owned()),
            ("id", _) => return Err("an id is made of letters, digits and - _ . :".into()),
            ("relation", name) => self.relation = Some(relation(name)?),
            ("confidence", number) => self.confidence = Some(score(number)?),
            ("notation", "") => self.notation = true,
            _ => return Err("expected id=, relation=, confidence= or notation".into()),
        }
        Ok(())
    }
}

fn usual_relation(arrow: Option<Arrow>) -> RuleRelation {
    match arrow {
        Some(Arrow::Implies | Arrow::Introduces) => RuleRelation::Entailment,
        Some(Arrow::Equals) => RuleRelation::Synonym,
        Some(Arrow::Opposes) => RuleRelation::Antonym,
        None => RuleRelation::Annotation,
    }
}

/// Whether the engine would ever apply such a rule.
fn fits(relation: RuleRelation, arrow: Option<Arrow>) -> bool {
    match relation {
        RuleRelation::Canonical => arrow == Some(Arrow::Equals),
        RuleRelation::Syntactic => matches!(arrow, Some(Arrow::Equals | Arrow::Introduces)),
        RuleRelation::Annotation => arrow.is_none(),
        RuleRelation::Antonym => arrow == Some(Arrow::Opposes),
        _ => !matches!(arrow, None | Some(Arrow::Opposes)),
    }
}

fn is_rule(line: &str) -> bool {
    let line = uncommented(line);
    split_at_arrow(line).is_some() || line.contains('{') && line.contains('=')
}

fn is_notation(text: &str) -> bool {
    unquoted(text).any(|(_, letter)| "()[]{}|/".contains(letter))
}

/// A comment is a `#` at the start, or one between spaces: "C#" and "#1" are words.
fn uncommented(line: &str) -> &str {
    let start = line.len() - line.trim_start().len();
    let is_spaced = |at: usize| {
        let after = &line[at + 1..];
        line[..at].ends_with([' ', '\t']) && (after.is_empty() || after.starts_with([' ', '\t']))
    };
    let is_comment =
        |&(at, letter): &(usize, char)| letter == '#' && (at == start || is_spaced(at));
    unquoted(line).find(is_comment).map_or(line, |(at, _)| &line[..at])
}

/// The characters outside quotation marks, with their offsets.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut inside = false;
    text.char_indices().filter(move |(_, letter)| {
        inside ^= matches!(letter, '"' | '“' | '”');
        !inside
    })
}
