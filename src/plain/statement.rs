//! A statement with blanks to fill: "X acquired Y:ORG".

use rte_syntax::{EntityKind, Pos, Span, Tree, Word};

use super::blanks::{Blank, Blanked, Filled};
use super::{PlainError, Reader};

/// A sentence in which some phrases are variables.
#[derive(Clone, Debug)]
pub struct Statement {
    /// Canonical. A variable is a name with no lemma.
    pub tree: Tree,
    /// In the order in which they are written.
    pub variables: Vec<Variable>,
}

/// A blank of a statement.
#[derive(Clone, Debug)]
pub struct Variable {
    /// `X`, or `?buyer`.
    pub name: String,
    /// The entity type that its phrase must have.
    pub kind: Option<EntityKind>,
    /// That of its word in the tree.
    pub span: Span,
}

impl Statement {
    /// One without blanks, from its text and the tree that the engine made of that.
    pub fn plain(text: &str, tree: Tree) -> Result<Statement, PlainError> {
        if !tree.words().any(is_predicate) {
            return Err(PlainError::Phrase(text.trim().to_owned()));
        }
        Ok(Statement { tree, variables: Vec::new() })
    }
}

fn is_predicate(word: &Word) -> bool {
    matches!(word.pos, Pos::Verb | Pos::Adj)
}

impl Reader<'_> {
    /// None for a text with neither a variable nor a quotation, which needs no stand-ins.
    pub fn statement(&self, text: &str) -> Result<Option<Statement>, PlainError> {
        let blanked = Blanked::of(text)?;
        if text.trim_end().ends_with(['?', '？']) {
            return Err(PlainError::Question);
        }
        if blanked.is_plain() {
            return Ok(None);
        }
        let (tree, filled) = self.reading(text)?;
        if !is_predicate(&tree.word) {
            return Err(PlainError::Phrase(text.trim().to_owned()));
        }
        let mut variables: Vec<Variable> = Vec::new();
        for &(span, blank) in &filled.blanks {
            let Blank::Variable(name, kind) = blank else { continue };
            if variables.iter().any(|other| other.name.eq_ignore_ascii_case(name)) {
                return Err(PlainError::Repeated(name.to_owned()));
            }
            variables.push(Variable { name: name.to_owned(), kind, span });
        }
        Ok(Some(Statement { tree: self.emptied(tree, &filled), variables }))
    }

    /// Takes the rest of each stand-in away, and puts quotations in their places.
    fn emptied(&self, mut tree: Tree, filled: &Filled) -> Tree {
        let (span, blank) = (tree.word.span, filled.blank(&tree.word));
        let is_stand_in = |word: Span| blank.is_some() && span.join(word) == span;
        let children = tree.children.drain(..).filter(|(_, child)| !is_stand_in(child.word.span));
        let children: Vec<_> =
            children.map(|(relation, child)| (relation, self.emptied(child, filled))).collect();
        if let Some(Blank::Quoted(words)) = blank {
            tree = self.quoted_phrase(words);
            tree.edit_words(&mut |word| word.span = span);
        }
        tree.children.extend(children);
        tree
    }
}
