//! The rule store through its public API.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use rte::internal::{Counts, Fault, Snapshot, WILDCARD};
use rte::{Query, Store, StoreError};
use rte_importers::input::InputError;
use rte_importers::{Item, Link, Sense, Synset, TemplateRule, Term, WordRule};
use rte_syntax::Language;
use rte_syntax::Pos;
use rte_syntax::rule::RuleRelation::{self, *};
use rte_syntax::rule::{Frame, Frames, Rule};
use tempfile::TempDir;

/// The bytes of a new database, which is made once.
static NEW: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let database = Database::missing();
    database.open();
    fs::read(&database.path).unwrap()
});

struct Database {
    path: PathBuf,
    folder: TempDir,
}

impl Database {
    fn missing() -> Database {
        let folder = tempfile::tempdir().unwrap();
        Database { path: folder.path().join("my ?#% rules.db"), folder }
    }

    fn new() -> Database {
        let database = Database::missing();
        fs::write(&database.path, &*NEW).unwrap();
        database
    }

    fn open(&self) -> Store {
        Store::open(&self.path).unwrap()
    }

    fn refusal(&self) -> String {
        Store::open(&self.path).err().unwrap().to_string()
    }

    fn execute(&self, sql: &str) {
        rusqlite::Connection::open(&self.path).unwrap().execute_batch(sql).unwrap();
    }
}

fn words(left: &str, right: &str, confidence: f32) -> Item {
    let (left, right) = (Term::english(left, None), Term::english(right, None));
    Item::Words(WordRule { left, right, relation: Entailment, confidence, frames: Frames::empty() })
}

fn template(name: Option<&str>, text: &str, relation: RuleRelation) -> Item {
    let (name, template) = (name.map(String::from), text.parse().unwrap());
    let (language, frames) = ("en".into(), Frames::empty());
    TemplateRule { name, template, language, relation, confidence: 1.0, frames }.into()
}

fn import(store: &Store, items: impl IntoIterator<Item = Item>) -> Result<Counts, StoreError> {
    store.import("mine", items.into_iter().map(Ok))
}

fn between(snapshot: &Snapshot, left: &str, right: &str) -> Vec<Rule> {
    let [left, right] = [left, right].map(|lemma| snapshot.entry(lemma.into()).unwrap());
    snapshot.between(&left, &right).unwrap().iter().map(|rule| Rule::clone(rule)).collect()
}

fn joins(store: &Store, left: &str, right: &str) -> bool {
    !between(&store.snapshot().unwrap(), left, right).is_empty()
}

fn ids(rules: &[Rule]) -> Vec<&str> {
    rules.iter().map(|rule| rule.id.as_str()).collect()
}

fn query(lemma: &str) -> Query {
    Query { lemma: lemma.into(), pos: None, source: None, reverse: false, limit: usize::MAX }
}

#[test]
fn the_starter_knows_wordnet() {
    let database = Database::new();
    let store = database.open();
    let snapshot = store.snapshot().unwrap();
    for (text, relation, trusted) in [
        ("buy/VERB => purchase/VERB", Synonym, true),
        ("spaniel/NOUN => animal/NOUN", Hypernym, true),
        ("farmer/NOUN => person/NOUN", Hypernym, true),
        ("convertible/NOUN => car/NOUN", Hypernym, true),
        ("guitar/NOUN => instrument/NOUN", Hypernym, true),
        ("dog/NOUN => frump/NOUN", Synonym, false),
        ("paris/PROPN => city/NOUN", Instance, true),
        ("paris/PROPN => france/PROPN", Similar, false),
        ("snore/VERB => sleep/VERB", Entailment, true),
        ("hot/ADJ >< cold/ADJ", Antonym, true),
        ("employ/VERB => employee/NOUN", Derivation, false),
        ("kill/VERB(nsubj=X, obj=Y) => die/VERB(nsubj=Y)", Cause, true),
        (
            "acquisition/NOUN(nmod:poss|nmod:by=X, nmod:of=Y) +> acquire/VERB(nsubj=X, obj=Y)",
            Derivation,
            true,
        ),
        (
            "be(nsubj=X, xcomp=founder/NOUN(nmod:of=Y)) => found/VERB(nsubj=X, obj=Y)",
            Derivation,
            true,
        ),
    ] {
        let wanted: rte_syntax::rule::Template = text.parse().unwrap();
        let sides = [wanted.left(), wanted.right().unwrap()];
        let [left, right] = sides.map(|side| side.anchor().unwrap().lemmas[0]);
        let rules = between(&snapshot, &left, &right);
        let rule = rules.iter().find(|rule| rule.template == wanted).expect(text);
        assert_eq!((rule.relation, rule.trusted), (relation, trusted), "{text}");
    }
    assert_eq!(ids(&between(&snapshot, "spaniel", "dog")), ["wordnet:spaniel/NOUN>dog/NOUN"]);
    // Neither downwards, nor sideways, nor on through another sense of "dog".
    for (left, right) in [("dog", "spaniel"), ("spaniel", "poodle"), ("spaniel", "frump")] {
        assert_eq!(between(&snapshot, left, right), []);
    }
    assert!(!snapshot.entry("prime minister".into()).unwrap().is_empty());
    assert!(snapshot.entry("young minister".into()).unwrap().is_empty());
}

