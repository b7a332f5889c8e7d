//! Leaving out changes too small to see.
//!
//! In a moving picture nearly every cell changes a little in every frame, and a terminal takes longer to read that than
//! the tracer takes to render it. So a cell stays as it is while it is close to what it should be, and a cell that must
//! change takes the colours of the cell sent before it where those are close, which saves sending them.

mod likeness;

use runegrid_core::{Cell, Color, Glyph, Revision, Surface};

use crate::vectors::with_vectors;
use likeness::{PARTS, Shape, ShapeCache, distance, is_close};

/// The maximum error of a cell that is left as it is. The error is the squared difference in colour, with channels from
/// 0 to 255, averaged over the cell's parts.
const TOLERANCE: i32 = 7 * 7;
/// The maximum error of a cell that is being sent. It is below [`TOLERANCE`], so that the cell need not be resent soon.
const SENT_TOLERANCE: i32 = 4 * 4;
/// A cell that has not changed for this many frames is made exact.
const FRAMES_TO_SETTLE: u8 = 12;

/// Leaves changes that are too small to see out of a moving picture, before it goes to the [`Encoder`](crate::Encoder).
///
/// Only colours and block shapes are ever approximated, never letters.
#[derive(Debug, Default)]
pub struct LossyFilter {
    /// The cells that the filter last returned.
    shown: Surface,
    /// The history of each row.
    histories: Vec<History>,
    /// For each row, whether any of its cells is inexact. The list is empty while the filter is not in use.
    inexact_rows: Vec<bool>,
    /// The revision of the last cells that the filter was given.
    last_revision: Revision,
    shape_cache: ShapeCache,
    scratch: Scratch,
}

/// What the filter remembers of each cell in a row. The lists are apart so that vector instructions can go through them.
#[derive(Debug)]
struct History {
    /// What the cell should be.
    wanted: Vec<Cell>,
    /// For how long it has been that.
    frames_unchanged: Vec<u8>,
    /// The shape of what it shows instead.
    shown_shapes: Vec<Shape>,
}

/// The row that is being filtered. It is kept so that frames do not allocate.
#[derive(Debug, Default)]
struct Scratch {
    shown: Vec<Cell>,
    wanted_shapes: Vec<Shape>,
    must_change: Vec<bool>,
    changing_columns: Vec<u32>,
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
        for (y, (is_inexact, history)) in (0..).zip(self.inexact_rows.iter_mut().zip(&mut self.histories)) {
            if !*is_inexact {
                continue;
            }
            let wanted = cells.row(y);
            let scratch = &mut self.scratch;
            scratch.shown.copy_from_slice(self.shown.row(y));
            self.shape_cache.look_up(wanted, &mut scratch.wanted_shapes);
            let has_changed = with_vectors!(scratch.update_row(wanted, history, &mut pen));

            *is_inexact = !Cell::same_rows(&scratch.shown, wanted);
            if has_changed {
                self.shown.set_row((0, y), &scratch.shown);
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
        let width = cells.width() as usize;
        self.histories.clear();
        for y in 0..cells.height() {
            let mut shown_shapes = vec![Shape::EMPTY; width];
            self.shape_cache.look_up(cells.row(y), &mut shown_shapes);
            self.histories.push(History {
                wanted: cells.row(y).to_vec(),
                frames_unchanged: vec![0; width],
                shown_shapes,
            });
        }
        self.scratch = Scratch {
            shown: vec![Cell::BLANK; width],
            wanted_shapes: vec![Shape::EMPTY; width],
            must_change: vec![false; width],
            changing_columns: vec![0; width],
        };
        self.shown = cells.clone();
        self.inexact_rows = vec![false; cells.height() as usize];
        self.last_revision = cells.revision();
    }
}

// `with_vectors!` compiles only what is inlined into it for the processor's own instructions.
impl Scratch {
    /// Updates each shown cell that is too far from its `wanted` cell, or has been inexact for too long. Returns whether there
    /// was any.
    #[inline(always)]
    fn update_row(&mut self, wanted: &[Cell], history: &mut History, pen: &mut Pen) -> bool {
        age(wanted, &history.wanted, &mut history.frames_unchanged);
        history.wanted.copy_from_slice(wanted);
        self.mark_changes(wanted, history);

        // Listing the columns takes no branch, where asking of each column in turn would often be mispredicted.
        let mut count = 0;
        for (x, &must_change) in self.must_change.iter().enumerate() {
            self.changing_columns[count] = x as u32;
            count += usize::from(must_change);
        }

        for &x in &self.changing_columns[..count] {
            let x = x as usize;
            let shape = self.wanted_shapes[x];
            let is_moving = history.frames_unchanged[x] < FRAMES_TO_SETTLE;
            let cell = if is_moving { cheapest_close_cell(wanted[x], shape, *pen) } else { wanted[x] };
            let is_space = cell.glyph == Glyph::SPACE;
            self.shown[x] = cell;
            history.shown_shapes[x] = if is_space { Shape::EMPTY } else { shape };

            pen.background = cell.background;
            // The encoder sends no foreground for a space.
            pen.foreground = if is_space { pen.foreground } else { cell.foreground };
        }
        count > 0
    }

