//! Lines that can be looked at before they are used.

use std::collections::VecDeque;

use super::{Input, InputError, MAX_ROW_BYTES};

/// How many lines are searched for a header, or for what else tells a file's format.
const SEARCHED_LINES: usize = 30;

/// A line and its number from 1.
pub struct Line {
    pub number: u64,
    pub text: String,
}

/// A file, and the lines that were read from it but not yet used.
pub struct Lookahead {
    pub input: Input,
    pub lines: VecDeque<Line>,
}

impl Lookahead {
    pub fn new(input: Input) -> Lookahead {
        Lookahead { input, lines: VecDeque::new() }
    }

    /// The unused line at `index`, unless the file ends before it.
    pub fn get(&mut self, index: usize) -> Result<Option<&Line>, InputError> {
        while self.lines.len() <= index
            && let Some(text) = self.input.next_line()?
        {
            self.lines.push_back(Line { number: self.input.line(), text });
        }
        Ok(self.lines.get(index))
    }

    /// Uses the next line.
    pub fn pop(&mut self) -> Result<Option<Line>, InputError> {
        self.get(0)?;
        Ok(self.lines.pop_front())
    }

    /// Uses lines for as long as they pass a test.
    pub fn skip(&mut self, test: impl Fn(&str) -> bool) -> Result<(), InputError> {
        while self.get(0)?.is_some_and(|line| test(&line.text)) {
            self.lines.pop_front();
        }
        Ok(())
    }

    /// The index of the first of the next few lines of which `read` makes something, and that thing.
    pub fn find<T>(
        &mut self,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<(usize, T)>, InputError> {
        let (mut index, mut bytes) = (0, 0);
        while index < SEARCHED_LINES
            && bytes <= MAX_ROW_BYTES
            && let Some(Line { text, .. }) = self.get(index)?
        {
            if let Some(found) = read(text) {
                return Ok(Some((index, found)));
            }
            (index, bytes) = (index + 1, bytes + text.len());
        }
        Ok(None)
    }
}
