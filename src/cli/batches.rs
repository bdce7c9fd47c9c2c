//! Streams a pair file through the engine, in parallel and in order.

use std::path::Path;
use std::sync::mpsc;
use std::{iter, thread};

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rte_importers::input::{self, InputError};

use super::note;
use crate::label::Gold;
use crate::pairs::{self, Annotation, Pair, RowError};
use crate::{Engine, Verdict};

/// The queue and a batch have this many slots, and a long row takes several, so memory stays flat.
const SLOTS: usize = 512;
const SLOT_BYTES: usize = 8 << 10;

/// A judged pair, or why a row has no verdict.
pub type Row = Result<(Pair, Verdict), RowError>;

/// Hands `each` the rows of a file, a batch at a time. A batch is what has arrived, so a program
/// that writes one pair to a pipe gets its answer without writing more.
pub fn judge(
    engine: &Engine,
    path: &Path,
    columns: &pairs::Options,
    mut each: impl FnMut(Vec<Row>) -> Result<()>,
) -> Result<()> {
    let mut rows = pairs::open(path, columns)?.peekable();
    ensure!(rows.peek().is_some(), "{}: there are no pairs", path.display());
    let mut slots = rows.flat_map(|row| {
        let bytes = row.as_ref().map_or(0, Pair::bytes);
        iter::once(Some(row)).chain(iter::repeat_n(None, bytes / SLOT_BYTES))
    });
    let (sender, arrived) = mpsc::sync_channel(SLOTS);
    thread::spawn(move || slots.try_for_each(|slot| sender.send(slot).map_err(drop)));
    while let Ok(first) = arrived.recv() {
        let (mut pairs, mut faults) = (Vec::new(), Vec::new());
        for row in iter::once(first).chain(arrived.try_iter()).take(SLOTS).flatten() {
            faults.push(row.map(|pair| pairs.push(pair)).err());
        }
        let fatal =
            faults.pop_if(|fault| fault.as_ref().is_some_and(|fault| fault.fatal)).flatten();
        let mut judged =
            engine.check_all(&pairs).into_iter().zip(pairs).map(|(verdict, pair)| match verdict {
                Ok(verdict) => Ok((pair, verdict)),
                Err(cause) => {
                    let message =
                        InputError::new(input::name(path), cause).at(pair.line).to_string();
                    Err(RowError { id: pair.id, message, fatal: false, unlabelled: false })
                }
            });
        each(
            faults
                .into_iter()
                .filter_map(|fault| fault.map(Err).or_else(|| judged.next()))
                .collect(),
        )?;
        if let Some(fault) = fatal {
            bail!(fault);
        }
    }
    Ok(())
}

/// What `keep` takes from the verdict of each labelled pair of a file, and whether any row failed.
pub fn labelled<T>(
    engine: &Engine,
    path: &Path,
    columns: &pairs::Options,
    keep: impl Fn(&Pair, Verdict) -> T,
) -> Result<(Vec<(Gold, T)>, bool)> {
    let progress = progress(path, "pairs");
    let (mut annotations, mut kept, mut failed) = (Vec::new(), Vec::new(), false);
    judge(engine, path, columns, |rows| {
        progress.inc(rows.len() as u64);
        for row in rows {
            match row {
                Ok((Pair { gold: Annotation::Unreadable(cause), .. }, _)) => bail!(cause),
                Ok((pair, verdict)) => {
                    kept.push(keep(&pair, verdict));
                    annotations.push(pair.gold);
                }
                Err(fault) if fault.unlabelled => {}
                Err(fault) => {
                    progress.suspend(|| note(format!("error: {fault}")));
                    failed = true;
                }
            }
        }
        Ok(())
    })?;
    let labelled: Vec<_> = pairs::golds(&annotations)?
        .into_iter()
        .zip(kept)
        .filter_map(|(gold, kept)| Some((gold?, kept)))
        .collect();
    if labelled.is_empty() {
        bail!("{}: no pair has a label; name their column with --label-column", path.display());
    }
    Ok((labelled, failed))
}

/// A count of `things` on standard error, if that is a terminal.
pub fn progress(path: &Path, things: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{{spinner}} {{msg}}: {{human_pos}} {things}"))
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length()
        .with_style(style)
        .with_message(path.display().to_string())
        .with_finish(ProgressFinish::AndClear)
}
