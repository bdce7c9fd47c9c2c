//! `rte import dirt` and `rte learn`, through the binary.

mod common;
mod paraphrases;
mod sandbox;

use paraphrases::corpus;
use sandbox::{Sandbox, words};

/// The stored rules of a source that are anchored on a lemma, sorted.
fn rules(sandbox: &Sandbox, source: &str, lemma: &str) -> Vec<String> {
    let rows = sandbox.json(0, &["query", "--lemma", lemma, "--source", source]);
    assert!(rows.iter().all(|row| row["trusted"] == false && row["relation"] == "similar"));
    let mut rules: Vec<_> =
        rows.iter().map(|row| row["rule"].as_str().unwrap().to_owned()).collect();
    rules.sort();
    rules
}

/// The sandbox after the import, and what that said.
fn imported(rows: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("rules.txt", rows);
    let (_, said) = sandbox.ends(0, &words("import dirt rules.txt"));
    (sandbox, said)
}

/// A pair is not entailed before the command, and is after it, as an estimate.
fn becomes_entailed(sandbox: &Sandbox, command: &str) {
    let text = "The rebels seized the airport.";
    let hypothesis = "The rebels took control of the airport.";
    let judge = || sandbox.json(0, &["run", "--text", text, "--hypothesis", hypothesis]).remove(0);
    let before = judge();
    assert_ne!(before["label"], "entailment", "{before}");
    sandbox.output(&words(command));
    let after = judge();
    assert!(after["label"] == "entailment" && after["basis"] == "estimate", "{after}");
}

#[test]
fn both_path_notations_give_the_same_rules() {
    let minipar = "N:subj:V<find>V:obj:N>solution>N:to:N\tN:subj:V<solve>V:obj:N\t0.3\n\
        N:by:V<write>V:obj:N\tN:subj:N<author>N:of:N\t0.2\n\
        N:subj:V<own>V:obj:N\tN:to:V<belong>V:subj:N\t0.2\n\
        N:gen:N<purchase>N:of:N\tN:subj:V<buy>V:obj:N\t0.1\n";
    let stanford = "n<nsubj<v:find:v>dobj>n:solution:n>prep>p:to:p>pobj>n\tn<nsubj<v:solve:v>dobj>n\t0.3\n\
        n<agent<v:write:v>nsubjpass>n\tn<nsubj<n:author:n>prep_of>n\t0.2\n\
        n<nsubj<v:own:v>dobj>n\tn<pobj<p:to:p<prep<v:belong:v>nsubj>n\t0.2\n\
        n<poss<n:purchase:n>prep_of>n\tn<nsubj<v:buy:v>dobj>n\t0.1\n";
    for rows in [minipar, stanford] {
        let (sandbox, _) = imported(rows);
        assert_eq!(
            ["find", "write", "own", "purchase"]
                .map(|lemma| rules(&sandbox, "dirt", lemma))
                .concat(),
            [
                "find/VERB(nsubj=X, obj=solution/NOUN(nmod:to=Y)) => solve/VERB(nsubj=X, obj=Y)",
                "write/VERB(nsubj=X, obj=Y) => be/VERB(nsubj=X, xcomp=author/NOUN(nmod:of=Y))",
                "own/VERB(nsubj=X, obj=Y) => belong/VERB(nsubj=Y, obl:to=X)",
                "purchase/NOUN(nmod:of=Y, nmod:poss=X) +> buy/VERB(nsubj=X, obj=Y)",
            ]
        );
        assert!(rules(&sandbox, "dirt", "solve").is_empty(), "a row is read one way");
    }
}

#[test]
fn a_path_with_an_empty_preposition_gives_no_rule() {
    let (sandbox, said) = imported(
        "n<nsubj<v:own:v>dobj>n\tn<pobj<p::p<prep<v:belong:v>nsubj>n\t0.2\n\
         n<nsubj<v:own:v>dobj>n\tn<nsubj<v:have:v>dobj>n\t0.2\n",
    );
    assert!(said.contains("Skipped 1"), "{said}");
    let kept = ["own/VERB(nsubj=X, obj=Y) => have/VERB(nsubj=X, obj=Y)"];
    assert_eq!(rules(&sandbox, "dirt", "own"), kept);
}

#[test]
fn predicates_are_canonical_and_marks_swap_their_arguments() {
    let (sandbox, said) = imported(
        "acquire\tbe bought by@R@\nreside in@R@\tlive in@R@\nreside in\tlive in\n\
         visit@R@\tbe visited by\nfrom\tcome from\n",
    );
    assert_eq!(
        rules(&sandbox, "dirt", "acquire"),
        ["acquire/VERB(nsubj=X, obj=Y) => buy/VERB(nsubj=X, obj=Y)"]
    );
    assert_eq!(
        rules(&sandbox, "dirt", "reside"),
        ["reside/VERB(nsubj=X, obl:in=Y) => live/VERB(nsubj=X, obl:in=Y)"]
    );
    assert!(said.contains("1 pairs with one canonical form"), "{said}");
    assert!(said.contains("1 pairs with a predicate that does not parse"), "{said}");
}

