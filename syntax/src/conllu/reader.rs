//! From lines to a document.

use std::io::{self, BufRead, Read};

use super::block::Block;
use super::coreference::Chains;
use super::{Cause, Error, MAX_LINE_BYTES};
use crate::Document;

/// Reads a whole file as one document. The input is UTF-8, with or without a byte order mark.
pub fn read(input: impl BufRead) -> Result<Document, Error> {
    read_past(input, usize::MAX)
}

/// Like [`read`], but stops after the sentence that makes the text longer than `limit` bytes.
pub fn read_past(input: impl BufRead, limit: usize) -> Result<Document, Error> {
    let mut lines = Lines { input, number: 0, bytes: Vec::new() };
    let (mut document, mut chains) = (Document::default(), Chains::default());
    while document.text.trim_end().len() <= limit
        && let Some(block) = lines.block()?
    {
        block.append_to(&mut document, &mut chains)?;
    }
    document.text.truncate(document.text.trim_end().len());
    Ok(document)
}

struct Lines<R> {
    input: R,
    number: usize,
    bytes: Vec<u8>,
}

impl<R: BufRead> Lines<R> {
    /// The next sentence, with the comments before it.
    fn block(&mut self) -> Result<Option<Block>, Error> {
        let mut block = Block::default();
        loop {
            self.number += 1;
            let number = self.number;
            match self.line().map_err(|cause| cause.at(number))? {
                None => return Ok(Some(block).filter(|block| !block.is_empty())),
                Some("") if block.is_empty() => {}
                Some("") => return Ok(Some(block)),
                Some(text) => block.add(text, number).map_err(|cause| cause.at(number))?,
            }
        }
    }

    /// The next line, without white space at its ends.
    fn line(&mut self) -> Result<Option<&str>, Cause> {
        self.bytes.clear();
        let mut bounded = self.input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        match bounded.read_until(b'\n', &mut self.bytes)? {
            0 => Ok(None),
            _ if self.bytes.trim_ascii().contains(&b'\r') => Err(Cause::CarriageReturn),
            length if length > MAX_LINE_BYTES => Err(Cause::LongLine),
            _ => {
                let not_text = |_| io::Error::other("the line is not UTF-8");
                let text = str::from_utf8(&self.bytes).map_err(not_text)?;
                Ok(Some(text.trim_start_matches('\u{feff}').trim()))
            }
        }
    }
}
