//! A corpus file as trees, a section at a time.

use std::path::Path;

use rayon::prelude::*;
use rte_importers::Context;
use rte_importers::input::{Boundary, InputError, Section, batch};
use rte_syntax::{Layout, Parser, Sentence, Tree, conllu};

use crate::MAX_TEXT_BYTES;

/// A section ends at the first blank line after this many bytes of text.
const SECTION_BYTES: usize = 8 << 10;
/// About how much longer a text is in CoNLL-U.
const CONLLU_EXPANSION: usize = 10;
/// Without a blank line, a section ends at the first line break after this many times its size.
const OVERRUN: usize = 16;
/// The sections that are read at once, for each thread.
const SECTIONS_PER_THREAD: usize = 32;

/// Calls `extract` with the trees of each section, in parallel, and `keep` with its results in order.
pub fn read<T: Send>(
    path: &Path,
    context: &dyn Context,
    extract: impl Fn(Vec<Tree>) -> T + Sync,
    mut keep: impl FnMut(T) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let input = context.text(path)?;
    let file = input.name().to_owned();
    let parser = (!conllu::is_name(path)).then(|| context.parser()).transpose()?;
    let size = SECTION_BYTES * if parser.is_some() { 1 } else { CONLLU_EXPANSION };
    let begins = |at: Boundary| at.bytes >= size * if at.after_blank { 1 } else { OVERRUN };
    let mut sections = input.sections(MAX_TEXT_BYTES, begins);
    let work = |section: &Section| {
        let sentences = match parser {
            Some(parser) => parse(parser, &section.text),
            None => annotated(&file, section)?,
        };
        Ok(extract(sentences.iter().filter_map(Tree::of).collect()))
    };
    let budget = size * SECTIONS_PER_THREAD * rayon::current_num_threads();
    loop {
        let sections = batch(&mut sections, budget, |section| section.text.len())?;
        if sections.is_empty() {
            return Ok(());
        }
        let found: Vec<_> = sections.par_iter().with_max_len(1).map(work).collect();
        found.into_iter().try_for_each(|found| keep(found?))?;
    }
}

fn parse(parser: &Parser, text: &str) -> Vec<Sentence> {
    let layout = Layout::of(text);
    layout.assemble(parser.parse(&layout.pieces().collect::<Vec<_>>()).into_iter())
}

fn annotated(file: &str, section: &Section) -> Result<Vec<Sentence>, InputError> {
    let placed = |conllu::Error { line, cause }| {
        InputError::new(file, cause).at(section.line + line as u64 - 1)
    };
    Ok(conllu::read(section.text.as_bytes()).map_err(placed)?.sentences)
}
