//! The keyword arguments of `rte.Engine`, which `rte/_options.py` declares.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rte::{JudgeModel, Options};

use crate::engine::Engine;
use crate::exception::Exception;
use crate::job::Job;

/// All that is needed to start an engine, with the environment as it was when they were made.
#[pyclass(frozen, module = "rte._native")]
pub struct Settings {
    options: Options,
    threads: Option<NonZeroU16>,
}

#[pymethods]
impl Settings {
    #[new]
    fn new(given: &Bound<PyDict>) -> PyResult<Settings> {
        let models = std::env::var_os("RTE_MODELS").filter(|it| !it.is_empty());
        let mut options = Options { models: models.map(PathBuf::from), ..Options::default() };
        // An engine may start again later, in another working folder.
        options.home = std::path::absolute(options.home)?;
        options.models = options.models.map(std::path::absolute).transpose()?;
        let mut settings = Settings { options, threads: None };
        for (name, value) in given {
            settings.set(&name.extract::<String>()?, &value).map_err(|cause| {
                let py = given.py();
                let message = format!("the option `{name}`: {}", cause.value(py));
                PyErr::from_type(cause.get_type(py), message)
            })?;
        }
        Ok(settings)
    }

    fn start(&self) -> PyResult<Job> {
        let pool = rte::thread_pool(self.threads)
            .map_err(|cause| PyOSError::new_err(format!("cannot start the threads: {cause}")))?;
        let (pool, options) = (Arc::new(pool), self.options.clone());
        Ok(Job::spawn(&pool.clone(), move |_| {
            Ok(Engine { core: Arc::new(rte::Engine::new(options).map_err(|it| it.raise())?), pool })
        }))
    }
}

impl Settings {
    fn set(&mut self, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
        let options = &mut self.options;
        match name {
            "home" => options.home = value.extract()?,
            "db" => options.db = value.extract()?,
            "models" => options.models = value.extract()?,
            "model" => options.model = value.extract()?,
            "judge" => {
                options.judge = match value.extract::<bool>() {
                    Ok(is_wanted) => is_wanted.then_some(JudgeModel::Default),
                    Err(_) => Some(JudgeModel::Named(value.extract()?)),
                }
            }
            "cache" => options.cache = value.extract()?,
            "method" => {
                options.method = named(value.extract()?, "combined, forest, relations or clipping")?
            }
            "lang" => {
                let name = Some(value.extract()?).filter(|name| *name != "auto");
                options.language = name.map(|name| named(name, "auto, en or zh")).transpose()?;
            }
            "threshold" => {
                let number = Some(value.extract()?).filter(|it| (0.0..=1.0).contains(it));
                options.threshold = number.ok_or_else(|| expected("a number from 0 to 1"))?;
            }
            "without" => {
                let names = value.extract::<Vec<String>>()?;
                options.without =
                    names.iter().map(|name| named(name, "a source")).collect::<PyResult<_>>()?;
            }
            "threads" => {
                let count = u16::try_from(value.extract::<i64>()?).ok().and_then(NonZeroU16::new);
                self.threads = Some(count.ok_or_else(|| expected("a number from 1 to 65535"))?);
            }
            _ => return Err(PyTypeError::new_err("there is no such option")),
        }
        Ok(())
    }
}

/// The value that has this name, among some `choices`.
pub fn named<T: FromStr>(name: &str, choices: &str) -> PyResult<T> {
    name.parse().map_err(|_| expected(&format!("{choices}, not `{name}`")))
}

fn expected(what: &str) -> PyErr {
    PyValueError::new_err(format!("expected {what}"))
}
