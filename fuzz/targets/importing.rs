//! Runs an importer on bytes in memory, with no parser and no other source.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use rte_importers::input::{Bytes, InputError};
use rte_importers::{Context, Importer, Item, Record, Synset, Term};
use rte_syntax::rule::{Pattern, Template};
use rte_syntax::{Parser, Pos, Tree};

/// Rules are stored as text, so each must be read back as it was.
pub fn import(importer: Importer, bytes: &[u8]) {
    let file = File(bytes);
    let Ok(records) = (importer.read)(Path::new("input"), &file) else { return };
    for record in records.map_while(Result::ok) {
        if let Record::Taken(Item::Template(rule)) = record {
            let printed = rule.template.to_string();
            assert_eq!(printed.parse::<Template>(), Ok(rule.template), "{printed}");
        }
    }
}

struct File<'a>(&'a [u8]);

impl Context for File<'_> {
    fn bytes(&self, _: &Path) -> Result<Bytes, InputError> {
        Ok(Box::new(Cursor::new(self.0.to_vec())))
    }

    fn next_file(&self) -> Option<PathBuf> {
        None
    }

    fn starter(&self) -> Result<Vec<Synset>, InputError> {
        Ok(Vec::new())
    }

    fn parser(&self) -> Result<&Parser, InputError> {
        Err(InputError::new("input", "no parser"))
    }

    fn canonical(&self, tree: &Tree) -> Tree {
        tree.clone()
    }

    fn opposed(&self, _: &Pattern, _: &Pattern) -> Result<bool, InputError> {
        Ok(false)
    }

    fn hyponyms(&self, _: Term) -> Result<Vec<(Term, f32)>, InputError> {
        Ok(vec![(Term::english("arrival", Pos::Noun), 0.9)])
    }

    fn hypernyms(&self, _: Term) -> Result<Vec<(Term, f32)>, InputError> {
        Ok(Vec::new())
    }
}
