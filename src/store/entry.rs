//! What is cached of a lemma: enough to tell, without SQL, that no rule joins it to another.

use rte_importers::{Concept, Sense, Term};
use rte_syntax::rule::{Frames, RuleRelation};
use rusqlite::Connection;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use ustr::Ustr;

use super::generation::Sources;
use super::paths::{self, Path};
use super::summary::Summary;
use super::{Fault, column};

/// A sense that is rarer than this says nothing of what a word is like.
const MIN_SHARE: f32 = 0.1;

/// A lemma under all its parts of speech. It belongs to the generation that it came from.
#[derive(Debug, Default)]
pub struct Entry {
    pub(super) lemma: Ustr,
    pub(super) words: SmallVec<[(u32, Term); 2]>,
    pub(super) meanings: Vec<Meaning>,
    /// The right sides of its words' rules.
    lists: Vec<List>,
    /// The synsets that its paths lead to.
    synsets: FxHashSet<i64>,
    /// The synsets of its likelier senses and above them, in order, each with its distance.
    lineage: Vec<(i64, u8)>,
}

/// The right sides of the rules that one part has for one word.
#[derive(Debug)]
pub(super) struct List {
    pub part: i64,
    pub word: (u32, Term),
    /// In order; none if they are too many to list.
    rights: Option<Vec<u32>>,
}

/// One sense of a lemma.
#[derive(Debug)]
pub(super) struct Meaning {
    pub synset: i64,
    pub sense: Sense,
    /// Where it leads, its own synset included.
    pub paths: Vec<Path>,
}

/// The shipped weights know counts of senses and distances on WordNet's scale. Chinese lexicons
/// have other scales, and the Chinese weights were fitted without any.
fn is_english(sense: &Sense) -> bool {
    sense.term.language == "en"
}

impl Meaning {
    pub fn concept(&self) -> Concept {
        let lineage = self.paths.iter().filter_map(|path| Some((path.synset, path.height()?)));
        let similar = self.paths.iter().filter(|path| path.relation == RuleRelation::Similar);
        Concept { lineage: lineage.collect(), similar: similar.map(|path| path.synset).collect() }
    }
}

impl Entry {
    /// Whether the lemma has no sense, and anchors neither side of any rule.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// How many English senses it has; common words have many.
    pub(crate) fn senses(&self) -> usize {
        self.meanings.iter().filter(|meaning| is_english(&meaning.sense)).count()
    }

    /// The fewest hypernym links between an English sense of this lemma and one of the other, up and down
    /// again: 0 for synonyms, 2 for sisters such as "violin" and "cello".
    pub(crate) fn distance(&self, other: &Entry) -> Option<u8> {
        let meeting = |&(synset, up): &(i64, u8)| {
            let at = other.lineage.binary_search_by_key(&synset, |(id, _)| *id).ok()?;
            Some(up.saturating_add(other.lineage[at].1))
        };
        self.lineage.iter().filter_map(meeting).min()
    }

    /// False if certainly no rule leads from this lemma to the other.
    #[inline]
    pub(super) fn may_reach(&self, right: &Entry) -> bool {
        right.words.iter().any(|&(word, _)| self.lists_with(word).next().is_some())
            || right.meanings.iter().any(|meaning| self.synsets.contains(&meaning.synset))
    }

    /// The lists in which a word rule or template may lead to the word.
    #[inline]
    pub(super) fn lists_with(&self, word: u32) -> impl Iterator<Item = &List> {
        let has = move |rights: &Vec<u32>| rights.binary_search(&word).is_ok();
        self.lists.iter().filter(move |list| list.rights.as_ref().is_none_or(has))
    }

    pub(super) fn bytes(&self) -> usize {
        let paths = self.meanings.iter().map(|meaning| meaning.paths.capacity()).sum::<usize>();
        let rights = self.lists.iter().filter_map(|list| list.rights.as_ref());
        size_of::<Entry>()
            + self.meanings.capacity() * size_of::<Meaning>()
            + paths * size_of::<Path>()
            + self.lists.capacity() * size_of::<List>()
            + rights.map(Vec::capacity).sum::<usize>() * size_of::<u32>()
            + (self.synsets.capacity() * 4 / 3 + 2 * self.lineage.capacity()) * size_of::<i64>()
    }

    pub(super) fn load(db: &Connection, sources: &Sources, lemma: Ustr) -> Result<Entry, Fault> {
        let mut entry = Entry { lemma, ..Entry::default() };
        let mut summaries = db.prepare_cached(
            "SELECT summaries.id & 0xffffffff, words.id, lemma, pos, language, summary
             FROM words JOIN summaries
                 ON summaries.id BETWEEN words.id << 32 AND words.id << 32 | 0xffffffff
             WHERE lemma = ?",
        )?;
        let mut rows = summaries.query([lemma.as_str()])?;
        while let Some(row) = rows.next()? {
            let part = row.get(0)?;
            if sources.contains_key(&part) {
                entry.add(part, (row.get(1)?, column::term(row, 2)?), column::packed(row, 5)?);
            }
        }
        entry.words.dedup();
        entry.index_paths();
        Ok(entry)
    }

    fn add(&mut self, part: i64, (word, term): (u32, Term), summary: Summary) {
        self.words.push((word, term));
        let (rights, senses) = summary.unpack();
        if !rights.as_ref().is_some_and(Vec::is_empty) {
            self.lists.push(List { part, word: (word, term), rights });
        }
        self.meanings.extend(senses.into_iter().map(|sense| Meaning {
            synset: paths::synset_id(part, sense.synset),
            sense: Sense {
                term,
                share: column::to_probability(sense.share),
                frames: Frames::from_repr_truncated(sense.frames),
            },
            paths: sense.paths,
        }));
    }

    fn index_paths(&mut self) {
        self.synsets.reserve(self.meanings.iter().map(|meaning| meaning.paths.len()).sum());
        for Meaning { synset, paths, sense } in &self.meanings {
            let end = |path: &Path| paths::beside(*synset, path.synset);
            self.synsets.extend(paths.iter().map(end));
            if sense.share >= MIN_SHARE && is_english(sense) {
                let above = paths.iter().filter_map(|path| Some((end(path), path.height()?)));
                self.lineage.extend(above);
            }
        }
        self.lineage.sort_unstable();
        self.lineage.dedup_by_key(|(synset, _)| *synset);
    }
}
