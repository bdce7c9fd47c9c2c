//! Converts the trees of spaCy's Chinese model, in Stanford's labels, into Universal Dependencies.

use super::counts_individuals;
use super::heads::{free_root, head_control_verb, head_first_conjunct};
use crate::lists::among;
use crate::{Pos, Sentence, Token};

const NEGATIONS: &str = "不 没 没有 未 别 从未 并未 尚未 未曾 不曾 从不 并不 绝不 决不 毫不 不再";
const MODALS: &str = "可能 可以 能 能够 会 应该 应 应当 必须 要 须 可";
const SUBORDINATORS: &str = "如果 假如 要是 若 倘若 只要 除非 一旦 万一 即使 因为 由于 虽然 尽管";

/// Turns a sentence as `zh_core_web_sm` parses it into basic Universal Dependencies.
///
/// The tokens keep their order, forms and spans, and their heads still form one tree.
pub fn to_universal(mut sentence: Sentence) -> Sentence {
    let passes = [
        settle_word,
        free_root,
        head_first_conjunct,
        head_control_verb,
        translate,
        mark_passive,
        mark_object,
        find_subject,
        subordinate,
    ];
    for pass in passes {
        for at in 0..sentence.tokens.len() {
            pass(&mut sentence.tokens, at);
        }
    }
    sentence
}

fn settle_word(tokens: &mut [Token], at: usize) {
    let counted = tokens.get(at + 1).is_some_and(|next| counts_individuals(&next.lemma));
    let token = &mut tokens[at];
    let is_modifier = among("neg advmod aux:modal", &token.relation);
    token.pos = match token.tag.as_str() {
        _ if !token.lemma.contains(char::is_alphanumeric) => Pos::Punct,
        _ if is_modifier && among(NEGATIONS, &token.lemma) => {
            (token.features, token.relation) = ("Polarity=Neg".into(), "neg".into());
            Pos::Part
        }
        _ if token.relation == "aux:modal" => Pos::Aux,
        // 一个 is the indefinite article.
        _ if token.lemma == "一" && counted && token.relation == "nummod" => {
            token.relation = "det".into();
            Pos::Det
        }
        "VA" => Pos::Adj,
        "M" if counts_individuals(&token.lemma) => Pos::Part,
        "M" | "PU" => Pos::Noun,
        "LC" | "BA" => Pos::Adp,
        "LB" | "SB" | "AS" => Pos::Aux,
        _ => token.pos,
    };
}

fn translate(tokens: &mut [Token], at: usize) {
    let token = tokens[at];
    let Some(head) = token.head else {
        tokens[at].relation = "root".into();
        return;
    };
    let under_clause = matches!(tokens[head].pos, Pos::Verb | Pos::Adj);
    let is_clause = matches!(token.pos, Pos::Verb | Pos::Adj);
    let phrase = if under_clause { "obl" } else { "nmod" };
    tokens[at].relation = match token.relation.as_str() {
        _ if token.pos == Pos::Punct => "punct",
        _ if token.tag == "AS" => "aux",
        _ if among("LB SB", &token.tag) && token.lemma == "被" => "aux:pass",
        _ if token.tag == "SP" => "discourse",
        _ if among(MODALS, &token.lemma)
            && at < head
            && under_clause
            && token.relation != "conj" =>
        {
            "aux"
        }
        "punct" => "dep",
        "dobj" => "obj",
        "nsubjpass" => "nsubj:pass",
        "nsubj:xsubj" => "nsubj",
        "auxpass" => "aux:pass",
        "aux:ba" => "case",
        "aux:asp" | "aux:modal" | "aux:prtmod" => "aux",
        "neg" | "advmod:dvp" => "advmod",
        "advmod:rcomp" | "compound:vc" => "compound:vv",
        "amod:ordmod" => "amod",
        "compound:nn" => "compound",
        "name" => "flat:name",
        "mark:clf" => "clf",
        "etc" => "discourse",
        "parataxis:prnmod" => "parataxis",
        "nmod:topic" => "dislocated",
        "nmod:assmod" | "nmod:poss" => "nmod",
        "nmod:prep" | "advmod:loc" | "advcl:loc" if token.pos == Pos::Verb && under_clause => {
            "advcl"
        }
        "nmod:prep" | "nmod:tmod" | "nmod:range" | "advmod:loc" | "advcl:loc" => phrase,
        "acl" if token.pos == Pos::Adj && !has_subject(tokens, at) => "amod",
        "acl" => "acl:relcl",
        "amod" if token.pos == Pos::Verb => "acl:relcl",
        "ccomp" if is_clause && !has_subject(tokens, at) => "xcomp",
        "dep" if token.tag == "NT" => phrase,
        "dep" if matches!(token.pos, Pos::Num | Pos::Det) && !under_clause && at < head => "nummod",
        other => other,
    }
    .into();
}

fn has_subject(tokens: &[Token], head: usize) -> bool {
    tokens.iter().any(|token| token.head == Some(head) && token.relation.starts_with("nsubj"))
}

/// The bare noun phrase of a verb that stands last in a stretch of the sentence.
fn argument(tokens: &[Token], verb: usize, stretch: std::ops::Range<usize>) -> Option<usize> {
    stretch.into_iter().rfind(|&at| {
        tokens[at].head == Some(verb)
            && among("nsubj nsubj:pass obj dep dislocated", &tokens[at].relation)
            && matches!(tokens[at].pos, Pos::Noun | Pos::Propn | Pos::Pron)
    })
}

/// In 小偷被警察抓住, word order tells the roles better than the parser's labels do.
fn mark_passive(tokens: &mut [Token], at: usize) {
    let Some(verb) = tokens[at].head.filter(|_| tokens[at].relation == "aux:pass") else { return };
    for (stretch, role) in [(0..at, "nsubj:pass"), (at..verb, "obl:agent")] {
        if let Some(noun) = argument(tokens, verb, stretch) {
            tokens[noun].relation = role.into();
        }
    }
}

/// In 把窗户打开, 把 is the preposition of the noun after it.
fn mark_object(tokens: &mut [Token], at: usize) {
    let Some(verb) = tokens[at].head.filter(|_| tokens[at].tag == "BA") else { return };
    if let Some(noun) = argument(tokens, verb, at + 1..verb) {
        tokens[noun].relation = "obl".into();
        (tokens[at].head, tokens[at].relation) = (Some(noun), "case".into());
    }
}

/// A noun that the parser could not label is the subject of a verb that has none.
fn find_subject(tokens: &mut [Token], verb: usize) {
    if tokens[verb].pos == Pos::Verb && !has_subject(tokens, verb) {
        let unlabelled = argument(tokens, verb, 0..verb).filter(|&at| tokens[at].relation == "dep");
        unlabelled.into_iter().for_each(|at| tokens[at].relation = "nsubj".into());
    }
}

/// The treebank takes 如果, "if", for an adverb, and leaves its clause without a label.
fn subordinate(tokens: &mut [Token], at: usize) {
    let Some(clause) = tokens[at].head.filter(|_| among(SUBORDINATORS, &tokens[at].lemma)) else {
        return;
    };
    tokens[at].relation = "mark".into();
    if among("dep conj", &tokens[clause].relation) {
        tokens[clause].relation = "advcl".into();
    }
}
