//! NOMLEX and NOMLEX-plus: nouns made from verbs, and where the verb's arguments go.

mod entry;
mod lisp;
mod mapping;
mod rules;

use std::path::Path;

use rte_syntax::rule::Frame;
use rustc_hash::FxHashMap;

use crate::input::InputError;
use crate::{Context, Importer, Record, Stream, Term, stream};
use entry::Entry;
use lisp::Form;

/// `rte import nomlex`
pub const IMPORTER: Importer =
    Importer { name: "nomlex", about: "NOMLEX or NOMLEX-plus: nouns made from verbs", read };

/// The verbs whose events each noun names.
type Verbs = FxHashMap<Term, Vec<Term>>;

fn read<'a>(path: &Path, context: &'a dyn Context) -> Result<Stream<'a>, InputError> {
    let mut input = context.text(path)?.held();
    let mut entries = Vec::new();
    while let Some((value, line)) = lisp::next(&mut input)? {
        let form = Form(&value);
        let nameless =
            || input.error_at(Some(line), "expected a NOMLEX entry, but it has no :ORTH");
        entries.push(Entry::new(form, form.words("ORTH").first().ok_or_else(nameless)?));
    }
    let mut verbs = Verbs::default();
    for entry in entries.iter().flatten().filter(|entry| is_chained(entry)) {
        verbs.entry(entry.noun).or_default().push(entry.verb);
    }
    let mut entries = entries.into_iter();
    Ok(stream(move || match entries.next() {
        Some(Ok(entry)) => records(&entry, &verbs, context).map(Some),
        Some(Err(reason)) => Ok(Some(vec![Record::Skipped(reason)])),
        None => Ok(None),
    }))
}

fn is_chained(entry: &Entry) -> bool {
    entry.role.is_none() && entry.is_derived() && entry.verb_frames().contains(Frame::Transitive)
}

fn records(entry: &Entry, verbs: &Verbs, context: &dyn Context) -> Result<Vec<Record>, InputError> {
    let Some(mappings) = mapping::mappings(entry) else {
        return Ok(vec![Record::Skipped("entries with too many readings")]);
    };
    let mut items = rules::between(entry, &mappings);
    if is_chained(entry) {
        for hyponym in context.hyponyms(entry.noun)? {
            let its_verbs = verbs.get(&hyponym.0).map_or(&[][..], Vec::as_slice);
            items.extend(rules::chained(entry, &mappings, hyponym, its_verbs));
        }
    }
    Ok(items.into_iter().map(Record::Taken).collect())
}
