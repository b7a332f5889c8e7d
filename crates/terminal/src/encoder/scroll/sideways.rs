//! Sliding part of a row. Deleting cells at one end of the part and inserting as many at the other moves it, and
//! leaves whatever is beside it in place.

use std::ops::Range;

use runegrid_core::{Glyph, Surface};

use super::{ANCHOR_CELLS, Anchor, BUSY_ROW_CELLS};
use crate::encoder::mask::{self, BITS};
use crate::encoder::mirror::{Mirror, unknown};
use crate::encoder::output::Output;

/// How many columns away moved content is looked for.
const REACH: usize = 64;
/// The sequences that slide take about as many bytes as this many scattered cells.
const SLIDE_COST: isize = 6;

pub(super) fn slide_rows(mirror: &mut Mirror, wanted: &Surface, output: &mut Output) {
    let mut last_offset = None;
    for y in 0..mirror.height() {
        let mut refused = None;
        // Three anchors, so that a sprite in the way does not hide the motion, and two views can each have theirs.
        for quarter in [2, 1, 3] {
            if mirror.stale[y] < BUSY_ROW_CELLS {
                break;
            }
            let anchor = Anchor::in_row(mirror, wanted, y, (quarter, 4));
            let offset = anchor.and_then(|anchor| offset_of(&anchor, mirror, last_offset));
            let Some(right) = offset.filter(|_| offset != refused) else { continue };
            match best_span(mirror, wanted, y, right) {
                Some(columns) => {
                    slide(mirror, y, columns, right, output);
                    mirror.compare_row(y, wanted);
                    last_offset = offset;
                }
                None => refused = offset,
            }
        }
    }
}

/// How far to the right the anchor is shown in its own row. Repeating art matches at many offsets, so the one that
/// served the rows above is tried first.
pub(super) fn offset_of(anchor: &Anchor, mirror: &Mirror, likely: Option<isize>) -> Option<isize> {
    let row = mirror.row(anchor.y);
    let is_there = |right: &isize| {
        let shown = anchor.x.checked_add_signed(*right).and_then(|x| row.get(x..x + ANCHOR_CELLS));
        shown.is_some_and(|shown| anchor.matches(shown))
    };
    likely.filter(is_there).or_else(|| anchor.offsets_in(row, REACH).min_by_key(|right| right.abs()))
}

/// The columns whose sliding would save the most cells, those that it would uncover included.
fn best_span(mirror: &Mirror, wanted: &Surface, y: usize, right: isize) -> Option<Range<usize>> {
    let (shown, wanted, distance) = (mirror.row(y), wanted.row(y as i32), right.unsigned_abs());
    // The columns that have a cell to come from.
    let reachable = if right > 0 { 0..mirror.width - distance } else { distance..mirror.width };

    // The best run of columns, where one that sliding mends counts 1 and one that it spoils counts -1. A run
    // reaches as far as it can at no loss, since one that ends at the edge of the screen needs a sequence less.
    let (mut best, mut most_saved) = (None::<Range<usize>>, SLIDE_COST + distance as isize);
    let (mut start, mut saved) = (reachable.start, 0);
    let mut end_run = |start: usize, end: usize, saved: isize| {
        if saved > most_saved {
            (best, most_saved) = (Some(start..end), saved);
        }
    };
    for (index, &stale) in mirror.mask(y).iter().enumerate() {
        let (from, to) = ((index * BITS).max(reachable.start), ((index + 1) * BITS).min(reachable.end));
        if from >= to {
            continue;
        }
        let after =
            mask::differing(&wanted[from..to], &shown[from.wrapping_add_signed(right)..][..to - from]);
        let now = (stale >> (from % BITS)) & (u64::MAX >> (BITS - (to - from)));
        let mut mended = now & !after;
        for bit in mask::ones(after & !now) {
            let earlier = mended & ((1 << bit) - 1);
            mended ^= earlier;
            saved += earlier.count_ones() as isize;
            end_run(start, from + bit, saved);
            saved -= 1;
            if saved <= 0 {
                (start, saved) = (from + bit + 1, 0);
            }
        }
        saved += mended.count_ones() as isize;
    }
    end_run(start, reachable.end, saved);

    // No cut may go through a wide glyph: what is left of one differs between terminals.
    let Range { mut start, mut end } = best?;
    let cuts = |x: usize| [x, x.wrapping_add_signed(right)].map(|x| shown.get(x).map(|cell| cell.glyph));
    while start < end && cuts(start).contains(&Some(Glyph::TAIL)) {
        start += 1;
    }
    while start < end && cuts(end).contains(&Some(Glyph::TAIL)) {
        end -= 1;
    }
    (start < end).then(|| if right > 0 { start..end + distance } else { start - distance..end })
}

fn slide(mirror: &mut Mirror, y: usize, columns: Range<usize>, right: isize, output: &mut Output) {
    let distance = right.unsigned_abs();
    let has_neighbour = columns.end < mirror.width;
    let (left_end, right_end) = (columns.start, columns.end - distance);
    let cells = &mut mirror.row_and_mask(y).0[columns];
    let kept = cells.len() - distance;
    // Uncovered cells are always painted: not every terminal blanks them all.
    if right > 0 {
        output.delete_cells(left_end, y, distance);
        if has_neighbour {
            output.insert_cells(right_end, y, distance);
        }
        cells.copy_within(distance.., 0);
        cells[kept..].fill(unknown());
    } else {
        if has_neighbour {
            output.delete_cells(right_end, y, distance);
        }
        output.insert_cells(left_end, y, distance);
        cells.copy_within(..kept, distance);
        cells[..distance].fill(unknown());
    }
}
