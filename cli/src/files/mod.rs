//! The kinds of file that `view`, `info`, `convert` and `check` take: telling them apart, loading, describing and drawing
//! them.

pub mod art;
pub mod banner;
pub mod font;
pub mod game_data;
pub mod image;
pub mod json;
mod kind;
pub mod map;
pub mod map_picture;
pub mod model;
pub mod sheet;
pub mod sound;
pub mod tileset;

use std::path::Path;

pub use kind::{FileKind, Reason, Unread};

/// The description of a file's content that `runegrid info` prints.
pub trait Describe {
    /// Returns the description as lines of text, for people.
    fn lines(&self) -> Vec<String>;

    /// Returns the description as JSON, for scripts. docs/command-line.md lists the fields.
    fn json(&self) -> serde_json::Value;
}

/// Returns the last component of `path`, or an empty string if it has none.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the extension of `path` in lower case, or an empty string if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
