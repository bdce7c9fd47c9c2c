//! Precision and recall of one source's rules on Levy and Holt's predicate pairs; see docs/dirt.md.
//!
//! `cargo run --release --example levy_holt -- PAIRS DATABASE SOURCE`

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use rte::Store;
use rte::internal::{EdgeId, Grammar, RuleId, Shift, Snapshot};
use rte_syntax::{Dep, Language, Parser, Relation, Tree, models};
use ustr::Ustr;

fn main() -> Result<()> {
    let [pairs, database, source] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: levy_holt PAIRS DATABASE SOURCE");
    };
    let store = Store::open(database)?;
    let snapshot = store.snapshot()?;
    let grammar = Grammar::new(snapshot.grammar(Language::English)?);
    let parser = Parser::load(&models::locate(None, &models::default_home())?)?;

    let tree =
        |text: String| Some(grammar.canonical(&Tree::of(parser.parse(&[&text])[0].first()?)?));

    // For each pair: its label, whether the sentences agree as they are, and whether by a rule.
    let mut outcomes = Vec::new();
    for line in std::fs::read_to_string(pairs)?.lines() {
        let (sentences, gold) = sentences(line).with_context(|| format!("not a pair: {line}"))?;
        let [premise, hypothesis] = sentences.map(tree);
        let (premise, hypothesis) = premise.zip(hypothesis).context("a sentence has no words")?;
        let holds = |tree: &Tree| edges(&hypothesis).is_subset(&edges(tree));
        let derived = consequences(&premise, &hypothesis, &snapshot, source)?;
        outcomes.push((gold, holds(&premise), derived.iter().any(holds)));
    }

    let positives = outcomes.iter().filter(|(gold, ..)| *gold).count();
    println!("{} pairs, {positives} entailed", outcomes.len());
    let report = |name: &str, predicts: fn(bool, bool) -> bool| {
        let predicted = outcomes.iter().filter(|(_, plain, ruled)| predicts(*plain, *ruled));
        let (all, right) =
            (predicted.clone().count(), predicted.filter(|(gold, ..)| *gold).count());
        let percent = |whole: usize| 100.0 * right as f64 / whole.max(1) as f64;
        let (precision, recall) = (percent(all), percent(positives));
        println!("{name}: {right} of {all} right, precision {precision:.1}%, recall {recall:.1}%");
    };
    report("no rule", |plain, _| plain);
    report("only by a rule", |plain, ruled| ruled && !plain);
    report("either", |plain, ruled| plain || ruled);
    Ok(())
}

/// The premise, the hypothesis and the label. The file replaces one argument by its type on one
/// side ("drug" for "aspirin"), which is not in question, so both get the premise's arguments.
fn sentences(line: &str) -> Option<([String; 2], bool)> {
    let [hypothesis, premise, label] = *line.split('\t').collect::<Vec<_>>() else { return None };
    let triple =
        |text| <[&str; 3]>::try_from(str::split(text, ',').map(str::trim).collect::<Vec<_>>()).ok();
    let ([x, said, y], [first, claimed, second]) = (triple(premise)?, triple(hypothesis)?);
    let is_swapped = first.eq_ignore_ascii_case(y) || second.eq_ignore_ascii_case(x);
    let (first, second) = if is_swapped { (y, x) } else { (x, y) };
    Some(([format!("{x} {said} {y}."), format!("{first} {claimed} {second}.")], label == "True"))
}

/// What one of the source's rules makes of the premise's root, towards a word of the hypothesis.
fn consequences(
    premise: &Tree,
    hypothesis: &Tree,
    snapshot: &Snapshot,
    source: &str,
) -> Result<Vec<Tree>> {
    let mut rules = Vec::new();
    for (from, to) in premise.words().flat_map(|from| hypothesis.words().map(move |to| (from, to)))
    {
        rules.extend(snapshot.between(&*snapshot.entry(from.lemma)?, &*snapshot.entry(to.lemma)?)?);
    }
    let (mut forest, mut trees) = (rte::internal::Forest::new(premise), Vec::new());
    let root = forest.current(EdgeId::ROOT);
    for template in rules.iter().filter(|rule| rule.source == source).map(|rule| &rule.template) {
        for found in forest.matches(template, root, |_| true) {
            let derivation = found.derivation(template, RuleId(0), Shift::General);
            let draft = found.draft(&forest, template);
            let added = draft.and_then(|draft| forest.add(draft, EdgeId::ROOT, derivation));
            trees.extend(added.map(|id| forest.current_tree(id)));
        }
    }
    Ok(trees)
}

/// The dependencies between lemmas, without determiners.
fn edges(tree: &Tree) -> BTreeSet<(Ustr, Relation, Ustr)> {
    let below = |head: &Tree| {
        let children = head.children.iter().filter(|(relation, _)| relation.dep != Dep::Det);
        children
            .map(|(relation, child)| (head.word.lemma, *relation, child.word.lemma))
            .collect::<Vec<_>>()
    };
    tree.subtrees().flat_map(below).collect()
}
