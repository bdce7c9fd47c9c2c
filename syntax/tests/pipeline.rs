//! The parser, on the real model.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rte_syntax::{EntityKind, MAX_SENTENCE_TOKENS, Parser, Sentence, Token, models};

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let named = std::env::var_os("RTE_MODELS").map(PathBuf::from);
    models::locate(named.as_deref(), &models::default_home()).unwrap()
});
static PARSER: LazyLock<Parser> = LazyLock::new(|| Parser::load(&FOLDER).unwrap());

fn raw(text: &str) -> Vec<Sentence> {
    PARSER.parse_raw(&[text]).remove(0)
}

/// One thing about each token, with ` | ` between sentences.
fn show(sentences: &[Sentence], field: impl Fn(&Token) -> String) -> String {
    let line = |sentence: &Sentence| Vec::from_iter(sentence.tokens.iter().map(&field)).join(" ");
    Vec::from_iter(sentences.iter().map(line)).join(" | ")
}

fn forms(text: &str) -> String {
    show(&raw(text), |token| token.form.to_string())
}

fn arcs(sentences: &[Sentence]) -> String {
    let head = |token: &Token| token.head.map_or(0, |head| head + 1);
    show(sentences, |token| format!("{}:{}:{}", token.form, token.relation, head(token)))
}

/// Checks that the tokens spell out the text in order, and that each sentence is one small tree.
fn assert_well_formed(text: &str, sentences: &[Sentence]) {
    let mut end = 0;
    for Sentence { tokens, .. } in sentences {
        assert!(tokens.len() <= MAX_SENTENCE_TOKENS);
        assert_eq!(tokens.iter().filter(|token| token.head.is_none()).count(), 1);
        for token in tokens {
            assert!(
                std::iter::successors(token.head, |&up| tokens[up].head)
                    .nth(tokens.len())
                    .is_none()
            );
            assert_eq!(token.span.of(text), token.form.as_str());
            assert!(!token.form.is_empty() && !token.form.contains(char::is_whitespace));
            assert!(!text[end..token.span.start as usize].contains(char::is_alphanumeric));
            end = token.span.end as usize;
        }
    }
    assert!(!text[end..].contains(char::is_alphanumeric));
}

#[test]
fn names_its_model() {
    assert_eq!(PARSER.id(), "en_core_web_sm-3.8.0");
}

#[test]
fn splits_affixes_infixes_and_special_cases() {
    for (text, expected) in [
        ("(He can't pay US$5.)", "( He ca n't pay US$ 5 . )"),
        ("a well-known 10km run, e.g. Mr. Li’s", "a well - known 10 km run , e.g. Mr. Li ’s"),
        ("see https://example.org/a-b?c=d, please", "see https://example.org/a-b?c=d , please"),
        ("so good:)! 😀😀", "so good :) ! 😀 😀"),
        ("wait....................", "wait ...................."),
    ] {
        assert_eq!(forms(text).replace(" |", ""), expected);
    }
}

#[test]
fn gives_tags_lemmas_and_features() {
    let parse = raw("The geese weren't flying to bigger cities.");
    assert_eq!(
        show(&parse, |token| format!("{}/{}/{}", token.lemma, token.pos, token.tag)),
        "the/DET/DT goose/NOUN/NNS be/AUX/VBD not/PART/RB fly/VERB/VBG to/ADP/IN big/ADJ/JJR \
         city/NOUN/NNS ./PUNCT/."
    );
    assert!(parse[0].tokens[7].has("Number=Plur"));
}

#[test]
fn spacys_own_symbols_are_embedded_as_it_numbers_them() {
    assert_eq!(show(&raw("_____"), |token| token.tag.to_string()), "NFP NFP NFP NFP NFP");
}

#[test]
fn finds_sentences_and_heads() {
    assert_eq!(
        arcs(&raw("It was bought by a museum. Nobody cared.")),
        "It:nsubjpass:3 was:auxpass:3 bought:ROOT:0 by:agent:3 a:det:6 museum:pobj:4 .:punct:3 | \
         Nobody:nsubj:2 cared:ROOT:0 .:punct:2"
    );
}

#[test]
fn restores_crossing_arcs() {
    let parse = arcs(&raw("What did she want to buy?"));
    assert!(parse.starts_with("What:dobj:6 "), "{parse}");
}

#[test]
fn converts_to_universal_dependencies() {
    assert_eq!(
        arcs(&PARSER.parse(&["She lives in Rome"])[0]),
        "She:nsubj:2 lives:root:0 in:case:4 Rome:obl:2"
    );
}

