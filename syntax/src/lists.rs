//! Short lists of words, each written as one string with single spaces.

/// Whether a word is in a list.
pub fn among(list: &str, word: &str) -> bool {
    list.contains(word) && list.split(' ').any(|own| own == word)
}

/// Whether a word is in a list, in any letter case.
pub fn among_any_case(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own.eq_ignore_ascii_case(word))
}
