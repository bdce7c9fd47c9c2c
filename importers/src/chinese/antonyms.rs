//! A list of opposites, a pair on each line: `冷——热`.

use rte_syntax::rule::RuleRelation;

use super::lines;
use crate::input::{Input, InputError, Line};
use crate::{Importer, Item, Record, Stream, Term, WordRule, stream};

/// `rte import antonyms`
pub const IMPORTER: Importer = Importer {
    name: "antonyms",
    about: "Opposites, a pair on each line, with a dash, a tab or a comma between",
    read: |path, context| read(context.text(path)?.held()),
};

/// Such lists are gathered from the web and name no senses, so they make no proofs.
const CONFIDENCE: f32 = 0.6;

/// In the order in which they are tried, since a phrase may hold the later ones.
const SEPARATORS: [&str; 13] =
    ["—", "―", "─", "–", "--", "\t", "@", ";", ",", "，", "\u{3000}", " ", "-"];

/// What a header calls the second column.
const HEADINGS: [&str; 6] = ["antonym", "antonyms", "opposite", "opposites", "反义词", "反义"];

fn read(mut input: Input) -> Result<Stream<'static>, InputError> {
    let mut lines = lines(&mut input)?.into_iter().peekable();
    lines.next_if(|first| pair(&first.text).is_some_and(|[_, it]| HEADINGS.contains(&&*it.lemma)));
    Ok(stream(move || {
        let Some(Line { number, text }) = lines.next() else { return Ok(None) };
        let expected = || input.error_at(Some(number), "expected two opposites: `冷——热`");
        pair(&text).map(records).ok_or_else(expected).map(Some)
    }))
}

fn records([left, right]: [Term; 2]) -> Vec<Record> {
    if left == right {
        return vec![Record::Skipped("pairs of a word with itself")];
    }
    let rule = |words| Item::Words(WordRule::new(words, RuleRelation::Antonym, CONFIDENCE));
    [[left, right], [right, left]].map(rule).map(Record::Taken).into()
}

fn pair(text: &str) -> Option<[Term; 2]> {
    let separator = SEPARATORS.into_iter().find(|separator| text.contains(separator))?;
    // Dictionaries mark homographs with a digit or a sign: 长1, 长＃.
    let words =
        text.split(separator).map(|word| word.trim_matches(|end: char| !end.is_alphabetic()));
    let term =
        |word: &str| if word.is_ascii() { Term::english(word, None) } else { super::term(word) };
    words.filter(|word| !word.is_empty()).map(term).collect::<Vec<_>>().try_into().ok()
}
