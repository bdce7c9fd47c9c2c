//! All that is read from the text of a page.
#![no_main]

#[allow(dead_code)]
#[path = "../../importers/src/wikipedia/wikitext.rs"]
mod wikitext;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = wikitext::visible(text);
    wikitext::redirect(&text);
    wikitext::lead(&text);
    wikitext::templates(&text).for_each(drop);
    for link in wikitext::links(&text) {
        let stored = wikitext::Link::from_key(&link.key());
        assert_eq!((stored.anchor, stored.target), (link.anchor, link.target));
    }
});
