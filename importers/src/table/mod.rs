//! The one reader of delimited tables, as publishers ship them and spreadsheets save them.
//!
//! Many tab-separated files do not quote at all, so a cell may simply begin
//! with a quotation mark. The `csv` crate never reports broken quoting, and
//! would swallow the rows after such a cell; here quotes count only where they
//! are well formed and the row comes out as wide as the table.

mod cells;
mod header;

use crate::input::{Input, InputError, Line, Lookahead, MAX_ROW_BYTES};
use cells::{MAX_CELLS, QuotedRow, State, split_line, split_plain, tidy};
pub use header::{folded, position};

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// Every row gets a copy of the header's names.
const MAX_HEADER_BYTES: usize = 256 << 10;
/// A quotation mark that is not closed within this many lines is taken for a stray one.
const MAX_ROW_LINES: usize = 1 << 20;

/// A row that is not empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// The line on which it begins.
    pub line: u64,
    /// Its cells, trimmed, without the empty ones at the end; or what is wrong with it.
    pub cells: Result<Vec<String>, String>,
}

/// A table being read. An error ends it; a [`Row`] with a fault does not.
pub struct Table {
    ahead: Lookahead,
    separator: char,
    header: Option<Vec<String>>,
    /// The number of cells in a full row, empty ones included.
    width: usize,
    /// No quote before this line is closed on a later one: knowing it keeps reading linear.
    unclosed_before: u64,
}

impl Table {
    /// Finds the separator and the header, the first line that `is_header`
    /// accepts, and skips any title above it. Without one, the rows begin at the
    /// first line that has several cells.
    pub fn open(input: Input, is_header: impl Fn(&[String]) -> bool) -> Result<Self, InputError> {
        Self::resume(Lookahead::new(input), is_header)
    }

