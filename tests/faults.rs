//! Kills, full disks, damage and crowds, each once. `bench/faults.py` repeats them at random.

#![cfg(unix)]

mod common;
mod sandbox;

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output, Stdio};

use rusqlite::Connection;
use sandbox::{ONE_PAIR, Sandbox, words};

const INDEX: [&str; 4] = ["index", "corpus.md", "--index", "i.db"];
const SEARCH: [&str; 4] = ["search", "X acquired Y", "--index", "i.db"];
const TRAIN: [&str; 4] = ["train", "gold.csv", "--output", "model.json"];
const SOURCES: [&str; 2] = ["rules", "sources"];

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::with_gold();
    sandbox.write("corpus.md", include_str!("fixtures/corpus.md"));
    sandbox.write("table.tsv", table(20_000));
    sandbox
}

fn table(rows: usize) -> String {
    (0..rows).map(|at| format!("zyb{at}\tzob{at}\n")).collect()
}

fn read(sandbox: &Sandbox, file: &str) -> Vec<u8> {
    fs::read(sandbox.path(file)).unwrap()
}

/// The names of a file and of those beside it.
fn family(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let names = fs::read_dir(sandbox.path("")).unwrap().map(|it| it.unwrap().file_name());
    names.filter_map(|it| it.into_string().ok()).filter(|it| it.starts_with(file)).collect()
}

/// Runs a command that can write no file past some size, as if the disk were full.
fn cramped(sandbox: &Sandbox, bytes: usize, args: &[&str]) -> Output {
    let script = format!("trap '' XFSZ; ulimit -f {}; exec \"$@\"", bytes / 512);
    let mut shell = sandbox.within(Command::new("sh"));
    shell.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_rte")]).args(args).output().unwrap()
}

#[track_caller]
fn assert_fails(output: Output, cause: &str) {
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && error.contains(cause), "{error}");
}

#[test]
fn a_killed_import_changes_nothing_and_holds_no_lock() {
    let sandbox = with_inputs();
    let before = sandbox.output(&SOURCES);
    let mut import = sandbox.command(&words("import rules table.tsv -"));
    let mut import = import.stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the first file is done once this is written.
    import.stdin.as_mut().unwrap().write_all(table(60_000).as_bytes()).unwrap();
    import.kill().unwrap();
    assert_eq!(import.wait().unwrap().code(), None);
    assert_eq!(sandbox.output(&SOURCES), before);
    sandbox.output(&words("import rules table.tsv"));
    assert!(sandbox.output(&SOURCES).contains("20000 word rules"));
}

#[test]
fn a_log_that_a_killed_writer_left_is_folded_in() {
    let sandbox = Sandbox::new();
    let writer = Connection::open(sandbox.path("rules.db")).unwrap();
    writer.execute_batch("INSERT INTO disabled_rules VALUES ('agent')").unwrap();
    std::mem::forget(writer);
    assert!(sandbox.output(&SOURCES).contains("(disabled) agent"));
    assert!(read(&sandbox, "rules.db-wal").is_empty());
}

#[test]
fn a_first_run_that_fails_leaves_nothing_and_one_that_is_killed_is_taken_over() {
    let sandbox = Sandbox::empty();
    assert_fails(cramped(&sandbox, 8192, &ONE_PAIR), "disk is full");
    assert_eq!(family(&sandbox, "rules.db"), [""; 0]);
    sandbox.write("rules.db-draft", "half of a database");
    sandbox.write("rules.db-lock", "");
    assert!(sandbox.output(&ONE_PAIR).starts_with("entailment (proof"));
    assert!(family(&sandbox, "rules.db-").iter().all(|it| it.len() == "rules.db-wal".len()));
}

#[test]
fn a_full_disk_loses_nothing() {
    let sandbox = with_inputs();
    let before = sandbox.output(&SOURCES);
    assert_fails(cramped(&sandbox, 1 << 16, &words("import rules table.tsv")), "disk is full");
    assert_eq!(sandbox.output(&SOURCES), before);

    // There is room for the log, but none to copy it into the database.
    let added = cramped(&sandbox, 1 << 20, &["rules", "add", "zyb(obj=X) => zob(obj=X)"]);
    assert!(added.status.success() && sandbox.output(&words("rules export")).contains("zyb"));

    // With a reader at work, the next ones need no room for the database's shared memory.
    let _store = rte::Store::open(sandbox.path("rules.db")).inspect(|it| drop(it.snapshot()));
    sandbox.write("model.json", "an earlier model");
    assert_fails(cramped(&sandbox, 512, &TRAIN), "model.json: ");
    assert_fails(cramped(&sandbox, 8192, &INDEX), "i.db: the disk is full");
    assert_eq!(read(&sandbox, "model.json"), b"an earlier model");
    assert_eq!(family(&sandbox, "model.json"), ["model.json"]);
    sandbox.output(&INDEX);
    assert_eq!(family(&sandbox, "i.db"), ["i.db"]);

    let uncached = cramped(&sandbox, 1 << 15, &ONE_PAIR).stdout;
    assert_eq!(uncached, sandbox.output(&ONE_PAIR).as_bytes());
}

