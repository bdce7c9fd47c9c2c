//! The blocks of a text that may be Markdown. What only looks like markup keeps its words.

use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::records::Statements;
use super::traced::{Traced, span};
use super::{Block, json};

/// Paragraphs, headings, list items and the statements of tables, in the order of the text.
pub fn blocks(text: &str) -> Vec<Block> {
    // A byte order mark would hide the markup of the first line.
    let source = text.trim_start_matches('\u{feff}');
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS;
    let mut events = Parser::new_ext(source, options).into_offset_iter();
    let mut reader = Reader { text, ..Reader::default() };
    let shift = |range: Range<usize>| {
        let mark = text.len() - source.len();
        range.start + mark..range.end + mark
    };
    // "[Ann]: Hello" has the form of a link's definition.
    for (_, definition) in events.reference_definitions().iter() {
        if !is_address(&definition.dest) {
            reader.copy(shift(definition.span.clone()));
            reader.end_block(false);
        }
    }
    while let Some((event, range)) = events.next() {
        if let Event::Start(tag) = &event
            && reader.takes_whole(tag, shift(range.clone()))
        {
            let end = Event::End(tag.to_end());
            events.find(|(event, own)| *event == end && own.end >= range.end);
        } else {
            reader.read(event, shift(range));
        }
    }
    reader.end_block(false);
    reader.blocks.sort_by_key(|block| block.text.origin(0..1).start);
    reader.blocks
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    blocks: Vec<Block>,
    open: Traced,
    header: Vec<Traced>,
    row: Vec<Traced>,
    statements: Statements,
}

impl Reader<'_> {
    /// Deals with an element and all that is in it, if it is code or no markup after all.
    fn takes_whole(&mut self, tag: &Tag, range: Range<usize>) -> bool {
        match tag {
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => self.fenced(language, range),
            Tag::Link { dest_url, .. } if !is_address(dest_url) => self.copy(range),
            // "2*3*4"
            Tag::Emphasis | Tag::Strong
                if self.text[..range.start].ends_with(char::is_alphanumeric)
                    && self.text[range.end..].starts_with(char::is_alphanumeric) =>
            {
                self.copy(range)
            }
            _ => return false,
        }
        true
    }

    /// Code is left out, unless it is JSON.
    fn fenced(&mut self, language: &str, range: Range<usize>) {
        self.end_block(false);
        match code(&self.text[range.clone()], language) {
            Some(code) if language.eq_ignore_ascii_case("json") => {
                let code = range.start + code.start..range.start + code.end;
                self.blocks.extend(json::blocks(self.text, code).unwrap_or_default());
            }
            Some(_) => {}
            None => self.copy(range),
        }
        self.end_block(false);
    }

    fn read(&mut self, event: Event, range: Range<usize>) {
        let source = &self.text[range.clone()];
        match event {
            // Backticks that open quotations: ``yes'' or ``no''.
            Event::Code(code) if code.contains("' ") => self.copy(range),
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                match source.find(&*text).filter(|_| !source.starts_with('&') || *source == *text) {
                    Some(at) => self.open.copy(&text, range.start + at),
                    None => self.open.push(&text, span(range)),
                }
            }
            Event::SoftBreak | Event::HardBreak => self.open.push("\n", span(range)),
            Event::Start(Tag::Item) => {
                self.end_block(false);
                // "1984. That was the year" is no item.
                let number = source.trim_start();
                let digits = number.bytes().take_while(u8::is_ascii_digit).count();
                if digits > 3 {
                    self.open.copy(&number[..=digits], range.end - number.len());
                    self.end_block(false);
                }
            }
            Event::End(TagEnd::TableCell) => self.row.push(take(&mut self.open)),
            Event::End(TagEnd::TableHead) => self.header = take(&mut self.row),
            Event::End(TagEnd::TableRow) => {
                self.statements.row(&self.header, &take(&mut self.row));
                self.blocks.append(&mut self.statements.blocks);
            }
            // An indented first line counts as code, but its paragraph goes on.
            Event::End(TagEnd::CodeBlock) => {}
            Event::Start(Tag::Paragraph) if self.open.whole().end as usize == range.start => {}
            Event::End(TagEnd::Heading(_)) => self.end_block(true),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }) => {}
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => {}
            Event::End(TagEnd::Paragraph) => self.end_block(is_bold(source.trim())),
            _ => self.end_block(false),
        }
    }

    fn copy(&mut self, range: Range<usize>) {
        self.open.copy(&self.text[range.clone()], range.start);
    }

    fn end_block(&mut self, is_heading: bool) {
        if !self.open.text().is_empty() {
            self.blocks.push(Block { text: take(&mut self.open), is_heading });
        }
    }
}

/// The lines between two fences. A row of tildes is more often a rule, and an open fence would
/// take all the rest, so neither holds code.
fn code(block: &str, language: &str) -> Option<Range<usize>> {
    let fence = if language.is_empty() { "```" } else { block.trim_start().get(..3)? };
    let (first, rest) = block.trim_end().split_once('\n')?;
    let (code, last) = rest.rsplit_once('\n').unwrap_or(("", rest));
    last.contains(fence).then(|| first.len() + 1..first.len() + 1 + code.len())
}

fn is_address(target: &str) -> bool {
    target.trim_end_matches('.').contains(['/', '.', '#', '@'])
}

/// Whether a paragraph is all in bold, as a heading is often written.
fn is_bold(paragraph: &str) -> bool {
    let inner = paragraph.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    inner.is_some_and(|inner| !inner.contains(['*', '\n']))
}
