//! Font files.

mod bdf;
mod psf;
mod sadconsole;

use std::io::Read;
use std::path::Path;

use runegrid_core::{Assets, Size};
use runegrid_raster::{Font, SheetGrid, SheetLayout};

use crate::error::{ArtError, Fault, reading};
use crate::images::decode_image;

/// The most pixels of all a bitmap font's glyphs, and the most bytes that a compressed font unpacks to.
const MAX_PIXELS: u64 = 1 << 26;

/// What a font's file does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct FontOptions {
    /// The order of a plain sheet. With none it is code page 437, or libtcod's if the name ends in `_tc`.
    pub layout: Option<SheetLayout>,
    /// The size of a plain sheet's tiles, where its layout does not tell.
    pub tile: Option<Size>,
    /// The height of a TrueType font's cells. With none it is 16.
    pub height: Option<i32>,
}

/// Reads a SadConsole `.font`, an image of tiles, a BDF or PSF font (gzipped or not), or a TrueType or OpenType one.
pub fn load_font(
    assets: &dyn Assets,
    path: impl AsRef<Path>,
    options: FontOptions,
) -> Result<Font, ArtError> {
    let path = path.as_ref();
    reading(assets, path, |bytes| read(assets, path, bytes, options).map_err(Fault::Other))
}

fn read(assets: &dyn Assets, path: &Path, bytes: &[u8], options: FontOptions) -> Result<Font, String> {
    let mut bytes = std::borrow::Cow::Borrowed(bytes);
    if bytes.starts_with(b"\x1f\x8b") {
        let mut unpacked = Vec::new();
        flate2::read::GzDecoder::new(&*bytes)
            .take(MAX_PIXELS)
            .read_to_end(&mut unpacked)
            .map_err(|error| error.to_string())?;
        bytes = unpacked.into();
    }
    let font = match &*bytes {
        [0x36, 0x04, ..] | [0x72, 0xb5, 0x4a, 0x86, ..] => return psf::read(&bytes),
        [0, 1, 0, 0, ..]
        | [b'O', b'T', b'T', b'O', ..]
        | [b't', b't', b'c', b'f', ..]
        | [b't', b'r', b'u', b'e', ..] => Font::from_outlines(&bytes, options.height.unwrap_or(16)),
        _ if image::guess_format(&bytes).is_ok() => {
            let is_tcod =
                path.file_stem().is_some_and(|stem| stem.to_string_lossy().to_lowercase().ends_with("_tc"));
            let layout =
                options.layout.unwrap_or(if is_tcod { SheetLayout::Tcod } else { SheetLayout::Cp437 });
            let picture = decode_image(&bytes).map_err(|error| error.to_string())?;
            Font::from_sheet(picture, SheetGrid { layout, tile: options.tile, ..SheetGrid::default() })
        }
        _ => {
            return match encoding_rs::UTF_8.decode(&bytes).0.trim_start() {
                text if text.starts_with("STARTFONT") => {
                    bdf::read(&text.replace("\r\n", "\n").replace('\r', "\n"))
                }
                "" => Err("the file is empty".to_owned()),
                text if text.starts_with(['{', '/']) => sadconsole::read(assets, path, text),
                _ => Err("this is not a .font, image, BDF, PSF, TrueType or OpenType file".to_owned()),
            };
        }
    };
    font.map_err(|error| error.to_string())
}

/// Refuses `count` glyphs of `cell` before they are made, if they are too large or too many.
fn check_size(cell: Size, count: usize) -> Result<(), String> {
    Font::from_bitmaps(cell, Vec::new(), Default::default()).map_err(|error| error.to_string())?;
    if count == 0 {
        Err("it has no glyphs".to_owned())
    } else if cell.area() * count as u64 > MAX_PIXELS {
        Err(format!("its glyphs have more than the limit of {MAX_PIXELS} pixels"))
    } else {
        Ok(())
    }
}