#[test]
fn a_model_s_place_is_checked_before_the_training_and_a_link_to_it_is_followed() {
    let sandbox = with_inputs();
    sandbox.refuses(&words("train none.tsv --output none/model.json"), "none/model.json: ");
    sandbox.refuses(&words("train none.tsv --output ."), "a plain file");
    sandbox.write("linked.json", "");
    std::os::unix::fs::symlink("linked.json", sandbox.path("model.json")).unwrap();
    sandbox.output(&TRAIN);
    sandbox.output(&[&ONE_PAIR[..], &["--model", "linked.json"]].concat());
}

#[test]
fn a_search_says_that_its_index_is_unfinished() {
    let sandbox = with_inputs();
    sandbox.write("i.db", "");
    sandbox.refuses(&SEARCH, "no such index");
    sandbox.output(&INDEX);
    let whole = sandbox.ends(0, &SEARCH);
    let index = Connection::open(sandbox.path("i.db")).unwrap();
    index.execute_batch("UPDATE files SET stamp = NULL").unwrap();
    assert!(sandbox.ends(0, &SEARCH).1.contains("1 of the index's files are not wholly indexed"));

    let lock = File::create(sandbox.path("i.db-lock")).unwrap();
    lock.lock().unwrap();
    sandbox.refuses(&INDEX, "another process is indexing");
    lock.unlock().unwrap();
    sandbox.output(&INDEX);
    assert_eq!(sandbox.ends(0, &SEARCH), whole);
}

#[test]
fn write_protected_files_answer_and_stay_as_they_are() {
    let sandbox = with_inputs();
    sandbox.output(&INDEX);
    let hits = sandbox.output(&SEARCH);
    // As an index is left when a search outlasts the indexing.
    Connection::open(sandbox.path("i.db"))
        .unwrap()
        .execute_batch("PRAGMA journal_mode = WAL")
        .unwrap();
    for file in ["rules.db-wal", "rules.db-shm"] {
        fs::remove_file(sandbox.path(file)).unwrap();
    }
    for file in ["rules.db", "i.db"] {
        fs::set_permissions(sandbox.path(file), fs::Permissions::from_mode(0o444)).unwrap();
    }
    assert_eq!(sandbox.output(&SEARCH), hits);
    sandbox.write("corpus.md", "Ann bought Acme.");
    sandbox.refuses(&INDEX, "read-only");
    assert_eq!([family(&sandbox, "rules.db"), family(&sandbox, "i.db")], [["rules.db"], ["i.db"]]);
}

#[test]
fn damage_is_named() {
    let sandbox = with_inputs();
    sandbox.output(&INDEX);
    let mut index = read(&sandbox, "i.db");
    let at = index.windows(7).position(|it| it == b"YouTube").unwrap();
    index[at] = b'Z';
    sandbox.write("i.db", index);
    sandbox.refuses(&SEARCH, "i.db: the index is damaged");

    sandbox.output(&TRAIN);
    let model = String::from_utf8(read(&sandbox, "model.json")).unwrap();
    sandbox.write("model.json", model.replacen("\"mean\": ", "\"mean\": -", 1));
    let with_model = [&ONE_PAIR[..], &["--model", "model.json"]].concat();
    sandbox.refuses(&with_model, "model.json: the model is damaged");

    sandbox.write("rules.db", &read(&sandbox, "rules.db")[..1 << 20]);
    sandbox.refuses(&ONE_PAIR, "rules.db: the rule database is damaged");
}

#[test]
fn a_file_that_is_refused_is_not_touched_and_gets_no_log() {
    let sandbox = with_inputs();
    sandbox.write("byte", "7");
    let execute =
        |file, sql| Connection::open(sandbox.path(file)).unwrap().execute_batch(sql).unwrap();
    execute("recipes", "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)");
    fs::copy(sandbox.path("rules.db"), sandbox.path("newer")).unwrap();
    execute("newer", "PRAGMA user_version = 99");
    for (file, cause) in [("byte", "is not a"), ("recipes", "is not a"), ("newer", "format 99")] {
        let before = read(&sandbox, file);
        sandbox.refuses(&["import", "rules", "table.tsv", "--db", file], cause);
        sandbox.refuses(&["index", "corpus.md", "--index", file], "is not an index");
        assert!(read(&sandbox, file) == before);
        assert_eq!(family(&sandbox, file), [file]);
    }
}

#[test]
fn eight_processes_on_one_home_lose_nothing() {
    let sandbox = with_inputs();
    let expected = sandbox.output(&[&ONE_PAIR[..], &["--no-cache"]].concat());
    let commands: [&[&str]; 8] = [
        &ONE_PAIR,
        &INDEX,
        &["rules", "add", "zyb(obj=X) => zob(obj=X)"],
        &["cache", "clear"],
        &INDEX,
        &["import", "rules", "table.tsv"],
        &["rules", "add", "zeb(obj=X) => zub(obj=X)"],
        &ONE_PAIR,
    ];
    let running = commands.map(|args| sandbox.command(args).spawn().unwrap());
    for (args, output) in commands.into_iter().zip(running.map(|it| it.wait_with_output().unwrap()))
    {
        if args == INDEX && !output.status.success() {
            assert_fails(output, "another process");
        } else {
            assert!(output.status.success(), "{output:?}");
            assert!(args != ONE_PAIR || output.stdout == expected.as_bytes());
        }
    }
    let sources = sandbox.output(&SOURCES);
    assert!(sources.contains("20000 word rules") && sources.contains("user       2 templates"));
    sandbox.output(&INDEX);
    assert_eq!(sandbox.output(&SEARCH).matches("YouTube was bought").count(), 1);
}
