//! `rte import cilin|hownet|antonyms`, the Chinese Open Wordnet, and their word similarities.

mod common;
mod sandbox;

use rte::Store;
use rte_importers::Concept;
use rte_importers::chinese::{cilin, hownet};
use sandbox::{Sandbox, words};

const CILIN: &str = "\u{feff}Ae15A01= 医生 大夫\r\n\r\nAe15A02# 牙医 兽医\nAe15A03@ 护士
Ae15B01= 药师 药剂师\nHj01A01= 生活 过活\n";
const SEMEMES: &str =
    "0 entity|实体 0\n1 animate|生物 0\n2 human|人 1\n3 beast|走兽 1\n4 event|事件 4\n";
const GLOSSARY: &str = "医生  \tN \thuman|人,*cure|医治\n大夫\tN\thuman|人,*cure|医治
女人\tN\thuman|人,female|女\n老虎\tN\tbeast|走兽\n狮子\tN\tbeast|走兽\n由此\tADV\tsource\n人\tN\thuman|人\n";

fn assert_similarities(
    sandbox: &Sandbox,
    source: &str,
    measure: fn(&Concept, &Concept) -> f32,
    cases: &[(&str, &str, f32)],
) {
    let store = Store::open(sandbox.path("rules.db")).unwrap();
    let snapshot = store.snapshot().unwrap();
    let concept = |word: &str| snapshot.concepts(word.into(), source).unwrap().remove(0);
    for &(a, b, expected) in cases {
        let found = measure(&concept(a), &concept(b));
        assert!((found - expected).abs() < 1e-4, "{a} and {b}: {found}, not {expected}");
    }
}

fn rules(sandbox: &Sandbox, lemma: &str) -> String {
    sandbox.output(&["query", "--lemma", lemma])
}

#[test]
fn cilin_gives_synonyms_and_tian_and_zhaos_similarity() {
    let sandbox = Sandbox::new();
    sandbox.write("cilin.txt", CILIN);
    sandbox.output(&words("import cilin cilin.txt"));
    assert!(rules(&sandbox, "医生").contains("医生 => 大夫"));
    assert!(!rules(&sandbox, "牙医").contains("兽医"));
    let cos = |branches: f32| branches.to_radians().cos();
    let cases = [
        ("医生", "大夫", 1.0),
        ("牙医", "兽医", 0.5),
        ("医生", "兽医", 0.96 * cos(3.0)),
        ("医生", "护士", 0.96 * cos(3.0) * 2.0 / 3.0),
        ("牙医", "药师", 0.9 * cos(2.0)),
        ("医生", "生活", 0.1),
    ];
    assert_similarities(&sandbox, "cilin", cilin::similarity, &cases);
}

#[test]
fn hownet_gives_liu_and_lis_similarity_from_files_in_either_order() {
    let sandbox = Sandbox::new();
    sandbox.write("sememes", encoding_rs::GBK.encode(SEMEMES).0);
    sandbox.write("glossary", encoding_rs::GBK.encode(GLOSSARY).0);
    for files in ["sememes glossary", "glossary sememes"] {
        sandbox.output(&words(&format!("import hownet {files} --encoding gbk")));
        let cases = [
            ("医生", "大夫", 1.0),
            ("人", "老虎", 1.6 / 3.6),
            ("人", "医生", 0.5 + 0.2 + 0.17 + 0.13 * 0.2),
            ("人", "女人", 0.5 + 0.5 * 0.2),
        ];
        assert_similarities(&sandbox, "hownet", hownet::similarity, &cases);
    }
    assert!(!rules(&sandbox, "老虎").contains("狮子"));
    sandbox.refuses(&words("import hownet glossary"), "name both");
}

#[test]
fn antonyms_are_read_with_any_separator_and_hold_both_ways() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "list",
        "# 反义词\nWord,Antonym\n冷——热\n高--矮2\n进\t退\n\"黑\",\"白\"\nwell-off -- hard-up\n同―同\n",
    );
    let (_, notes) = sandbox.ends(0, &words("import antonyms list"));
    assert!(notes.contains("Skipped 1 pairs of a word with itself"), "{notes}");
    assert!(notes.contains("Imported 10 word rules"), "{notes}");
    for (word, opposite) in
        [("热", "冷"), ("高", "矮"), ("进", "退"), ("白", "黑"), ("well-off", "hard-up")]
    {
        let rules = rules(&sandbox, word);
        assert!(
            rules.lines().any(|rule| rule.contains("><") && rule.contains(opposite)),
            "{rules}"
        );
    }
}

#[test]
fn the_open_wordnet_joins_princetons_offsets_to_the_starters_hierarchy() {
    let sandbox = Sandbox::new();
    // Debian's file has "buy" and "get" 18 bytes further on.
    let tab = "# Wordnet\tcmn\n02084071-n\tcmn:lemma\t狗\n00015388-n\tcmn:lemma\t动物
02207206-v\tcmn:lemma\t购买\n02210855-v\tcmn:lemma\t获得\n02084071-n\tcmn:def\t0\t一种动物
00217728-a\tcmn:lemma\t美丽+的\n00217728-a\tcmn:lemma\t漂亮+的\n";
    sandbox.write("wn-data-cmn.tab", tab);
    sandbox.output(&words("import wordnet wn-data-cmn.tab"));
    for (word, rule) in [("狗", "狗 => 动物"), ("购买", "购买 => 获得"), ("美丽", "美丽 => 漂亮")]
    {
        assert!(rules(&sandbox, word).contains(rule), "{rule}");
    }
    assert!(rules(&sandbox, "buy").contains("purchase"));
    assert_similarities(&sandbox, "wordnet-zh", Concept::nearness, &[("购买", "获得", 1.6 / 2.6)]);
}

#[test]
fn a_lexicon_leaves_the_estimate_alone_where_it_gives_no_rule() {
    let sandbox = Sandbox::new();
    let pair = words("run --text 牙医来了。 --hypothesis 兽医来了。");
    let before = sandbox.json(0, &pair);
    sandbox.write("cilin.txt", CILIN);
    sandbox.output(&words("import cilin cilin.txt"));
    assert_eq!(sandbox.json(0, &pair), before);
}

#[test]
fn a_bad_line_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("glossary", GLOSSARY);
    sandbox.write("sememes", SEMEMES);
    let long = format!("人 N {}", "human|人,".repeat(200));
    for (command, content, cause) in [
        ("cilin", "Aa01A01= 人\nAa1A02= 人类\n", "line 2: expected a code"),
        ("antonyms", "冷——热\n冷热\n", "line 2: expected two opposites"),
        (
            "hownet glossary",
            "0 entity|实体 0\n1 human|人 7\n",
            "line 2: no sememe has the number 7",
        ),
        ("hownet sememes", "human|人\tN\t医生\n", "line 1: expected a word"),
        ("hownet sememes", &long, "line 1: the definition is over the limit"),
        ("wordnet", "02084100-n\tcmn:lemma\t狗\n", "line 1: `02084100-n` is no synset"),
        ("wordnet", "02084071-n\tfra:lemma\tchien\n", "line 1: the language is `fra`"),
    ] {
        sandbox.write("bad.tab", content);
        sandbox.refuses(&words(&format!("import {command} bad.tab")), &format!("bad.tab, {cause}"));
    }
}
