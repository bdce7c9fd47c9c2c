//! The rule notation reads back what it prints, and points at its faults.

use enumset::EnumSet;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rte_syntax::rule::{Arrow, Branch, Label, Mark, Pattern, Template};
use rte_syntax::{Dep, Pos, Relation, Trait, fold};

/// Lemmas that could be taken for variables, arrows or punctuation among them.
const LEMMAS: [&str; 14] = [
    "buy", "end up", "x", "?who", "a=>b", "c++", "3.5", "o'clock", "Zoë", "买", "(", "*", "!",
    "a|b",
];

fn few<T: enumset::EnumSetType + std::fmt::Debug + 'static>() -> impl Strategy<Value = EnumSet<T>> {
    vec(select(Vec::from_iter(EnumSet::<T>::all())), 0..3).prop_map(EnumSet::from_iter)
}

fn label() -> impl Strategy<Value = Label> {
    let dep = || select(Vec::from_iter(EnumSet::<Dep>::all()));
    let subtype = select(&["for", "out_of", "*", "w/", "在"][..]);
    prop_oneof![
        dep().prop_map(|dep| Label::Exact(dep.into())),
        (dep(), subtype).prop_map(|(dep, subtype)| Label::Exact(Relation::with(dep, subtype))),
        dep().prop_map(Label::Family),
        Just(Label::Any),
        Just(Label::Of("X".into())),
    ]
}

