//! Leaving out changes too small to see.
//!
//! In a moving picture nearly every cell changes a little in every frame, and a terminal takes longer to read that than
//! the tracer takes to render it. So a cell stays as it is while it is close to what it should be, and a cell that must
//! change takes the colours of the cell sent before it where those are close, which saves sending them.

use runegrid_core::{Cell, Color, Glyph, Revision, Surface, blocks};

/// The maximum error of a cell that is left as it is. The error is the squared difference in colour, with channels from
/// 0 to 255, averaged over the cell's parts.
const TOLERANCE: i32 = 7 * 7;
/// The maximum error of a cell that is being sent. It is below [`TOLERANCE`], so that the cell need not be resent soon.
const SENT_TOLERANCE: i32 = 4 * 4;
/// The distance between colours that cannot stand in for each other. It exceeds any tolerance.
const UNLIKE: i32 = 1 << 20;
/// A cell that has not changed for this many frames is made exact.
const FRAMES_TO_SETTLE: u8 = 12;

/// Leaves changes that are too small to see out of a moving picture, before it goes to the [`Encoder`](crate::Encoder).
///
/// Only colours and block shapes are ever approximated, never letters.
#[derive(Debug, Default)]
pub struct LossyFilter {
    /// The cells that the filter last returned.
    shown: Surface,
    /// The history of each cell, row by row.
    histories: Vec<History>,
    /// For each row, whether any of its cells is inexact. The list is empty while the filter is not in use.
    inexact_rows: Vec<bool>,
    /// The revision of the last cells that the filter was given.
    last_revision: Revision,
    /// Scratch space, kept so that frames do not allocate.
    row: Vec<Cell>,
}

/// What a cell should be, and for how long it has been that.
#[derive(Debug)]
struct History {
    wanted: Cell,
    frames_unchanged: u8,
}

impl History {
    #[inline]
    fn record(&mut self, wanted: Cell) {
        self.frames_unchanged =
            if wanted == self.wanted { self.frames_unchanged.saturating_add(1) } else { 0 };
        self.wanted = wanted;
    }
}

/// The colours that the terminal is left with by the last cell that it was sent.
#[derive(Clone, Copy)]
struct Pen {
    foreground: Color,
    background: Color,
}

impl LossyFilter {
    /// Returns cells that look close to `cells`, and that take few bytes to send after the last result.
    pub fn apply(&mut self, cells: &Surface) -> &Surface {
        if self.inexact_rows.is_empty() || self.shown.size() != cells.size() {
            self.start_from(cells);
        }
        for y in cells.changed_rows(self.last_revision) {
            self.inexact_rows[y as usize] = true;
        }
        self.last_revision = cells.revision();

        let mut pen = Pen { foreground: Color::DEFAULT, background: Color::DEFAULT };
        let history_rows = self.histories.chunks_mut(cells.width().max(1) as usize);
        for (y, (is_inexact, histories)) in self.inexact_rows.iter_mut().zip(history_rows).enumerate() {
            if !*is_inexact {
                continue;
            }
            let y = y as i32;
            self.row.clear();
            self.row.extend_from_slice(self.shown.row(y));
            update_row(&mut self.row, cells.row(y), histories, &mut pen);

            *is_inexact = !Cell::same_rows(&self.row, cells.row(y));
            if !Cell::same_rows(&self.row, self.shown.row(y)) {
                self.shown.set_row((0, y), &self.row);
            }
        }
        &self.shown
    }

    /// Forgets the filter's last result. Call it for each frame that is sent without the filter.
    pub fn reset(&mut self) {
        self.inexact_rows.clear();
    }

    /// Whether the filter's last result matched its input exactly.
    pub fn is_exact(&self) -> bool {
        !self.inexact_rows.contains(&true)
    }

    fn start_from(&mut self, cells: &Surface) {
        let all_cells = (0..cells.height()).flat_map(|y| cells.row(y));
        self.histories = all_cells.map(|&wanted| History { wanted, frames_unchanged: 0 }).collect();
        self.shown = cells.clone();
        self.inexact_rows = vec![false; cells.height() as usize];
        self.last_revision = cells.revision();
    }
}

