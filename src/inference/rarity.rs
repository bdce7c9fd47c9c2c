//! How surprising it is to find a word in a sentence.

use std::io;
use std::sync::LazyLock;

use flate2::read::GzDecoder;
use rte_syntax::{Language, Word};
use rustc_hash::FxHashMap;

/// The rarity of a word that is not listed, and the most that any has.
pub const RAREST: u32 = 16;
/// That of a small number or a year. Other amounts and dates are as rare as any word.
const SHORT_NUMBER: u32 = 9;
/// No Chinese words are listed, but the longer ones are the rarer.
const PER_CHARACTER: u32 = 5;

/// Line N has the lemmas that about one sentence in 2^N has. `bench/word_frequencies.py` counts.
static LINES: LazyLock<String> = LazyLock::new(|| {
    io::read_to_string(GzDecoder::new(&include_bytes!("frequencies.gz")[..]))
        .expect("the embedded list is whole")
});
static LISTED: LazyLock<FxHashMap<&str, u32>> = LazyLock::new(|| {
    let lines = LINES.lines().zip(0..);
    lines.flat_map(|(line, bits)| line.split(' ').map(move |lemma| (lemma, bits))).collect()
});

/// In bits: about one sentence in two to this power has the word.
pub fn of(word: &Word) -> u32 {
    let lemma = word.lemma.as_str();
    let bits = match word.language() {
        _ if word.value.is_some() && lemma.len() <= 4 => SHORT_NUMBER,
        _ if word.value.is_some() => RAREST,
        Language::Chinese => PER_CHARACTER * lemma.chars().count() as u32,
        Language::English => lemma.split([' ', '-']).map(of_spelling).max().unwrap_or(RAREST),
    };
    bits.min(RAREST)
}

/// That of one English word.
pub fn of_spelling(lemma: &str) -> u32 {
    LISTED.get(lemma).copied().unwrap_or(RAREST)
}
