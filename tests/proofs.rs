//! Proofs are replayed step by step, and do not depend on what should not matter.

mod common;
mod explicit;
mod replay;

use std::path::Path;
use std::sync::LazyLock;

use common::{ENGINE, example, holds, proved};
use fastrand::Rng;
use replay::Replayer;
use rte::pairs::{self, Pair, Passage, golds};
use rte::{Engine, Gold, Label, Options, Verdict};
use rte_syntax::Language;
use rusqlite::Connection;

/// Short pairs, model-labelled, of one phenomenon each.
static CASES: LazyLock<Vec<Pair>> = LazyLock::new(|| {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/english.jsonl");
    pairs::open(&path, &pairs::Options::default()).unwrap().map(Result::unwrap).collect()
});

/// The examples beside the rules in `rules.db.sql`.
static EXAMPLES: LazyLock<Vec<Pair>> = LazyLock::new(|| examples("en"));
static CHINESE: LazyLock<Vec<Pair>> = LazyLock::new(|| examples("zh"));

fn examples(language: &str) -> Vec<Pair> {
    LazyLock::force(&ENGINE);
    let db = Connection::open(common::options().database()).unwrap();
    let sql = "SELECT fires FROM builtin_rules WHERE language = ?1
               UNION SELECT must_not_fire FROM builtin_rules WHERE language = ?1";
    let mut all = db.prepare(sql).unwrap();
    let rows =
        all.query_map([language], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap);
    rows.map(|written| pair(example(&written).0, example(&written).1)).collect()
}

fn pair(text: &str, hypothesis: &str) -> Pair {
    Pair::new(vec![Passage { id: "0".into(), text: text.into() }], hypothesis.into())
}

fn judge(engine: &Engine, pairs: &[Pair]) -> Vec<Verdict> {
    engine.check_all(pairs).into_iter().map(Result::unwrap).collect()
}

