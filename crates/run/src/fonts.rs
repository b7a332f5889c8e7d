//! Choosing the screen's font from outside the game.

use std::path::{Path, PathBuf};

use runegrid_art::{FontOptions, load_font};
use runegrid_core::Size;
use runegrid_engine::{Folder, Result};
use runegrid_raster::{Font, Fonts, SheetLayout};

#[cfg(feature = "flags")]
use crate::values::{layout_parser, parse_size};

/// The flags that choose the screen's font. They need the feature `art`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "flags", derive(clap::Args), command(about = None, long_about = None))]
pub struct FontFlags {
    /// Draw pixels in this font: a .font, an image, BDF, PSF, .F16 or TrueType; or 6x12, 8x16, 12x24 or 16x32.
    /// Repeat it for fonts to fall back on
    #[cfg_attr(feature = "flags", arg(long, value_name = "FILE"))]
    pub font: Vec<PathBuf>,
    /// The order of an image's glyphs: code page 437 in rows or in columns, or libtcod's own
    #[cfg_attr(feature = "flags", arg(long, value_name = "LAYOUT", value_parser = layout_parser()))]
    pub font_layout: Option<SheetLayout>,
    /// The height of a TrueType font's cells, in pixels; otherwise 16
    #[cfg_attr(feature = "flags", arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(i32).range(1..=256)))]
    pub font_size: Option<i32>,
    /// The size of an image's tiles in pixels, if it has more or fewer than its layout
    #[cfg_attr(feature = "flags", arg(long, value_name = "WxH", value_parser = parse_size))]
    pub font_tile: Option<Size>,
}

impl FontFlags {
    /// Loads the font that the flags choose, with its fallbacks, or returns `None` if they choose none.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or is not a font in the layout and size that the flags choose.
    pub fn load(&self) -> Result<Option<Font>> {
        let mut chosen: Option<Font> = None;
        for path in &self.font {
            let font = self.read(path)?;
            chosen = Some(match chosen {
                Some(first) => first.with_fallback(&font),
                None => font,
            });
        }
        Ok(chosen)
    }

    /// Loads the font at `path`, or the built-in font of that name, in the layout and size that the flags choose.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is not a font in that layout and size.
    pub fn read(&self, path: &Path) -> Result<Font> {
        let built_in = Fonts::default();
        if let Some(name) = path.to_str()
            && built_in.contains(name)
            && let Some(typeface) = built_in.find(name)
        {
            return Ok(built_in.get(typeface).clone());
        }
        let options = FontOptions { layout: self.font_layout, height: self.font_size, tile: self.font_tile };
        Ok(load_font(&Folder::default(), path, options)?)
    }
}
