//! TrueType and OpenType glyphs, fitted to cells.

use runegrid_core::{Picture, Size};

pub(super) struct Outline {
    font: fontdue::Font,
    /// These are in ems.
    ascent: f32,
    line: f32,
    advance: f32,
}

impl Outline {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, &'static str> {
        let font = fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default())?;
        let metrics = font
            .horizontal_line_metrics(1.0)
            .filter(|metrics| metrics.ascent > metrics.descent)
            .ok_or("it has no line metrics")?;
        let line = metrics.ascent - metrics.descent;
        let advance = if font.has_glyph('0') { font.metrics('0', 1.0).advance_width } else { line / 2.0 };
        Ok(Self { font, ascent: metrics.ascent, line, advance })
    }

    pub(super) fn count(&self) -> usize {
        self.font.glyph_count().into()
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.font.has_glyph(character)
    }

    /// The cell that suits a line `height` pixels high.
    pub(super) fn cell(&self, height: i32) -> Size {
        Size::new(((self.advance / self.line * height as f32).round() as i32).clamp(1, 2 * height), height)
    }

    /// `character` in the middle of `room`, or in a wider picture, to be squeezed, if it is too wide for that.
    pub(super) fn glyph(&self, character: char, room: Size) -> Option<Picture> {
        let index = Some(self.font.lookup_glyph_index(character)).filter(|&index| index != 0)?;
        let scale = room.height as f32 / self.line;
        let size = self.font.metrics_indexed(index, scale);
        if size.width > 8 * room.width as usize || size.height > 8 * room.height as usize {
            return None;
        }
        let (metrics, ink) = self.font.rasterize_indexed(index, scale);
        let room = Size::new(
            ((metrics.advance_width - 0.5).ceil() as i32).clamp(room.width, 8 * room.width),
            room.height,
        );
        let left = ((room.width as f32 - metrics.advance_width) / 2.0).round() as i32 + metrics.xmin;
        let top = (self.ascent * scale).round() as i32 - metrics.ymin - metrics.height as i32;
        let mut picture = Picture::new(room);
        for (index, ink) in ink.into_iter().enumerate() {
            picture.set(
                (left + (index % metrics.width) as i32, top + (index / metrics.width) as i32),
                [255, 255, 255, ink].into(),
            );
        }
        Some(picture)
    }
}
