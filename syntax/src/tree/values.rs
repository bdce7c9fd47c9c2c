//! Mends the parse around each value, so that one token heads it and has the phrase's relation.

use std::ops::Range;

use crate::sentence::lineage;
use crate::value::Mention;
use crate::{Pos, Token, Value};

/// Gives each value one head, which hangs where the whole phrase belongs.
pub(super) fn mend(tokens: &mut [Token], mentions: &[Mention]) {
    let heads: Vec<_> = mentions.iter().map(|mention| gather(tokens, mention)).collect();
    for (pair, heads) in mentions.windows(2).zip(heads.windows(2)) {
        let link = pair[0].tokens.end;
        if link + 1 == pair[1].tokens.start && tokens[link].lemma == "to" {
            part_change(tokens, heads[0], link, heads[1]);
        }
    }
}

/// Hangs all of a value on one of its tokens, which it returns, and a count on its noun.
fn gather(tokens: &mut [Token], mention: &Mention) -> usize {
    let run = mention.tokens.clone();
    let is_top = |&at: &usize| !lineage(tokens, at).skip(1).any(|above| run.contains(&above));
    // A bound such as "over" is often attached by itself, and wrongly.
    let rank = |&at: &usize| (at >= mention.core, !is_function(&tokens[at]), at);
    let head = run.clone().filter(is_top).max_by_key(rank).unwrap_or(run.start);
    let lost_preposition = tokens[run.start].relation == "case";
    adopt(tokens, run.clone(), head);
    tokens[head].pos = Pos::Num;

    let mut phrase = head;
    if let Some(noun) = counted_noun(tokens, mention, head) {
        if tokens[noun].head == Some(head) {
            (tokens[noun].head, tokens[noun].relation) = (tokens[head].head, tokens[head].relation);
            hand_over(tokens, head, noun, &run);
        }
        (tokens[head].head, tokens[head].relation) = (Some(noun), "nummod".into());
        phrase = noun;
    } else if is_premodifier(tokens, head) {
        tokens[head].relation = premodifier(mention.value).into();
    }
    if lost_preposition {
        make_object(tokens, phrase, run.start);
    }
    head
}

fn has_dependent(tokens: &[Token], head: usize, relation: &str) -> bool {
    tokens.iter().any(|token| token.head == Some(head) && token.relation == relation)
}

fn is_premodifier(tokens: &[Token], at: usize) -> bool {
    let before_noun = |noun: usize| at < noun && matches!(tokens[noun].pos, Pos::Noun | Pos::Propn);
    matches!(&*tokens[at].relation, "nummod" | "compound" | "amod" | "nmod")
        && tokens[at].head.is_some_and(before_noun)
        && !has_dependent(tokens, at, "case")
}

/// One relation for "a 3-km trail" and "the 2008 games", which parsers label at random.
fn premodifier(value: Value) -> &'static str {
    match value {
        Value::Amount(amount) if amount.is_count() => "nummod",
        _ if value.traits().is_empty() => "amod",
        _ => "compound",
    }
}

/// "rose from 5 to 10 percent" is two phrases, though parsers take it for one.
fn part_change(tokens: &mut [Token], first: usize, link: usize, last: usize) {
    let (top, under) = if tokens[first].head == Some(last) { (last, first) } else { (first, last) };
    let Token { head, relation, .. } = tokens[top];
    let joined =
        tokens[under].head == Some(top) && lineage(tokens, link).skip(1).any(|at| at == top);
    if !joined || !["obl", "nmod", "obj"].iter().any(|kind| relation.starts_with(kind)) {
        return;
    }
    for token in tokens[..first].iter_mut().filter(|token| token.head == Some(last)) {
        token.head = Some(first);
    }
    let second = if relation == "obj" { "obl".into() } else { relation };
    (tokens[first].head, tokens[first].relation) = (head, relation);
    (tokens[last].head, tokens[last].relation) = (head, second);
    (tokens[link].head, tokens[link].relation) = (Some(last), "case".into());
}

fn is_function(token: &Token) -> bool {
    matches!(&*token.relation, "punct" | "case" | "cc" | "det" | "mark")
}

/// Makes `head` the head of the rest of the run and of all that hung on it.
fn adopt(tokens: &mut [Token], run: Range<usize>, head: usize) {
    for (at, token) in tokens.iter_mut().enumerate().filter(|&(at, _)| at != head) {
        if run.contains(&at) {
            (token.head, token.relation) = (Some(head), "flat".into());
        } else if token.head.is_some_and(|above| run.contains(&above)) {
            token.head = Some(head);
        }
    }
}

/// The noun that a count stands before, where the parser joined the two in any way.
fn counted_noun(tokens: &[Token], mention: &Mention, head: usize) -> Option<usize> {
    if !matches!(mention.value, Value::Amount(amount) if amount.is_count()) {
        return None;
    }
    let nominal = |&at: &usize| matches!(tokens[at].pos, Pos::Noun | Pos::Propn);
    let after = mention.tokens.end..tokens.len();
    let mut phrase =
        after.take_while(|at| nominal(at) || matches!(tokens[*at].pos, Pos::Adj | Pos::Verb));
    let below =
        |at: usize| tokens[at].head == Some(head) && tokens[mention.tokens.end - 1].lemma == "of";
    // "At most ten students passed", with the count taken for a phrase of the verb's.
    let beside = |at: usize| {
        let (count, noun) = (&tokens[head], &tokens[at]);
        mention.core > mention.tokens.start
            && count.head == noun.head
            && count.relation != "nsubj"
            && noun.has("Number=Plur")
    };
    phrase.find(|&at| nominal(&at) && (tokens[head].head == Some(at) || below(at) || beside(at)))
}

/// Moves the dependents of a count to its noun.
fn hand_over(tokens: &mut [Token], count: usize, noun: usize, run: &Range<usize>) {
    for (at, token) in tokens.iter_mut().enumerate() {
        if token.head == Some(count) && !run.contains(&at) {
            token.head = Some(noun);
        }
    }
}

/// "cost over $5": with its preposition taken for a bound, the phrase after a verb is its object.
fn make_object(tokens: &mut [Token], phrase: usize, start: usize) {
    let verb =
        tokens[phrase].head.filter(|&verb| verb + 1 == start && tokens[verb].pos == Pos::Verb);
    if tokens[phrase].relation == "obl"
        && verb.is_some_and(|verb| !has_dependent(tokens, verb, "obj"))
    {
        tokens[phrase].relation = "obj".into();
    }
}
