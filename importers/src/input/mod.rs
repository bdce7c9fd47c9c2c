//! The one way to open a text file: decompressed, decoded, checked, and with lines counted.

mod bytes;
mod error;
mod lookahead;
mod sections;
mod xml;

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub(crate) use bytes::decompressed;
pub use bytes::{Bytes, bytes, name};
pub use error::InputError;
pub(crate) use lookahead::{Line, Lookahead};
pub use sections::{Boundary, Section, batch};
pub use xml::Xml;

/// The most bytes in a line or row: room for a million characters, each escaped in JSON.
pub(crate) const MAX_ROW_BYTES: usize = 16 << 20;
/// The most bytes in a file that is held in memory; NOMLEX-plus has 8 million.
const MAX_HELD_BYTES: usize = 32 << 20;

/// What stands for bytes that are not text, after [`Input::mark_garbled`]. Unicode sets this code
/// point aside for a program's own use.
pub const GARBLED: &str = "\u{FDD0}";

const BINARY: &str = "a NUL byte is not text; save a workbook or a Parquet file as CSV, \
                      and for UTF-16 with no mark give --encoding utf-16le";

/// A text being read. As a [`BufRead`] it yields valid UTF-8 and never runs
/// ahead of the current line, so [`Input::error`] can place any parser's fault.
pub struct Input {
    name: String,
    source: BufReader<Bytes>,
    encoding: &'static Encoding,
    marks_garbled: bool,
    /// Whole characters of one line, of which `consumed` bytes were handed out.
    chunk: String,
    consumed: usize,
    line: u64,
    /// All the bytes that were handed out, and the counts past which a row and the file fail.
    total: u64,
    row_end: u64,
    file_end: u64,
}

impl Input {
    /// Opens a file, or standard input for `-`: plain, gzip, bzip2 or xz.
    /// A byte-order mark decides the encoding, else `encoding`, else it is UTF-8.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, InputError> {
        Self::new(&name(path), bytes(path)?, encoding)
    }

    /// Like [`Input::open`], for any bytes; errors call them `name`.
    pub fn new(
        name: &str,
        bytes: impl Read + Send + 'static,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, InputError> {
        let content =
            decompressed(Box::new(bytes)).map_err(|cause| InputError::new(name, cause))?;
        Self::plain(name, content, encoding)
    }

    /// Like [`Input::new`], for bytes that are not compressed.
    pub(crate) fn plain(
        name: &str,
        bytes: Bytes,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, InputError> {
        let (source, encoding) =
            bytes::decoded(bytes, encoding).map_err(|cause| InputError::new(name, cause))?;
        Ok(Self {
            name: name.to_owned(),
            source: BufReader::with_capacity(1 << 16, source),
            encoding,
            marks_garbled: false,
            chunk: String::new(),
            consumed: 0,
            line: 1,
            total: 0,
            row_end: u64::MAX,
            file_end: u64::MAX,
        })
    }

    /// Limits the size of the whole text, for a reader that holds all of it in memory.
    pub(crate) fn held(self) -> Self {
        Self { file_end: MAX_HELD_BYTES as u64, ..self }
    }

    /// Lets reading go on after bytes that are not text, for which it gives [`GARBLED`]. Returns
    /// what to say of a row that has any.
    pub fn mark_garbled(&mut self) -> String {
        self.marks_garbled = true;
        self.wrong_encoding()
    }

    /// What errors call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The line being read, or just read, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// An error at the current line.
    pub fn error(&self, cause: impl ToString) -> InputError {
        InputError::new(&self.name, cause).at(self.line)
    }

    /// An error at a given line, or about the whole file.
    pub fn error_at(&self, line: Option<u64>, cause: impl ToString) -> InputError {
        InputError { line, ..InputError::new(&self.name, cause) }
    }

    /// Makes reading fail if it passes 16 MiB before this is called again.
    pub fn begin_row(&mut self) {
        self.row_end = self.total + MAX_ROW_BYTES as u64;
    }

    /// The next line without its LF, CRLF or CR, or `None` at the end.
    pub fn next_line(&mut self) -> Result<Option<String>, InputError> {
        self.begin_row();
        let mut line = String::new();
        while !line.ends_with(['\n', '\r']) && !self.peek()?.is_empty() {
            line.push_str(self.rest());
            self.consume(self.rest().len());
        }
        if line.is_empty() {
            return Ok(None);
        }
        line.truncate(line.trim_end_matches(['\n', '\r']).len());
        Ok(Some(line))
    }

    /// The start of the unread text, at most to the end of its line; empty at the end.
    pub fn peek(&mut self) -> Result<&str, InputError> {
        match self.fill_buf() {
            Ok(_) => Ok(self.rest()),
            Err(cause) => Err(self.error(cause)),
        }
    }

    fn rest(&self) -> &str {
        self.chunk.get(self.consumed..).unwrap_or_default()
    }

    fn next_chunk(&mut self) -> io::Result<()> {
        let buffered = self.source.fill_buf()?;
        if buffered.is_empty() {
            return Ok(());
        }
        self.line += u64::from(self.chunk.ends_with(['\n', '\r']));
        let length = memchr::memchr2(b'\n', b'\r', buffered).map_or(buffered.len(), |end| end + 1);
        let mut bytes = std::mem::take(&mut self.chunk).into_bytes();
        self.consumed = 0;
        bytes.clear();
        bytes.extend_from_slice(&buffered[..length]);
        self.source.consume(length);

        // Neither a character nor a CRLF may be cut in two.
        while bytes.last() != Some(&b'\n') && bytes.len() < length + 4 {
            let Some(&next) = self.source.fill_buf()?.first() else { break };
            let after_return = bytes.last() == Some(&b'\r');
            let belongs = if after_return { next == b'\n' } else { next & 0xC0 == 0x80 };
            if !belongs {
                break;
            }
            bytes.push(next);
            self.source.consume(1);
        }
        self.chunk = self.text_of(bytes).map_err(io::Error::other)?;
        Ok(())
    }

    fn text_of(&self, bytes: Vec<u8>) -> Result<String, String> {
        let has_nul = bytes.contains(&0);
        if has_nul && (self.line == 1 || !self.marks_garbled) {
            return Err(BINARY.into());
        }
        // A converter marks bad bytes with U+FFFD, which only a Unicode file can hold itself.
        let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding);
        let is_sound = |text: &str| is_unicode || !text.contains('\u{FFFD}');
        let lossy = match String::from_utf8(bytes) {
            Ok(text) if !has_nul && is_sound(&text) => return Ok(text),
            _ if !self.marks_garbled => return Err(self.wrong_encoding()),
            Ok(text) => text,
            Err(fault) => String::from_utf8_lossy(fault.as_bytes()).into_owned(),
        };
        Ok(lossy.replace(['\0', '\u{FFFD}'], GARBLED))
    }

    fn wrong_encoding(&self) -> String {
        let encoding = self.encoding.name();
        format!(
            "this is not {encoding} text; name its encoding with --encoding (such as windows-1252 or gbk)"
        )
    }
}

