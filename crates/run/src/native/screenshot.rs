//! Saving a run's last frame.

use std::io::{self, Write};
use std::path::Path;

use runegrid_art::{Artwork, CellFormat, save_png};
use runegrid_core::Surface;
use runegrid_engine::{Game, Result};
use runegrid_raster::Composer;

use super::outputs::check;

/// `cells` are the frame that `game` drew last, flattened. A host with pixels has more to show in a `.png`.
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
