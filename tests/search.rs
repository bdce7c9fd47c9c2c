//! Indexing a corpus, and searching it by meaning.

mod common;
mod sandbox;

use std::fs;
use std::ops::ControlFlow;

use common::ENGINE;
use rte::search::{Corpus, Hit, Index, Search};
use sandbox::{Sandbox, words};
use serde_json::{Value, json};

const CORPUS: &str = include_str!("fixtures/corpus.md");

fn indexed() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("docs")).unwrap();
    sandbox.write("docs/deals.md", CORPUS);
    sandbox.output(&words("index docs --index i.db"));
    sandbox
}

fn search(sandbox: &Sandbox, statement: &str, flags: &[&str]) -> Vec<Value> {
    sandbox.json(0, &[&["search", statement, "--index", "i.db"], flags].concat())
}

/// The bindings of each hit, joined by `>`.
fn found(sandbox: &Sandbox, statement: &str, flags: &[&str]) -> Vec<String> {
    let joined = |hit: Value| {
        let phrases = hit["bindings"].as_object().unwrap().values();
        phrases.map(|phrase| phrase.as_str().unwrap()).collect::<Vec<_>>().join(">")
    };
    search(sandbox, statement, flags).into_iter().map(joined).collect()
}

fn counts(sandbox: &Sandbox, status: i32) -> [u64; 4] {
    let done = &sandbox.json(status, &words("index docs --index i.db"))[0];
    ["read", "unchanged", "dropped", "sentences"].map(|name| done[name].as_u64().unwrap())
}

#[test]
fn other_wordings_are_found_after_the_statement_s_own_and_denials_and_plans_are_not() {
    let sandbox = indexed();
    let expected = [
        "Eva Lind>Globex",
        "Eva Lind>Hooli",
        "Acme>Umbrella",
        "Google>YouTube",
        "Oracle>Sun",
        "Disney>Pixar",
    ];
    assert_eq!(found(&sandbox, "X acquired Y", &[]), expected);
    assert_eq!(found(&sandbox, "?firm was acquired by Google", &[]), ["YouTube"]);
    assert_eq!(found(&sandbox, "X:person acquired Y", &["--limit", "1"]), expected[..1]);
    assert_eq!(
        found(&sandbox, "X bought Y", &["--contradicts"]),
        ["Apple>Tesla", "any company>Initech"]
    );

    let hit = &search(&sandbox, "Google acquired YouTube.", &[])[0];
    let place = (&hit["file"], &hit["line"], &hit["sentence"]);
    assert_eq!(
        place,
        (&json!("docs/deals.md"), &json!(3), &json!("YouTube was bought by Google."))
    );
    assert_eq!(hit["steps"][0]["rule_id"], "passive-to-active");
}

#[test]
fn a_denied_phrase_is_given_as_what_it_denies() {
    let sandbox = Sandbox::new();
    let denials = "Nobody sold Hooli.\n\nNeither Ann nor Bob sold Bolt.\n\nEva sold no boat.";
    sandbox.write("denials.txt", denials);
    sandbox.output(&words("index denials.txt --index i.db"));
    let expected = ["any person>Hooli", "Ann or Bob>Bolt", "Eva>any boat"];
    assert_eq!(found(&sandbox, "X sold Y", &["--contradicts"]), expected);
    assert_eq!(found(&sandbox, "Eva did not sell X", &[]), ["any boat"]);
}

#[test]
fn an_agent_noun_does_not_act_on_its_time() {
    let sandbox = indexed();
    let lives = [
        "Byrd was a composer of the Renaissance.",
        "Auber, a composer of the time, died.",
        "Elgar was one of the great composers of the 19th century.",
        "Bach was the composer of the cantata.",
    ];
    sandbox.write("docs/lives.txt", lives.join("\n\n"));
    sandbox.output(&words("index docs --index i.db"));
    assert_eq!(found(&sandbox, "X composed Y", &[]), ["Bach>the cantata"]);
}

