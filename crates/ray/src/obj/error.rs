//! Errors and warnings about a model's files.

use std::fmt;
use std::path::{Path, PathBuf};

use runegrid_core::text::Printable;

const MAX_WARNINGS: usize = 100;
/// A message shows at most this many characters of a word or a name.
const MAX_QUOTED_CHARACTERS: usize = 80;

/// An error in the files of a [`Model`](crate::Model), or a warning about them. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ModelError {
    /// The OBJ or MTL file that has the problem.
    pub file: PathBuf,
    /// The line of the problem, counted from 1, or `None` if the problem concerns the whole file.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl ModelError {
    pub(super) fn in_file(file: &Path, cause: String) -> Self {
        Self { file: file.to_owned(), line: None, cause }
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", Printable(self.file.display()))?;
        if let Some(line) = self.line {
            write!(formatter, ":{line}")?;
        }
        write!(formatter, ": {}", Printable(&self.cause))
    }
}

/// A line of a file, counted from 1.
#[derive(Clone, Copy)]
pub(super) struct Location<'a> {
    pub(super) file: &'a Path,
    pub(super) line: usize,
}

impl Location<'_> {
    pub(super) fn error(self, cause: String) -> ModelError {
        ModelError { file: self.file.to_owned(), line: Some(self.line), cause }
    }
}

/// The first [`MAX_WARNINGS`] warnings.
#[derive(Default)]
pub(super) struct Warnings(Vec<ModelError>);

impl Warnings {
    pub(super) fn add(&mut self, location: Location, cause: String) {
        if self.0.len() < MAX_WARNINGS {
            self.0.push(location.error(cause));
        }
    }

    pub(super) fn into_vec(self) -> Vec<ModelError> {
        self.0
    }
}

/// `text` in quotes for a message, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARACTERS).collect();
    format!("\"{start}\"")
}
