//! A tree under conversion, whose every edit leaves it a tree.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;
use ustr::ustr;

use crate::sentence::lineage;
use crate::{Pos, Sentence, Token};

/// A relation, in spaCy's scheme or already universal.
pub type Label = &'static str;

/// Token indices, in the order of the text.
pub type Dependents = SmallVec<[usize; 6]>;

pub const SUBJECTS: &[Label] = &["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"];
pub const AUXILIARIES: &[Label] = &["aux", "auxpass"];

pub struct Draft {
    tokens: Vec<Token>,
    labels: Vec<Label>,
    dependents: Vec<Dependents>,
    is_fragment: bool,
}

impl Draft {
    /// Takes the sentence's arcs, and hangs on the root what they leave loose or in a cycle.
    pub fn new(sentence: Sentence) -> Self {
        let Sentence { mut tokens, is_fragment } = sentence;
        let heads: Vec<_> = tokens.iter_mut().map(|token| token.head.take()).collect();
        let mut draft = Draft {
            labels: tokens.iter().map(|token| token.relation.as_str()).collect(),
            dependents: vec![Dependents::new(); tokens.len()],
            tokens,
            is_fragment,
        };
        for (token, head) in heads.into_iter().enumerate() {
            if let Some(head) = head.filter(|&head| head < draft.len()) {
                draft.reattach(token, head);
            }
        }
        let loose: Dependents =
            (0..draft.len()).filter(|&token| draft.head(token).is_none()).collect();
        if let Some((&root, others)) = loose.split_first() {
            draft.relabel(root, "root");
            others.iter().for_each(|&other| draft.attach(other, root, "dep"));
        }
        draft
    }

    pub fn finish(mut self) -> Sentence {
        for (token, label) in self.tokens.iter_mut().zip(self.labels) {
            if token.relation != label {
                token.relation = ustr(label);
            }
        }
        Sentence { tokens: self.tokens, is_fragment: self.is_fragment }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn head(&self, token: usize) -> Option<usize> {
        self.tokens[token].head
    }

    pub fn label(&self, token: usize) -> Label {
        self.labels[token]
    }

    /// The token's head, if the token depends on it by one of `labels`.
    pub fn head_by(&self, token: usize, labels: &[Label]) -> Option<usize> {
        self.head(token).filter(|_| labels.contains(&self.label(token)))
    }

    /// A copy, so that the tree can be edited while it is walked.
    pub fn dependents(&self, head: usize) -> Dependents {
        Dependents::from_slice(&self.dependents[head])
    }

    /// The dependents that bear one of `labels`.
    pub fn all<'a>(
        &'a self,
        head: usize,
        labels: &'a [Label],
    ) -> impl DoubleEndedIterator<Item = usize> + 'a {
        let dependents = self.dependents[head].iter().copied();
        dependents.filter(move |&token| labels.contains(&self.label(token)))
    }

    pub fn first(&self, head: usize, labels: &[Label]) -> Option<usize> {
        self.all(head, labels).next()
    }

    pub fn has(&self, head: usize, labels: &[Label]) -> bool {
        self.first(head, labels).is_some()
    }

    /// The token, its head, and so on up to the root.
    pub fn lineage(&self, token: usize) -> impl Iterator<Item = usize> {
        lineage(&self.tokens, token)
    }

    /// The heads of the phrases that begin just after `token` and the words fixed to it, from the
    /// smallest to the largest.
    pub fn phrases_after(&self, token: usize) -> impl Iterator<Item = usize> {
        let token = self.all(token, &["fixed"]).fold(token, usize::max);
        let next = Some(token + 1).filter(|&next| next < self.len());
        successors(next, |&word| self.head(word)).take_while(move |&word| word > token)
    }

    /// Whether the token is written as one of `words`, in any letter case.
    pub fn is_word(&self, token: usize, words: &[&str]) -> bool {
        let form = self.tokens[token].form.as_str();
        words.iter().any(|word| form.eq_ignore_ascii_case(word))
    }

    pub fn is_lemma(&self, token: usize, lemmas: &[&str]) -> bool {
        lemmas.contains(&self.tokens[token].lemma.as_str())
    }

    pub fn is_verb(&self, token: usize) -> bool {
        matches!(self.tokens[token].pos, Pos::Verb | Pos::Aux)
    }

    pub fn is_nominal(&self, token: usize) -> bool {
        let pos = self.tokens[token].pos;
        matches!(pos, Pos::Noun | Pos::Propn | Pos::Pron | Pos::Num | Pos::Sym | Pos::Det)
    }

    /// The root keeps its label.
    pub fn relabel(&mut self, token: usize, label: Label) {
        self.labels[token] = if self.head(token).is_some() { label } else { "root" };
    }

    /// Moves a token with its subtree. Does nothing where that would close a cycle.
    pub fn attach(&mut self, token: usize, head: usize, label: Label) {
        let is_leaf = self.dependents[token].is_empty();
        if token != head && (is_leaf || self.lineage(head).all(|above| above != token)) {
            self.link(token, Some(head));
            self.labels[token] = label;
        }
    }

    /// Like [`Self::attach`], keeping the label.
    pub fn reattach(&mut self, token: usize, head: usize) {
        self.attach(token, head, self.label(token));
    }

    /// Puts a token in its head's place, with that head, labelled `demoted`, below it.
    pub fn swap_with_head(&mut self, token: usize, demoted: Label) {
        let Some(head) = self.head(token) else { return };
        self.link(token, self.head(head));
        self.link(head, Some(token));
        self.labels[token] = self.labels[head];
        self.labels[head] = demoted;
    }

    /// Like [`Self::swap_with_head`], and the token takes over the old head's dependents.
    pub fn promote(&mut self, token: usize, demoted: Label) {
        let Some(head) = self.head(token) else { return };
        self.swap_with_head(token, demoted);
        self.hand_over(head, token);
    }

    /// Moves the dependents of `from` to `to`, except the rest of a fixed expression.
    pub fn hand_over(&mut self, from: usize, to: usize) {
        for dependent in self.dependents(from) {
            if self.label(dependent) != "fixed" {
                self.reattach(dependent, to);
            }
        }
    }

    fn link(&mut self, token: usize, head: Option<usize>) {
        if let Some(old) = std::mem::replace(&mut self.tokens[token].head, head) {
            self.dependents[old].retain(|dependent| *dependent != token);
        }
        if let Some(head) = head {
            let place = self.dependents[head].partition_point(|&dependent| dependent < token);
            self.dependents[head].insert(place, token);
        }
    }
}

impl Index<usize> for Draft {
    type Output = Token;

    fn index(&self, token: usize) -> &Token {
        &self.tokens[token]
    }
}

/// For a word's lemma, tag and features; heads change through the methods above.
impl IndexMut<usize> for Draft {
    fn index_mut(&mut self, token: usize) -> &mut Token {
        &mut self.tokens[token]
    }
}
