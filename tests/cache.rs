//! The disk cache saves work, and never changes a result.

mod common;
mod sandbox;

use std::fs;

use rte::internal::Cache;
use rusqlite::Connection;
use sandbox::{CLAIM, Sandbox, TEXT, words};

const FILE: &str = "cache/cache.db";

fn with_pairs() -> Sandbox {
    let sandbox = Sandbox::new();
    let rows = [
        (TEXT, CLAIM),
        ("Ann is a baker. She sold a cake.", "Ann sold a cake."),
        ("Mary is a baker. She sold a cake.", "Ann sold a cake."),
        ("Zoë did not pay $5 on 3 May 2020.", "Zoë paid five dollars."),
        ("Every dog that barked was fed.", "Every spaniel that barked was fed."),
    ];
    let table: String = rows.iter().map(|(text, claim)| format!("{text}\t{claim}\n")).collect();
    sandbox.write("pairs.tsv", format!("text\thypothesis\n{table}"));
    sandbox
}

fn cached(sandbox: &Sandbox) -> String {
    sandbox.output(&words("run pairs.tsv --format jsonl"))
}

fn uncached(sandbox: &Sandbox) -> String {
    sandbox.output(&words("run pairs.tsv --format jsonl --no-cache"))
}

/// Ids rise with every entry written, even one that replaces another.
fn writes(sandbox: &Sandbox) -> i64 {
    let db = Connection::open(sandbox.path(FILE)).unwrap();
    db.query_row("SELECT max(id) FROM entries", [], |row| row.get(0)).unwrap()
}

fn execute(sandbox: &Sandbox, file: &str, sql: &str) {
    Connection::open(sandbox.path(file)).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn results_are_the_same_cold_warm_and_without_it() {
    let sandbox = with_pairs();
    let expected = uncached(&sandbox);
    assert!(!sandbox.path(FILE).exists());
    assert_eq!(cached(&sandbox), expected);
    let cold = writes(&sandbox);
    assert_eq!(cached(&sandbox), expected);
    assert_eq!(writes(&sandbox), cold, "a warm run computes nothing again");
}

#[test]
fn a_change_of_rules_invalidates_closures() {
    let sandbox = with_pairs();
    assert!(cached(&sandbox).contains("passive-to-active"));
    let before = writes(&sandbox);
    execute(&sandbox, "rules.db", "INSERT INTO disabled_rules VALUES ('passive-to-active')");
    let after = cached(&sandbox);
    assert!(!after.contains("passive-to-active"));
    assert_eq!(after, uncached(&sandbox));
    assert!(writes(&sandbox) > before);
}

#[test]
fn a_damaged_file_changes_nothing_and_heals() {
    let sandbox = with_pairs();
    let expected = cached(&sandbox);
    let whole = fs::read(sandbox.path(FILE)).unwrap();
    let half = &whole[..whole.len() / 2];
    let scribbled = [half, &vec![0xAB; half.len()]].concat();
    for damaged in [&b"not a database at all"[..], &[], &whole[..100], half, &scribbled] {
        sandbox.write(FILE, damaged);
        assert_eq!(cached(&sandbox), expected);
        assert_eq!(cached(&sandbox), expected);
        assert!(writes(&sandbox) > 0);
    }
}

#[test]
fn a_value_under_the_wrong_key_is_a_miss() {
    let sandbox = with_pairs();
    let expected = cached(&sandbox);
    execute(&sandbox, FILE, "UPDATE entries SET value = (SELECT value FROM entries WHERE id = 1)");
    assert_eq!(cached(&sandbox), expected);
}

#[test]
fn a_changed_byte_in_a_value_is_a_miss() {
    let sandbox = with_pairs();
    let expected = cached(&sandbox);
    let mut bytes = fs::read(sandbox.path(FILE)).unwrap();
    let places: Vec<_> =
        (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"museum")).collect();
    assert!(!places.is_empty());
    places.into_iter().for_each(|at| bytes[at] = b'n');
    sandbox.write(FILE, bytes);
    assert_eq!(cached(&sandbox), expected);
}

#[test]
fn a_newer_cache_or_another_program_s_is_neither_used_nor_touched() {
    for change in ["PRAGMA user_version = 99", "PRAGMA application_id = 7"] {
        let sandbox = with_pairs();
        let expected = cached(&sandbox);
        execute(&sandbox, FILE, &format!("DELETE FROM entries; {change}"));
        let before = fs::read(sandbox.path(FILE)).unwrap();
        assert_eq!(cached(&sandbox), expected);
        assert!(fs::read(sandbox.path(FILE)).unwrap() == before);
        assert_eq!(fs::read_dir(sandbox.path("cache")).unwrap().count(), 1);
    }
}

#[test]
fn a_cache_that_cannot_be_made_is_not_used() {
    let sandbox = with_pairs();
    sandbox.write("cache", "a file in the folder's place");
    assert_eq!(cached(&sandbox), uncached(&sandbox));
}

#[test]
fn the_oldest_entries_make_room() {
    const BOUND: u64 = 1 << 20;
    let sandbox = Sandbox::empty();
    let open = || Cache::open(&sandbox.path(""), BOUND).unwrap();
    let value = vec![7_u8; 2000];
    for round in 0..40 {
        let cache = open();
        (0..50)
            .for_each(|entry| drop(Cache::recall(Some(&cache), (round, entry), || value.clone())));
    }
    assert!(fs::metadata(sandbox.path(FILE)).unwrap().len() <= BOUND + BOUND / 10);
    let cache = open();
    let get = |round| Cache::recall(Some(&cache), (round, 0), Vec::<u8>::new);
    assert_eq!((get(0), get(39)), (Vec::new(), value));
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_it() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::empty();
    let _open = Cache::open(&sandbox.path(""), Cache::MAX_BYTES).unwrap();
    for suffix in ["", "-wal", "-shm"] {
        let file = fs::metadata(sandbox.path(&format!("{FILE}{suffix}"))).unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600, "{suffix}");
    }
}

#[test]
fn clear_deletes_the_cache_and_nothing_else() {
    let sandbox = with_pairs();
    sandbox.output(&["cache", "clear"]);
    let expected = cached(&sandbox);
    sandbox.write("cache/mine.txt", "not the engine's");
    sandbox.output(&["cache", "clear"]);
    let left = fs::read_dir(sandbox.path("cache")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(left.collect::<Vec<_>>(), ["mine.txt"]);
    assert_eq!(cached(&sandbox), expected);
}
