//! A glyph in one colour.

use runegrid_core::{Picture, Rect, Size};

/// The bitmap of a glyph in one colour, for [`Font::from_bitmaps`](crate::Font::from_bitmaps).
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "bitmap")]
pub struct GlyphBitmap {
    size: Size,
    /// The alpha of each pixel, row by row.
    alphas: Vec<u8>,
}

impl GlyphBitmap {
    pub(super) fn new(size: Size) -> Self {
        Self { size, alphas: vec![0; size.area() as usize] }
    }

    /// A bitmap of `size` that covers each pixel for which `is_covered(x, y)` is true.
    pub fn from_fn(size: Size, is_covered: impl Fn(i32, i32) -> bool) -> Self {
        let alphas = Rect::from(size).points().map(|at| if is_covered(at.x, at.y) { 255 } else { 0 });
        Self { size, alphas: alphas.collect() }
    }

    pub(super) fn fill(&mut self, area: Rect) {
        self.set_alpha(area, 255);
    }

    pub(super) fn erase(&mut self, area: Rect) {
        self.set_alpha(area, 0);
    }

    fn set_alpha(&mut self, area: Rect, alpha: u8) {
        for at in area.intersection(self.size.into()).points() {
            self.alphas[(at.y * self.size.width + at.x) as usize] = alpha;
        }
    }

    /// The glyph in white, on a transparent background.
    pub(super) fn to_picture(&self) -> Picture {
        let mut picture = Picture::new(self.size);
        for (pixel, &alpha) in picture.pixels_mut().iter_mut().zip(&self.alphas) {
            *pixel = [255, 255, 255, alpha];
        }
        picture
    }
}
