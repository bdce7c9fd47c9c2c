//! Hits and their counts as text, JSON Lines or CSV.

use std::io::{self, Write};

use super::flags::Form;
use super::{report, write_json};
use crate::search::{Count, Hit};

pub const HIT_COLUMNS: [&str; 5] = ["sentence", "label", "basis", "probability", "rules"];

pub struct Table<W> {
    pub out: W,
    pub form: Form,
}

impl<W: Write> Table<W> {
    pub fn header(
        &mut self,
        before: &[&str],
        variables: &[String],
        after: &[&str],
    ) -> io::Result<()> {
        let names = before.iter().copied().chain(variables.iter().map(String::as_str));
        let names = names.chain(after.iter().copied()).map(str::to_owned);
        if self.form == Form::Csv { self.row(names) } else { Ok(()) }
    }

    pub fn hit(&mut self, hit: &Hit) -> io::Result<()> {
        match self.form {
            Form::Text => report::hit(&mut self.out, hit),
            Form::Jsonl => write_json(&mut self.out, hit),
            Form::Csv => {
                let rules: Vec<_> = hit.steps.iter().map(|step| step.rule_id.as_str()).collect();
                let place = [hit.file.display().to_string(), hit.line.to_string()];
                let (label, basis) = (hit.label.to_string(), hit.basis.to_string());
                let probability = format!("{:.2}", hit.probability);
                let rest = [hit.sentence.clone(), label, basis, probability, rules.join("; ")];
                self.row(place.into_iter().chain(phrases(&hit.bindings)).chain(rest))
            }
        }
    }

    pub fn count(&mut self, group: &Count) -> io::Result<()> {
        let cells = [group.count.to_string()].into_iter().chain(phrases(&group.bindings));
        match self.form {
            Form::Jsonl => write_json(&mut self.out, group),
            Form::Csv => self.row(cells),
            Form::Text => {
                let cells: Vec<_> = cells.map(|cell| report::plain(&cell)).collect();
                writeln!(self.out, "{}", cells.join("\t"))
            }
        }
    }

    fn row(&mut self, cells: impl Iterator<Item = String>) -> io::Result<()> {
        // Every cell is quoted, so that a spreadsheet that splits at semicolons finds no formula either.
        let mut csv = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(&mut self.out);
        csv.write_record(cells.map(|cell| inert(&cell)))?;
        csv.flush()
    }
}

fn phrases(bindings: &[(String, String)]) -> impl Iterator<Item = String> {
    bindings.iter().map(|(_, phrase)| phrase.clone())
}

/// A cell that no spreadsheet takes for a formula.
fn inert(cell: &str) -> String {
    let cell = report::plain(cell);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{cell}") } else { cell }
}
