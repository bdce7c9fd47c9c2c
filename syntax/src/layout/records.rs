//! Says in sentences what the fields of a record or the cells of a table hold.

use super::Block;
use super::traced::Traced;
use super::words::dangles;
use crate::Span;
use crate::lists::among_any_case;

/// Headers and names are repeated in each statement. They may come to this many times the bytes
/// of the values, and this many more, so that the statements stay linear in the text.
const REPETITION: usize = 32;
const ALLOWANCE: usize = 100_000;

/// What a value is said of.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// In words: "unit price".
    pub name: &'a str,
    /// The thing that has the field, as a noun phrase, or empty.
    pub owner: &'a str,
    /// What the statement's own words point at.
    pub origin: Span,
}

/// Collects statements, each a block.
#[derive(Default)]
pub struct Statements {
    pub blocks: Vec<Block>,
    values: usize,
    repeated: usize,
}

impl Statements {
    /// A table's row, whose first cell names what the others describe.
    pub fn row(&mut self, header: &[Traced], cells: &[Traced]) {
        let Some(first) = cells.first() else { return };
        let named = first.text().contains(char::is_alphabetic).then(|| first.whole());
        for (column, (title, cell)) in header.iter().zip(cells).enumerate() {
            let (owner, origin) = match named.filter(|_| column > 0) {
                Some(name) => (first.text(), cell.whole().join(name)),
                None => ("", cell.whole()),
            };
            self.value(Field { name: title.text(), owner, origin }, cell, false);
        }
    }

    /// "The price of Acme is 5 dollars.", or for a list "The tags of Acme include a and b."
    pub fn value(&mut self, field: Field, value: &Traced, is_list: bool) {
        let text = value.text().trim_end();
        if !text.contains(char::is_alphanumeric) {
            return;
        }
        let is_prose = text.ends_with(['.', '!', '?']) && text.split(' ').nth(3).is_some();
        let Field { name, owner, origin } = self.afforded(field, text.len());
        let (name, mut statement) = (words(name), Traced::default());
        if name.is_empty() || is_prose {
            return self.add(value.clone());
        }
        let verb = if is_list { "include" } else { "is" };
        let opening = match owner {
            // "founded in", "made by"
            _ if dangles(&name) && name.contains(' ') => format!("{} is {name} ", subject(owner)),
            "" => format!("The {name} {verb} "),
            _ => format!("The {name} of {owner} {verb} "),
        };
        statement.push(&opening, origin);
        statement.append(value);
        statement.push(if text.ends_with('.') { "" } else { "." }, origin);
        self.add(statement);
    }

    /// "Acme is in stock.", "Acme does not have parking."
    pub fn flag(&mut self, field: Field, holds: bool) {
        let Field { name, owner, origin } = self.afforded(field, "true".len());
        let name = words(name);
        let verb = name.split_once(' ').filter(|(verb, _)| among_any_case("is was can has", verb));
        let (verb, rest) = verb.unwrap_or(("is", &name));
        let verb = match (verb, holds) {
            (_, true) => verb.to_owned(),
            ("has", false) => "does not have".to_owned(),
            (_, false) => format!("{verb} not"),
        };
        if !rest.is_empty() {
            self.add(Traced::standing_for(origin, &format!("{} {verb} {rest}.", subject(owner))));
        }
    }

    fn afforded<'a>(&mut self, field: Field<'a>, value: usize) -> Field<'a> {
        self.values += value;
        let repeated = self.repeated + field.name.len() + field.owner.len();
        if repeated > self.values * REPETITION + ALLOWANCE {
            return Field { name: "", owner: "", ..field };
        }
        self.repeated = repeated;
        field
    }

    fn add(&mut self, text: Traced) {
        self.blocks.push(Block { text, is_heading: false });
    }
}

fn subject(owner: &str) -> &str {
    if owner.is_empty() { "It" } else { owner }
}

/// `unit_price`, `unitPrice` and "Unit Price" as "unit price". Acronyms stay.
pub fn words(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if matches!(letter, '_' | '-' | ':') { ' ' } else { letter });
    }
    let word = |word: &str| {
        if word.contains(char::is_lowercase) { word.to_lowercase() } else { word.to_owned() }
    };
    spaced.split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}
