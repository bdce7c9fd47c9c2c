//! `rte import` as a whole: files and sources, tables of word pairs, and all or nothing.

mod common;
mod sandbox;

use std::io::Write;
use std::process::Stdio;

use rte::Store;
use rte_importers::{Item, TemplateRule};
use rte_syntax::rule::RuleRelation;
use sandbox::{ONE_PAIR, Sandbox, words};

/// The rules of a lemma, each as `id relation confidence trusted`.
fn rules(sandbox: &Sandbox, lemma: &str) -> Vec<String> {
    let rules = sandbox.json(0, &["query", "--lemma", lemma]);
    let fields = ["id", "relation", "confidence", "trusted"];
    let line = |rule: &serde_json::Value| fields.map(|name| rule[name].to_string()).join(" ");
    rules.iter().map(|rule| line(rule).replace('"', "")).collect()
}

fn sources(sandbox: &Sandbox) -> String {
    sandbox.output(&words("rules sources"))
}

/// A table of made-up words.
fn table(rows: usize) -> String {
    (0..rows).map(|at| format!("w{}\tv{}\t0.5\n", at / 1000, at % 1000)).collect()
}

#[test]
fn a_file_replaces_itself_and_adds_to_others() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tsv", "zyb\tzob\t0.9\nzyb\tzyb\t1\nzyb\tzub\t0.2\n");
    sandbox.write("b.tsv", "zyb\tzeb\t0.5\nzyb\tzob\t0.3\n");
    let (_, told) = sandbox.ends(0, &words("import rules a.tsv b.tsv"));
    assert_eq!(told, "Skipped 1 pairs of a word with itself.\nImported 4 word rules.\n");
    let all = ["zob similar 0.9", "zeb similar 0.5", "zub similar 0.2"];
    assert_eq!(rules(&sandbox, "zyb"), all.map(|rule| format!("pairs:zyb>{rule} false")));

    sandbox.output(&words("rules disable pairs:zyb>zob"));
    sandbox.write("a.tsv", "zyb\tzob\t0.9\n");
    sandbox.output(&words("import rules ./a.tsv"));
    assert_eq!(rules(&sandbox, "zyb"), ["pairs:zyb>zeb similar 0.5 false"]);

    std::fs::rename(sandbox.path("b.tsv"), sandbox.path("moved.tsv")).unwrap();
    sandbox.output(&words("import rules moved.tsv"));
    assert!(sources(&sandbox).contains("moved.tsv") && !sources(&sandbox).contains("b.tsv"));
}

#[test]
fn pairs_make_proofs_only_when_given_a_relation() {
    let sandbox = Sandbox::new();
    let pair = ["run", "--text", "Eva bought a zorb.", "--hypothesis", "Eva bought a toy."];
    for (table, flags, basis) in [
        ("zorb,toy,1", "", "estimate"),
        ("zorb,toy", " --relation hypernym", "proof"),
        ("zorb,toy,similar", " --relation hypernym", "estimate"),
        (
            "My words\r\n\r\nRelation;Word 2;Word 1;Score\r\nHypernym;Toy;Zorb;0,7\r\n;;;",
            "",
            "proof",
        ),
    ] {
        sandbox.write("words.csv", table);
        sandbox.output(&words(&format!("import rules words.csv{flags}")));
        assert_eq!(sandbox.json(0, &pair)[0]["basis"], basis, "{table}");
    }
}

#[test]
fn learned_rules_are_never_trusted() {
    let sandbox = Sandbox::new();
    let store = Store::open(sandbox.path("rules.db")).unwrap();
    for source in ["dirt", "learned"] {
        let rule = TemplateRule::english("zyb => zob".parse().unwrap(), RuleRelation::Synonym, 1.0);
        store.import(source, [Ok(Item::from(rule))]).unwrap();
    }
    let found = rules(&sandbox, "zyb");
    assert!(found.len() == 2 && found.iter().all(|rule| rule.ends_with("1.0 false")), "{found:?}");
}

