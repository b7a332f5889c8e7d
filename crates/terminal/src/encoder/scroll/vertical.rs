//! Scrolling a band of rows. Few terminals have side margins, so a band is always the full width, and a panel
//! beside the moving part counts against it.

use std::ops::Range;

use runegrid_core::{Cell, Surface};

use super::{Anchor, BUSY_ROW_CELLS, nearest_first, overlap, sideways};
use crate::encoder::mask::{self, BITS};
use crate::encoder::mirror::Mirror;
use crate::encoder::output::Output;

const MOST_BANDS: usize = 3;
const MOST_ANCHORS: usize = 24;
/// How far diagonal motion is looked for, in columns and in rows.
const DIAGONAL_REACH: (usize, usize) = (8, 4);
/// The sequences that scroll take about as many bytes as this many cells of plain text.
const SCROLL_COST: isize = 24;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    busy_rows: Vec<usize>,
    /// For each row, how many more cells would be stale if it were blank.
    blanking_costs: Vec<isize>,
}

pub(super) fn scroll_bands(
    scratch: &mut Scratch,
    mirror: &mut Mirror,
    wanted: &Surface,
    output: &mut Output,
) {
    scratch.busy_rows.clear();
    scratch.busy_rows.reserve(mirror.height());
    scratch.blanking_costs.resize(mirror.height(), 0);
    for _ in 0..MOST_BANDS {
        scratch.busy_rows.clear();
        scratch.busy_rows.extend((0..mirror.height()).filter(|&y| mirror.stale[y] >= BUSY_ROW_CELLS));
        let Some((right, down)) = likeliest_offset(&scratch.busy_rows, mirror, wanted) else { return };
        let Some(rows) = best_band(&mut scratch.blanking_costs, mirror, wanted, right, down) else { return };

        output.scroll(rows.clone(), down);
        let moved = down.unsigned_abs() * mirror.width;
        let band = &mut mirror.cells[rows.start * mirror.width..rows.end * mirror.width];
        let kept = band.len() - moved;
        if down > 0 {
            band.copy_within(moved.., 0);
            band[kept..].fill(Cell::BLANK);
        } else {
            band.copy_within(..kept, moved);
            band[..moved].fill(Cell::BLANK);
        }
        rows.for_each(|y| mirror.compare_row(y, wanted));
    }
}

/// The offset in another row at which most anchors are found, leaving out those that have only slid sideways.
fn likeliest_offset(busy_rows: &[usize], mirror: &Mirror, wanted: &Surface) -> Option<(isize, isize)> {
    if busy_rows.len() < 2 {
        return None;
    }
    let count = MOST_ANCHORS.min(2 * busy_rows.len());
    let anchors: [Option<Anchor>; MOST_ANCHORS] = std::array::from_fn(|index| {
        let y = *busy_rows.get(index * busy_rows.len() / count)?;
        Anchor::in_row(mirror, wanted, y, (1 + index * 3 % 7, 8))
            .filter(|anchor| sideways::offset_of(anchor, mirror, None).is_none())
    });
    if anchors.iter().flatten().count() < 2 {
        return None;
    }
    let straight = nearest_first(mirror.height() - 1).map(|down| (0, down));
    let diagonal = nearest_first(DIAGONAL_REACH.1)
        .flat_map(|down| nearest_first(DIAGONAL_REACH.0).map(move |right| (right, down)));
    let (mut best, mut most_votes) = (None, 1);
    for (right, down) in straight.chain(diagonal) {
        let votes = anchors[..count]
            .iter()
            .flatten()
            .filter(|anchor| anchor.is_shown_at(mirror, right, down))
            .count();
        if votes > most_votes {
            (best, most_votes) = (Some((right, down)), votes);
        }
        if 2 * votes > count {
            break;
        }
    }
    best
}

/// The rows whose scrolling would save the most cells, those that it would leave blank included.
fn best_band(
    blanking_costs: &mut [isize],
    mirror: &Mirror,
    wanted: &Surface,
    right: isize,
    down: isize,
) -> Option<Range<usize>> {
    let (height, distance) = (mirror.height(), down.unsigned_abs());
    // Rows are counted in the direction that the content comes from, so that one loop serves both.
    let row = |step: usize| if down > 0 { step } else { height - 1 - step };
    for (step, cost) in blanking_costs.iter_mut().enumerate() {
        let inked = wanted.row(row(step) as i32).iter().filter(|&&cell| cell != Cell::BLANK).count();
        *cost = inked as isize - mirror.stale[row(step)] as isize;
    }

    let (mut best, mut most_saved) = (None, SCROLL_COST);
    let (mut first, mut saved) = (0, 0);
    for step in 0..height - distance {
        if saved <= 0 {
            (first, saved) = (step, 0);
        }
        let (wanted, shown) = overlap(wanted.row(row(step) as i32), mirror.row(row(step + distance)), right);
        saved += mirror.stale[row(step)] as isize - count_differing(wanted, shown) - 2 * right.abs();
        let net = saved - blanking_costs[step + 1..][..distance].iter().sum::<isize>();
        if net > most_saved {
            let ends = [row(first), row(step + distance)];
            (best, most_saved) = (Some(ends[0].min(ends[1])..ends[0].max(ends[1]) + 1), net);
        }
    }
    best
}

fn count_differing(left: &[Cell], right: &[Cell]) -> isize {
    if Cell::same_rows(left, right) {
        return 0;
    }
    let blocks = left.chunks(BITS).zip(right.chunks(BITS));
    blocks.map(|(left, right)| mask::differing(left, right).count_ones() as isize).sum()
}