fn pattern() -> impl Strategy<Value = Pattern> {
    let variable = proptest::option::of(select(&["X", "Y2", "?buyer"][..]));
    let lemmas = (vec(select(&LEMMAS[..]).prop_map(fold), 0..3), any::<bool>());
    let node = (variable, lemmas, few::<Pos>(), few::<Trait>(), few::<Trait>(), few::<Mark>());
    let node =
        node.prop_map(|(variable, (lemmas, excluding), pos, with, without, marks)| Pattern {
            variable: variable.map(Into::into),
            excluding: excluding && !lemmas.is_empty(),
            lemmas,
            pos,
            with,
            without,
            marks,
            ..Pattern::default()
        });
    let head = node.boxed();
    head.clone().prop_recursive(3, 10, 3, move |inner| {
        let branch = (any::<bool>(), vec(label(), 1..3), inner)
            .prop_map(|(absent, labels, pattern)| Branch { absent, labels, pattern });
        (head.clone(), vec(branch, 1..3)).prop_map(|(head, branches)| Pattern { branches, ..head })
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 1_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_pattern_reads_back_as_it_was(pattern in pattern()) {
        prop_assert_eq!(pattern.to_string().parse(), Ok(pattern));
    }

    #[test]
    fn so_does_a_rule(
        lemmas in [select(&LEMMAS[..]), select(&LEMMAS[..]), select(&LEMMAS[..])],
        arrow in select(&[Arrow::Equals, Arrow::Implies, Arrow::Introduces, Arrow::Opposes][..]),
        pos in few::<Pos>(),
    ) {
        let left = Pattern::word(lemmas[0], pos)
            .branch(Dep::Nsubj, Pattern::variable("?buyer"))
            .branch(Dep::Obj, Pattern::word(lemmas[1], pos));
        let right = Pattern::word(lemmas[2], Pos::Verb).branch(Dep::Obj, Pattern::variable("?buyer"));
        let rule = Template::new(left, arrow, right).unwrap();
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn a_stray_character_gives_a_rule_that_reads_back_or_an_error_inside_the_text(
        at in any::<prop::sample::Index>(),
        stray in select(Vec::from_iter("()[]{},=|/!:\"@<>+*_?X é\n".chars())),
    ) {
        let rule = "V:café|\"end up\"/VERB[past](obl:*=X(!det=_), obj=?y) => V[!past](@X=?y)";
        let mut letters = Vec::from_iter(rule.chars());
        letters.insert(at.index(letters.len() + 1), stray);
        match String::from_iter(&letters).parse::<Template>() {
            Ok(read) => prop_assert_eq!(read.to_string().parse(), Ok(read)),
            Err(error) => prop_assert!((1..=letters.len() + 1).contains(&error.column)),
        }
    }
}

#[test]
fn an_error_points_at_its_column() {
    // The `^` stands before the place.
    let faults = [
        ("^", "expected a word"),
        ("buy => ^", "expected a word"),
        ("buy/^VREB => get", "`VREB` is not a part of speech"),
        ("买卖/^VREB => get", "`VREB` is not a part of speech"),
        ("buy[^pats] => get", "`pats` is not a trait"),
        ("_(det=no{^negate})", "`negate` is not a mark"),
        ("buy(^subject=X) => get", "`subject` is not a relation"),
        ("buy(obj ^X) => get", "expected `=`"),
        ("buy(obj=X ^=> get", "expected `)`"),
        ("buy => ^\"get hold", "never closed"),
        ("end ^up => finish", "in quotes"),
        ("buy ^-> get", "expected an arrow"),
        ("buy^", "expected an arrow"),
        ("buy(obj=X) => get(obj=^Y)", "Y is not on the left side"),
        ("buy(obj=X) => get(nsubj=X, obj=^X)", "X stands twice"),
        ("buy(nsubj=X, obj=^X) => get(obj=X)", "X stands twice"),
        ("buy(obj=X) => get(@^x=X)", "expected a variable"),
        ("buy =>^ get|take", "must be definite"),
    ];
    let missed = faults.into_iter().filter_map(|(marked, cause)| {
        let column = marked.chars().position(|letter| letter == '^').unwrap() + 1;
        let error = marked.replace('^', "").parse::<Template>().unwrap_err();
        (error.column != column || !error.cause.contains(cause))
            .then(|| format!("{marked}: {error}"))
    });
    assert_eq!(missed.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn the_message_shows_the_rule_with_a_caret() {
    let error = "buy/VREB => get".parse::<Template>().unwrap_err();
    let lines = ["column 5: `VREB` is not a part of speech", "  buy/VREB => get", "      ^"];
    assert_eq!(error.to_string(), lines.join("\n"));
}

#[test]
fn rules_past_a_limit_are_refused() {
    let deep = format!("{}a{} => b", "a(obj=".repeat(5_000), ")".repeat(5_000));
    let wide = format!("a({}) => b", vec!["obj=a"; 30].join(", "));
    let long = format!("{} => b", "a".repeat(200_000));
    let guarded = wide.replace("obj", "!obj");
    let growing = format!("{} => b", "ﷺ".repeat(10_000));
    let rules =
        [(deep, "nodes"), (wide, "nodes"), (guarded, "nodes"), (long, "bytes"), (growing, "bytes")];
    for (rule, limit) in rules {
        assert!(rule.parse::<Template>().unwrap_err().cause.contains(limit));
    }
}

#[test]
fn the_deepest_rule_that_can_be_built_is_read_back() {
    let word = || Pattern::word("a", Pos::Noun);
    let left = (1..24).fold(word(), |inner, _| word().branch(Dep::Nmod, inner));
    let rule = Template::new(left, Arrow::Implies, word()).unwrap();
    assert_eq!(rule.to_string().parse(), Ok(rule));
}

#[test]
fn a_rule_is_reversible_if_its_left_side_can_be_built() {
    let rules = [
        ("buy(obj=X) <=> get(obj=X)", true),
        ("buy|rent(obj=X) <=> get(obj=X)", true),
        ("N/NOUN|PROPN <=> thing", true),
        ("buy(obj=X, !iobj=_) <=> get(obj=X)", false),
        ("sit(obl:in|obl:on=X) <=> occupy(obj=X)", false),
        ("buy(obj=X, obl:for=Y) <=> get(obj=X)", false),
    ];
    for (rule, expected) in rules {
        assert_eq!(rule.parse::<Template>().unwrap().is_reversible(), expected, "{rule}");
    }
}

#[test]
fn a_rule_read_backwards_keeps_the_tests_of_its_variables() {
    let rule: Template = "V(obl=D[time]) <=> V(obl:on=D)".parse().unwrap();
    assert_eq!(rule.reversed(None).unwrap().to_string(), "V(obl:on=D[time]) <=> V(obl=D[time])");
}
