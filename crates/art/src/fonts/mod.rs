//! Font files.

mod bdf;
mod loose_json;
mod packing;
mod psf;
mod sadconsole;
mod sheet;
pub(crate) mod vga;

use std::collections::HashMap;
use std::path::Path;

use runegrid_core::{Assets, Size};
use runegrid_raster::{Font, SheetLayout};

use crate::bytes::{decode_text, with_unix_newlines};
use crate::error::{ArtError, ArtErrorKind, parse_file};
use crate::format::{ArtFormat, height_of_raw_font};
pub(crate) use packing::unpack;

/// The most pixels of all a bitmap font's glyphs together.
const MAX_GLYPH_PIXELS: u64 = 1 << 26;
const MAX_UNPACKED_BYTES: usize = 1 << 26;
const DEFAULT_OUTLINE_HEIGHT: i32 = 16;

/// How TrueType and OpenType files begin.
const OUTLINE_MAGICS: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"ttcf", b"true"];

/// How [`load_font`] reads a font, where the file itself does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct FontOptions {
    /// The order of the tiles in an image. If `None`, it is told from libtcod's endings of a name, `_ro`, `_as` and `_tc`,
    /// or else from where the blank tiles are.
    pub layout: Option<SheetLayout>,
    /// The size in pixels of the tiles in an image, if the layout does not determine it.
    pub tile: Option<Size>,
    /// The height in pixels of a TrueType or OpenType font's cells. The default is 16.
    pub height: Option<i32>,
}

/// Loads a font, to draw cells with in a window or a picture. A terminal always uses its own.
///
/// The format is detected from the file's content, and any of these may be gzipped or zipped:
///
/// | File | What `options` may say |
/// |---|---|
/// | An image of tiles: PNG, BMP or another format | The `layout`, and the size of a `tile` |
/// | SadConsole's `.font`, which names such an image | Nothing |
/// | BDF or PSF | Nothing |
/// | A raw VGA font, which has no header and is told by its extension: `.F08`, `.F14`, `.F16` and so on | Nothing |
/// | TrueType or OpenType | The `height` of a cell |
///
/// Loading a font does not put it to use: add it to `cx.fonts`, or give it to [`Artwork::picture`](crate::Artwork::picture).
/// It needs the feature `art` of `runegrid`.
///
/// # Errors
///
/// An [`ArtError`] if the file, or the image that it names, cannot be read; if it is in none of these formats or is
/// damaged; if an image does not divide into its tiles; or if a glyph is over 256 pixels on a side.
///
/// # Examples
///
/// ```
/// use runegrid::art::{FontOptions, load_font};
/// use runegrid::prelude::*;
///
/// let bdf = "STARTFONT 2.1
///     FONTBOUNDINGBOX 2 3 0 0
///     STARTCHAR A
///     ENCODING 65
///     BITMAP
///     C0
///     C0
///     C0
///     ENDCHAR
///     ENDFONT";
/// // In a scene, the assets are `&*cx.assets`.
/// let assets = Embedded::new().with("tiny.bdf", bdf.as_bytes());
///
/// let font = load_font(&assets, "tiny.bdf", FontOptions::default())?;
/// assert_eq!(font.cell_size(), Size::new(2, 3));
/// assert_eq!(font.glyphs(), [Glyph::from('A')]);
/// # Ok::<(), runegrid::Error>(())
/// ```
pub fn load_font(
    assets: &dyn Assets,
    path: impl AsRef<Path>,
    options: FontOptions,
) -> Result<Font, ArtError> {
    let path = path.as_ref();
    parse_file(assets, path, |bytes| read(assets, path, &unpack(bytes, MAX_UNPACKED_BYTES)?, options))
}

fn read(assets: &dyn Assets, path: &Path, bytes: &[u8], options: FontOptions) -> Result<Font, ArtErrorKind> {
    let vga_height = height_of_raw_font(path);
    if let Some(height) = vga_height
        && vga::has_right_length(bytes, height)
    {
        return vga::read(bytes, height);
    }
    if let Some(version) = psf::Version::of(bytes) {
        return psf::read(bytes, version);
    }
    if OUTLINE_MAGICS.iter().any(|magic| bytes.starts_with(magic)) {
        let height = options.height.unwrap_or(DEFAULT_OUTLINE_HEIGHT);
        return Font::from_outlines(bytes, height).map_err(ArtErrorKind::other);
    }
    if image::guess_format(bytes).is_ok() {
        return sheet::read(path, bytes, options.layout, options.tile);
    }

    let text = decode_text(bytes);
    let text = text.trim_start();
    if text.is_empty() {
        Err(ArtErrorKind::other("the file is empty"))
    } else if text.starts_with("STARTFONT") {
        bdf::read(&with_unix_newlines(text))
    } else if text.starts_with(['{', '/']) {
        sadconsole::read(assets, path, text)
    } else if ArtFormat::of(path) == Some(ArtFormat::Image) {
        // `guess_format` knows neither TGA nor Aseprite.
        sheet::read(path, bytes, options.layout, options.tile)
    } else if let Some(height) = vga_height {
        Err(vga::wrong_length(bytes, height))
    } else {
        Err(ArtErrorKind::other("this is not a .font, image, BDF, PSF, TrueType or OpenType file"))
    }
}

/// Refuses `count` glyphs of `cell` before they are made, if they are too large or too many.
fn check_size(cell: Size, count: usize) -> Result<(), ArtErrorKind> {
    // Making an empty font is a cheap way to validate the cell size.
    Font::from_bitmaps(cell, Vec::new(), HashMap::new()).map_err(ArtErrorKind::other)?;
    if count == 0 {
        return Err(ArtErrorKind::other("it has no glyphs"));
    }
    if cell.area() * count as u64 > MAX_GLYPH_PIXELS {
        let message = format!("its glyphs have more than the limit of {MAX_GLYPH_PIXELS} pixels");
        return Err(ArtErrorKind::Other(message));
    }
    Ok(())
}
