//! Making, copying and resizing a grid.

use std::panic::Location;

use super::{Canvas, Effects, Revision, Window};
use crate::cell::Cell;
use crate::geometry::{Point, Rect, Size};
use crate::glyph::Glyph;
use crate::mistakes;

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
    pub const MAX_SIDE: i32 = 1 << 20;
    /// The most cells that a surface has.
    pub const MAX_CELLS: i32 = 1 << 24;

    /// An empty surface. A size past the limits loses columns, then rows, until it fits.
    pub fn new(size: impl Into<Size>) -> Self {
        Self::filled(size, Cell::EMPTY)
    }

    /// A surface of `blank` cells. Clearing, shifting and growing it leave such cells too.
    pub fn filled(size: impl Into<Size>, blank: Cell) -> Self {
        let blank = narrow(blank);
        let extent = size.into().limited(Self::MAX_SIDE, Self::MAX_CELLS);
        Self {
            cells: vec![blank; extent.area() as usize],
            extent,
            window: Window::whole(extent),
            revision: Revision::first(),
            row_changes: vec![0; extent.height as usize],
            blank,
            view: None,
            effects: Effects::default(),
            has_moving_picture: false,
        }
    }

    /// A surface just as large as `text`, with that printed on it.
    pub fn from_text(text: impl Into<crate::Text>) -> Self {
        let text = text.into();
        let mut surface = Self::new(text.size());
        surface.print_text((0, 0), &text);
        surface
    }

    /// The cell that clearing leaves.
    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// Chooses the cell that clearing leaves from now on.
    pub fn set_blank(&mut self, blank: Cell) {
        self.blank = narrow(blank);
    }

    /// The part that is shown on the stage: all of it, until [`set_view`](Self::set_view).
    pub fn view(&self) -> Rect {
        self.view.unwrap_or(self.area()).kept_within(self.area())
    }

    /// Shows only `view`, which is shrunk and moved until it lies on the surface.
    #[track_caller]
    pub fn set_view(&mut self, view: impl Into<Rect>) {
        if self.refuses_as_region("be given a view") {
            return;
        }
        let view = view.into();
        // The size is kept as asked, so that the view grows back with the surface.
        self.view = Some(Rect::at(view.kept_within(self.area()).corner(), view.size()));
    }

    /// Moves the view by `offset`, as far as it can go.
    #[track_caller]
    pub fn scroll_view(&mut self, offset: impl Into<Point>) {
        if let Some(asked) = self.view {
            self.set_view(Rect::at(self.view().corner() + offset, asked.size()));
        }
    }

    /// Moves the view so that `target` is as near its middle as can be.
    #[track_caller]
    pub fn center_view(&mut self, target: impl Into<Point>) {
        self.scroll_view(target.into() - self.view().center());
    }

    /// Changes the size of the surface, and keeps the cells that still fit. A region keeps the size that it was given:
    /// resizing one does nothing, and a debug build reports it.
    #[track_caller]
    pub fn resize(&mut self, size: impl Into<Size>) {
        let size = size.into().limited(Self::MAX_SIDE, Self::MAX_CELLS);
        if size != self.size() && !self.refuses_as_region("be resized") {
            *self = self.copied(size);
        }
    }

    /// Says whether this is a region, which must not change what belongs to its whole parent.
    #[track_caller]
    fn refuses_as_region(&self, deed: &str) -> bool {
        if self.window.is_region {
            mistakes::report(
                Location::caller(),
                format_args!("a region cannot {deed}: only a whole surface can"),
            );
        }
        self.window.is_region
    }

    fn copied(&self, size: Size) -> Self {
        let mut copy = Self::filled(size, self.blank);
        (copy.view, copy.effects.clock) = (self.view, self.effects.clock);
        copy.copy_from(self, self.area(), (0, 0));
        copy
    }
}

fn narrow(cell: Cell) -> Cell {
    if cell.glyph.is_half() { cell.with_glyph(Glyph::SPACE) } else { cell }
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
