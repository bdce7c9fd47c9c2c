//! The lines of one sentence, checked and placed in their document's text.

use std::ops::Range;

use ustr::Ustr;

use super::coreference::{Chains, Mentions};
use super::row::{Kind, Row};
use super::{Cause, Error, MAX_DEPENDENTS, MAX_TOKENS};
use crate::sentence::cycle_above;
use crate::{Document, Sentence, Span, Token};

/// A token as it is written, and the words that it stands for.
struct Surface {
    form: Ustr,
    words: Range<usize>,
    space_after: bool,
    line: usize,
}

#[derive(Default)]
pub struct Block {
    begins_document: bool,
    begins_paragraph: bool,
    text: Option<String>,
    tokens: Vec<Token>,
    /// The line of each token.
    lines: Vec<usize>,
    surfaces: Vec<Surface>,
    mentions: Mentions,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.surfaces.is_empty()
    }

    /// Takes a line that is not blank.
    pub fn add(&mut self, text: &str, line: usize) -> Result<(), Cause> {
        match text.strip_prefix('#') {
            Some(comment) => self.add_comment(comment),
            None => self.add_row(&Row::split(text)?, line)?,
        }
        Ok(())
    }

    fn add_comment(&mut self, comment: &str) {
        let (key, value) = comment.split_once('=').unwrap_or((comment, ""));
        match key.trim() {
            "newdoc" | "newdoc id" => self.begins_document = true,
            "newpar" | "newpar id" => self.begins_paragraph = true,
            "text" => self.text = Some(value.trim().to_owned()),
            _ => {}
        }
    }

    fn add_row(&mut self, row: &Row, line: usize) -> Result<(), Cause> {
        let start = self.tokens.len();
        let end = match row.kind(start + 1)? {
            Kind::Multiword { last } => last,
            Kind::Empty => start,
            Kind::Word if start == MAX_TOKENS => return Err(Cause::LongSentence),
            Kind::Word => {
                self.tokens.push(row.token()?);
                self.lines.push(line);
                start + 1
            }
        };
        if let Some(brackets) = row.misc("Entity") {
            self.mentions.add(brackets, start..self.tokens.len());
        }
        if end > start && self.surfaces.last().is_none_or(|last| last.words.end <= start) {
            let (form, space_after) = (row.form()?, row.space_after());
            self.surfaces.push(Surface { form, words: start..end, space_after, line });
        }
        Ok(())
    }

    /// Adds the sentence to a document. The text ends with a space where one follows the sentence.
    pub fn append_to(mut self, document: &mut Document, chains: &mut Chains) -> Result<(), Error> {
        let Some(last) = self.surfaces.last() else { return Ok(()) };
        if last.words.end > self.tokens.len() {
            return Err(Cause::Range.at(last.line));
        }
        self.check_heads()?;
        if self.begins_document {
            chains.forget_names();
        }
        self.mentions.mark(&mut self.tokens, chains);

        let text = &mut document.text;
        if (self.begins_document || self.begins_paragraph) && !text.is_empty() {
            text.truncate(text.trim_end().len());
            text.push_str("\n\n");
        }
        let gaps = self.text.as_deref().and_then(|stated| gaps(stated, &self.surfaces));
        for (index, surface) in self.surfaces.iter().enumerate() {
            let start = text.len();
            text.push_str(&surface.form);
            u32::try_from(text.len()).map_err(|_| Cause::LongDocument.at(surface.line))?;
            place(&mut self.tokens[surface.words.clone()], &surface.form, start as u32);
            let stated = gaps.as_ref().and_then(|gaps| gaps.get(index + 1).copied());
            text.push_str(stated.unwrap_or(if surface.space_after { " " } else { "" }));
        }
        document.sentences.push(Sentence { tokens: self.tokens, is_fragment: false });
        Ok(())
    }

    /// The heads must form one tree.
    fn check_heads(&self) -> Result<(), Error> {
        let count = self.tokens.len();
        let mut dependents = vec![0; count];
        for (token, &line) in self.tokens.iter().zip(&self.lines) {
            let Some(head) = token.head else { continue };
            let outside = || Cause::Head((head + 1).to_string()).at(line);
            *dependents.get_mut(head).ok_or_else(outside)? += 1;
        }
        if let Some(word) = dependents.iter().position(|&own| own > MAX_DEPENDENTS) {
            return Err(Cause::ManyDependents.at(self.lines[word]));
        }
        let mut roots = (0..count).filter(|&word| self.tokens[word].head.is_none());
        roots.next().ok_or(Cause::NoRoot.at(self.lines[0]))?;
        if let Some(second) = roots.next() {
            return Err(Cause::SecondRoot.at(self.lines[second]));
        }
        match (0..count).find_map(|word| cycle_above(&self.tokens, word)) {
            Some(in_cycle) => Err(Cause::Cycle.at(self.lines[in_cycle])),
            None => Ok(()),
        }
    }
}

/// The whitespace before each token in `# text`, unless that text is something other than the tokens.
fn gaps<'a>(mut text: &'a str, surfaces: &[Surface]) -> Option<Vec<&'a str>> {
    let gap_before = |surface: &Surface| {
        let (gap, rest) = text.split_at(text.len() - text.trim_start().len());
        text = rest.strip_prefix(surface.form.as_str())?;
        Some(gap)
    };
    surfaces.iter().map(gap_before).collect()
}

/// Words that spell their token ("do", "n't") each get their part of it; others ("de", "le" in "du") all of it.
fn place(words: &mut [Token], form: &str, mut start: u32) {
    let spells_it = words.iter().flat_map(|word| word.form.as_str().bytes()).eq(form.bytes());
    for word in words {
        let length = if spells_it { word.form.len() } else { form.len() };
        word.span = Span { start, end: start + length as u32 };
        if spells_it {
            start = word.span.end;
        }
    }
}
