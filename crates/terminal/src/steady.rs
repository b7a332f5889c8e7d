//! Leaving out changes too small to see.
//!
//! In a moving picture nearly every cell changes a little in every frame, and a terminal takes longer to read that
//! than we take to trace it. So a cell stays as it is while it is close to what it should be, and one that must
//! change takes the colours of the cell sent before it where those are close, which saves sending them.

use runegrid_core::{Cell, Color, Glyph, Revision, Surface, blocks};

/// How far off a cell may be: the mean over its parts of the squared difference, in levels of 255.
const TOLERANCE: i32 = 7 * 7;
/// How far off a cell may be when it is sent. It is less, so that it can stay for a while.
const SENT_TOLERANCE: i32 = 4 * 4;
/// A cell that has not changed for this many frames is made exact.
const FRAMES_TO_SETTLE: u8 = 12;

/// Stands between flattening and the [`Encoder`](crate::Encoder). Only colours and block shapes are ever off,
/// never letters.
#[derive(Debug, Default)]
pub struct Steadier {
    shown: Surface,
    /// For each cell, what it should be and for how many frames it has been that.
    wanted: Vec<(Cell, u8)>,
    /// For each row, whether some cell of it is off.
    inexact: Vec<bool>,
    source: Revision,
    row: Vec<Cell>,
}

impl Steadier {
    /// The cells to send for `cells`. Unless they are `moving`, that is just those.
    pub fn steady<'a>(&'a mut self, cells: &'a Surface, moving: bool) -> &'a Surface {
        if !moving {
            self.inexact.clear();
            return cells;
        }
        if self.inexact.is_empty() || self.shown.size() != cells.size() {
            self.shown = cells.clone();
            self.wanted = (0..cells.height()).flat_map(|y| cells.row(y)).map(|&cell| (cell, 0)).collect();
            (self.inexact, self.source) = (vec![false; cells.height() as usize], cells.revision());
        }
        cells
            .changed_rows(std::mem::replace(&mut self.source, cells.revision()))
            .for_each(|y| self.inexact[y as usize] = true);

        let mut pen = (Color::DEFAULT, Color::DEFAULT);
        for ((y, inexact), wanted) in
            (0..).zip(&mut self.inexact).zip(self.wanted.chunks_mut(cells.width().max(1) as usize))
        {
            if !*inexact {
                continue;
            }
            self.row.clear();
            self.row.extend_from_slice(self.shown.row(y));
            for ((shown, &cell), (before, age)) in self.row.iter_mut().zip(cells.row(y)).zip(wanted) {
                *age = if std::mem::replace(before, cell) == cell { age.saturating_add(1) } else { 0 };
                if *shown == cell || (*age < FRAMES_TO_SETTLE && is_close(*shown, cell, TOLERANCE)) {
                    continue;
                }
                *shown = if *age < FRAMES_TO_SETTLE { cheapest(cell, pen) } else { cell };
                pen = (if shown.glyph == Glyph::SPACE { pen.0 } else { shown.foreground }, shown.background);
            }
            *inexact = !Cell::same_rows(&self.row, cells.row(y));
            if !Cell::same_rows(&self.row, self.shown.row(y)) {
                self.shown.set_row((0, y), &self.row);
            }
        }
        &self.shown
    }

    /// Whether the cells that it last gave are just as they should be.
    pub fn is_exact(&self) -> bool {
        !self.inexact.contains(&true)
    }
}

/// A cell close to `cell` that takes few bytes after one in the colours of `pen`.
fn cheapest(cell: Cell, (foreground, background): (Color, Color)) -> Cell {
    let plain = |background| Cell { glyph: Glyph::SPACE, foreground: Color::DEFAULT, background, ..cell };
    let mean = mask_of(cell).map_or(cell.background, |(rows, mask)| {
        cell.background.mix(cell.foreground, mask.count_ones() as f32 / f32::from(2 * rows))
    });
    let candidates = [
        plain(background),
        Cell { foreground, background, ..cell },
        plain(mean),
        Cell { background, ..cell },
        Cell { foreground, ..cell },
    ];
    candidates.into_iter().find(|&candidate| is_close(candidate, cell, SENT_TOLERANCE)).unwrap_or(cell)
}

#[inline]
fn mask_of(cell: Cell) -> Option<(u8, u8)> {
    blocks::parts(cell.glyph.narrow_char()?)
}

fn is_close(one: Cell, other: Cell, tolerance: i32) -> bool {
    if (one.attributes, one.decorators) != (other.attributes, other.decorators) || !one.attributes.is_empty()
    {
        return false;
    }
    let (rows, ink, other_ink) = match (mask_of(one), mask_of(other)) {
        (Some((rows, mask)), Some((other_rows, other_mask)))
            if rows == other_rows || mask == 0 || other_mask == 0 =>
        {
            (rows.min(other_rows), mask, other_mask)
        }
        // Any other glyph is taken to be half ink.
        _ if one.glyph == other.glyph => (4, 0x0f, 0x0f),
        _ => return false,
    };
    let parts = 2 * i32::from(rows);
    let [both, first, second] =
        [ink & other_ink, ink & !other_ink, !ink & other_ink].map(|mask| mask.count_ones() as i32);
    let error = both * distance(one.foreground, other.foreground)
        + first * distance(one.foreground, other.background)
        + second * distance(one.background, other.foreground)
        + (parts - both - first - second) * distance(one.background, other.background);
    error <= tolerance * parts
}

/// Squared, and weighted as the eye weighs the channels. Palette colours are like no others.
#[inline]
fn distance(one: Color, other: Color) -> i32 {
    match (one.channels(), other.channels()) {
        (Some(one), Some(other)) => {
            (0..3).map(|i| [5, 8, 3][i] * i32::from(one[i].abs_diff(other[i])).pow(2)).sum::<i32>() / 16
        }
        _ if one == other => 0,
        _ => 1 << 20,
    }
}
