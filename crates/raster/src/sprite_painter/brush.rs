//! Laying runs of a sprite's pixels on a picture.

use runegrid_core::{Color, Picture, Pixel, Point};

use crate::pixel::Opacity;

/// Paints the pixels of one sprite.
pub(super) struct Brush<'a, F> {
    pub(super) target: &'a mut Picture,
    pub(super) tint: Color,
    /// Scratch space for tinted pixels.
    pub(super) tinted: &'a mut Vec<Pixel>,
    /// Is called with the start of each run, and the pixels that were laid there.
    pub(super) on_run: F,
}

impl<F: FnMut(Point, &[Pixel])> Brush<'_, F> {
    /// Lays `pixels` on the target from `start` rightwards. All of them must fall within it.
    #[inline(always)]
    pub(super) fn paint_run(&mut self, start: Point, pixels: &[Pixel], opacity: Opacity) {
        if self.tint != Color::WHITE {
            self.paint_tinted_run(start, pixels);
            return;
        }
        if opacity == Opacity::Opaque {
            let width = self.target.size().width as usize;
            let first = start.y as usize * width + start.x as usize;
            self.target.pixels_mut()[first..][..pixels.len()].copy_from_slice(pixels);
        } else {
            self.target.blend_row(start, pixels);
        }
        (self.on_run)(start, pixels);
    }

    fn paint_tinted_run(&mut self, start: Point, pixels: &[Pixel]) {
        self.tinted.clear();
        self.tinted.extend_from_slice(pixels);
        Picture::tint_pixels(self.tinted, self.tint);
        self.target.blend_row(start, self.tinted);
        (self.on_run)(start, self.tinted);
    }
}
