//! Choosing the writer for a file.

mod ansi;
mod json;
mod replacements;
mod rexpaint;

use std::io;
use std::path::Path;

use runegrid_core::{Cell, Color, Glyph, Surface};
use runegrid_raster::Font;

use crate::artwork::Artwork;
use crate::images::save_png;
use crate::palette::ANSI;
pub use replacements::Replacements;
pub(crate) use rexpaint::REXPAINT_CLEAR;
use runegrid_files::{WriteError, write_file};

/// A file format that cells are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellFormat {
    /// `.txt`: the glyphs alone, in UTF-8.
    Text,
    /// `.json`: every field of every cell.
    Json,
    /// `.png`: drawn in a font.
    Png,
    /// `.ans`: code page 437, for art editors and viewers.
    Ansi,
    /// `.utf8.ans`: for a terminal of today.
    Utf8Ansi,
    /// `.xp`: REXPaint's layers.
    RexPaint,
}

impl CellFormat {
    /// The format that the extension of `path` names, in any case.
    pub fn of(path: &Path) -> Result<Self, WriteError> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt") => Ok(Self::Text),
            Some("json") => Ok(Self::Json),
            Some("png") => Ok(Self::Png),
            Some("ans") if path.to_string_lossy().to_lowercase().ends_with(".utf8.ans") => Ok(Self::Utf8Ansi),
            Some("ans") => Ok(Self::Ansi),
            Some("xp") => Ok(Self::RexPaint),
            _ => Err(WriteError {
                path: path.to_owned(),
                cause: io::Error::new(
                    io::ErrorKind::InvalidInput,
                    "the name must end in .png, .ans, .xp, .txt or .json",
                ),
            }),
        }
    }
}

/// Writes `cells` to `path`, as [`Artwork::save`] does, with a picture in the built-in font.
pub fn save_cells(cells: &Surface, path: impl AsRef<Path>) -> Result<Replacements, WriteError> {
    Artwork::from(cells.clone()).save(path, &Font::built_in())
}

impl Artwork {
    /// Writes its first frame to `path`, in the [`CellFormat`] that the extension names, and gives the glyphs which that
    /// could not hold. A picture is in the art's own font, or else in `font`.
    pub fn save(&self, path: impl AsRef<Path>, font: &Font) -> Result<Replacements, WriteError> {
        let (path, mut replacements) = (path.as_ref(), Replacements::default());
        let refusal = |fault| WriteError { path: path.to_owned(), cause: io::Error::other(fault) };
        let format = CellFormat::of(path)?;
        if self.font.is_some() && !matches!(format, CellFormat::Png | CellFormat::Json) {
            let mut stand_ins = self.stand_ins();
            self.frames.first().map(|frame| stand_ins.applied(frame.flattened()));
            stand_ins.guesses().for_each(|(tile, character)| replacements.note(tile, character));
            replacements.loses_font = true;
        }
        match format {
            CellFormat::Png => save_png(&self.picture(0, font).map_err(refusal)?, path),
            CellFormat::Json => write_file(path, |file| json::write(self, file)),
            CellFormat::RexPaint => write_file(path, |file| rexpaint::write(self, &mut replacements, file)),
            CellFormat::Ansi => write_file(path, |file| {
                file.write_all(&ansi::for_dos(&self.surface(), self.sauce.as_ref(), &mut replacements)?)
            }),
            CellFormat::Text | CellFormat::Utf8Ansi => {
                let cells = self.surface();
                let is_lost = |glyph: &Glyph| glyph.tile_index() > Some(255);
                cells
                    .area()
                    .points()
                    .filter_map(|at| Some(cells.get(at)?.glyph).filter(is_lost))
                    .for_each(|tile| replacements.note(tile, tile.to_char()));
                let text =
                    if format == CellFormat::Text { cells.to_string() } else { ansi::for_terminal(&cells) };
                write_file(path, |file| file.write_all(text.as_bytes()))
            }
        }?;
        Ok(replacements)
    }
}

/// The foreground and background of `cell` in a format with no styles and no transparency, where `paper` is behind it.
fn solid_colors(cell: Cell, paper: Color) -> [Color; 2] {
    let solid =
        |color: Color, usual: Color, below: Color| Color::from(color.or_assumed(usual).to_rgba()).over(below);
    let back = solid(cell.background, paper, paper);
    let front = solid(cell.foreground, ANSI[7], back);
    if cell.attributes.contains(runegrid_core::Attributes::REVERSE) { [back, front] } else { [front, back] }
}
