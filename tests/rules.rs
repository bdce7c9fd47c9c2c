//! Users' own rules: plain English that makes proofs, and the commands that manage them.

mod common;
mod sandbox;

use std::fs;

use rte::internal::USER;
use rte::{Engine, Options};
use sandbox::{Sandbox, words};

/// A rule, what is stored for it, and examples, of which the first needs the rule.
const RULES: &str = include_str!("fixtures/user_rules.txt");

fn engine_in(sandbox: &Sandbox) -> Engine {
    Engine::new(Options { db: Some(sandbox.path("rules.db")), ..common::options() }).unwrap()
}

#[test]
fn rules_in_plain_english_make_proofs() {
    let sandbox = Sandbox::new();
    let engine = engine_in(&sandbox);
    for case in RULES.split("\n\n") {
        let lines: Vec<_> = case.lines().map(str::trim).collect();
        assert!(!common::holds(&engine, lines[2]), "needs no rule: {}", lines[2]);
        let stored = engine.add_rules(&[lines[0].into()]).expect(case).remove(0);
        assert_eq!((stored.rule.as_str(), stored.source.as_str()), (lines[1], USER));
        for example in &lines[2..] {
            assert!(common::holds(&engine, example), "{example}");
        }
        engine.store().remove(&[stored.id]).unwrap();
    }
}

#[test]
fn hyphens_last_letters_and_the_names_of_variables_are_kept() {
    let sandbox = Sandbox::new();
    let engine = engine_in(&sandbox);
    for (typed, stored) in [
        ("e-bike => vehicle", "e-bike => vehicle"),
        ("plan b => backup", "\"plan b\" => backup"),
        ("vitamin c => nutrient", "\"vitamin c\" => nutrient"),
        ("X takes vitamin C => X is healthy", "obj=c(compound=vitamin)"),
        ("?firm was acquired by y => y runs ?firm", "(obj=?firm, nsubj=Y) => run"),
        ("沙发 <=> 长椅", "沙发 <=> 长椅"),
    ] {
        let rule = engine.add_rules(&[typed.into()]).expect(typed).remove(0).rule;
        assert!(rule.contains(stored), "{typed}: {rule}");
    }
}

#[test]
fn what_makes_no_sound_rule_is_refused() {
    let sandbox = Sandbox::new();
    let engine = engine_in(&sandbox);
    let long = format!("X {} Y => X owns Y", "really ".repeat(100));
    for (rule, cause) in [
        ("X buys Y", "expected one arrow"),
        ("X buys Y => X has Y => X owns Y", "expected one arrow"),
        ("X => Y", "a word that is not a variable"),
        ("sofa =>", "a word that is not a variable"),
        ("X buys Y => Z sells Y", "Z is not on the left"),
        ("X owns Y and Y owns Z => X owns Z", "Y stands twice"),
        ("X buys Y <=> Y is sold", "the same variables"),
        ("buy(obj=X, !iobj=_) <=> get(obj=X)", "cannot be read from right to left"),
        ("X buys Y => Y was bought by X", "both sides say the same"),
        ("X buys Y => purchase", "the other is not"),
        ("X fails to Y => X does not Y", "Y stands for a verb"),
        ("if X rains => X is wet", "`if X rains` is not one complete"),
        ("Does X buy Y? => X owns Y", "not one complete"),
        ("X owns Y => X reads \"Emma", "never closed"),
        ("X buys \"\" => X wins", "a quotation needs a word"),
        ("X购买Y => X拥有Y", "needs the notation"),
        (&long, "limited to 500 bytes"),
    ] {
        let error = engine.add_rules(&[rule.into()]).expect_err(rule).to_string();
        assert!(error.contains(cause), "{rule}: {error}");
    }
}

/// The ids of the steps, if the pair is proved. The cache is on.
fn proof(sandbox: &Sandbox, text: &str, claim: &str) -> Option<Vec<String>> {
    let verdict = sandbox.json(0, &["run", "--text", text, "--hypothesis", claim]).remove(0);
    let steps = verdict["claims"][0]["steps"].as_array()?.iter();
    let ids = steps.map(|step| step["rule_id"].as_str().unwrap().to_owned());
    (verdict["basis"] == "proof" && verdict["label"] == "entailment").then(|| ids.collect())
}

