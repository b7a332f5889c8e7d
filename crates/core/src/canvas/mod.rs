//! The one drawing API. This file holds the cells, the clipping and the change tracking; the drawing calls built
//! on them are in its children.

mod connect;
mod copy;
mod effects;
mod fill;
mod print;
mod shapes;
mod shift;
mod surface;

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::cell::{Cell, Style};
use crate::geometry::{Point, Rect, Size};
use crate::glyph::Glyph;

use effects::Effects;
pub use surface::Surface;

/// Something to draw on: a whole [`Surface`], or a [`region`](Canvas::region) of one.
///
/// Coordinates are signed. Drawing off the edge is clipped, and never panics.
///
/// ```
/// # use runegrid_core::*;
/// fn label(canvas: &mut Canvas) {
///     canvas.print((0, 0), "potion", Color::PINK);
/// }
///
/// let mut surface = Surface::new((8, 2));
/// label(&mut surface);
/// label(&mut surface.region((2, 1, 3, 1)));
/// assert_eq!(surface.text_rows(), ["potion", "  pot"]);
/// ```
pub struct Canvas {
    cells: Vec<Cell>,
    extent: Size,
    window: Window,
    revision: Revision,
    /// For each row, the revision count at its last change.
    row_changes: Vec<u64>,
    /// What clearing leaves.
    blank: Cell,
    /// The part that a host shows, if not all.
    pub(crate) view: Option<Rect>,
    effects: Effects,
    has_moving_picture: bool,
}

/// The part of the cells that drawing calls now see.
#[derive(Clone, Copy)]
struct Window {
    size: Size,
    /// What is left of `size` after clipping, in the window's own coordinates.
    visible: Rect,
    /// Where the corner of `visible` lies among all the cells.
    corner: Point,
    /// Whether it is a region's, though that may cover all the cells.
    is_region: bool,
}

impl Window {
    fn whole(size: Size) -> Self {
        Self { size, visible: size.into(), corner: Point::ZERO, is_region: false }
    }
}

/// A moment in the life of a surface. Keep one, and ask [`Canvas::changed_rows`] what happened since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// Tells surfaces apart, so that one put in another's place counts as changed throughout.
    surface: u64,
    count: u64,
}

impl Revision {
    fn first() -> Self {
        static SURFACES: AtomicU64 = AtomicU64::new(1);
        Self { surface: SURFACES.fetch_add(1, Ordering::Relaxed), count: 0 }
    }
}

impl Canvas {
    /// Its size in cells.
    pub fn size(&self) -> Size {
        self.window.size
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.window.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.window.size.height
    }

    /// The rectangle of all its cells.
    pub fn area(&self) -> Rect {
        self.window.size.into()
    }

