//! The compact forest against a rewriter that copies whole trees.

mod explicit;

use std::collections::BTreeSet;

use explicit::fixpoint::{derive, saturate, unpack};
use explicit::{key, tree};
use fastrand::Rng;
use rte::internal::{EdgeId, Forest};
use rte_syntax::rule::Template;
use serde_json::json;

const CASES: u64 = 6_000;
/// Cases that derive more trees are passed over, to keep the test quick.
const MAX_TREES: usize = 300;
const LEMMAS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
const RELATIONS: [&str; 4] = ["nsubj", "obj", "obl:in", "obl:on"];

fn rules(written: &[impl AsRef<str>]) -> Vec<Template> {
    written.iter().map(|rule| rule.as_ref().parse().unwrap()).collect()
}

fn keys(written: &[&str]) -> BTreeSet<String> {
    written.iter().map(|one| key(&tree(one))).collect()
}

/// The nodes that the rules add, and the trees that are then encoded, which the oracle confirms.
#[track_caller]
fn grow(start: &str, written: &[impl AsRef<str>]) -> (usize, BTreeSet<String>) {
    let (start, rules) = (tree(start), rules(written));
    let forest = saturate(&rules, &start).expect("the forest keeps growing");
    assert_eq!(unpack(&forest), derive(&rules, &start, MAX_TREES).unwrap().into_keys().collect());
    (forest.size() - Forest::new(&start).size(), unpack(&forest))
}

#[test]
fn five_words_with_two_synonyms_each_give_243_trees_from_10_nodes() {
    let words = ["buy", "museum", "painting", "old", "quickly"];
    let synonyms = words.map(|word| [1, 2].map(|number| format!("{word} => {word}{number}")));
    let start = "buy(nsubj=museum, obj=painting(amod=old), advmod=quickly)";
    let (added, trees) = grow(start, synonyms.as_flattened());
    assert_eq!((added, trees.len()), (10, 243));
}

#[test]
fn passive_to_active_adds_one_node() {
    let passive = "see[passive](nsubj:pass=mary(amod=beautiful), obl:agent=john, obl=yesterday)";
    let active = "see(nsubj=john, obj=mary(amod=beautiful), obl=yesterday)";
    let rule = "V[passive](nsubj:pass=X, obl:agent=Y) <=> V[!passive](nsubj=Y, obj=X)";
    assert_eq!(grow(passive, &[rule]), (1, keys(&[passive, active])));
}

#[test]
fn a_match_never_uses_one_disjunction_edge_twice() {
    let both = &rules(&["car(amod=red, amod=crimson) => car"])[0];
    let count = |start| {
        let forest = saturate(&rules(&["red => crimson"]), &tree(start)).unwrap();
        forest.matches(both, forest.original(EdgeId::ROOT), |_| true).len()
    };
    assert_eq!(count("car(amod=red)"), 0);
    assert_eq!(count("car(amod=red, amod=red)"), 2);
}

#[test]
fn a_frame_hands_on_its_tense_and_its_modifiers() {
    let start = "be[past](expl=there, nsubj=dog(acl=bark(advmod=loudly)), obl=today)";
    let plain = "bark[past](nsubj=dog, advmod=loudly, obl=today)";
    let rule = "be(expl=there, nsubj=N(acl=V)) <=> V(nsubj=N)";
    assert_eq!(grow(start, &[rule]).1, keys(&[start, plain]));
}

#[test]
fn an_introduction_leaves_the_rest_behind_and_can_copy_a_relation() {
    let start = "leave(nsubj=cook(amod=tall, acl=thank(nsubj=eva, obj=who)))";
    let statement = "thank(nsubj=eva, obj=cook(amod=tall))";
    assert_eq!(grow(start, &["N(acl=V(*=P:who)) +> V(@P=N)"]).1, keys(&[start, statement]));
}

#[test]
fn a_right_side_is_added_once_though_its_parts_look_alike() {
    assert_eq!(grow("a(obj=b)", &["a(obj=X) => c(obj=b, obj=X)"]).0, 2);
    assert_eq!(grow("a(nsubj=c(amod=d), obj=b)", &["a(nsubj=X) => X(obj=b)"]).0, 2);
}

#[test]
fn without_guards_the_forest_encodes_exactly_the_derivable_trees() {
    compare(false, BTreeSet::eq);
}

#[test]
fn with_guards_it_encodes_no_other_tree() {
    compare(true, BTreeSet::is_subset);
}

/// Checks the trees of the forest against those of the oracle, on random cases.
fn compare(guards: bool, agree: fn(&BTreeSet<String>, &BTreeSet<String>) -> bool) {
    let mut rich = 0;
    for seed in 0..CASES {
        let mut dice = Dice(Rng::with_seed(seed));
        let start = dice.tree();
        let written: Vec<_> = (0..dice.0.usize(2..9)).map(|_| dice.rule(guards)).collect();
        let case = format!("seed {seed}: {start}\n{}", written.join("\n"));
        let (start, rules) = (tree(&start), rules(&written));
        let Some(derived) = derive(&rules, &start, MAX_TREES) else { continue };
        let forest = saturate(&rules, &start).unwrap_or_else(|| panic!("no fixpoint for {case}"));
        let (encoded, derived) = (unpack(&forest), derived.into_keys().collect());
        assert!(agree(&encoded, &derived), "{case}\nforest {encoded:#?}\noracle {derived:#?}");
        rich += u64::from(encoded.len() >= 10);
    }
    assert!(rich > CASES / 20, "only {rich} cases have ten trees");
}