/// Updates each `shown` cell that is too far from its `wanted` cell, or has been inexact for too long.
#[inline]
fn update_row(shown: &mut [Cell], wanted: &[Cell], histories: &mut [History], pen: &mut Pen) {
    for ((shown, &wanted), history) in shown.iter_mut().zip(wanted).zip(histories) {
        history.record(wanted);
        let is_moving = history.frames_unchanged < FRAMES_TO_SETTLE;
        if *shown == wanted || (is_moving && is_close(*shown, wanted, TOLERANCE)) {
            continue;
        }

        *shown = if is_moving { cheapest_close_cell(wanted, *pen) } else { wanted };
        pen.background = shown.background;
        // The encoder sends no foreground for a space.
        if shown.glyph != Glyph::SPACE {
            pen.foreground = shown.foreground;
        }
    }
}

/// A cell close to `cell` that takes few bytes after a cell in the colours of `pen`.
fn cheapest_close_cell(cell: Cell, pen: Pen) -> Cell {
    let space_on = |background| Cell { glyph: Glyph::SPACE, foreground: Color::DEFAULT, background, ..cell };
    let mean_color = match Shape::of(cell) {
        Some(shape) => cell.background.mix(cell.foreground, shape.coverage()),
        None => cell.background,
    };
    let cheapest_first = [
        space_on(pen.background),
        Cell { foreground: pen.foreground, background: pen.background, ..cell },
        space_on(mean_color),
        Cell { background: pen.background, ..cell },
        Cell { foreground: pen.foreground, ..cell },
    ];
    cheapest_first.into_iter().find(|&candidate| is_close(candidate, cell, SENT_TOLERANCE)).unwrap_or(cell)
}

/// A block glyph, as two columns of parts that each show the foreground or the background.
#[derive(Clone, Copy)]
struct Shape {
    rows: u8,
    /// A bit for each part that shows the foreground.
    mask: u8,
}

impl Shape {
    /// The shape that is assumed for any glyph that is not a block.
    const HALF_COVERED: Self = Self { rows: 4, mask: 0x0f };

    #[inline]
    fn of(cell: Cell) -> Option<Self> {
        let (rows, mask) = blocks::parts(cell.glyph.narrow_char()?)?;
        Some(Self { rows, mask })
    }

    fn coverage(self) -> f32 {
        self.mask.count_ones() as f32 / f32::from(2 * self.rows)
    }

    /// Whether two shapes can be compared part by part. A shape with no foreground fits any number of rows.
    #[inline]
    fn lines_up_with(self, other: Self) -> bool {
        self.rows == other.rows || self.mask == 0 || other.mask == 0
    }
}

/// Whether `one` looks so like `other` that it can stand in for it.
fn is_close(one: Cell, other: Cell, tolerance: i32) -> bool {
    if one.attributes != other.attributes || one.decorators != other.decorators || !one.attributes.is_empty()
    {
        return false;
    }
    let (shape, other_shape) = match (Shape::of(one), Shape::of(other)) {
        (Some(shape), Some(other_shape)) if shape.lines_up_with(other_shape) => (shape, other_shape),
        _ if one.glyph == other.glyph => (Shape::HALF_COVERED, Shape::HALF_COVERED),
        _ => return false,
    };

    let parts = 2 * i32::from(shape.rows.min(other_shape.rows));
    let foreground_in_both = (shape.mask & other_shape.mask).count_ones() as i32;
    let foreground_in_one = (shape.mask & !other_shape.mask).count_ones() as i32;
    let foreground_in_other = (!shape.mask & other_shape.mask).count_ones() as i32;
    let foreground_in_neither = parts - foreground_in_both - foreground_in_one - foreground_in_other;

    let error = foreground_in_both * distance(one.foreground, other.foreground)
        + foreground_in_one * distance(one.foreground, other.background)
        + foreground_in_other * distance(one.background, other.foreground)
        + foreground_in_neither * distance(one.background, other.background);
    error <= tolerance * parts
}

/// The squared distance between two colours, weighted as the eye weighs the channels. A palette or default colour is
/// [`UNLIKE`] every other colour.
#[inline]
fn distance(one: Color, other: Color) -> i32 {
    let (Some(one), Some(other)) = (one.channels(), other.channels()) else {
        return if one == other { 0 } else { UNLIKE };
    };
    let squared = |channel: usize| i32::from(one[channel].abs_diff(other[channel])).pow(2);
    let red = squared(0);
    let green = squared(1);
    let blue = squared(2);
    (5 * red + 8 * green + 3 * blue) / 16
}
