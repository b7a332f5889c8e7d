//! What the commands do with a font.

use std::path::Path;

use runegrid::prelude::*;
use runegrid::{FontFlags, Result, RunOptions};
use serde_json::json;

use crate::viewers::font::{FontViewer, chart};

pub fn describe(path: &Path, flags: &FontFlags, as_json: bool) -> Result<String> {
    let font = flags.read(path)?;
    let (Size { width, height }, count) = (font.cell_size(), font.glyph_count());
    let info = json!({"kind": "font", "glyph_width": width, "glyph_height": height, "glyph_count": count});
    Ok(if as_json {
        format!("{info:#}\n")
    } else {
        format!("Font, {count} glyphs of {width}x{height} pixels\n")
    })
}

pub fn convert(path: &Path, flags: &FontFlags, output: &Path) -> Result<()> {
    let font = flags.read(path)?;
    crate::output::save(chart(&font.glyphs(), 32), &font, output)
}

/// A few of its letters.
pub fn picture(path: &Path, flags: &FontFlags) -> Result<Picture> {
    Ok(runegrid::raster::rasterize(
        &Surface::from_text(Text::new("ABCDEFGH\nabcdefgh\n012345@#", Color::WHITE)),
        &flags.read(path)?,
    ))
}

pub fn view(path: &Path, run: &RunOptions) -> Result<()> {
    let font = run.fonts.read(path)?;
    run.run(FontViewer::new(font, &path.file_name().unwrap_or_default().to_string_lossy()))
}
