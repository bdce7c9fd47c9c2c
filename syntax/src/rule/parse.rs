//! Reads the rule notation.
//!
//! ```text
//! rule   = node [arrow node]
//! node   = (variable [":" lemmas] | lemmas | "_") ["/" tags] ["[" traits "]"] ["{" marks "}"] ["(" branches ")"]
//! branch = ["!"] labels "=" node
//! ```

use std::str::FromStr;

use strum::IntoEnumIterator;
use ustr::Ustr;

use super::template::MAX_NODES;
use super::{Arrow, Branch, Label, Mark, Pattern, Template, TemplateError};
use crate::{Pos, Relation, Trait, fold};

const MAX_BYTES: usize = 100_000;
/// Folding and printing make a rule at most so many times longer.
const MAX_GROWTH: usize = 20;

/// A fault in a rule's text. It prints the rule with a caret under the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {cause}\n  {excerpt}")]
pub struct NotationError {
    /// Counted in characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
    excerpt: String,
}

type Parsed<T> = Result<T, NotationError>;

pub(super) fn is_word_character(letter: char) -> bool {
    !letter.is_whitespace() && !"()[]{},=|/!:\"@<>+*".contains(letter)
}

fn is_variable(word: &str) -> bool {
    let mut letters = word.chars();
    match letters.next() {
        Some('?') => word.len() > 1,
        Some('A'..='Z') => letters.all(|letter| letter.is_ascii_digit()),
        _ => false,
    }
}

impl FromStr for Template {
    type Err = NotationError;

    fn from_str(text: &str) -> Parsed<Template> {
        let mut cursor = Cursor::new(text)?;
        let left = cursor.node(0)?;
        let arrow = Arrow::iter().find(|arrow| cursor.take(&arrow.to_string()));
        let after_arrow = cursor.at;
        let built = match arrow {
            Some(arrow) => Template::new(left, arrow, cursor.node(0)?),
            None => Template::annotation(left),
        };
        cursor.finish()?;
        let rule = built.map_err(|fault| {
            cursor.at = cursor.place(&fault, after_arrow).unwrap_or(after_arrow);
            cursor.fail(fault)
        })?;
        // A rule is stored as it is printed, and must be read again from that.
        if text.len() > MAX_BYTES / MAX_GROWTH {
            Cursor::new(&rule.to_string())?;
        }
        Ok(rule)
    }
}

impl FromStr for Pattern {
    type Err = NotationError;

    fn from_str(text: &str) -> Parsed<Pattern> {
        let mut cursor = Cursor::new(text)?;
        let pattern = cursor.node(0)?;
        cursor.finish().map(|()| pattern)
    }
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
    /// Where each variable stands, for errors that are found after reading.
    variables: Vec<(Ustr, usize)>,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Parsed<Self> {
        let variables = Vec::new();
        let cursor = Cursor { text, at: 0, variables };
        if text.len() > MAX_BYTES {
            return Err(cursor.fail(format!("a rule is limited to {MAX_BYTES} bytes")));
        }
        Ok(cursor)
    }

    fn node(&mut self, depth: usize) -> Parsed<Pattern> {
        if depth == MAX_NODES {
            return Err(self.fail(TemplateError::TooLarge));
        }
        let mut node = Pattern::default();
        let first = self.peek_word();
        if first == "_" {
            self.at += 1;
        } else {
            if is_variable(first) {
                node.variable = Some(self.variable()?);
            }
            if node.variable.is_none() || self.take(":") {
                node.excluding = self.take("!");
                node.lemmas = self.list("|", Self::lemma)?;
            }
        }
        if self.take("/") {
            let tags = self.list("|", |cursor| cursor.name::<Pos>("part of speech"))?;
            node.pos = tags.into_iter().collect();
        }
        let signed = |cursor: &mut Self| Ok((cursor.take("!"), cursor.name::<Trait>("trait")?));
        for (absent, tested) in self.bracketed("[", "]", signed)? {
            if absent { &mut node.without } else { &mut node.with }.insert(tested);
        }
        node.marks =
            self.bracketed("{", "}", |cursor| cursor.name::<Mark>("mark"))?.into_iter().collect();
        node.branches = self.bracketed("(", ")", |cursor| cursor.branch(depth))?;
        Ok(node)
    }

