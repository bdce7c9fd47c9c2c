//! Shows a tree as a sentence, for the steps of a proof.

mod chinese;
mod english;
mod inflection;

use crate::{Language, Tree};

impl Tree {
    /// The tree in words, without capital or full stop.
    pub fn sentence(&self) -> String {
        let han = self.words().filter(|word| word.language() == Language::Chinese).count();
        if 2 * han > self.words().count() {
            chinese::sentence(self)
        } else {
            english::sentence(self)
        }
    }
}
