//! A passage or a hypothesis made ready for inference: its trees, and what its mentions stand for.

use rayon::prelude::*;
use rte_syntax::coreference::{self, Referent, Referents};
use rte_syntax::{
    Dep, Language, Layout, MAX_SENTENCE_TOKENS, Pos, Relation, Sentence, Span, Token, Tree,
};
use rustc_hash::FxHashSet;

use super::languages::Unreadable;
use super::remarks::claims_nothing;
use super::{Error, Excerpt};

/// A text that has been parsed. It can be judged against any number of hypotheses.
pub struct Reading {
    pub(super) text: String,
    /// None for mere names and numbers. An unreadable text has no sentences.
    pub(super) language: Result<Option<Language>, Unreadable>,
    /// Those that have a word.
    pub(super) sentences: Vec<Sentence>,
    /// One for each sentence.
    pub(super) trees: Vec<Tree>,
    pub(super) referents: Referents,
    /// What the spans point into. A parse without one is the user's: its spans point into `text`,
    /// and it is not to be second-guessed.
    layout: Option<Layout>,
}

/// A sentence of a reading, with all that a search needs of it.
pub(crate) struct Part<'a> {
    /// Its offset in the text, in bytes.
    pub start: u32,
    pub text: &'a str,
    /// The sentence as the parser saw it, and the offset that its words' spans give its start.
    pub clean: (&'a str, u32),
    pub tree: &'a Tree,
    pub substitutes: Vec<(u32, &'a Tree)>,
}

impl Reading {
    pub(super) fn new(
        text: String,
        language: Result<Option<Language>, Unreadable>,
        layout: Option<Layout>,
        sentences: Vec<Sentence>,
        with_coreference: bool,
    ) -> Reading {
        let worded = sentences
            .into_par_iter()
            .with_min_len(256)
            .filter(|sentence| sentence.tokens.iter().any(|token| token.pos != Pos::Punct));
        let (mut trees, sentences): (Vec<_>, _) =
            worded.filter_map(|sentence| Some((Tree::of(&sentence)?, sentence))).unzip();
        let mut referents = Referents::default();
        if with_coreference {
            coreference::resolve(&mut trees);
            referents = Referents::of(&trees);
        }
        Reading { text, language, sentences, trees, referents, layout }
    }

    /// What a span of a word or a sentence covers in the text as it was given.
    pub(super) fn excerpt(&self, span: Span) -> Excerpt {
        Excerpt::new(&self.text, self.original(span))
    }

    fn original(&self, span: Span) -> Span {
        self.layout.as_ref().map_or(span, |layout| layout.original(span))
    }

    /// A sentence as the parser saw it.
    pub(super) fn clean(&self, sentence: usize) -> &str {
        self.sentences[sentence].span().of(self.layout.as_ref().map_or(&self.text, Layout::text))
    }

    /// The same, with what its pronouns stand for in their places, if that is in another sentence.
    pub(super) fn standalone(&self, sentence: usize) -> String {
        let (mut text, whole) = (self.clean(sentence).to_owned(), self.sentences[sentence].span());
        let tree = &self.trees[sentence];
        let mut pronouns: Vec<_> = tree.words().filter(|word| word.pos == Pos::Pron).collect();
        pronouns.sort_by_key(|word| word.span);
        // Only the first of a chain, and from the end, so that the other spans stay true.
        let mut named = FxHashSet::default();
        pronouns.retain(|word| named.insert(word.chain));
        for word in pronouns.into_iter().rev() {
            let referent = self.referents.substitutes(word).next();
            let Some(referent) = referent.filter(|it| it.sentence != sentence) else { continue };
            let owns = |(relation, child): &(Relation, Tree)| {
                relation.detail() == "poss" && child.word == *word
            };
            let ending =
                if tree.subtrees().flat_map(|it| &it.children).any(owns) { "'s" } else { "" };
            let [start, end] =
                [word.span.start, word.span.end].map(|at| (at - whole.start) as usize);
            text.replace_range(start..end, &(referent.tree.sentence() + ending));
        }
        text
    }

    /// Its sentences, unless it could not be read.
    pub(crate) fn parts(&self) -> Result<impl Iterator<Item = Part<'_>>, Error> {
        self.language.as_ref().map_err(|fault| fault.error("text"))?;
        Ok(self.sentences.iter().zip(&self.trees).enumerate().map(|(at, (sentence, tree))| {
            let own = sentence.span();
            let span = self.original(own);
            Part {
                start: span.start,
                text: span.of(&self.text),
                clean: (self.clean(at), own.start),
                tree,
                substitutes: self.phrases(at),
            }
        }))
    }

    /// The trees of [`Reading::substitutes`].
    pub(super) fn phrases(&self, sentence: usize) -> Vec<(u32, &Tree)> {
        self.substitutes(sentence).map(|(chain, referent)| (chain, &referent.tree)).collect()
    }

    /// Its one sentence as a claim, or else how many it has.
    pub(crate) fn only_claim(&self) -> Result<Tree, usize> {
        match self.trees.len() {
            1 => Ok(self.claim(0, std::iter::empty())),
            count => Err(count),
        }
    }

    /// The line of the first sentence that is too long to be a claim: a piece of one says
    /// something else than the whole.
    pub(super) fn line_of_long_sentence(&self) -> Option<usize> {
        let is_long = |it: &&Sentence| it.is_fragment || it.tokens.len() > MAX_SENTENCE_TOKENS;
        let start = self.original(self.sentences.iter().find(is_long)?.span()).start;
        Some(self.text[..start as usize].split('\n').count())
    }

    /// For each sentence of a hypothesis, whether it is left unjudged. Remarks are, beside a claim.
    pub(super) fn skipped(&self) -> Vec<bool> {
        if self.sentences.len() == 1 {
            return vec![false];
        }
        let is_heading = |span| self.layout.as_ref().is_some_and(|layout| layout.is_heading(span));
        let is_remark = |sentence: &Sentence| claims_nothing(sentence, is_heading(sentence.span()));
        let remarks: Vec<_> = self.sentences.iter().map(is_remark).collect();
        if remarks.contains(&false) { remarks } else { vec![false; remarks.len()] }
    }

    /// About how much memory the reading takes.
    pub(super) fn bytes(&self) -> usize {
        let tokens: usize = self.sentences.iter().map(|sentence| sentence.tokens.len()).sum();
        tokens * (size_of::<Token>() + size_of::<Tree>())
            + self.text.len() * (2 + size_of::<Span>())
    }

    /// The phrases that may stand for the mentions of a sentence, each with its chain.
    pub(super) fn substitutes(&self, sentence: usize) -> impl Iterator<Item = (u32, &Referent)> {
        let mentions = self.trees[sentence].words().filter_map(|word| Some((word.chain?, word)));
        mentions.flat_map(|(chain, word)| {
            self.referents.substitutes(word).map(move |referent| (chain, referent))
        })
    }

    /// A sentence as a claim about a text: read like the text's sentence that it all but repeats,
    /// if there is one, and with its pronouns replaced so that it can stand alone.
    pub(super) fn claim<'a>(
        &self,
        sentence: usize,
        text: impl Iterator<Item = &'a Sentence>,
    ) -> Tree {
        let (own, parsed) = (&self.sentences[sentence], &self.trees[sentence]);
        let telling = own
            .tokens
            .iter()
            .filter(|token| !matches!(token.pos, Pos::Det | Pos::Adp | Pos::Punct));
        let forms: FxHashSet<_> = telling.map(|token| token.form).collect();
        let overlap = |other: &&Sentence| {
            let shared = other.tokens.iter().filter(|token| forms.contains(&token.form)).count();
            (std::cmp::Reverse(shared.min(forms.len())), other.tokens.len())
        };
        let model = text.filter(|_| self.layout.is_some()).min_by_key(overlap);
        let reread = model.and_then(|model| own.parsed_like(model)).filter(|reread| reread != own);
        let mut tree = reread.as_ref().and_then(Tree::of).unwrap_or_else(|| parsed.clone());
        if reread.is_some() {
            tree.edit_words(&mut |word| {
                word.chain =
                    parsed.words().find(|old| old.span == word.span).and_then(|old| old.chain)
            });
        }
        self.replace_pronouns(&mut tree);
        tree
    }

    fn replace_pronouns(&self, tree: &mut Tree) {
        tree.children.iter_mut().for_each(|(_, child)| self.replace_pronouns(child));
        let pronoun = tree.word;
        if let Some(referent) =
            self.referents.substitutes(&pronoun).next().filter(|_| pronoun.pos == Pos::Pron)
        {
            let mut phrase = referent.tree.clone();
            phrase.edit_words(&mut |word| word.span = pronoun.span);
            phrase
                .children
                .extend(tree.children.drain(..).filter(|(relation, _)| relation.dep != Dep::Det));
            *tree = phrase;
        }
    }
}
