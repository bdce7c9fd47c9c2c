//! The WordNet importer on a small made-up database.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use rte_importers::{Item, Synset, packed, wordnet};
use rte_syntax::rule::{Frame, RuleRelation};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wordnet");

fn read(folder: &Path) -> Result<Vec<Item>, String> {
    wordnet::read(folder, None).map_err(|error| error.to_string())
}

fn fixture() -> Vec<Item> {
    read(FIXTURE.as_ref()).unwrap()
}

/// Reads a copy of the fixture, each file of which has passed through `edit(name, text)`.
fn edited(edit: impl Fn(&str, String) -> String) -> Result<Vec<Item>, String> {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(FIXTURE).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let text = edit(&name, fs::read_to_string(file.path()).unwrap());
        fs::write(folder.path().join(name), text).unwrap();
    }
    read(folder.path())
}

/// The first synset that has this word.
fn synset(word: &str) -> Synset {
    let has_word = |synset: &Synset| synset.senses.iter().any(|own| own.term.to_string() == word);
    let found = fixture().into_iter().find_map(|item| match item {
        Item::Synset(synset) => Some(synset).filter(has_word),
        _ => None,
    });
    found.expect(word)
}

#[test]
fn shares_follow_counts_then_ranks_and_names_stand_apart() {
    let share = |word| synset(word).senses[0].share;
    // Counts of 8 and 0, smoothed by 1 and a half.
    assert_eq!(share("crane/NOUN"), 0.95);
    assert_eq!(share("crane/PROPN"), 1.0);
    // A satellite's count is filed under its head: 3 + 1/2 against 1.
    assert_eq!(share("baking/ADJ"), 0.78);
    assert_eq!(synset("bird/NOUN").senses[1].term.lemma, "feathered friend");
}

#[test]
fn links_join_synsets() {
    use RuleRelation::*;
    for (from, to, relation) in [
        ("crane/NOUN", "bird/NOUN", Hypernym),
        ("oslo/PROPN", "place/NOUN", Instance),
        ("oslo/PROPN", "norway/PROPN", Similar),
        ("snore/VERB", "sleep/VERB", Entailment),
        ("baking/ADJ", "hot/ADJ", Entailment),
        ("baking/ADJ", "cold/ADJ", Antonym),
        ("cold/ADJ", "baking/ADJ", Antonym),
    ] {
        let links: Vec<_> = synset(from).links.iter().map(|to| (to.synset, to.relation)).collect();
        assert!(links.contains(&(synset(to).number, relation)), "{from} {to}");
    }
    assert_eq!(synset("hot/ADJ").links, [], "a head does not entail its satellite");
    assert_eq!(synset("wing/NOUN").links, [], "only places are parts");
}

#[test]
fn a_frame_may_be_for_one_word() {
    let frames: Vec<_> = synset("sleep/VERB").senses.iter().map(|sense| sense.frames).collect();
    assert_eq!(frames, [Frame::Intransitive | Frame::Transitive, Frame::Intransitive.into()]);
}

#[test]
fn open_english_wordnet_has_more_frames_and_verbs_with_none() {
    let snore = |frames: &str| {
        let items = edited(|_, text| text.replace("01 + 02 00 | s", &format!("{frames} | s")));
        let senses = items.unwrap().into_iter().flat_map(|item| match item {
            Item::Synset(synset) => synset.senses,
            _ => Vec::new(),
        });
        senses
            .filter(|sense| sense.term.lemma == "snore")
            .flat_map(|it| it.frames)
            .collect::<Vec<_>>()
    };
    assert_eq!(snore("01 + 36 00"), [Frame::Intransitive]);
    assert!(snore("").is_empty());
}

#[test]
fn rules_between_senses() {
    let rules = fixture().into_iter().filter_map(|item| match item {
        Item::Words(r) => Some(format!("{} {} {} {}", r.left, r.relation, r.right, r.confidence)),
        Item::Template(rule) => Some(format!("{} {}", rule.template, rule.confidence)),
        Item::Synset(_) => None,
    });
    let expected = "\
cold/ADJ antonym hot/ADJ 1
employ/VERB derivation employee/NOUN 0.5
employ/VERB derivation employer/NOUN 0.5
employ/VERB derivation employment/NOUN 0.5
employee/NOUN derivation employ/VERB 0.5
employer/NOUN derivation employ/VERB 0.5
employment/NOUN derivation employ/VERB 0.5
hot/ADJ antonym cold/ADJ 1
norway/PROPN derivation norwegian/ADJ 0.5
norwegian/ADJ derivation norway/PROPN 0.5
sleep/VERB derivation sleeping/NOUN 0.5
sleeping/NOUN derivation sleep/VERB 0.5
be(nsubj=X, xcomp=employer/NOUN(nmod:of=Y)) => employ/VERB(nsubj=X, obj=Y) 1
employ/VERB(nsubj=X, obj=Y) => be(nsubj=X, xcomp=employer/NOUN(nmod:of=Y)) 1
employment/NOUN(nmod:of=Y) +> employ/VERB(obj=Y) 0.5
employment/NOUN(nmod:poss|nmod:by=X, nmod:of=Y) +> employ/VERB(nsubj=X, obj=Y) 1
lull/VERB(nsubj=X, obj=Y) => sleep/VERB(nsubj=Y) 0.9
lull/VERB(nsubj=X, obj=Y) => slumber/VERB(nsubj=Y) 0.9
sleeping/NOUN(nmod:of=Y) +> sleep/VERB(obj=Y) 0.5
sleeping/NOUN(nmod:poss|nmod:by=X, nmod:of=Y) +> sleep/VERB(nsubj=X, obj=Y) 1
sleeping/NOUN(nmod:poss|nmod:of=X) +> sleep/VERB(nsubj=X) 0.5";
    assert_eq!(rules.collect::<Vec<_>>().join("\n"), expected);
}

