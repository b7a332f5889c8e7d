//! A glyph in one colour.

use runegrid_core::{Picture, Rect, Size};

/// How much ink each pixel of a glyph has, from 0 to 255.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub(crate) size: Size,
    ink: Vec<u8>,
}

impl Coverage {
    pub(super) fn new(size: Size) -> Self {
        Self { size, ink: vec![0; size.area() as usize] }
    }

    /// The glyph of `size` that has ink wherever `inked` says so.
    pub fn from_fn(size: Size, inked: impl Fn(i32, i32) -> bool) -> Self {
        Self {
            size,
            ink: Rect::from(size).points().map(|at| if inked(at.x, at.y) { 255 } else { 0 }).collect(),
        }
    }

    pub(super) fn fill(&mut self, area: Rect, ink: u8) {
        for at in area.intersection(self.size.into()).points() {
            self.ink[(at.y * self.size.width + at.x) as usize] = ink;
        }
    }

    /// In white.
    pub(super) fn to_picture(&self) -> Picture {
        let mut picture = Picture::new(self.size);
        picture
            .pixels_mut()
            .iter_mut()
            .zip(&self.ink)
            .for_each(|(pixel, &ink)| *pixel = [255, 255, 255, ink]);
        picture
    }
}
