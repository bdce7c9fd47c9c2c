//! A table of word pairs, such as a thesaurus: two words, and perhaps a score and a relation.

use rte_syntax::Pos;
use rte_syntax::rule::RuleRelation;

use crate::input::{InputError, Lookahead};
use crate::table::{Row, Table, position};
use crate::{Item, Record, Stream, Term, WordRule, stream};

/// A longer cell is prose, and the file is not a table of words.
const MAX_WORDS: usize = 8;
const MAX_CELL_BYTES: usize = 1000;

const LEFT: &str = "left word word1 w1 term term1 lhs from source";
const RIGHT: &str = "right word2 w2 term2 rhs to target synonym similar";
/// The names of a column of scores.
pub(crate) const SCORE: &str = "score confidence similarity sim weight probability";

const HINT: &str = " (no header names the columns `left` and `right`)";

/// The header of the tables that [`row`] writes.
pub const HEADER: &str = "left\tright\tscore\trelation";

/// Where each thing stands in a row.
struct Columns {
    left: usize,
    right: usize,
    score: Option<usize>,
    relation: Option<usize>,
    pos: Option<usize>,
    /// The most cells in a row.
    width: usize,
}

/// Reads a table whose pairs have `relation` unless they name one. A bad row is an error.
pub(crate) fn read<'a>(ahead: Lookahead, relation: RuleRelation) -> Result<Stream<'a>, InputError> {
    let mut table = Table::resume(ahead, |cells| Columns::named(cells).is_some())?;
    let named = table.header().and_then(Columns::named);
    let columns =
        named.unwrap_or_else(|| Columns::like(&table.preview().next().unwrap_or_default()));
    let hint = if table.header().is_some() { "" } else { HINT };
    Ok(stream(move || {
        let Some(Row { line, cells }) = table.next_row()? else { return Ok(None) };
        let record = cells.and_then(|cells| columns.record(&cells, relation));
        Ok(Some([record.map_err(|cause| table.input().error_at(Some(line), cause + hint))?]))
    }))
}

/// The row from which the same rule is read.
pub fn row(WordRule { left, right, relation, confidence, .. }: &WordRule) -> String {
    let cell = |Term { lemma, pos, .. }: &Term| match pos {
        Some(pos) => format!("{lemma}/{pos}"),
        None => lemma.to_string(),
    };
    format!("{}\t{}\t{confidence}\t{relation}", cell(left), cell(right))
}

impl Columns {
    fn named(header: &[String]) -> Option<Columns> {
        // "from, to, 0.3" is a pair of words.
        header.iter().all(|cell| score(cell).is_err()).then_some(Columns {
            left: position(header, LEFT)?,
            right: position(header, RIGHT)?,
            score: position(header, SCORE),
            relation: position(header, "relation"),
            pos: position(header, "pos"),
            width: usize::MAX,
        })
    }

    /// Without a header: two words, then a score or a relation or both, as in the first row.
    fn like(first: &[String]) -> Columns {
        let relation = (2..first.len()).find(|&at| relation(&first[at]).is_ok());
        let score = (2..first.len()).find(|&at| Some(at) != relation);
        let width = 2 + relation.iter().chain(&score).count();
        Columns { left: 0, right: 1, score, relation, pos: None, width }
    }

    fn record(&self, cells: &[String], usual: RuleRelation) -> Result<Record, String> {
        let cell =
            |at: Option<usize>| Some(cells.get(at?)?.as_str()).filter(|cell| !cell.is_empty());
        if cell(Some(0)).is_some_and(|first| first.starts_with("# ")) {
            return Ok(Record::Skipped("comments"));
        }
        let words = cell(Some(self.left)).zip(cell(Some(self.right)));
        let Some((left, right)) = words.filter(|_| cells.len() <= self.width) else {
            return Err("expected a rule with an arrow (=>), or a row like `sofa,couch,0.9`".into());
        };
        let confidence = self.score.map(|at| score(cell(Some(at)).unwrap_or_default()));
        let relation = cell(self.relation).map_or(Ok(usual), relation)?;
        if relation.is_grammar() {
            return Err(format!("`{relation}` is not a relation between words"));
        }
        let pos = cell(self.pos).map(part_of_speech).transpose()?;
        let words = [term(left, pos)?, term(right, pos)?];
        let rule = WordRule::new(words, relation, confidence.transpose()?.unwrap_or(1.0));
        Ok(if rule.left.lemma.is_empty() || rule.right.lemma.is_empty() {
            Record::Skipped("pairs with a bare sign for a word")
        } else if rule.left == rule.right {
            Record::Skipped("pairs of a word with itself")
        } else {
            Record::Taken(Item::Words(rule))
        })
    }
}

/// `bank`, or `bank/NOUN`.
fn term(cell: &str, pos: Option<Pos>) -> Result<Term, String> {
    if cell.len() > MAX_CELL_BYTES || cell.split_whitespace().nth(MAX_WORDS).is_some() {
        return Err(format!(
            "a cell has more than {MAX_WORDS} words or {MAX_CELL_BYTES} bytes: is this a table of word pairs?"
        ));
    }
    let is_tag = |tag: &str| tag.len() > 1 && tag.bytes().all(|byte| byte.is_ascii_uppercase());
    let tagged = cell.rsplit_once('/').filter(|(_, tag)| is_tag(tag));
    Ok(match tagged.and_then(|(word, tag)| Some((word, tag.parse::<Pos>().ok()?))) {
        Some((word, own)) => Term::english(word, own),
        None => Term::english(cell, pos),
    })
}

fn part_of_speech(name: &str) -> Result<Pos, String> {
    name.parse()
        .map_err(|_| format!("`{name:.40}` is not a part of speech, such as NOUN, VERB or ADJ"))
}

/// A relation by its name, or an error that lists the usual ones.
pub fn relation(name: &str) -> Result<RuleRelation, String> {
    const USUAL: &str =
        "synonym, hypernym, instance, derivation, entailment, cause, antonym, similar";
    name.parse().map_err(|_| format!("`{name:.40}` is not a relation; there are: {USUAL}"))
}

/// A number from 0 to 1, with a decimal point or comma.
pub(crate) fn score(text: &str) -> Result<f32, String> {
    let number = text.parse().or_else(|_| text.replace(',', ".").parse()).ok();
    let number = number.filter(|number| (0.0..=1.0).contains(number));
    number.ok_or_else(|| format!("expected a score from 0 to 1, not `{text:.40}`"))
}