#[test]
fn likely_hits_follow_the_proved_ones_by_probability() {
    let sandbox = indexed();
    sandbox.write("docs/trials.txt", "The drug may reduce pain. The drug reduced pain in a trial.");
    sandbox.output(&words("index docs --index i.db"));
    let hits = search(&sandbox, "The drug reduces pain", &["--likely", "--threshold", "0.01"]);
    let (proved, likely) = hits.split_at(hits.partition_point(|hit| hit["basis"] == "proof"));
    assert!(!proved.is_empty() && likely.len() > 1, "{hits:?}");
    assert!(likely.iter().all(|hit| hit["basis"] == "estimate"));
    assert!(likely.is_sorted_by(|a, b| a["probability"].as_f64() >= b["probability"].as_f64()));
}

#[test]
fn the_index_loses_no_hit_of_trying_every_sentence() {
    let folder = tempfile::tempdir().unwrap();
    let cases = include_str!("fixtures/english.jsonl").lines();
    let cases: Vec<Value> = cases.map(|line| serde_json::from_str(line).unwrap()).collect();
    let rows = cases.iter().map(|case| format!("{}\n", case["premise"]));
    fs::write(folder.path().join("cases.jsonl"), rows.collect::<String>()).unwrap();
    fs::write(folder.path().join("deals.md"), CORPUS).unwrap();
    let corpus = Corpus { paths: vec![folder.path().into()], encoding: None };
    let index = Index::create(folder.path().join("i.db")).unwrap();
    index.update(&ENGINE, &corpus, |_| ControlFlow::Continue(())).unwrap();

    let claims = cases.iter().map(|case| case["hypothesis"].as_str().unwrap());
    let patterns = ["X acquired Y", "X has Y", "X is a firm", "X did not buy Y", "X founded Y"];
    let mut total = 0;
    for (statement, contradicts) in claims.chain(patterns).flat_map(|it| [(it, false), (it, true)])
    {
        let search = Search { statement: statement.into(), contradicts, ..Search::default() };
        let Ok(prepared) = search.prepare(&ENGINE) else { continue };
        let [mut indexed, mut scanned] = [Vec::new(), Vec::new()];
        let keep = |hits: &mut Vec<String>, hit: Hit| {
            hits.push(serde_json::to_string(&hit).unwrap());
            ControlFlow::Continue(())
        };
        prepared.in_index(&index, |hit| keep(&mut indexed, hit)).unwrap();
        prepared.in_files(&corpus, |hit| keep(&mut scanned, hit), |it| panic!("{it}")).unwrap();
        indexed.sort();
        scanned.sort();
        assert_eq!(indexed, scanned, "{statement}");
        total += scanned.len();
    }
    assert!(total > 50, "{total}");
}

#[test]
fn a_later_rule_takes_effect_without_indexing_again() {
    let sandbox = indexed();
    assert!(found(&sandbox, "X acquired Vandelay", &[]).is_empty());
    sandbox.output(&["rules", "add", "X swallowed Y => X acquired Y"]);
    assert_eq!(found(&sandbox, "X acquired Vandelay", &[]), ["Wonka"]);
}

#[test]
fn a_second_run_takes_only_what_changed_and_drops_what_is_gone() {
    let sandbox = indexed();
    assert_eq!(counts(&sandbox, 0), [0, 1, 0, 0]);
    sandbox.write("docs/more.jsonl", "{\"Text\": \"Sony bought Bungie.\"}\n\"Ann sang.\"\n");
    assert_eq!(counts(&sandbox, 0), [1, 1, 0, 2]);

    sandbox.write("docs/more.jsonl", "\"Bob danced.\"\n\n{\"Text\": \"Sony bought Bungie.\"}\n");
    fs::remove_file(sandbox.path("docs/deals.md")).unwrap();
    assert_eq!(counts(&sandbox, 0), [1, 0, 1, 1]);
    let hits = search(&sandbox, "X acquired Y", &[]);
    assert_eq!((hits.len(), &hits[0]["line"]), (1, &json!(3)));
    assert!(found(&sandbox, "X sang", &[]).is_empty());

    fs::remove_dir_all(sandbox.path("docs")).unwrap();
    assert_eq!(counts(&sandbox, 0), [0, 0, 1, 0]);
    assert!(sandbox.ends(1, &words("index docs --index i.db")).1.contains("error: docs: "));
}

