//! Cutting a parsed segment into sentences of bounded length.

use std::ops::Range;

use ustr::ustr;

use crate::sentence::lineage;
use crate::{Pos, Sentence, Token};

/// No sentence has more tokens, so later stages may recurse over its tree.
pub const MAX_SENTENCE_TOKENS: usize = 250;

/// Makes one sentence of the tokens in `range`, or several where there are too many.
/// Heads index into `tokens`, and form a single tree over the range.
pub fn cut(tokens: &[Token], mut range: Range<usize>, sentences: &mut Vec<Sentence>) {
    let is_fragment = range.len() > MAX_SENTENCE_TOKENS;
    while range.len() > MAX_SENTENCE_TOKENS {
        let limit = range.start + MAX_SENTENCE_TOKENS;
        let ends = limit - MAX_SENTENCE_TOKENS / 2..=limit;
        let after_punctuation = |&end: &usize| tokens[end - 1].pos == Pos::Punct;
        let end = ends.rev().find(after_punctuation).unwrap_or(limit);
        sentences.push(Sentence { tokens: tree(tokens, range.start..end), is_fragment });
        range.start = end;
    }
    sentences.push(Sentence { tokens: tree(tokens, range), is_fragment });
}

/// Of the tokens with no head in the range, the highest becomes the root and adopts the others.
fn tree(tokens: &[Token], range: Range<usize>) -> Vec<Token> {
    let inner_head = |index: usize| tokens[index].head.filter(|head| range.contains(head));
    let depth = |&index: &usize| lineage(tokens, index).count();
    let orphans = range.clone().filter(|&index| inner_head(index).is_none());
    let root = orphans.min_by_key(depth).unwrap_or(range.start);
    let token = |index: usize| {
        let (head, relation) = match inner_head(index) {
            Some(head) => (Some(head), tokens[index].relation),
            None if index == root => (None, ustr("ROOT")),
            None => (Some(root), ustr("dep")),
        };
        let head = head.map(|head| head - range.start);
        let mut token = Token { head, relation, ..tokens[index] };
        if let Some(entity) = &mut token.entity {
            entity.begins |= index == range.start;
        }
        token
    };
    range.clone().map(token).collect()
}
