//! Every command, through the real binary.

mod common;
mod sandbox;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use rte::{MAX_HYPOTHESIS_BYTES, MAX_TEXT_BYTES};
use sandbox::{CLAIM, ONE_PAIR, Sandbox, TEXT, words};
use serde_json::{Value, json};

fn row(id: impl ToString, text: &str, hypothesis: &str) -> String {
    format!("{}\n", json!({"id": id.to_string(), "text": text, "hypothesis": hypothesis}))
}

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn two_first_runs_at_once_both_succeed() {
    let sandbox = Sandbox::empty();
    let runs = [(); 2].map(|()| sandbox.command(&ONE_PAIR).spawn().unwrap());
    for output in runs.map(|run| run.wait_with_output().unwrap()) {
        assert!(output.status.success() && output.stdout.starts_with(b"entailment"), "{output:?}");
    }
    assert!(sandbox.ends(0, &["setup"]).1.contains("rules.db"));
}

#[test]
fn the_version_carries_the_wordnet_notice() {
    let notice = rte::internal::WORDNET_LICENSE.trim_end();
    assert!(Sandbox::empty().output(&["--version"]).contains(notice));
}

#[test]
fn json_cites_passages_and_counts_characters() {
    let sandbox = Sandbox::new();
    let passage = format!("Zürich’s cafés were full 😀.\n\n{TEXT}");
    let pair = json!({
        "id": 7,
        "text": ["It rained.", {"id": "art", "text": passage}],
        "hypothesis": format!("The café sold crêpes.\n\n{CLAIM}"),
        "topic": {"tags": ["é"]},
    });
    sandbox.write("pairs.jsonl", pair.to_string());
    let line = &sandbox.json(0, &["run", "pairs.jsonl"])[0];
    assert_eq!(keys(line), "id label basis probabilities budget_hit claims extra");
    assert_eq!(keys(&line["probabilities"]), "entailment neutral contradiction");
    let shares = line["probabilities"].as_object().unwrap().values();
    assert!((shares.map(|share| share.as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-4);
    assert_eq!((&line["id"], &line["extra"]), (&json!("7"), &json!({"topic": {"tags": ["é"]}})));

    let (unproved, proved) = (&line["claims"][0], &line["claims"][1]);
    assert_eq!(keys(proved), "text span label basis probabilities evidence unsupported steps");
    assert_eq!(keys(&proved["steps"][0]), "rule_id rule source sentence");
    assert_eq!((&proved["text"], &proved["span"]), (&json!(CLAIM), &json!([23, 55])));
    assert_eq!((&proved["label"], &proved["basis"]), (&json!("entailment"), &json!("proof")));
    assert_eq!(proved["evidence"], json!([{"passage": "art", "text": TEXT, "span": [29, 65]}]));
    assert_eq!(unproved["basis"], "estimate");
    let lacking = json!({"text": "crêpes", "span": [14, 20]});
    assert!(unproved["unsupported"].as_array().unwrap().contains(&lacking), "{unproved}");
}

#[test]
fn bad_rows_get_errors_in_place_and_the_rest_are_judged() {
    let sandbox = Sandbox::new();
    let rows = [
        (row("first", TEXT, CLAIM), None),
        ("{broken\n".to_owned(), Some("line 2")),
        (row("no text", " ", CLAIM), Some("line 3")),
        (row("no claim", TEXT, ""), Some("line 4")),
        (row("no words", TEXT, "..."), Some("line 5: the hypothesis has no words")),
        (row("long text", &"a".repeat(MAX_TEXT_BYTES + 1), CLAIM), Some("over the limit")),
        (row("long claim", TEXT, &"a".repeat(MAX_HYPOTHESIS_BYTES + 1)), Some("over the limit")),
        (row("last", TEXT, CLAIM), None),
    ];
    sandbox.write("pairs.jsonl", rows.iter().map(|(row, _)| &row[..]).collect::<String>());
    let lines = sandbox.json(1, &words("run pairs.jsonl --require neutral"));
    assert_eq!(lines.len(), rows.len());
    for (line, (_, cause)) in lines.iter().zip(&rows) {
        match cause {
            None => assert_eq!(line["label"], "entailment"),
            Some(cause) => {
                assert_eq!(keys(line), "id error");
                assert!(line["error"].as_str().unwrap().contains(cause), "{line}");
            }
        }
    }
    let (table, _) = sandbox.ends(1, &["run", "pairs.jsonl"]);
    assert!(table.starts_with("first\tentailment\tproof\t") && table.contains("no text\terror\t"));
}

#[test]
fn order_and_results_are_the_same_at_any_thread_count() {
    let sandbox = Sandbox::new();
    let pair = |id| row(id, &format!("Ann saw {id} dogs."), &format!("Ann saw {} dogs.", id % 7));
    sandbox.write("pairs.jsonl", (0..700).map(pair).collect::<String>());
    let [one, four] = ["1", "4"].map(|threads| {
        sandbox.json(0, &["run", "pairs.jsonl", "--no-cache", "--threads", threads])
    });
    assert!(one.iter().map(|line| line["id"].clone()).eq((0..700).map(|id| id.to_string())));
    assert!(one == four);
}

#[test]
fn an_unmet_requirement_exits_with_3_even_into_a_closed_pipe() {
    let sandbox = Sandbox::with_gold();
    let require = |label| [&ONE_PAIR[..], &["--require", label]].concat();
    sandbox.ends(0, &require("entailment"));
    sandbox.ends(3, &require("neutral"));
    assert_eq!(sandbox.json(3, &words("run gold.csv --require entailment")).len(), 24);

    let quiet = ["run gold.csv", "eval gold.csv", "parse gold.csv", "query --lemma buy"];
    let statuses = quiet.map(|line| (words(line), 0)).into_iter().chain([(require("neutral"), 3)]);
    for (args, status) in statuses {
        let (_, closed) = std::io::pipe().unwrap();
        let output = sandbox.command(&args).stdout(closed).output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(status), &b""[..]),
            "{args:?}"
        );
    }
}

