//! Text as it comes, cut into clean sentences for the parser.
//!
//! JSON or Markdown gives blocks. Each is cleaned, cut at the line breaks that end something, and
//! cut again at the sure ends of sentences. Every byte remembers its place in the original.

mod case;
mod cleaning;
mod json;
mod lines;
mod markdown;
mod records;
mod sentences;
mod traced;
mod words;

use crate::{Sentence, Span};
use traced::{Traced, span};

/// The clean text of a document, in pieces that are parsed each by itself.
///
/// Later stages read word order and adjacency from spans, so those point into the clean text
/// until [`Layout::original`] takes them back.
///
/// ```
/// let text = "# Results\nSales **rose** by\n5%.[1] Dr. Lee left.";
/// let layout = rte_syntax::Layout::of(text);
/// assert!(layout.pieces().eq(["Results", "Sales rose by 5%.", "Dr. Lee left."]));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Layout {
    clean: Traced,
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    span: Span,
    is_heading: bool,
}

/// A paragraph, a heading, an item or a statement.
struct Block {
    text: Traced,
    is_heading: bool,
}

impl Layout {
    /// Lays out plain text, Markdown or JSON, in linear time. Spans have 32 bits, so the clean
    /// text must be under 4 GiB.
    pub fn of(text: &str) -> Layout {
        let mut layout = Layout::default();
        for block in json::blocks(text, 0..text.len()).unwrap_or_else(|| markdown::blocks(text)) {
            let clean = cleaning::clean(block.text);
            for run in lines::runs(&clean) {
                for sentence in sentences::split(&clean.text()[run.clone()]) {
                    let piece = clean.trimmed(run.start + sentence.start..run.start + sentence.end);
                    layout.add(&case::recased(lines::unwrapped(piece)), block.is_heading);
                }
            }
        }
        layout
    }

    fn add(&mut self, piece: &Traced, is_heading: bool) {
        if piece.text().contains(char::is_alphanumeric) {
            let (start, length) = (self.clean.text().len(), piece.text().len());
            self.pieces.push(Piece { span: span(start..start + length), is_heading });
            self.clean.append(piece);
            self.clean.push("\n", piece.origin(length - 1..length));
        }
    }

    /// The pieces in order, each with a word at least. One is rarely more than a sentence.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = &str> {
        self.pieces.iter().map(|piece| piece.span.of(self.clean.text()))
    }

    /// Takes a parse for each piece, and gives their sentences with spans into the clean text.
    pub fn assemble(&self, parses: impl Iterator<Item = Vec<Sentence>>) -> Vec<Sentence> {
        let mut all = Vec::with_capacity(self.pieces.len());
        for (piece, mut sentences) in self.pieces.iter().zip(parses) {
            for token in sentences.iter_mut().flat_map(|sentence| &mut sentence.tokens) {
                token.span.start += piece.span.start;
                token.span.end += piece.span.start;
            }
            all.append(&mut sentences);
        }
        all
    }

    /// The clean text, into which the spans of its sentences point.
    pub fn text(&self) -> &str {
        self.clean.text()
    }

    /// The stretch of the original that a stretch of the clean text came from.
    pub fn original(&self, span: Span) -> Span {
        self.clean.origin(span.start as usize..span.end as usize)
    }

    /// Whether a stretch of the clean text begins in a heading.
    pub fn is_heading(&self, span: Span) -> bool {
        let at = self.pieces.partition_point(|piece| piece.span.end <= span.start);
        self.pieces.get(at).is_some_and(|piece| piece.is_heading)
    }
}