#[test]
fn a_wordnet_takes_the_starters_place_until_it_is_removed() {
    let sandbox = Sandbox::new();
    let (before, folder) =
        (sources(&sandbox), concat!(env!("CARGO_MANIFEST_DIR"), "/importers/tests/wordnet"));
    sandbox.refuses(&["import", "wordnet", folder, folder], "takes one file or folder");
    sandbox.output(&["import", "wordnet", folder]);
    assert!(rules(&sandbox, "trombone").is_empty());
    sandbox.output(&words("rules remove --source wordnet"));
    assert!(!rules(&sandbox, "trombone").is_empty() && sources(&sandbox) == before);
}

#[test]
fn one_wrong_or_cut_off_file_undoes_the_whole_command() {
    let sandbox = Sandbox::new();
    sandbox.write("good.tsv", "zyb\tzob\n");
    sandbox.output(&words("import rules good.tsv"));
    let before = (sources(&sandbox), rules(&sandbox, "zyb"));
    sandbox.write("good.tsv", "zyb\tzub\nzyb\tzeb\n");
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(table(5000).as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    for (content, cause) in [
        (&packed[..packed.len() / 2], "bad"),
        (b"a\tb\t0.5\nc\td", "bad, line 2: expected a score"),
        (b"a\tb\t0.5\nc", "bad, line 2: expected a rule with an arrow"),
        (
            b"premise,hypothesis,label\nA dog ran.,It moved.,entailment",
            "bad, line 1: expected a score",
        ),
        (b"Well, this is just a letter to tell you how we all are.", "more than 8 words"),
        (b"<mediawiki>\n<page>\n", "bad, line 1: expected a rule"),
        (b"\x89PNG\r\n\x1a\n\0", "bad, line 1"),
        (b"# Nothing yet\n", "bad holds no rules"),
    ] {
        sandbox.write("bad", content);
        sandbox.refuses(&words("import rules good.tsv bad"), cause);
    }
    sandbox.refuses(&words("import rules good.tsv missing"), "missing: No such file");
    assert_eq!((sources(&sandbox), rules(&sandbox, "zyb")), before);
}

/// The table comes through a pipe, so how much has been written says where the import is.
#[test]
fn runs_go_on_during_an_import_and_a_kill_leaves_no_trace() {
    const ROWS: usize = 520_000;
    let sandbox = Sandbox::new();
    let before = sources(&sandbox);
    let start = |rows| {
        let mut command = sandbox.command(&words("import rules -"));
        let mut import = command.stdin(Stdio::piped()).spawn().unwrap();
        import.stdin.as_mut().unwrap().write_all(table(rows).as_bytes()).unwrap();
        import
    };
    // By the last, the reverse index has been dropped.
    for rows in [0, 50_000, ROWS] {
        let mut import = start(rows);
        assert_eq!(sandbox.json(0, &ONE_PAIR)[0]["basis"], "proof");
        assert!(!sandbox.output(&words("query --lemma dog --reverse")).is_empty());
        import.kill().unwrap();
        import.wait().unwrap();
        assert!(sources(&sandbox) == before && rules(&sandbox, "w0").is_empty());
    }

    // Killed while it commits: as soon as the log has anything in it.
    let mut import = start(ROWS);
    drop(import.stdin.take());
    let log = sandbox.path("rules.db-wal");
    while log.metadata().map_or(0, |log| log.len()) == 0 && import.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    import.kill().unwrap();
    import.wait().unwrap();
    let after = sources(&sandbox);
    assert!(after == before || after.contains(&format!("{ROWS} word rules")), "{after}");
    assert_eq!(rules(&sandbox, "w0").is_empty(), after == before);
    let db = rusqlite::Connection::open(sandbox.path("rules.db")).unwrap();
    let check = "SELECT * FROM pragma_quick_check, sqlite_schema WHERE name = 'word_rules_reverse'";
    assert_eq!(db.query_row(check, [], |row| row.get::<_, String>(0)).unwrap(), "ok");
}