fn over_limit(what: &str, bytes: usize) -> io::Error {
    io::Error::other(format!("the {what} is over the limit of {} MiB", bytes >> 20))
}

impl BufRead for Input {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.total > self.row_end {
            return Err(over_limit("row", MAX_ROW_BYTES));
        }
        if self.total > self.file_end {
            return Err(over_limit("file", MAX_HELD_BYTES));
        }
        if self.consumed >= self.chunk.len() {
            self.next_chunk()?;
        }
        Ok(&self.chunk.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
        self.total += amount as u64;
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn lines(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Vec<String>, InputError> {
        let mut input = Input::new("f", Cursor::new(bytes.to_vec()), encoding)?;
        std::iter::from_fn(|| input.next_line().transpose()).collect()
    }

    #[test]
    fn every_form_gives_the_same_lines() {
        let marked = "\u{FEFF}é\r\n\r\nb";
        let mut forms = vec![marked.into(), "é\r\rb\r".into(), "é\n\nb\n".into()];
        forms.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        forms.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        let packers: [fn(&'static [u8]) -> Bytes; 3] = [
            |part| Box::new(flate2::read::GzEncoder::new(part, Default::default())),
            |part| Box::new(bzip2::read::BzEncoder::new(part, Default::default())),
            |part| Box::new(liblzma::read::XzEncoder::new(part, 1)),
        ];
        for pack in packers {
            // As `cat` joins two compressed files.
            let ((first, second), mut packed) = (marked.as_bytes().split_at(7), Vec::new());
            pack(first).chain(pack(second)).read_to_end(&mut packed).unwrap();
            forms.push(packed);
        }
        for form in forms {
            assert_eq!(lines(&form, None).unwrap(), ["é", "", "b"]);
        }
        assert_eq!(lines(b"\xE9", Some(encoding_rs::WINDOWS_1252)).unwrap(), ["é"]);
        assert_eq!(lines(b"BZ123", None).unwrap(), ["BZ123"]);
        assert!(lines(b"", None).unwrap().is_empty());
    }

    #[test]
    fn bad_bytes_are_placed_and_never_replaced() {
        for encoding in [None, Some(encoding_rs::GBK)] {
            let error = lines(b"one\ntwo \xFF\n", encoding).unwrap_err().to_string();
            assert!(error.starts_with("f, line 2: ") && error.contains("--encoding"), "{error}");
        }
        assert_eq!(lines("\u{FFFD}".as_bytes(), None).unwrap(), ["\u{FFFD}"]);
        assert_eq!(lines(b"\xFF\xFE\xFD\xFF", None).unwrap(), ["\u{FFFD}"]);
    }

    #[test]
    fn a_long_line_is_whole_and_an_endless_one_is_refused() {
        let line = "语".repeat(100_000);
        assert_eq!(lines(line.as_bytes(), None).unwrap(), [line]);
        let error = Input::new("f", io::repeat(b'a'), None).unwrap().next_line().unwrap_err();
        assert!(error.cause.contains("16 MiB"));
    }

    #[test]
    fn a_held_file_has_an_end() {
        let mut input = Input::new("f", io::repeat(b'a'), None).unwrap().held();
        let error = io::copy(&mut input, &mut io::sink()).unwrap_err();
        assert_eq!(error.to_string(), "the file is over the limit of 32 MiB");
    }
}
