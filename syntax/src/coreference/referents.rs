//! The phrases that may stand in for the mentions of a chain.

use rustc_hash::FxHashMap;

use super::lexicon::{self, Class};
use super::mention::{self, Form, Mention, Role};
use super::scope;
use super::sort::PERSON;
use crate::{Dep, Pos, Relation, Span, Trait, Tree, Word};

/// A name or a definite description, and the sentence that it is taken from.
#[derive(Clone, Debug, PartialEq)]
pub struct Referent {
    /// The index of the sentence in its passage.
    pub sentence: usize,
    /// The phrase, with only the words that identify it.
    pub tree: Tree,
}

/// For each chain of a passage, its fullest name and its best description.
#[derive(Clone, Debug, Default)]
pub struct Referents {
    chains: FxHashMap<u32, Vec<Referent>>,
}

impl Referents {
    /// Reads the chains of a passage, whether [`resolve`](super::resolve) or an annotator set them.
    pub fn of(trees: &[Tree]) -> Referents {
        let mut mentions = Vec::new();
        for (sentence, tree) in trees.iter().enumerate() {
            mention::find(tree, sentence, &mut mentions);
        }
        let mut chains = FxHashMap::<u32, Vec<&Mention>>::default();
        for mention in &mentions {
            if let Some(chain) = mention.tree.word.chain {
                chains.entry(chain).or_default().push(mention);
            }
        }
        Referents { chains: chains.into_iter().map(|(chain, all)| (chain, best(&all))).collect() }
    }

    /// What may replace the phrase that a word heads: a name, then a description. Neither is a
    /// pronoun, the mention itself or just its head over again.
    pub fn substitutes<'a>(&'a self, word: &Word) -> impl Iterator<Item = &'a Referent> + use<'a> {
        let word = *word;
        let referents = word.chain.and_then(|chain| self.chains.get(&chain)).into_iter().flatten();
        referents.filter(move |referent| {
            let own = &referent.tree.word;
            let modified =
                referent.tree.children.iter().any(|(relation, _)| relation.dep != Dep::Det);
            own.lemma != word.lemma || own.span != word.span && modified
        })
    }
}

fn best(chain: &[&Mention]) -> Vec<Referent> {
    // Annotators also link bound pronouns: "No tenant lost his key".
    if chain.iter().any(|mention| {
        scope::is_quantified(mention.tree)
            && mention.role != Role::Predicate
            && mention.form == Form::Opaque
    }) {
        return Vec::new();
    }
    // The chain of "Ann and Bob ... they" sits on "Ann".
    let plural = chain.iter().any(|mention| mention.plural);
    let fullest = |forms: &[Form]| {
        let usable = chain.iter().filter(|mention| {
            forms.contains(&mention.form) && mention.refers() && !(plural && mention.heads_group())
        });
        let referents =
            usable.map(|mention| Referent { sentence: mention.sentence, tree: definite(mention) });
        // "His wife" identifies nobody if "his" does not.
        let loose = |word: &Word| word.pos == Pos::Pron && word.chain.is_none();
        let referents = referents.filter(|referent| !referent.tree.words().any(loose));
        let length = |referent: &Referent| -> usize {
            referent
                .tree
                .words()
                .filter(|word| word.pos != Pos::Det && !is_honorific(word))
                .map(|word| word.lemma.len() + 1)
                .sum()
        };
        referents.min_by_key(|referent| std::cmp::Reverse(length(referent)))
    };
    fullest(&[Form::Name]).into_iter().chain(fullest(&[Form::Definite, Form::Indefinite])).collect()
}

/// A mention with only the words that identify it. A person's name keeps no title but "Mrs"
/// and its like.
pub(super) fn trim(mention: &Mention) -> Tree {
    let mut tree = mention.tree.core();
    if mention.form == Form::Name && mention.sorts.is_subset(PERSON) {
        tree.children.retain(|(relation, child)| {
            matches!(relation.dep, Dep::Compound | Dep::Flat)
                && child.word.is(Trait::Person)
                && child.word.lemma.starts_with(char::is_alphabetic)
                || relation.dep == Dep::Nummod
                || is_honorific(&child.word)
        });
    }
    tree
}

fn is_honorific(word: &Word) -> bool {
    lexicon::is(&word.lemma, Class::Honorific)
}

fn definite(mention: &Mention) -> Tree {
    let mut tree = trim(mention);
    let possessed = tree.children.iter().any(|(relation, _)| relation.detail() == "poss");
    let the = tree.child(Dep::Det).is_some_and(|determiner| determiner.word.lemma == "the");
    let substance = tree.child(Dep::Det).is_none() && !mention.plural && mention.guessed;
    if mention.form != Form::Name && !possessed && !the && !substance {
        let start = tree.words().map(|word| word.span.start).min().unwrap_or_default();
        let article = Word { span: Span { start, end: start }, ..Word::new("the", Pos::Det) };
        tree.children.retain(|(relation, _)| relation.dep != Dep::Det);
        tree.children.insert(0, (Relation::from(Dep::Det), Tree::leaf(article)));
    }
    tree
}
