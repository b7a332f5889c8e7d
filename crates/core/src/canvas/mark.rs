//! What a shape is drawn with.

use crate::glyph::Glyph;

/// What a shape draws in each of its cells: anything that converts to a [`Glyph`], or [`Keep`].
#[doc(alias = "Brush")]
pub trait Mark {
    /// Returns the glyph to draw, or `None` to keep each cell's own.
    fn glyph(self) -> Option<Glyph>;
}

/// Stands in place of a shape's glyph, so that the shape restyles cells and keeps their glyphs.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut menu = Surface::from_text("Play\nQuit");
/// menu.fill((0, 1, 4, 1), Keep, Color::BLACK.on(Color::GOLD));
///
/// assert_eq!(menu.get((0, 1)), Some(Cell::new('Q', Color::BLACK.on(Color::GOLD))));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Keep;

impl<T: Into<Glyph>> Mark for T {
    #[inline]
    fn glyph(self) -> Option<Glyph> {
        Some(self.into())
    }
}

impl Mark for Keep {
    #[inline]
    fn glyph(self) -> Option<Glyph> {
        None
    }
}
