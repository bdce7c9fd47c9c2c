//! Finds the noun phrases of a tree, and what its syntax says of each.

use std::ops::Range;

use super::lexicon::{self, Class};
use super::scope;
use super::sort::{self, Sorts};
use crate::{Dep, Pos, Relation, Trait, Tree, fold};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Name,
    Definite,
    /// New to the reader: "a bridge", "protesters", "her car".
    Indefinite,
    Pronoun,
    /// Quantified, supposed or empty. Never linked, though a pronoun may well mean it.
    Opaque,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Subject,
    Object,
    Oblique,
    Possessor,
    /// A prepositional phrase of a noun.
    Attribute,
    Compound,
    Apposition,
    Predicate,
}

pub(super) struct Mention<'a> {
    pub tree: &'a Tree,
    pub sentence: usize,
    /// The phrase's nodes, numbered as [`Tree::words`] gives them.
    pub nodes: Range<usize>,
    pub form: Form,
    pub role: Role,
    /// The node of the verb whose subject this phrase's clause has or shares.
    pub clause: usize,
    /// The mention that this one is apposed to or asserted of.
    pub host: Option<usize>,
    pub plural: bool,
    pub sorts: Sorts,
    /// Whether the sorts may well be wrong.
    pub guessed: bool,
    pub antecedent: Option<usize>,
}

impl Mention<'_> {
    pub fn refers(&self) -> bool {
        self.form != Form::Opaque && self.role != Role::Predicate
    }

    pub fn lemma(&self) -> &'static str {
        self.tree.word.lemma.as_str()
    }

    /// Whether this is the subject of the main clause.
    pub fn is_topic(&self) -> bool {
        self.role == Role::Subject && self.clause == 0
    }

    /// Whether this is the first of several conjuncts, which also heads the whole.
    pub fn heads_group(&self) -> bool {
        self.tree.child(Dep::Conj).is_some()
    }
}

/// Adds the mentions of a sentence, heads before their dependents.
pub(super) fn find<'a>(tree: &'a Tree, sentence: usize, mentions: &mut Vec<Mention<'a>>) {
    let place = Place { role: Role::Oblique, clause: 0, host: None, supposed: false, empty: false };
    Finder { mentions, sentence, node: 0 }.visit(tree, place);
}

struct Finder<'a, 'b> {
    mentions: &'b mut Vec<Mention<'a>>,
    sentence: usize,
    node: usize,
}

/// What a phrase inherits from the words above it.
#[derive(Clone, Copy)]
struct Place {
    role: Role,
    clause: usize,
    host: Option<usize>,
    supposed: bool,
    /// An "it" here would not refer to a thing.
    empty: bool,
}

impl<'a> Finder<'a, '_> {
    fn visit(&mut self, tree: &'a Tree, place: Place) -> Option<usize> {
        let own = self.mention(tree, place).map(|mention| {
            self.mentions.push(mention);
            self.mentions.len() - 1
        });
        self.node += 1;
        let supposed = place.supposed || scope::suspends(tree);
        let equates = !supposed && matches!(&*tree.word.lemma, "be" | "become" | "remain");
        let mut subject = None;
        for (relation, child) in &tree.children {
            if tree.word.pos == Pos::Propn
                && matches!(relation.dep, Dep::Compound | Dep::Flat)
                && child.children.is_empty()
            {
                // A piece of a name is no mention.
                self.node += 1;
                continue;
            }
            let role = role(*relation, place.role);
            let clause =
                if opens_clause(tree, *relation, child) { self.node } else { place.clause };
            let host = match relation.dep {
                Dep::Appos => own,
                Dep::Xcomp if equates => subject,
                _ => None,
            };
            let supposed = supposed || scope::is_supposed(tree, *relation, child);
            let empty = child.word.pos == Pos::Pron && scope::takes_empty_it(tree, relation.dep);
            let found = self.visit(child, Place { role, clause, host, supposed, empty });
            if role == Role::Subject {
                subject = found;
            }
        }
        self.mentions[own?].nodes.end = self.node;
        own
    }

    fn mention(&self, tree: &'a Tree, place: Place) -> Option<Mention<'a>> {
        let word = &tree.word;
        let mut plural = word.is(Trait::Plural);
        let (form, sorts, guessed) = match word.pos {
            _ if word.is(Trait::Time) => return None,
            Pos::Propn if place.role == Role::Compound && sort::is_title(&word.lemma) => {
                return None;
            }
            Pos::Propn => {
                let (sorts, guessed) = sort::of_name(tree);
                (form_of_name(tree), sorts, guessed)
            }
            Pos::Noun if place.role != Role::Compound => {
                let listed = sort::of_noun(&word.lemma);
                let sorts = listed.unwrap_or_else(|| sort::guess(&word.lemma));
                (form_of_noun(tree, place.supposed), sorts, listed.is_none())
            }
            Pos::Pron | Pos::Det | Pos::Num | Pos::Adj => match sort::of_pronoun(&fold(&word.form))
            {
                Some((sorts, _)) if sorts == sort::NEUTER && place.empty => return None,
                Some((sorts, many)) => {
                    plural = many;
                    (Form::Pronoun, sorts, false)
                }
                None if is_stand_in(tree, place.role) => {
                    (Form::Opaque, sorts_of_stand_in(tree), true)
                }
                None => return None,
            },
            _ => return None,
        };
        let Place { role, clause, host, .. } = place;
        let (sentence, nodes, antecedent) = (self.sentence, self.node..self.node, None);
        Some(Mention {
            tree,
            sentence,
            nodes,
            form,
            role,
            clause,
            host,
            plural,
            sorts,
            guessed,
            antecedent,
        })
    }
}

