//! NOMLEX's notation: lists such as `(NOM :ORTH "arrival" :VERB-SUBJ ((DET-POSS) (PP-OF)))`.

use std::io::Read;

use lexpr::Value;
use lexpr::parse::{KeywordSyntax, Options, Parser};

use crate::input::{Input, InputError};

/// The longest published entry has 11 kB. Lists are parsed and dropped by recursion.
const MAX_ENTRY_BYTES: u64 = 32 << 10;

/// The next entry and the line on which it begins, or `None` at the end.
pub fn next(input: &mut Input) -> Result<Option<(Value, u64)>, InputError> {
    loop {
        match input.peek()?.trim_start().chars().next() {
            Some('(') => break,
            None | Some(';') if input.next_line()?.is_none() => return Ok(None),
            None | Some(';') => {}
            Some(_) => return Err(input.error("expected a NOMLEX entry, such as `(NOM :ORTH …)`")),
        }
    }
    let line = input.line();
    input.begin_row();
    let options = Options::new().with_keyword_syntax(KeywordSyntax::ColonPrefix);
    let mut entry = input.take(MAX_ENTRY_BYTES);
    let parsed = Parser::from_reader_custom(&mut entry, options).expect_value();
    match parsed {
        Ok(value) => Ok(Some((value, line))),
        Err(_) if entry.limit() == 0 => {
            let limit = MAX_ENTRY_BYTES >> 10;
            let cause = format!("this entry is not closed within the limit of {limit} KiB");
            Err(input.error_at(Some(line), cause))
        }
        Err(fault) if fault.is_eof() => {
            Err(input.error_at(Some(line), "this entry is never closed; is the file cut off?"))
        }
        Err(fault) if fault.is_io() => Err(input.error(std::io::Error::from(fault))),
        Err(fault) => {
            // Its position counts from the entry and not from the file.
            let fault = fault.to_string();
            let cause = fault.split(" at line ").next().unwrap_or_default();
            Err(input.error(format!("this is not NOMLEX's Lisp notation: {cause}")))
        }
    }
}

/// A list that begins with its kind, followed by keys and their values. Case does not matter.
#[derive(Clone, Copy)]
pub struct Form<'a>(pub &'a Value);

impl<'a> Form<'a> {
    /// In capitals; empty if there is none.
    pub fn kind(self) -> String {
        items(self.0).next().and_then(Value::as_symbol).unwrap_or_default().to_uppercase()
    }

    pub fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The forms listed under a key.
    pub fn forms(self, key: &str) -> Vec<Form<'a>> {
        self.get(key).into_iter().flat_map(items).map(Form).collect()
    }

    /// Whether a form of this kind is listed under a key.
    pub fn lists(self, key: &str, kind: &str) -> bool {
        self.forms(key).iter().any(|form| form.kind() == kind)
    }

    /// The string under a key, or those listed there.
    pub fn words(self, key: &str) -> Vec<&'a str> {
        let values = self.get(key).into_iter().flat_map(|value| items(value).chain([value]));
        values.filter_map(Value::as_str).collect()
    }

    fn get(self, key: &str) -> Option<&'a Value> {
        let is_key =
            |item: &Value| item.as_keyword().is_some_and(|own| own.eq_ignore_ascii_case(key));
        items(self.0).skip_while(|item| !is_key(item)).nth(1)
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.list_iter().into_iter().flatten()
}