#[test]
fn opposites_are_skipped_and_converses_kept() {
    let opposites = "be lower in@R@\tbe higher in@R@\nbuy on\tsell on\ndont need\trequire\n\
        refuse to pay\tpay\nmove to\tmove from\nvote for\tvote against\n";
    let (sandbox, said) =
        imported(&format!("{opposites}sell to\tbuy from@R@\ndont like\tdislike\n"));
    assert!(said.contains("Skipped 6 pairs of opposites."), "{said}");
    assert_eq!(["sell", "like"].map(|lemma| rules(&sandbox, "dirt", lemma).len()), [1, 1]);
}

#[test]
fn a_header_may_put_the_columns_in_any_order() {
    let (sandbox, _) = imported(
        "Score,Note,Path 2,Path 1\n0.3,seen twice,N:subj:V<get>V:obj:N,N:subj:V<buy>V:obj:N\n",
    );
    let expected = "buy/VERB(nsubj=X, obj=Y) => get/VERB(nsubj=X, obj=Y)";
    assert_eq!(rules(&sandbox, "dirt", "buy"), [expected]);
}

#[test]
fn a_faulty_row_is_placed() {
    let sandbox = Sandbox::new();
    for (row, cause) in [
        ("buy\tget\thigh", "line 2: expected a score from 0 to 1, not `high`"),
        ("buy\tget\t1.5", "line 2: expected a score"),
        ("buy", "line 2: expected two paths"),
        ("N:subj:V<buy>V:obj:N\tN:subj:V<ge", "line 2: `n:subj:v<ge` is not a path"),
    ] {
        sandbox.write("rules.txt", format!("buy\tobtain\n{row}\n"));
        sandbox.refuses(&words("import dirt rules.txt"), cause);
    }
}

#[test]
fn an_imported_rule_makes_a_pair_entailed() {
    let sandbox = Sandbox::new();
    sandbox
        .write("rules.txt", "N:subj:V<seize>V:obj:N\tN:subj:V<take>V:obj:N>control>N:of:N\t0.2\n");
    becomes_entailed(&sandbox, "import dirt rules.txt");
}

#[test]
fn a_learned_rule_makes_a_pair_entailed() {
    let sandbox = Sandbox::new();
    sandbox.write("corpus.txt", corpus());
    becomes_entailed(&sandbox, "learn corpus.txt");
}

#[test]
fn paraphrases_and_argument_mappings_are_learned_and_opposites_are_not() {
    let sandbox = Sandbox::new();
    sandbox.write("corpus.txt", corpus());
    let (_, said) = sandbox.ends(0, &words("learn corpus.txt"));
    assert!(said.contains("Skipped 2 pairs of opposites."), "{said}");
    assert!(rules(&sandbox, "learned", "win").is_empty());
    assert_eq!(
        rules(&sandbox, "learned", "own"),
        ["own/VERB(nsubj=X, obj=Y) => belong/VERB(nsubj=Y, obl:to=X)"]
    );
    assert_eq!(
        rules(&sandbox, "learned", "buy"),
        [
            "buy/VERB(nsubj=X, obj=Y) => pay/VERB(nsubj=X, obl:for=Y)",
            "buy/VERB(obj=X) => pay/VERB(obl:for=X)"
        ]
    );
}

#[test]
fn the_rules_depend_neither_on_threads_nor_on_the_form_of_the_corpus() {
    let sandbox = Sandbox::new();
    sandbox.write("corpus.txt", corpus());
    sandbox.write("corpus.conllu", sandbox.output(&words("parse corpus.txt")));
    let learned = |command| {
        let (_, said) = sandbox.ends(0, &words(command));
        (said, sandbox.output(&words("query --lemma seize --source learned --format jsonl")))
    };
    let first = learned("learn corpus.txt --threads 1");
    assert!(first.1.contains("control"));
    assert_eq!(first, learned("learn corpus.txt --threads 3"));
    assert_eq!(first, learned("learn corpus.conllu"));
}

#[test]
fn a_corpus_that_teaches_nothing_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("short.txt", "A dog barked.");
    sandbox.refuses(&words("learn short.txt"), "the corpus may be too small");
    sandbox.refuses(&words("learn short.txt missing.txt"), "missing.txt");
    let sentence = "1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n";
    sandbox.write("cut.conllu", sentence.repeat(5000) + "1\tGo\tgo");
    sandbox.refuses(&words("learn cut.conllu"), "cut.conllu, line 10001: expected 10 columns");
}
