//! Plain English with variables, read as statements and rules: "X acquires Y => X owns Y".
//!
//! The variables are X, Y, Z and `?name`. A side is parsed, canonised as any text is, and rid of
//! tense, number and articles.

mod blanks;
mod carrying;
mod rule;
mod statement;
mod term;

use rte_syntax::rule::{Label, Pattern, TemplateError};
use rte_syntax::{Dep, EntityKind, Parser, Pos, Relation, TENSES, Trait, Traits, Tree};
use strum::VariantNames;

use crate::inference::Grammar;
use crate::store::{Snapshot, StoreError};
use blanks::{Blank, Blanked, Filled};
pub use statement::{Statement, Variable};

/// The most bytes in one side.
const MAX_BYTES: usize = 500;

/// Why some English makes no pattern, or no sound rule.
#[derive(Debug, thiserror::Error)]
pub enum PlainError {
    #[error("expected one arrow (=>, <=>, >< or +>) between two sides")]
    Arrow,
    #[error("a statement, or a side of a rule, needs a word that is not a variable")]
    NoWord,
    #[error("a statement, or a side of a rule, is limited to {MAX_BYTES} bytes")]
    TooLong,
    #[error("{0} stands for a verb, which only the notation allows")]
    Verb(String),
    #[error("a quotation mark is never closed")]
    Quote,
    #[error("a quotation needs a word")]
    EmptyQuote,
    #[error("a question is no statement; put a variable for what is asked, as in `X bought Y`")]
    Question,
    #[error("the statement must be one sentence, but it is {0}")]
    Sentences(usize),
    #[error(
        "a Chinese rule with variables needs the notation: `买(nsubj=X, obj=Y) => 有(nsubj=X, obj=Y)`"
    )]
    Chinese,
    #[error("`{0}` is not one complete statement or phrase; reword it")]
    Unreadable(String),
    #[error("`{0}` is a phrase; a statement needs a verb, as in `X is the capital of Y`")]
    Phrase(String),
    #[error("the variable {0} stands twice")]
    Repeated(String),
    #[error("`{0}` is no entity type; these are: {kinds}", kinds = EntityKind::VARIANTS.join(", "))]
    Kind(String),
    #[error(
        "only a search may give a variable a type; a rule can test [person] or [place] in the notation"
    )]
    Typed,
    #[error("both sides say the same, but for tense, number, articles or voice")]
    Same,
    #[error("one side is a statement and the other is not")]
    Mismatch,
    #[error("`<=>` needs the same variables on both sides; for one way, use `=>`")]
    OneWay,
    #[error(transparent)]
    Template(#[from] TemplateError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Reads plain English as the engine reads a text.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub parser: &'a Parser,
    pub grammar: &'a Grammar,
    /// Tells which spellings are dictionary forms.
    pub snapshot: &'a Snapshot<'a>,
}

/// One reading of a side.
#[derive(Clone)]
struct Side {
    pattern: Pattern,
    /// The tense and voice of its head, which the pattern leaves out.
    traits: Traits,
}

impl Reader<'_> {
    /// A statement or a phrase, such as "X was bought by Y" or "the capital of ?country".
    fn side(&self, text: &str) -> Result<Side, PlainError> {
        if Blanked::of(text)?.is_chinese() {
            return Err(PlainError::Chinese);
        }
        let (tree, filled) = self.reading(text)?;
        if filled.blanks.iter().any(|(_, blank)| matches!(blank, Blank::Variable(_, Some(_)))) {
            return Err(PlainError::Typed);
        }
        let traits = tree.word.traits & (TENSES | Trait::WasPassive);
        Ok(Side { pattern: self.generalised(&tree, &filled), traits })
    }

    /// A sentence this short is easily misparsed, so it is read with several casts of stand-ins
    /// for its variables. A statement beats a phrase, and then the commonest reading wins.
    fn reading<'t>(&self, text: &'t str) -> Result<(Tree, Filled<'t>), PlainError> {
        let read = |filled: Filled<'t>| {
            let tree = self.grammar.canonical(&filled.name_blanks(self.tree(&filled.text)?)?);
            let is_subordinate = tree.child(Dep::Mark).is_some();
            (!is_subordinate).then(|| (self.generalised(&tree, &filled), (tree, filled)))
        };
        let readings: Vec<_> = Blanked::of(text)?.fillings().filter_map(read).collect();
        let rank = |(pattern, _): &&(Pattern, _)| {
            (is_statement(pattern), readings.iter().filter(|(other, _)| other == pattern).count())
        };
        let best = readings.iter().rev().max_by_key(rank).map(|(_, reading)| reading.clone());
        best.ok_or_else(|| PlainError::Unreadable(text.trim().to_owned()))
    }

    /// The tree of a text, if it is one sentence and the parser could place every word.
    fn tree(&self, text: &str) -> Option<Tree> {
        use Dep::{Case, Discourse, Parataxis};
        let [sentence] = &self.parser.parse(&[text]).pop()?[..] else { return None };
        let tree = Tree::of(sentence)?;
        let is_stray = |dep| matches!(dep, Dep::Dep | Dep::Appos | Case | Discourse | Parataxis);
        let has_stray = tree
            .subtrees()
            .flat_map(|tree| &tree.children)
            .any(|(relation, child)| is_stray(relation.dep) || child.word.pos == Pos::Adp);
        (!has_stray && !tree.word.is(Trait::Question)).then_some(tree)
    }

    fn generalised(&self, tree: &Tree, filled: &Filled) -> Pattern {
        let mut head = match filled.blank(&tree.word) {
            Some(Blank::Variable(name, _)) => Pattern::variable(name),
            Some(Blank::Quoted(words)) => self.quoted(words),
            None => literal(tree),
        };
        for (relation, child) in dependents(tree) {
            head = head.branch(*relation, self.generalised(child, filled));
        }
        head
    }
}

/// An English sentence with its full stop, which must not make an initial of the B in "plan B".
fn ended(sentence: &str) -> String {
    let is_letter = sentence.rsplit(' ').next().is_some_and(|last| last.chars().count() == 1);
    format!("{sentence}{}", if is_letter { " ." } else { "." })
}

/// A word, whatever its tense and number. Taggers waver between noun, name and adjective, so
/// those match any part of speech.
fn literal(Tree { word, .. }: &Tree) -> Pattern {
    let pos = Some(word.pos).filter(|pos| !matches!(pos, Pos::Noun | Pos::Propn | Pos::Adj));
    let with = word.traits & (Trait::Comparative | Trait::Superlative);
    Pattern { lemmas: vec![word.lemma], pos: pos.into_iter().collect(), with, ..Pattern::default() }
}

/// All but the articles.
fn dependents(tree: &Tree) -> impl Iterator<Item = &(Relation, Tree)> {
    tree.children.iter().filter(|(relation, child)| {
        relation.dep != Dep::Det || !matches!(child.word.lemma.as_str(), "a" | "an" | "the")
    })
}

/// Whether the head has a dependent with this relation, of any subtype.
fn has(side: &Pattern, dep: Dep) -> bool {
    let mut labels = side.required().flat_map(|branch| &branch.labels);
    labels.any(|label| matches!(label, Label::Exact(relation) if relation.dep == dep))
}

fn is_statement(side: &Pattern) -> bool {
    side.pos == Pos::Verb
}