    fn branch(&mut self, depth: usize) -> Parsed<Branch> {
        let absent = self.take("!");
        let labels = self.list("|", Self::label)?;
        self.expect("=")?;
        let pattern = self.node(depth + 1)?;
        Ok(Branch { absent, labels, pattern })
    }

    fn label(&mut self) -> Parsed<Label> {
        if self.take("*") {
            return Ok(Label::Any);
        }
        if self.take("@") {
            return self.variable().map(Label::Of);
        }
        let dep = self.name("relation")?;
        Ok(if !self.take(":") {
            Label::Exact(Relation::from(dep))
        } else if self.take("*") {
            Label::Family(dep)
        } else {
            Label::Exact(Relation::with(dep, &self.lemma()?.replace(' ', "_")))
        })
    }

    fn variable(&mut self) -> Parsed<Ustr> {
        let word = self.peek_word();
        if !is_variable(word) {
            return Err(self.fail("expected a variable"));
        }
        self.variables.push((word.into(), self.at));
        self.at += word.len();
        Ok(word.into())
    }

    fn lemma(&mut self) -> Parsed<Ustr> {
        let word = self.peek_word();
        let written = match self.rest().strip_prefix('"') {
            Some(quoted) => {
                let end = quoted
                    .find('"')
                    .ok_or_else(|| self.fail("this quotation mark is never closed"))?;
                &self.rest()[..end + 2]
            }
            None => word,
        };
        let lemma = fold(written);
        if lemma.is_empty() {
            return Err(self.fail("expected a word"));
        }
        self.at += written.len();
        Ok(lemma)
    }

    fn name<T: FromStr>(&mut self, kind: &str) -> Parsed<T> {
        let word = self.peek_word();
        let known = word.parse().map_err(|_| match word {
            "" => self.fail(format!("expected a {kind}")),
            _ => self.fail(format!("`{word}` is not a {kind}")),
        })?;
        self.at += word.len();
        Ok(known)
    }

    fn list<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn bracketed<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        if !self.take(open) {
            return Ok(Vec::new());
        }
        let items = self.list(",", item)?;
        self.expect(close).map(|()| items)
    }

    /// What is left, after skipping white space.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn peek_word(&mut self) -> &'a str {
        let rest = self.rest();
        rest.split(|letter| !is_word_character(letter)).next().unwrap_or(rest)
    }

    fn take(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        self.at += if found { symbol.len() } else { 0 };
        found
    }

    fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.take(symbol) { Ok(()) } else { Err(self.fail(format!("expected `{symbol}`"))) }
    }

    fn finish(&mut self) -> Parsed<()> {
        match self.rest() {
            "" => Ok(()),
            _ => {
                Err(self
                    .fail("expected an arrow or the end; put a lemma of several words in quotes"))
            }
        }
    }

    /// Where the variable stands that a fault is about.
    fn place(&self, fault: &TemplateError, after_arrow: usize) -> Option<usize> {
        let (TemplateError::Unbound(name) | TemplateError::Repeated(name)) = fault else {
            return None;
        };
        let uses = self.variables.iter().filter(|(seen, _)| seen == name).map(|(_, at)| *at);
        uses.clone().nth(1).filter(|&at| at < after_arrow).or(uses.max())
    }

    fn fail(&self, cause: impl ToString) -> NotationError {
        const CONTEXT: usize = 60;
        let column = self.text[..self.at].chars().count() + 1;
        let skipped = column.saturating_sub(CONTEXT);
        let shown = self.text.chars().skip(skipped).take(2 * CONTEXT);
        let shown: String =
            shown.map(|letter| if letter.is_whitespace() { ' ' } else { letter }).collect();
        NotationError {
            column,
            cause: cause.to_string(),
            excerpt: format!("{shown}\n  {:>1$}", "^", column - skipped),
        }
    }
}
