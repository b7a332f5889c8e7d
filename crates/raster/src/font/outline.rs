//! TrueType and OpenType glyphs, fitted to cells.

use runegrid_core::{Color, Picture, Size};

/// A glyph that is more than this many times the size of its cell is not drawn, which bounds what a damaged
/// font costs.
const MAX_OVERSIZE: i32 = 8;

pub(super) struct Outline {
    font: fontdue::Font,
    /// The distance from the baseline to the top of a line, in ems.
    ascent: f32,
    /// The height of a line, in ems.
    line_height: f32,
    /// The width of a digit, in ems.
    advance: f32,
}

impl Outline {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, &'static str> {
        let font = fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default())?;
        let metrics = font
            .horizontal_line_metrics(1.0)
            .filter(|metrics| metrics.ascent > metrics.descent)
            .ok_or("it has no line metrics")?;
        let line_height = metrics.ascent - metrics.descent;
        let advance =
            if font.has_glyph('0') { font.metrics('0', 1.0).advance_width } else { line_height / 2.0 };
        Ok(Self { font, ascent: metrics.ascent, line_height, advance })
    }

    pub(super) fn glyph_count(&self) -> usize {
        self.font.glyph_count().into()
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.font.has_glyph(character)
    }

    /// The cell that suits a line `height` pixels high.
    pub(super) fn cell_size(&self, height: i32) -> Size {
        let width = (self.advance / self.line_height * height as f32).round() as i32;
        Size::new(width.clamp(1, 2 * height), height)
    }

    /// Draws `character` in the middle of a picture of `size`. If the glyph is too wide to fit, the picture is wider,
    /// and the caller squeezes it.
    pub(super) fn glyph(&self, character: char, size: Size) -> Option<Picture> {
        // Glyph 0 is a font's own sign for a missing character.
        let index = self.font.lookup_glyph_index(character);
        if index == 0 {
            return None;
        }

        let pixels_per_em = size.height as f32 / self.line_height;
        let max_size = Size::new(MAX_OVERSIZE * size.width, MAX_OVERSIZE * size.height);
        let metrics = self.font.metrics_indexed(index, pixels_per_em);
        if metrics.width > max_size.width as usize || metrics.height > max_size.height as usize {
            return None;
        }

        let (metrics, alphas) = self.font.rasterize_indexed(index, pixels_per_em);
        let advance = (metrics.advance_width - 0.5).ceil() as i32;
        let width = advance.clamp(size.width, max_size.width);
        // A combining mark has no advance, and would hang over the left edge.
        let left = if metrics.advance_width > 0.0 {
            ((width as f32 - metrics.advance_width) / 2.0).round() as i32 + metrics.xmin
        } else {
            (width - metrics.width as i32) / 2
        };
        let baseline = (self.ascent * pixels_per_em).round() as i32;
        let top = baseline - metrics.ymin - metrics.height as i32;

        let mut picture = Picture::new((width, size.height));
        for (offset, alpha) in alphas.into_iter().enumerate() {
            let x = left + (offset % metrics.width) as i32;
            let y = top + (offset / metrics.width) as i32;
            picture.set((x, y), Color::from([255, 255, 255, alpha]));
        }
        Some(picture)
    }
}
