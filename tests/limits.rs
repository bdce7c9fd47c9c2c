//! Sentences and rules far beyond the usual: each gets a sound verdict or a refusal.

mod common;

use common::{ENGINE, proved};
use rte::{Engine, Error, Label, Options};

const NOUNS: [&str; 7] = ["dog", "lamp", "horse", "book", "kettle", "chair", "boat"];

fn list(count: usize, conjunction: &str) -> String {
    let items: Vec<_> = NOUNS.iter().cycle().take(count).map(|noun| format!("a {noun}")).collect();
    format!("Ann bought {} {conjunction} a pen.", items.join(", "))
}

#[test]
fn a_piece_of_an_overlong_sentence_proves_nothing() {
    let bought = |text: &str| proved(&ENGINE.check(text, "Ann bought a dog.").unwrap());
    assert_eq!(bought(&list(3, "and")), Some(Label::Entailment));
    assert_eq!(bought(&list(5_000, "or")), None);
    assert_eq!(bought(&format!("{} Ann bought a dog.", list(300, "or"))), Some(Label::Entailment));
}

#[test]
fn a_sentence_of_a_hundred_thousand_words_is_read() {
    let text = "the dog saw a cat ".repeat(20_000);
    let verdict = ENGINE.check(&text, "Ann bought a pen.").unwrap();
    assert!(verdict.label != Label::Entailment && verdict.budget_hit);
    assert_eq!(verdict.claims[0].unsupported.len(), 3);
}

#[test]
fn an_overlong_claim_is_refused_with_its_line() {
    let hypothesis = format!("Ann left.\n\n{}", list(5_000, "and"));
    let refusal = ENGINE.check("Ann left.", &hypothesis).unwrap_err();
    assert!(matches!(refusal, Error::LongClaim { line: 3 }), "{refusal}");
}

#[test]
fn so_are_too_many_claims() {
    let refusal = ENGINE.check("Ann left.", &"The dog barked. ".repeat(2_001)).unwrap_err();
    assert!(matches!(refusal, Error::ManyClaims(2_001)), "{refusal}");
}

#[test]
fn a_verdict_does_not_quote_a_huge_sentence_without_end() {
    let text = format!("Ann bought a {}.", "x".repeat(100_000));
    assert!(ENGINE.check(&text, &"Ann bought a pen. ".repeat(10)).is_ok());
    let refusal = ENGINE.check(&text, &"Ann bought a pen. ".repeat(300)).unwrap_err();
    assert!(matches!(refusal, Error::TooLong { part: "evidence", .. }), "{refusal}");
}

#[test]
fn the_widest_and_deepest_claims_entail_themselves() {
    for text in [list(80, "and"), format!("Ann saw {}Bob.", "the friend of ".repeat(80))] {
        assert_eq!(proved(&ENGINE.check(&text, &text).unwrap()), Some(Label::Entailment));
    }
}

#[test]
fn rules_that_loop_or_grow_end() {
    let text = format!("A dog chased {}Bob.", "the friend of ".repeat(70));
    // With whether they go on until the budget is spent.
    for (rules, is_endless) in [
        (&["canonical] dog/NOUN <=> hound/NOUN", "canonical] hound/NOUN <=> dog/NOUN"][..], false),
        (&["canonical] V(obj=X, nsubj=Y) <=> V(obj=Y, nsubj=X)"], false),
        (&["canonical] X/NOUN <=> kind/NOUN(nmod:of=X)"], true),
        (&["canonical] X/PROPN <=> a(dep=b(dep=c(dep=d(dep=X))))"], true),
        (&["syntactic] V(*=X) +> say/VERB(ccomp=V(@X=X))"], false),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let db = Some(common::database_in(folder.path()));
        let engine = Engine::new(Options { db, ..common::options() }).unwrap();
        let rules: Vec<_> = rules.iter().map(|rule| format!("[relation={rule}")).collect();
        engine.add_rules(&rules).unwrap();
        let verdict = engine.check(&text, &text).unwrap();
        assert_eq!(proved(&verdict), Some(Label::Entailment), "{rules:?}");
        assert!(verdict.budget_hit || !is_endless, "{rules:?}");
    }
}
