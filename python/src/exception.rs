//! Which of Python's own exceptions each error becomes.

use std::io::{self, ErrorKind};

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;
use rte::StoreError;
use rte::internal::Fault;
use rte::search::{self, IndexFault};
use rte_syntax::ModelError;
use rte_syntax::models::InstallError;

pub trait Exception: ToString {
    /// The kind of `OSError`, or none if the caller's input is at fault.
    fn kind(&self) -> Option<ErrorKind>;

    fn raise(&self) -> PyErr {
        match self.kind() {
            Some(kind) => io::Error::new(kind, self.to_string()).into(),
            None => PyValueError::new_err(self.to_string()),
        }
    }
}

impl Exception for rte::Error {
    fn kind(&self) -> Option<ErrorKind> {
        match self {
            Self::Install(InstallError::NotFound { .. }) => Some(ErrorKind::NotFound),
            Self::Install(InstallError::Unwritable { cause, .. })
            | Self::Parser(ModelError::Unreadable { cause, .. }) => Some(cause.kind()),
            Self::Install(_) | Self::Parser(_) | Self::Judge(_) => Some(ErrorKind::Other),
            Self::Classifier { path, .. } => std::fs::read(path).err().map(|cause| cause.kind()),
            Self::Store(cause) => cause.kind(),
            Self::Unavailable(cause) => cause.kind(),
            _ => None,
        }
    }
}

impl Exception for StoreError {
    fn kind(&self) -> Option<ErrorKind> {
        match &*self.fault {
            Fault::Io(cause) => Some(cause.kind()),
            Fault::Damaged => Some(ErrorKind::Other),
            _ => None,
        }
    }
}

impl Exception for search::Error {
    fn kind(&self) -> Option<ErrorKind> {
        match self {
            Self::Engine(cause) => cause.kind(),
            Self::Store(cause) => cause.kind(),
            Self::Index { cause, .. } => match cause {
                IndexFault::Missing => Some(ErrorKind::NotFound),
                IndexFault::Busy => Some(ErrorKind::WouldBlock),
                IndexFault::Io(cause) => Some(cause.kind()),
                IndexFault::Foreign | IndexFault::Newer(_) => None,
                _ => Some(ErrorKind::Other),
            },
            _ => None,
        }
    }
}
