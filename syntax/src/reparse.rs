//! Parses a sentence the way that a nearly identical one was parsed.
//!
//! A parser may attach the same words differently once one of them changes. A claim that repeats
//! its text but for a few words is meant in the text's reading, whichever that is.

use similar::{Algorithm, DiffOp, capture_diff_slices};
use ustr::Ustr;

use crate::lists::among;
use crate::sentence::cycle_above;
use crate::{Pos, Sentence, Token, fold};

impl Sentence {
    /// This sentence with the tags and heads of `model`, if the two differ only by content words
    /// that were replaced and by whole dependents that were added or left out.
    pub fn parsed_like(&self, model: &Sentence) -> Option<Sentence> {
        let twins = twins(&self.tokens, &model.tokens);
        let mut mirrored = vec![None; model.tokens.len()];
        for (ours, twin) in twins.iter().enumerate() {
            twin.inspect(|&theirs| mirrored[theirs] = Some(ours));
        }
        let root = self.tokens.iter().position(|token| token.head.is_none())?;
        let alike = 2 * twins.iter().flatten().count() > twins.len();
        if !alike
            || alters_grammar(&self.tokens, &twins)
            || alters_grammar(&model.tokens, &mirrored)
        {
            return None;
        }

        let mut tokens = self.tokens.clone();
        for (at, token) in tokens.iter_mut().enumerate() {
            let Some(twin) = twins[at].map(|twin| model.tokens[twin]) else { continue };
            let head = twin.head.and_then(|head| mirrored[head]);
            let under_new_word = token.head.is_some_and(|own| twins[own].is_none());
            let lost_its_head = head.is_none() && twin.head.is_some();
            match () {
                _ if is_light(token) && (under_new_word || lost_its_head) => continue,
                _ if under_new_word || lost_its_head && at != root => return None,
                _ => adopt(token, &twin, head),
            }
        }
        let is_tree = tokens.iter().filter(|token| token.head.is_none()).count() == 1
            && (0..tokens.len()).all(|at| cycle_above(&tokens, at).is_none());
        is_tree.then_some(Sentence { tokens, ..*self })
    }
}

/// For each of our tokens, the model's token in the same place.
fn twins(ours: &[Token], theirs: &[Token]) -> Vec<Option<usize>> {
    let spellings = |tokens: &[Token]| -> Vec<Ustr> {
        tokens
            .iter()
            .map(|token| if token.lemma == "an" { "a".into() } else { fold(&token.form) })
            .collect()
    };
    let mut twins = vec![None; ours.len()];
    for change in capture_diff_slices(Algorithm::Myers, &spellings(ours), &spellings(theirs)) {
        // The head of a phrase is usually its last word, so replacements line up from the end.
        let lined_up = change.old_range().rev().zip(change.new_range().rev());
        let same = matches!(change, DiffOp::Equal { .. });
        for (at, twin) in
            lined_up.take_while(|&(at, twin)| same || can_replace(&ours[at], &theirs[twin]))
        {
            twins[at] = Some(twin);
        }
    }
    twins
}

fn can_replace(ours: &Token, theirs: &Token) -> bool {
    let nominal = |token: &Token| matches!(token.pos, Pos::Noun | Pos::Propn | Pos::Adj);
    let same_class =
        ours.pos == theirs.pos && matches!(ours.pos, Pos::Adv | Pos::Det | Pos::Num | Pos::Pron);
    nominal(ours) && nominal(theirs)
        || same_class
        || ours.pos == Pos::Verb && ours.tag == theirs.tag
}

fn is_light(token: &Token) -> bool {
    matches!(token.pos, Pos::Det | Pos::Punct) || is_chinese_particle(token)
}

/// Classifiers and marks of aspect come and go without changing any role.
fn is_chinese_particle(token: &Token) -> bool {
    token.relation == "clf" || token.tag == "AS"
}

/// Whether a shared word has a function word on this side only: "was thanked by" is not "thanked".
fn alters_grammar(tokens: &[Token], twins: &[Option<usize>]) -> bool {
    tokens.iter().zip(twins).any(|(token, twin)| {
        among("aux case cop mark cc", token.relation.split(':').next().unwrap_or_default())
            && !is_chinese_particle(token)
            && twin.is_none()
            && token.head.is_some_and(|head| twins[head].is_some())
    })
}

fn adopt(token: &mut Token, twin: &Token, head: Option<usize>) {
    if fold(&token.form) == fold(&twin.form) {
        *token = Token { form: token.form, span: token.span, chain: token.chain, ..*twin };
    } else if token.pos != twin.pos
        && twin.pos == Pos::Noun
        && token.form.starts_with(char::is_lowercase)
    {
        (token.pos, token.tag, token.features) = (twin.pos, twin.tag, twin.features);
        let singular = token.lemma.strip_suffix('s').filter(|_| twin.has("Number=Plur"));
        token.lemma = singular.map_or(token.lemma, Ustr::from);
    }
    (token.head, token.relation) =
        (head, if head.is_some() { twin.relation } else { "root".into() });
}