    #[inline(always)]
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "a loop with branches does not become vector instructions"
    )]
    fn mark_changes(&mut self, wanted: &[Cell], history: &History) {
        let width = wanted.len();
        let shown = &self.shown[..width];
        let shown_shapes = &history.shown_shapes[..width];
        let wanted_shapes = &self.wanted_shapes[..width];
        let frames_unchanged = &history.frames_unchanged[..width];
        let must_change = &mut self.must_change[..width];
        for x in 0..width {
            let is_moving = frames_unchanged[x] < FRAMES_TO_SETTLE;
            let can_wait = is_close(&shown[x], shown_shapes[x], &wanted[x], wanted_shapes[x], TOLERANCE);
            must_change[x] = !(likeness::is_same(&shown[x], &wanted[x]) | (is_moving & can_wait));
        }
    }
}

/// Counts one more frame for each cell that is as it was `before`, and starts again for the others.
#[inline(always)]
fn age(cells: &[Cell], before: &[Cell], frames_unchanged: &mut [u8]) {
    for ((cell, before), frames) in cells.iter().zip(before).zip(frames_unchanged) {
        *frames = if likeness::is_same(cell, before) { frames.saturating_add(1) } else { 0 };
    }
}

/// A cell close to `cell`, whose shape is `shape`, that takes few bytes after a cell in the colours of `pen`.
#[inline(always)]
fn cheapest_close_cell(cell: Cell, shape: Shape, pen: Pen) -> Cell {
    if !cell.attributes.is_empty() {
        return cell;
    }
    let max_error = SENT_TOLERANCE * PARTS;
    let covered = shape.covered_parts();
    let uncovered = PARTS - covered;
    let foreground_error = covered * distance(pen.foreground, cell.foreground);
    let background_error = uncovered * distance(pen.background, cell.background);
    let flat_error = covered * distance(pen.background, cell.foreground) + background_error;
    let mean_error = (covered * uncovered * distance(cell.foreground, cell.background)) / PARTS;
    let space_on = |background| Cell { glyph: Glyph::SPACE, foreground: Color::DEFAULT, background, ..cell };

    if shape.is_block() && flat_error <= max_error {
        space_on(pen.background)
    } else if foreground_error + background_error <= max_error {
        Cell { foreground: pen.foreground, background: pen.background, ..cell }
    } else if shape.is_block() && mean_error <= max_error {
        space_on(cell.background.mix(cell.foreground, covered as f32 / PARTS as f32))
    } else if background_error <= max_error {
        Cell { background: pen.background, ..cell }
    } else if foreground_error <= max_error {
        Cell { foreground: pen.foreground, ..cell }
    } else {
        cell
    }
}