#[test]
fn a_query_lists_what_between_finds_in_both_directions() {
    let database = Database::new();
    let store = database.open();
    let snapshot = store.snapshot().unwrap();
    let wordnet = |lemma| Query { source: Some("WordNet".into()), ..query(lemma) };
    let all = snapshot.query(&wordnet("Kill")).unwrap();
    assert!(all.len() > 50 && all.is_sorted_by(|a, b| a.confidence >= b.confidence));
    assert_eq!(snapshot.query(&Query { limit: 7, ..wordnet("kill") }).unwrap(), all[..7]);
    for rule in all.iter().step_by(5) {
        let right = rule.template.right().unwrap().anchor().unwrap().lemmas[0].as_str();
        assert!(between(&snapshot, "kill", right).contains(rule), "{}", rule.id);
        let back = snapshot.query(&Query { reverse: true, ..wordnet(right) }).unwrap();
        assert!(back.contains(rule), "{}", rule.id);
    }
    let nouns = snapshot.query(&Query { pos: Some(Pos::Noun), ..wordnet("kill") }).unwrap();
    let is_noun = |rule: &Rule| rule.template.left().anchor().unwrap().pos == Pos::Noun;
    assert_eq!(nouns, all.into_iter().filter(is_noun).collect::<Vec<_>>());
    let error = snapshot.query(&Query { source: Some("wiki".into()), ..query("kill") });
    assert!(error.unwrap_err().to_string().ends_with("there are: builtin, wordnet"));
}

#[test]
fn templates_are_filed_under_their_anchors() {
    let database = Database::new();
    let store = database.open();
    let rules = [
        template(None, "zyb|zob(nsubj=X) => zub(nsubj=X)", Entailment),
        template(Some("drop"), "V(advmod=zyb) => V", Entailment),
        template(Some("second"), "zyb(obj=X) <=> zub(obj=X)", Canonical),
        template(Some("first"), "zeb(obj=X) <=> zub(obj=X)", Syntactic),
    ];
    import(&store, rules.clone()).unwrap();
    let snapshot = store.snapshot().unwrap();
    let found = between(&snapshot, "zyb", "zub");
    assert!(found.len() == 1 && found[0].id.starts_with("mine:"));
    assert_eq!(between(&snapshot, "zob", "zub"), found);
    assert_eq!(ids(&between(&snapshot, "zyb", WILDCARD)), ["drop"]);
    assert!(ids(&snapshot.grammar(Language::English).unwrap()).ends_with(&["second", "first"]));
    assert_eq!(snapshot.query(&query("zyb")).unwrap().len(), 3);
    assert!(!snapshot.entry("zub".into()).unwrap().is_empty());

    import(&store, rules.into_iter().rev()).unwrap();
    assert_eq!(between(&store.snapshot().unwrap(), "zyb", "zub"), found);
    let twins = ["a => b", "a => c"].map(|text| template(Some("twin"), text, Entailment));
    assert!(import(&store, twins).unwrap_err().to_string().contains("rule `twin`: two"));
}