#[test]
fn standard_input_is_answered_line_by_line() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&words("run - --threads 1"));
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line))
    });
    for (text, start) in [(TEXT, "q\tentailment"), ("", "q\terror"), (TEXT, "q\tentailment")] {
        input.write_all(row("q", text, CLAIM).as_bytes()).unwrap();
        let answer = answers.recv_timeout(Duration::from_secs(120)).unwrap().unwrap();
        assert!(answer.starts_with(start), "{answer}");
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn text_files_are_passages_whether_plain_or_parsed() {
    let sandbox = Sandbox::new();
    sandbox.write("art.txt", TEXT);
    sandbox.write("art.CoNLLU", sandbox.output(&["parse", "art.txt"]));
    sandbox.write("cafe.txt", b"Ann owns a caf\xE9.\r\n");
    sandbox.write("claims.txt", format!("Ann owns a cafe. {CLAIM}"));
    let run = "run --text-file cafe.txt --text-file art.CoNLLU --hypothesis-file claims.txt";
    sandbox.refuses(&words(run), "cafe.txt, line 1: this is not UTF-8");
    let line = &sandbox.json(0, &words(&format!("{run} --encoding windows-1252")))[0];
    assert_eq!((&line["label"], &line["basis"]), (&json!("entailment"), &json!("proof")));
    let evidence = |claim: usize| &line["claims"][claim]["evidence"][0];
    let cafe = json!({"passage": "cafe.txt", "text": "Ann owns a café.", "span": [0, 16]});
    assert_eq!((evidence(0), &evidence(1)["passage"]), (&cafe, &json!("art.CoNLLU")));
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    let sandbox = Sandbox::with_gold();
    sandbox.write("blank.txt", " \n");
    sandbox.write("half.txt", "é".repeat(MAX_TEXT_BYTES / 4 + 1));
    sandbox.write("many.txt", "The dog barked. ".repeat(2_001));
    sandbox.write("plain.conllu", TEXT);
    sandbox.write("header.csv", "text,hypothesis\n");
    sandbox.refuses(&["run", "--text", "", "--hypothesis", CLAIM], "the text has no words");
    sandbox.refuses(&["run", "--text", TEXT, "--hypothesis", ""], "the hypothesis has no words");
    for (line, cause) in [
        ("run", "required"),
        ("run --text a", "--hypothesis"),
        ("run --hypothesis a", "--text"),
        ("run gold.csv --hypothesis a", "cannot be used with"),
        ("run gold.csv --graphviz forest.dot", "cannot be used with"),
        ("run --text a --text-file blank.txt --hypothesis a", "cannot be used with"),
        ("run --text-file - --hypothesis-file -", "only once"),
        ("run --text-file blank.txt --hypothesis a", "the text has no words"),
        ("run --text-file plain.conllu --hypothesis a", "plain.conllu: line 1"),
        ("run --text-file half.txt --text-file half.txt --hypothesis a", "text is over the limit"),
        ("run --text a --hypothesis-file half.txt", "half.txt: the hypothesis is over the limit"),
        ("run --text a --hypothesis-file many.txt", "many.txt: the hypothesis has 2001 sentences"),
        ("run --text-file gold.csv --hypothesis a --graphviz ./gold.csv", "this is an input"),
        ("run header.csv --require entailment", "header.csv: there are no pairs"),
        ("run missing.csv", "missing.csv"),
        ("run gold.csv --db gold.csv", "not a rule database"),
        ("run gold.csv --require yes", "entailment, neutral or contradiction"),
        ("run gold.csv --threshold 50", "from 0 to 1"),
        ("run gold.csv --threads 0", "--threads"),
        ("run gold.csv --without wordnt", "there is no source `wordnt`"),
        ("eval - --ablate", "needs a file"),
        ("train gold.csv --output gold.csv", "this is an input"),
        ("train gold.csv --output model.json --features luck", "no feature `luck`"),
        ("train gold.csv --output model.json --folds 1", "--folds"),
        ("train gold.csv --output model.json --folds 99", "99 folds"),
        ("parse gold.csv --format jsonl", "CoNLL-U"),
        ("query --lemma buy --pos v", "VERB"),
        ("import wordnet nowhere", "nowhere"),
    ] {
        sandbox.refuses(&words(line), cause);
    }
    assert!(!sandbox.path("model.json").exists());
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let noisy = "The dog\u{7} barked \u{1b}[2J at\ra \u{9b}cat.";
    sandbox.write("pairs.jsonl", row(noisy, noisy, noisy) + &row(noisy, noisy, "."));
    let (report, _) = sandbox.ends(0, &["run", "--text", noisy, "--hypothesis", noisy]);
    let (table, _) = sandbox.ends(1, &["run", "pairs.jsonl"]);
    sandbox.write("odd.jsonl", json!({"text": TEXT, "claim": CLAIM, "label": noisy}).to_string());
    let (_, errors) = sandbox.ends(2, &["eval", "odd.jsonl"]);
    for shown in [report, table, errors] {
        assert!(shown.contains("barked"), "{shown:?}");
        assert!(!shown.replace(['\n', '\t'], "").contains(char::is_control), "{shown:?}");
    }
}

#[test]
fn graphviz_shows_the_derived_words() {
    let sandbox = Sandbox::new();
    sandbox.output(&[&ONE_PAIR[..], &["--graphviz", "forest.dot"]].concat());
    let graph = fs::read_to_string(sandbox.path("forest.dot")).unwrap();
    assert!(graph.starts_with("digraph") && graph.contains("purchase"), "{graph}");
}

#[test]
fn parse_makes_a_document_of_each_paragraph_or_line() {
    let sandbox = Sandbox::empty();
    sandbox.write("text.txt", "\u{FEFF}Ann owns a dog.\r\nIt barks.\r\n\r\nBob left.");
    let conllu = sandbox.output(&["parse", "text.txt"]);
    assert!(conllu.contains("\n2\towns\town\tVERB\t"), "{conllu}");
    assert_eq!(conllu.matches("# newdoc").count(), 2);
    assert_eq!(sandbox.output(&words("parse text.txt --lines")).matches("# newdoc").count(), 3);
    assert!(sandbox.output(&words("parse text.txt --trees")).starts_with("own/VERB"));
}

#[test]
fn query_lists_rules_and_import_replaces_them() {
    let sandbox = Sandbox::new();
    let query = |flags: &str| sandbox.json(0, &words(&format!("query --source wordnet {flags}")));
    let has = |rules: Vec<Value>, rule: &str| rules.iter().any(|found| found["rule"] == rule);
    let best = query("--lemma buy --pos verb --limit 2");
    assert_eq!(best.len(), 2);
    assert_eq!(keys(&best[0]), "id rule source relation confidence trusted");
    assert!(has(best, "buy/VERB => purchase/VERB"));
    assert!(has(query("--lemma purchase --reverse"), "buy/VERB => purchase/VERB"));

    let tiny = concat!(env!("CARGO_MANIFEST_DIR"), "/importers/tests/wordnet");
    assert!(sandbox.ends(0, &["import", "wordnet", tiny]).1.starts_with("Imported"));
    assert!(query("--lemma buy").is_empty());
    assert!(has(query("--lemma slumber"), "slumber/VERB => sleep/VERB"));
}

#[test]
fn eval_scores_and_ablates() {
    let sandbox = Sandbox::with_gold();
    let lines = sandbox.json(0, &words("eval gold.csv --ablate"));
    assert_eq!((&lines[0]["file"], &lines[0]["pairs"]), (&json!("gold.csv"), &json!(24)));
    assert_eq!(lines[0]["entailments_proved"], json!({"count": 8, "total": 8, "rate": 1.0}));
    let removed: Vec<_> = lines[1..].iter().map(|line| line["without"].clone()).collect();
    assert_eq!(removed, ["wordnet", "syntactic", "polarity", "coreference", "all"]);
    let without = &sandbox.json(0, &words("eval gold.csv --without all"))[0];
    assert_eq!(without["entailments_proved"]["count"], 0);
    assert_eq!(without["accuracy"], lines[5]["accuracy"]);

    sandbox.write("gap.csv", format!("text,hypothesis,label\n{TEXT},{CLAIM},yes\n,{CLAIM},no\n"));
    let (report, errors) = sandbox.ends(1, &["eval", "gap.csv"]);
    assert!(report.contains("100.0%") && errors.contains("gap.csv, line 3"), "{report}{errors}");
}

#[test]
fn each_classifier_is_trained_and_then_used_for_its_own_method() {
    let sandbox = Sandbox::with_gold();
    for kind in ["logistic", "svm", "tree", "bayes"] {
        let train = format!("train gold.csv --method forest --classifier {kind} --output {kind}");
        assert_eq!(
            keys(&sandbox.json(0, &words(&format!("{train} --folds 2")))[0]),
            "file accuracy"
        );
        let eval = format!("eval gold.csv --method forest --model {kind}");
        let accuracy = sandbox.json(0, &words(&eval))[0]["accuracy"].as_f64().unwrap();
        assert!(accuracy > 0.6, "{kind}: {accuracy}");
    }
    sandbox.refuses(&words("run gold.csv --model svm"), "trained for `--method forest`");
}
