//! Files of every format that has been released open whole. `bench/format_fixtures.py` made them,
//! and they are never made again: a change that fails here needs a migration.

mod common;
mod sandbox;

use std::fs;
use std::path::Path;

use rte::internal::Model;
use sandbox::{ONE_PAIR, Sandbox, words};
use serde_json::{Value, json};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/formats").join(name))
        .unwrap()
}

/// Its built-in rules and its starter lexicon are another version's, so opening replaces them.
#[test]
fn the_first_rule_database_keeps_all_that_the_user_stored() {
    let (sandbox, fresh) = (Sandbox::empty(), Sandbox::new());
    sandbox.write("rules.db", fixture("rules-1.db"));
    let queries = ["zorse", "equine --reverse", "医生", "zuption", "zale", "nyc"];
    let mut shown = sandbox.output(&words("rules export"));
    shown += &sandbox.output(&words("rules export --pairs"));
    for query in queries {
        let rules = sandbox.output(&words(&format!("query --lemma {query}")));
        shown.extend(rules.split_inclusive('\n').filter(|rule| !rule.contains("[wordnet:")));
    }
    let embedded = fresh.output(&words("rules sources"));
    let sources = sandbox.output(&words("rules sources"));
    assert!(embedded.lines().all(|source| sources.contains(source)), "{sources}");
    shown.extend(sources.split_inclusive('\n').filter(|source| !embedded.contains(source)));
    assert_eq!(shown, String::from_utf8(fixture("rules-1.txt")).unwrap());

    let proof = |text, claim| sandbox.output(&["run", "--text", text, "--hypothesis", claim]);
    assert!(proof("Acme acquired Bolt.", "Acme owns Bolt.").contains("(owns, user)"));
    assert!(!sandbox.output(&ONE_PAIR).contains("passive-to-active"));
    assert!(!sandbox.output(&words("query --lemma spaniel")).contains("spaniel/NOUN>dog/NOUN"));
}

/// The trees of all its sentences are compared in `src/search/index/block.rs`.
#[test]
fn the_first_index_is_searched_and_added_to() {
    let sandbox = Sandbox::new();
    sandbox.write("i.db", fixture("index-1.db"));
    sandbox.write("more.txt", "Ann Berg bought Halden.");
    sandbox.output(&words("index more.txt --index i.db"));
    let found = |statement| -> Vec<Value> {
        let hits = sandbox.json(0, &["search", statement, "--index", "i.db"]).into_iter();
        hits.map(|hit| json!([hit["line"], hit["bindings"]])).collect()
    };
    let bought = [
        json!([7, {"X": "Eva Lind", "Y": "Globex"}]),
        json!([7, {"X": "Eva Lind", "Y": "Hooli"}]),
        json!([1, {"X": "Ann Berg", "Y": "Halden"}]),
    ];
    assert_eq!(found("X:PERSON acquired Y"), bought);
    assert_eq!(found("X paid more than $1 million"), [json!([10, {"X": "Initrode"}])]);
}

#[test]
fn the_first_models_give_the_same_estimates_and_find_their_features() {
    let sandbox = Sandbox::new();
    // Of entailment and of contradiction, where the features are 0, 0.25, 0.5, 0.75, 0, …
    let kinds = [
        ("logistic", [0.48946, 0.02032]),
        ("svm", [0.41180, 0.29410]),
        ("bayes", [0.99998, 0.00001]),
        ("vote", [0.41180, 0.29410]),
        ("tree", [0.02381, 0.93182]),
        ("boosted", [0.32707, 0.30905]),
        ("blend", [0.40915, 0.29542]),
    ];
    for (kind, expected) in kinds {
        let json = String::from_utf8(fixture(&format!("model-1-{kind}.json"))).unwrap();
        let model = Model::from_json(&json).unwrap();
        sandbox.write("model.json", json);
        let flags = ["--model", "model.json", "--method", model.method()];
        sandbox.output(&[&ONE_PAIR[..], &flags].concat());

        let names: Vec<_> = model.features().iter().map(String::as_str).collect();
        let features: Vec<_> = (0..names.len()).map(|at| (at % 4) as f32 / 4.0).collect();
        let estimate = model.clone().bind(&names).unwrap().predict(&features);
        let found = [estimate.entailment, estimate.contradiction];
        let is_near = |(found, expected): (&f32, f32)| (found - expected).abs() < 1e-5;
        assert!(found.iter().zip(expected).all(is_near), "{kind}: {found:?}");
    }
}
