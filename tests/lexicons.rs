//! What NOMLEX, VerbNet and another WordNet let the binary prove, and what they must not.

mod common;
mod sandbox;

use std::fs;

use sandbox::Sandbox;

const NOMLEX: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/nomlex.txt");
const VERBNET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/verbnet");
const WORDNET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/importers/tests/wordnet");

/// The cases, each with the arrow that is proved: `=>`, `><`, or `=/>` for neither.
fn proved(sandbox: &Sandbox, cases: &[&str]) -> Vec<String> {
    let split = |case: &&str| {
        let sides = [" => ", " >< ", " =/> "].iter().find_map(|arrow| case.split_once(arrow));
        sides.map(|(text, claim)| (text.to_owned(), claim.to_owned())).unwrap()
    };
    let pairs: Vec<_> = cases.iter().map(split).collect();
    let rows: Vec<_> = pairs.iter().map(|(text, claim)| format!("{text}\t{claim}\n")).collect();
    sandbox.write("pairs.tsv", format!("text\thypothesis\n{}", rows.concat()));
    let verdicts = sandbox.json(0, &["run", "pairs.tsv"]);
    let written = pairs.iter().zip(verdicts).map(|((text, claim), verdict)| {
        let arrow = match (verdict["basis"].as_str(), verdict["label"].as_str()) {
            (Some("proof"), Some("entailment")) => "=>",
            (Some("proof"), Some("contradiction")) => "><",
            _ => "=/>",
        };
        format!("{text} {arrow} {claim}")
    });
    written.collect()
}

/// Each of `changed` comes out as written only after the import, and each of `kept` all along.
#[track_caller]
fn check(import: &[&str], changed: &[&str], kept: &[&str]) {
    let (sandbox, cases) = (Sandbox::new(), [changed, kept].concat());
    let right = || {
        let outcomes = proved(&sandbox, &cases);
        Vec::from_iter(cases.iter().copied().filter(|case| outcomes.iter().any(|it| it == case)))
    };
    assert_eq!(right(), kept);
    sandbox.output(&[&["import"], import].concat());
    assert_eq!(right(), cases);
}

#[test]
fn nomlex_carries_arguments_from_noun_to_verb() {
    let changed = [
        "The Google takeover of Motorola surprised us. => Google took over Motorola.",
        "The army's attack on the town in May shocked us. => The army attacked the town in May.",
        "The town's destruction shocked us. => The town was destroyed.",
        "The increase in prices worried us. => Prices increased.",
        "The town's reliance upon the mill worried us. => The town relied on the mill.",
        "Eva is an employee of Google. => Google employs Eva.",
        "Google employs Eva. => Eva is an employee of Google.",
        "Eva is a contributor to the journal. => Eva contributes to the journal.",
        "Eva is the payee of the bonus. => The bonus is paid to Eva.",
        "The homicide of the guard by the thief shocked us. => The thief killed the guard.",
    ];
    let kept = [
        "Google's takeover of Motorola surprised us. =/> Motorola took over Google.",
        "Google's takeover of Motorola failed. =/> Google took over Motorola.",
        "Google's takeover surprised us. =/> Google was taken over.",
        "The army's destruction of the town shocked us. =/> The army was destroyed.",
        "Eva is an employee of Google. =/> Eva employs Google.",
        "Eva's seminar on logic bored us. =/> Eva taught logic.",
        "The homicide of the guard by the thief shocked us. =/> The guard killed the thief.",
    ];
    check(&["nomlex", NOMLEX], &changed, &kept);
}

#[test]
fn nomlex_gives_rules_both_ways_and_halves_an_ambiguous_one() {
    let sandbox = Sandbox::new();
    let (_, notes) = sandbox.ends(0, &["import", "nomlex", NOMLEX]);
    assert!(notes.contains("Skipped 1 nouns that are not made from a verb."), "{notes}");
    let confidence = |lemma, text: &str| {
        let rules = sandbox.json(0, &["query", "--lemma", lemma, "--source", "nomlex"]);
        let rule = rules.iter().find(|rule| rule["rule"] == text).expect(text);
        (rule["confidence"].as_f64().unwrap() * 100.0).round()
    };
    let (noun, verb) = ("killing/NOUN(nmod:poss=X, nmod:of=Y)", "kill/VERB(nsubj=X, obj=Y)");
    assert_eq!(confidence("killing", &format!("{noun} +> {verb}")), 80.0);
    assert_eq!(confidence("kill", &format!("{verb} => {noun}")), 80.0);
    let chained = format!("homicide/NOUN(nmod:poss=X, nmod:of=Y) +> {verb}");
    assert!((55.0..80.0).contains(&confidence("homicide", &chained)));
    let ambiguous = "takeover/NOUN(nmod:poss=Y, !nmod:of=_) +> \"take over\"/VERB(obj=Y)";
    assert_eq!(confidence("takeover", ambiguous), 45.0);
}

