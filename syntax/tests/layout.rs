//! Cutting text as it comes into clean pieces.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rte_syntax::{Layout, Span};

/// Each text must give these pieces, which `|` separates.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(text, expected)| {
        let found = Layout::of(text).pieces().collect::<Vec<_>>().join("|");
        (found != *expected).then(|| format!("{text:?}\n  gave {found:?}\n  not  {expected:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// Each text must be cut at `|`, which is a space in the input, and be otherwise left alone.
#[track_caller]
fn check_cuts(cases: &[&str]) {
    cases.iter().for_each(|case| check(&[(&case.replace('|', " "), case)]));
}

/// What the first occurrence of some clean words stands for in the original.
fn origin<'a>(text: &'a str, words: &str) -> &'a str {
    let layout = Layout::of(text);
    let start = layout.pieces().collect::<Vec<_>>().join("\n").find(words).unwrap() as u32;
    layout.original(Span { start, end: start + words.len() as u32 }).of(text)
}

#[test]
fn sure_ends_are_cut() {
    check_cuts(&[
        "It rained.|Ann left!|Did Bob stay?|He did.",
        "It cost $3.50.|Sales rose in 1999.|12 shops closed.",
        "She moved to the U.S.|The firm followed.",
        "He said no.|Ann said \"yes.\"|\"Why not?\"|Then she left.",
        "Nobody came (it rained).|(It often does.)|We left.",
        "A stray (bracket.|A stray \" mark.|Both end.",
    ]);
}

#[test]
fn doubtful_ends_are_not() {
    check_cuts(&[
        "Dr. J. R. Lee met Gen. Smith of Acme Inc. in St. Louis at 5 p.m. Monday.",
        "The U.S. Senate voted, e.g. The Hill says, on No. 5 (Brown vs. Board).",
        "Yahoo! Japan grew, and \"Why?\" Ann asked.",
        "He waited... Nothing came.",
        "The sign \"Stop. Go back\" stood there (see the map. It is old) for years.",
        "It weighs 3 kilos. or so, at example.com/a.B and v1.2.3.",
    ]);
}

#[test]
fn markdown_loses_its_marks() {
    check(&[
        ("\u{feff}# Title\nIt is *very* **good** `code`.", "Title|It is very good code."),
        ("See [the map](http://a.org/b \"x\") &amp; ![a cat](c.png).", "See the map & a cat."),
        ("Facts:\n- one\n  - two\n1. three\n- [x] four", "Facts:|one|two|three|four"),
        ("> It rained\n> all day.\n\n---\nEnd", "It rained all day.|End"),
        ("Before\n```rust\nlet a = 1;\n```\nAfter", "Before|After"),
        ("<p class=\"a\">One <b>two</b></p><p>three<br/>four</p>", "One two|three|four"),
        ("It is [so][a].\n\n[a]: http://a.org", "It is so."),
        (
            "| Product | Unit price |\n|-|-|\n| Widget | **5** dollars |\n| Gadget | |",
            "The product is Widget.|The unit price of Widget is 5 dollars.|The product is Gadget.",
        ),
    ]);
}

#[test]
fn prose_that_looks_like_markup_keeps_its_words() {
    check_cuts(&[
        "So 2*3*4 is 24, and 2 * 3 is 6.",
        "The file my_new_file is #1 in C#.",
        "If a <b and c> d then x < y, says <Ann>.",
        "Call items[i](now) twice.",
        "[Ann]: Hello",
    ]);
    check(&[
        (
            "    It was indented\nby four spaces.\n\n\tSo was this.",
            "It was indented by four spaces.|So was this.",
        ),
        ("One.\n~~~~\nTwo.\n~~~~\nThree.", "One.|Two.|Three."),
        ("One.\n```\nTwo.", "One.|Two."),
        ("1984. That was the year.", "1984.|That was the year."),
    ]);
}

#[test]
fn wrapped_lines_are_joined_and_others_are_not() {
    check(&[
        (
            "The old mill on the river was sold to Acme\r\nHoldings in 1999, and a well-\r\nknown baker runs it.",
            "The old mill on the river was sold to Acme Holdings in 1999, and a well-known baker runs it.",
        ),
        ("It was sold to\nAcme by Mr.\nLee.", "It was sold to Acme by Mr. Lee."),
        (
            "The count of all the ships in the port rose by\n2. Then it fell again.",
            "The count of all the ships in the port rose by 2.|Then it fell again.",
        ),
        (
            "Home\nSign In\nAbout Us\nThe old mill on the river was sold in 1999.",
            "Home|Sign In|About Us|The old mill on the river was sold in 1999.",
        ),
        (
            "Ann bought a red car in Paris\nBob sold his house to the city",
            "Ann bought a red car in Paris|Bob sold his house to the city",
        ),
        (
            "Needs:\n• red paint\n•a brush\n(a) time\nii) luck\n2.1. rest",
            "Needs:|Red paint|A brush|time|luck|rest",
        ),
    ]);
}

