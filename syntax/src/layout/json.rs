//! JSON records as statements whose spans point at their fields.

use std::ops::Range;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::Block;
use super::records::{Field, Statements, words};
use super::traced::{Traced, span};
use crate::lists::among_any_case;

/// The keys whose value names the record.
const NAMES: &str = "name title full_name fullName";
/// A longer name or key makes no phrase for the fields under it.
const LONGEST_OWNER: usize = 100;

/// The statements of a stretch of `text` that is an object or an array, or has one on each line.
pub fn blocks(text: &str, range: Range<usize>) -> Option<Vec<Block>> {
    let mut statements = Statements::default();
    let mut record = |source: &str, start: usize| {
        let json =
            source.trim_start_matches(|mark: char| mark.is_whitespace() || mark == '\u{feff}');
        let start = start + source.len() - json.len();
        // A comment would hide its words, and `string` knows the lengths of standard escapes only.
        let options = ParseOptions {
            allow_comments: false,
            allow_extended_string_escapes: false,
            ..ParseOptions::default()
        };
        json.starts_with(['{', '[']).then_some(())?;
        let value = parse_to_ast(json, &CollectOptions::default(), &options).ok()?.value?;
        let field = Field { name: "", owner: "", origin: span(start..start + json.len()) };
        Walk { json, start, statements: &mut statements }.value(&value, field);
        Some(())
    };
    let (source, mut end) = (&text[range.clone()], range.start);
    record(source, range.start).or_else(|| {
        source.split_inclusive('\n').try_for_each(|line| {
            end += line.len();
            if line.trim().is_empty() { Some(()) } else { record(line, end - line.len()) }
        })
    })?;
    Some(statements.blocks)
}

struct Walk<'a> {
    json: &'a str,
    /// Where `json` stands in the original.
    start: usize,
    statements: &'a mut Statements,
}

impl Walk<'_> {
    fn value(&mut self, value: &Value, field: Field) {
        match value {
            Value::Object(object) => self.object(object, field),
            Value::Array(array) => self.array(&array.elements, field),
            Value::BooleanLit(flag) => self.statements.flag(field, flag.value),
            _ => {
                self.scalar(value).iter().for_each(|text| self.statements.value(field, text, false))
            }
        }
    }

    fn object(&mut self, object: &Object, field: Field) {
        let name = object.properties.iter().enumerate().find_map(|(at, property)| {
            let name = &property.value.as_string_lit()?.value;
            (among_any_case(NAMES, property.name.as_str()) && name.len() <= LONGEST_OWNER)
                .then_some((at, name))
        });
        let described = match field {
            _ if field.name.len() + field.owner.len() > LONGEST_OWNER => String::new(),
            Field { name: "", owner, .. } => owner.to_owned(),
            Field { name, owner: "", .. } => format!("the {}", words(name)),
            Field { name, owner, .. } => format!("the {} of {owner}", words(name)),
        };
        for (at, property) in object.properties.iter().enumerate() {
            let origin = span(self.start + property.start()..self.start + property.end());
            let own = Field { name: property.name.as_str(), owner: &described, origin };
            let own = match name {
                // {"author": {"name": "Ann"}} says that the author is Ann.
                Some((naming, _)) if naming == at && !field.name.is_empty() => {
                    Field { origin, ..field }
                }
                Some((naming, name)) if naming != at => Field { owner: name, ..own },
                _ => own,
            };
            self.value(&property.value, own);
        }
    }

    fn array(&mut self, elements: &[Value], field: Field) {
        let (mut list, mut items) = (Traced::default(), Vec::new());
        for element in elements {
            match self.scalar(element) {
                Some(item) if !field.name.is_empty() && !item.text().ends_with('.') => {
                    items.push(item)
                }
                _ => {
                    let origin = span(self.start + element.start()..self.start + element.end());
                    self.value(element, Field { origin, ..field });
                }
            }
        }
        for (at, item) in items.iter().enumerate() {
            let separator = if at + 1 == items.len() { " and " } else { ", " };
            list.push(if at == 0 { "" } else { separator }, field.origin);
            list.append(item);
        }
        self.statements.value(field, &list, true);
    }

    /// A number or a string.
    fn scalar(&self, value: &Value) -> Option<Traced> {
        let mut text = Traced::default();
        match value {
            Value::NumberLit(number) => text.copy(number.value, self.start + value.start()),
            Value::StringLit(string) => text = self.string(&string.value, value.start() + 1)?,
            _ => return None,
        }
        Some(text)
    }

    /// The letters of the string that is written from `at` on. Each escape stands for what it spells.
    fn string(&self, letters: &str, mut at: usize) -> Option<Traced> {
        let mut text = Traced::default();
        for letter in letters.chars() {
            let length = match self.json.as_bytes().get(at..at + 2)? {
                b"\\u" => 6 * letter.len_utf16(),
                [b'\\', _] => 2,
                _ => letter.len_utf8(),
            };
            // A span that is not on the boundaries of letters is never handed out.
            self.json.get(at..at + length)?;
            let origin = span(self.start + at..self.start + at + length);
            text.push(letter.encode_utf8(&mut [0; 4]), origin);
            at += length;
        }
        Some(text)
    }
}