#[test]
fn nomlex_prepositions_count_only_by_their_letters() {
    let rules = |prepositions: &str| {
        let sandbox = Sandbox::new();
        let frame = format!("(NOM-NP :SUBJECT ((DET-POSS)) :OBJECT ((PP :PVAL ({prepositions}))))");
        sandbox
            .write("nom.txt", format!("(NOM :ORTH \"raid\" :VERB \"raid\" :VERB-SUBC ({frame}))"));
        sandbox.ends(0, &["import", "nomlex", "nom.txt"]);
        let rules = sandbox.json(0, &["query", "--lemma", "raid", "--source", "nomlex"]);
        rules.iter().map(|rule| rule["rule"].to_string()).collect::<String>()
    };
    let clean = rules(r#""out of""#);
    assert!(clean.contains("nmod:out_of=Y"), "{clean}");
    assert_eq!(rules(r#""" "12" "(out, of)""#), clean);
}

#[test]
fn a_nomlex_entry_with_too_many_readings_is_skipped() {
    let letter = |at: u8| char::from(b'a' + at % 26);
    let many: String =
        (0..250).map(|at| format!("\"{}{}\" ", letter(at / 26), letter(at))).collect();
    let frame = format!("(NOM-NP :OBJECT ((PP :PVAL ({many}))))");
    let sandbox = Sandbox::new();
    sandbox.write(
        "more.txt",
        format!("(NOM :ORTH \"a\" :VERB \"b\") (NOM :ORTH \"c\" :VERB \"d\" :VERB-SUBC ({frame}))"),
    );
    let (_, said) = sandbox.ends(0, &["import", "nomlex", "more.txt"]);
    assert!(said.contains("Skipped 1 entries with too many readings"), "{said}");
}

#[test]
fn nomlex_faults_name_their_line() {
    let (sandbox, whole) = (Sandbox::new(), fs::read_to_string(NOMLEX).unwrap());
    for (content, cause) in [
        (&whole[..whole.find("never a possessor").unwrap()], "line 5: this entry is never closed"),
        (&whole[..whole.find("(PP-OF)").unwrap()], "line 2: this entry is never closed"),
        ("\ndog\tcat\n", "line 2: expected a NOMLEX entry"),
        ("(NOM :ORTH \"a\")\n(define x 1)", "line 2: expected a NOMLEX entry, but it has no :ORTH"),
        ("(NOM :ORTH \"a\"))", "line 1: expected a NOMLEX entry"),
        (&"(".repeat(100_000), "line 1: this is not NOMLEX's Lisp notation"),
        (&format!("({}", "'".repeat(5_000_000)), "line 1: this entry is not closed within"),
        (&format!("({})", "a ".repeat(5_000_000)), "line 1: this entry is not closed within"),
    ] {
        sandbox.write("bad.txt", content);
        sandbox.refuses(&["import", "nomlex", "bad.txt"], &format!("bad.txt, {cause}"));
    }
}

#[test]
fn verbnet_marks_complements_and_makes_objects_subjects() {
    let changed = [
        "The man tricked Eva into signing the form. => Eva signed the form.",
        "The guard restrained the thief from leaving. >< The thief left.",
        "Eva yearned to buy a red car. => Eva yearned to buy a car.",
        "The firm covets a cook who speaks Dutch. =/> A cook speaks Dutch.",
        "The crash crumpled the door. => The door crumpled.",
    ];
    let kept = [
        "The man did not trick Eva into signing the form. =/> Eva signed the form.",
        "The guard discouraged the thief from leaving. =/> The thief left.",
        "Eva yearned to buy a car. =/> Eva bought a car.",
        "Eva enjoyed a meal that Karl cooked. => Karl cooked a meal.",
        "The crash crumpled the door. =/> The crash crumpled.",
        "The crash did not crumple the door. =/> The door did not crumple.",
        // Only the subclass alternates, and a baker bakes too.
        "The crash bent the door. =/> The door bent.",
        "The witch baked the children. =/> The children baked.",
    ];
    check(&["verbnet", VERBNET], &changed, &kept);
}

#[test]
fn verbnet_faults_name_their_file_and_line() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("classes")).unwrap();
    sandbox.refuses(&["import", "verbnet", "classes"], "classes: it holds no .xml files");
    sandbox.refuses(&["import", "verbnet", NOMLEX], "nomlex.txt: expected a folder, or a whole");
    let whole = fs::read_to_string(format!("{VERBNET}/bend-45.2.xml")).unwrap();
    for (content, cause) in [
        (&whole[..whole.find("<FRAME>").unwrap()], "line 5: the XML is cut off"),
        (&whole.replace("</MEMBERS>", "</MEMBER>"), "line 3: "),
        (&whole.replace("name=", "title="), "line 3: <MEMBER> has no name"),
        (&whole.replace("name=\"", "name=\"&own;"), "line 3: &own; is not one of XML's own"),
        ("\n<html/>", "line 2: expected <VNCLASS>, found <html>"),
    ] {
        sandbox.write("classes/bad.xml", content);
        sandbox.refuses(&["import", "verbnet", "classes"], &format!("bad.xml, {cause}"));
    }
}

#[test]
fn another_wordnet_takes_the_starters_place() {
    let changed = [
        "The nurse lulled the child. => The child slumbered.",
        "Eva saw a spaniel. =/> Eva saw a dog.",
    ];
    check(&["wordnet", WORDNET], &changed, &["Eva saw a bird. =/> Eva saw a crane."]);
}
