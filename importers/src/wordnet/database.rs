//! A WordNet in memory: checked, and with each sense's share of its word.

use std::collections::BTreeMap;
use std::path::Path;

use encoding_rs::Encoding;
use rustc_hash::FxHashMap;

use super::record::{Fields, Member, PARTS, Record, part, synset_number, unmarked};
use crate::Term;
use crate::bundle::Bundle;
use crate::input::{Input, InputError};

const COUNTS: &str = "cntlist.rev";
/// The store keeps a path from each synset to every one above it. WordNet 3.0 has at most 34.
const MAX_ANCESTORS: usize = 200;

/// Synsets by number. Every pointer leads to one of them.
pub type Database = BTreeMap<u32, Record>;

/// Reads `data.*`, `index.*` and `cntlist.rev`.
pub fn load(path: &Path, encoding: Option<&'static Encoding>) -> Result<Database, InputError> {
    let files = &Bundle::open(path, encoding, |name| {
        name == COUNTS || name.starts_with("data.") || name.starts_with("index.")
    })?;
    let mut database = Database::new();
    for (ending, _) in PARTS {
        each_line(files.input(&format!("data.{ending}"))?, |text, line| {
            let record = Record::parse(text, line)?;
            let earlier = database.insert(record.number, record);
            earlier.map_or(Ok(()), |first| Err(format!("line {} has this offset too", first.line)))
        })?;
    }
    let ranks = ranks(files, &database)?;
    for record in database.values() {
        if let Err(cause) = check(record, &database, &ranks) {
            let file = files.input(&file_name("data", record.number))?;
            return Err(file.error_at(Some(record.line), cause));
        }
    }
    share_out(&mut database, &ranks, &counts(files)?);
    Ok(database)
}

fn file_name(stem: &str, number: u32) -> String {
    format!("{stem}.{}", PARTS[part(number)].0)
}

fn find(database: &Database, number: u32) -> Result<&Record, String> {
    let missing = || format!("synset {:08} is not in {}", number / 4, file_name("data", number));
    database.get(&number).ok_or_else(missing)
}

fn check(record: &Record, database: &Database, ranks: &Ranks) -> Result<(), String> {
    for Member { key, .. } in &record.members {
        if !ranks.contains_key(&(key.clone(), record.number)) {
            return Err(format!("`{key:.80}` is not in {}", file_name("index", record.number)));
        }
    }
    for pointer in &record.pointers {
        let target = find(database, pointer.target)?;
        let is_beyond = |(from, to)| from >= record.members.len() || to >= target.members.len();
        if pointer.members.is_some_and(is_beyond) {
            return Err("a pointer names a word that its synset lacks".into());
        }
    }
    check_ancestors(record, database)
}

/// A loop is no fault, as Princeton's own verbs have one, but it counts like any other chain.
fn check_ancestors(record: &Record, database: &Database) -> Result<(), String> {
    let (mut found, mut next) = (vec![record.number], 0);
    while let Some(below) = found.get(next) {
        let above = database.get(below).map(|it| it.targets("@").chain(it.targets("@i")));
        for number in above.into_iter().flatten() {
            found.extend((!found.contains(&number)).then_some(number));
        }
        if found.len() > MAX_ANCESTORS {
            return Err(format!(
                "the synsets above this one are over the limit of {MAX_ANCESTORS}"
            ));
        }
        next += 1;
    }
    Ok(())
}

/// Calls `read` with each line and its number, but for empty lines and the licence.
fn each_line(
    mut input: Input,
    mut read: impl FnMut(&str, u64) -> Result<(), String>,
) -> Result<(), InputError> {
    let mut outcome = Err(input.error_at(None, "the file is empty"));
    while let Some(text) = input.next_line()? {
        if !text.starts_with("  ") && !text.trim().is_empty() {
            read(&text, input.line()).map_err(|cause| input.error(cause))?;
            outcome = Ok(());
        }
    }
    outcome
}

/// The place of a synset among a word's meanings, the commonest first.
type Ranks = FxHashMap<(String, u32), usize>;

fn ranks(files: &Bundle, database: &Database) -> Result<Ranks, InputError> {
    let mut ranks = Ranks::default();
    for (ending, _) in PARTS {
        each_line(files.input(&format!("index.{ending}"))?, |text, _| {
            let mut fields = Fields::new(text);
            let (word, letter) = (fields.text("a word")?, fields.text("a part of speech")?);
            let synsets = fields.number("a synset count", 10)? as usize;
            fields.list("a pointer count", 10, |fields| fields.text("a pointer symbol"))?;
            fields.number("a sense count", 10)?;
            fields.number("a count of tagged senses", 10)?;
            for rank in 0..synsets {
                let number = synset_number(fields.number("a synset offset", 10)?, letter)?;
                ranks.insert((word.to_owned(), find(database, number)?.number), rank);
            }
            Ok(())
        })?;
    }
    Ok(ranks)
}

/// How often each sense key was met in tagged text.
fn counts(files: &Bundle) -> Result<FxHashMap<String, u32>, InputError> {
    let mut counts = FxHashMap::default();
    each_line(files.input(COUNTS)?, |text, _| {
        let mut fields = Fields::new(text);
        let key = unmarked(fields.text("a sense key")?);
        fields.number("a sense number", 10)?;
        counts.insert(key, fields.number("a count", 10)?);
        Ok(())
    })?;
    Ok(counts)
}

/// A member's key, as senseidx(5) describes it.
fn sense_key(database: &Database, record: &Record, member: usize) -> String {
    let head = record.targets("&").next().filter(|_| record.satellite);
    let head = head.and_then(|head| database[&head].members.first());
    let head = head.map_or(":".into(), |head| format!("{}:{:02}", head.key, head.lexical_id));
    let kind = if record.satellite { 5 } else { part(record.number) + 1 };
    let (member, file) = (&record.members[member], record.lexicographer_file);
    format!("{}%{kind}:{file:02}:{:02}:{head}", member.key, member.lexical_id)
}

/// Sets each sense's share from its count, smoothed by Zipf's law over its rank.
fn share_out(database: &mut Database, ranks: &Ranks, counts: &FxHashMap<String, u32>) {
    let mut words = FxHashMap::<Term, Vec<_>>::default();
    for record in database.values() {
        for (at, member) in record.members.iter().enumerate() {
            let rank = ranks[&(member.key.clone(), record.number)];
            let count = counts.get(&sense_key(database, record, at)).unwrap_or(&0);
            words.entry(member.sense.term).or_default().push((rank, record.number, *count));
        }
    }
    let mut shares = FxHashMap::default();
    for (term, mut senses) in words {
        senses.sort_unstable();
        senses.dedup_by_key(|(_, number, _)| *number);
        let weight = |place: usize| senses[place].2 as f32 + 1.0 / (place + 1) as f32;
        let total: f32 = (0..senses.len()).map(weight).sum();
        for (place, &(_, number, _)) in senses.iter().enumerate() {
            shares.insert((term, number), super::rounded(weight(place) / total));
        }
    }
    for record in database.values_mut() {
        for member in &mut record.members {
            member.sense.share = shares[&(member.sense.term, record.number)];
        }
    }
}
