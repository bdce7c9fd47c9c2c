//! The one error of every reader.

/// A fault in a file, with its place.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct InputError {
    /// The file's path, or "standard input".
    pub file: String,
    /// The line, counted from 1, unless the fault is the whole file's.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: String,
}

impl InputError {
    /// A fault of a whole file.
    pub fn new(file: impl ToString, cause: impl ToString) -> InputError {
        InputError { file: file.to_string(), line: None, cause: cause.to_string() }
    }

    /// The same fault at a line.
    pub fn at(self, line: u64) -> InputError {
        InputError { line: Some(line), ..self }
    }
}