#[test]
fn the_users_grammar_applies_in_every_language() {
    let database = Database::new();
    let store = database.open();
    let template = "甲(obj=X) <=> 乙(obj=X)".parse().unwrap();
    let rule = TemplateRule::english(template, Canonical, 1.0);
    let added = store.add(vec![TemplateRule { name: Some("mine".into()), ..rule }]).unwrap();
    let last = |language| store.snapshot().unwrap().grammar(language).unwrap().pop().unwrap().id;
    assert_eq!([Language::English, Language::Chinese].map(last), ["mine", "mine"]);
    store.remove(&[added.clone(), added].concat()).unwrap();
    assert_ne!(last(Language::Chinese), "mine");
}

#[test]
fn verbs_need_a_shared_frame_and_cycles_end() {
    let synset = |number, lemma, frames, synset| {
        let senses = vec![Sense { term: Term::english(lemma, Pos::Verb), share: 1.0, frames }];
        let links = vec![Link { synset, relation: Hypernym, strength: 1.0 }];
        Item::Synset(Synset { number, senses, links })
    };
    let database = Database::new();
    let store = database.open();
    let cycle = [
        synset(1, "zyb", Frame::Transitive | Frame::Open, 2),
        synset(2, "zob", Frame::Intransitive.into(), 3),
        synset(3, "zub", Frame::Transitive | Frame::Clause, 1),
    ];
    import(&store, cycle).unwrap();
    assert!(!joins(&store, "zyb", "zob"));
    let snapshot = store.snapshot().unwrap();
    let (far, near) = (&between(&snapshot, "zyb", "zub")[0], &between(&snapshot, "zub", "zyb")[0]);
    assert_eq!(far.frames, Frame::Transitive);
    assert!(far.confidence < near.confidence);
}

#[test]
fn an_import_replaces_its_source_or_changes_nothing() {
    let database = Database::new();
    let store = database.open();
    let repeated = [0.2, 0.9, 0.4].map(|confidence| words("zyb", "zob", confidence));
    assert_eq!(import(&store, repeated).unwrap().word_rules, 1);
    let before = store.snapshot().unwrap().generation();

    let cut = InputError { file: "f".into(), line: Some(2), cause: "cut off".into() };
    let error = store.import("mine", [Ok(words("zyb", "zub", 1.0)), Err(cut)]).unwrap_err();
    assert!(error.to_string().ends_with("nothing was imported: f, line 2: cut off"));
    assert!(matches!(*import(&store, []).unwrap_err().fault, Fault::NoRules(_)));
    assert!(store.import("Builtin", [Ok(words("zyb", "zub", 1.0))]).is_err());
    assert_eq!(store.snapshot().unwrap().generation(), before);
    let kept = store.snapshot().unwrap().query(&query("zyb")).unwrap();
    assert_eq!((ids(&kept), kept[0].confidence), (vec!["mine:zyb>zob"], 0.9));

    import(&store, [words("zyb", "zub", 1.0)]).unwrap();
    assert!(joins(&store, "zyb", "zub") && !joins(&store, "zyb", "zob"));
    assert!(store.snapshot().unwrap().entry("zob".into()).unwrap().is_empty());
}

#[test]
fn a_snapshot_sees_one_generation_and_readers_work_during_an_import() {
    let database = Database::new();
    let store = database.open();
    let old = store.snapshot().unwrap();
    let meanwhile = |_: &Item| {
        assert!(joins(&database.open(), "spaniel", "dog") && !joins(&store, "zyb", "zob"));
    };
    let items = [words("zyb", "zob", 1.0), words("zeb", "zob", 1.0)];
    import(&database.open(), items.into_iter().inspect(meanwhile)).unwrap();
    assert!(joins(&store, "zyb", "zob") && joins(&store, "zeb", "zob"));
    assert_eq!(between(&old, "zeb", "zob"), []);
    assert!(store.snapshot().unwrap().generation() > old.generation());
}

#[test]
fn a_bulk_import_of_crowded_words_is_found_both_ways() {
    let database = Database::new();
    let store = database.open();
    let names: Vec<_> = (0..4200).map(|at| Term::english(&format!("w{at}"), None)).collect();
    let rules = (0..120 * 4200).map(|at| WordRule {
        left: names[at / 4200],
        right: names[at % 4200],
        relation: Similar,
        confidence: (at % 4200) as f32 / 4200.0,
        frames: Frames::empty(),
    });
    import(&store, rules.map(Item::Words)).unwrap();
    database.execute("SELECT 1 FROM word_rules INDEXED BY word_rules_reverse WHERE right_word = 1");
    assert!(joins(&store, "w0", "w4199") && !joins(&store, "w0", "dog"));
    let snapshot = store.snapshot().unwrap();
    let best = snapshot.query(&Query { limit: 2, ..query("w0") }).unwrap();
    assert_eq!(ids(&best), ["mine:w0>w4199", "mine:w0>w4198"]);
    assert_eq!(snapshot.query(&Query { reverse: true, ..query("w4199") }).unwrap().len(), 120);
}