#[test]
fn finds_entities() {
    let parse = raw("Angela Merkel visited France in 2019.");
    let entities = parse[0].tokens.iter().filter_map(|token| token.entity);
    let entities = Vec::from_iter(entities.map(|entity| (entity.kind, entity.begins)));
    use EntityKind::{Date, Gpe, Person};
    assert_eq!(entities, [(Person, true), (Person, false), (Gpe, true), (Date, true)]);
}

#[test]
fn whitespace_changes_nothing_until_a_line_is_blank() {
    let clean = arcs(&raw("The old dog barked at the postman."));
    assert_eq!(arcs(&raw("\u{feff}  The old\tdog\r\n   barked at\u{a0}the\npostman. \n\n")), clean);
    for gap in ["\n\n", "\r\n \r\n", "\r\r"] {
        assert_eq!(forms(&format!("The old{gap}dog barked")), "The old | dog barked");
    }
    assert_eq!(PARSER.parse(&["", " \n\n\0"]), [[], []]);
}

#[test]
fn a_long_text_is_cut_only_between_sentences() {
    let parse = raw(&"The old dog barked at Mr. Smith. ".repeat(400));
    assert_eq!(parse.len(), 400);
    assert!(parse.iter().all(|sentence| sentence.tokens.len() == 8));
}

#[test]
fn endless_sentences_and_words_give_small_trees() {
    let repeats =
        [("cats and dogs of ", 700), ("a", 100_000), ("é-", 2_000), ("!(", 1_000), ("a:@.", 1_000)];
    for (unit, count) in repeats {
        let text = unit.repeat(count);
        assert_well_formed(&text, &PARSER.parse(&[&text])[0]);
    }
}

#[test]
fn full_caches_change_nothing() {
    let text = "The museum in Paris bought two paintings.";
    let before = raw(text);
    raw(&Vec::from_iter((0..30_000).map(|number| format!("w{number}"))).join(" "));
    assert_eq!(raw(text), before);
}

fn texts() -> impl Strategy<Value = Vec<String>> {
    let word = "the|dog|Paris|saw|that|of|and|can't|[.,\"(]|\n\n|[a-z:@/'.-]{1,9}|\\PC{1,4}|.";
    let text = prop::collection::vec(word, 0..60).prop_map(|words| words.join(" "));
    prop::collection::vec(text, 1..30)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_the_same_trees_alone_and_in_a_batch(texts in texts()) {
        let texts = Vec::from_iter(texts.iter().map(String::as_str));
        for (text, together) in texts.iter().zip(PARSER.parse(&texts)) {
            assert_well_formed(text, &together);
            prop_assert_eq!(PARSER.parse(&[text]).remove(0), together);
        }
    }
}

/// The files that the parser reads.
const FILES: [&str; 12] = [
    "meta.json",
    "tokenizer",
    "vocab/lookups.bin",
    "attribute_ruler/patterns",
    "lemmatizer/lookups/lookups.bin",
    "tok2vec/model",
    "tagger/cfg",
    "tagger/model",
    "parser/model",
    "parser/moves",
    "ner/model",
    "ner/moves",
];

fn assert_refused(folder: &Path, file: &str) {
    let message = Parser::load(folder).err().expect(file).to_string();
    assert!(message.contains(file.rsplit('/').next().unwrap()), "{message}");
}

#[test]
fn a_damaged_model_is_refused_with_the_name_of_the_file() {
    let copy = tempfile::tempdir().unwrap();
    for file in FILES {
        fs::create_dir_all(copy.path().join(file).parent().unwrap()).unwrap();
        fs::copy(FOLDER.join(file), copy.path().join(file)).unwrap();
    }
    Parser::load(copy.path()).unwrap();
    for file in FILES {
        let path = copy.path().join(file);
        let whole = fs::read(&path).unwrap();
        let other = fs::read(FOLDER.join("senter/model")).unwrap();
        let mut flipped = whole.clone();
        flipped[whole.len() / 2] ^= 1;
        // Only the name and version are read from `meta.json`, which has no checksum.
        let flipped = (file != "meta.json").then_some(&flipped[..]);
        for damaged in [&whole[..whole.len() / 2], b"", &other].into_iter().chain(flipped) {
            fs::write(&path, damaged).unwrap();
            assert_refused(copy.path(), file);
        }
        fs::remove_file(&path).unwrap();
        assert_refused(copy.path(), file);
        fs::write(&path, whole).unwrap();
    }
}
