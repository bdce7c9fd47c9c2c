//! One line of a `data.*` file, as wndb(5) describes it.

use std::str::SplitAsciiWhitespace;

use rte_syntax::Pos;
use rte_syntax::rule::{Frame, Frames};

use crate::{Sense, Term};

/// The four parts of the database: the ending of their files, and their part of speech.
pub const PARTS: [(&str, Pos); 4] =
    [("noun", Pos::Noun), ("verb", Pos::Verb), ("adj", Pos::Adj), ("adv", Pos::Adv)];

/// The format gives a count three digits at most.
const MAX_LIST: u32 = 999;

/// A synset as written.
pub struct Record {
    /// See [`synset_number`].
    pub number: u32,
    pub line: u64,
    pub lexicographer_file: u32,
    /// An adjective that is grouped around a more basic one.
    pub satellite: bool,
    pub members: Vec<Member>,
    pub pointers: Vec<Pointer>,
}

/// A word of a synset.
pub struct Member {
    /// As in sense keys and the index: lower case, with underscores.
    pub key: String,
    pub lexical_id: u32,
    pub sense: Sense,
}

/// A relation to another synset.
pub struct Pointer {
    pub symbol: String,
    pub target: u32,
    /// The members that it joins, unless it joins the synsets as a whole.
    pub members: Option<(usize, usize)>,
}

impl Record {
    /// Reads a line. Its senses' shares are not known yet.
    pub fn parse(text: &str, line: u64) -> Result<Record, String> {
        let (text, _gloss) = text.split_once('|').ok_or("the line ends before its gloss")?;
        let mut fields = Fields::new(text);
        let offset = fields.number("a synset offset", 10)?;
        let lexicographer_file = fields.number("a lexicographer file number", 10)?;
        let letter = fields.text("a part of speech")?;
        let number = synset_number(offset, letter)?;
        let (_, pos) = PARTS[part(number)];
        let mut members = fields.list("a word count", 16, |fields| Member::parse(fields, pos))?;
        let pointers = fields.list("a pointer count", 10, Pointer::parse)?;
        // Open English WordNet has verbs with no frames.
        if pos == Pos::Verb && fields.0.clone().next().is_some() {
            for (frame, only) in fields.list("a frame count", 10, frame)? {
                let named = (1..).zip(&mut members).filter(|(at, _)| only == 0 || only == *at);
                named.for_each(|(_, member)| member.sense.frames |= frame);
            }
        }
        let satellite = letter == "s";
        Ok(Record { number, line, lexicographer_file, satellite, members, pointers })
    }

    /// The synsets that pointers with this symbol lead to.
    pub fn targets<'a>(&'a self, symbol: &'a str) -> impl Iterator<Item = u32> + 'a {
        self.pointers.iter().filter(move |pointer| pointer.symbol == symbol).map(|to| to.target)
    }
}

impl Member {
    fn parse(fields: &mut Fields, pos: Pos) -> Result<Member, String> {
        let word = unmarked(fields.text("a word")?);
        let is_name = pos == Pos::Noun && word.starts_with(char::is_uppercase);
        let term = Term::english(&word, if is_name { Pos::Propn } else { pos });
        if term.lemma.is_empty() {
            return Err(format!("expected a word, found `{word:.20}`"));
        }
        Ok(Member {
            key: word.to_lowercase(),
            lexical_id: fields.number("a lexical id", 16)?,
            sense: Sense { term, share: 1.0, frames: Frames::empty() },
        })
    }
}

impl Pointer {
    fn parse(fields: &mut Fields) -> Result<Pointer, String> {
        let symbol = fields.text("a pointer symbol")?.to_owned();
        let offset = fields.number("a synset offset", 10)?;
        let target = synset_number(offset, fields.text("a part of speech")?)?;
        let ends = fields.number("a pointer's word numbers", 16)? as usize;
        let members = (ends >> 8).checked_sub(1).zip((ends & 0xff).checked_sub(1));
        Ok(Pointer { symbol, target, members })
    }
}

/// A verb frame, and the number of the one word that it is for, or 0.
/// Those from 36 on are Open English WordNet's.
fn frame(fields: &mut Fields) -> Result<(Frame, u32), String> {
    fields.text("`+`")?;
    let frame = match fields.number("a frame number", 10)? {
        1..=4 | 12 | 13 | 22 | 23 | 27 | 36..=39 => Frame::Intransitive,
        8..=11 | 15..=21 | 31 => Frame::Transitive,
        14 => Frame::Ditransitive,
        26 | 34 => Frame::Clause,
        5..=7 | 24 | 25 | 28..=30 | 32 | 33 | 35 => Frame::Open,
        other => return Err(format!("there is no verb frame {other}")),
    };
    Ok((frame, fields.number("a word number", 16)?))
}

/// Without the markers that say where an adjective may stand.
pub fn unmarked(text: &str) -> String {
    ["(a)", "(p)", "(ip)"].iter().fold(text.to_owned(), |text, marker| text.replace(marker, ""))
}

/// Offsets repeat from file to file, so a synset's number holds its place in [`PARTS`] too.
pub fn synset_number(offset: u32, letter: &str) -> Result<u32, String> {
    let part = match letter {
        "n" => 0,
        "v" => 1,
        "a" | "s" => 2,
        "r" => 3,
        _ => return Err(format!("expected a part of speech, found `{letter:.20}`")),
    };
    Ok(offset.checked_mul(4).ok_or("a synset offset is too large")? + part)
}

/// The place in [`PARTS`] of a synset's file.
pub fn part(number: u32) -> usize {
    number as usize % 4
}

/// The fields of a line; a fault says which one was expected.
pub struct Fields<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Fields<'a> {
    pub fn new(line: &'a str) -> Self {
        Fields(line.split_ascii_whitespace())
    }

    pub fn text(&mut self, what: &str) -> Result<&'a str, String> {
        self.0.next().ok_or_else(|| format!("expected {what}, but the line ends"))
    }

    pub fn number(&mut self, what: &str, radix: u32) -> Result<u32, String> {
        let text = self.text(what)?;
        u32::from_str_radix(text, radix).map_err(|_| format!("expected {what}, found `{text:.20}`"))
    }

    /// A count, then as many items.
    pub fn list<T>(
        &mut self,
        what: &str,
        radix: u32,
        item: impl Fn(&mut Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        match self.number(what, radix)? {
            count if count > MAX_LIST => Err(format!("{what} is over the limit of {MAX_LIST}")),
            count => (0..count).map(|_| item(self)).collect(),
        }
    }
}
