//! Words and terms on their own, which are parsed inside a sentence made for the purpose.

use rte_syntax::rule::{Label, Pattern};
use rte_syntax::{Dep, Pos, Span, Trait, Tree, Word, fold};

use super::{PlainError, Reader, dependents, ended, has, literal};
use crate::store::{Query, WORDNET};

impl Reader<'_> {
    /// Both sides of a rule between terms, as nouns or as verbs: whichever makes more of them
    /// dictionary words. "Building" is a noun beside "structure", "acquired" a verb beside "bought".
    pub(super) fn terms(&self, terms: [&str; 2]) -> Result<Option<[Pattern; 2]>, PlainError> {
        let mut best = None;
        for read in [Self::noun, Self::verb] {
            let [Some(left), Some(right)] = terms.map(|term| read(self, term)) else { continue };
            let mut known = 0;
            for side in [&left, &right] {
                known += usize::from(!self.snapshot.entry(side.lemmas[0])?.is_empty());
            }
            if best.as_ref().is_none_or(|(most, _)| known > *most) {
                best = Some((known, [left, right]));
            }
        }
        let Some((_, sides)) = best else { return Ok(None) };
        if sides.iter().any(|side| has(side, Dep::Advmod))
            && let Some(sides) = self.with_objects(terms)
        {
            return Ok(Some(sides));
        }
        // The engine finds a word rule for two words whether or not the parser made them one name.
        let mut sides = match sides.each_ref().map(as_word) {
            [Some(left), Some(right)] => [left, right],
            _ => sides,
        };
        for (side, term) in sides.iter_mut().zip(terms) {
            if term.starts_with(char::is_uppercase) && self.is_common_word(term)? {
                side.pos = Pos::Propn.into();
            }
        }
        Ok(Some(sides))
    }

    /// A quotation within a side: a name, or a term that a text would have as several words.
    pub(super) fn quoted(&self, words: &str) -> Pattern {
        self.noun(words).unwrap_or_else(|| word(words))
    }

    /// The same for a statement, which needs a tree. One word is taken as it is written.
    pub(super) fn quoted_phrase(&self, words: &str) -> Tree {
        let name =
            Word { form: words.into(), traits: Trait::Name.into(), ..Word::new(words, Pos::Propn) };
        let phrase = self.noun_phrase(words).filter(|_| words.contains(char::is_whitespace));
        phrase.unwrap_or_else(|| Tree::leaf(name))
    }

    fn noun(&self, term: &str) -> Option<Pattern> {
        let is_one_word = !term.contains(char::is_whitespace);
        // The tagger may take a name for a plural.
        let is_name = is_one_word && term.starts_with(char::is_uppercase);
        let phrase = self.noun_phrase(term).as_ref().map(untagged);
        let phrase = phrase.filter(|phrase| !is_name || !phrase.branches.is_empty());
        phrase.or_else(|| is_one_word.then(|| word(term)))
    }

    fn noun_phrase(&self, term: &str) -> Option<Tree> {
        use Dep::{Amod, Compound, Conj, Det, Nmod, Nummod};
        let is_article = |first: &str| matches!(first.to_lowercase().as_str(), "a" | "an" | "the");
        let article = term.split_once(' ').filter(|(first, _)| is_article(first));
        let (article, bare) = article.unwrap_or(("the", term));
        let sentence = ended(&format!("They talked about {} {bare}", article.to_lowercase()));
        let is_whole = |phrase: &Tree| {
            let fits = |dep| matches!(dep, Amod | Compound | Conj | Det | Nmod | Nummod);
            let start = phrase
                .words()
                .filter(|word| word.pos != Pos::Det)
                .map(|word| word.span.start)
                .min();
            let end = phrase.words().map(|word| word.span.end).max();
            let read = start.zip(end).map(|(start, end)| Span { start, end }.of(&sentence));
            phrase.children.iter().all(|(relation, _)| fits(relation.dep))
                && read.is_some_and(|read| read.contains(bare))
        };
        match &self.tree(&sentence)?.children[..] {
            [_, (_, phrase)] if is_whole(phrase) => Some(self.grammar.canonical(phrase)),
            _ => None,
        }
    }

    fn verb(&self, term: &str) -> Option<Pattern> {
        let term = Some(term.strip_prefix("to ").unwrap_or(term));
        let term = term.filter(|term| term.starts_with(char::is_lowercase))?;
        let mut tree = self.grammar.canonical(&self.tree(&ended(&format!("They {term}")))?);
        let subject = tree.children.iter().position(|(_, child)| child.word.span.start == 0)?;
        let (relation, _) = tree.children.remove(subject);
        (tree.word.pos == Pos::Verb && relation.dep == Dep::Nsubj).then(|| untagged(&tree))
    }

    /// "Look after => help" is about an object that neither side names.
    fn with_objects(&self, verbs: [&str; 2]) -> Option<[Pattern; 2]> {
        let [left, right] = verbs.map(|verb| Some(self.side(&format!("X {verb} Y")).ok()?.pattern));
        let has_preposition = |side: &Pattern| has(side, Dep::Obl) && !has(side, Dep::Advmod);
        Some([left?, right?]).filter(|sides| sides.iter().any(has_preposition))
    }

    /// Whether a name such as "Apple" or "WHO" is an everyday word in lower case.
    fn is_common_word(&self, name: &str) -> Result<bool, PlainError> {
        let lemma = name.to_lowercase();
        let pronoun = self.tree(&lemma).filter(|tree| tree.word.pos == Pos::Pron);
        let source = Some(WORDNET.to_owned());
        let query = Query { lemma, pos: Some(Pos::Noun), source, reverse: false, limit: 1 };
        let is_word = !name.contains(' ');
        Ok(is_word && (pronoun.is_some() || !self.snapshot.query(&query)?.is_empty()))
    }
}

fn word(spelling: &str) -> Pattern {
    Pattern { lemmas: vec![fold(spelling)], ..Pattern::default() }
}

/// A term's head matches, and keeps, any part of speech.
fn untagged(tree: &Tree) -> Pattern {
    fn whole(tree: &Tree) -> Pattern {
        let branches = dependents(tree).map(|(relation, child)| (*relation, whole(child)));
        branches.fold(literal(tree), |head, (relation, child)| head.branch(relation, child))
    }
    Pattern { pos: Default::default(), ..whole(tree) }
}

/// One word, or a noun with one modifier as a lemma of two words.
fn as_word(side: &Pattern) -> Option<Pattern> {
    let [modifier] = &side.branches[..] else {
        return side.branches.is_empty().then(|| side.clone());
    };
    let joins = [Dep::Compound, Dep::Amod].map(|dep| Label::Exact(dep.into()));
    let is_plain = |node: &Pattern| node.with.is_empty();
    let first = &modifier.pattern;
    (joins.contains(&modifier.labels[0]) && first.branches.is_empty() && side.nodes().all(is_plain))
        .then(|| word(&format!("{} {}", first.lemmas[0], side.lemmas[0])))
}