    /// A canvas for `area` alone, with its own `(0, 0)` at that corner.
    pub fn region(&mut self, area: impl Into<Rect>) -> Region<'_> {
        let (area, outer) = (area.into(), self.window);
        let shown = area.intersection(outer.visible);
        let size = Size::new(area.width.max(0), area.height.max(0));
        self.window = if shown.is_empty() {
            Window { size, visible: Rect::default(), corner: Point::ZERO, is_region: true }
        } else {
            Window {
                size,
                visible: Rect::at(shown.corner() - area.corner(), shown.size()),
                corner: outer.corner + (shown.corner() - outer.visible.corner()),
                is_region: true,
            }
        };
        Region { surface: self.revision.surface, blank: self.blank, canvas: self, outer }
    }

    /// The column and row among all the cells, unless `at` is clipped.
    #[inline]
    fn locate(&self, at: Point) -> Option<(usize, usize)> {
        let Window { visible, corner, .. } = self.window;
        let (x, y) = (at.x.wrapping_sub(visible.x) as u32, at.y.wrapping_sub(visible.y) as u32);
        (x < visible.width as u32 && y < visible.height as u32)
            .then(|| ((x + corner.x as u32) as usize, (y + corner.y as u32) as usize))
    }

    /// What is left of `area` after clipping, among all the cells.
    fn place(&self, area: Rect) -> Rect {
        let Window { visible, corner, .. } = self.window;
        let shown = area.intersection(visible);
        if shown.is_empty() {
            Rect::default()
        } else {
            Rect::at(corner + (shown.corner() - visible.corner()), shown.size())
        }
    }

    /// A whole row, which now counts as changed.
    #[inline]
    fn touch(&mut self, row: usize) -> &mut [Cell] {
        self.revision.count += 1;
        self.row_changes[row] = self.revision.count;
        let width = self.extent.width as usize;
        &mut self.cells[row * width..][..width]
    }

    /// The cell at `at`, unless that is off the canvas.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<Cell> {
        let (x, y) = self.locate(at.into())?;
        Some(self.cells[y * self.extent.width as usize + x])
    }

    /// The unclipped cells of row `y`. A row off the canvas has none.
    #[inline]
    pub fn row(&self, y: i32) -> &[Cell] {
        match self.locate(Point::new(self.window.visible.x, y)) {
            Some((x, y)) => {
                &self.cells[y * self.extent.width as usize + x..][..self.window.visible.width as usize]
            }
            None => &[],
        }
    }

    /// Replaces the cell at `at` whole.
    #[inline]
    pub fn set(&mut self, at: impl Into<Point>, cell: Cell) {
        self.put(at, cell.glyph, cell.style());
    }

    /// Lets `change` alter each cell of `area`: the way to set one field and leave the rest.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// # let mut surface = Surface::new((4, 1));
    /// surface.update((0, 0, 2, 1), |_, cell| cell.attributes.toggle(Attributes::FLIP_VERTICAL));
    /// ```
    pub fn update(&mut self, area: impl Into<Rect>, mut change: impl FnMut(Point, &mut Cell)) {
        let area = area.into().intersection(self.window.visible);
        for y in area.rows() {
            let Some((start, row)) = self.locate(Point::new(area.x, y)) else { continue };
            let cells = self.touch(row);
            for (x, cell) in area.columns().zip(&mut cells[start..]) {
                change(Point::new(x, y), cell);
            }
            // With the outer halves of any wide glyphs on its edges.
            let end = start + area.width as usize;
            let tail = usize::from(cells.get(end).is_some_and(|cell| cell.glyph == Glyph::TAIL));
            let head = usize::from(start > 0 && cells[start - 1].glyph.is_wide());
            mend_halves(&mut cells[start - head..end + tail]);
        }
    }

    /// Draws one glyph. A wide one takes the next cell too; overwriting half of one blanks its other half.
    #[inline]
    pub fn put(&mut self, at: impl Into<Point>, glyph: impl Into<Glyph>, style: impl Into<Style>) {
        let (at, glyph, style) = (at.into(), glyph.into(), style.into());
        let Some((x, y)) = self.locate(at) else { return };
        let slot = &mut self.cells[y * self.extent.width as usize + x];
        let halves = slot.glyph.is_half() | glyph.is_half();
        *slot = slot.drawn(glyph, style);
        self.revision.count += 1;
        self.row_changes[y] = self.revision.count;
        if halves {
            self.mend_around(at);
        }
    }

    #[cold]
    fn mend_around(&mut self, at: Point) {
        let Some((x, y)) = self.locate(at) else { return };
        let has_room = self.locate(at + (1, 0)).is_some();
        let row = self.touch(y);
        if row[x].glyph.is_wide() && has_room {
            row[x + 1].glyph = Glyph::TAIL;
        } else if row[x].glyph.is_half() {
            row[x].glyph = Glyph::SPACE;
        }
        // From the head that this cell may have been the tail of, to the tail that it may have orphaned.
        let start = x - usize::from(x > 0 && row[x - 1].glyph.is_wide());
        let end = x + row[x].glyph.width() as usize;
        let end = end + usize::from(row.get(end).is_some_and(|next| next.glyph == Glyph::TAIL));
        mend_halves(&mut row[start..end]);
    }

    /// Lets `edit` replace a run of cells, and blanks any wide glyph that the run cuts through. `edit` is told how
    /// many cells were clipped off the start, and must leave only whole wide glyphs.
    #[inline]
    fn edit_row(&mut self, start: Point, length: i32, edit: impl FnOnce(usize, &mut [Cell])) {
        let run = Rect::at(start, (length, 1)).intersection(self.window.visible);
        let Some((x, y)) = self.locate(run.corner()).filter(|_| !run.is_empty()) else { return };
        let (row, end) = (self.touch(y), x + run.width as usize);
        for edge in [x, end] {
            if row.get(edge).is_some_and(|cell| cell.glyph == Glyph::TAIL) {
                row[edge - 1].glyph = Glyph::SPACE;
                row[edge].glyph = Glyph::SPACE;
            }
        }
        edit(run.x.abs_diff(start.x) as usize, &mut row[x..end]);
    }

    /// Replaces a run of cells, starting at `at`. Half of a wide glyph without its other half becomes a space.
    pub fn set_row(&mut self, at: impl Into<Point>, cells: &[Cell]) {
        self.edit_row(at.into(), cells.len().try_into().unwrap_or(i32::MAX), |skipped, run| {
            run.copy_from_slice(&cells[skipped..][..run.len()]);
            mend_halves(run);
        });
    }

    /// Says that a picture which changes all over, such as a 3D view, is drawn here. A terminal may then leave out
    /// changes too small to see, until the picture comes to rest.
    pub fn note_moving_picture(&mut self) {
        self.has_moving_picture = true;
    }

    /// Whether a moving picture has been [noted](Self::note_moving_picture) since it was last cleared.
    pub fn has_moving_picture(&self) -> bool {
        self.has_moving_picture
    }

    /// Advances whenever the surface is drawn on.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The rows drawn on after `since`. For a revision of another surface, that is all of them.
    pub fn changed_rows(&self, since: Revision) -> impl Iterator<Item = i32> {
        let Window { visible, corner, .. } = self.window;
        let rows = if since == self.revision { 0..0 } else { visible.rows() };
        rows.filter(move |y| {
            since.surface != self.revision.surface
                || self.row_changes[(y - visible.y + corner.y) as usize] > since.count
        })
    }

    /// The text of `area`, with a newline between rows.
    pub fn read(&self, area: impl Into<Rect>) -> String {
        let area = area.into().intersection(self.window.visible);
        let row = |y| area.columns().filter_map(|x| Some(self.get((x, y))?.glyph.to_string())).collect();
        area.rows().map(row).collect::<Vec<String>>().join("\n")
    }

    /// Each row as text, without trailing spaces: the form in which tests state a screen.
    pub fn text_rows(&self) -> Vec<String> {
        let text = |y| self.row(y).iter().map(|cell| cell.glyph.to_string()).collect::<String>();
        self.window.visible.rows().map(|y| text(y).trim_end_matches(' ').to_owned()).collect()
    }
}