#[test]
fn sources_can_be_ignored() {
    let database = Database::new();
    let store = database.open().without(&["wordnet"]).unwrap();
    assert!(!joins(&store, "spaniel", "dog") && !joins(&store, "acquisition", "acquire"));
    assert!(store.snapshot().unwrap().entry("prime minister".into()).unwrap().is_empty());
    assert_eq!(store.snapshot().unwrap().sources(), ["builtin"]);
    assert_eq!(
        store
            .without(&["builtin"])
            .unwrap()
            .snapshot()
            .unwrap()
            .grammar(Language::English)
            .unwrap(),
        []
    );
    assert!(database.open().without(&["wordnut"]).is_err());
}

#[test]
fn an_upgrade_refreshes_what_is_embedded_and_keeps_the_users_changes() {
    let database = Database::new();
    let store = database.open();
    let grammar = store.snapshot().unwrap().grammar(Language::English).unwrap();
    assert!(grammar.iter().all(|rule| rule.trusted) && joins(&store, "spaniel", "dog"));
    import(&store, [words("zyb", "zob", 1.0)]).unwrap();
    let disabled = format!("('{}'), ('wordnet:spaniel/NOUN>dog/NOUN')", grammar[0].id);
    database.execute(&format!("INSERT INTO disabled_rules VALUES {disabled}"));
    assert!(!joins(&store, "spaniel", "dog"));

    let age = "UPDATE parts SET fingerprint = fingerprint / 2";
    database.execute(&format!(
        "{age}; DELETE FROM summaries WHERE id & 255 = 2; UPDATE templates SET rule = 'a => b'"
    ));
    let store = database.open();
    assert_eq!(store.snapshot().unwrap().grammar(Language::English).unwrap(), grammar[1..]);
    assert!(joins(&store, "zyb", "zob") && joins(&store, "spaniel", "animal"));
    assert!(!joins(&store, "spaniel", "dog"));
    let generation = store.snapshot().unwrap().generation();
    assert_eq!(database.open().snapshot().unwrap().generation(), generation);

    store.import("wordnet", [Ok(words("zeb", "zob", 1.0))]).unwrap();
    database.execute(age);
    assert!(joins(&database.open(), "zeb", "zob"), "the user's own WordNet stays");
}

#[test]
fn eight_first_runs_at_once_all_succeed() {
    let database = Database::missing();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert!(joins(&database.open(), "spaniel", "dog")));
        }
    });
    for file in fs::read_dir(database.folder.path()).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert!([".db", "-wal", "-shm"].iter().any(|end| name.ends_with(end)), "{name}");
    }
}

#[test]
fn a_read_only_file_is_read_as_it_is() {
    let database = Database::new();
    database.execute("UPDATE parts SET fingerprint = 0");
    let mut permissions = database.path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&database.path, permissions).unwrap();
    assert!(joins(&database.open(), "spaniel", "dog"));
    assert_eq!(fs::read_dir(database.folder.path()).unwrap().count(), 1);
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let newer = Database::new();
    newer.execute("PRAGMA user_version = 999");
    assert!(newer.refusal().contains("rules.db: the rule database is in format 999, newer"));

    let [other, text, folder] = [(); 3].map(|()| Database::missing());
    other.execute("CREATE TABLE recipes (name)");
    fs::write(&text.path, "buy => purchase").unwrap();
    fs::create_dir(&folder.path).unwrap();
    for foreign in [other, text, folder] {
        let before = fs::read(&foreign.path).ok();
        assert!(foreign.refusal().ends_with("rules.db: this is not a rule database"));
        assert_eq!(fs::read(&foreign.path).ok(), before);
    }
}

#[test]
fn stores_and_snapshots_are_shared_between_threads() {
    let database = Database::new();
    let store = database.open();
    let snapshot = store.snapshot().unwrap();
    let alone = between(&database.open().snapshot().unwrap(), "begin", "start");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(between(&snapshot, "begin", "start"), alone));
        }
    });
}
