//! Choosing the writer for a file.

mod appearance;
mod dos_ansi;
mod json;
mod replacements;
mod rexpaint;
mod utf8_ansi;

use std::io;
use std::path::Path;

use runegrid_core::Surface;
use runegrid_files::{WriteError, write_file};
use runegrid_raster::Font;

use crate::artwork::Artwork;
use crate::images::save_png;
pub use replacements::Replacements;

/// A file format that cells are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellFormat {
    /// The glyphs alone, in UTF-8: `.txt`.
    Text,
    /// Every field of every cell: `.json`.
    Json,
    /// The cells drawn in a font: `.png`.
    Png,
    /// ANSI art for art editors and viewers, in code page 437 or the one that it was read in: `.ans`.
    Ansi,
    /// ANSI art in UTF-8, for a terminal of today: `.utf8.ans`.
    Utf8Ansi,
    /// REXPaint's layers: `.xp`.
    RexPaint,
}

impl CellFormat {
    /// The format that the extension of `path` names, in any case.
    ///
    /// # Errors
    ///
    /// A [`WriteError`] that lists the extensions, if `path` has none of them.
    pub fn of(path: &Path) -> Result<Self, WriteError> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("txt") => Ok(Self::Text),
            Some("json") => Ok(Self::Json),
            Some("png") => Ok(Self::Png),
            Some("ans") if path.to_string_lossy().to_lowercase().ends_with(".utf8.ans") => Ok(Self::Utf8Ansi),
            Some("ans") => Ok(Self::Ansi),
            Some("xp") => Ok(Self::RexPaint),
            _ => {
                let message = "the name must end in .png, .ans, .xp, .txt or .json";
                let cause = io::Error::new(io::ErrorKind::InvalidInput, message);
                Err(WriteError { path: path.to_owned(), cause })
            }
        }
    }
}

/// Writes `cells` to `path`, in the [`CellFormat`] that the extension names, and returns the glyphs that had to be
/// replaced.
///
/// A PNG is drawn in the built-in font. For another font, use [`Artwork::save`].
///
/// # Errors
///
/// A [`WriteError`], in the same cases as [`Artwork::save`].
pub fn save_cells(cells: &Surface, path: impl AsRef<Path>) -> Result<Replacements, WriteError> {
    Artwork::from(cells.clone()).save(path, &Font::built_in())
}

impl Artwork {
    /// Writes the art's first frame to `path`, in the [`CellFormat`] that the extension names, and returns the glyphs that
    /// had to be replaced.
    ///
    /// A PNG is drawn in the font that [`font_or`](Self::font_or) gives for `font`.
    ///
    /// # Errors
    ///
    /// A [`WriteError`] if the extension names no format, a PNG would have more than [`MAX_PIXELS`](Self::MAX_PIXELS), an
    /// `.ans` would have more than 65,535 columns, or the file cannot be written. A file that was there is then left as
    /// it was.
    pub fn save(&self, path: impl AsRef<Path>, font: &Font) -> Result<Replacements, WriteError> {
        let path = path.as_ref();
        let format = CellFormat::of(path)?;

        let mut replacements = Replacements::default();
        let keeps_tiles = matches!(format, CellFormat::Png | CellFormat::Json);
        if self.font.is_some() && !keeps_tiles {
            self.record_loss_of_font(&mut replacements);
        }

        match format {
            CellFormat::Png => {
                let picture = self
                    .picture(0, font)
                    .map_err(|error| WriteError { path: path.to_owned(), cause: io::Error::other(error) })?;
                save_png(&picture, path)?;
            }
            CellFormat::Json => write_file(path, |file| json::write(self, file))?,
            CellFormat::RexPaint => write_file(path, |file| rexpaint::write(self, &mut replacements, file))?,
            CellFormat::Ansi => write_file(path, |file| {
                let font = self.named_font.as_ref();
                let bytes = dos_ansi::encode(&self.surface(), self.sauce.as_ref(), font, &mut replacements)?;
                file.write_all(&bytes)
            })?,
            CellFormat::Utf8Ansi => {
                let cells = self.surface();
                record_tiles_without_characters(&cells, &mut replacements);
                write_file(path, |file| file.write_all(&utf8_ansi::encode(&cells)?))?;
            }
            CellFormat::Text => {
                let cells = self.surface();
                record_tiles_without_characters(&cells, &mut replacements);
                write_file(path, |file| file.write_all(cells.to_string().as_bytes()))?;
            }
        }
        Ok(replacements)
    }

    fn record_loss_of_font(&self, replacements: &mut Replacements) {
        replacements.loses_font = true;
        let Some(frame) = self.frames.first() else {
            return;
        };
        // The result is dropped: this only makes `substitutes` choose a character for each tile.
        let mut substitutes = self.substitutes();
        substitutes.apply(frame.flattened());
        for (tile, character) in substitutes.guesses() {
            replacements.record(tile, character);
        }
    }
}

/// Only the tiles of code page 437 have characters, so text cannot hold the later ones.
fn record_tiles_without_characters(cells: &Surface, replacements: &mut Replacements) {
    for y in 0..cells.height() {
        for cell in cells.row(y) {
            if cell.glyph.tile_index().is_some_and(|index| index > 255) {
                replacements.record(cell.glyph, cell.glyph.to_char());
            }
        }
    }
}
