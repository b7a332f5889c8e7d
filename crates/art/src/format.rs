//! The formats that art is read from, and telling them apart.

use std::path::Path;

use crate::error::ArtErrorKind;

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
    /// An image of pixels: `.png`, `.jpg`, `.jpeg`, `.bmp` and `.gif`.
    Image,
    /// TheDraw's fonts, which [`Banner`](crate::Banner) reads: `.tdf`.
    TheDraw,
    /// A FIGlet or TOIlet font, which [`Banner`](crate::Banner) reads: `.flf` and `.tlf`.
    Figlet,
}

/// How one kind of file begins.
struct Signature {
    magic: &'static [u8],
    /// What the kind is called in a sentence.
    name: &'static str,
    /// The format, or `None` if such a file is not art.
    format: Option<ArtFormat>,
}

impl Signature {
    const fn art(magic: &'static [u8], name: &'static str, format: ArtFormat) -> Self {
        Self { magic, name, format: Some(format) }
    }

    const fn other(magic: &'static [u8], name: &'static str) -> Self {
        Self { magic, name, format: None }
    }

    fn of(bytes: &[u8]) -> Option<&'static Self> {
        SIGNATURES.iter().find(|signature| bytes.starts_with(signature.magic))
    }
}

/// The known signatures. Only those that text art would not begin with by chance are listed.
const SIGNATURES: &[Signature] = &[
    Signature::art(b"\x89PNG", "a PNG image", ArtFormat::Image),
    Signature::art(b"\xff\xd8\xff", "a JPEG image", ArtFormat::Image),
    Signature::art(b"GIF87a", "a GIF image", ArtFormat::Image),
    Signature::art(b"GIF89a", "a GIF image", ArtFormat::Image),
    Signature::art(b"XBIN\x1a", "XBin art", ArtFormat::XBin),
    Signature::art(b"\x13TheDraw", "a TheDraw font", ArtFormat::TheDraw),
    Signature::art(b"\x1f\x8b\x08", "a gzip archive or REXPaint art", ArtFormat::RexPaint),
    Signature::other(b"PK\x03\x04", "a zip archive"),
    Signature::other(b"Rar!\x1a", "a RAR archive"),
    Signature::other(b"7z\xbc\xaf", "a 7z archive"),
    Signature::other(b"%PDF-", "a PDF document"),
    Signature::other(b"\x7fELF", "a program"),
    Signature::other(b"MZ\x90\x00", "a program"),
    Signature::other(b"<?xml", "an XML document"),
    Signature::other(b"<!DOCTYPE", "a web page"),
    Signature::other(b"<!doctype", "a web page"),
    Signature::other(b"<html", "a web page"),
    Signature::other(b"II*\0", "a TIFF image"),
    Signature::other(b"MM\0*", "a TIFF image"),
    Signature::other(b"ID3\x03", "an MP3 sound"),
    Signature::other(b"ID3\x04", "an MP3 sound"),
    Signature::other(b"OggS\0", "an Ogg sound"),
    Signature::other(b"STARTFONT ", "a BDF font"),
    Signature::other(b"\x00\x01\x00\x00\x00", "a TrueType font"),
    Signature::other(b"version https://git-lfs", "a Git LFS pointer"),
];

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
            "png" | "jpg" | "jpeg" | "jfif" | "bmp" | "gif" => Some(Self::Image),
            "tdf" => Some(Self::TheDraw),
            "flf" | "tlf" => Some(Self::Figlet),
            _ => None,
        }
    }

    /// Detects a file's format from its first `bytes`, if they have a known signature.
    pub(crate) fn of_content(bytes: &[u8]) -> Option<Self> {
        Signature::of(bytes)?.format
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
        let Some(found) = self.name_of_other_format(bytes) else {
            return Ok(());
        };
        let wanted = if self == Self::Image { "a PNG, JPEG, GIF or BMP image" } else { self.name() };
        Err(ArtErrorKind::WrongFormat { found, wanted })
    }

    /// What `bytes` are, if they are plainly not of this format.
    fn name_of_other_format(self, bytes: &[u8]) -> Option<&'static str> {
        if let Some(signature) = Signature::of(bytes) {
            // A compressed surface is gzip, as REXPaint art is.
            let is_compressed_surface = self == Self::SadConsole && signature.format == Some(Self::RexPaint);
            let is_this_format = signature.format == Some(self) || is_compressed_surface;
            return if is_this_format { None } else { Some(signature.name) };
        }

        let has_no_header = matches!(self, Self::Ansi | Self::Binary);
        let is_json = matches!(self, Self::Playscii | Self::SadConsole);
        match bytes {
            [] => Some("an empty file"),
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] if self != Self::Image => Some("a BMP image"),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("a WebP image"),
            [b'\x1b', b'[', ..] if !has_no_header => Some("ANSI art"),
            [b'{', ..] if !has_no_header && !is_json => Some("JSON"),
            _ => None,
        }
    }
}
