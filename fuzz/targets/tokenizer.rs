//! Layout and tokens: spans are in order, and lead back to the text. Some texts are parsed as well.
#![no_main]

mod trees;

use std::path::PathBuf;
use std::sync::LazyLock;

use rte_syntax::{Document, Language, Layout, Parser, Span, models};

static PARSERS: LazyLock<[Parser; 2]> = LazyLock::new(|| {
    let named = std::env::var_os("RTE_MODELS").map(PathBuf::from);
    [Language::English, Language::Chinese].map(|language| {
        let folder = models::locate_for(language, named.as_deref(), &models::default_home());
        Parser::load(&folder.unwrap()).unwrap()
    })
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let parser = &PARSERS[usize::from(Language::of(text) == Ok(Some(Language::Chinese)))];
    in_order(parser.tokenize(text), text);
    let layout = Layout::of(text);
    for span in in_order(parser.tokenize(layout.text()), layout.text()) {
        layout.original(span).of(text);
    }
    // The network takes most of the time, and has no branches to explore.
    if text.len().is_multiple_of(8) {
        let parses = parser.parse(&layout.pieces().collect::<Vec<_>>());
        let sentences = layout.assemble(parses.into_iter());
        for sentence in &sentences {
            layout.original(sentence.span()).of(text);
        }
        trees::read(&Document { text: layout.text().to_owned(), sentences });
    }
});

fn in_order(spans: Vec<Span>, text: &str) -> Vec<Span> {
    assert!(spans.iter().all(|span| !span.of(text).is_empty()));
    assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    spans
}
