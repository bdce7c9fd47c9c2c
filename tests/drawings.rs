//! The trees and forests that the proof explorer draws.

mod common;

use common::ENGINE;
use rte::Error;
use rte::internal::{Diagram, Drawings, EdgeId, Role};
use rte::pairs::{Pair, passages};

fn pair(text: &str, hypothesis: &str) -> Pair {
    Pair::new(passages(text.into()).unwrap(), hypothesis.into())
}

fn drawings(text: &str, hypothesis: &str) -> Drawings {
    ENGINE.drawings(&pair(text, hypothesis)).unwrap()
}

fn aligned(forest: &Diagram) -> Vec<&str> {
    let nodes = forest.nodes.iter().filter(|node| node.role == Some(Role::Aligned));
    let mut lemmas: Vec<_> = nodes.map(|node| node.lemma.as_str()).collect();
    lemmas.retain(|lemma| !["a", "the"].contains(lemma));
    lemmas.sort_unstable();
    lemmas
}

#[test]
fn a_forest_shows_the_rules_of_a_proof_and_shares_what_they_leave_alone() {
    let drawn =
        drawings("The painting was bought by a museum.", "A museum purchased the painting.");
    let sentence = &drawn.claims[0].sentences[0];
    assert!(sentence.tree.nodes.iter().all(|node| node.rule.is_none() && node.role.is_none()));
    assert_eq!(aligned(&sentence.forest), ["museum", "painting", "purchase"]);

    let nodes = &sentence.forest.nodes;
    let roots = nodes.iter().filter(|node| node.edge == EdgeId::ROOT && node.role.is_some());
    let rules: Vec<_> = roots.clone().map(|node| Some(node.rule.as_ref()?.id.as_str())).collect();
    assert_eq!(rules, [None, Some("passive-to-active"), Some("wordnet:buy/VERB>purchase/VERB")]);
    let museum = nodes.iter().find(|node| node.lemma == "museum").unwrap();
    let links = roots.flat_map(|root| &root.links).filter(|link| link.edge == museum.edge);
    let relations: Vec<_> = links.map(|link| link.relation.as_str()).collect();
    assert_eq!(relations, ["obl:agent", "nsubj", "nsubj"]);
}

#[test]
fn claims_are_those_of_the_verdict_and_the_closest_sentence_comes_first() {
    let text = "A cat slept on the sofa. The dog chased a ball.";
    let hypothesis = "Here is a summary. The dog chased a cat.";
    let (drawn, verdict) = (drawings(text, hypothesis), ENGINE.check(text, hypothesis).unwrap());
    let excerpts = drawn.claims.iter().map(|claim| &claim.excerpt);
    assert!(excerpts.eq(verdict.claims.iter().map(|claim| &claim.excerpt)));
    assert!(drawn.claims[0].sentences.is_empty());
    let closest = &drawn.claims[1].sentences[0];
    assert_eq!(closest.evidence.excerpt.text, "The dog chased a ball.");
    assert!(aligned(&closest.forest).contains(&"chase"));
}

#[test]
fn large_drawings_are_cut_but_stay_connected() {
    let clauses: Vec<_> = (1..=18).map(|n| format!("{n} old cars were sold by a dealer")).collect();
    let drawn = drawings(&(clauses.join(" and ") + "."), "A dealer sold 14 cars.");
    let forest = &drawn.claims[0].sentences[0].forest;
    assert_eq!(forest.nodes.len(), 120);
    assert!(forest.omitted > 0);
    let links: Vec<_> = forest.nodes.iter().flat_map(|node| &node.links).collect();
    let reached = |edge| edge == EdgeId::ROOT || links.iter().any(|link| link.edge == edge);
    assert!(forest.nodes.iter().all(|node| reached(node.edge)));
    assert!(aligned(forest).contains(&"sell"));

    let drawn = drawings(&"A dog barked. ".repeat(20), &"A dog barked. ".repeat(60));
    assert_eq!(drawn.claims.len(), 50);
    assert!(drawn.claims.iter().all(|claim| claim.sentences.len() <= 6));
}

#[test]
fn a_pair_that_cannot_be_judged_cannot_be_drawn() {
    assert!(matches!(ENGINE.drawings(&pair("A dog barked.", "...")), Err(Error::EmptyHypothesis)));
    let long = "a".repeat(rte::MAX_HYPOTHESIS_BYTES + 1);
    assert!(matches!(ENGINE.drawings(&pair("A dog barked.", &long)), Err(Error::TooLong { .. })));
}
