//! Splits lines into cells.

/// As many columns as a spreadsheet has. What follows them is left as one more cell.
pub const MAX_CELLS: usize = 16_384;

#[derive(PartialEq)]
pub enum State {
    Complete,
    InQuotes,
    Broken,
}

/// A row in RFC 4180's quoting, gathered line by line.
pub struct QuotedRow {
    separator: char,
    pub cells: Vec<String>,
    /// The start of a quoted cell that goes on in the next line.
    open: Option<String>,
}

impl QuotedRow {
    pub fn new(separator: char) -> Self {
        Self { separator, cells: Vec::new(), open: None }
    }

    /// Takes the next line.
    pub fn feed(&mut self, mut rest: &str) -> State {
        loop {
            let (cell, after) = if let Some(mut cell) = self.open.take() {
                let Some((inside, after)) = rest.split_once('"') else {
                    self.open = Some(cell + rest + "\n");
                    return State::InQuotes;
                };
                cell.push_str(inside);
                if let Some(after) = after.strip_prefix('"') {
                    (self.open, rest) = (Some(cell + "\""), after);
                    continue;
                }
                (cell, after.trim_start_matches(' '))
            } else if let Some(inside) = rest.trim_start_matches(' ').strip_prefix('"') {
                (self.open, rest) = (Some(String::new()), inside);
                continue;
            } else {
                let (cell, after) = rest.split_at(rest.find(self.separator).unwrap_or(rest.len()));
                (cell.to_owned(), after)
            };
            self.cells.push(cell);
            match after.strip_prefix(self.separator) {
                Some(next) if self.cells.len() == MAX_CELLS => {
                    self.cells.push(next.to_owned());
                    return State::Complete;
                }
                Some(next) => rest = next,
                None if after.is_empty() => return State::Complete,
                None => return State::Broken,
            }
        }
    }
}

pub fn split_plain(line: &str, separator: char) -> Vec<String> {
    line.splitn(MAX_CELLS + 1, separator).map(str::to_owned).collect()
}

/// The cells of one line, with its quotes as plain text unless they are well formed.
pub fn split_line(line: &str, separator: char) -> Vec<String> {
    let mut row = QuotedRow::new(separator);
    if row.feed(line) == State::Complete { row.cells } else { split_plain(line, separator) }
}

/// The cells trimmed, without the empty ones at the end.
pub fn tidy(mut cells: Vec<String>) -> Vec<String> {
    for cell in cells.iter_mut().filter(|cell| cell.trim().len() < cell.len()) {
        *cell = cell.trim().to_owned();
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}
