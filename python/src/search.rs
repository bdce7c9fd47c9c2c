//! Indexing and searching. Each gives its result in JSON, and what could not be read.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use encoding_rs::Encoding;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rte::Engine;
use rte::search::{Corpus, Index, Search};

use crate::engine::json;
use crate::exception::Exception;
use crate::job::Control;

type Answer = PyResult<(String, Vec<String>)>;

/// Paths, and the name of their encoding.
#[derive(FromPyObject)]
pub struct Files(Vec<PathBuf>, Option<String>);

pub struct Request {
    pub search: Search,
    /// Without one, the files are searched.
    pub index: Option<PathBuf>,
    pub files: Files,
    /// The variables to count the hits by, instead of listing them.
    pub by: Option<Vec<String>>,
}

impl Files {
    fn corpus(self) -> PyResult<Corpus> {
        let encoding = |name: String| {
            Encoding::for_label(name.as_bytes())
                .ok_or_else(|| PyValueError::new_err(format!("no encoding is named `{name}`")))
        };
        Ok(Corpus { paths: self.0, encoding: self.1.map(encoding).transpose()? })
    }
}

pub fn index(engine: &Engine, path: &Path, files: Files, control: &Control) -> Answer {
    let corpus = files.corpus()?;
    let done = Index::create(path).and_then(|index| {
        index.update(engine, &corpus, |progress| {
            control.progress.store(progress.sentences, Ordering::Relaxed);
            match control.stop.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })
    });
    let done = done.map_err(|it| it.raise())?;
    Ok((json(&done)?, done.faults.iter().map(ToString::to_string).collect()))
}

pub fn search(engine: &Engine, request: Request, control: &Control) -> Answer {
    let Request { search, index, files, by } = request;
    let corpus = files.corpus()?;
    let (mut hits, mut faults) = (Vec::new(), Vec::new());
    let run = || {
        let prepared = search.prepare(engine)?.until(&control.stop);
        let mut counts = by.map(|by| prepared.counts(&by)).transpose()?;
        let each = |hit| {
            match &mut counts {
                Some(counts) => counts.add(&hit),
                None => hits.push(hit),
            }
            ControlFlow::Continue(())
        };
        match index {
            Some(path) => {
                let index = Index::open(path)?;
                faults.extend(index.warning()?);
                prepared.in_index(&index, each)?;
            }
            None => prepared.in_files(&corpus, each, |fault| faults.push(fault.to_string()))?,
        }
        Ok(counts)
    };
    let counts = run().map_err(|it: rte::search::Error| it.raise())?;
    Ok((counts.map_or_else(|| json(&hits), |counts| json(&counts.ranked()))?, faults))
}
