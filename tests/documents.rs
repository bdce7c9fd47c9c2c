//! Whole documents and answers, as they really come.

mod common;
mod sandbox;

use common::{ENGINE, proved};
use rte::{Error, Excerpt, Label};
use sandbox::{CLAIM, Sandbox, TEXT};

fn is_in(whole: &str, Excerpt { text, span: [start, end] }: &Excerpt) -> bool {
    whole.chars().take(*end).skip(*start).eq(text.chars())
}

#[test]
fn layout_changes_no_proof_and_evidence_points_into_the_original() {
    let forms = [
        (
            "# Café\n\n- The **painting** was bought by a [museum](a.html).[1]",
            "The **painting** was bought by a [museum](a.html).",
        ),
        (
            "Menü\nNews\nThe painting was bought by\r\na museum.",
            "The painting was bought by\r\na museum.",
        ),
        ("\u{1b}[1;31mThe painting was bought by a museum.\u{1b}[0m", TEXT),
        ("IT RAINED. THE PAINTING WAS BOUGHT BY A MUSEUM.", "THE PAINTING WAS BOUGHT BY A MUSEUM."),
        ("it rained. the painting was bought by a museum.", "the painting was bought by a museum."),
        (r#"{"é": 1, "news": "The painting was bought by a museum."}"#, TEXT),
    ];
    for (text, cited) in forms {
        let verdict = ENGINE.check(text, CLAIM).unwrap();
        assert_eq!(proved(&verdict), Some(Label::Entailment), "{text}");
        let excerpt = &verdict.claims[0].evidence[0].excerpt;
        assert!(excerpt.text == cited && is_in(text, excerpt), "{excerpt:?}");
    }
}

#[test]
fn a_far_sentence_supports_a_rare_word_of_the_claim_but_not_a_common_one() {
    let filler = "Rain fell all night. ".repeat(100);
    let text = format!(
        "The council hired a barge for the harbour. {filler} The catamaran is new. {filler} People like games."
    );
    let unsupported = |claim| -> Vec<_> {
        let verdict = ENGINE.check(&text, claim).unwrap().claims.remove(0);
        verdict.unsupported.into_iter().map(|word| word.text).collect()
    };

    let verdict = ENGINE.check(&text, "The council hired a barge and a catamaran.").unwrap();
    assert_eq!(verdict.claims[0].evidence[1].excerpt.text, "The catamaran is new.");
    assert_eq!(unsupported("The council hired a barge for the games."), ["games"]);
}

#[test]
fn a_record_proves_its_fields() {
    let record = r#"{"name": "Acme", "price": "5 dollars", "has_parking": false}"#;
    let verdict = ENGINE.check(record, "The price is 5 dollars.").unwrap();
    assert_eq!(proved(&verdict), Some(Label::Entailment));
    assert_eq!(verdict.claims[0].evidence[0].excerpt.text, r#""price": "5 dollars""#);
    for wrong in ["The price is 6 dollars.", "Acme has parking."] {
        let verdict = ENGINE.check(record, wrong).unwrap();
        assert_ne!(proved(&verdict), Some(Label::Entailment), "{wrong}");
    }
}

#[test]
fn unsupported_words_point_into_the_hypothesis() {
    let answer = "## Résumé of 1999\n1. A *museum* bought a **violin** [2].";
    let verdict = ENGINE.check(TEXT, answer).unwrap();
    let lacking = &verdict.claims[1].unsupported;
    assert!(lacking.iter().any(|word| word.text == "violin" && is_in(answer, word)), "{lacking:?}");
}

/// Those of the sentences that are skipped, or else those that are not, each beside a true claim.
fn with_skipping<'a>(skipped: bool, sentences: &[&'a str]) -> Vec<&'a str> {
    let is_skipped = |sentence: &str| {
        let claims = ENGINE.check(TEXT, &format!("{CLAIM}\n\n{sentence}")).unwrap().claims;
        claims[1..].iter().all(|claim| claim.label.is_none())
    };
    sentences.iter().copied().filter(|sentence| is_skipped(sentence) == skipped).collect()
}

