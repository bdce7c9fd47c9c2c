//! Tongyici Cilin, extended: lines of words under a code of five levels, such as `Aa01A01=`.

use std::collections::BTreeMap;

use super::{hypernym, lines, shared_out, synset};
use crate::input::{Input, InputError, Line};
use crate::{Concept, Importer, Stream};

/// `rte import cilin`
pub const IMPORTER: Importer = Importer {
    name: "cilin",
    about: "The extended Tongyici Cilin, a Chinese thesaurus",
    read: |path, context| read(context.text(path)?.held()),
};

/// Where each level of a code ends.
const LEVELS: [usize; 5] = [1, 2, 4, 5, 7];

/// A thesaurus groups words more loosely than a wordnet, so only a word of one sense gives rules
/// that are sure enough for a proof.
const CERTAINTY: f32 = 0.5;

// The constants of Tian and Zhao (2010).
const UNRELATED: f32 = 0.1;
const BY_LEVELS_SHARED: [f32; 4] = [0.65, 0.8, 0.9, 0.96];
const OF_A_KIND: f32 = 0.5;

/// A synset's number ends with how many branches its parent has and which of them it is, a byte
/// each, since the measure needs both. No level of a code has more than 100.
fn number(serial: usize, branches: usize, branch: usize) -> u32 {
    (serial << 16 | branches << 8 | branch) as u32
}

/// The words of a `#` line are of one kind but no synonyms, so each has a synset, from this number.
const FIRST_LONE_WORD: u32 = 1 << 31;

fn read(mut input: Input) -> Result<Stream<'static>, InputError> {
    let lines = lines(&mut input)?;
    let mut entries = Vec::new();
    let mut children = BTreeMap::<&str, Vec<&str>>::new();
    for Line { number: line, text } in &lines {
        let fault =
            || input.error_at(Some(*line), "expected a code and words: `Aa01A02= 人类 生人`");
        let (code, are_synonyms, words) = entry(text).ok_or_else(fault)?;
        for (above, own) in [0].into_iter().chain(LEVELS).zip(LEVELS) {
            children.entry(&code[..above]).or_default().push(&code[..own]);
        }
        entries.push((code, are_synonyms, words));
    }
    if children.len() > (FIRST_LONE_WORD >> 16) as usize {
        return Err(input.error_at(None, "it has more than 32,768 categories"));
    }

    let (mut numbers, mut synsets) = (BTreeMap::new(), Vec::new());
    for (serial, (parent, mut branches)) in children.into_iter().enumerate() {
        branches.sort_unstable();
        branches.dedup();
        for (branch, &code) in branches.iter().enumerate() {
            let own = number(serial, branches.len(), branch);
            let above = numbers.get(parent).copied().map(hypernym);
            synsets.push(synset(own, [], Vec::from_iter(above)));
            numbers.insert(code, own);
        }
    }
    let mut lone_numbers = FIRST_LONE_WORD..;
    for (code, are_synonyms, words) in entries {
        if are_synonyms {
            synsets.push(synset(numbers[code], words, Vec::new()));
        } else {
            let lone = |(word, own)| synset(own, [word], vec![hypernym(numbers[code])]);
            synsets.extend(words.into_iter().zip(&mut lone_numbers).map(lone));
        }
    }
    Ok(shared_out(synsets, CERTAINTY))
}

/// A line's code, whether its words are synonyms, and the words.
fn entry(text: &str) -> Option<(&str, bool, Vec<&str>)> {
    let (code, rest) = text.split_at_checked(LEVELS[4])?;
    let shape = code.bytes().map(|byte| match byte {
        b'A'..=b'Z' => b'A',
        b'a'..=b'z' => b'a',
        b'0'..=b'9' => b'0',
        other => other,
    });
    let words = rest.strip_prefix(['=', '#', '@'])?;
    let words = words.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';'));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    (shape.eq(*b"Aa00A00") && !words.is_empty()).then_some((code, !rest.starts_with('#'), words))
}

/// The measure of Tian and Zhao: by the level at which two codes part, how many branches there
/// are at that point, and how far apart the two lie among them.
pub fn similarity(a: &Concept, b: &Concept) -> f32 {
    let Some((up, down)) = a.meeting(b) else { return UNRELATED };
    let branch =
        |concept: &Concept, up: u8| concept.lineage.get(usize::from(up.checked_sub(1)?)).copied();
    let Some(((ours, _), (theirs, _))) = branch(a, up).zip(branch(b, down)) else { return 1.0 };
    let Some(weight) = BY_LEVELS_SHARED.get(a.lineage.len() - usize::from(up) - 1) else {
        return OF_A_KIND;
    };
    let (branches, apart) = (f32::from((ours >> 8) as u8), ours.abs_diff(theirs) as f32);
    weight * branches.to_radians().cos() * (branches - apart + 1.0) / branches
}
