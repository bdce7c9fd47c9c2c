//! What the engine does with parsed sentences before it applies a rule.

use rte_syntax::coreference::{self, Referents};
use rte_syntax::{Document, Tree};

/// Every span must lie in the text, and every tree must be worded.
pub fn read(document: &Document) {
    let mut trees: Vec<_> = document.sentences.iter().filter_map(Tree::of).collect();
    coreference::resolve(&mut trees);
    let referents = Referents::of(&trees);
    for tree in &trees {
        tree.sentence();
        for word in tree.words() {
            word.span.of(&document.text);
            referents.substitutes(word).for_each(|referent| drop(referent.tree.sentence()));
        }
    }
    for pair in document.sentences.windows(2) {
        pair[0].parsed_like(&pair[1]).as_ref().and_then(Tree::of);
    }
}
