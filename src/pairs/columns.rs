//! Which field of a record is the text, the hypothesis, the label and the id.

use rte_importers::table::{folded, position};
use serde_json::Value;

use super::{Annotation, Fields, Meanings, Options, Passage, passages};

// The usual names, folded; of several in one record, the earliest here wins.
const TEXT: &str = "premise sentence1 sentencea text1 texta t1 s1 text t p premises \
                    evidence context contexts passage passages document doc";
const HYPOTHESIS: &str =
    "hypothesis sentence2 sentenceb text2 textb t2 s2 h claim statement summary";
const LABEL: &str = "labeltext goldlabel label labels gold entailmentjudgment entailment value";
const ID: &str = "id pairid uid guid idx index";

/// One part of a pair, and where to look for it.
pub(super) struct Column {
    role: &'static str,
    usual: &'static str,
    /// The user's choice, which replaces the usual names.
    pub(super) chosen: Option<String>,
}

impl Column {
    fn find<'a>(&self, names: &[&'a String]) -> Option<&'a String> {
        match &self.chosen {
            Some(chosen) => {
                let exact = names.iter().find(|name| **name == chosen).copied();
                exact.or_else(|| find_named(&folded(chosen), names))
            }
            None => find_named(self.usual, names),
        }
    }

    fn take(&self, fields: &mut Fields) -> Option<Value> {
        let name = self.find(&fields.keys().collect::<Vec<_>>())?.clone();
        fields.shift_remove(&name)
    }

    /// The position from 0 that the user chose, if they gave a number.
    pub(super) fn position(&self) -> Option<usize> {
        self.chosen.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
    }

    /// Whether a line with these cells could be the header, as far as this column goes.
    pub(super) fn is_named_in(&self, cells: &[String]) -> bool {
        let names: Vec<_> = cells.iter().collect();
        let usual = self.position().and(find_named(self.usual, &names));
        usual.or_else(|| self.find(&names)).is_some()
    }

    fn require(&self, names: &[&String]) -> Result<(), String> {
        if self.find(names).is_some() {
            return Ok(());
        }
        let role = self.role;
        let found: Vec<_> = names.iter().take(30).map(|name| format!("\"{name:.40}\"")).collect();
        let found = found.join(", ");
        Err(match &self.chosen {
            Some(chosen) => {
                format!("--{role}-column \"{chosen}\" is not among the columns found: {found}")
            }
            None => format!(
                "no {role} column is recognised; name it with --{role}-column. Columns found: {found}"
            ),
        })
    }
}

fn find_named<'a>(wanted: &str, names: &[&'a String]) -> Option<&'a String> {
    position(names, wanted).map(|at| names[at])
}

/// The three columns that a user can choose, and what they say the labels mean.
pub(super) struct Columns {
    pub(super) text: Column,
    pub(super) hypothesis: Column,
    pub(super) label: Column,
    pub(super) meanings: Meanings,
}

impl Columns {
    pub(super) fn new(options: &Options) -> Self {
        let column =
            |role, usual, chosen: &Option<String>| Column { role, usual, chosen: chosen.clone() };
        Self {
            text: column("text", TEXT, &options.text_column),
            hypothesis: column("hypothesis", HYPOTHESIS, &options.hypothesis_column),
            label: column("label", LABEL, &options.label_column),
            meanings: options.labels.clone(),
        }
    }

    /// Checks that the text, the hypothesis and any chosen label are among `names`.
    pub(super) fn check<'a>(
        &self,
        names: impl IntoIterator<Item = &'a String>,
    ) -> Result<(), String> {
        let names: Vec<_> = names.into_iter().collect();
        self.text.require(&names)?;
        self.hypothesis.require(&names)?;
        if self.text.find(&names) == self.hypothesis.find(&names) {
            return Err("the text and the hypothesis are one column; give both --text-column and --hypothesis-column".into());
        }
        if self.label.chosen.is_some() { self.label.require(&names) } else { Ok(()) }
    }

    /// Removes the text and the hypothesis from a record.
    pub(super) fn take_content(
        &self,
        fields: &mut Fields,
    ) -> Result<(Vec<Passage>, String), String> {
        let text = passages(self.text.take(fields).unwrap_or_default())?;
        if text.iter().all(|passage| passage.text.trim().is_empty()) {
            return Err("the row has no text".into());
        }
        match self.hypothesis.take(fields).unwrap_or_default() {
            Value::String(hypothesis) if !hypothesis.trim().is_empty() => Ok((text, hypothesis)),
            Value::String(_) | Value::Null => Err("the row has no hypothesis".into()),
            _ => Err("the hypothesis must be a string".into()),
        }
    }

    pub(super) fn take_label(&self, fields: &mut Fields) -> Annotation {
        let written = self.label.take(fields).and_then(plain);
        written.map_or(Annotation::Missing, |written| self.meanings.read(&written))
    }
}

pub(super) fn take_id(fields: &mut Fields) -> Option<String> {
    Column { role: "id", usual: ID, chosen: None }.take(fields).and_then(plain)
}

/// A value as it would stand in a cell, unless it is empty.
fn plain(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    }
}
