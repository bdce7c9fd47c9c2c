//! The parts of a text.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::columns::take_id;

/// A verdict repeats an id with each piece of evidence.
const MAX_ID_BYTES: usize = 2000;

/// A part of a text, such as one result of a retriever.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    /// Its own id, or else its position from 0.
    pub id: String,
    /// Its text.
    pub text: String,
}

/// A text as JSON gives it: a string, or a list of strings or of `{"id", "text"}`.
pub fn passages(text: Value) -> Result<Vec<Passage>, String> {
    let items = match text {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        single => vec![single],
    };
    let passages: Option<Vec<_>> = items.into_iter().enumerate().map(passage).collect();
    let passages = passages
        .ok_or(r#"the text must be a string, or a list of strings or of {"id", "text"} objects"#)?;
    if passages.iter().any(|passage| passage.id.len() > MAX_ID_BYTES) {
        return Err(format!("a passage's id is over the limit of {MAX_ID_BYTES} bytes"));
    }
    Ok(passages)
}

fn passage((position, item): (usize, Value)) -> Option<Passage> {
    let (id, text) = match item {
        Value::Object(mut fields) => (take_id(&mut fields), fields.remove("text")?),
        text => (None, text),
    };
    let Value::String(text) = text else { return None };
    Some(Passage { id: id.unwrap_or_else(|| position.to_string()), text })
}
