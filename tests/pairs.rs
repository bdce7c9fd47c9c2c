//! Pair files, through the public reader.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rte::Gold;
use rte::pairs::{self, Annotation, Options, Pair, RowError, golds};

type Rows = Vec<Result<Pair, RowError>>;

fn read_with(content: impl AsRef<[u8]>, options: &Options) -> Result<Rows, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pairs");
    fs::write(&path, content).unwrap();
    pairs::open(&path, options).map(Iterator::collect).map_err(|error| error.to_string())
}

fn read(content: impl AsRef<[u8]>) -> Result<Rows, String> {
    read_with(content, &Options::default())
}

fn pairs(content: impl AsRef<[u8]>) -> Vec<Pair> {
    read(content).unwrap().into_iter().map(Result::unwrap).collect()
}

fn fixtures() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/pairs");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn summary(pair: &Pair) -> String {
    format!("{}: {} => {}", pair.id, pair.text[0].text, pair.hypothesis)
}

#[track_caller]
fn assert_fault(row: &Result<Pair, RowError>, id: &str, fatal: bool, message: &str) {
    let error = row.as_ref().unwrap_err();
    assert_eq!((error.id.as_str(), error.fatal), (id, fatal));
    assert!(error.message.contains(message), "{error}");
}

#[test]
fn every_format_and_its_windows_form_give_the_same_pairs() {
    for clean in fixtures() {
        let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for pairs in [pairs(&clean), pairs(windows), pairs(utf16)] {
            let expected = [
                r#"a: "Ice", said Zoë, "melts"; she left & slept. => Zoë left."#,
                "b: The shop opened. => The shop closed.",
            ];
            assert_eq!(pairs.iter().map(summary).collect::<Vec<_>>(), expected);
            assert_eq!(serde_json::to_string(&pairs[1].extra).unwrap(), r#"{"task":"QA"}"#);
            let golds = golds(pairs.iter().map(|pair| &pair.gold)).unwrap();
            assert_eq!(golds, [Some(Gold::ENTAILMENT), Some(Gold::NotEntailment)]);
        }
    }
}

#[test]
fn fracas_premises_make_one_text() {
    let rows = read(
        r#"<fracas-problems><comment>A & B</comment>
        <problem id="001" fracas_answer="no"><p idx="1">
            No cat
            sings.
        </p><p idx="2">Tom is a cat.</p><q>Does Tom sing?</q><h> Tom sings. </h></problem>
        <problem id="002" fracas_answer="undef"><p>Tom left.</p><h/></problem>
        </fracas-problems>"#,
    )
    .unwrap();
    let pair = rows[0].as_ref().unwrap();
    assert_eq!(summary(pair), "001: No cat sings. Tom is a cat. => Tom sings.");
    assert_eq!(golds([&pair.gold]).unwrap(), [Some(Gold::CONTRADICTION)]);
    assert_fault(&rows[1], "002", false, "line 6: the row has no hypothesis");
    assert!(rows[1].as_ref().unwrap_err().unlabelled);
}

#[test]
fn passages_keep_their_ids() {
    let pairs =
        pairs(r#"{"text": ["One.", {"id": 7, "text": "Two."}, {"text": "Three."}], "claim": "h"}"#);
    let ids: Vec<_> = pairs[0].text.iter().map(|passage| &passage.id).collect();
    assert_eq!(ids, ["0", "7", "2"]);
    assert_eq!((pairs[0].id.as_str(), &pairs[0].gold), ("1", &Annotation::Missing));
}

#[test]
fn bad_rows_spare_the_others() {
    let rows = read("{\"id\": \"x\", \"text\": \"t\"}\n{\"text\": \n[1]\n{\"text\": 5, \"h\": \"h\"}\n{\"t\": \"t\", \"h\": \"h\"}").unwrap();
    assert_fault(&rows[0], "x", false, "pairs, line 1: the row has no hypothesis");
    assert_fault(&rows[1], "2", false, "line 2: invalid JSON");
    assert_fault(&rows[2], "3", false, "line 3: the row is not a JSON object");
    assert_fault(&rows[3], "4", false, "line 4: the text must be a string");
    assert_eq!(summary(rows[4].as_ref().unwrap()), "5: t => h");
}

#[test]
fn a_cut_off_file_ends_with_a_fatal_error() {
    for (content, message) in [
        (&b"<c><pair><t>t</t><h>h</h></pair>\n<pair><t>t"[..], "line 2: the XML is cut off"),
        (b"[{\"t\": \"t\", \"h\": \"h\"},\n{\"t\": ", "line 2: invalid JSON"),
        (b"[{\"t\": \"t\", \"h\": \"h\"}", "ends inside its array"),
    ] {
        let rows = read(content).unwrap();
        assert!(rows.len() == 2 && rows[0].is_ok());
        assert_fault(&rows[1], "2", true, message);
    }
}

#[test]
fn bytes_that_are_not_text_fail_only_their_row() {
    for bad in [&b"caf\xE9"[..], b"a\0", b"\xE4\xBA"] {
        for form in [
            "t,h\n#,b\nc,d\n",
            "t,h,note\na,b,\"#\n\"\nc,d\n",
            "\n{\"t\": [\"#\"], \"h\": \"b\"}\n{\"t\": \"c\", \"h\": \"d\"}",
            "[\n{\"t\": \"a\", \"h\": \"#\"}, {\"t\": \"c\", \"h\": \"d\"}]",
            "<c>\n<pair><t>#</t><h>b</h></pair><pair><t>c</t><h>d</h></pair></c>",
        ] {
            let (before, after) = form.split_once('#').unwrap();
            let rows = read([before.as_bytes(), bad, after.as_bytes()].concat()).unwrap();
            assert_fault(&rows[0], "1", false, "line 2: this is not UTF-8 text");
            assert_eq!(summary(rows[1].as_ref().unwrap()), "2: c => d");
        }
    }
}

#[test]
fn a_file_in_another_encoding_or_a_binary_one_is_refused_whole() {
    let gbk = encoding_rs::GBK.encode("t,h\n猫,狗\n冷,热\n").0;
    assert!(read(&gbk).unwrap_err().contains("line 2: this is not UTF-8 text"));
    let named = Options { encoding: Some(encoding_rs::GBK), ..Options::default() };
    assert_eq!(summary(read_with(&gbk, &named).unwrap()[1].as_ref().unwrap()), "2: 冷 => 热");
    assert!(read(b"\x89PNG\r\n\x1a\n\0").unwrap_err().contains("not UTF-8 text"));
    assert!(read(b"PK\x03\x04\x14\0").unwrap_err().contains("save a workbook"));
}

#[test]
fn deep_nesting_is_refused() {
    let rows = read(format!("<c>{}", "<a>".repeat(100_000))).unwrap();
    assert_fault(&rows[0], "1", true, "line 1: elements are nested over the limit of 128");
    let rows = read(format!("{{\"t\": {}", "[".repeat(100_000))).unwrap();
    assert_fault(&rows[0], "1", false, "line 1: invalid JSON: recursion limit exceeded");
}

#[test]
fn json_in_a_code_fence_is_named_as_such() {
    let error = read("```json\n{\"t\": \"t\", \"h\": \"h\"}\n```").unwrap_err();
    assert!(error.contains("JSON below other text"), "{error}");
}

#[test]
fn entities_are_not_expanded() {
    let rows = read(r#"<!DOCTYPE c [<!ENTITY a "aaa">]><c><pair><t>&a;</t><h>h</h></pair></c>"#);
    assert_fault(&rows.unwrap()[0], "1", false, "&a; is not one of XML's own entities");
}

#[test]
fn unknown_columns_are_listed_and_can_be_chosen() {
    let options = |text: &str, hypothesis: &str| Options {
        text_column: Some(text.into()),
        hypothesis_column: Some(hypothesis.into()),
        ..Options::default()
    };
    let chosen =
        |content, options| summary(read_with(content, &options).unwrap()[0].as_ref().unwrap());
    for content in ["Title\nLeft,Right\na,b\n", r#"{"Left": "a", "Right": "b"}"#] {
        let error = read(content).unwrap_err();
        assert!(error.contains(r#"--text-column. Columns found: "Left", "Right""#), "{error}");
        assert_eq!(chosen(content, options("left", "right")), "1: a => b");
    }
    assert_eq!(chosen("b\ta\n", options("2", "1")), "1: a => b");
    assert_eq!(chosen("text,claim\nb,a\n", options("2", "1")), "1: a => b");
}

#[test]
fn a_missing_header_and_repeated_names() {
    let headerless =
        pairs("A1\t猫在睡觉。\t猫醒着。\tcontradiction\t\t\nA2\t狗在跑。\t狗在动。\tentailment\n");
    assert_eq!(summary(&headerless[0]), "A1: 猫在睡觉。 => 猫醒着。");
    assert!(read("a\tb\tentailment\n").unwrap_err().contains("Without a header"));
    let repeated = pairs("null,null,text,claim\nx,y,t,h\n");
    assert_eq!(repeated[0].extra["null (column 2)"], "y");
}

#[test]
fn a_numeric_label_only_stops_scoring() {
    let pairs = pairs("text,claim,label\nt,h,0\n");
    let error = golds([&pairs[0].gold]).unwrap_err().to_string();
    assert!(error.contains("line 2: the label \"0\" is a number"), "{error}");
    assert!(error.contains("--labels"), "{error}");
}

#[test]
fn numeric_labels_are_read_as_the_user_states_them() {
    let options = Options {
        labels: "0=contradiction,1=entailment,-1=none".parse().unwrap(),
        ..Options::default()
    };
    let json = [0, 1, -1].map(|label| format!(r#"{{"t": "t", "h": "h", "label": {label}}}"#));
    for content in [&json.join("\n"), "a,x,y,0\nb,x,y,1.0\nc,x,y,-1"] {
        let pairs = read_with(content, &options).unwrap();
        let golds = golds(pairs.iter().map(|pair| &pair.as_ref().unwrap().gold)).unwrap();
        assert_eq!(golds, [Some(Gold::CONTRADICTION), Some(Gold::ENTAILMENT), None]);
    }
}

#[test]
fn a_million_characters_fit_in_a_row_and_more_than_the_limit_does_not() {
    let escaped = "\\ud83d\\ude00".repeat(1_000_000);
    let pairs = pairs(format!(r#"{{"text": "{escaped}", "claim": "h"}}"#));
    assert_eq!(pairs[0].text[0].text.chars().count(), 1_000_000);
    let rows = read(format!("<c><pair><t>{}</t></pair></c>", "a".repeat(17 << 20))).unwrap();
    assert_fault(&rows[0], "1", true, "over the limit of 16 MiB");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damage_gives_placed_errors_and_nothing_after_a_fatal_one(
        fixture in prop::sample::select(fixtures()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"\"\t\n\r,;<>/&{}[]\xC3"[..])), 1..6),
    ) {
        let mut bytes = fixture.into_bytes();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        let rows = read(bytes).unwrap_or_default();
        for (at, row) in rows.iter().enumerate() {
            if let Err(error) = row {
                prop_assert!(error.message.contains("pairs"));
                prop_assert!(!error.fatal || at + 1 == rows.len());
            }
        }
    }
}
