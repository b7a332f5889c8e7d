//! Making, cloning and resizing a surface, and choosing the part of it that shows.

use std::panic::Location;

use super::{Canvas, Clip, Revision, RunningEffects};
use crate::cell::Cell;
use crate::geometry::{Point, Rect, Size};
use crate::glyph::Glyph;
use crate::mistakes;
use crate::text::Text;

/// A [`Canvas`] that you own: a grid that keeps what is drawn on it.
///
/// This is another name for the same type, and [`Canvas`] lists the drawing calls. By convention, a field or a variable
/// is a `Surface`, and a function that only draws takes `&mut Canvas`.
///
/// Make one with [`new`](Canvas::new), which is transparent, [`filled`](Canvas::filled) or
/// [`from_text`](Canvas::from_text). To show it, add it to `cx.stage`, or draw it on another canvas with
/// [`copy_from`](Canvas::copy_from) or [`blend_from`](Canvas::blend_from). A surface may be larger than the screen: on
/// the stage it shows its [`view`](Canvas::view).
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// // The map is drawn once, and copied to the screen in each tick.
/// let mut map = Surface::filled((5, 2), Cell::new('.', Color::GRAY));
/// map.put((map.width() / 2, 1), '>', Color::GOLD);
///
/// let game = Harness::with_size(move |cx: &mut Context| cx.screen.copy_from(&map, map.area(), (1, 0)), (8, 2));
/// assert_eq!(game.rows(), [" .....", " ..>.."]);
/// ```
// This is an alias, and not a wrapper that dereferences to a canvas. With a wrapper, the borrow checker would refuse a
// call such as `map.put((map.width() / 2, 1), …)`, whose argument borrows the surface.
pub type Surface = Canvas;

impl Canvas {
    /// The maximum number of columns or rows in a surface.
    pub const MAX_SIDE: i32 = 1 << 20;
    /// The maximum number of cells in a surface.
    pub const MAX_CELLS: i32 = 1 << 24;

    /// Makes a transparent surface.
    ///
    /// Each side is limited to [`MAX_SIDE`](Self::MAX_SIDE), and then rows are dropped until there are at most
    /// [`MAX_CELLS`](Self::MAX_CELLS) cells.
    pub fn new(size: impl Into<Size>) -> Self {
        Self::filled(size, Cell::EMPTY)
    }

    /// Makes a surface filled with `blank`. Clearing, shifting and growing the surface also fill with that cell.
    ///
    /// A wide glyph cannot be the blank, and becomes a space.
    pub fn filled(size: impl Into<Size>, blank: Cell) -> Self {
        let blank = without_wide_glyph(blank);
        let size = size.into().limited(Self::MAX_SIDE, Self::MAX_CELLS);
        Self {
            cells: vec![blank; size.area() as usize],
            full_size: size,
            clip: Clip::whole_surface(size),
            revision: Revision::of_new_surface(),
            row_revisions: vec![0; size.height as usize],
            blank,
            view: None,
            effects: RunningEffects::default(),
            has_moving_picture: false,
        }
    }

    /// Makes a surface that is just as large as `text`, with the text printed on it.
    pub fn from_text(text: impl Into<Text>) -> Self {
        let text = text.into();
        let mut surface = Self::new(text.size());
        surface.print_text((0, 0), text);
        surface
    }

    /// Returns the blank cell, which clearing fills the canvas with.
    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// Sets the blank cell, which clearing fills the canvas with. Existing cells do not change.
    pub fn set_blank(&mut self, blank: Cell) {
        self.blank = without_wide_glyph(blank);
    }

    /// Returns the part of the surface that the stage shows. This is the whole surface unless
    /// [`set_view`](Self::set_view) was called.
    pub fn view(&self) -> Rect {
        self.view.unwrap_or(self.area()).kept_within(self.area())
    }

    /// Sets the part of the surface that the stage shows. `view` is shrunk and moved as needed to lie on the surface.
    ///
    /// A region has no view of its own. On a region this does nothing, and a debug build reports the mistake.
    #[track_caller]
    pub fn set_view(&mut self, view: impl Into<Rect>) {
        if self.clip.is_region {
            report_region_cannot("be given a view");
            return;
        }
        let view = view.into();
        let corner = view.kept_within(self.area()).corner();
        // The requested size is kept, so that the view grows back if the surface grows.
        self.view = Some(Rect::at(corner, view.size()));
    }

    /// Moves the view by `offset`, as far as it can go.
    #[track_caller]
    pub fn scroll_view(&mut self, offset: impl Into<Point>) {
        if let Some(asked) = self.view {
            let corner = self.view().corner() + offset;
            self.set_view(Rect::at(corner, asked.size()));
        }
    }

    /// Moves the view so that `target` is as near its middle as can be.
    #[track_caller]
    pub fn center_view(&mut self, target: impl Into<Point>) {
        self.scroll_view(target.into() - self.view().center());
    }

    /// Changes the size of the surface, and keeps the cells that still fit.
    ///
    /// A region cannot be resized. On a region this does nothing, and a debug build reports the mistake.
    #[track_caller]
    pub fn resize(&mut self, size: impl Into<Size>) {
        let size = size.into().limited(Self::MAX_SIDE, Self::MAX_CELLS);
        if size == self.size() {
            return;
        }
        if self.clip.is_region {
            report_region_cannot("be resized");
            return;
        }
        *self = self.clone_with_size(size);
    }

    fn clone_with_size(&self, size: Size) -> Self {
        let mut clone = Self::filled(size, self.blank);
        clone.view = self.view;
        clone.effects.clock = self.effects.clock;
        clone.copy_from(self, self.area(), (0, 0));
        clone
    }
}

/// Reports the mistake of trying `action` on a region, when it would affect the whole surface.
#[track_caller]
fn report_region_cannot(action: &str) {
    mistakes::report(Location::caller(), format_args!("a region cannot {action}: only a whole surface can"));
}

fn without_wide_glyph(cell: Cell) -> Cell {
    if cell.glyph.is_half() { cell.with_glyph(Glyph::SPACE) } else { cell }
}

/// The default surface has no cells.
impl Default for Canvas {
    fn default() -> Self {
        Self::new((0, 0))
    }
}

/// The clone of a region is a surface of the region's size.
impl Clone for Canvas {
    fn clone(&self) -> Self {
        self.clone_with_size(self.size())
    }
}

/// Two canvases are equal if their sizes and cells are. Their views and effects do not count.
impl PartialEq for Canvas {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size()
            && self.clip.visible.rows().all(|y| Cell::same_rows(self.row(y), other.row(y)))
    }
}
