//! The XML of the RTE challenges and RITE (`<pair>`), and of FraCaS (`<problem>`).
//! A row's attributes and child elements are its fields.

use quick_xml::events::{BytesStart, Event};
use rte_importers::input::{Input, InputError, Xml};
use serde_json::Value;

use super::{Fields, Format, Record};

pub(super) struct PairXml {
    xml: Xml,
    has_rows: bool,
}

impl PairXml {
    pub(super) fn new(input: Input) -> Self {
        Self { xml: Xml::new(input), has_rows: false }
    }

    /// Reads to the end of the row that `start` opened.
    fn read_row(&mut self, start: &BytesStart) -> Result<Result<Fields, String>, InputError> {
        let as_fields =
            |all: Vec<(_, String)>| all.into_iter().map(|(name, it)| (name, it.into())).collect();
        let mut fields = Xml::attributes(start).map(as_fields);
        let (row_depth, mut buffer, mut text) = (self.xml.depth(), Vec::new(), String::new());
        while self.xml.depth() >= row_depth {
            match self.xml.next(&mut buffer)? {
                Event::Start(_) if self.xml.depth() == row_depth + 1 => text.clear(),
                Event::Text(part) => text += &part.xml10_content(),
                Event::CData(part) => text += &part.xml10_content(),
                Event::GeneralRef(name) => {
                    match Xml::unescaped(&format!("&{};", name.xml10_content())) {
                        Ok(character) => text += &character,
                        Err(cause) => fields = Err(cause),
                    }
                }
                Event::End(child) if self.xml.depth() == row_depth => {
                    if let Ok(fields) = &mut fields {
                        append(fields, child.local_name().as_ref(), text.trim());
                    }
                }
                _ => {}
            }
        }
        Ok(if start.local_name().as_ref() == "problem" { fields.map(from_fracas) } else { fields })
    }
}

impl Format for PairXml {
    fn next_record(&mut self) -> Result<Option<Record>, InputError> {
        let is_row = |start: &BytesStart| matches!(start.local_name().as_ref(), "pair" | "problem");
        let mut buffer = Vec::new();
        loop {
            self.xml.input().begin_row();
            match self.xml.next(&mut buffer)? {
                Event::Start(start) if is_row(&start) => {
                    self.has_rows = true;
                    let line = self.xml.input().line();
                    return Ok(Some(Record { line, fields: self.read_row(&start)? }));
                }
                Event::Eof if self.has_rows => return Ok(None),
                Event::Eof => {
                    let cause = "the XML has no <pair> or <problem> elements";
                    return Err(self.xml.input().error_at(None, cause));
                }
                _ => {}
            }
        }
    }
}

/// Repeated elements, such as the premises of one problem, make one text.
fn append(fields: &mut Fields, name: &str, text: &str) {
    match fields.get_mut(name) {
        Some(Value::String(earlier)) => earlier.extend([" ", text]),
        _ => drop(fields.insert(name.to_owned(), text.into())),
    }
}

/// FraCaS wraps and indents its sentences, and its "no" is always a contradiction.
fn from_fracas(fields: Fields) -> Fields {
    let convert = |(name, value): (String, Value)| match (name.as_str(), value.as_str()) {
        ("fracas_answer", Some("no")) => ("label".into(), "contradiction".into()),
        ("fracas_answer", _) => ("label".into(), value),
        (_, text) => {
            let words: Vec<_> = text.unwrap_or_default().split_whitespace().collect();
            (name, words.join(" ").into())
        }
    };
    fields.into_iter().map(convert).collect()
}
