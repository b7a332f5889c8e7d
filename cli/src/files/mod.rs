//! The kinds of file that `view`, `info` and `convert` take: telling them apart, loading, describing and drawing them.

pub mod art;
pub mod font;
pub mod map;
pub mod model;
pub mod sound;

use std::path::Path;

use runegrid::FontFlags;
use runegrid::art::ArtFormat;
use runegrid::prelude::*;
use runegrid::raster::Fonts;
use runegrid::sound::SoundFormat;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// Cell art, an image or a banner font.
    Art,
    Map,
    Model,
    Font,
    Sound,
}

impl FileKind {
    /// Identifies a file by its extension, ignoring case, or failing that by its content.
    pub fn of(path: &Path, fonts: &FontFlags) -> Self {
        match ArtFormat::of(path) {
            Some(ArtFormat::Image) if describes_an_unnamed_sheet(fonts) => return Self::Font,
            Some(_) => return Self::Art,
            None => {}
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("obj") => Self::Model,
            Some("font" | "bdf" | "psf" | "psfu" | "gz" | "ttf" | "otf" | "ttc") => Self::Font,
            Some("tmx" | "tmj" | "json" | "xml" | "tsx" | "tsj") => Self::Map,
            _ if SoundFormat::is_sound(path, &[]) => Self::Sound,
            _ if is_built_in_font(path) => Self::Font,
            _ => Self::of_content(path),
        }
    }

    /// Identifies a file whose extension is unknown. Maps have many extensions, and art groups used their own names, as in
    /// `LOGO.CIA`.
    fn of_content(path: &Path) -> Self {
        let folder = Folder::default();
        // The map's reader will meet the same error, and report it.
        let Ok(bytes) = folder.read(path) else {
            return Self::Map;
        };
        match bytes.trim_ascii_start() {
            _ if SoundFormat::is_sound(path, &bytes) => Self::Sound,
            [b'<' | b'{', ..] => Self::Map,
            _ => Self::Art,
        }
    }
}

/// Returns whether the flags describe a sheet of glyphs without naming one. They must then be about the command's own file.
fn describes_an_unnamed_sheet(fonts: &FontFlags) -> bool {
    fonts.font.is_empty() && (fonts.font_layout.is_some() || fonts.font_tile.is_some())
}

/// Whether `path` is a name such as `8x16`.
fn is_built_in_font(path: &Path) -> bool {
    path.to_str().is_some_and(|name| Fonts::default().contains(name))
}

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
