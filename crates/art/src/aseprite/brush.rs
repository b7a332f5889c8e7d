//! Turning stored pixels into colours on a canvas.

use runegrid_core::{Pixel, Point, Rect, Size};

use super::blend::BlendMode;
use super::header::ColorMode;
use super::palette::Palette;

/// Where the item at `at` is in a grid of `size` that is stored row by row.
pub(super) fn index_in(size: Size, at: Point) -> usize {
    at.y as usize * size.width as usize + at.x as usize
}

/// Lays the stored pixels of one cel over a canvas.
pub(super) struct Brush<'a> {
    pub(super) canvas: &'a mut [Pixel],
    pub(super) canvas_size: Size,
    pub(super) color_mode: ColorMode,
    pub(super) palette: &'a Palette,
    pub(super) transparent_index: Option<u8>,
    pub(super) blend_mode: BlendMode,
    pub(super) opacity: u8,
}

impl Brush<'_> {
    /// Draws the `stored` pixels, which fill `area`.
    pub(super) fn draw(&mut self, area: Rect, stored: &[u8]) {
        let visible = area.intersection(self.canvas_size.into());
        if visible.is_empty() {
            return;
        }
        let pixel_length = self.color_mode.bytes_per_pixel();
        for y in visible.rows() {
            let start = Point::new(visible.x, y);
            let first = index_in(area.size(), start - area.corner());
            self.draw_row(start, &stored[first * pixel_length..][..visible.width as usize * pixel_length]);
        }
    }

    /// Draws the `stored` pixels in `area`, where each place shows the pixel that `source_of` gives, if there is one.
    pub(super) fn draw_mapped(&mut self, area: Rect, stored: &[u8], source_of: impl Fn(Point) -> Point) {
        let pixel_length = self.color_mode.bytes_per_pixel();
        for at in area.intersection(self.canvas_size.into()).points() {
            let source = source_of(at - area.corner());
            if Rect::from(area.size()).contains(source) {
                self.draw_row(at, &stored[index_in(area.size(), source) * pixel_length..][..pixel_length]);
            }
        }
    }

    /// Draws the `stored` pixels from `start` rightwards. All of them fall on the canvas.
    fn draw_row(&mut self, start: Point, stored: &[u8]) {
        let row = &mut self.canvas[index_in(self.canvas_size, start)..];
        match self.color_mode {
            ColorMode::Rgba => {
                let (pixels, _) = stored.as_chunks();
                self.blend_mode.blend_row(row, pixels.iter().copied(), self.opacity);
            }
            ColorMode::Grey => {
                let (pairs, _) = stored.as_chunks();
                let pixels = pairs.iter().map(|&[value, alpha]| [value, value, value, alpha]);
                self.blend_mode.blend_row(row, pixels, self.opacity);
            }
            ColorMode::Indexed => {
                let color_of = |&index: &u8| {
                    if Some(index) == self.transparent_index {
                        Pixel::default()
                    } else {
                        self.palette.colors[usize::from(index)]
                    }
                };
                self.blend_mode.blend_row(row, stored.iter().map(color_of), self.opacity);
            }
        }
    }
}
