//! What is wrong with a map, and where.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use runegrid_core::text::Printable;

/// A message quotes no more characters of a file than this, so that it stays readable.
const MAX_QUOTED: usize = 60;
const MAX_WARNINGS: usize = 100;

pub(crate) type Result<T> = std::result::Result<T, MapError>;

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
    pub(crate) fn of(text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self { line: 1 + before.matches('\n').count(), column: 1 + last_line.chars().count() }
    }
}

/// Why [`Map::load`](crate::Map::load) could not load a map, or one of a map's [warnings](crate::Map::warnings). It is
/// displayed as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapError {
    /// The file that has the error: the map, or a tileset, template or world of it.
    pub file: PathBuf,
    /// Where in the file the error is, unless it concerns the whole file.
    pub location: Option<Location>,
    /// What is wrong, in words for the map's author.
    pub cause: String,
}

impl MapError {
    pub(crate) fn at(file: &Path, location: Location, cause: impl Into<String>) -> Self {
        Self { file: file.to_owned(), location: Some(location), cause: cause.into() }
    }

    pub(crate) fn in_file(file: &Path, cause: String) -> Self {
        Self { file: file.to_owned(), location: None, cause }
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

/// A place in a file, which may come to have an error. Its line is counted only then, since that takes a pass over the text.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) file: &'a Path,
    /// The whole text of the file.
    pub(crate) text: &'a str,
    pub(crate) offset: usize,
}

impl Place<'_> {
    pub(crate) fn error(self, cause: impl Into<String>) -> MapError {
        MapError::at(self.file, Location::of(self.text, self.offset), cause)
    }
}

/// The first [`MAX_WARNINGS`] warnings about a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings(Vec<MapError>);

impl Warnings {
    pub(crate) fn add(&mut self, place: Place, cause: String) {
        if self.has_room() {
            self.0.push(place.error(cause));
        }
    }

    pub(crate) fn push(&mut self, warning: MapError) {
        if self.has_room() {
            self.0.push(warning);
        }
    }

    /// Adds a warning, and returns it too, in case it turns out to be an error. Past the limit, it has no line.
    pub(crate) fn add_and_keep(&mut self, place: Place, cause: String) -> Arc<MapError> {
        if !self.has_room() {
            return Arc::new(MapError::in_file(place.file, cause));
        }
        let warning = place.error(cause);
        self.0.push(warning.clone());
        Arc::new(warning)
    }

    pub(crate) fn followed_by(&self, others: Vec<MapError>) -> Vec<MapError> {
        self.0.iter().cloned().chain(others).take(MAX_WARNINGS).collect()
    }

    pub(crate) fn into_vec(self) -> Vec<MapError> {
        self.0
    }

    fn has_room(&self) -> bool {
        self.0.len() < MAX_WARNINGS
    }
}

/// `text` in quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