#[test]
fn remarks_are_skipped() {
    let remarks = [
        "Sure!",
        "Great question!",
        "Here is a summary:",
        "Sure, here's a brief summary of the article:",
        "Here are the key points about the merger.",
        "Based on the provided text, here is the answer:",
        "The main findings are as follows:",
        "In summary:",
        "According to the document:",
        "## Key Points",
        "# Financial Results",
        "**Background**",
        "### Causes of the fire",
        "I hope this helps!",
        "Let me know if you have any other questions.",
        "Feel free to ask if you need more details.",
        "Would you like more information on the painting?",
        "Is there anything else I can help you with?",
    ];
    assert_eq!(with_skipping(false, &remarks), [""; 0]);
}

#[test]
fn claims_are_never_skipped() {
    let claims = [
        "Sure, the museum burned.",
        "Here are 3 points:",
        "Here is a summary of Microsoft:",
        "Here is the stolen painting.",
        "Here is a summary of how the museum cheated:",
        "Here is a summary: sales rose.",
        "The report is false:",
        "The report is a forgery:",
        "The report was brief.",
        "The article does not say:",
        "The director said:",
        "The answer is no.",
        "## Profits fall",
        "## Factory closes",
        "## Sales up",
        "## No survivors",
        "## Massive fraud",
        "## Paris",
        "**The museum is closed.**",
        "- Fraud",
        "I hope the thief is caught.",
        "If you smoke, you die.",
        "Did you know that the museum closed?",
        "Would you like to know why the museum closed?",
        "Thanks to the museum, the painting survived.",
    ];
    assert_eq!(with_skipping(true, &claims), [""; 0]);
}

#[test]
fn remarks_count_only_when_they_are_all_there_is() {
    let bare = ENGINE.check(TEXT, CLAIM).unwrap();
    let polite = ENGINE.check(TEXT, &format!("Sure! {CLAIM} I hope this helps.")).unwrap();
    assert_eq!((proved(&polite), polite.probabilities), (proved(&bare), bare.probabilities));
    assert_eq!(serde_json::to_value(&polite).unwrap()["claims"][0]["label"], "skipped");
    let empty = ENGINE.check(TEXT, "Sure! Here is a summary:").unwrap();
    assert!(empty.label != Label::Entailment && empty.claims.iter().all(|it| it.label.is_some()));
}

#[test]
fn a_text_without_words_is_an_error() {
    for text in ["", " \n", "... ***", "{}", "```\ncode\n```"] {
        assert!(matches!(ENGINE.check(text, CLAIM), Err(Error::EmptyText)), "{text}");
    }
}

#[test]
fn a_long_document_is_read_to_its_end_and_recalled_unchanged() {
    let filler: String = (0..1500).map(|day| format!("Ann walked {day} miles. ")).collect();
    let [first, again] = [(); 2].map(|()| ENGINE.check(&(filler.clone() + TEXT), CLAIM).unwrap());
    assert_eq!(proved(&first), Some(Label::Entailment));
    assert_eq!(first.claims[0].evidence[0].excerpt.span[0], filler.len());
    assert_eq!(first, again);
}

#[test]
fn the_report_wraps_and_puts_evidence_under_each_claim() {
    let answer = format!("Here is a summary:\n- {CLAIM}\n- Ann did not leave.");
    let text = format!("{TEXT} Ann left.");
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["run", "--text", &text, "--hypothesis", &answer]);
    let report = String::from_utf8(command.env("COLUMNS", "40").output().unwrap().stdout).unwrap();
    let (summary, body) = report.split_once('\n').unwrap();
    assert!(summary.ends_with(": 1 of 2 claims supported, 1 contradicted"), "{report}");
    assert!(body.lines().all(|line| line.len() <= 40), "{report}");
    assert!(body.contains("  skipped      Here is a summary:\n"), "{report}");
    let rows =
        "  claim        A museum purchased the\n               painting.\n  evidence     The";
    assert!(body.contains(rows), "{report}");
}
