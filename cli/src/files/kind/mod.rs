//! Telling what kind of file a path names. Every command asks here.
//!
//! `runegrid_art` knows the signatures. This adds what it cannot know: which JSON, XML and text are the engine's.

mod ends;
mod extension;
mod keys;
mod text;
mod theme;
mod unread;

use std::path::Path;

use runegrid::art::{ArtFormat, ArtOptions};
use runegrid::raster::Fonts;
use runegrid::sound::SoundFormat;
use runegrid::{Error, FontFlags};
use runegrid_art::{Content, Identity};

use super::json;
use crate::output::error_in;
use ends::Ends;
use extension::Claim;
pub use unread::{Reason, Unread};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Art that is made of cells.
    Art(ArtFormat),
    Image,
    /// An Aseprite file, or JSON that cuts an image into frames.
    Sheet,
    /// A font of large letters.
    Banner,
    Font,
    /// A Tiled map or world, or an LDtk project or level.
    Map,
    Tileset,
    Model,
    Sound,
    Theme,
    Save,
    Replay,
}

impl FileKind {
    /// Tells a file's kind by its content, and where that leaves a doubt, by its extension. The file's ends are
    /// enough for all but some long JSON.
    pub fn of(path: &Path) -> Result<Self, Unread> {
        let unread = |reason| Unread { path: path.to_owned(), reason };
        let ends = Ends::read(path).map_err(|error| unread(Reason::Unreadable(error)))?;
        let sample = ends.sample();
        let identity = sample.identify(path);

        if let Some(kind) = of_content(path, identity.content, sample.start).map_err(unread)? {
            return Ok(kind);
        }
        match Claim::of(path) {
            Some(claim) if claim.suits(identity.content) => Ok(claim.kind),
            Some(claim) if claim.is_sure || claim.is_missed_in(identity.content) => {
                Err(unread(Reason::Misnamed {
                    found: unread::name(path, identity),
                    wanted: claim.kind.name(),
                }))
            }
            _ => Err(unread(reason_for(path, identity))),
        }
    }

    /// Tells the kind of the file that a command was given. The command's flags may settle what the file cannot.
    pub fn of_argument(path: &Path, art: &ArtOptions, fonts: &FontFlags) -> runegrid::Result<Self> {
        if is_built_in_font(path) {
            return Ok(Self::Font);
        }
        let describes_text_art = art.encoding.is_some() || art.columns.is_some();
        match Self::of(path) {
            Ok(Self::Image) if describes_an_unnamed_sheet(fonts) => Ok(Self::Font),
            Err(unread) if describes_text_art && unread.may_be_text_art() => {
                Ok(Self::Art(ArtFormat::of(path).unwrap_or(ArtFormat::Ansi)))
            }
            Err(unread @ Unread { reason: Reason::Json, .. }) => {
                // It may be a map that is broken before its shape shows.
                json::check_syntax(path)?;
                Err(unread.into())
            }
            told => Ok(told?),
        }
    }

    /// What a file of this kind is called in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Art(format) => format.name(),
            Self::Image => "an image",
            Self::Sheet => "a sprite sheet",
            Self::Banner => "a banner's font",
            Self::Font => "a font",
            Self::Map => "a map",
            Self::Tileset => "a tileset",
            Self::Model => "a model",
            Self::Sound => "a sound",
            Self::Theme => "a theme",
            Self::Save => "a saved game",
            Self::Replay => "a replay",
        }
    }

    /// The error for asking to see the file at `path`, when its kind has no look.
    pub fn cannot_be_drawn(self, path: &Path) -> Error {
        error_in(path, format!("it is {}, which cannot be drawn; `runegrid info` describes it", self.name()))
    }
}

impl From<ArtFormat> for FileKind {
    fn from(format: ArtFormat) -> Self {
        match format {
            ArtFormat::Image => Self::Image,
            ArtFormat::TheDraw | ArtFormat::Figlet => Self::Banner,
            _ => Self::Art(format),
        }
    }
}

/// The kind that a file's `content` and its `start` show it to be. Returns `None` if they leave it in doubt.
fn of_content(path: &Path, content: Content, start: &[u8]) -> Result<Option<FileKind>, Reason> {
    let kind = match content {
        // Any text can be shown as art, so it is that only if it is nothing else.
        Content::Art(ArtFormat::Ansi) => Some(of_text(path, start)?.unwrap_or(ArtFormat::Ansi.into())),
        Content::Art(format) => Some(format.into()),
        Content::Json | Content::Xml | Content::Text => of_text(path, start)?,
        Content::Aseprite => Some(FileKind::Sheet),
        Content::Font => Some(FileKind::Font),
        Content::Sound => Some(FileKind::Sound),
        Content::Binary if SoundFormat::is_sound(Path::new(""), start) => Some(FileKind::Sound),
        Content::Save => Some(FileKind::Save),
        Content::Replay => Some(FileKind::Replay),
        Content::Binary | Content::Zip | Content::Gzip | Content::Placeholder | Content::Foreign => None,
    };
    Ok(kind)
}

fn of_text(path: &Path, start: &[u8]) -> Result<Option<FileKind>, Reason> {
    let (start, ..) = encoding_rs::UTF_8.decode(start);
    if let Some(kind) = keys::kind_of_json(path, &start)? {
        return Ok(Some(kind));
    }
    if let Some(kind) = text::kind_of_xml(&start)? {
        return Ok(Some(kind));
    }
    Ok(text::is_obj(&start).then_some(FileKind::Model))
}

/// Why a file that is none of the kinds, and does not claim to be, is not read.
fn reason_for(path: &Path, identity: Identity) -> Reason {
    let extension = super::extension(path);
    match (identity.content, extension.as_str()) {
        (Content::Text, "mtl") => Reason::Part { name: "a library of materials", whole: "a model" },
        (Content::Text | Content::Foreign, "char") => {
            Reason::Part { name: "a charset", whole: "Playscii art" }
        }
        (Content::Text, "tsx") => Reason::Foreign("source code".to_owned()),
        (Content::Text, _) => Reason::PlainText,
        (Content::Json, _) => Reason::Json,
        (Content::Placeholder, "json" | "json5") => {
            Reason::Misnamed { found: identity.name.to_owned(), wanted: "JSON" }
        }
        (Content::Binary, _) => Reason::Binary,
        _ => Reason::Foreign(unread::name(path, identity)),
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
