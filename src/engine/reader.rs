//! Reads texts: lays them out, parses their pieces in parallel, and remembers what it has read.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lru::LruCache;
use rayon::prelude::*;
use rte_syntax::{Document, Layout, Parser, Sentence};
use xxhash_rust::xxh3::xxh3_128;

use super::Reading;
use super::languages::Parsers;
use crate::store::Cache;

/// Texts are parsed in groups of about this size: enough to fill the network's batches.
const GROUP_BYTES: usize = 6_000;
/// The pieces of a long document are shared out between threads in groups of this size.
const SHARE_BYTES: usize = 2 * GROUP_BYTES;
/// A shorter text is quickly read again from the cache on disk.
const LONG_BYTES: usize = 2_000;
/// The bound on the readings that are kept in memory.
const RECENT_BYTES: usize = 96 << 20;

/// A text to read.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub text: &'a str,
    /// Whether it may well come again, as a passage does and a hypothesis does not.
    pub recurs: bool,
}

pub(super) struct Reader {
    pub parsers: Parsers,
    with_coreference: bool,
    recent: Mutex<Recent>,
}

/// The long texts that were read last, by their hashes.
struct Recent {
    readings: LruCache<u128, Arc<Reading>>,
    bytes: usize,
}

impl Reader {
    pub fn new(parsers: Parsers, with_coreference: bool) -> Reader {
        let recent = Mutex::new(Recent { readings: LruCache::unbounded(), bytes: 0 });
        Reader { parsers, with_coreference, recent }
    }

    pub fn read_parsed(&self, document: Document) -> Reading {
        // Another parser may know a language that is not read from raw text.
        let language = self.parsers.language(&document.text).unwrap_or_default();
        Reading::new(document.text, Ok(language), None, document.sentences, self.with_coreference)
    }

    /// Like [`Reader::read`], but a long text that was read lately is not read again.
    pub fn recall_or_read(&self, requests: &[Request], cache: Option<&Cache>) -> Vec<Arc<Reading>> {
        let key = |request: &Request| {
            (request.recurs && request.text.len() >= LONG_BYTES)
                .then(|| xxh3_128(request.text.as_bytes()))
        };
        let keys: Vec<_> = requests.iter().map(key).collect();
        let recall = |key: &Option<u128>| self.recent().readings.get(key.as_ref()?).cloned();
        let known: Vec<_> = keys.iter().map(recall).collect();
        let unknown = requests.iter().zip(&known).filter(|(_, known)| known.is_none());
        let unknown: Vec<_> = unknown.map(|(request, _)| *request).collect();
        let mut read = self.read(&unknown, cache).into_iter().map(Arc::new);
        let readings = known.into_iter().zip(keys).filter_map(|(known, key)| {
            known.or_else(|| {
                let reading = read.next()?;
                key.inspect(|&key| self.recent().keep(key, reading.clone()));
                Some(reading)
            })
        });
        readings.collect()
    }

    /// Reads texts in parallel, and keeps their order.
    pub fn read(&self, requests: &[Request], cache: Option<&Cache>) -> Vec<Reading> {
        let groups = groups(requests, GROUP_BYTES, |request| request.text.len());
        groups.par_iter().with_max_len(1).flat_map_iter(|it| self.read_group(it, cache)).collect()
    }

    fn read_group(&self, requests: &[Request], cache: Option<&Cache>) -> Vec<Reading> {
        let chosen: Vec<_> = requests.iter().map(|it| self.parsers.choose(it.text)).collect();
        let mut parsed = vec![(None, Vec::new()); requests.len()];
        let mut parsers: Vec<&Parser> = chosen.iter().flatten().map(|&(_, it)| it).collect();
        parsers.sort_by_key(|parser| parser.id());
        parsers.dedup_by_key(|parser| parser.id());
        for parser in parsers {
            let is_own =
                |&at: &usize| matches!(chosen[at], Ok((_, own)) if own.id() == parser.id());
            let places: Vec<_> = (0..requests.len()).filter(is_own).collect();
            let own: Vec<_> = places.iter().map(|&at| requests[at]).collect();
            for (at, (layout, sentences)) in places.into_iter().zip(parse(parser, &own, cache)) {
                parsed[at] = (Some(layout), sentences);
            }
        }
        let texts = requests.iter().zip(chosen).zip(parsed);
        let readings = texts.map(|((request, chosen), (layout, sentences))| {
            let (text, language) = (request.text.to_owned(), chosen.map(|(language, _)| language));
            Reading::new(text, language, layout, sentences, self.with_coreference)
        });
        readings.collect()
    }

    fn recent(&self) -> MutexGuard<'_, Recent> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recent {
    /// The latest reading stays even if it is over the bound: it is the dearest to make again.
    fn keep(&mut self, key: u128, reading: Arc<Reading>) {
        self.bytes += reading.bytes();
        self.bytes -= self.readings.put(key, reading).map_or(0, |old| old.bytes());
        while self.bytes > RECENT_BYTES && self.readings.len() > 1 {
            self.bytes -= self.readings.pop_lru().map_or(0, |(_, oldest)| oldest.bytes());
        }
    }
}

/// Lays out texts of one language, and parses those that the cache lacks.
fn parse(
    parser: &Parser,
    requests: &[Request],
    cache: Option<&Cache>,
) -> Vec<(Layout, Vec<Sentence>)> {
    let texts: Vec<_> = requests.iter().map(|&it| (it, Layout::of(it.text))).collect();
    let Ok(parses) = Cache::recall_all(
        cache,
        &texts,
        |(request, _)| request.recurs.then_some(("parse", parser.id(), request.text)),
        |unparsed| {
            let pieces: Vec<_> = unparsed.iter().flat_map(|(_, layout)| layout.pieces()).collect();
            let shares = groups(&pieces, SHARE_BYTES, |piece| piece.len());
            let parses = shares.par_iter().with_max_len(1).flat_map_iter(|it| parser.parse(it));
            let mut parses = parses.collect::<Vec<_>>().into_iter();
            let assembled = unparsed.iter().map(|(_, layout)| layout.assemble(parses.by_ref()));
            Ok::<_, Infallible>(assembled.collect())
        },
    );
    texts.into_iter().map(|(_, layout)| layout).zip(parses).collect()
}

/// Neighbouring items, cut wherever their sizes have come to `bytes`.
fn groups<T>(items: &[T], bytes: usize, size: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let (mut groups, mut start, mut total) = (Vec::new(), 0, 0);
    for (end, item) in (1..).zip(items) {
        total += size(item) + 1;
        if total >= bytes || end == items.len() {
            groups.push(&items[start..end]);
            (start, total) = (end, 0);
        }
    }
    groups
}
