//! HowNet in two files: a glossary that defines each word by sememes, and the tree of sememes.
//!
//! Words with one definition need not be synonyms ("two" and "three" have the same), so HowNet
//! gives no rules, only distances.

use std::collections::BTreeMap;

use rte_syntax::rule::RuleRelation;
use rustc_hash::FxHashMap;

use super::{hypernym, lines, shared_out, synset};
use crate::concept::nearness;
use crate::input::{Input, InputError, Line};
use crate::{Concept, Importer, Link, Stream, Synset};

/// `rte import hownet`
pub const IMPORTER: Importer = Importer {
    name: "hownet",
    about: "HowNet's glossary and its tree of sememes: two files, in either order",
    read: |path, context| {
        let first = context.text(path)?;
        let lone = || first.error_at(None, "name both HowNet's glossary and its file of sememes");
        let second = context.text(&context.next_file().ok_or_else(lone)?)?;
        read([first.held(), second.held()])
    },
};

// The constants of Liu and Li (2002): β, and δ, the similarity of a sememe to nothing.
const WEIGHTS: [f32; 4] = [0.5, 0.2, 0.17, 0.13];
const UNMATCHED: f32 = 0.2;

/// The parts of a definition after its first sememe. A synset's number is its part, then a serial.
#[derive(Clone, Copy)]
enum Part {
    /// `female|女`
    Plain = 1,
    /// `content=human|人`
    Relation,
    /// `#occupation|职位`
    Symbol,
}

/// No published definition has more than eight.
const MAX_TERMS: usize = 100;

const SERIAL_BITS: u32 = 28;
const FIRST_WORD: u32 = (Part::Symbol as u32 + 1) << SERIAL_BITS;

/// Numbers the sememes, and the other terms of definitions, as they are met.
#[derive(Default)]
struct Serials<'a>(FxHashMap<&'a str, u32>);

impl<'a> Serials<'a> {
    fn of(&mut self, name: &'a str) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(name).or_insert(next)
    }
}

fn read(mut files: [Input; 2]) -> Result<Stream<'static>, InputError> {
    let mut texts = [lines(&mut files[0])?, lines(&mut files[1])?];
    if texts[1].first().is_some_and(|line| sememe(&line.text).is_some()) {
        files.reverse();
        texts.reverse();
    }
    let mut serials = Serials::default();
    let mut synsets = hierarchy(&texts[0], &files[0], &mut serials)?;
    synsets.extend(glossary(&texts[1], &files[1], &mut serials)?);
    Ok(shared_out(synsets, 1.0))
}

/// A synset for each word, below its first sememe and linked to the other terms of its definition.
fn glossary<'a>(
    lines: &'a [Line],
    file: &Input,
    serials: &mut Serials<'a>,
) -> Result<Vec<Synset>, InputError> {
    let expected = "expected a word, its class and its definition: `医生 N human|人,*cure|医治`";
    if lines.is_empty() {
        return Err(file.error_at(None, "the file is empty"));
    }
    let defined = |(Line { number: line, text }, number): (&'a Line, u32)| {
        let (word, definition) = entry(text).ok_or_else(|| file.error_at(Some(*line), expected))?;
        let terms = definition.split(',').map(|term| term.trim_matches([' ', '{', '}']));
        if terms.clone().count() > MAX_TERMS {
            let cause = format!("the definition is over the limit of {MAX_TERMS} terms");
            return Err(file.error_at(Some(*line), cause));
        }
        let links = terms.enumerate().map(|(at, term)| match (at, serials.of(term)) {
            (0, serial) => hypernym(serial),
            (_, serial) => {
                let synset = (part(term) as u32) << SERIAL_BITS | serial;
                Link { synset, relation: RuleRelation::Similar, strength: 1.0 }
            }
        });
        Ok(synset(number, [word], links.collect()))
    };
    lines.iter().zip(FIRST_WORD..).map(defined).collect()
}

/// A synset without words for each sememe. Of two with one name, definitions mean the first.
fn hierarchy<'a>(
    lines: &'a [Line],
    file: &Input,
    serials: &mut Serials<'a>,
) -> Result<Vec<Synset>, InputError> {
    let expected = "expected a number, a sememe and its parent's number: `4 be|是 3`";
    let row = |Line { number: line, text }: &'a Line| {
        sememe(text).ok_or_else(|| file.error_at(Some(*line), expected))
    };
    let rows = lines.iter().map(row).collect::<Result<Vec<_>, _>>()?;
    if rows.is_empty() {
        return Err(file.error_at(None, "the file is empty"));
    }
    let names: FxHashMap<_, _> = rows.iter().map(|&(id, name, _)| (id, name)).collect();
    let mut synsets = BTreeMap::new();
    for (Line { number: line, .. }, (_, name, parent)) in lines.iter().zip(rows) {
        let unknown = || file.error_at(Some(*line), format!("no sememe has the number {parent}"));
        let (own, above) = (serials.of(name), serials.of(names.get(&parent).ok_or_else(unknown)?));
        let links = Vec::from_iter((own != above).then(|| hypernym(above)));
        synsets.entry(own).or_insert(synset(own, [], links));
    }
    Ok(synsets.into_values().collect())
}

/// A sememe's number, its name, and its parent's number.
fn sememe(text: &str) -> Option<(u32, &str, u32)> {
    let (id, rest) = text.split_once(char::is_whitespace)?;
    let (name, parent) = rest.rsplit_once(char::is_whitespace)?;
    Some((id.parse().ok()?, name.trim(), parent.parse().ok()?))
}

/// A word and its definition, which stand on either side of a class such as `N` or `ADJ`.
fn entry(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = text.split_once('\t').or_else(|| text.split_once(' '))?;
    let (class, definition) = rest.trim().split_once(char::is_whitespace)?;
    let is_class = class.bytes().all(|byte| byte.is_ascii_alphabetic());
    (is_class && !word.contains('|')).then_some((word.trim(), definition.trim()))
}

fn part(term: &str) -> Part {
    if term.starts_with(|first: char| !first.is_alphanumeric() && first != '(') {
        Part::Symbol
    } else if term.contains('=') {
        Part::Relation
    } else {
        Part::Plain
    }
}

/// The measure of Liu and Li, in which each part of a definition counts only as far as the parts
/// before it agree. The first sememes are compared by their distance, and the others by identity.
pub fn similarity(a: &Concept, b: &Concept) -> f32 {
    // Each word has a synset of its own, one link below its first sememe.
    let first =
        a.meeting(b).map_or(UNMATCHED, |(up, down)| nearness((up + down).saturating_sub(2)));
    let others = [Part::Plain, Part::Relation, Part::Symbol].map(|part| {
        let within = |term: &&u32| **term >> SERIAL_BITS == part as u32;
        let [ours, theirs] = [a, b].map(|concept| concept.similar.iter().filter(within));
        let shared = ours.clone().filter(|term| b.similar.contains(term)).count() as f32;
        let most = ours.count().max(theirs.count()) as f32;
        if most == 0.0 { 1.0 } else { (shared + UNMATCHED * (most - shared)) / most }
    });
    let products = [first].into_iter().chain(others).scan(1.0, |product, similarity| {
        *product *= similarity;
        Some(*product)
    });
    products.zip(WEIGHTS).map(|(product, weight)| product * weight).sum()
}
