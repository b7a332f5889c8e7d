//! Saving a run's last frame.

use std::io::{self, Write};
use std::path::Path;

use runegrid_art::{Artwork, CellFormat, save_png};
use runegrid_core::Surface;
use runegrid_engine::{Game, Result};
use runegrid_raster::Composer;

use super::outputs::check;

/// Saves the last frame that `game` drew to `path`. `cells` is that frame, flattened. If the host has pixels, a `.png` is drawn
/// from the frame itself, which has more detail.
pub(super) fn save(game: &Game, cells: Surface, path: &Path) -> Result<()> {
    check(path)?;
    let frame = game.frame();
    if game.abilities().cell_size.is_some() && CellFormat::of(path)? == CellFormat::Png {
        return Ok(save_png(&Composer::picture(frame), path)?);
    }
    let typeface = frame.fonts.screen();
    let font = frame.fonts.get(typeface).clone().with_cell_size(typeface.cell);
    let replacements = Artwork::from(cells).save(path, &font)?;
    if !replacements.is_empty() {
        // Standard error may have gone with the terminal.
        _ = writeln!(io::stderr(), "warning: in the screenshot, {replacements}");
    }
    Ok(())
}
