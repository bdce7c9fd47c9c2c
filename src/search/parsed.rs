//! A sentence as a search needs it, cut loose from its document.

use rayon::prelude::*;
use rte_importers::input::InputError;
use rte_syntax::{Span, Tree, Word, conllu};
use serde::{Deserialize, Serialize};

use super::corpus::{Form, Section};
use crate::{Engine, Reading};

/// An index stores these, so a change here, or to a tree's fields, needs a migration.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Parsed {
    /// How many lines of its section lie before it.
    pub lines_in: u64,
    pub text: String,
    /// The sentence without its markup, if it has any.
    clean: Option<String>,
    /// Where the spans of the tree have the sentence begin.
    start: u32,
    pub tree: Tree,
    /// The phrases that its mentions stand for, by their chain.
    pub substitutes: Vec<(u32, Tree)>,
}

impl Parsed {
    /// A phrase as the sentence has it, or else in the words of its tree: it may be an antecedent.
    pub fn spelling(&self, phrase: &Tree) -> String {
        let clean = self.clean.as_ref().unwrap_or(&self.text);
        let at = |span: Span| {
            clean.get(
                span.start.checked_sub(self.start)? as usize
                    ..span.end.checked_sub(self.start)? as usize,
            )
        };
        let mut written = phrase.words().filter(|word| !word.form.is_empty());
        let spans = phrase.words().map(|word| word.span).filter(|span| span.start < span.end);
        let hull = spans.reduce(Span::join).unwrap_or_default();
        let is_left_out = |word: &Word| {
            word.is_content()
                && hull.join(word.span) == hull
                && phrase.words().all(|own| own.span != word.span)
        };
        let is_whole = written.all(|word| at(word.span) == Some(&word.form))
            && !self.tree.words().any(is_left_out);
        at(hull).filter(|_| is_whole).map_or_else(|| phrase.sentence(), str::to_owned)
    }
}

/// The sentences of each section.
pub(super) fn read(engine: &Engine, sections: &[Section]) -> Vec<Result<Vec<Parsed>, InputError>> {
    let raw = sections.iter().map(|it| if it.form == Form::Conllu { "" } else { it.text.as_str() });
    let readings = engine.read_once(&raw.collect::<Vec<_>>());
    let each = |(section, reading): (&Section, Reading)| match section.form {
        Form::Conllu => annotated(engine, section),
        Form::Row => sentences(section, &reading, &[]),
        Form::Prose => {
            let breaks = section.text.match_indices('\n').zip(1..);
            let starts: Vec<_> = breaks.map(|((at, _), line)| (at as u32 + 1, line)).collect();
            sentences(section, &reading, &starts)
        }
    };
    sections.par_iter().zip(readings).map(each).collect()
}

fn annotated(engine: &Engine, section: &Section) -> Result<Vec<Parsed>, InputError> {
    let document = conllu::read(section.text.as_bytes())
        .map_err(|conllu::Error { line, cause }| section.error(line as u64 - 1, cause))?;
    let is_first_word = |line: &str| line.split_whitespace().next() == Some("1");
    let lines = section.text.lines().zip(0..).filter(|(line, _)| is_first_word(line));
    let offsets = document.sentences.iter().map(|sentence| sentence.span().start);
    let starts: Vec<_> = offsets.zip(lines.map(|(_, number)| number)).collect();
    sentences(section, &engine.read_parsed(document), &starts)
}

/// `starts` has the offsets in the reading's text at which lines begin, each with its number.
fn sentences(
    section: &Section,
    reading: &Reading,
    starts: &[(u32, u64)],
) -> Result<Vec<Parsed>, InputError> {
    let parsed = reading.parts().map_err(|cause| section.error(0, cause))?.map(|part| {
        let before = starts.partition_point(|&(offset, _)| offset <= part.start);
        Parsed {
            lines_in: starts[..before].last().map_or(0, |&(_, line)| line),
            text: part.text.to_owned(),
            clean: (part.clean.0 != part.text).then(|| part.clean.0.to_owned()),
            start: part.clean.1,
            tree: part.tree.clone(),
            substitutes: part
                .substitutes
                .into_iter()
                .map(|(chain, it)| (chain, it.clone()))
                .collect(),
        }
    });
    Ok(parsed.collect())
}
