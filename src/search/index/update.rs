//! Brings an index up to date with a corpus.

use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::Path;

use rte_importers::input::InputError;
use rustc_hash::FxHashSet;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::changes::{Change, Changed, Packed, changes, pack, stamped};
use super::tables::Tables;
use super::{Index, IndexFault};
use crate::Engine;
use crate::search::{Corpus, Error, corpus};
use crate::store::disk::Lock;

/// What a run has done so far.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Progress {
    /// The files that were new or had changed.
    pub read: usize,
    /// The files that were as before.
    pub unchanged: usize,
    /// The files that are gone from the corpus.
    pub dropped: usize,
    /// The sentences that were parsed.
    pub sentences: usize,
    /// The files and rows that could not be read. The others are indexed all the same.
    #[serde(skip)]
    pub faults: Vec<InputError>,
}

impl Index {
    /// Takes in what is new or has changed under the corpus's paths, and drops what is gone from
    /// them. `report` is called after each commit, and may stop the run there.
    pub fn update(
        &self,
        engine: &Engine,
        corpus: &Corpus,
        report: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Progress, Error> {
        let locked = || {
            let _lock = Lock::now(&self.path).map_err(|cause| match cause.kind() {
                ErrorKind::WouldBlock => IndexFault::Busy,
                _ => cause.into(),
            })?;
            let db = self.connect()?;
            // With a log, searches go on meanwhile. Without one at rest, the index is one file.
            db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
            let (tables, progress) = (Tables(db), Progress::default());
            let mut writer = Writer { tables, progress, failed: FxHashSet::default() };
            let done = writer.run(engine, corpus, report);
            let at_rest = "PRAGMA busy_timeout = 500; PRAGMA journal_mode = DELETE";
            let _ = writer.tables.0.execute_batch(at_rest);
            done.map(|()| writer.progress)
        };
        locked().map_err(|cause| self.error(cause))
    }
}

struct Writer {
    tables: Tables,
    progress: Progress,
    /// The files with a fault, which the next run reads again.
    failed: FxHashSet<i64>,
}

impl Writer {
    fn run(
        &mut self,
        engine: &Engine,
        corpus: &Corpus,
        mut report: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<(), IndexFault> {
        let settings =
            format!("{:?} {:?}", engine.options().language, corpus.encoding.map(|it| it.name()));
        let changed = self.transaction(|writer| writer.compare(corpus, &settings))?;
        let seed = xxh3_64(format!("{:?}", engine.options().language).as_bytes());
        let changes = changed.into_iter().flat_map(|file| changes(corpus, file, seed));
        let mut batches =
            corpus::batches(changes, |(_, it)| it.as_ref().map_or(0, |it| it.text.len()));
        let (mut unparsed, mut unwritten) = (batches.next(), None);
        while unparsed.is_some() || unwritten.is_some() {
            // Writing and reading take one thread, so they go on beside the parsing.
            let (parsed, next) = rayon::join(
                || unparsed.take().map(|batch| pack(engine, batch)),
                || {
                    let written =
                        unwritten.take().map(|it| self.transaction(|writer| writer.write(it)));
                    written.transpose().map(|_| batches.next())
                },
            );
            (unparsed, unwritten) = (next?, parsed);
            if report(&self.progress).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn transaction<T>(
        &mut self,
        work: impl FnOnce(&mut Writer) -> Result<T, IndexFault>,
    ) -> Result<T, IndexFault> {
        self.tables.0.execute_batch("BEGIN IMMEDIATE")?;
        let done = work(self).inspect_err(|_| drop(self.tables.0.execute_batch("ROLLBACK")))?;
        self.tables.0.execute_batch("COMMIT")?;
        Ok(done)
    }

    /// Drops the files that are gone, and gives those to read.
    fn compare(&mut self, corpus: &Corpus, settings: &str) -> Result<Vec<Changed>, IndexFault> {
        let mut known = self.tables.files()?;
        let (mut changed, mut met) = (Vec::new(), FxHashSet::default());
        for root in &corpus.paths {
            let root = root.canonicalize().or_else(|_| std::path::absolute(root))?;
            // What cannot be looked at now may still be there.
            let is_gone =
                |path: &Path| path.starts_with(&root) && path.try_exists().is_ok_and(|is| !is);
            let gone: Vec<_> = known.extract_if(|path, _| is_gone(path)).collect();
            gone.iter().try_for_each(|(_, (id, _))| self.tables.drop_file(*id))?;
            self.progress.dropped += gone.len();
            for found in corpus::files(&root).filter(|_| gone.is_empty() || root.exists()) {
                let stamped = found.and_then(|path| stamped(path, settings));
                let Ok((path, stamp)) = stamped.map_err(|it| self.progress.faults.push(it)) else {
                    continue;
                };
                if !met.insert(path.clone()) {
                    continue;
                } else if known.get(&path).is_some_and(|(_, old)| old.as_ref() == Some(&stamp)) {
                    self.progress.unchanged += 1;
                } else {
                    let id = self.tables.begin_file(&path)?;
                    changed.push(Changed { id, path, stamp, old: self.tables.sections(id)? });
                }
            }
        }
        Ok(changed)
    }

    fn write(&mut self, (changes, packed): (Vec<Change>, Vec<Packed>)) -> Result<(), IndexFault> {
        let mut packed = packed.into_iter();
        for change in changes {
            match change {
                Change::Keep { section, line } => self.tables.move_section(section, line)?,
                Change::Add { file, hash } => match packed.next() {
                    Some(Ok((line, blocks))) => {
                        self.tables.add_section(file, hash, line, &blocks)?;
                        let sentences = blocks.iter().map(|block| block.terms.len());
                        self.progress.sentences += sentences.sum::<usize>();
                    }
                    fault => self.fail(file, fault.and_then(Result::err)),
                },
                Change::Fail { file, fault } => self.fail(file, Some(fault)),
                Change::Finish { file, stamp, gone } => {
                    gone.into_iter().try_for_each(|section| self.tables.drop_section(section))?;
                    if !self.failed.contains(&file) {
                        self.tables.finish_file(file, &stamp)?;
                    }
                    self.progress.read += 1;
                }
            }
        }
        Ok(())
    }

    fn fail(&mut self, file: i64, fault: Option<InputError>) {
        self.failed.insert(file);
        self.progress.faults.extend(fault);
    }
}
