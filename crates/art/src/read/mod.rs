//! Choosing the reader for a file.

mod binary;
mod fitting;
mod playscii;
mod rexpaint;
mod sadconsole;

use std::path::Path;

use runegrid_core::{Assets, Size};

use crate::ansi::{Ansi, Encoding};
use crate::artwork::Artwork;
use crate::error::{ArtError, Fault, reading};
use crate::sauce;
pub use fitting::Fitting;

/// A kind of file that has art in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArtFormat {
    /// `.ans`, `.asc`, `.txt`, `.nfo`, `.diz` and `.ice`.
    Ansi,
    /// `.bin`: a copy of a PC's screen memory.
    Binary,
    /// `.xb`: the same, with its size, and perhaps its font and palette.
    XBin,
    /// `.xp`.
    RexPaint,
    /// `.psci`.
    Playscii,
    /// `.surface`, plain or compressed.
    SadConsole,
    /// `.png`, `.jpg`, `.jpeg`, `.bmp` and `.gif`.
    Image,
    /// `.tdf`, which [`Banner`](crate::Banner) reads.
    TheDraw,
}

/// How files begin: only beginnings that text art would not have by chance.
const SIGNATURES: &[(&[u8], &str, Option<ArtFormat>)] = &[
    (b"\x89PNG", "a PNG image", Some(ArtFormat::Image)),
    (b"\xff\xd8\xff", "a JPEG image", Some(ArtFormat::Image)),
    (b"GIF87a", "a GIF image", Some(ArtFormat::Image)),
    (b"GIF89a", "a GIF image", Some(ArtFormat::Image)),
    (b"XBIN\x1a", "XBin art", Some(ArtFormat::XBin)),
    (b"\x13TheDraw", "a TheDraw font", Some(ArtFormat::TheDraw)),
    (b"\x1f\x8b\x08", "a gzip archive or REXPaint art", Some(ArtFormat::RexPaint)),
    (b"PK\x03\x04", "a zip archive", None),
    (b"Rar!\x1a", "a RAR archive", None),
    (b"7z\xbc\xaf", "a 7z archive", None),
    (b"%PDF-", "a PDF document", None),
    (b"\x7fELF", "a program", None),
    (b"MZ\x90\x00", "a program", None),
    (b"<?xml", "an XML document", None),
    (b"<!DOCTYPE", "a web page", None),
    (b"<!doctype", "a web page", None),
    (b"<html", "a web page", None),
    (b"II*\0", "a TIFF image", None),
    (b"MM\0*", "a TIFF image", None),
    (b"ID3\x03", "an MP3 sound", None),
    (b"ID3\x04", "an MP3 sound", None),
    (b"OggS\0", "an Ogg sound", None),
    (b"STARTFONT ", "a BDF font", None),
    (b"\x00\x01\x00\x00\x00", "a TrueType font", None),
    (b"version https://git-lfs", "a Git LFS pointer", None),
];

impl ArtFormat {
    /// The format that the extension of `path` names, in any case.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "ans" | "asc" | "txt" | "nfo" | "diz" | "ice" => Self::Ansi,
            "bin" => Self::Binary,
            "xb" | "xbin" => Self::XBin,
            "xp" => Self::RexPaint,
            "psci" => Self::Playscii,
            "surface" => Self::SadConsole,
            "png" | "jpg" | "jpeg" | "jfif" | "bmp" | "gif" => Self::Image,
            "tdf" => Self::TheDraw,
            _ => return None,
        })
    }

    /// What it is called in a sentence.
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
        }
    }

    /// Refuses `bytes` that are plainly something else.
    pub fn check(self, bytes: &[u8]) -> Result<(), Fault> {
        let is_plain = matches!(self, Self::Ansi | Self::Binary);
        let found = match (SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start)), bytes) {
            (Some((.., Some(Self::RexPaint))), _) if self == Self::SadConsole => None,
            (Some(&(_, name, format)), _) => (format != Some(self)).then_some(name),
            (_, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]) => (self != Self::Image).then_some("a BMP image"),
            (_, [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..]) => Some("a WebP image"),
            (_, [0x1b, b'[', ..]) if !is_plain => Some("ANSI art"),
            (_, [b'{', ..]) if !is_plain && !matches!(self, Self::Playscii | Self::SadConsole) => {
                Some("JSON")
            }
            (_, []) => Some("an empty file"),
            _ => None,
        };
        let wanted = if self == Self::Image { "a PNG, JPEG, GIF or BMP image" } else { self.name() };
        found.map_or(Ok(()), |found| Err(Fault::WrongKind { found, wanted }))
    }
}

/// What a file of art does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArtOptions {
    /// How text art is read. With none, it is UTF-8 if it can be.
    pub encoding: Option<Encoding>,
    /// The width of text art or a `.bin`, whatever its SAUCE record says.
    pub columns: Option<i32>,
    /// How an image becomes cells.
    pub fitting: Fitting,
    /// Makes an image a sprite sheet: the pixels of a frame, and the seconds for which each shows.
    pub sheet: Option<(Size, f32)>,
}

impl Artwork {
    /// Reads art or an image, of the [format](ArtFormat) that its extension names. With any other it is what it begins
    /// as, or else ANSI art.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ArtError> {
        Self::load_with(assets, path, &ArtOptions::default())
    }

    /// The same, with `options`.
    pub fn load_with(
        assets: &dyn Assets,
        path: impl AsRef<Path>,
        options: &ArtOptions,
    ) -> Result<Self, ArtError> {
        let path = path.as_ref();
        reading(assets, path, |bytes| {
            let by_content = || SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start))?.2;
            let format = ArtFormat::of(path).or_else(by_content).unwrap_or(ArtFormat::Ansi);
            format.check(bytes)?;
            match format {
                ArtFormat::Ansi => {
                    let (mut ansi, body) = Ansi::for_file(bytes, options);
                    ansi.feed(body)?;
                    Ok(Self { sauce: sauce::split(bytes).sauce, ..ansi.into_surface().into() })
                }
                ArtFormat::Binary => binary::read_plain(bytes, options.columns),
                ArtFormat::XBin => binary::read_xbin(bytes),
                ArtFormat::RexPaint => rexpaint::read(bytes),
                ArtFormat::Playscii => playscii::read(assets, path, bytes),
                ArtFormat::SadConsole => sadconsole::read(bytes),
                ArtFormat::Image => fitting::read(bytes, options),
                ArtFormat::TheDraw => Err(Fault::WrongKind { found: format.name(), wanted: "a picture" }),
            }
        })
    }
}
