//! Files that the engine does not read, and what to say of them.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use file_format::{FileFormat, Kind};
use runegrid::text::Printable;
use runegrid_art::{Content, Identity};

use super::extension::Claim;

/// A file of none of the kinds that the engine reads. It displays as the file's name and the reason.
#[derive(Debug)]
pub struct Unread {
    pub path: PathBuf,
    pub reason: Reason,
}

#[derive(Debug)]
pub enum Reason {
    Unreadable(io::Error),
    /// The file's extension is that of an asset, and its content is not.
    Misnamed {
        found: String,
        wanted: &'static str,
    },
    /// The file is read only through another that names it.
    Part {
        name: &'static str,
        whole: &'static str,
    },
    /// The file is of this known kind.
    Foreign(String),
    /// The file is JSON or JSON5 of no known shape, or is broken before its shape shows.
    Json,
    PlainText,
    /// Its format is looked up only for a message, since that reads the file again.
    Binary,
}

impl Unread {
    /// Whether the file's name says that it should have been read.
    pub fn is_meant_as_an_asset(&self) -> bool {
        match self.reason {
            Reason::Misnamed { .. } => true,
            Reason::Unreadable(_) => Claim::of(&self.path).is_some_and(|claim| claim.is_sure),
            _ => false,
        }
    }

    /// Whether nothing says that the file is something other than art.
    pub fn may_be_text_art(&self) -> bool {
        match self.reason {
            Reason::PlainText => true,
            Reason::Binary => name_of_binary(&self.path).is_none(),
            _ => false,
        }
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: ", Printable(self.path.display()))?;
        match &self.reason {
            Reason::Unreadable(error) => write!(formatter, "cannot read it: {error}"),
            Reason::Misnamed { found, wanted } => write!(formatter, "it is {found}, not {wanted}"),
            Reason::Part { name, whole } => {
                write!(formatter, "it is {name}, which Runegrid reads only as a part of {whole}")
            }
            Reason::Foreign(name) => write!(formatter, "it is {name}, which Runegrid does not read"),
            Reason::Json => formatter.write_str("it is JSON, but not a map, a tileset, a sheet, a font, art or a theme"),
            Reason::PlainText => formatter.write_str(
                "it is plain text, with nothing to mark it as art; `view --encoding utf8` shows it all the same",
            ),
            Reason::Binary => match name_of_binary(&self.path) {
                Some(name) => write!(formatter, "it is {name}, which Runegrid does not read"),
                None => formatter.write_str("it is binary data, of no kind that Runegrid reads"),
            },
        }
    }
}

impl std::error::Error for Unread {}

/// What the file at `path` is called in a sentence, as exactly as can be found.
pub fn name(path: &Path, identity: Identity) -> String {
    let exact = match identity.content {
        Content::Binary | Content::Zip => name_of_binary(path),
        _ => None,
    };
    exact.unwrap_or_else(|| identity.name.to_owned())
}

/// Looks a binary file up among hundreds of formats. Some of their signatures are of two letters, so text is never looked up.
fn name_of_binary(path: &Path) -> Option<String> {
    // A name only improves a message, so a file that cannot be read again goes without.
    let format = FileFormat::from_file(path).ok()?;
    // A real TrueType font has been found before this, by more than its first five bytes.
    if matches!(format, FileFormat::ArbitraryBinaryData | FileFormat::Zip | FileFormat::Truetype) {
        return None;
    }
    let kind = match format.kind() {
        Kind::Archive | Kind::Compressed | Kind::Package => "an archive",
        Kind::Audio => "a sound",
        Kind::Database => "a database",
        Kind::Document | Kind::Ebook | Kind::Presentation | Kind::Spreadsheet => "a document",
        Kind::Executable => "compiled code",
        Kind::Font => "a font",
        Kind::Image => "an image",
        Kind::Model => "a model",
        Kind::Video => "a video",
        _ => "a file",
    };
    Some(format!("{kind} in the {} format", format.short_name().unwrap_or(format.name())))
}
