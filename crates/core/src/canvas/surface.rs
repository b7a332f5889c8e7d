//! Making, copying and resizing a grid.

use super::{Canvas, Revision, Window};
use crate::cell::Cell;
use crate::geometry::Size;

/// A [`Canvas`] that you own: a grid that keeps what is drawn on it.
///
/// ```
/// # use runegrid_core::*;
/// let mut surface = Surface::new((5, 3));
/// let before = surface.revision();
/// surface.put((surface.width() / 2, 1), '@', Color::GOLD);
/// assert_eq!(surface.text_rows(), ["", "  @", ""]);
/// assert_eq!(surface.changed_rows(before).collect::<Vec<_>>(), [1]);
/// ```
// A wrapper that dereferenced to a canvas would make the borrow checker refuse the `put` above.
pub type Surface = Canvas;

impl Canvas {
    /// The most columns or rows that a surface has.
    pub const MOST_SIDE: i32 = 1 << 20;
    /// The most cells that a surface has.
    pub const MOST_CELLS: i32 = 1 << 24;

    /// An empty surface. A size past the limits loses columns, then rows, until it fits.
    pub fn new(size: impl Into<Size>) -> Self {
        let extent = size.into().limited(Self::MOST_SIDE, Self::MOST_CELLS);
        Self {
            cells: vec![Cell::EMPTY; extent.area() as usize],
            extent,
            window: Window::whole(extent),
            revision: Revision::first(),
            row_changes: vec![0; extent.height as usize],
        }
    }

    /// Changes the size of the whole surface, and keeps the cells that still fit.
    pub fn resize(&mut self, size: impl Into<Size>) {
        let size = size.into().limited(Self::MOST_SIDE, Self::MOST_CELLS);
        if size != self.extent {
            self.window = Window::whole(self.extent);
            *self = self.copied(size);
        }
    }

    fn copied(&self, size: Size) -> Self {
        let mut copy = Self::new(size);
        copy.copy_from(self, self.area(), (0, 0));
        copy
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new((0, 0))
    }
}

/// The copy of a region is a surface of that size.
impl Clone for Canvas {
    fn clone(&self) -> Self {
        self.copied(self.size())
    }
}

impl PartialEq for Canvas {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size()
            && self.window.visible.rows().all(|y| Cell::same_rows(self.row(y), other.row(y)))
    }
}