/// Fails with every pair that `fault` finds fault with.
#[track_caller]
fn assert_faultless(pairs: &[Pair], mut fault: impl FnMut(&Pair, &Verdict) -> Option<String>) {
    let faults = pairs.iter().zip(judge(&ENGINE, pairs)).filter_map(|(pair, verdict)| {
        let cause = fault(pair, &verdict)?;
        Some(format!("{} | {}\n  {cause}", pair.text[0].text, pair.hypothesis))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{} of {}:\n{}", faults.len(), pairs.len(), faults.join("\n"));
}

fn assert_replayed(language: Language, pairs: &[Pair], least_steps: usize) {
    let (replayer, mut steps) = (Replayer::new(language), 0);
    assert_faultless(pairs, |pair, verdict| {
        steps += verdict.claims.iter().map(|claim| claim.steps.len()).sum::<usize>();
        replayer.check(&pair.text[0].text, &pair.hypothesis, verdict).err()
    });
    assert!(steps >= least_steps, "only {steps} steps");
}

#[test]
fn the_proofs_of_the_rules_examples_replay() {
    assert_replayed(Language::English, &EXAMPLES, 300);
    assert_replayed(Language::Chinese, &CHINESE, 30);
}

#[test]
fn the_proofs_of_the_cases_replay() {
    assert_replayed(Language::English, &CASES, 50);
}

#[test]
fn a_proof_with_a_step_missing_does_not_replay() {
    let (text, claim) = ("A young spaniel was stopped by a guard.", "A guard stopped a dog.");
    let (replayer, verdict) =
        (Replayer::new(Language::English), ENGINE.check(text, claim).unwrap());
    assert_eq!(replayer.check(text, claim, &verdict), Ok(()));
    assert_eq!(verdict.claims[0].steps.len(), 3);
    for at in 0..3 {
        let mut cut = verdict.clone();
        cut.claims[0].steps.remove(at);
        assert!(replayer.check(text, claim, &cut).is_err());
    }
}

#[test]
fn at_least_71_of_the_76_cases_are_right_and_none_is_wrongly_proved() {
    let golds = golds(CASES.iter().map(|pair| &pair.gold)).unwrap();
    let mut wrong = Vec::new();
    for ((pair, gold), verdict) in CASES.iter().zip(golds).zip(judge(&ENGINE, &CASES)) {
        let gold = gold.unwrap();
        assert!(
            gold == Gold::ENTAILMENT || proved(&verdict) != Some(Label::Entailment),
            "{pair:?}"
        );
        wrong.extend((!gold.accepts(verdict.label)).then_some(&pair.id));
    }
    assert_eq!(CASES.len(), 76);
    assert!(wrong.len() <= 5, "wrong: {wrong:?}");
}

#[track_caller]
fn assert_hold(examples: &[&str]) {
    let failed: Vec<_> = examples.iter().filter(|example| !holds(&ENGINE, example)).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn a_participle_after_there_is_describes_the_subject() {
    assert_hold(&[
        "There is no clown singing >< A clown is singing",
        "There is no boy looking at a map >< A boy is looking at a map",
        "There is no dog in a red coat running across the yard >< A dog in a red coat is running across the yard",
        "There is no dog in a red coat running across the yard =/> A dog is running across the yard",
        "There is a photo of a man running. =/> A photo is running.",
        "There is a team meeting. => There is a meeting.",
    ]);
}

#[test]
fn a_region_after_a_town_is_not_the_subject() {
    assert_hold(&[
        "Paris, Texas is a small town. =/> Texas is a small town.",
        "Paris, Texas is a small town. => Paris is a small town.",
        "Springfield, Illinois has a zoo. => Springfield is in Illinois.",
    ]);
}

#[test]
fn a_word_under_a_privative_prefix_is_unsupported() {
    for (text, claim, word) in [
        ("The paint is non-toxic.", "The paint is toxic.", "toxic"),
        ("The firm sells non-toxic paint.", "The firm sells toxic paint.", "toxic"),
        ("Tom met his ex-wife.", "Tom met his wife.", "wife"),
        ("He is a non-smoker.", "He is a smoker.", "smoker"),
    ] {
        let verdict = ENGINE.check(text, claim).unwrap();
        let named = verdict.claims[0].unsupported.iter().any(|found| found.text.contains(word));
        assert!(named && proved(&verdict).is_none(), "{text}");
    }
    assert_hold(&["The firm sells non-toxic paint. => The firm sells paint."]);
}

#[test]
fn who_is_denied_or_excepted_takes_no_part() {
    assert_hold(&[
        "Ann, not Bob, signed the deal. =/> Bob signed the deal.",
        "Ann, not Bob, signed the deal. => Ann signed the deal.",
        "Ann bought a dog, not a cat. => Ann bought a dog.",
        "The mayor, not the council, signed the deal. =/> The mayor is the council.",
        "Everyone but Bob signed the deal. =/> Bob signed the deal.",
        "Everyone but Bob signed the deal. =/> Everyone signed the deal.",
        "Every guest but the mayor left. =/> The mayor left.",
        "Nobody but Ann left. =/> Ann did not leave.",
        "The clerk paid the bill by card rather than by cheque. =/> The clerk paid the bill by cheque.",
        "The clerk paid the bill by card rather than by cheque. => The clerk paid the bill.",
        "The firm invested in Oslo rather than in Rome. =/> The firm invested in Rome.",
        "Nor did Bob leave. =/> Bob left.",
    ]);
}

#[test]
fn no_word_of_a_claim_is_lost_on_the_way() {
    assert_hold(&[
        "The fronds are pinnately divided into short leaflets. >< The fronds are not pinnately divided into short leaflets.",
        "Ann not only sang but also danced. =/> Ann only sang.",
        "Ann not only sang but also danced. => Ann sang.",
        "Pope John Paul II left. =/> Pope John Xavier II left.",
    ]);
}

#[test]
fn each_half_of_a_claim_is_proved_whole() {
    assert_hold(&[
        "Ann left. The band played. =/> Ann left and Bob sang because the band played.",
        "Ann left. Bob sang because the band played. => Ann left and Bob sang because the band played.",
        "Ann left. The band played. =/> Ann, who knew that the band played, left.",
    ]);
}

#[test]
fn a_condition_or_a_story_asserts_nothing() {
    assert_hold(&[
        "The fee is waived provided that you book early. =/> The fee is waived.",
        "Assuming you book early, the fee is waived. =/> The fee is waived.",
        "The fee is waived on condition that you book early. =/> The fee is waived.",
        "In the film, aliens destroyed London. =/> Aliens destroyed London.",
        "In his opinion, the drug cures cancer. =/> The drug cures cancer.",
    ]);
}

#[test]
fn an_accusation_asserts_no_deed() {
    assert_hold(&[
        "Tom was charged with killing Karl. =/> Tom killed Karl.",
        "Tom, accused of killing Karl, fled. =/> Karl was killed.",
        "Police arrested a man suspected of killing Karl. =/> A man killed Karl.",
        "Tom was accused of the killing of Karl. =/> Tom killed Karl.",
    ]);
}

#[test]
fn denying_one_conjunct_denies_a_claim_about_one_subject() {
    assert_hold(&[
        "There is no man playing a guitar. >< A man is singing a song and playing a guitar.",
        "There is no man playing a guitar. =/> A man is singing a song or playing a guitar.",
        "A man is singing. No dog is barking. A man is dancing. =/> A man is singing and dancing.",
    ]);
}

/// A statement, a question, a command or a fragment, not always a sensible one.
fn sentence(rng: &mut Rng) -> String {
    let mut pick =
        |options: &'static str| rng.choice(options.split('|').collect::<Vec<_>>()).unwrap();
    let subject = pick(
        "Eva Lund|Nobody|Not every guest|Few tall students|She|The mayor, a lawyer,|A cook who speaks Dutch|At most ten dogs|Karl and Eva|Neither Karl nor Eva|The firm's former owner|Most of the guests|It|Only Karl",
    );
    let verb = pick(
        "bought|did not buy|never saw|may sell|failed to find|was thanked by|will not visit|refused to pay|gave Karl|allegedly stole|is taller than|was",
    );
    let object = pick(
        "a red car|no book|every painting|him|its owner|onions or carrots|exactly three cats|$5 million|nothing|the mill that closed|Bergen, Norway",
    );
    let tail = pick(
        "||| on 4 March 1952| if the river floods| without paying| and left| because he was tired| (twice)| or did not try",
    );
    match pick("statement|statement|statement|report|question|command|phrase|predicate") {
        "statement" => format!("{subject} {verb} {object}{tail}."),
        "report" => format!("\"{subject} {verb} {object}{tail},\" Karl said."),
        "question" => format!("Who {verb} {object}{tail}?"),
        "command" => format!("Do not take {object}{tail}!"),
        "phrase" => format!("{subject}{tail}"),
        _ => format!("{verb} {object}"),
    }
}

#[test]
fn any_text_entails_itself() {
    let mut rng = Rng::with_seed(1);
    let generated = (0..900).map(|at| {
        let sentences: Vec<_> = (0..=at % 3).map(|_| sentence(&mut rng)).collect();
        sentences.join(" ")
    });
    let known =
        CASES.iter().chain(&*EXAMPLES).chain(&*CHINESE).map(|pair| pair.text[0].text.clone());
    let odd = ["Yes.", "No", "42", "Why not?", "It rained. It did not rain.", "東京", "a b c"];
    let mut texts: Vec<_> = generated.chain(known).chain(odd.map(String::from)).collect();
    texts.sort_by_key(String::len);
    let pairs: Vec<_> = texts.iter().map(|text| pair(text, text)).collect();
    assert_faultless(&pairs, |_, verdict| {
        let outcome = format!("{} by {}", verdict.label, verdict.basis);
        (proved(verdict) != Some(Label::Entailment)).then_some(outcome)
    });
}

#[test]
fn unrelated_sentences_keep_a_proof() {
    const UNRELATED: [&str; 5] = [
        "Glaciers move slowly.",
        "No comet was visible that autumn.",
        "Copper conducts heat, but cork does not.",
        "Why do volcanoes erupt?",
        "The tide turned at dusk.",
    ];
    let mut rng = Rng::with_seed(2);
    let known: Vec<_> = CASES.iter().chain(&*EXAMPLES).cloned().collect();
    let mut padded = Vec::new();
    for (own, verdict) in known.iter().zip(judge(&ENGINE, &known)) {
        let Some(label) = proved(&verdict) else { continue };
        for counts in [[1, 0], [0, 1], [6, 6]] {
            let [before, after] = counts.map(|count| {
                Vec::from_iter((0..count).map(|_| rng.choice(UNRELATED).unwrap())).join(" ")
            });
            let text = format!("{before} {} {after}", own.text[0].text);
            padded.push(Pair { id: label.to_string(), ..pair(text.trim(), &own.hypothesis) });
        }
    }
    assert!(padded.len() > 600);
    assert_faultless(&padded, |pair, verdict| {
        let lost = proved(verdict) != pair.id.parse().ok();
        lost.then(|| format!("was {}, is {} by {}", pair.id, verdict.label, verdict.basis))
    });
}

#[test]
fn neither_threads_nor_the_cache_change_a_result() {
    let pairs: Vec<_> = CASES.iter().chain(&*EXAMPLES).cloned().collect();
    let on = |threads, engine: &Engine| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| judge(engine, &pairs))
    };
    let plain = on(1, &ENGINE);
    let assert_same = |verdicts: Vec<Verdict>, setting| {
        for ((pair, verdict), expected) in pairs.iter().zip(&verdicts).zip(&plain) {
            assert_eq!(verdict, expected, "{setting}: {pair:?}");
        }
    };
    assert_same(on(2, &ENGINE), "two threads");

    let home = tempfile::tempdir().unwrap();
    let db = Some(common::options().database());
    let options = Options { home: home.path().into(), db, cache: true, ..common::options() };
    assert_same(on(2, &Engine::new(options.clone()).unwrap()), "an empty cache");
    assert!(home.path().read_dir().unwrap().next().is_some(), "nothing was cached");
    assert_same(on(1, &Engine::new(options).unwrap()), "a full cache");
}

#[test]
fn a_rule_read_backwards_is_about_the_same_words() {
    for written in [
        "Eva met Karl. => Karl met Eva.",
        "Eva praised Karl. =/> Karl met Eva.",
        "Eva praised Karl. =/> Karl married Eva.",
        "Eva left on Monday. => Eva left Monday.",
    ] {
        assert!(holds(&ENGINE, written), "{written}");
    }
}

#[test]
fn a_rare_sense_of_the_text_s_verb_proves_nothing() {
    for written in [
        "Eva murdered Karl. => Eva killed Karl.",
        "Eva shot Karl. =/> Eva killed Karl.",
        "The study established a link. =/> The study founded a link.",
    ] {
        assert!(holds(&ENGINE, written), "{written}");
    }
}

#[test]
fn a_noun_gives_its_verb_and_that_another() {
    for written in [
        "Acme's purchase of Initech surprised many. => Acme acquired Initech.",
        "Acme's purchase of Initech surprised many. =/> Initech acquired Acme.",
        "Acme's purchase of Initech was blocked. =/> Acme acquired Initech.",
    ] {
        assert!(holds(&ENGINE, written), "{written}");
    }
}
