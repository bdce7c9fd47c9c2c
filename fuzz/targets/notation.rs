//! A rule is refused, or else is printed as a text that gives the same rule.
#![no_main]

use rte_syntax::rule::Template;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = text.parse::<Template>() else { return };
    for rule in [rule.reversed(None), Some(rule)].into_iter().flatten() {
        let printed = rule.to_string();
        assert_eq!(printed.parse().as_ref(), Ok(&rule), "{printed}");
    }
});
