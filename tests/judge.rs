//! The neural judge. Its small model is downloaded to Hugging Face's cache on the first run.

mod common;
mod sandbox;

use std::sync::LazyLock;

use rte::pairs::{Pair, Passage};
use rte::{Basis, Engine, JudgeModel, Label, Options};
use sandbox::{CLAIM, ONE_PAIR, Sandbox, TEXT};
use serde_json::json;

const MODEL: &str = "cross-encoder/nli-deberta-v3-xsmall";
static JUDGED: LazyLock<Engine> = LazyLock::new(|| {
    let judge = Some(JudgeModel::Named(MODEL.into()));
    Engine::new(Options { judge, ..common::options() }).unwrap()
});

/// With what `transformers` gives for entailment, neutral and contradiction.
const PAIRS: [(&str, &str, [f32; 3]); 3] = [
    (
        "The council put off its decision until spring.",
        "The decision was postponed.",
        [0.988233, 0.011109, 0.000658],
    ),
    (
        "Eva skipped lunch to finish the report.",
        "Eva was in a hurry.",
        [0.013838, 0.984833, 0.001329],
    ),
    (
        "The shop is shut on Sundays.",
        "Customers can shop there every day.",
        [0.001107, 0.011325, 0.987569],
    ),
];

#[test]
fn the_model_s_probabilities_are_those_of_transformers_and_decide_paraphrases() {
    let pair = |(text, claim, _): (&str, &str, _)| {
        Pair::new(vec![Passage { id: "0".into(), text: text.into() }], claim.into())
    };
    let verdicts = JUDGED.check_all(&PAIRS.map(pair));
    let labels = [Label::Entailment, Label::Neutral, Label::Contradiction];
    for ((verdict, (.., expected)), label) in verdicts.into_iter().zip(PAIRS).zip(labels) {
        let verdict = verdict.unwrap();
        assert_eq!((verdict.label, verdict.basis), (label, Basis::Judge));
        let own = verdict.claims[0].judge.as_ref().unwrap().probabilities;
        let both = [own.entailment, own.neutral, own.contradiction].into_iter().zip(expected);
        assert!(both.into_iter().all(|(own, expected)| (own - expected).abs() < 1e-4), "{own:?}");
    }
}

#[test]
fn a_proved_claim_never_reaches_the_model() {
    assert_eq!(JUDGED.check(TEXT, CLAIM).unwrap(), common::ENGINE.check(TEXT, CLAIM).unwrap());
}

#[test]
fn the_end_of_a_long_text_is_read_and_evidence_and_unsupported_words_stay() {
    let (text, claim, _) = PAIRS[0];
    let long = "Rain fell on the hills all night. ".repeat(500) + text;
    let (judged, alone) =
        (JUDGED.check(&long, claim).unwrap(), common::ENGINE.check(&long, claim).unwrap());
    assert_eq!((judged.label, judged.basis), (Label::Entailment, Basis::Judge));
    let (judged, alone) = (&judged.claims[0], &alone.claims[0]);
    assert_eq!((&judged.evidence, &judged.unsupported), (&alone.evidence, &alone.unsupported));
    assert_eq!(judged.evidence[0].excerpt.text, text);
    let premise = &judged.judge.as_ref().unwrap().premise;
    assert!(premise.ends_with(text) && premise.len() < 1000, "{premise}");
}

#[test]
fn a_claim_is_asked_with_names_for_its_pronouns() {
    let verdict =
        JUDGED.check("Eva Lind had a long day.", "Eva Lind came home. Her feet hurt.").unwrap();
    assert_eq!(verdict.claims[1].judge.as_ref().unwrap().hypothesis, "Eva Lind's feet hurt.");
}

#[test]
fn the_command_gives_the_same_verdict_from_its_cache() {
    let (sandbox, (text, claim, _)) = (Sandbox::new(), PAIRS[0]);
    LazyLock::force(&JUDGED);
    let run = || sandbox.json(0, &["run", "--text", text, "--hypothesis", claim, "--judge", MODEL]);
    let first = run();
    assert_eq!((&first[0]["label"], &first[0]["basis"]), (&json!("entailment"), &json!("judge")));
    assert_eq!(run(), first);
}

#[test]
fn a_model_that_cannot_be_used_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let refuses = |flags: &[&str], cause| sandbox.refuses(&[&ONE_PAIR, flags].concat(), cause);
    refuses(&["--judge", "./none"], "no model's name either");
    refuses(&["--judge", "rules.db"], "put `--judge` after the files");
    refuses(&["--method", "forest", "--judge"], "goes with `--method combined`");

    let mut config = json!({
        "model_type": "bert", "num_hidden_layers": 1, "num_attention_heads": 1,
        "max_position_embeddings": 64, "layer_norm_eps": 1e-7,
        "id2label": {"0": "LABEL_0", "1": "LABEL_1", "2": "LABEL_2"},
    });
    let faults = [
        ("hidden_act", json!("gelu"), "config.json: `id2label` must name entailment"),
        ("id2label", json!({"0": "not_entailment", "1": "ENTAILMENT"}), "tokenizer.json: "),
        ("hidden_act", json!("relu"), "`hidden_act` is \"relu\", which is not supported"),
        ("model_type", json!("bart"), "unknown variant `bart`"),
    ];
    for (field, value, cause) in faults {
        config[field] = value;
        sandbox.write("config.json", config.to_string());
        refuses(&["--judge", "."], cause);
    }
}
