//! The compact forest against explicit generation, as the number of rule applications grows.

#[path = "../tests/explicit/mod.rs"]
mod explicit;

use std::hint::black_box;
use std::time::{Duration, Instant};

use explicit::fixpoint::{derive, saturate};
use rte::internal::{EdgeId, Forest};
use rte_syntax::rule::Template;

/// Explicit generation is not tried beyond this many trees.
const MAX_TREES: usize = 100_000;
const PASSIVE: &str = "V[passive](nsubj:pass=X, obl:agent=Y) <=> V[!passive](nsubj=Y, obj=X)";

/// Nested passive clauses, each with three words that have a synonym: four applications a clause.
fn workload(clauses: usize) -> (String, Vec<Template>) {
    let (mut sentence, mut rules) = (String::from("sleep"), vec![PASSIVE.parse().unwrap()]);
    for at in 0..clauses {
        sentence = format!(
            "tell{at}[passive](nsubj:pass=cook{at}, obl:agent=guest{at}(amod=tall{at}), ccomp={sentence})"
        );
        let synonyms = [("cook", "chef"), ("guest", "visitor"), ("tall", "big")];
        rules.extend(
            synonyms.map(|(one, other)| {
                format!("{one}{at} => {other}{at}").parse::<Template>().unwrap()
            }),
        );
    }
    (sentence, rules)
}

fn count_trees(forest: &Forest, edge: EdgeId) -> f64 {
    let under = |id| -> f64 {
        forest[id].links.iter().map(|link| count_trees(forest, link.edge)).product()
    };
    forest.targets(edge).map(under).sum()
}

/// The result, and the least time of the runs that fit in half a second.
fn timed<T>(work: impl Fn() -> T) -> (T, Duration) {
    let (began, mut least) = (Instant::now(), Duration::MAX);
    loop {
        let start = Instant::now();
        let result = black_box(work());
        least = least.min(start.elapsed());
        if began.elapsed() > Duration::from_millis(500) {
            return (result, least);
        }
    }
}

fn main() {
    println!(
        "| Applications | Trees | Forest nodes | Forest time | Explicit nodes | Explicit time |"
    );
    println!("|--:|--:|--:|--:|--:|--:|");
    for clauses in [1, 2, 3, 4, 6, 10] {
        let (sentence, rules) = workload(clauses);
        let start = explicit::tree(&sentence);
        let (forest, time) = timed(|| saturate(&rules, &start).unwrap());
        let applications = forest.nodes().filter(|&id| forest[id].derivation.is_some()).count();
        let trees = count_trees(&forest, EdgeId::ROOT);
        print!("| {applications} | {trees} | {} | {time:.1?} ", forest.size());
        if trees > MAX_TREES as f64 {
            println!("| not run | not run |");
            continue;
        }
        let (all, time) = timed(|| derive(&rules, &start, MAX_TREES).unwrap());
        assert_eq!(all.len() as f64, trees);
        let nodes: usize = all.values().map(|tree| tree.words().count()).sum();
        println!("| {nodes} | {time:.1?} |");
    }
}
