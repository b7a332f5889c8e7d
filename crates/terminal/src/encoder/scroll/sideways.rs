//! Sliding part of a row. Deleting cells at one end of the part and inserting as many at the other moves it, and
//! leaves whatever is beside it in place.

use std::ops::Range;

use runegrid_core::{Cell, Glyph, Surface};

use super::BUSY_ROW_CELLS;
use super::anchor::Anchor;
use crate::encoder::mask::{self, WORD_BITS};
use crate::encoder::mirror::{Mirror, doubtful, unknown_cell};
use crate::encoder::output::Output;

/// The sequences that slide take about as many bytes as this many scattered cells.
const SLIDE_COST: isize = 6;

/// The position of each anchor among a row's stale cells, in quarters. There are three anchors, so that a sprite in the
/// way does not hide the motion, and so that two views side by side each get an anchor.
const ANCHOR_QUARTERS: [usize; 3] = [2, 1, 3];

pub(super) fn slide_rows(mirror: &mut Mirror, wanted: &Surface, output: &mut Output) {
    let mut last_offset = None;
    for y in 0..mirror.height() {
        let mut useless_offset = None;
        for quarters in ANCHOR_QUARTERS {
            let stale_count = mirror.stale_counts[y];
            if stale_count < BUSY_ROW_CELLS {
                break;
            }
            let Some(anchor) = Anchor::new(mirror, wanted, y, stale_count * quarters / 4) else { continue };
            let Some(right) = anchor.sideways_offset(mirror, last_offset) else { continue };
            if useless_offset == Some(right) {
                continue;
            }

            if let Some(columns) = columns_to_slide(mirror, wanted, y, right) {
                slide(mirror, y, columns, right, output);
                mirror.compare_row(y, wanted);
                last_offset = Some(right);
            } else {
                useless_offset = Some(right);
            }
        }
    }
}

/// The columns whose sliding would save the most cells, including the columns that the slide would uncover.
fn columns_to_slide(mirror: &Mirror, wanted: &Surface, y: usize, right: isize) -> Option<Range<usize>> {
    let Range { mut start, mut end } = best_run(mirror, wanted, y, right)?;

    let shown = mirror.row(y);
    while start < end && cuts_wide_glyph(shown, start, right) {
        start += 1;
    }
    while start < end && cuts_wide_glyph(shown, end, right) {
        end -= 1;
    }
    if start == end {
        return None;
    }

    let distance = right.unsigned_abs();
    Some(if right > 0 { start..end + distance } else { start - distance..end })
}

/// Whether an edge just before column `x` would cut a wide glyph in two, at either the destination or the source of the
/// slide. Terminals differ in what they show for half a wide glyph.
fn cuts_wide_glyph(shown: &[Cell], x: usize, right: isize) -> bool {
    let is_tail = |x: usize| shown.get(x).is_some_and(|cell| cell.glyph == Glyph::TAIL);
    is_tail(x) || is_tail(x.wrapping_add_signed(right))
}

/// The run of columns that has saved the most cells so far.
struct BestRun {
    columns: Option<Range<usize>>,
    saved: isize,
}

impl BestRun {
    #[inline]
    fn offer(&mut self, columns: Range<usize>, saved: isize) {
        if saved > self.saved {
            *self = Self { columns: Some(columns), saved };
        }
    }
}

/// The wanted columns that gain most by taking the cells that are shown `right` columns away, if that pays for the slide.
///
/// This is Kadane's algorithm for the maximum subarray, where a column that sliding mends counts 1 and one that it
/// spoils counts -1. It processes a word of the mask at a time, and stops only at spoiled columns. A run reaches as far
/// as it can at no loss, since a run that ends at the edge of the screen needs one sequence fewer.
fn best_run(mirror: &Mirror, wanted: &Surface, y: usize, right: isize) -> Option<Range<usize>> {
    let shown = mirror.row(y);
    let wanted = wanted.row(y as i32);
    let distance = right.unsigned_abs();
    // The columns that have a cell to come from.
    let reachable = if right > 0 { 0..mirror.width - distance } else { distance..mirror.width };

    let mut best = BestRun { columns: None, saved: SLIDE_COST + distance as isize };
    let mut run_start = reachable.start;
    let mut saved = 0;
    for (index, &stale_word) in mirror.stale_mask(y).iter().enumerate() {
        let from = (index * WORD_BITS).max(reachable.start);
        let to = ((index + 1) * WORD_BITS).min(reachable.end);
        if from >= to {
            continue;
        }

        // In these masks, bit 0 is column `from`.
        let arriving = &shown[from.wrapping_add_signed(right)..][..to - from];
        let stale_after = mask::differing(&wanted[from..to], arriving);
        let stale_before = mask::extract_bits(stale_word, from % WORD_BITS, to - from);
        let spoiled = stale_after & !stale_before;
        let mut mended = stale_before & !stale_after;

        for bit in mask::set_bits(spoiled) {
            let mended_earlier = mask::bits_below(mended, bit);
            mended &= !mended_earlier;
            saved += mended_earlier.count_ones() as isize;
            best.offer(run_start..from + bit, saved);

            saved -= 1;
            if saved <= 0 {
                run_start = from + bit + 1;
                saved = 0;
            }
        }
        saved += mended.count_ones() as isize;
    }
    best.offer(run_start..reachable.end, saved);
    best.columns
}

/// Slides `columns` of row `y`, on the terminal and in the mirror.
fn slide(mirror: &mut Mirror, y: usize, columns: Range<usize>, right: isize, output: &mut Output) {
    let distance = right.unsigned_abs();
    let has_cells_beyond = output.has_columns_from(columns.end);
    let left_end = columns.start;
    let right_end = columns.end - distance;

    // kitty 0.26 blanks a wide glyph that a delete pulls to the cursor, so such a glyph is painted again.
    let row = mirror.row_mut(y);
    let pulled_column = if right > 0 { left_end + distance } else { columns.end };
    if let Some(pulled) = row.get_mut(pulled_column)
        && pulled.glyph.is_wide()
    {
        *pulled = doubtful(*pulled);
    }

    // Uncovered cells become unknown, and so are always painted: not every terminal blanks them all.
    let cells = &mut row[columns];
    let kept = cells.len() - distance;
    if right > 0 {
        output.delete_cells(left_end, y, distance);
        if has_cells_beyond {
            output.insert_cells(right_end, y, distance);
        }
        cells.copy_within(distance.., 0);
        cells[kept..].fill(unknown_cell());
    } else {
        if has_cells_beyond {
            output.delete_cells(right_end, y, distance);
        }
        output.insert_cells(left_end, y, distance);
        cells.copy_within(..kept, distance);
        cells[..distance].fill(unknown_cell());
    }
}
