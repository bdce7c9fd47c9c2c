//! Chinese lexicons, and the word similarities that Zhang et al. take from them.

pub(crate) mod antonyms;
pub mod cilin;
pub mod hownet;
pub mod open_wordnet;

use rte_syntax::rule::{Frames, RuleRelation};
use rustc_hash::FxHashMap;

use crate::input::{Input, InputError, Line};
use crate::{Item, Link, Record, Sense, Stream, Synset, Term};

/// The largest of these lexicons has 80,000 lines, and the longest line 6 kB.
const MAX_LINES: usize = 1_000_000;
const MAX_LINE_BYTES: usize = 64 << 10;

/// The lines that are neither empty nor comments, without the quotation marks that a spreadsheet adds.
fn lines(input: &mut Input) -> Result<Vec<Line>, InputError> {
    let mut lines = Vec::new();
    while let Some(text) = input.next_line()? {
        if text.len() > MAX_LINE_BYTES {
            let limit = MAX_LINE_BYTES >> 10;
            return Err(input.error(format!("the line is over the limit of {limit} KiB")));
        }
        if lines.len() == MAX_LINES {
            return Err(input.error(format!("the file is over the limit of {MAX_LINES} lines")));
        }
        if text.contains(char::is_alphanumeric) && !text.trim().starts_with('#') {
            lines
                .push(Line { number: input.line(), text: text.replace('"', "").trim().to_owned() });
        }
    }
    Ok(lines)
}

/// A word under any part of speech: a Chinese word has several, and lexicons and taggers differ.
fn term(word: &str) -> Term {
    Term { language: "zh".into(), ..Term::english(word, None) }
}

fn synset<'a>(number: u32, words: impl IntoIterator<Item = &'a str>, links: Vec<Link>) -> Synset {
    let sense = |word| Sense { term: term(word), share: 1.0, frames: Frames::empty() };
    Synset { number, senses: words.into_iter().map(sense).collect(), links }
}

fn hypernym(synset: u32) -> Link {
    Link { synset, relation: RuleRelation::Hypernym, strength: 1.0 }
}

/// These lexicons count no uses, so a word's senses get equal parts of `whole`.
fn shared_out(mut synsets: Vec<Synset>, whole: f32) -> Stream<'static> {
    let mut counts = FxHashMap::<Term, f32>::default();
    for sense in synsets.iter().flat_map(|synset| &synset.senses) {
        *counts.entry(sense.term).or_default() += 1.0;
    }
    for sense in synsets.iter_mut().flat_map(|synset| &mut synset.senses) {
        sense.share = whole / counts[&sense.term];
    }
    Box::new(synsets.into_iter().map(|synset| Ok(Record::Taken(Item::Synset(synset)))))
}
