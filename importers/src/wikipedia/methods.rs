//! The four methods, and how far each is believed.

use std::collections::{BTreeMap, VecDeque};

use rte_syntax::rule::RuleRelation;

use super::definition::Class;
use super::name::{self, Name, is_small};
use super::page::{self, Entry};
use super::wikitext::{Link, page_name};
use crate::input::InputError;
use crate::sorted::{Row, Sorted};
use crate::{Context, Item, Record, WordRule};

// A proof needs 0.5 of an instance, a hypernym or a synonym, and 0.55 of an entailment.
const INSTANCE: f32 = 0.8;
/// An article defines one sense of a common noun, which usually has others.
const HYPERNYM: f32 = 0.6;
/// A parenthesis says that the bare title is ambiguous, so these are doubted further.
const QUALIFIED_NAME: f32 = 0.7;
const QUALIFIED_NOUN: f32 = 0.6;
const SYNONYM: f32 = 0.8;
const SIMILAR: f32 = 0.5;
/// For an anchor that always means one page: even then it may only point towards it.
const LINK: f32 = 0.5;
/// What is left of a confidence for each doubt, which is too little for a proof.
const DOUBT: f32 = 0.5;

/// A single link is often a turn of phrase.
const MIN_LINKS: u32 = 2;
/// "Lee" is Lee County only among counties, and a few links do not show what else it is.
const MIN_LINKS_OF_PART: u32 = 10;
const MIN_SHARE: f32 = 0.2;
/// Further targets of one anchor only count towards its total.
const MAX_TARGETS: usize = 10_000;
/// A longer chain of redirects is taken for a loop.
const MAX_HOPS: usize = 8;

/// The article that a title leads to.
struct Destination {
    title: String,
    name: Name,
    /// Whether every redirect on the way is marked as another name.
    is_synonym: bool,
}

/// Walks the pages and then the links.
pub struct Tables<'a> {
    context: &'a dyn Context,
    pages: Sorted<Entry>,
    links: Sorted<u32>,
    found: VecDeque<Record>,
}

impl<'a> Tables<'a> {
    pub fn new(pages: Sorted<Entry>, links: Sorted<u32>, context: &'a dyn Context) -> Self {
        Tables { context, pages, links, found: VecDeque::new() }
    }

    pub fn next_record(&mut self) -> Result<Option<Record>, InputError> {
        while self.found.is_empty() {
            if let Some((title, entry)) = self.pages.advance()? {
                let title = String::from_utf8_lossy(&title);
                match entry {
                    Entry::Article { name, classes } => self.article(&title, name, classes)?,
                    Entry::Redirect { .. } => self.redirect(&title)?,
                    Entry::Other => {}
                }
            } else if let Some(first) = self.links.advance()? {
                self.anchor(first)?;
            } else {
                break;
            }
        }
        Ok(self.found.pop_front())
    }

    fn article(&mut self, title: &str, name: Name, classes: Vec<Class>) -> Result<(), InputError> {
        if !name.is_usable() {
            self.found.push_back(Record::Skipped("articles whose title is no name or short noun"));
            return Ok(());
        }
        let name = self.checked(name, title)?;
        let (relation, confidence) = match name.is_proper {
            true => (RuleRelation::Instance, INSTANCE),
            false => (RuleRelation::Hypernym, HYPERNYM),
        };
        for class in classes {
            let confidence = if class.is_sure { confidence } else { confidence * DOUBT };
            for noun in class.nouns(self.context)? {
                self.add([&name, &Name::new(&noun, false)], relation, confidence);
            }
        }
        if let Some(noun) = name::qualifier(title) {
            // After a common noun stands its field as often as its class: "Graph (mathematics)".
            let (relation, confidence) = match name.is_proper {
                true => (RuleRelation::Instance, QUALIFIED_NAME),
                false => (RuleRelation::Similar, QUALIFIED_NOUN),
            };
            self.add([&name, &Name::new(noun, false)], relation, confidence);
        }
        Ok(())
    }

    fn redirect(&mut self, title: &str) -> Result<(), InputError> {
        let Some(end) = self.resolve(title, !name::ends_small(title))? else {
            self.found.push_back(Record::Skipped("redirects that lead to no article"));
            return Ok(());
        };
        let alias = self.checked(Name::new(title, end.name.is_proper), &end.title)?;
        let name = self.checked(end.name, &end.title)?;
        let (relation, confidence) = match end.is_synonym {
            true => (RuleRelation::Synonym, SYNONYM),
            false => (RuleRelation::Similar, SIMILAR),
        };
        self.add([&alias, &name], relation, confidence);
        self.add([&name, &alias], relation, confidence);
        if self.found.is_empty() {
            self.found.push_back(Record::Skipped("redirects that add no name or short noun"));
        }
        Ok(())
    }