/// Blanks each half of a wide glyph that lacks its other half, and gives each tail the look of its head.
#[inline]
fn mend_halves(run: &mut [Cell]) {
    if !Cell::any_half(run) {
        return;
    }
    let mut x = 0;
    while x < run.len() {
        if run[x].glyph.is_wide() && run.get(x + 1).is_some_and(|next| next.glyph == Glyph::TAIL) {
            run[x + 1] = run[x].with_glyph(Glyph::TAIL);
            x += 1;
        } else if run[x].glyph.is_half() {
            run[x].glyph = Glyph::SPACE;
        }
        x += 1;
    }
}

/// The rows as lines of text.
impl fmt::Display for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text_rows().iter().try_for_each(|row| writeln!(formatter, "{row}"))
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Canvas").field("size", &self.size()).field("rows", &self.text_rows()).finish()
    }
}

/// A clipped part of a canvas, and itself a [`Canvas`]. Made by [`Canvas::region`].
pub struct Region<'a> {
    canvas: &'a mut Canvas,
    outer: Window,
    /// The parent's, which comes back if the region is given another.
    blank: Cell,
    surface: u64,
}

impl Deref for Region<'_> {
    type Target = Canvas;

    #[inline]
    fn deref(&self) -> &Canvas {
        self.canvas
    }
}

impl DerefMut for Region<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Canvas {
        self.canvas
    }
}

impl Drop for Region<'_> {
    fn drop(&mut self) {
        // A surface that was replaced meanwhile must not inherit a window larger than it is.
        if self.canvas.revision.surface == self.surface {
            self.canvas.window = self.outer;
            self.canvas.blank = self.blank;
        }
    }
}
