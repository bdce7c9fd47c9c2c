//! Work that goes on in an engine's threads while Python waits for it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::ThreadPool;

/// How long a wait lasts before Python gets to handle signals.
const TICK: Duration = Duration::from_millis(50);

/// How many jobs of this process have not ended.
static RUNNING: Watched<usize> = Watched::new(0);

/// A result, to be converted once the GIL is held.
type Outcome = Box<dyn FnOnce(Python) -> PyResult<Py<PyAny>> + Send>;

/// What passes between a running job and its owner.
#[derive(Default)]
pub struct Control {
    pub stop: AtomicBool,
    pub progress: AtomicUsize,
}

/// A piece of work. It is asked to stop when nothing refers to it any more.
#[pyclass(frozen, module = "rte._native")]
pub struct Job {
    control: Arc<Control>,
    outcome: Arc<Watched<Option<Outcome>>>,
}

impl Job {
    pub fn spawn<T: for<'py> IntoPyObject<'py> + Send + 'static>(
        pool: &ThreadPool,
        work: impl FnOnce(&Control) -> PyResult<T> + Send + 'static,
    ) -> Job {
        let job = Job { control: Arc::default(), outcome: Arc::new(Watched::new(None)) };
        let (control, outcome) = (job.control.clone(), job.outcome.clone());
        RUNNING.change(|running| *running += 1);
        pool.spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(&control))).unwrap_or_else(|_| {
                Err(PyRuntimeError::new_err("a bug in rte; standard error has the details"))
            });
            outcome.change(|slot| *slot = Some(Box::new(|py| result?.into_py_any(py))));
            // A result that nobody waits for may be an engine, which is to close first.
            drop(outcome);
            RUNNING.change(|running| *running -= 1);
        });
        job
    }
}

#[pymethods]
impl Job {
    /// Waits a moment, and tells whether the result is there.
    fn wait(&self, py: Python) -> bool {
        py.detach(|| self.outcome.soon(Option::is_some))
    }

    /// Takes the result, or raises its error.
    fn take(&self, py: Python) -> PyResult<Py<PyAny>> {
        let outcome = self.outcome.lock().take();
        outcome.ok_or_else(|| PyRuntimeError::new_err("the job has no result"))?(py)
    }

    /// Asks the work to end early.
    fn stop(&self) {
        self.control.stop.store(true, Ordering::Relaxed);
    }

    /// How many things are done, for work that counts them.
    fn progress(&self) -> usize {
        self.control.progress.load(Ordering::Relaxed)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Waits until every job has ended, and so has let go of its engine.
#[pyfunction]
pub fn wait_for_all(py: Python) {
    py.detach(|| while !RUNNING.soon(|running| *running == 0) {});
}

/// A value whose changes can be waited for.
struct Watched<T> {
    value: Mutex<T>,
    changed: Condvar,
}

impl<T> Watched<T> {
    const fn new(value: T) -> Self {
        Watched { value: Mutex::new(value), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, edit: impl FnOnce(&mut T)) {
        edit(&mut self.lock());
        self.changed.notify_all();
    }

    /// Whether the value meets a condition within a tick.
    fn soon(&self, is_met: fn(&T) -> bool) -> bool {
        let waited = self.changed.wait_timeout_while(self.lock(), TICK, |value| !is_met(value));
        is_met(&waited.unwrap_or_else(PoisonError::into_inner).0)
    }
}
