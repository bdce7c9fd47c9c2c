//! `rte parse`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rte_importers::input::Input;
use rte_syntax::{Document, Layout, Parser, Tree, conllu};

use super::flags::{Common, Format};
use crate::engine::{MAX_TEXT_BYTES, Parsers, Unreadable};

/// Paragraphs are read this many bytes at a time, and parsed in groups of this many.
const BATCH_BYTES: usize = 1 << 20;
const GROUP: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// Plain text, or - for standard input; each paragraph becomes a document
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Take each line as a text of its own
    #[arg(long)]
    lines: bool,
    /// Print the trees that rules are matched against, in the rules' notation
    #[arg(long)]
    trees: bool,
}

pub fn run(args: Args, common: &Common) -> Result<()> {
    ensure!(common.format() == Format::Text, "`rte parse` writes CoNLL-U or trees, not JSON Lines");
    let mut input = Input::open(&args.file, common.encoding)?;
    let parsers = Parsers::new(&common.options())?;
    let (mut out, mut count) = (BufWriter::new(io::stdout().lock()), 0);
    let mut previous = None;
    loop {
        let (mut texts, mut chosen, mut bytes) = (Vec::new(), Vec::new(), 0);
        while bytes < BATCH_BYTES
            && let Some(text) = next_text(&mut input, args.lines)?
        {
            let parser = match (parsers.choose(&text), previous) {
                // A foreign quotation does not make its document unreadable.
                (Err(Unreadable::Language(_)), Some(parser)) if !args.lines => parser,
                (choice, _) => {
                    choice.map_err(|fault| input.error(fault.error("text").to_string()))?.1
                }
            };
            chosen.push(*previous.insert(parser));
            bytes += text.len();
            texts.push(text);
        }
        if texts.is_empty() {
            return Ok(out.flush()?);
        }
        let (mut groups, mut start) = (Vec::new(), 0);
        for run in chosen.chunk_by(|a, b| a.id() == b.id()).flat_map(|run| run.chunks(GROUP)) {
            groups.push((run[0], start, &texts[start..start + run.len()]));
            start += run.len();
        }
        let written = groups.into_par_iter().map(|(parser, start, group)| {
            if args.trees {
                trees(parser, group)
            } else {
                documents(parser, group, count + start + 1)
            }
        });
        written
            .collect::<io::Result<Vec<_>>>()?
            .iter()
            .try_for_each(|group| out.write_all(group))?;
        count += texts.len();
    }
}

/// CoNLL-U of the texts just as they are, numbered from `first`.
fn documents(parser: &Parser, texts: &[String], first: usize) -> io::Result<Vec<u8>> {
    let parses = parser.parse(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    let mut written = Vec::new();
    for ((sentences, text), number) in parses.into_iter().zip(texts).zip(first..) {
        let document = Document { text: text.clone(), sentences };
        conllu::write(&mut written, &document, &number.to_string())?;
    }
    Ok(written)
}

/// The trees of the texts laid out as the engine lays them out.
fn trees(parser: &Parser, texts: &[String]) -> io::Result<Vec<u8>> {
    let layouts: Vec<_> = texts.iter().map(|text| Layout::of(text)).collect();
    let parses = parser.parse(&layouts.iter().flat_map(Layout::pieces).collect::<Vec<_>>());
    let mut written = Vec::new();
    for tree in parses.iter().flatten().filter_map(Tree::of) {
        writeln!(written, "{tree}")?;
    }
    Ok(written)
}

/// The next line or paragraph that is not blank.
fn next_text(input: &mut Input, one_line: bool) -> Result<Option<String>> {
    let mut text = String::new();
    while let Some(line) = input.next_line()? {
        let blank = line.trim().is_empty();
        if !blank {
            text += if text.is_empty() { "" } else { "\n" };
            text += &line;
        }
        if text.len() > MAX_TEXT_BYTES {
            let part = if one_line { "line" } else { "paragraph" };
            let cause = format!("the {part} is over the limit of {MAX_TEXT_BYTES} bytes");
            return Err(input.error(cause).into());
        } else if !text.is_empty() && (blank || one_line) {
            break;
        }
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}