#[test]
fn line_ends_marks_and_empty_lines_change_nothing() {
    let saved = edited(|_, text| format!("\u{FEFF}{}", text.replace('\n', "\r\n\r\n")));
    assert_eq!(saved.unwrap(), fixture());
}

#[test]
fn faults_name_file_line_and_cause() {
    for (file, from, to, message) in [
        ("data.verb", "v 01 snore", "v zz snore", "data.verb, line 2: expected a word count"),
        ("data.verb", "+ 02 00 | s", "+ 99 00 | s", "data.verb, line 2: there is no verb frame 99"),
        ("data.verb", "* 00000001", "* 00000077", "line 2: synset 00000077 is not in data.verb"),
        ("data.adj", "a 0101", "a 0109", "data.adj, line 1: a pointer names a word that"),
        ("data.adv", " | at once", "", "data.adv, line 1: the line ends before its gloss"),
        ("data.verb", "00000002 29", "00000001 29", "line 2: line 1 has this offset too"),
        ("data.verb", "v 01 snore", "v fff snore", "line 2: a word count is over the limit of 999"),
        ("index.adv", "now", "then", "data.adv, line 1: `now` is not in index.adv"),
        ("index.adv", "now r 1 0 1 0 00000001", "", "index.adv: the file is empty"),
        ("cntlist.rev", "1 8", "1 many", "cntlist.rev, line 2: expected a count, found `many`"),
    ] {
        let broken = edited(|name, text| if name == file { text.replace(from, to) } else { text });
        let error = broken.unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    let error = read(&Path::new(FIXTURE).join("data.noun")).unwrap_err();
    assert!(error.contains("expected a folder, or a whole"), "{error}");
}

#[test]
fn a_short_loop_is_read_and_a_long_one_is_refused() {
    let with_loop = |length: u32| {
        let synset =
            |at| format!("{} 03 n 00 001 @ {} n 0000 | x\n", 900 + at, 900 + (at + 1) % length);
        let more: String = (0..length).map(synset).collect();
        edited(|name, text| if name == "data.noun" { text + &more } else { text })
    };
    assert_eq!(with_loop(3).unwrap().len(), fixture().len() + 3);
    let error = with_loop(300).unwrap_err();
    assert!(error.contains("line 14: the synsets above this one are over the limit"), "{error}");
}

/// The fixture below a folder `dict`, as a zip archive, a tar archive and a compressed one.
fn archives() -> [(&'static str, Vec<u8>); 3] {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in fs::read_dir(FIXTURE).unwrap().map(Result::unwrap) {
        let name = format!("dict/{}", file.file_name().display());
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&fs::read(file.path()).unwrap()).unwrap();
    }
    let mut tar = tar::Builder::new(Vec::new());
    tar.append_dir_all("dict", FIXTURE).unwrap();
    let tar = tar.into_inner().unwrap();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&tar).unwrap();
    let zip = zip.finish().unwrap().into_inner();
    [("wn.ZIP", zip), ("wn.tar", tar), ("wn.tgz", gzip.finish().unwrap())]
}

#[test]
fn an_archive_reads_as_its_folder_does_unless_it_is_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in archives() {
        let path = folder.path().join(name);
        fs::write(&path, &bytes).unwrap();
        assert_eq!(read(&path).unwrap(), fixture());
        for length in [0, 512, bytes.len() / 2, bytes.len() - 512] {
            fs::write(&path, &bytes[..length]).unwrap();
            assert!(read(&path).unwrap_err().contains("whole and sound"), "{name} {length}");
        }
    }
}

#[test]
fn a_folder_must_hold_one_wordnet() {
    let folder = tempfile::tempdir().unwrap();
    assert!(read(folder.path()).unwrap_err().contains("it holds no data.noun"));
    let [_, (_, tar), _] = archives();
    tar::Archive::new(&tar[..]).unpack(folder.path().join("old")).unwrap();
    assert_eq!(read(folder.path()).unwrap(), fixture());
    tar::Archive::new(&tar[..]).unpack(folder.path().join("new")).unwrap();
    assert!(read(folder.path()).unwrap_err().contains("it holds both"));
}

#[test]
fn packed_items_come_back() {
    let items = fixture();
    let packed = packed::pack(&items).unwrap();
    assert_eq!(packed::unpack(&packed).unwrap().map(Result::unwrap).collect::<Vec<_>>(), items);
    let other = packed::pack(&items[1..]).unwrap();
    assert_ne!(packed::fingerprint(&packed), packed::fingerprint(&other));
}