fn role(relation: Relation, of_head: Role) -> Role {
    match (relation.dep, relation.detail()) {
        (Dep::Nsubj, _) => Role::Subject,
        (Dep::Obj | Dep::Iobj, _) => Role::Object,
        (Dep::Nmod, "poss") => Role::Possessor,
        (Dep::Xcomp, _) | (Dep::Obl | Dep::Nmod, "as") => Role::Predicate,
        (Dep::Compound | Dep::Flat | Dep::Amod | Dep::Det, _) | (Dep::Nmod, "" | "desc") => {
            Role::Compound
        }
        (Dep::Nmod, _) => Role::Attribute,
        (Dep::Appos, _) => Role::Apposition,
        (Dep::Conj, _) => of_head,
        _ => Role::Oblique,
    }
}

/// Whether a dependent is a clause with another subject than its head's.
fn opens_clause(head: &Tree, relation: Relation, child: &Tree) -> bool {
    let shares = match relation.dep {
        Dep::Conj | Dep::Advcl => true,
        Dep::Xcomp => head.child(Dep::Obj).is_none(),
        _ => false,
    };
    child.word.pos == Pos::Verb && (!shares || child.child(Dep::Nsubj).is_some())
}

/// "Another Mozart" and "UN Ambassador" name nobody.
fn form_of_name(name: &Tree) -> Form {
    let word = &name.word;
    let office = word.lemma.rsplit(' ').next().is_some_and(|last| lexicon::is(last, Class::Person));
    let kind = office && !word.is(Trait::Person)
        || name.child(Dep::Det).is_some_and(|det| det.word.lemma != "the");
    if kind || !word.is(Trait::Name) { Form::Opaque } else { Form::Name }
}

fn form_of_noun(noun: &Tree, supposed: bool) -> Form {
    let determiner = noun.child(Dep::Det).map(|det| det.word.lemma.as_str());
    match determiner {
        _ if scope::is_quantified(noun) || lexicon::is(&noun.word.lemma, Class::Vague) => {
            Form::Opaque
        }
        Some("the" | "this" | "that" | "these" | "those") => Form::Definite,
        _ if supposed => Form::Opaque,
        _ => Form::Indefinite,
    }
}

/// Whether a word such as "someone", "this" or "three" is a whole phrase that a pronoun may mean.
fn is_stand_in(tree: &Tree, role: Role) -> bool {
    let lemma = tree.word.lemma.as_str();
    matches!(role, Role::Subject | Role::Object)
        && (tree.word.pos == Pos::Num
            || lexicon::is(lemma, Class::Quantifier) && !lemma.starts_with("wh")
            || matches!(lemma, "this" | "these" | "those"))
}

fn sorts_of_stand_in(tree: &Tree) -> Sorts {
    let lemma = &tree.word.lemma;
    if *lemma == "this" || lemma.ends_with("thing") { sort::NEUTER } else { Sorts::all() }
}
