//! Rules between predicates: pairs of DIRT paths, and Berant's predicate files.
//!
//! A row is `left`, `right` and perhaps a score, and says that the left entails the right.

mod path;
mod phrase;
pub mod predicate;

use std::path::Path;

use rte_syntax::rule::Pattern;
use rustc_hash::FxHashMap;

use crate::input::InputError;
use crate::table::{Row, Table, position};
use crate::word_pairs::{SCORE, score};
use crate::{Context, Importer, Record, Stream, stream};
use path::Unreadable;

/// `rte import dirt`
pub const IMPORTER: Importer = Importer {
    name: "dirt",
    about: "Pairs of dependency paths with a score, or Berant's pairs of predicates",
    read,
};

/// After one of Berant's predicates, this swaps its arguments.
const REVERSED: &str = "@r@";
/// The confidence of a row without a score.
const UNSCORED: f32 = 0.5;
/// The most predicates whose reading is remembered.
const REMEMBERED: usize = 100_000;
const MAX_SIDE_BYTES: usize = 1000;
const ROW: &str = "expected two paths or predicates, and perhaps a score from 0 to 1";

/// What comes of `left => right`, whether it was imported or learned.
pub fn records(
    left: &Pattern,
    right: &Pattern,
    confidence: f32,
    context: &dyn Context,
) -> Result<Vec<Record>, InputError> {
    let (left, right) = (&predicate::ordered(left), &predicate::ordered(right));
    if left == right {
        return Ok(vec![Record::Skipped("pairs with one canonical form")]);
    }
    if context.opposed(left, right)? {
        return Ok(vec![Record::Skipped("pairs of opposites")]);
    }
    let rules = predicate::rules(left, right, confidence);
    if rules.is_empty() {
        return Ok(vec![Record::Skipped("pairs with different arguments")]);
    }
    Ok(rules.into_iter().map(|rule| Record::Taken(rule.into())).collect())
}

fn read<'a>(path: &Path, context: &'a dyn Context) -> Result<Stream<'a>, InputError> {
    let table = Table::open(context.text(path)?, |cells| Columns::named(cells).is_some())?;
    let columns = table.header().and_then(Columns::named);
    let mut reader = Reader { table, columns, context, phrases: FxHashMap::default() };
    Ok(stream(move || reader.table.next_row()?.map(|row| reader.row(row)).transpose()))
}

/// Where a header puts the sides and the score.
#[derive(Clone, Copy)]
struct Columns {
    sides: [usize; 2],
    score: Option<usize>,
}

impl Columns {
    fn named(header: &[String]) -> Option<Columns> {
        let left = position(header, "left lhs path1 premise")?;
        let right = position(header, "right rhs path2 hypothesis")?;
        Some(Columns { sides: [left, right], score: position(header, SCORE) })
    }
}

/// The sides of a row and its score. Without a header, they are its cells in that order.
fn parts(cells: &[String], columns: Option<Columns>) -> Result<([&str; 2], f32), String> {
    let cell = |at: usize| cells.get(at).map_or("", String::as_str);
    let filled: Vec<_> = cells.iter().map(String::as_str).filter(|it| !it.is_empty()).collect();
    let (sides, written) = match (columns, &filled[..]) {
        (Some(Columns { sides, score }), _) => (sides.map(cell), score.map(cell)),
        (None, &[left, right]) => ([left, right], None),
        (None, &[left, right, score]) => ([left, right], Some(score)),
        (None, _) => return Err(ROW.into()),
    };
    if sides.contains(&"") {
        return Err(ROW.into());
    }
    if sides.iter().any(|side| side.len() > MAX_SIDE_BYTES) {
        return Err(format!("a path or predicate is over the limit of {MAX_SIDE_BYTES} bytes"));
    }
    Ok((sides, written.map_or(Ok(UNSCORED), score)?))
}

struct Reader<'a> {
    table: Table,
    columns: Option<Columns>,
    context: &'a dyn Context,
    phrases: FxHashMap<String, Option<Pattern>>,
}

impl Reader<'_> {
    fn row(&mut self, Row { line, cells }: Row) -> Result<Vec<Record>, InputError> {
        let cells = cells.map_err(|cause| self.fault(line, cause))?;
        let (sides, score) = parts(&cells, self.columns).map_err(|it| self.fault(line, it))?;
        let [left, right] = sides.map(str::to_lowercase);
        // Swapping both sides says the same, so only the right one ever is.
        let swaps = left.ends_with(REVERSED) != right.ends_with(REVERSED);
        match (self.side(&left, line)?, self.side(&right, line)?) {
            (Ok(left), Ok(right)) => {
                let right = if swaps { predicate::swapped(right) } else { right };
                records(&left, &right, score, self.context)
            }
            (Err(reason), _) | (_, Err(reason)) => Ok(vec![Record::Skipped(reason)]),
        }
    }

    /// A predicate, or the reason to skip its row.
    fn side(&mut self, text: &str, line: u64) -> Result<Result<Pattern, &'static str>, InputError> {
        let text = text.trim_end_matches(REVERSED);
        if text.contains(['<', '>']) {
            return match path::predicate(text) {
                Ok(predicate) => Ok(Ok(predicate)),
                Err(Unreadable::Untranslatable) => {
                    Ok(Err("pairs with a path that has no counterpart"))
                }
                Err(Unreadable::Malformed) => Err(self.fault(
                    line,
                    format!("`{text:.80}` is not a path such as N:subj:V<buy>V:obj:N"),
                )),
            };
        }
        if self.phrases.len() >= REMEMBERED {
            self.phrases.clear();
        }
        if !self.phrases.contains_key(text) {
            self.phrases.insert(text.to_owned(), phrase::predicate(text, self.context)?);
        }
        Ok(self.phrases[text]
            .clone()
            .ok_or("pairs with a predicate that does not parse as a clause"))
    }

    fn fault(&self, line: u64, cause: impl ToString) -> InputError {
        self.table.input().error_at(Some(line), cause)
    }
}
