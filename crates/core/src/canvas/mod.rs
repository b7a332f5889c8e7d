//! The drawing API. This file has the canvas itself, and the two ways to write its cells: one at a time, and in runs. The
//! child modules build the other drawing calls on those two.

mod changes;
mod connect;
mod copy;
mod effects;
mod fill;
mod mark;
mod pen;
mod print;
mod read;
mod region;
mod running_effects;
mod shapes;
mod shift;
mod surface;
mod wide;

use crate::cell::Cell;
use crate::geometry::{Point, Rect, Size};
use crate::glyph::Glyph;
use crate::style::Style;

pub use changes::Revision;
pub use mark::{Keep, Mark};
pub use region::Region;
use region::{Address, Clip};
use running_effects::RunningEffects;
pub use surface::Surface;

/// A grid of [`Cell`]s to draw on: the screen, a [`Surface`] of your own, or a [`region`](Canvas::region) of either.
///
/// Write drawing code against `&mut Canvas`, and it works on all three. A point is `(x, y)` from the top left, and an
/// area is `(x, y, width, height)`. Coordinates are signed. Drawing off the edge is clipped, and never panics.
///
/// | To | Call |
/// |---|---|
/// | Draw one cell | [`put`](Self::put), [`set`](Self::set) |
/// | Print | [`print`](Self::print), [`print_centered`](Self::print_centered), [`print_text`](Self::print_text), [`print_wrapped`](Self::print_wrapped) |
/// | Draw shapes | [`fill`](Self::fill), [`border`](Self::border), [`line`](Self::line), [`ellipse`](Self::ellipse), [`flood_fill`](Self::flood_fill) |
/// | Change colours | [`tint`](Self::tint), [`fill_gradient`](Self::fill_gradient), [`update`](Self::update) |
/// | Move cells | [`shift`](Self::shift), [`copy_from`](Self::copy_from), [`blend_from`](Self::blend_from) |
/// | Animate cells | [`add_effect`](Self::add_effect) |
/// | Clear | [`clear`](Self::clear), [`erase`](Self::erase) |
/// | Read back | [`get`](Self::get), [`row`](Self::row), [`read`](Self::read), [`text_rows`](Self::text_rows) |
///
/// A game's `cx.screen` is cleared before each tick, so draw all of it every time. A surface keeps what is drawn on it.
///
/// A wide [`Glyph`] takes two cells, and is always whole: drawing over one half of it blanks the other.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// fn draw_slot(canvas: &mut Canvas, item: &str) {
///     canvas.border(canvas.area(), LineStyle::Thin, Color::GRAY);
///     let inside = canvas.area().inset(1);
///     canvas.region(inside).print((0, 0), item, Color::PINK);
/// }
///
/// let mut surface = Surface::new((12, 3));
/// draw_slot(&mut surface.region((0, 0, 6, 3)), "key");
/// draw_slot(&mut surface.region((6, 0, 6, 3)), "potion");
///
/// assert_eq!(surface.text_rows(), [
///     "┌────┐┌────┐",
///     "│key ││poti│",
///     "└────┘└────┘",
/// ]);
/// ```
#[doc(alias = "Buffer", alias = "Console", alias = "Grid")]
pub struct Canvas {
    /// The cells of the whole surface, row by row.
    cells: Vec<Cell>,
    /// The size of the whole surface, even while a region of it is in use.
    full_size: Size,
    clip: Clip,
    revision: Revision,
    /// For each row, the count of the revision that last changed it.
    row_revisions: Vec<u64>,
    /// The cell that clearing fills the canvas with.
    blank: Cell,
    /// The part that the stage shows, or `None` for the whole surface.
    pub(crate) view: Option<Rect>,
    effects: RunningEffects,
    has_moving_picture: bool,
}

impl Canvas {
    /// Returns the size of the canvas, in cells.
    pub fn size(&self) -> Size {
        self.clip.size
    }

    /// Returns how many columns the canvas has.
    pub fn width(&self) -> i32 {
        self.clip.size.width
    }

    /// Returns how many rows the canvas has.
    pub fn height(&self) -> i32 {
        self.clip.size.height
    }

    /// Returns the rectangle of all the canvas's cells, whose corner is `(0, 0)`.
    pub fn area(&self) -> Rect {
        self.clip.size.into()
    }

