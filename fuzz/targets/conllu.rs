//! CoNLL-U is refused, or else gives trees, and is written as something that can be read again.
#![no_main]

mod trees;

use rte_syntax::conllu;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(document) = conllu::read(bytes) {
        trees::read(&document);
        let mut written = Vec::new();
        conllu::write(&mut written, &document, "a").unwrap();
        let again = conllu::read(&written[..]).unwrap();
        assert_eq!(again.sentences.len(), document.sentences.len());
    }
});
