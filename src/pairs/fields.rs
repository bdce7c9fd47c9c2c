//! A row of any format, as named JSON values.

use std::iter::once;

use rte_importers::input::GARBLED;
use serde_json::{Map, Value};

pub type Fields = Map<String, Value>;

/// About how much memory they take.
pub fn bytes(fields: &Fields) -> usize {
    pieces(fields).map(|piece| size_of::<Value>() + piece.len()).sum()
}

/// Whether any was read from bytes that are not text.
pub fn is_garbled(fields: &Fields) -> bool {
    pieces(fields).any(|piece| piece.contains(GARBLED))
}

/// Each name and each value in some fields, at any depth; empty for a value that is no string.
fn pieces(fields: &Fields) -> Box<dyn Iterator<Item = &str> + '_> {
    fn within(value: &Value) -> Box<dyn Iterator<Item = &str> + '_> {
        match value {
            Value::Object(fields) => Box::new(once("").chain(pieces(fields))),
            Value::Array(items) => Box::new(once("").chain(items.iter().flat_map(within))),
            single => Box::new(once(single.as_str().unwrap_or_default())),
        }
    }
    Box::new(fields.iter().flat_map(|(name, value)| once(name.as_str()).chain(within(value))))
}
