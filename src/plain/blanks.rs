//! Variables and quotations, which the parser sees as ordinary stand-ins.

use rte_syntax::chinese::is_han;
use rte_syntax::{EntityKind, Language, Pos, Span, Trait, Tree, Word};

use super::{MAX_BYTES, PlainError, ended};

/// The first of a cast stands for a blank that opens the side.
const CASTS: [[&str; 3]; 5] = [
    ["John", "Mary", "Robert"],
    ["She", "them", "him"],
    ["The company", "the product", "the city"],
    ["Microsoft", "Germany", "Intel"],
    ["The man", "the house", "the woman"],
];
const CHINESE_CASTS: [[&str; 3]; 3] =
    [["中国", "美国", "日本"], ["他", "她", "他们"], ["王明", "李华", "张伟"]];
const BEFORE_A_VERB: [&str; 8] =
    [" do not", " does not", " did not", " doesn't", " didn't", " cannot", " will not", " must"];
const QUOTES: [char; 3] = ['"', '“', '”'];

/// What a stand-in stands for.
#[derive(Clone, Copy)]
pub enum Blank<'a> {
    /// With the entity type that it is limited to, as in `X:ORG`.
    Variable(&'a str, Option<EntityKind>),
    Quoted(&'a str),
}

/// A side as stretches of text, each but the last followed by a blank.
pub struct Blanked<'a> {
    pieces: Vec<(&'a str, Blank<'a>)>,
    end: &'a str,
}

/// A side with a stand-in in each blank.
#[derive(Clone)]
pub struct Filled<'a> {
    pub text: String,
    pub blanks: Vec<(Span, Blank<'a>)>,
}

impl<'a> Blanked<'a> {
    pub fn of(side: &'a str) -> Result<Self, PlainError> {
        if side.len() > MAX_BYTES {
            return Err(PlainError::TooLong);
        }
        let (mut pieces, mut rest, mut at) =
            (Vec::new(), side.trim().trim_end_matches(['.', '。']), 0);
        while let Some(first) = rest[at..].chars().next() {
            let after = &rest[at + first.len_utf8()..];
            let (blank, next) = if QUOTES.contains(&first) {
                quotation(after)?
            } else {
                let word = &rest[at..rest.len() - after_word(first, after).len()];
                let Some(name) = variable_name(word) else {
                    at += word.len();
                    continue;
                };
                if BEFORE_A_VERB.iter().any(|words| rest[..at].trim_end().ends_with(words)) {
                    return Err(PlainError::Verb(name.to_owned()));
                }
                let (kind, next) = entity_kind(&rest[at + word.len()..])?;
                (Blank::Variable(name, kind), next)
            };
            pieces.push((&rest[..at], blank));
            (rest, at) = (next, 0);
        }
        let blanked = Blanked { pieces, end: rest };
        if blanked.has_word() { Ok(blanked) } else { Err(PlainError::NoWord) }
    }

    /// The stretches between the blanks.
    fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.pieces.iter().map(|(text, _)| *text).chain([self.end])
    }

    fn has_word(&self) -> bool {
        self.pieces.iter().any(|(_, blank)| matches!(blank, Blank::Quoted(_)))
            || self.texts().any(|text| text.contains(char::is_alphanumeric))
    }

    pub fn is_chinese(&self) -> bool {
        self.texts().any(|text| text.contains(is_han))
    }

    /// Whether it has no blanks.
    pub fn is_plain(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The words of a side that has no blanks, or is one quotation.
    pub fn term(&self) -> Option<&'a str> {
        match (&self.pieces[..], self.end) {
            ([], words) | (&[("", Blank::Quoted(words))], "") => Some(words.trim()),
            _ => None,
        }
    }

    /// The side as a sentence, once for each cast.
    pub fn fillings(&self) -> impl Iterator<Item = Filled<'a>> {
        let is_chinese = self.is_chinese();
        let casts = if is_chinese { &CHINESE_CASTS[..] } else { &CASTS[..] };
        casts.iter().map(move |[opener, others @ ..]| {
            let (mut text, mut blanks) = (String::new(), Vec::new());
            for (&(before, blank), other) in self.pieces.iter().zip(others.iter().cycle()) {
                text += before;
                let start = text.len() as u32;
                text += if start == 0 { opener } else { other };
                blanks.push((Span { start, end: text.len() as u32 }, blank));
            }
            text += self.end;
            Filled { text: if is_chinese { text + "。" } else { ended(&text) }, blanks }
        })
    }
}

/// The words up to the closing mark, and the text after that.
fn quotation(rest: &str) -> Result<(Blank<'_>, &str), PlainError> {
    let (words, after) = rest.split_once(QUOTES).ok_or(PlainError::Quote)?;
    let has_word = words.contains(char::is_alphanumeric);
    has_word.then_some((Blank::Quoted(words), after)).ok_or(PlainError::EmptyQuote)
}

/// The text after the word or the sign that begins with `first`. "X-ray" is one word, "X's" is not.
fn after_word(first: char, rest: &str) -> &str {
    let in_word =
        |letter: char| letter.is_alphanumeric() && !is_han(letter) || "-_".contains(letter);
    if in_word(first) || first == '?' { rest.trim_start_matches(in_word) } else { rest }
}

fn variable_name(word: &str) -> Option<&str> {
    let letter = ["X", "Y", "Z"].into_iter().find(|name| name.eq_ignore_ascii_case(word));
    letter.or((word.starts_with('?') && word.len() > 1).then_some(word))
}

/// The type that may follow a variable, and the text after it.
fn entity_kind(rest: &str) -> Result<(Option<EntityKind>, &str), PlainError> {
    let typed = rest.strip_prefix(':').unwrap_or_default();
    let after =
        typed.trim_start_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '_');
    match &typed[..typed.len() - after.len()] {
        "" => Ok((None, rest)),
        name => Ok((Some(name.parse().map_err(|_| PlainError::Kind(name.to_owned()))?), after)),
    }
}

impl<'a> Filled<'a> {
    /// The blank that a word fills, after [`Filled::name_blanks`].
    pub fn blank(&self, word: &Word) -> Option<Blank<'a>> {
        let own = self.blanks.iter().find(|(span, _)| *span == word.span && word.pos == Pos::Propn);
        own.map(|(_, blank)| *blank)
    }

    /// Makes each stand-in a bare name, so that every cast is canonised alike. None if the parser
    /// did not take each for a noun phrase.
    pub fn name_blanks(&self, mut tree: Tree) -> Option<Tree> {
        let mut named = 0;
        tree.edit_words(&mut |word| {
            let is_head = |span: &Span| span.start <= word.span.start && span.end == word.span.end;
            let span = self.blanks.iter().map(|(span, _)| *span).find(is_head);
            if let Some(span) =
                span.filter(|_| matches!(word.pos, Pos::Noun | Pos::Propn | Pos::Pron))
            {
                *word = Word { span, traits: Trait::Name.into(), ..Word::new("", Pos::Propn) };
                named += 1;
            }
        });
        // In "X's purchase", the ending is not "is".
        let is_glued = |word: &Word| {
            word.language() == Language::English
                && self.blanks.iter().any(|(span, _)| span.end == word.span.start)
        };
        (named == self.blanks.len() && !tree.words().any(is_glued)).then_some(tree)
    }
}