#[test]
fn each_change_takes_effect_on_the_next_run() {
    let sandbox = Sandbox::new();
    let is_proved =
        || proof(&sandbox, "Karl rushed to lock the door.", "Karl locked the door.").is_some();
    assert!(!is_proved());
    let added = sandbox.json(0, &["rules", "add", "rush(xcomp=_{true})"]).remove(0);
    let id = added["id"].as_str().unwrap();
    assert!(is_proved() && added["trusted"] == true && added["relation"] == "annotation");
    for (command, proved) in [("disable", false), ("enable", true), ("remove", false)] {
        sandbox.output(&["rules", command, id]);
        assert_eq!(is_proved(), proved, "{command}");
    }
    for command in ["disable", "enable", "remove"] {
        sandbox.refuses(&["rules", command, id], "no rule has the id");
    }
}

#[test]
fn any_rule_of_a_proof_can_be_disabled_but_not_removed() {
    let sandbox = Sandbox::new();
    let prove = || proof(&sandbox, "The cat was chased by a spaniel.", "A dog chased the cat.");
    let ids = prove().unwrap();
    assert_eq!(ids, ["passive-to-active", "wordnet:spaniel/NOUN>dog/NOUN"]);
    for id in &ids {
        sandbox.refuses(&["rules", "remove", id], "disable it");
        sandbox.refuses(&["rules", "disable", id, "wordnet:dog/NOUN>spaniel/NOUN"], "no rule has");
        assert!(prove().is_some());
        sandbox.output(&["rules", "disable", id]);
        assert!(!prove().unwrap_or_default().contains(id));
        assert!(sandbox.output(&words("rules sources")).contains(id));
        sandbox.output(&["rules", "enable", id]);
    }
    sandbox.output(&words("rules disable wordnet:hot/ADJ><cold/ADJ"));
    sandbox.refuses(&words("rules remove --source builtin"), "comes with rte");
    sandbox.refuses(&words("rules remove --source wiki"), "there is no source `wiki`");
}

#[test]
fn an_export_round_trips() {
    let [first, second] = [(); 2].map(|()| Sandbox::new());
    first.write(
        "mine.txt",
        "\u{FEFF}# My rules\r\n\r\nX acquires Y => X owns Y # since 2019\r\nC# => language\r\n\
         [ID=plural, notation, confidence=0.8, relation=Hypernym] zorbs => \"big red toy\"\r\n\
         [relation=canonical] zorb(obj=X) <=> roll(obj=X)\r\nzorb(xcomp=_{true})",
    );
    first.write("pairs.csv", "km/h,speed,0.5\nbank/NOUN,lender,0.25");
    first.output(&words("import rules mine.txt pairs.csv --relation hypernym"));
    first.output(&["rules", "add", "[id=old] sofa <=> settee", "X acquires Y => X owns Y"]);
    first.output(&words("rules disable old"));
    let exports = |sandbox: &Sandbox| {
        ["rules export", "rules export --pairs"].map(|line| sandbox.output(&words(line)))
    };
    let [rules, pairs] = exports(&first);
    let plural =
        "[id=plural, relation=hypernym, confidence=0.8, notation] zorbs => \"big red toy\"";
    assert!(rules.contains(plural) && rules.lines().count() == 6, "{rules}");
    second.write("rules.txt", &rules);
    second.write("pairs.tsv", &pairs);
    second.output(&words("import rules rules.txt pairs.tsv"));
    let enabled = rules.replace("# disabled: [id=old, notation] sofa <=> settee\n", "");
    assert!(pairs.contains("bank/NOUN\tlender\t0.25\thypernym\n") && enabled != rules);
    assert_eq!(exports(&second), [enabled, pairs]);

    fs::remove_file(second.path("pairs.tsv")).unwrap();
    second.output(&words("rules remove --file pairs.tsv"));
    second.output(&words("rules remove --source user"));
    let parts = second.json(0, &words("rules sources"));
    assert_eq!(Vec::from_iter(parts.iter().map(|part| &part["source"])), ["builtin", "wordnet"]);
}

#[test]
fn a_bad_line_is_placed() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("  buy(nsubj=X => own", "column 15: expected `)`"),
        ("[id=a, trust=1] a => b", "column 8: expected id="),
        ("[confidence=2] a => b", "column 2: expected a score from 0 to 1"),
        ("[relation=canonical] a(obj=X) => b", "column 22: this arrow does not go with"),
        ("[id=é] X buys Y => Z sells Y", "column 8: the variable Z"),
        ("X buys Y -> X owns Y", "column 1: expected one arrow"),
    ] {
        sandbox.write("mine.txt", format!("# Mine\nzyb/NOUN => zob\n{line}\n"));
        sandbox.refuses(&words("import rules mine.txt"), &format!("mine.txt, line 3: {cause}"));
    }
    sandbox.refuses(&["rules", "add", "zyb => zob", "[id=dative] a => b"], "another source has");
    assert_eq!(sandbox.output(&words("rules export")), "");
}
