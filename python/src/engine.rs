//! A started engine, and the jobs that it does.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rayon::ThreadPool;
use rayon::prelude::*;
use rte::pairs::{self, Pair};
use rte::search::Search;
use rte::{Query, Store, StoreError};
use rte_syntax::models;
use serde::Serialize;

use crate::exception::Exception;
use crate::job::{Control, Job};
use crate::search::{self, Files, Request};
use crate::settings::named;

#[pyclass(frozen, module = "rte._native")]
pub struct Engine {
    pub core: Arc<rte::Engine>,
    pub pool: Arc<ThreadPool>,
}

/// What became of a pair.
#[derive(IntoPyObject)]
enum Row {
    Verdict(String),
    Failure(PyErr),
}

#[pymethods]
impl Engine {
    /// Judges pairs, each `[text, hypothesis]` in JSON.
    fn check_all(&self, rows: Vec<PyBackedBytes>) -> Job {
        let (mut pairs, mut faults) = (Vec::new(), Vec::new());
        for row in rows {
            faults.push(pair(&row).map(|pair| pairs.push(pair)).err());
        }
        self.spawn(move |core, _| {
            let verdicts = core.check_all(&pairs).into_par_iter();
            let verdicts = verdicts.map(|verdict| json(&verdict.map_err(|it| it.raise())?));
            let mut verdicts = verdicts.collect::<Vec<_>>().into_iter();
            let rows = faults.into_iter().filter_map(|it| it.map(Err).or_else(|| verdicts.next()));
            Ok(rows.map(|row| row.map_or_else(Row::Failure, Row::Verdict)).collect::<Vec<_>>())
        })
    }

    fn query(
        &self,
        lemma: String,
        pos: Option<&str>,
        source: Option<String>,
        reverse: bool,
        limit: usize,
    ) -> PyResult<Job> {
        let choices = "a universal part of speech, such as NOUN, VERB, ADJ or PROPN";
        let pos = pos.map(|name| named(name, choices)).transpose()?;
        let query = Query { lemma, pos, source, reverse, limit };
        Ok(self.spawn(move |core, _| json(&core.query(&query).map_err(|it| it.raise())?)))
    }

    fn add_rules(&self, texts: Vec<String>) -> Job {
        self.spawn(move |core, _| json(&core.add_rules(&texts).map_err(|it| it.raise())?))
    }

    fn remove_rules(&self, ids: Vec<String>) -> Job {
        self.on_store(move |store| store.remove(&ids))
    }

    fn disable_rules(&self, ids: Vec<String>) -> Job {
        self.on_store(move |store| store.disable(&ids))
    }

    fn enable_rules(&self, ids: Vec<String>) -> Job {
        self.on_store(move |store| store.enable(&ids))
    }

    fn copy_rules(&self, path: PathBuf) -> Job {
        self.on_store(move |store| store.copy_to(&path))
    }

    /// The folder of a language's parser, which is installed if need be.
    fn model_folder(&self, language: &str) -> PyResult<Job> {
        let language = named(language, "en or zh")?;
        Ok(self.spawn(move |core, _| {
            let options = core.options();
            models::locate_for(language, options.models.as_deref(), &options.home)
                .map_err(|cause| rte::Error::from(cause).raise())
        }))
    }

    fn index(&self, index: PathBuf, files: Files) -> Job {
        self.spawn(move |core, control| search::index(core, &index, files, control))
    }

    /// Lists the hits in the index or else in the files, or with `by` counts them.
    #[expect(clippy::too_many_arguments, reason = "so that an error names the wrong one")]
    fn search(
        &self,
        statement: String,
        index: Option<PathBuf>,
        files: Files,
        contradicts: bool,
        likely: bool,
        limit: Option<usize>,
        by: Option<Vec<String>>,
    ) -> Job {
        let search = Search { statement, contradicts, likely, limit };
        let request = Request { search, index, files, by };
        self.spawn(move |core, control| search::search(core, request, control))
    }
}

impl Engine {
    fn spawn<T: for<'py> IntoPyObject<'py> + Send + 'static>(
        &self,
        work: impl FnOnce(&rte::Engine, &Control) -> PyResult<T> + Send + 'static,
    ) -> Job {
        let core = self.core.clone();
        Job::spawn(&self.pool, move |control| work(&core, control))
    }

    fn on_store(
        &self,
        work: impl FnOnce(&Store) -> Result<(), StoreError> + Send + 'static,
    ) -> Job {
        self.spawn(|core, _| work(core.store()).map_err(|it| it.raise()))
    }
}

fn pair(row: &[u8]) -> PyResult<Pair> {
    let (text, hypothesis) = serde_json::from_slice(row)
        .map_err(|cause| PyValueError::new_err(format!("the passages are malformed: {cause}")))?;
    Ok(Pair::new(pairs::passages(text).map_err(PyValueError::new_err)?, hypothesis))
}

pub fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|cause| PyRuntimeError::new_err(cause.to_string()))
}
