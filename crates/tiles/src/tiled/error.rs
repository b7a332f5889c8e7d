//! What is wrong with a map, and where.

use std::fmt;
use std::path::PathBuf;

use runegrid_core::text::Printable;

/// A place in a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Place {
    pub(super) fn of(text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self { line: 1 + before.matches('\n').count(), column: 1 + last_line.chars().count() }
    }
}

/// A map could not be loaded. It shows as `file:line:column: cause`.
#[derive(Debug)]
pub struct MapError {
    /// The file at fault: the map, or a tileset or template of it.
    pub file: PathBuf,
    /// Where in it, unless it could not be read at all.
    pub place: Option<Place>,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for MapError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", Printable(self.file.display()))?;
        if let Some(Place { line, column }) = self.place {
            write!(formatter, ":{line}:{column}")?;
        }
        write!(formatter, ": {}", Printable(&self.cause))
    }
}

impl std::error::Error for MapError {}

/// `text` in quotes, cut short if it would drown the message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
