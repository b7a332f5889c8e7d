//! The formats that art is read from, and telling them apart.

mod extensions;
mod identity;
mod sample;
mod signatures;
mod text;

use std::path::Path;

use crate::error::ArtErrorKind;
use crate::options::ArtOptions;
pub(crate) use extensions::height_of_raw_font;
pub use identity::{Content, Identity};
pub use sample::Sample;

/// A format of file that has art in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArtFormat {
    /// Text with ANSI escape sequences: `.ans`, `.asc`, `.txt`, `.nfo`, `.diz` and `.ice`.
    Ansi,
    /// A copy of a PC's screen memory: `.bin`.
    Binary,
    /// A copy of a PC's screen memory with its size, and perhaps its font and palette: `.xb`.
    XBin,
    /// REXPaint's layers: `.xp`.
    RexPaint,
    /// Playscii's frames and layers: `.psci`.
    Playscii,
    /// A SadConsole surface, plain or compressed: `.surface`.
    SadConsole,
    /// An image of pixels: `.png`, `.jpg`, `.jpeg`, `.bmp`, `.gif`, `.tga`, `.webp`, `.aseprite` and `.ase`.
    Image,
    /// TheDraw's fonts, which [`Banner`](crate::Banner) reads: `.tdf`.
    TheDraw,
    /// A FIGlet or TOIlet font, which [`Banner`](crate::Banner) reads: `.flf` and `.tlf`.
    Figlet,
}

impl ArtFormat {
    /// The format that the extension of `path` names, in any case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        match extension.to_str()? {
            "ans" | "asc" | "txt" | "nfo" | "diz" | "ice" => Some(Self::Ansi),
            "bin" => Some(Self::Binary),
            "xb" | "xbin" => Some(Self::XBin),
            "xp" => Some(Self::RexPaint),
            "psci" => Some(Self::Playscii),
            "surface" => Some(Self::SadConsole),
            "png" | "jpg" | "jpeg" | "jfif" | "bmp" | "gif" | "tga" | "webp" | "aseprite" | "ase" => {
                Some(Self::Image)
            }
            "tdf" => Some(Self::TheDraw),
            "flf" | "tlf" => Some(Self::Figlet),
            _ => None,
        }
    }

    /// The format in which to read `file`, which is at `path`. Any text will do as ANSI art, unless it is plainly
    /// something else.
    pub(crate) fn of_file(path: &Path, file: &[u8], options: &ArtOptions) -> Result<Self, ArtErrorKind> {
        let Identity { content, name } = Sample::of(file).identify(path);
        let named = Self::of(path);
        match (content, named) {
            (Content::Art(format), _) => Ok(format),
            (Content::Aseprite, _) | (Content::Binary, Some(Self::Image)) => Ok(Self::Image),
            (Content::Text, None) => Ok(Self::Ansi),
            (Content::Binary, _) if options.encoding.is_some() || options.columns.is_some() => {
                Ok(named.unwrap_or(Self::Ansi))
            }
            _ => Err(ArtErrorKind::WrongFormat { found: name, wanted: named.map_or("art", Self::name) }),
        }
    }

    /// What a file of this format is called in a sentence, such as "ANSI art" or "an image".
    pub fn name(self) -> &'static str {
        match self {
            Self::Ansi => "ANSI art",
            Self::Binary => "binary text art",
            Self::XBin => "XBin art",
            Self::RexPaint => "REXPaint art",
            Self::Playscii => "Playscii art",
            Self::SadConsole => "a SadConsole surface",
            Self::Image => "an image",
            Self::TheDraw => "a TheDraw font",
            Self::Figlet => "a FIGlet font",
        }
    }

    /// Checks that a file's `bytes` are not plainly of another format. It looks only at how they begin.
    ///
    /// # Errors
    ///
    /// [`ArtErrorKind::WrongFormat`], which says what the file is, if it is empty or begins as another kind of file does.
    pub fn check(self, bytes: &[u8]) -> Result<(), ArtErrorKind> {
        let Identity { content, name } = Sample::of(bytes).identify(Path::new(""));
        match content {
            Content::Art(format) if format == self => Ok(()),
            // These have no signature, so they may be a damaged file of this format, of which its reader can say more.
            Content::Text | Content::Binary => Ok(()),
            Content::Json if matches!(self, Self::Playscii | Self::SadConsole) => Ok(()),
            Content::Aseprite if self == Self::Image => Ok(()),
            Content::Zip if self == Self::Figlet => Ok(()),
            Content::Gzip if matches!(self, Self::RexPaint | Self::SadConsole | Self::Figlet) => Ok(()),
            _ => Err(ArtErrorKind::WrongFormat { found: name, wanted: self.name() }),
        }
    }
}