    /// Takes all the links with one anchor, in any letter case.
    fn anchor(&mut self, first: Row<u32>) -> Result<(), InputError> {
        let group = |key: &[u8]| Link::group(&String::from_utf8_lossy(key)).to_owned();
        let (anchor, mut total) = (group(&first.0), first.1);
        let mut rows = vec![first];
        while let Some(row) = self.links.advance_if(|key| group(key) == anchor)? {
            total = total.saturating_add(row.1);
            rows.extend((rows.len() < MAX_TARGETS).then_some(row));
        }
        if total < MIN_LINKS {
            return Ok(());
        }
        let mut meanings = BTreeMap::new();
        for (key, count) in rows {
            let Link { anchor, target } = Link::from_key(&String::from_utf8_lossy(&key));
            let words = Name::new(&anchor, false);
            if !words.is_usable() && is_small(&anchor) || words.repeats(&target) {
                continue;
            }
            // "The state" is Alaska only where it stands.
            let end = self
                .resolve(&target, !is_small(&anchor))?
                .filter(|end| !(end.name.is_proper && is_small(&anchor)));
            if let Some(Destination { title, name, .. }) = end {
                let anchor = Name::new(&anchor, name.is_proper);
                let (_, sum) = meanings.entry(title).or_insert(([anchor, name], 0));
                *sum = count.saturating_add(*sum);
            }
        }
        for ([anchor, name], count) in meanings.into_values() {
            // One unseen link to somewhere else keeps a rare anchor from being certain.
            let share = count as f32 / (total as f32 + 1.0);
            let least = if anchor.is_part_of(&name) { MIN_LINKS_OF_PART } else { MIN_LINKS };
            if count >= least && share >= MIN_SHARE {
                self.add([&anchor, &name], RuleRelation::Entailment, LINK * share);
            }
        }
        Ok(())
    }

    /// A dump may be one part of many. An article that it lacks is judged by its title, and where
    /// that is one word, by whether what leads to it `looks_proper`.
    fn resolve(
        &mut self,
        title: &str,
        looks_proper: bool,
    ) -> Result<Option<Destination>, InputError> {
        let (mut title, mut all_synonyms) = (title.to_owned(), true);
        for _ in 0..=MAX_HOPS {
            match self.pages.get(&title)? {
                Some(Entry::Article { name, .. }) => {
                    return Ok(Some(Destination { title, name, is_synonym: all_synonyms }));
                }
                Some(Entry::Redirect { target, is_synonym }) => {
                    title = target;
                    all_synonyms &= is_synonym;
                }
                None if page::may_be_article(&title) => {
                    let is_phrase = name::split(&title).0.contains(' ');
                    let is_proper =
                        if is_phrase { !name::ends_small(&title) } else { looks_proper };
                    let name = Name { is_ambiguous: true, ..Name::new(&title, is_proper) };
                    return Ok(Some(Destination { title, name, is_synonym: all_synonyms }));
                }
                Some(Entry::Other) | None => break,
            }
        }
        Ok(None)
    }

    /// Rules ignore letter case, so "AIR" is ambiguous where "Air" is another page than its own.
    fn checked(&mut self, name: Name, article: &str) -> Result<Name, InputError> {
        let plain = page_name(&name.words.to_lowercase());
        let is_taken = plain != article
            && self.pages.get(&plain)?.is_some()
            && self.resolve(&plain, false)?.is_none_or(|end| end.title != article);
        Ok(Name { is_ambiguous: name.is_ambiguous || is_taken, ..name })
    }

    fn add(&mut self, sides: [&Name; 2], relation: RuleRelation, strength: f32) {
        let [left, right] = sides;
        if !left.is_usable() || !right.is_usable() || left.repeats(&right.words) {
            return;
        }
        let confidence =
            strength * if left.is_ambiguous || right.is_ambiguous { DOUBT } else { 1.0 };
        let (left, right) = (left.term(), right.term());
        if left.lemma != right.lemma {
            let rule = WordRule::new([left, right], relation, confidence);
            self.found.push_back(Record::Taken(Item::Words(rule)));
        }
    }
}
