//! `rte import wikipedia`, through the real binary.

mod common;
mod sandbox;

use std::io::Write;

use bzip2::write::BzEncoder;
use sandbox::{Sandbox, words};

const DUMP: &str = include_str!("fixtures/wikipedia.xml");
const LEFT_SIDES: &str = "Mira Talvik|glimmerhorn|yesterday|Vorland|Harbour Nights|lattice|NRG|air|\
    Guild Radio|Guild Choir|Guild Singers|Round Trip|Mercury|List of Horns|shimmer pipe|horn|\
    state|quick metal";

/// The rules from these lemmas, separated by bars, each with its relation and confidence.
fn rules(sandbox: &Sandbox, lemmas: &str) -> Vec<String> {
    let query = |lemma| sandbox.json(0, &["query", "--source", "wikipedia", "--lemma", lemma]);
    let line = |found: serde_json::Value| {
        let [rule, relation] = ["rule", "relation"].map(|field| found[field].as_str().unwrap());
        format!("{} {relation} {:.2}", rule.replace('"', ""), found["confidence"].as_f64().unwrap())
    };
    let mut rules: Vec<_> = lemmas.split('|').flat_map(query).map(line).collect();
    rules.sort();
    rules
}

fn imported(name: &str, content: impl AsRef<[u8]>) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write(name, content);
    let (_, report) = sandbox.ends(0, &["import", "wikipedia", name]);
    (sandbox, report)
}

/// A bzip2 stream for each line.
fn multistream(text: &str) -> Vec<u8> {
    let stream = |line: &str| {
        let mut encoder = BzEncoder::new(Vec::new(), bzip2::Compression::best());
        encoder.write_all(line.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    text.split_inclusive('\n').flat_map(stream).collect()
}

#[test]
fn each_method_gives_its_rules_and_nothing_else() {
    let (sandbox, report) = imported("dump.xml", DUMP);
    let expected = [
        "air/PROPN => northern radio guild/PROPN synonym 0.40",
        "glimmerhorn/NOUN => glimmer horn/NOUN similar 0.50",
        "glimmerhorn/NOUN => trumpet/NOUN hypernym 0.60",
        "guild radio/PROPN => northern radio guild/PROPN similar 0.50",
        "harbour nights/PROPN => soap opera/NOUN instance 0.80",
        "horn/NOUN => glimmerhorn/NOUN entailment 0.20",
        "lattice/NOUN => algebra/NOUN similar 0.30",
        "lattice/NOUN => structure/NOUN hypernym 0.15",
        "mira talvik/PROPN => cryptographer/NOUN instance 0.80",
        "mira talvik/PROPN => inventor/NOUN instance 0.80",
        "nrg/PROPN => northern radio guild/PROPN synonym 0.80",
        "shimmer pipe/NOUN => glimmerhorn/NOUN entailment 0.38",
        "yesterday/PROPN => ballad/NOUN instance 0.40",
        "yesterday/PROPN => song/NOUN instance 0.35",
    ];
    assert_eq!(rules(&sandbox, LEFT_SIDES), expected);
    for skipped in [
        "1 disambiguation pages",
        "1 lists",
        "1 pages in other namespaces",
        "1 redirects to sections",
        "3 redirects that lead to no article",
    ] {
        assert!(report.contains(skipped), "{report}");
    }
}

#[test]
fn pairs_are_entailed_only_after_the_import() {
    let sandbox = Sandbox::new();
    let verdict = |text, claim| {
        let verdict = sandbox.json(0, &["run", "--text", text, "--hypothesis", claim]).remove(0);
        (verdict["label"] == "entailment", verdict["basis"] == "proof")
    };
    let pairs = [
        ("Mira Talvik visited Oslo.", "A cryptographer visited Oslo."),
        ("He bought a glimmerhorn.", "He bought a trumpet."),
        ("She works for NRG.", "She works for the Northern Radio Guild."),
    ];
    for (text, claim) in pairs {
        assert!(!verdict(text, claim).0, "{claim}");
    }
    sandbox.write("dump.xml", DUMP);
    sandbox.output(&words("import wikipedia dump.xml"));
    for (text, claim) in pairs {
        assert_eq!(verdict(text, claim), (true, true), "{claim}");
    }
    for (text, claim) in [
        ("Yesterday was sunny.", "A song was sunny."),
        ("We forgot about yesterday.", "We forgot about a song."),
        ("Air reaches every village.", "The Northern Radio Guild reaches every village."),
    ] {
        assert!(!verdict(text, claim).0, "{claim}");
    }
}

#[test]
fn every_form_of_a_dump_gives_the_same_rules() {
    let expected = rules(&imported("dump.xml", DUMP).0, LEFT_SIDES);
    let old = DUMP.replace("0.11", "0.4").replace("<ns>0</ns>", "").replace("<ns>1</ns>", "");
    let forms = [
        ("old.xml", old.into_bytes()),
        ("windows.xml", format!("\u{FEFF}{}", DUMP.replace('\n', "\r\n")).into_bytes()),
        ("multistream.xml.bz2", multistream(DUMP)),
        ("one-stream.xml.bz2", multistream(&DUMP.replace(">\n", ">").replace('\n', "&#10;"))),
    ];
    for (name, content) in forms {
        assert_eq!(rules(&imported(name, content).0, LEFT_SIDES), expected, "{name}");
    }
}

#[test]
fn a_cut_off_or_wrong_file_changes_nothing() {
    let (sandbox, _) = imported("dump.xml", DUMP);
    let before = rules(&sandbox, "Mira Talvik");
    let packed = multistream(DUMP);
    let mut damaged = packed.clone();
    damaged[packed.len() / 2..][..200].fill(7);
    let faults = [
        ("dump.xml", DUMP[..DUMP.len() / 2].into(), "cut off"),
        ("dump.xml", DUMP.replace("</mediawiki>", "").into_bytes(), "cut off"),
        ("dump.xml", DUMP.replace("\"en\"", "\"de\"").into_bytes(), "line 1: this wiki's language"),
        ("dump.xml", b"<html></html>".into(), "not a MediaWiki export"),
        ("dump.xml", b"cat\tdog\n".into(), "not a MediaWiki export"),
        ("dump.xml", DUMP.replace("a vandal", "&own;").into_bytes(), "line 7: &own; is not one"),
        ("dump.xml", format!("<mediawiki>{}", "<a>".repeat(200)).into_bytes(), "nested over"),
        ("cut.bz2", packed[..packed.len() - 9].into(), "cut.bz2, line"),
        ("damaged.bz2", damaged, "damaged.bz2, line"),
    ];
    for (name, content, cause) in faults {
        sandbox.write(name, content);
        sandbox.refuses(&["import", "wikipedia", name], cause);
    }
    assert_eq!(rules(&sandbox, "Mira Talvik"), before);
}
