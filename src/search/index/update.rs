//! Brings an index up to date with a corpus.

use std::fs::{self, File};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use rte_importers::input::InputError;
use rusqlite::{Connection, OpenFlags};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::block::places;
use super::changes::{Change, Changed, Packed, changes, pack, stamped};
use super::{Index, IndexFault};
use crate::Engine;
use crate::search::{Corpus, Error, corpus};

/// What a run has done so far.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Progress {
    /// The files that were new or had changed.
    pub read: usize,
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
            let mut name = self.path.clone().into_os_string();
            name.push("-lock");
            let lock = File::create(&name)?;
            lock.try_lock().or(Err(IndexFault::Busy))?;
            let db = self.connect(OpenFlags::empty())?;
            // With a log, searches go on meanwhile. Without one at rest, the index is one file.
            db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
            let mut writer =
                Writer { db, progress: Progress::default(), failed: FxHashSet::default() };
            let done = writer.run(engine, corpus, report);
            let _ =
                writer.db.execute_batch("PRAGMA busy_timeout = 500; PRAGMA journal_mode = DELETE");
            fs::remove_file(name)?;
            done.map(|()| writer.progress)
        };
        locked().map_err(|cause| self.error(cause))
    }
}

struct Writer {
    db: Connection,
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
        self.db.execute_batch("BEGIN IMMEDIATE")?;
        let done = work(self)?;
        self.db.execute_batch("COMMIT")?;
        Ok(done)
    }

    /// Drops the files that are gone, and gives those to read.
    fn compare(&mut self, corpus: &Corpus, settings: &str) -> Result<Vec<Changed>, IndexFault> {
        let mut known: FxHashMap<PathBuf, (i64, Option<String>)> = self
            .db
            .prepare("SELECT path, id, stamp FROM files")?
            .query_map([], |row| Ok((row.get::<_, String>(0)?.into(), (row.get(1)?, row.get(2)?))))?
            .collect::<Result<_, _>>()?;
        let (mut changed, mut met) = (Vec::new(), FxHashSet::default());
        for root in &corpus.paths {
            let root = root.canonicalize().or_else(|_| std::path::absolute(root))?;
            // What cannot be looked at now may still be there.
            let is_gone =
                |path: &Path| path.starts_with(&root) && path.try_exists().is_ok_and(|is| !is);
            let gone: Vec<_> = known.extract_if(|path, _| is_gone(path)).collect();
            gone.iter().try_for_each(|(_, (id, _))| self.drop_file(*id))?;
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
                    changed.push(self.open_file(path, stamp)?);
                }
            }
        }
        Ok(changed)
    }

    fn open_file(&self, path: PathBuf, stamp: String) -> Result<Changed, IndexFault> {
        let upsert = "INSERT INTO files (path) VALUES (?) ON CONFLICT DO UPDATE SET stamp = NULL RETURNING id";
        let id = self.db.prepare_cached(upsert)?.query_row([path.to_str()], |row| row.get(0))?;
        let mut old = FxHashMap::<_, Vec<_>>::default();
        for (section, hash) in self.sections(id)? {
            old.entry(hash).or_default().push(section);
        }
        Ok(Changed { id, path, stamp, old })
    }

    fn sections(&self, file: i64) -> rusqlite::Result<Vec<(i64, i64)>> {
        let mut query = self.db.prepare_cached("SELECT id, hash FROM sections WHERE file = ?")?;
        query.query_map([file], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
    }

    fn write(&mut self, (changes, packed): (Vec<Change>, Vec<Packed>)) -> Result<(), IndexFault> {
        let mut packed = packed.into_iter();
        for change in changes {
            match change {
                Change::Keep { section, line } => {
                    self.execute(
                        "UPDATE sections SET line = ? WHERE id = ?",
                        (line as i64, section),
                    )?;
                }
                Change::Add { file, hash } => match packed.next() {
                    Some(Ok((line, blocks))) => self.add_section(file, hash, line, blocks)?,
                    fault => self.fail(file, fault.and_then(Result::err)),
                },
                Change::Fail { file, fault } => self.fail(file, Some(fault)),
                Change::Finish { file, stamp, gone } => {
                    gone.into_iter().try_for_each(|section| self.drop_section(section))?;
                    let stamp = Some(stamp).filter(|_| !self.failed.contains(&file));
                    self.execute("UPDATE files SET stamp = ? WHERE id = ?", (stamp, file))?;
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

    fn add_section(
        &mut self,
        file: i64,
        hash: i64,
        line: u64,
        blocks: Vec<(Vec<u8>, Vec<String>)>,
    ) -> rusqlite::Result<()> {
        let insert = "INSERT INTO sections (file, hash, line) VALUES (?, ?, ?)";
        let section = self.execute(insert, (file, hash, line as i64))?;
        for (sentences, terms) in blocks {
            let insert = "INSERT INTO blocks (section, sentences) VALUES (?, ?)";
            let block = self.execute(insert, (section, sentences))?;
            self.progress.sentences += terms.len();
            for posting in places(block).zip(terms) {
                self.execute("INSERT INTO postings (rowid, words) VALUES (?, ?)", posting)?;
            }
        }
        Ok(())
    }

    fn drop_file(&mut self, file: i64) -> rusqlite::Result<()> {
        self.sections(file)?.into_iter().try_for_each(|(section, _)| self.drop_section(section))?;
        self.progress.dropped += 1;
        self.execute("DELETE FROM files WHERE id = ?", [file]).map(drop)
    }

    fn drop_section(&self, section: i64) -> rusqlite::Result<()> {
        let mut delete =
            self.db.prepare_cached("DELETE FROM blocks WHERE section = ? RETURNING id")?;
        let blocks: Vec<i64> =
            delete.query_map([section], |row| row.get(0))?.collect::<Result<_, _>>()?;
        for Range { start, end } in blocks.into_iter().map(places) {
            self.execute("DELETE FROM postings WHERE rowid >= ? AND rowid < ?", (start, end))?;
        }
        self.execute("DELETE FROM sections WHERE id = ?", [section]).map(drop)
    }

    /// Gives the rowid of the last insertion.
    fn execute(&self, sql: &str, values: impl rusqlite::Params) -> rusqlite::Result<i64> {
        self.db.prepare_cached(sql)?.execute(values)?;
        Ok(self.db.last_insert_rowid())
    }
}
