//! Fonts.

use runegrid::prelude::*;
use runegrid::raster::rasterize;
use serde_json::{Value, json};

use super::Describe;

pub const CHART_BACKGROUND: Color = Color::hex(0x1b1e30);
const CHART_STYLE: Style = Color::WHITE.on(CHART_BACKGROUND);

/// A picture of a few of the font's letters.
pub fn specimen(font: &Font) -> Picture {
    let cells = Surface::from_text(Text::new("ABCDEFGH\nabcdefgh\n012345@#", Color::WHITE));
    rasterize(&cells, font)
}

/// Draws `glyphs` as a chart, with `columns` of them in each row.
pub fn chart(glyphs: &[Glyph], columns: i32) -> Surface {
    let column_width = chart_column_width(glyphs);
    let rows = glyphs.len().div_ceil(columns as usize) as i32;
    let mut chart = Surface::filled((columns * column_width, rows), Cell::new(' ', CHART_STYLE));
    for (at, &glyph) in Rect::new(0, 0, columns, rows).points().zip(glyphs) {
        chart.put((at.x * column_width, at.y), glyph, CHART_STYLE);
    }
    chart
}

/// Returns the width of a chart's columns in cells: 2 if any of `glyphs` is wide, and otherwise 1.
pub fn chart_column_width(glyphs: &[Glyph]) -> i32 {
    if glyphs.iter().any(|glyph| glyph.is_wide()) { 2 } else { 1 }
}

impl Describe for Font {
    fn lines(&self) -> Vec<String> {
        vec![format!("Font, {} glyphs of {} pixels", self.glyph_count(), self.cell_size())]
    }

    fn json(&self) -> Value {
        json!({
            "kind": "font",
            "glyph_width": self.cell_size().width,
            "glyph_height": self.cell_size().height,
            "glyph_count": self.glyph_count(),
        })
    }
}
