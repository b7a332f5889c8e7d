//! What is wrong with a map, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use runegrid_core::text::Printable;

/// A message quotes no more characters of a file than this, so that it stays readable.
const MAX_QUOTED: usize = 60;

pub(super) type Result<T> = std::result::Result<T, MapError>;

/// A line and column of a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The number of the line, counted from 1.
    pub line: usize,
    /// The number of the character in the line, counted from 1.
    pub column: usize,
}

impl Location {
    /// Where the byte at `offset` of `text` is.
    pub(super) fn of(text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self { line: 1 + before.matches('\n').count(), column: 1 + last_line.chars().count() }
    }
}

/// Why [`Map::load`](crate::Map::load) could not load a map. It is displayed as `file:line:column: cause`.
#[derive(Debug)]
pub struct MapError {
    /// The file that has the error: the map, or a tileset or template of it.
    pub file: PathBuf,
    /// Where in the file the error is, unless the file could not be read at all.
    pub location: Option<Location>,
    /// What is wrong, in words for the map's author.
    pub cause: String,
}

impl MapError {
    pub(super) fn at(file: &Path, location: Location, cause: impl Into<String>) -> Self {
        Self { file: file.to_owned(), location: Some(location), cause: cause.into() }
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", Printable(self.file.display()))?;
        if let Some(Location { line, column }) = self.location {
            write!(formatter, ":{line}:{column}")?;
        }
        write!(formatter, ": {}", Printable(&self.cause))
    }
}

impl std::error::Error for MapError {}

/// `text` in quotes, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
