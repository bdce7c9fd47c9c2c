//! The Chinese Open Wordnet: Chinese words for the synsets of WordNet 3.0, in the `.tab` format of
//! the Open Multilingual Wordnet. Its hierarchy is that of the starter lexicon.

use std::collections::BTreeMap;
use std::path::Path;

use super::{lines, shared_out, synset};
use crate::input::{InputError, Line};
use crate::wordnet::synset_number;
use crate::{Context, Importer, Stream, Synset};

/// What `rte import wordnet` does with a `.tab` file. It is a source of its own, so that English
/// keeps its WordNet.
pub const IMPORTER: Importer =
    Importer { name: "wordnet-zh", about: "The Chinese Open Wordnet", read };

/// Debian corrects a few lines of WordNet 3.0, which moves later verbs by 18 bytes and adjectives
/// by 1. No line is this short, so an offset still names one synset.
const MAX_SHIFT: u32 = 24;

/// Its words translate English senses, and two translations of one are not always synonyms.
const CERTAINTY: f32 = 0.5;

/// Whether the name is that of such a file, compressed or not.
pub(crate) fn is_named(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split('.').skip(1).any(|ending| ending == "tab")
}

fn read<'a>(path: &Path, context: &'a dyn Context) -> Result<Stream<'a>, InputError> {
    let mut input = context.text(path)?.held();
    let lines = lines(&mut input)?;
    let wordless = |english: Synset| (english.number, Synset { senses: Vec::new(), ..english });
    let mut hierarchy: BTreeMap<_, _> = context.starter()?.into_iter().map(wordless).collect();
    for Line { number, text } in &lines {
        let fault = |cause| input.error_at(Some(*number), cause);
        let Some((key, word)) = lemma(text).map_err(fault)? else { continue };
        let found = locate(key, &hierarchy).and_then(|number| hierarchy.get_mut(&number));
        let found =
            found.ok_or_else(|| fault(format!("`{key:.20}` is no synset of WordNet 3.0")))?;
        found.senses.extend(synset(found.number, [word.as_str()], Vec::new()).senses);
    }
    Ok(shared_out(reached(hierarchy), CERTAINTY))
}

/// A line's synset and word; none for a definition or an example.
fn lemma(text: &str) -> Result<Option<(&str, String)>, String> {
    let fields: Vec<_> = text.split('\t').map(str::trim).collect();
    let [key, kind, word, ..] = fields[..] else {
        return Err("expected a synset, `cmn:lemma` and a word, with tabs between".into());
    };
    let (language, kind) = kind.split_once(':').unwrap_or(("cmn", kind));
    if !["cmn", "qcn", "zho"].iter().any(|code| code.eq_ignore_ascii_case(language)) {
        return Err(format!("the language is `{language:.20}`, and only Chinese is read"));
    }
    // The particle of `美丽+的` is a word of its own in a sentence.
    let stem = word.strip_suffix("+的").or(word.strip_suffix("+地")).unwrap_or(word);
    Ok(kind.eq_ignore_ascii_case("lemma").then(|| (key, stem.replace('+', ""))))
}

/// The number of the synset that `02131777-v` names.
fn locate(key: &str, hierarchy: &BTreeMap<u32, Synset>) -> Option<u32> {
    let (offset, letter) = key.split_once('-')?;
    let (offset, letter) = (offset.parse::<u32>().ok()?, letter.to_lowercase());
    let shifted = (offset..offset.checked_add(MAX_SHIFT)?).map(|at| synset_number(at, &letter));
    shifted.flatten().find(|number| hierarchy.contains_key(number))
}

/// The synsets that have a Chinese word, and those that their links lead to.
fn reached(mut hierarchy: BTreeMap<u32, Synset>) -> Vec<Synset> {
    let worded = hierarchy.values().filter(|synset| !synset.senses.is_empty());
    let (mut pending, mut kept) = (Vec::from_iter(worded.map(|synset| synset.number)), Vec::new());
    while let Some(number) = pending.pop() {
        if let Some(synset) = hierarchy.remove(&number) {
            pending.extend(synset.links.iter().map(|link| link.synset));
            kept.push(synset);
        }
    }
    kept
}
