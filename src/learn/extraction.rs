//! The predicates of a text, each with the nouns that fill its slots.
//!
//! They are read off the closure, so passives, relative clauses, conjunctions and appositions all
//! count towards one canonical predicate (Szpektor and Dagan, 2007).

use rte_importers::dirt::predicate::literal;
use rte_syntax::coreference::{self, Referents};
use rte_syntax::rule::Pattern;
use rte_syntax::{Dep, Pos, Trait, Tree, Word};
use xxhash_rust::xxh3::xxh3_64;

use super::counting::{Filler, Occurrence};
use crate::forest::{Forest, Link, Node};
use crate::lexicon::Lexicon;

/// The alternatives of one argument that are counted, such as the members of a list.
const MAX_ALTERNATIVES: usize = 4;
/// The arguments of one word that are counted.
const MAX_ARGUMENTS: usize = 8;
/// A longer lemma or preposition is no word.
const MAX_WORD_BYTES: usize = 30;

/// The occurrences in a run of sentences, whose pronouns are resolved first.
pub fn occurrences(mut trees: Vec<Tree>, lexicon: &Lexicon) -> Vec<Occurrence> {
    coreference::resolve(&mut trees);
    let (referents, mut found) = (Referents::of(&trees), Vec::new());
    // Headings and lists have no verb, and their commas would pass for appositions.
    for tree in trees.iter().filter(|tree| tree.word.pos == Pos::Verb) {
        let forest = &lexicon.grammar.close(tree, &[]).forest;
        let mark = hash(&tree.words().map(|word| word.lemma.as_str()).collect::<String>());
        let sentence = Sentence { forest, mark, referents: &referents, lexicon };
        for verb in forest.nodes().map(|id| &forest[id]).filter(|node| node.word.pos == Pos::Verb) {
            if sentence.is_plain(verb) {
                sentence.binary(verb, &mut found);
                sentence.unary(verb, &mut found);
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

struct Sentence<'a> {
    forest: &'a Forest,
    /// The hash of its words.
    mark: u32,
    referents: &'a Referents,
    lexicon: &'a Lexicon<'a>,
}

/// The way from an argument down to Y, and what fills Y.
type Arm = (Pattern, Vec<Filler>);

impl<'a> Sentence<'a> {
    /// "X buy Y", "X be the capital of Y", "X take part in Y", and "X be born in Y" with X as object.
    fn binary(&self, verb: &'a Node, found: &mut Vec<Occurrence>) {
        let is_first = |link: &&Link| matches!(link.relation.dep, Dep::Nsubj | Dep::Obj);
        for first in arguments(verb).filter(is_first) {
            let xs = self.fillers(first);
            for (predicate, ys) in
                arguments(verb).flat_map(|second| self.predicates(verb, [first, second]))
            {
                let pairs = xs.iter().flat_map(|x| ys.iter().map(move |y| [*x, *y]));
                let pairs = pairs.filter(|[x, y]| x != y);
                found.extend(pairs.map(|pair| Occurrence::new(&predicate, pair, self.mark)));
            }
        }
    }

    /// The predicates with X as one argument and Y in another, each with what fills Y.
    fn predicates(
        &self,
        verb: &'a Node,
        [first, second]: [&'a Link; 2],
    ) -> Vec<(String, Vec<Filler>)> {
        if second.relation == first.relation || second.relation.dep == Dep::Nsubj {
            return Vec::new();
        }
        let mut head = literal(&verb.word).branch(first.relation, Pattern::variable("X"));
        // Without its complement the verb would mean something else.
        let complement =
            arguments(verb).find(|it| matches!(it.relation.dep, Dep::Obj | Dep::Xcomp));
        if let Some(link) = complement.filter(|it| it.relation != first.relation && *it != second) {
            let Some(node) = self.inner_words(link).next() else { return Vec::new() };
            head = head.branch(link.relation, literal(&node.word));
        }
        let joined = |(arm, ys)| (head.clone().branch(second.relation, arm).to_string(), ys);
        self.arms(verb, second).into_iter().map(joined).collect()
    }

    /// "X buy", "buy X", "buy for X". In place of Y stands a mark of the sentence.
    fn unary(&self, verb: &Node, found: &mut Vec<Occurrence>) {
        for link in arguments(verb).filter(|link| link.relation.dep != Dep::Xcomp) {
            let predicate =
                literal(&verb.word).branch(link.relation, Pattern::variable("X")).to_string();
            found.extend(
                self.fillers(link)
                    .into_iter()
                    .map(|x| Occurrence::new(&predicate, [x, self.mark], self.mark)),
            );
        }
    }

    /// Y is the argument itself, or hangs from it: "capital of Y", "want to buy Y".
    fn arms(&self, verb: &Node, link: &'a Link) -> Vec<Arm> {
        let mut arms = vec![(Pattern::variable("Y"), self.fillers(link))];
        if link.relation.dep != Dep::Obl || verb.word.lemma == "be" {
            for inner in self.inner_words(link) {
                let phrases = arguments(inner)
                    .filter(|link| !matches!(link.relation.dep, Dep::Nsubj | Dep::Xcomp));
                arms.extend(phrases.map(|below| {
                    let arm = literal(&inner.word).branch(below.relation, Pattern::variable("Y"));
                    (arm, self.fillers(below))
                }));
            }
        }
        arms
    }

    fn alternatives(&self, link: &Link) -> impl Iterator<Item = &'a Node> + use<'a> {
        let forest = self.forest;
        forest.targets(link.edge).map(move |id| &forest[id]).take(MAX_ALTERNATIVES)
    }

    /// The words of an argument that can be part of a predicate.
    fn inner_words(&self, link: &Link) -> impl Iterator<Item = &'a Node> {
        let is_common = |word: &Word| matches!(word.pos, Pos::Noun | Pos::Adj | Pos::Verb);
        self.alternatives(link).filter(move |node| is_common(&node.word) && self.is_plain(node))
    }

    /// Whether a node is an ordinary word, canonical and not negated.
    fn is_plain(&self, node: &Node) -> bool {
        let lemma = node.word.lemma;
        let negates = |link: &Link| {
            self.alternatives(link).any(|below| self.lexicon.negates(below.word.lemma))
        };
        lemma.len() <= MAX_WORD_BYTES
            && lemma.chars().all(|letter| letter.is_alphabetic() || " -".contains(letter))
            && !node.word.is(Trait::Passive)
            && !node.links.iter().any(negates)
    }

    /// The head nouns of an argument; a pronoun counts as what it stands for, or not at all.
    fn fillers(&self, link: &Link) -> Vec<Filler> {
        let lemma = |node: &Node| match node.word.pos {
            // Anything can happen at any time: bands form and break up in the same years.
            _ if node.word.is(Trait::Time) => None,
            Pos::Noun | Pos::Propn | Pos::Num => Some(node.word.lemma),
            Pos::Pron => Some(self.referents.substitutes(&node.word).next()?.tree.word.lemma),
            _ => None,
        };
        self.alternatives(link).filter_map(lemma).map(|lemma| hash(&lemma)).collect()
    }
}

/// A word's subject, object, complement and prepositional phrases.
fn arguments(node: &Node) -> impl Iterator<Item = &Link> {
    let is_argument = |link: &&Link| match (link.relation.dep, link.relation.detail()) {
        (Dep::Nsubj | Dep::Obj | Dep::Xcomp, detail) => detail.is_empty(),
        (Dep::Obl | Dep::Nmod, detail) => {
            !matches!(detail, "" | "poss" | "agent") && detail.len() <= MAX_WORD_BYTES
        }
        _ => false,
    };
    node.links.iter().filter(is_argument).take(MAX_ARGUMENTS)
}

fn hash(text: &str) -> Filler {
    xxh3_64(text.as_bytes()) as Filler
}