struct Dice(Rng);

impl Dice {
    fn pick<'a>(&mut self, among: &[&'a str]) -> &'a str {
        among[self.0.usize(..among.len())]
    }

    /// Hangs each node but the first on an earlier one. `branches` are those it has already.
    fn assemble(&mut self, mut nodes: Vec<(String, Vec<String>)>, labels: &[&str]) -> String {
        loop {
            let (mut node, branches) = nodes.pop().unwrap();
            if !branches.is_empty() {
                node += &format!("({})", branches.join(", "));
            }
            if nodes.is_empty() {
                return node;
            }
            let parent = self.0.usize(..nodes.len());
            nodes[parent].1.push(format!("{}={node}", self.pick(labels)));
        }
    }

    fn tree(&mut self) -> String {
        let nodes = (0..self.0.usize(2..8)).map(|_| {
            let (lemma, pos) = (self.pick(&LEMMAS[..3]), self.pick(&["NOUN", "VERB"]));
            let traits = self.pick(&["", "", "[past]", "[present, question]", "[plural]"]);
            (format!("{lemma}/{pos}{traits}"), Vec::new())
        });
        let nodes = nodes.collect();
        self.assemble(nodes, &RELATIONS)
    }

    /// Every rule spends a lemma and brings in only later ones, so any set of them terminates.
    fn rule(&mut self, guards: bool) -> String {
        let rank = self.0.usize(..LEMMAS.len() - 2);
        let later = &LEMMAS[rank + 1..];
        let size = self.0.usize(1..5);
        let spent = self.0.usize(..size);
        let (mut left, mut right) = (Vec::new(), Vec::new());
        let mut right_labels = RELATIONS.map(String::from).to_vec();
        for at in 0..size {
            let lemma =
                if at == spent { LEMMAS[rank] } else { self.pick(&["", "", "", "a|b", "!a", "c"]) };
            let named = self.0.u8(..3) > 0;
            let head = match (named, lemma) {
                (true, "") => format!("X{at}"),
                (true, _) => format!("X{at}:{lemma}"),
                (false, "") => "_".into(),
                (false, _) => lemma.into(),
            };
            let test = self.pick(&["", "", "", "", "", "", "/NOUN", "[tensed]", "[!plural]"]);
            let guard = self.pick(&["", "!obj=_", "!*=c", "!nsubj=b|d", "!*=_(obl:*=_)"]);
            let guard = (guards && !guard.is_empty()).then(|| guard.to_string());
            left.push((head + test, Vec::from_iter(guard)));
            right_labels.extend((named && at > 0).then(|| format!("@X{at}")));
            if named && self.0.u8(..5) > 0 {
                let renamed = at == spent || self.0.u8(..5) == 0;
                let lemma = if renamed { format!(":{}", self.pick(later)) } else { String::new() };
                let setting = self.pick(&["", "", "", "", "/VERB", "[past]", "[plural, !tensed]"]);
                right.push((format!("X{at}{lemma}{setting}"), Vec::new()));
            }
        }
        for _ in 0..self.0.usize(..3).max(usize::from(right.is_empty())) {
            right.push((self.pick(later).into(), Vec::new()));
        }
        self.0.shuffle(&mut right);
        let left = self.assemble(left, &["*", "*", "obl:*", "nsubj|obj", "obj"]);
        let right = self.assemble(right, &Vec::from_iter(right_labels.iter().map(String::as_str)));
        format!("{left} {} {right}", self.pick(&["=>", "=>", "=>", "+>"]))
    }
}

#[test]
fn a_stored_forest_is_read_back_unless_it_is_ill_formed() {
    // The nodes are c, b, a, and then d as an alternative to b. Their edges are 2, 1, 0 and 1.
    let forest = saturate(&rules(&["b => d"]), &tree("a(obj=b(obj=c))")).unwrap();
    let stored = serde_json::to_value(&forest).unwrap();
    assert_eq!(serde_json::from_value::<Forest>(stored.clone()).unwrap(), forest);
    let link = &stored[2]["links"][0];
    let faults = [
        ("no node", "", json!([])),
        ("an edge out of range", "/0/edge", json!(4_000_000_000u32)),
        ("a link out of range", "/2/links/0/edge", json!(9)),
        ("a cycle", "/3/links/0/edge", json!(1)),
        ("a link to the root", "/3/links/0/edge", json!(0)),
        ("a tree with a node twice", "/2/links", json!([link, link])),
        ("a node that is not reached", "/2/links", json!([])),
        ("no premise", "/3/derivation/premises", json!([])),
        ("itself as its premise", "/3/derivation/premises", json!([3])),
        ("an alternative that no rule made", "/3/derivation", json!(null)),
    ];
    for (fault, place, value) in faults {
        let mut damaged = stored.clone();
        *damaged.pointer_mut(place).unwrap() = value;
        let error = serde_json::from_value::<Forest>(damaged).expect_err(fault);
        assert_eq!(error.to_string(), "an ill-formed forest", "{fault}");
    }
}
