//! How each kind of file begins.

use super::ArtFormat;
use super::identity::{Content, Identity};

/// In a signature, this stands for any byte.
const ANY: u8 = b'?';

struct Signature {
    magic: &'static [u8],
    identity: Identity,
}

impl Signature {
    const fn new(magic: &'static [u8], name: &'static str, content: Content) -> Self {
        Self { magic, identity: Identity::new(content, name) }
    }

    const fn image(magic: &'static [u8], name: &'static str) -> Self {
        Self::new(magic, name, Content::Art(ArtFormat::Image))
    }

    const fn foreign(magic: &'static [u8], name: &'static str) -> Self {
        Self::new(magic, name, Content::Foreign)
    }

    fn begins(&self, file: &[u8]) -> bool {
        file.len() >= self.magic.len()
            && self.magic.iter().zip(file).all(|(&wanted, &byte)| wanted == ANY || wanted == byte)
    }
}

/// The first that matches is taken. Only those that text art would not begin with by chance are listed.
const SIGNATURES: &[Signature] = &[
    Signature::image(b"\x89PNG", "a PNG image"),
    Signature::image(b"\xff\xd8\xff", "a JPEG image"),
    Signature::image(b"GIF87a", "a GIF image"),
    Signature::image(b"GIF89a", "a GIF image"),
    Signature::image(b"BM????\0\0\0\0", "a BMP image"),
    Signature::image(b"RIFF????WEBP", "a WebP image"),
    Signature::new(b"????\xe0\xa5???????\0", "an Aseprite file", Content::Aseprite),
    Signature::new(b"XBIN\x1a", "XBin art", Content::Art(ArtFormat::XBin)),
    Signature::new(b"\x13TheDraw", "a TheDraw font", Content::Art(ArtFormat::TheDraw)),
    Signature::new(b"flf2a", "a FIGlet font", Content::Art(ArtFormat::Figlet)),
    Signature::new(b"tlf2a", "a TOIlet font", Content::Art(ArtFormat::Figlet)),
    Signature::new(b"STARTFONT ", "a BDF font", Content::Font),
    Signature::new(b"\x72\xb5\x4a\x86", "a PSF font", Content::Font),
    Signature::new(b"OTTO\0", "an OpenType font", Content::Font),
    Signature::new(b"ttcf\0", "a TrueType font", Content::Font),
    Signature::foreign(b"OggS\0???????????????????????\x80theora", "an Ogg video"),
    Signature::new(b"OggS\0", "an Ogg sound", Content::Sound),
    Signature::new(b"RIFF????WAVE", "a WAV sound", Content::Sound),
    Signature::new(b"Extended Module:", "a tracker's module", Content::Sound),
    Signature::new(b"ID3?\0", "an MP3 sound", Content::Sound),
    Signature::new(b"fLaC", "a FLAC sound", Content::Sound),
    Signature::new(b"MThd\0", "MIDI music", Content::Sound),
    Signature::new(b"RUNESAVE", "a Runegrid save", Content::Save),
    Signature::new(b"{\"runegrid_replay\"", "a Runegrid replay", Content::Replay),
    Signature::new(b"<?xml", "an XML document", Content::Xml),
    Signature::new(b"PK\x03\x04", "a zip archive", Content::Zip),
    Signature::new(b"\x1f\x8b\x08", "a gzip archive", Content::Gzip),
    Signature::new(b"version https://git-lfs", "a Git LFS pointer", Content::Placeholder),
    Signature::foreign(b"glTF?\0\0\0", "a glTF model"),
    Signature::foreign(b"Kaydara FBX", "an FBX model"),
    Signature::foreign(b"VOX ?\0\0\0", "a MagicaVoxel model"),
    Signature::foreign(b"\x18TUNDRA24", "TundraDraw art"),
    Signature::foreign(b"\x041.4", "iCE Draw art"),
    Signature::foreign(b"II*\0", "a TIFF image"),
    Signature::foreign(b"MM\0*", "a TIFF image"),
    Signature::foreign(b"8BPS\0", "a Photoshop image"),
    Signature::foreign(b"gimp xcf ", "a GIMP image"),
    Signature::foreign(b"/* XPM */", "an XPM image"),
    Signature::foreign(b"Rar!\x1a", "a RAR archive"),
    Signature::foreign(b"7z\xbc\xaf", "a 7z archive"),
    Signature::foreign(b"%PDF-", "a PDF document"),
    Signature::foreign(b"%!PS", "a PostScript document"),
    Signature::foreign(b"{\\rtf", "an RTF document"),
    Signature::foreign(b"<!DOCTYPE html", "a web page"),
    Signature::foreign(b"<!DOCTYPE HTML", "a web page"),
    Signature::foreign(b"<!doctype html", "a web page"),
    Signature::foreign(b"<html", "a web page"),
    Signature::foreign(b"\x7fELF", "a program"),
    Signature::foreign(b"MZ\x90\x00", "a program"),
    Signature::foreign(b"#!/", "a script"),
];

/// What a file is, if its `start` has a known signature.
pub(super) fn find(start: &[u8]) -> Option<Identity> {
    if let Some(signature) = SIGNATURES.iter().find(|signature| signature.begins(start)) {
        Some(signature.identity)
    } else if is_truetype(start) {
        Some(Identity::new(Content::Font, "a TrueType font"))
    } else if is_first_psf(start) {
        Some(Identity::new(Content::Font, "a PSF font"))
    } else {
        None
    }
}

/// Much other data begins with the same small numbers, so this looks for the name of the font's first table too.
fn is_truetype(start: &[u8]) -> bool {
    let has_version = start.starts_with(b"\0\x01\0\0\0") || start.starts_with(b"true\0");
    let is_name = |tag: &[u8]| tag.iter().all(|&byte| byte.is_ascii_graphic() || byte == b' ');
    has_version && start.get(12..16).is_some_and(is_name)
}

/// The first version of PSF has a signature of only two bytes, which are followed by a mode and a height.
fn is_first_psf(start: &[u8]) -> bool {
    matches!(start, [0x36, 0x04, 0..=7, 4..=64, ..])
}

/// Whether `start` is a likely header of a TGA image, which has no signature.
pub(super) fn is_tga(start: &[u8]) -> bool {
    let Some(header) = start.first_chunk::<18>() else { return false };
    let number_at = |offset: usize| u16::from_le_bytes([header[offset], header[offset + 1]]);
    let has_palette = header[1];
    let image_type = header[2];
    let palette_length = number_at(5);
    let width = number_at(12);
    let height = number_at(14);
    let bits_per_pixel = header[16];

    let suits_its_type = match image_type {
        1 | 9 => has_palette == 1 && palette_length > 0,
        2 | 3 | 10 | 11 => has_palette == 0 && palette_length == 0,
        _ => false,
    };
    suits_its_type && width > 0 && height > 0 && matches!(bits_per_pixel, 8 | 15 | 16 | 24 | 32)
}

/// Whether `unpacked` is how REXPaint art begins: a version, which old files lack, a count of layers, and a size.
pub(super) fn is_rexpaint(unpacked: &[u8]) -> bool {
    let (numbers, _) = unpacked.as_chunks();
    let numbers: Vec<i32> = numbers.iter().take(4).map(|&bytes| i32::from_le_bytes(bytes)).collect();
    matches!(numbers[..], [-9..=-1, 1..=9, 1..=0xffff, 1..=0xffff] | [1..=9, 1..=0xffff, 1..=0xffff, _])
}