#[test]
fn an_interrupted_run_resumes() {
    let folder = tempfile::tempdir().unwrap();
    // Padding fills several batches without taking time to parse.
    let row =
        |number| format!("{}\n", json!(format!("Ann sold {number} boats.") + &" ".repeat(500_000)));
    fs::write(folder.path().join("rows.jsonl"), (2..22).map(row).collect::<String>()).unwrap();
    let corpus = Corpus { paths: vec![folder.path().into()], encoding: None };
    let index = Index::create(folder.path().join("i.db")).unwrap();
    let stop = |is_time| if is_time { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let first = index.update(&ENGINE, &corpus, |done| stop(done.sentences > 0)).unwrap();
    let second = index.update(&ENGINE, &corpus, |_| stop(false)).unwrap();
    assert!(first.read == 0 && second.read == 1 && first.sentences < 20);
    assert_eq!(first.sentences + second.sentences, 20);
}

#[test]
fn conllu_and_compressed_files_keep_their_lines_and_a_bad_row_costs_only_itself() {
    let sandbox = indexed();
    sandbox.write("news.txt", "It rained.\n\nSony bought Bungie.");
    let conllu = sandbox.output(&words("parse news.txt"));
    let line = conllu.lines().position(|line| line.starts_with("1\tSony")).unwrap() + 1;
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut packed, conllu.as_bytes()).unwrap();
    sandbox.write("docs/NEWS.conllu.gz", packed.finish().unwrap());
    sandbox.write("docs/rows.jsonl", "{\"text\": oops}\n{\"text\": \"Sony bought Crunchyroll.\"}");
    sandbox.write("docs/picture.png", b"\x89PNG\0");

    let (_, error) = sandbox.ends(1, &words("index docs --index i.db"));
    assert_eq!(error.trim(), "error: docs/rows.jsonl, line 1: not JSON, at column 10");
    let lines: Vec<_> =
        search(&sandbox, "Sony bought X", &[]).iter().map(|hit| hit["line"].clone()).collect();
    assert_eq!(lines, [json!(line), json!(2)]);
    assert_eq!(counts(&sandbox, 1), [1, 2, 0, 0], "the fault is reported again");
}

#[test]
fn counts_group_by_binding_and_cells_stay_text() {
    let sandbox = indexed();
    let groups = search(&sandbox, "X acquired Y", &words("--count --by x --limit 2"));
    assert_eq!(
        groups,
        [("Eva Lind", 2), ("Acme", 1)].map(|(x, n)| json!({"bindings": {"X": x}, "count": n}))
    );

    sandbox.write("=sum.txt", "Sony bought Bungie.");
    let csv = sandbox.output(&["search", "Sony bought Bungie", "=sum.txt", "--format", "csv"]);
    assert!(csv.contains("\n\"'=sum.txt\",1,"), "{csv}");
    sandbox.refuses(&words("query --lemma buy --format csv"), "only `rte search`");
}

#[test]
fn bad_statements_and_indexes_are_named() {
    let sandbox = indexed();
    for (statement, cause) in [
        ("X", "needs a word"),
        ("the capital of X", "needs a verb"),
        ("X:FIRM bought Y", "`FIRM` is no entity type; these are: PERSON"),
        ("X praised X", "X stands twice"),
        ("?a praised ?A", "?A stands twice"),
        ("Google", "needs a verb"),
        ("Who acquired Pixar?", "a question is no statement"),
        ("X bought \" \"", "a quotation needs a word"),
        ("Ann sang. Bob danced.", "one sentence, but it is 2"),
    ] {
        sandbox.refuses(&["search", statement, "--index", "i.db"], cause);
    }
    fs::create_dir(sandbox.path("scans")).unwrap();
    assert!(sandbox.ends(1, &["search", "X won", "scans"]).1.contains("scans: no file there"));
    let refuses = |index, cause| sandbox.refuses(&["search", "X won", "--index", index], cause);
    refuses("none.db", "none.db: there is no such index");
    for other in ["rules.db", "docs/deals.md"] {
        refuses(other, "not an index");
        sandbox.refuses(&["index", "docs", "--index", other], "not an index");
    }
    assert_eq!(fs::read_to_string(sandbox.path("docs/deals.md")).unwrap(), CORPUS);
    let db = rusqlite::Connection::open(sandbox.path("i.db")).unwrap();
    db.execute_batch("UPDATE blocks SET sentences = x'0900000001'").unwrap();
    sandbox.refuses(&["search", "X acquired Y", "--index", "i.db"], "damaged");
    db.execute_batch("PRAGMA user_version = 99").unwrap();
    refuses("i.db", "format 99, newer");
}
