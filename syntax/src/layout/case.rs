//! Restores the case of a sentence in capitals or in lower case, by which the parser knows names.

use std::io;
use std::sync::LazyLock;

use flate2::read::GzDecoder;
use rustc_hash::FxHashSet;

use super::traced::Traced;
use crate::lists::among_any_case;

/// The nouns, verbs, adjectives and adverbs that WordNet writes in lower case.
static CONTENT_WORDS: LazyLock<String> = LazyLock::new(|| {
    io::read_to_string(GzDecoder::new(&include_bytes!("common_words.gz")[..]))
        .expect("the embedded list is whole")
});
const FUNCTION_WORDS: &str = "\
    against albeit although amid amidst among amongst an and anybody anyone anything at because \
    beside cannot could de did does during else etc everybody everyone everything for from he her \
    hers herself him himself his how if into it its itself me my myself nor of oneself onto or ought \
    our ours ourselves per shall she should since something than that the their theirs them \
    themselves these they this those to toward towards unless until upon us versus via vs we what \
    when whenever where whereas whereby wherein whether which whichever whilst who whoever whom \
    whose with without would you your yours yourself yourselves";
static COMMON: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| CONTENT_WORDS.split(' ').chain(FUNCTION_WORDS.split(' ')).collect());
const INFLECTIONS: [(&str, &str); 8] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("men", "man"),
    ("er", ""),
    ("er", "e"),
    ("est", ""),
    ("est", "e"),
];

/// A sentence of several words in one case gets a capital at its start and on each unknown word.
pub fn recased(sentence: Traced) -> Traced {
    let text = sentence.text();
    let worded = text.split(' ').filter(|word| word.contains(char::is_alphabetic));
    if text.contains(char::is_lowercase) && text.contains(char::is_uppercase) || worded.count() < 2
    {
        return sentence;
    }
    let letters = text.char_indices().filter(|(_, letter)| letter.is_alphabetic());
    let letters = letters.map(|(at, letter)| at..at + letter.len_utf8());
    let mut capitals_end = 0;
    sentence.respelled(letters, |letter| {
        let (before, rest) = text.split_at(letter.start);
        if !before.ends_with(char::is_alphanumeric) {
            capitals_end = letter.start + capitals(before, rest);
        }
        let upper = letter.start < capitals_end;
        if upper { text[letter].to_uppercase() } else { text[letter].to_lowercase() }
    })
}

/// How many bytes of the word that `rest` begins with are capitals.
fn capitals(before: &str, rest: &str) -> usize {
    let (word, after) =
        rest.split_at(rest.find(|it| !char::is_alphabetic(it)).unwrap_or(rest.len()));
    let spaced = before.strip_suffix(' ').unwrap_or_default();
    let previous = || spaced.rsplit(' ').next().unwrap_or_default();
    if among_any_case("uk un eu usa", word)
        || among_any_case("us", word) && among_any_case("the a", previous())
    {
        return word.len();
    }
    let is_clitic =
        before.strip_suffix('\'').is_some_and(|host| host.ends_with(char::is_alphanumeric));
    let is_initial = word.len() == 1 && (after.starts_with('.') || among_any_case("i", word));
    let is_name =
        !after.starts_with("'t") && !after.starts_with("'T") && !is_common(&word.to_lowercase());
    usize::from(matches!(before, "" | "\"" | "(") || !is_clitic && (is_initial || is_name))
}

fn is_common(word: &str) -> bool {
    let inflects = |(ending, stem): (&str, &str)| {
        word.strip_suffix(ending).is_some_and(|root| COMMON.contains(&*format!("{root}{stem}")))
    };
    word.len() == 1
        || COMMON.contains(word)
        || ["ed", "ing", "ly"].iter().any(|ending| word.len() > 3 && word.ends_with(ending))
        || INFLECTIONS.into_iter().any(inflects)
}