    /// Like [`Table::open`], where some lines were looked at already.
    pub(crate) fn resume(
        mut ahead: Lookahead,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Self, InputError> {
        let as_header = |line: &str, separator| {
            let cells = split_line(line, separator);
            let (width, cells) = (cells.len(), tidy(cells));
            is_header(&cells).then_some((separator, width, cells))
        };
        ahead.skip(|line| line.trim().is_empty())?;
        let found = ahead.find(|line| SEPARATORS.iter().find_map(|&it| as_header(line, it)))?;
        let Some((index, (separator, width, header))) = found else {
            return Ok(Self::headerless(ahead));
        };
        if ahead
            .lines
            .drain(..=index)
            .next_back()
            .is_some_and(|it| it.text.len() > MAX_HEADER_BYTES)
        {
            let limit = MAX_HEADER_BYTES >> 10;
            return Err(ahead.input.error(format!("the header is over the limit of {limit} KiB")));
        }
        Ok(Self { ahead, separator, header: Some(header), width, unclosed_before: 0 })
    }

    fn headerless(mut ahead: Lookahead) -> Self {
        let (separator, width) = steadiest_shape(&ahead);
        let is_row = |line: &Line| tidy(split_line(&line.text, separator)).len() > 1;
        let titles = ahead.lines.iter().position(is_row).unwrap_or(0);
        ahead.lines.drain(..titles);
        Self { ahead, separator, header: None, width, unclosed_before: 0 }
    }

    /// The column names, if a header was found.
    pub fn header(&self) -> Option<&[String]> {
        self.header.as_deref()
    }

    /// For a table without a header, the cells of its first few lines, which are still to be read.
    pub fn preview(&self) -> impl Iterator<Item = Vec<String>> {
        let rows = self.ahead.lines.iter().map(|line| tidy(split_line(&line.text, self.separator)));
        rows.filter(|cells| !cells.is_empty())
    }

    /// The file, for placing errors.
    pub fn input(&self) -> &Input {
        &self.ahead.input
    }

    /// The next row that is neither empty nor a repeat of the header.
    pub fn next_row(&mut self) -> Result<Option<Row>, InputError> {
        while let Some(&Line { number: line, .. }) = self.ahead.get(0)? {
            let cells = self.take_cells()?.map(tidy).and_then(|cells| self.fitted(cells));
            if !cells.as_deref().is_ok_and(|cells| cells.is_empty() || self.header() == Some(cells))
            {
                return Ok(Some(Row { line, cells }));
            }
        }
        Ok(None)
    }

    fn fitted(&self, cells: Vec<String>) -> Result<Vec<String>, String> {
        let Self { width, separator, .. } = *self;
        match cells.len() {
            count if count > MAX_CELLS => {
                Err(format!("the row is over the limit of {MAX_CELLS} cells"))
            }
            count if count > width && self.header.is_some() => Err(format!(
                "the row has {count} cells but the header has {width}; put a cell that holds {separator:?} in quotes"
            )),
            _ => Ok(cells),
        }
    }

    /// Whether a line is a full row when its quotes are taken as plain text.
    fn is_plain_row(&self, index: usize) -> bool {
        self.ahead.lines[index].text.split(self.separator).count() == self.width
    }

    /// Uses up the lines of one row.
    fn take_cells(&mut self) -> Result<Result<Vec<String>, String>, InputError> {
        const BROKEN: &str = "a quotation mark is not closed, or not doubled inside a quoted cell";
        let is_plain = self.is_plain_row(0);
        let (cells, lines) = match self.quoted_row(is_plain)? {
            Some((cells, lines)) if cells.len() == self.width || !is_plain => (Ok(cells), lines),
            _ if is_plain || self.separator == '\t' => {
                (Ok(split_plain(&self.ahead.lines[0].text, self.separator)), 1)
            }
            _ => (Err(BROKEN.into()), 1),
        };
        self.ahead.lines.drain(..lines);
        Ok(cells)
    }

    /// The next row and its number of lines, if its quoting is well formed.
    fn quoted_row(&mut self, is_plain: bool) -> Result<Option<(Vec<String>, usize)>, InputError> {
        let mut row = QuotedRow::new(self.separator);
        let (mut lines, mut bytes) = (0, 0);
        loop {
            let Line { number, ref text } = self.ahead.lines[lines];
            (lines, bytes) = (lines + 1, bytes + text.len() + 1);
            let state = row.feed(text);
            if state == State::Complete {
                return Ok(Some((row.cells, lines)));
            }
            let goes_on = state == State::InQuotes
                && number >= self.unclosed_before
                && bytes <= MAX_ROW_BYTES
                && lines < MAX_ROW_LINES
                && self.ahead.get(lines)?.is_some()
                // Prose has commas, but two full lines of tabs are two rows.
                && !(self.separator == '\t' && is_plain && self.is_plain_row(lines));
            if !goes_on {
                self.unclosed_before = self.unclosed_before.max(number);
                return Ok(None);
            }
        }
    }
}

/// The separator and width on which most of the first lines agree.
fn steadiest_shape(ahead: &Lookahead) -> (char, usize) {
    let mut best = (0, SEPARATORS[0], 1);
    for separator in SEPARATORS {
        let widths = ahead.lines.iter().map(|line| split_line(&line.text, separator).len());
        let widths: Vec<_> = widths.filter(|&width| width > 1).collect();
        for &width in &widths {
            let votes = widths.iter().filter(|&&other| other == width).count();
            if votes > best.0 {
                best = (votes, separator, width);
            }
        }
    }
    (best.1, best.2)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row as `line:cell|cell`, or `line!` for a bad one.
    fn rows(text: &str) -> Vec<String> {
        let input = Input::new("f", std::io::Cursor::new(text.to_owned()), None).unwrap();
        let mut table = Table::open(input, |cells| cells == ["a", "b"]).unwrap();
        std::iter::from_fn(|| table.next_row().unwrap())
            .map(|Row { line, cells }| match cells {
                Ok(cells) => format!("{line}:{}", cells.join("|")),
                Err(_) => format!("{line}!"),
            })
            .collect()
    }

    #[test]
    fn titles_empty_rows_and_quoted_line_breaks() {
        let text = "My pairs;\r\n\r\n\"a\";b\r\n;\r\n\"x;\r\n\"\"y\"\"\"; z\r\na;b\r\n1,5;2\r\n";
        assert_eq!(rows(text), ["5:x;\n\"y\"|z", "8:1,5|2"]);
    }

    #[test]
    fn stray_quotes_swallow_nothing() {
        let text =
            "a\tb\n\"Go,\" he said\tx\ny\t\"open\nz\t12\"\n\"p\tq\"\n\"say \"\"hi\"\"\"\tr\n";
        let expected =
            ["2:\"Go,\" he said|x", "3:y|\"open", "4:z|12\"", "5:\"p|q\"", "6:say \"hi\"|r"];
        assert_eq!(rows(text), expected);
    }

    #[test]
    fn a_bad_row_spares_the_next() {
        assert_eq!(rows("a,b\n1,2,3\n\"x,y,z\n4,5\n\"6,7\",8"), ["2!", "3!", "4:4|5", "5:6,7|8"]);
    }

    #[test]
    fn a_row_past_a_limit_spares_the_next() {
        let wide = format!("a,b\n{}\n1,2", "x,".repeat(10 * MAX_CELLS));
        assert_eq!(rows(&wide), ["2!", "3:1|2"]);
        let unclosed = format!("a,b\n\"x{}1\",2", "\n".repeat(MAX_ROW_LINES));
        assert_eq!(rows(&unclosed), ["2!".into(), format!("{}:1\"|2", MAX_ROW_LINES + 2)]);
    }

    #[test]
    fn without_a_header_the_steadiest_separator_wins() {
        assert_eq!(rows("Title\nx, y\tz\nu\tv\t\t\nw\tq"), ["2:x, y|z", "3:u|v", "4:w|q"]);
    }
}
