//! Takes out what is not language, and spells punctuation the way the parser learned it.

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::traced::{Edit, Traced};
use super::words::dangles;
use crate::lists::among_any_case;

/// How treebanks and their tokenizers write brackets and quotation marks.
const TREEBANK: [(&str, &str); 10] = [
    ("-LRB-", "("),
    ("-RRB-", ")"),
    ("-LSB-", "["),
    ("-RSB-", "]"),
    ("-LCB-", "{"),
    ("-RCB-", "}"),
    ("`` ", "\""),
    ("``", "\""),
    (" '' ", "\" "),
    ("''", "\""),
];
const INLINE_TAGS: &str = "a abbr b cite code em font i img mark small span strong sub sup u";
const BLOCK_TAGS: &str = "article blockquote body br center details div h1 h2 h3 h4 h5 h6 hr html \
    li ol p section summary table tbody td th thead tr ul";
const EDITORIAL_NOTES: [&str; 5] =
    ["citation needed", "clarification needed", "edit", "sic", "update"];
/// No tag or citation mark is longer, which bounds the search for its end.
const LONGEST_MARK: usize = 300;

/// A block with single spaces between its words. Line breaks stay; a blank line is a sure break.
pub fn clean(block: Traced) -> Traced {
    composed(block.rewritten(letter)).rewritten(markup).rewritten(citation).rewritten(spacing)
}

fn letter(_: &str, rest: &str) -> Edit<'static> {
    let letter = rest.chars().next()?;
    let plain = match letter {
        '-' | '`' | ' ' | '\'' => {
            let begins = |token: &str| {
                rest.get(..token.len()).is_some_and(|start| start.eq_ignore_ascii_case(token))
            };
            let (token, plain) = TREEBANK.iter().find(|(token, _)| begins(token))?;
            return Some((token.len(), plain));
        }
        '\n' | '!'..='~' => return None,
        // A terminal's colour code, as in a copied log.
        '\u{1b}' if rest[1..].starts_with('[') => {
            let code = rest[2..].trim_start_matches(|it: char| it.is_ascii_digit() || it == ';');
            return Some((rest.len() - code.strip_prefix('m').unwrap_or(&rest[1..]).len(), ""));
        }
        '\r' if rest.starts_with("\r\n") => "",
        '\r' | '\u{85}' | '\u{2028}' => "\n",
        '\u{c}' | '\u{2029}' => "\n\n",
        // Soft hyphens, zero-width characters and marks of direction.
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => "",
        '\u{2060}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}' => "",
        '“' | '”' | '„' => "\"",
        '‘' | '’' => "'",
        '‐' | '‑' => "-",
        '…' => "...",
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        _ if letter.is_whitespace() || letter.is_control() => " ",
        _ => return None,
    };
    Some((letter.len_utf8(), plain))
}

/// In Unicode's normal form C.
fn composed(block: Traced) -> Traced {
    let text = block.text();
    if is_nfc(text) {
        return block;
    }
    let bases = text.char_indices().filter(|&(at, letter)| at == 0 || !is_combining_mark(letter));
    let starts = bases.map(|(at, _)| at);
    let ends = starts.clone().skip(1).chain([text.len()]);
    block.respelled(starts.zip(ends).map(|(start, end)| start..end), |at| text[at].nfc().collect())
}

/// What stands between an opening mark at the start of a text and the closing one.
fn enclosed(text: &str, open: char, close: char) -> Option<&str> {
    let inner = text.strip_prefix(open)?;
    let mut letters = inner.char_indices().take(LONGEST_MARK);
    let (end, last) = letters.find(|&(_, letter)| letter == open || letter == close)?;
    (last == close).then(|| &inner[..end])
}

/// Common HTML tags. "a <b and c> d" holds none, since its attributes would have no values.
fn markup(_: &str, rest: &str) -> Edit<'static> {
    let inner = enclosed(rest, '<', '>')?;
    let tag = inner.trim_matches('/').trim_end();
    let (name, attributes) = tag.split_once([' ', '\n']).unwrap_or((tag, "="));
    let (_, replacement) = [(INLINE_TAGS, ""), (BLOCK_TAGS, "\n\n")]
        .into_iter()
        .find(|(tags, _)| attributes.contains('=') && among_any_case(tags, name))?;
    Some((inner.len() + 2, replacement))
}

/// "[1]", "[2, 5-7]", "[^note]", "[citation needed]"; but not "[1999]" or "lies in [1, 5]".
fn citation(before: &str, rest: &str) -> Edit<'static> {
    if let Some(inner) = enclosed(rest, '【', '】').filter(|inner| inner.contains('†')) {
        return Some((inner.len() + "【】".len(), ""));
    }
    let inner = enclosed(rest, '[', ']')?;
    let mark = inner.trim().to_lowercase();
    let kinds = ["note", "nb", "source", "doc", "ref"];
    let numbers = kinds.iter().find_map(|kind| mark.strip_prefix(kind)).unwrap_or(&mark);
    let numbered = numbers.split([',', ';', '-', '–']).map(str::trim).all(|number| {
        number.starts_with(|digit| matches!(digit, '1'..='9'))
            && number.parse::<u16>().is_ok_and(|number| number < 1000)
    });
    let lettered = mark.len() == 1 && before.ends_with(['.', ',', ']']);
    let is_object = || before.ends_with(' ') && dangles(before);
    let cites = numbered && !is_object()
        || lettered
        || mark.starts_with('^')
        || EDITORIAL_NOTES.contains(&mark.as_str());
    let runs_on = rest[inner.len() + 2..].starts_with(char::is_alphanumeric);
    cites.then_some((inner.len() + 2, if runs_on { " " } else { "" }))
}

/// One space for many, and none where only a tokenizer would put one: "it 's ( nearly ) done ."
fn spacing(before: &str, rest: &str) -> Edit<'static> {
    let after = rest.strip_prefix(' ')?.trim_start_matches(' ');
    let length = rest.len() - after.len();
    let alone = |token: &&str| {
        after.get(..token.len()).is_some_and(|start| start.eq_ignore_ascii_case(token))
            && !after[token.len()..].starts_with(char::is_alphanumeric)
    };
    let clitics = ["'s", "n't", "'re", "'ve", "'ll", "'d", "'m"];
    let clings = after.starts_with(['\n', ')', ']'])
        || [",", ".", ";", ":", "!", "?", "%"].iter().chain(&clitics).any(alone)
        || before.ends_with(['\n', '(', '[']);
    if clings { Some((length, "")) } else { (length > 1).then_some((length, " ")) }
}