#[test]
fn noise_is_cleaned() {
    check(&[
        ("It fell.[1][2] It rose [3, 5-7], too[citation needed].", "It fell.|It rose, too."),
        ("It fell[^a]【4†source】 in [1999].", "It fell in [1999]."),
        ("The value lies in [1, 5].", "The value lies in [1, 5]."),
        (
            "It 's red -LRB- or not -RRB- , is n't it -LSB- 2 -RSB- ?",
            "It's red (or not), isn't it?",
        ),
        ("He said `` yes '' and ``no'' to .5 of it .", "He said \"yes\" and \"no\" to .5 of it."),
        (
            "“Ann’s cafe\u{301}”\u{a0} is o\u{200b}pen to of\u{ad}ﬁcers.",
            "\"Ann's café\" is open to officers.",
        ),
        (" \n***\n... [1]", ""),
    ]);
}

#[test]
fn case_is_restored_alike_from_capitals_and_lower_case() {
    let text = "It rained.|Mr. Obama didn't leave the U.S. for Paris.|Why?|I sold Kenya's ponies to the US.";
    let (plain, restored) = (text.replace('|', " "), |why| text.replace("Why", why));
    check(&[(&plain.to_lowercase(), &restored("why")), (&plain.to_uppercase(), &restored("WHY"))]);
    check_cuts(&["IBM sold the blockchain to NASA.|NASA"]);
}

#[test]
fn json_becomes_statements() {
    check(&[
        (
            r#"{"price": "5 dollars", "unitCount": 3, "note": null}"#,
            "The price is 5 dollars.|The unit count is 3.",
        ),
        (
            r#"[{"name": "Acme", "tags": ["red", "old"], "has_parking": false, "is_open": true}]"#,
            "The name is Acme.|The tags of Acme include red and old.|Acme does not have parking.|Acme is open.",
        ),
        (
            r#"{"author": {"name": "Ann", "born_in": "Oslo"}, "address": {"city": "Rome"}}"#,
            "The author is Ann.|Ann is born in Oslo.|The city of the address is Rome.",
        ),
        (r#"{"review": "It was good. We came back."}"#, "It was good.|We came back."),
        ("{\"age\": 3}\n\n{'age': 4}\n", "The age is 3.|The age is 4."),
        ("Data:\n```json\n{\"age\": 3}\n```", "Data:|The age is 3."),
        ("[1] Ann left.", "Ann left."),
        ("{\"age\": 3", "{\"age\": 3"),
    ]);
}

#[test]
fn spans_lead_back_to_the_original() {
    let markdown =
        "# Zürich\n\nThe **cafe\u{301}** of [Ann](a.html) &amp; Bob\nCLOSED.[1] IT’S SAD.";
    assert_eq!(origin(markdown, "café"), "cafe\u{301}");
    assert_eq!(origin(markdown, "Ann & Bob"), "Ann](a.html) &amp; Bob");
    assert_eq!(origin(markdown, "It's"), "IT’S");
    let json = r#" {"name": "Z\u00fc\ud83d\ude00\"ri", "price": 5}"#;
    assert_eq!(origin(json, "Zü😀\"ri"), r#"Z\u00fc\ud83d\ude00\"ri"#);
    assert_eq!(origin(json, "The price of Zü😀\"ri is 5."), r#""price": 5"#);
    assert_eq!(origin("|a|b|\n|-|-|\n|Ann|5|", "The b of Ann is 5."), "Ann|5");
}

#[test]
fn repeated_headers_do_not_blow_a_table_up() {
    let table = format!("|{}|\n|-|\n{}", "word ".repeat(2000), "|1|\n".repeat(5000));
    let layout = Layout::of(&table);
    assert_eq!(layout.pieces().len(), 5000);
    assert!(layout.pieces().map(str::len).sum::<usize>() < 20 * table.len());
}

#[test]
fn deep_nesting_keeps_its_words() {
    for (open, close) in
        [(">", ""), ("- ", ""), ("*", "*"), ("![", "](a.b)"), ("[", "]"), ("{\"a\":", "}")]
    {
        let text = format!("{}\"Dog\"{}", open.repeat(20_000), close.repeat(20_000));
        assert!(Layout::of(&text).text().contains("Dog"), "{open}");
    }
    let deepest_json = format!("{}{{\"age\": 3}}{}", "[".repeat(511), "]".repeat(511));
    check(&[(&deepest_json, "The age is 3.")]);
}

fn text_of(parts: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(parts), 0..40).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_has_spans_within_it(text in text_of(&[
        "a", "É", "İ B", "e\u{301}", "1", "2024", " ", "  ", "\t", "\n", "\r", "\n\n", ".", "\"", "'", "*",
        "`", "```", "~~~", "json", "#", ">", "<b>", "<", "- ", "|", "|-|\n", "[", "]", "(", ")", "{", "}",
        ":", "\\", "&amp;", "•", "\u{feff}", "\u{a0}", "\0", "【", "†】", "-LRB-", "{\"a\":\"", "\"}",
    ])) {
        let (layout, mut start) = (Layout::of(&text), 0);
        for piece in layout.pieces() {
            let end = start + piece.len() as u32;
            let span = layout.original(Span { start, end });
            prop_assert!(text.get(span.start as usize..span.end as usize).is_some_and(|it| !it.is_empty()));
            start = end + 1;
        }
    }

    #[test]
    fn stray_marks_cost_no_words(text in text_of(&[
        "word ", "word", " ", "    ", "\n", "\n\n", "*", "_", "<", ">", "#", ". ", "`", "-", "=",
    ])) {
        prop_assume!(!text.contains("```"));
        let clean: String = Layout::of(&text).pieces().collect();
        prop_assert_eq!(clean.to_lowercase().matches("word").count(), text.matches("word").count());
    }
}
