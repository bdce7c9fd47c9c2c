//! CSV and TSV files of pairs.

use rte_importers::input::{GARBLED, Input, InputError};
use rte_importers::table::{Row, Table};
use rustc_hash::FxHashSet;

use super::columns::Columns;
use super::{Annotation, Fields, Format, Record};

/// The one layout that is safe to assume without a header.
const HEADERLESS: [&str; 4] = ["id", "text", "hypothesis", "label"];

pub(super) struct PairTable {
    table: Table,
    /// A distinct name for each column.
    names: Vec<String>,
}

impl PairTable {
    /// Also turns the columns that were chosen by number into names. `garbled` is what to say of
    /// bytes that are not text.
    pub(super) fn open(
        input: Input,
        columns: &mut Columns,
        garbled: &str,
    ) -> Result<Self, InputError> {
        let table = Table::open(input, |cells| {
            cells.len() > 1
                && columns.text.is_named_in(cells)
                && columns.hypothesis.is_named_in(cells)
        })?;
        let widest = table.preview().map(|cells| cells.len()).max().unwrap_or(0);
        let names = match table.header() {
            Some(header) => distinct(header),
            None if columns.text.position().and(columns.hypothesis.position()).is_some() => {
                (0..widest).map(number).collect()
            }
            None if is_headerless(&table, columns) => HEADERLESS.map(String::from).into(),
            None => return Err(unrecognised(&table, columns, widest, garbled)),
        };
        for column in [&mut columns.text, &mut columns.hypothesis, &mut columns.label] {
            let is_name = column.chosen.as_ref().is_some_and(|chosen| names.contains(chosen));
            if let Some(name) = column.position().and_then(|at| names.get(at)).filter(|_| !is_name)
            {
                column.chosen = Some(name.clone());
            }
        }
        columns.check(&names).map_err(|cause| table.input().error_at(None, cause))?;
        Ok(Self { table, names })
    }

    fn fields(&self, cells: Vec<String>) -> Fields {
        let width = cells.len().max(self.names.len());
        let cells = cells.into_iter().chain(std::iter::repeat(String::new()));
        let name = |position| self.names.get(position).cloned().unwrap_or_else(|| number(position));
        (0..width).map(name).zip(cells.map(Into::into)).collect()
    }
}

impl Format for PairTable {
    fn next_record(&mut self) -> Result<Option<Record>, InputError> {
        let row = self.table.next_row()?;
        Ok(row.map(|Row { line, cells }| Record {
            line,
            fields: cells.map(|cells| self.fields(cells)),
        }))
    }
}

/// The name of a column that has none.
fn number(position: usize) -> String {
    (position + 1).to_string()
}

/// The header's names; a repeated one has its column's number added.
fn distinct(header: &[String]) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let name = |(position, name): (usize, &String)| match name.as_str() {
        "" => number(position),
        name if seen.insert(name.to_owned()) => name.to_owned(),
        name => format!("{name} (column {})", number(position)),
    };
    header.iter().enumerate().map(name).collect()
}

/// Whether the first row, and most after it, are a short id, two texts and a label.
fn is_headerless(table: &Table, columns: &Columns) -> bool {
    let fits = |cells: Vec<String>| match &cells[..] {
        [id, _, _, label] => {
            id.bytes().all(|byte| byte.is_ascii_graphic())
                && !matches!(columns.meanings.read(label), Annotation::Unreadable(_))
        }
        _ => false,
    };
    let fits: Vec<bool> = table.preview().map(fits).collect();
    fits.first() == Some(&true) && 2 * fits.iter().filter(|&&fits| fits).count() > fits.len()
}

/// The error for a table with no header; it lists the cells of the first full line.
fn unrecognised(table: &Table, columns: &Columns, widest: usize, garbled: &str) -> InputError {
    if table.preview().flatten().any(|cell| cell.contains(GARBLED)) {
        return table.input().error_at(None, garbled);
    }
    if table.preview().any(|cells| cells[0].starts_with('{')) {
        let cause = "this looks like JSON below other text, such as a comment or a code fence; remove that text";
        return table.input().error_at(None, cause);
    }
    let likeliest = table.preview().find(|cells| cells.len() == widest).unwrap_or_default();
    let cause = columns.check(&likeliest).err().unwrap_or_else(|| "no header was found".into());
    let hint = "Without a header, give --text-column and --hypothesis-column as numbers from 1";
    table.input().error_at(None, format!("{cause}. {hint}"))
}