    /// Draws one glyph at `at`.
    ///
    /// A wide glyph takes the next cell too. Drawing over half of a wide glyph blanks its other half.
    #[inline]
    pub fn put(&mut self, at: impl Into<Point>, glyph: impl Into<Glyph>, style: impl Into<Style>) {
        let at = at.into();
        let glyph = glyph.into();
        let style = style.into();
        let Some(address) = self.clip.address(at) else { return };

        let index = self.index(address);
        let cell = &mut self.cells[index];
        // `|` in place of `||` saves a branch in the most frequent of all drawing calls.
        let involves_wide_glyph = cell.glyph.is_half() | glyph.is_half();
        *cell = cell.drawn(glyph, style);
        self.mark_changed(address.row);

        if involves_wide_glyph {
            self.repair_after_put(at);
        }
    }

    #[cold]
    fn repair_after_put(&mut self, at: Point) {
        let Some(Address { column, row }) = self.clip.address(at) else { return };
        let has_room_for_tail = self.clip.address(at + Point::RIGHT).is_some();
        let cells = self.row_mut(row);

        if cells[column].glyph.is_wide() && has_room_for_tail {
            cells[column + 1].glyph = Glyph::TAIL;
        } else if cells[column].glyph.is_half() {
            cells[column].glyph = Glyph::SPACE;
        }
        let end = column + cells[column].glyph.width() as usize;
        wide::repair_around(cells, column..end);
    }

    /// Replaces the whole cell at `at`.
    #[inline]
    pub fn set(&mut self, at: impl Into<Point>, cell: Cell) {
        self.put(at, cell.glyph, cell.style());
    }

    /// Replaces a run of cells in one row, starting at `at`. Half of a wide glyph without its other half becomes a space.
    pub fn set_row(&mut self, at: impl Into<Point>, cells: &[Cell]) {
        let length = i32::try_from(cells.len()).unwrap_or(i32::MAX);
        self.edit_run(at.into(), length, |clipped, run| {
            run.copy_from_slice(&cells[clipped..][..run.len()]);
            wide::repair(run);
        });
    }

    /// Calls `change` with each cell of `area` and its position. Use this to set one field of the cells and keep the rest.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut board = Surface::new((8, 8));
    /// board.update(board.area(), |at, cell| {
    ///     let is_light = (at.x + at.y) % 2 == 0;
    ///     cell.background = if is_light { Color::WHEAT } else { Color::SIENNA };
    /// });
    /// assert_eq!(board.row(0)[1].background, Color::SIENNA);
    /// ```
    pub fn update(&mut self, area: impl Into<Rect>, mut change: impl FnMut(Point, &mut Cell)) {
        let area = self.clip.visible_part(area.into());
        for y in area.rows() {
            let Some(Address { column, row }) = self.clip.address(Point::new(area.x, y)) else { continue };
            let cells = self.row_mut(row);
            for (x, cell) in area.columns().zip(&mut cells[column..]) {
                change(Point::new(x, y), cell);
            }
            wide::repair_around(cells, column..column + area.width as usize);
        }
    }

    /// Calls `edit` on the visible part of a run of cells, after blanking any wide glyph that the run's ends cut through.
    ///
    /// The first argument of `edit` is the number of cells clipped off the start. `edit` must not leave half a wide glyph.
    #[inline]
    fn edit_run(&mut self, start: Point, length: i32, edit: impl FnOnce(usize, &mut [Cell])) {
        let run = self.clip.visible_part(Rect::at(start, (length, 1)));
        if run.is_empty() {
            return;
        }
        let Some(Address { column, row }) = self.clip.address(run.corner()) else { return };
        let end = column + run.width as usize;

        let cells = self.row_mut(row);
        wide::blank_glyph_across(cells, column);
        wide::blank_glyph_across(cells, end);

        let clipped = run.x.abs_diff(start.x) as usize;
        edit(clipped, &mut cells[column..end]);
    }

    /// Borrows a row of the whole surface, and marks it as changed.
    #[inline]
    fn row_mut(&mut self, row: usize) -> &mut [Cell] {
        self.mark_changed(row);
        let width = self.full_size.width as usize;
        &mut self.cells[row * width..][..width]
    }

    /// The index in `cells` of the cell at `address`.
    #[inline]
    fn index(&self, address: Address) -> usize {
        address.row * self.full_size.width as usize + address.column
    }

    /// The index in `cells` of the cell at `at`, or `None` if it is clipped.
    #[inline]
    fn index_at(&self, at: Point) -> Option<usize> {
        let address = self.clip.address(at)?;
        Some(self.index(address))
    }
}
