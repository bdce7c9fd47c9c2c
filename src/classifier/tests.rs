use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xxhash_rust::xxh3::xxh3_64;

use super::*;
use crate::label::Label;

const KINDS: [Kind; 5] = [Kind::Logistic, Kind::Svm, Kind::Tree, Kind::Bayes, Kind::Blend];
const NAMES: [&str; 4] = ["constant", "coverage", "noise", "negation"];

/// Entailed where coverage is high, else contradicted where there is a negation.
fn examples(count: usize) -> Vec<Example> {
    let random = |row: usize, column: usize| {
        (xxh3_64(format!("{row} {column}").as_bytes()) % 1000) as f32 / 1000.0
    };
    let example = |row| {
        let (coverage, negation) = (random(row, 0), random(row, 1).round());
        let gold = match (coverage > 0.6, negation > 0.5) {
            (true, _) => Gold::ENTAILMENT,
            (false, true) => Gold::CONTRADICTION,
            (false, false) => Gold::NEUTRAL,
        };
        Example {
            features: vec![7.0, 100.0 * coverage, random(row, 2), negation],
            gold,
            weight: 1.0,
        }
    };
    (0..count).map(example).collect()
}

fn train(kind: Kind, examples: &[Example]) -> Result<Model, Error> {
    Model::train(&Recipe::new("test", kind, &NAMES), &NAMES, examples)
}

#[test]
fn every_kind_predicts_held_out_examples() {
    let examples = examples(300);
    for kind in KINDS {
        let recipe = Recipe::new("test", kind, &NAMES);
        let estimates = cross_validate(&recipe, &NAMES, &examples, FOLDS).unwrap();
        let right = examples.iter().zip(estimates).filter(|(e, p)| e.gold.accepts(p.label(0.5)));
        assert!(right.count() >= 285, "{kind}");
    }
}

#[test]
fn boosted_trees_learn_what_no_sum_of_features_can() {
    let example = |row: usize| {
        let (a, b) = (row.is_multiple_of(3), row % 5 < 2);
        let gold = if a == b { Gold::ENTAILMENT } else { Gold::NEUTRAL };
        // The many copies let a tree that sees few of the features see both.
        Example { features: [a, b].map(f32::from).repeat(10), gold, weight: 1.0 }
    };
    let examples: Vec<_> = (0..300).map(example).collect();
    let names: Vec<_> = "abcdefghijklmnopqrst".split_inclusive(|_| true).collect();
    for (kind, all_right) in [(Kind::Logistic, false), (Kind::Boosted, true)] {
        let model = Model::train(&Recipe::new("test", kind, &names), &names, &examples).unwrap();
        let classifier = model.bind(&names).unwrap();
        let is_right = |it: &Example| it.gold.accepts(classifier.predict(&it.features).label(0.5));
        assert_eq!(examples.iter().all(is_right), all_right, "{kind}");
    }
}

#[test]
fn features_are_found_by_name() {
    let recipe = Recipe::new("test", Kind::Logistic, &["negation", "coverage"]);
    let model = Model::train(&recipe, &NAMES, &examples(100)).unwrap();
    let classifier = model.clone().bind(&["coverage", "new", "negation"]).unwrap();
    assert_eq!(classifier.predict(&[10.0, f32::NAN, 1.0]).label(0.5), Label::Contradiction);
    assert!(
        matches!(model.bind(&["coverage"]), Err(Error::UnknownFeature(name)) if name == "negation")
    );
}

#[test]
fn two_way_data_never_predicts_a_contradiction() {
    let mut examples = examples(100);
    examples.iter_mut().for_each(|example| example.gold = example.gold.two_way());
    let classifier = train(Kind::Logistic, &examples).unwrap().bind(&NAMES).unwrap();
    assert_eq!(classifier.predict(&[7.0, 0.0, 0.0, 1.0]).contradiction, 0.0);
}

#[test]
fn weights_move_the_estimate() {
    let example = |row: usize| {
        let (gold, weight) = [(Gold::ENTAILMENT, 1.5), (Gold::NotEntailment, 0.5)][row % 2];
        Example { features: vec![0.0, (row / 2 % 2) as f32, 0.0, 0.0], gold, weight }
    };
    let examples: Vec<_> = (0..200).map(example).collect();
    for kind in KINDS {
        let estimate = train(kind, &examples).unwrap().bind(&NAMES).unwrap().predict(&[0.0; 4]);
        assert!((estimate.entailment - 0.75).abs() < 0.01, "{kind} {estimate:?}");
    }
}

#[test]
fn selection_keeps_what_matters() {
    let recipe = Recipe::new("test", Kind::Logistic, &NAMES);
    let mut lucky = 0;
    for sample in examples(2000).chunks(200) {
        let mut kept = select_features(&recipe, &NAMES, sample, FOLDS).unwrap().features;
        lucky += kept.extract_if(.., |name| name == "noise").count();
        assert_eq!(kept, ["coverage", "negation"]);
    }
    assert!(lucky <= 2, "noise may look useful by chance, but not in {lucky} samples of 10");
}

#[test]
fn faults_are_named() {
    assert!(matches!(train(Kind::Svm, &examples(1)), Err(Error::SingleClass { total: 1, .. })));
    let mut broken = examples(20);
    broken[2].features[1] = f32::NAN;
    let message = train(Kind::Tree, &broken).unwrap_err().to_string();
    assert!(message.contains("example 3 has NaN for the feature \"coverage\""), "{message}");

    assert!(matches!(Model::from_json(r#"{"format": 2}"#), Err(Error::NewerFormat(2))));
    let json = train(Kind::Logistic, &examples(20)).unwrap().to_json();
    let damaged = json.replace("\"feature\": 3", "\"feature\": 4");
    assert!(matches!(Model::from_json(&damaged), Err(Error::Damaged)));
    let unsealed = damaged.replace("checksum", "remark");
    assert!(matches!(Model::from_json(&unsealed), Err(Error::Malformed(_))));
    assert!(Model::from_json(&json.replace('\n', "\r\n\t")).is_ok());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Few, coarse values give constant features, ties and examples that disagree.
    #[test]
    fn tiny_sets_train_repeatably_and_survive_storage(
        rows in prop::collection::vec((prop::array::uniform4(0..3u8), 0..4usize, 1..4u8), 2..14),
    ) {
        let golds = [Gold::ENTAILMENT, Gold::NEUTRAL, Gold::CONTRADICTION, Gold::NotEntailment];
        let example = |&(features, gold, weight): &([u8; 4], usize, u8)| Example {
            features: features.map(f32::from).into(),
            gold: golds[gold],
            weight: weight.into(),
        };
        let mut examples: Vec<_> = rows.iter().map(example).collect();
        (examples[0].gold, examples[1].gold) = (Gold::ENTAILMENT, Gold::NEUTRAL);
        for kind in KINDS {
            let model = train(kind, &examples).unwrap();
            prop_assert_eq!(&Model::from_json(&train(kind, &examples).unwrap().to_json()).unwrap(), &model);
            let p = model.bind(&NAMES).unwrap().predict(&examples[0].features);
            prop_assert!((p.entailment + p.neutral + p.contradiction - 1.0).abs() < 1e-5);
        }
    }
}
