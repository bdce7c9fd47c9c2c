//! Runs the examples that stand beside each rule in `rules.db.sql`.

mod common;

use std::ops::ControlFlow;

use rte::search::{Corpus, Search};
use rte::{Engine, Options};
use rusqlite::Connection;

fn holds(engine: &Engine, example: &str) -> bool {
    let (text, claim, expected) = common::example(example);
    if !claim.starts_with("X ") {
        return common::holds(engine, example);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let corpus = Corpus { paths: vec![file.path().into()], encoding: None };
    let (search, mut found) = (Search { statement: claim.into(), ..Search::default() }, None);
    let note = |hit: rte::search::Hit| {
        found = Some(hit.label);
        ControlFlow::Break(())
    };
    search.prepare(engine).unwrap().in_files(&corpus, note, |fault| panic!("{fault}")).unwrap();
    found == expected
}

#[test]
fn each_rule_is_needed_for_its_example_and_spares_its_near_miss() {
    let folder = tempfile::tempdir().unwrap();
    let path = common::database_in(folder.path());
    let engine = Engine::new(Options { db: Some(path.clone()), ..common::options() }).unwrap();
    let db = Connection::open(path).unwrap();
    let mut all = db.prepare("SELECT id, fires, must_not_fire FROM builtin_rules").unwrap();
    let rows = all.query_map([], |row| <(String, String, String)>::try_from(row)).unwrap();
    let rules: Vec<_> = rows.map(Result::unwrap).collect();
    assert!(rules.len() > 150);

    let mut faults = Vec::new();
    for (id, fires, near_miss) in rules {
        let failed = [&fires, &near_miss].into_iter().filter(|example| !holds(&engine, example));
        faults.extend(failed.map(|example| format!("{id} fails: {example}")));
        db.execute("INSERT INTO disabled_rules VALUES (?)", [&id]).unwrap();
        if holds(&engine, &fires) {
            faults.push(format!("{id} is not needed: {fires}"));
        }
        db.execute("DELETE FROM disabled_rules", []).unwrap();
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
