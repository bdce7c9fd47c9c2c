//! Reading and writing CoNLL-U.

use rte_syntax::conllu::{self, MAX_TOKENS};
use rte_syntax::{Document, EntityKind, Token};

/// Columns are separated by one space here, and by a tab in [`file`].
const SAMPLE: &str = "\
# newdoc id = first
# text = Ada Brandt  didn't go.
1 Ada Ada PROPN NNP Number=Sing 5 nsubj _ NER=B-PERSON|Entity=(e7-person-1
2 Brandt Brandt PROPN NNP _ 1 flat _ ner=E-PER|Entity=e7)
3-4 didn't _ _ _ _ _ _ _ _
3 did do AUX VBD _ 5 aux _ _
4 n't not PART RB _ 5 advmod _ _
5 go go VERB VB _ 0 root _ SpaceAfter=No
5.1 go go VERB _ _ _ _ 5:conj _
6 . . PUNCT . _ 5 punct _ _

# newpar
1 Her she PRON _ _ 2 nmod:poss _ Entity=(e8-place-2(e7-person-1)
2 café café NOUN _ _ 3 nsubj _ Entity=e8)
3 closed _ _ _ _ 0 root _ _

# newdoc
1-2 du _ _ _ _ _ _ _ SpaceAfter=No
1 de de ADP _ _ 2 case _ _
2 le le DET _ _ 0 root _ Entity=(e7)
3 ! ! PUNCT _ _ 2 punct _ _
";

fn file(spaced: &str) -> String {
    let line =
        |line: &str| if line.starts_with('#') { line.to_owned() } else { line.replace(' ', "\t") };
    spaced.lines().map(|own| line(own) + "\n").collect()
}

fn read(spaced: &str) -> Document {
    conllu::read(file(spaced).as_bytes()).unwrap()
}

fn tokens(document: &Document) -> impl Iterator<Item = &Token> {
    document.sentences.iter().flat_map(|sentence| &sentence.tokens)
}

fn chains(document: &Document) -> Vec<(&str, u32)> {
    tokens(document).filter_map(|token| Some((token.form.as_str(), token.chain?))).collect()
}

#[test]
fn spans_point_into_the_rebuilt_text() {
    let document = read(SAMPLE);
    assert_eq!(document.text, "Ada Brandt  didn't go.\n\nHer café closed\n\ndu!");
    let covered: Vec<_> = tokens(&document).map(|token| token.span.of(&document.text)).collect();
    assert_eq!(covered.join("|"), "Ada|Brandt|did|n't|go|.|Her|café|closed|du|du|!");
}

#[test]
fn a_text_that_is_not_the_forms_gives_way_to_them() {
    assert_eq!(read("# text = Other\n1 Go go VERB _ _ 0 root _ _").text, "Go");
}

#[test]
fn reading_stops_once_the_text_is_past_a_limit() {
    let text = |limit| conllu::read_past(file(SAMPLE).as_bytes(), limit).unwrap().text;
    let first = "Ada Brandt  didn't go.";
    assert_eq!(text(first.len() - 1), first);
    assert_eq!(text(first.len()), format!("{first}\n\nHer café closed"));
    assert_eq!(read("# only a comment\n\n"), Document::default());
}

#[test]
fn entities_come_from_misc() {
    let document = read(SAMPLE);
    let found: Vec<_> = tokens(&document)
        .filter_map(|token| token.entity)
        .map(|own| (own.kind, own.begins))
        .collect();
    assert_eq!(found, [(EntityKind::Person, true), (EntityKind::Person, false)]);
}

#[test]
fn chains_sit_on_the_heads_of_mentions_and_end_with_their_document() {
    assert_eq!(chains(&read(SAMPLE)), [("Ada", 0), ("Her", 0), ("café", 1), ("le", 2)]);
}

#[test]
fn a_discontinuous_mention_has_one_head() {
    let document = read(
        "1 Men man NOUN _ _ 2 nsubj _ Entity=(e1[1/2]-person-1)
2 came come VERB _ _ 0 root _ _
3 who who PRON _ _ 4 nsubj _ Entity=(e1[2/2]-person-1
4 sang sing VERB _ _ 1 acl:relcl _ Entity=e1[2/2])",
    );
    assert_eq!(chains(&document), [("Men", 0)]);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let saved = format!("\u{feff}{}\r\n \r\n", file(SAMPLE).replace('\n', "\r\n"));
    assert_eq!(conllu::read(saved.as_bytes()).unwrap(), read(SAMPLE));
}

#[test]
fn what_is_written_reads_back_the_same() {
    let mut written = Vec::new();
    conllu::write(&mut written, &read(SAMPLE), "news").unwrap();
    assert_eq!(conllu::read(&written[..]).unwrap(), read(SAMPLE));
    let written = String::from_utf8(written).unwrap();
    assert!(written.contains("# sent_id = news-2\n# text = Her café closed\n"), "{written}");
    assert!(written.contains("3\tdid\tdo\tAUX\tVBD\t_\t5\taux\t_\tSpaceAfter=No\n"), "{written}");
}

#[test]
fn a_line_break_inside_a_sentence_is_written_as_a_space() {
    let mut document = read("1 Go go VERB _ _ 0 root _ _\n2 on on ADP _ _ 1 compound:prt _ _");
    document.text = "Go\non".to_owned();
    let mut written = Vec::new();
    conllu::write(&mut written, &document, "1").unwrap();
    assert_eq!(conllu::read(&written[..]).unwrap().text, "Go on");
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let word = |id: usize, head: &str| format!("{id} a a X _ _ {head} dep _ _\n");
    let root = word(1, "0");
    let long: String = (2..=MAX_TOKENS + 1).map(|id| word(id, "1")).collect();
    let fan: String = (2..=252).map(|id| word(id, "1")).collect();
    let cases = [
        ("# a\n1 a a X".to_owned(), "line 2: expected 10 columns separated by tabs, found 4"),
        ("# a\r".to_owned() + &root, "line 1: a line ends with a bare carriage return"),
        (root.clone() + &root, "line 2: expected the ID 2, found `1`"),
        (root.replace('X', "NN"), "line 1: `NN` is not a universal part of speech"),
        (root.replacen('a', "", 1), "line 1: the FORM column is empty"),
        (word(1, "_"), "line 1: the head `_` is neither"),
        (root.clone() + &word(2, "9"), "line 2: the head `9` is neither"),
        (word(1, "1"), "line 1: the sentence has no root"),
        (root.clone() + &word(2, "0"), "line 2: the sentence has a second root"),
        (root.clone() + &word(2, "2"), "line 2: the heads form a cycle"),
        ("1-2 ab _ _ _ _ _ _ _ _\n".to_owned() + &root, "line 1: the multiword token's range"),
        (root.clone() + &fan, "line 1: the word has more than 250 dependents"),
        (root.replace('a', &"é".repeat(50_000)), "line 1: the line has more than 100000 bytes"),
        (root.clone() + &long, "line 1001: the sentence has more than 1000 tokens"),
    ];
    for (input, message) in cases {
        let error = conllu::read(file(&input).as_bytes()).expect_err(message);
        assert!(error.to_string().starts_with(message), "{error}");
    }
    let error = conllu::read(&b"\n\xff"[..]).unwrap_err().to_string();
    assert!(error.starts_with("line 2") && error.contains("UTF-8"), "{error}");
}
