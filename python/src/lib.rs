//! `rte._native`, on which the Python package in `rte/` is built.
//!
//! Every call that does work gives a [`job::Job`] at once, so Python waits without the GIL and
//! stays open to Ctrl-C. Results cross as the JSON that the command prints.

mod engine;
mod exception;
mod job;
mod search;
mod settings;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        engine::Engine,
        job::{Job, wait_for_all},
        settings::Settings,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs a command line and gives its exit status.
    #[pyfunction]
    fn main(py: Python, words: Vec<OsString>) -> u8 {
        let status = py.detach(|| rte::internal::main(words));
        // A program does this as it ends, but a library is not told.
        let _ = io::stdout().flush();
        status
    }

    /// Names this module's file, by which the cache tells builds apart.
    #[pyfunction]
    fn set_library(path: PathBuf) {
        rte::internal::Cache::set_library(path);
    }
}
