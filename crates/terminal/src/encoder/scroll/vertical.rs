//! Scrolling a band of rows. Few terminals have side margins, so a band is always the full width, and a panel
//! beside the moving part counts against it.

use std::cmp::Reverse;
use std::ops::Range;

use runegrid_core::{Cell, Surface};

use super::{ANCHOR_CELLS, Anchor, BUSY_ROW_CELLS, overlap, sideways};
use crate::encoder::mask::{self, BITS};
use crate::encoder::mirror::Mirror;
use crate::encoder::output::Output;

const MAX_BANDS: usize = 3;
const MAX_ANCHORS: usize = 24;
/// How far diagonal motion is looked for, in columns and in rows.
const DIAGONAL_REACH: (usize, usize) = (8, 4);
/// The sequences that scroll take about as many bytes as this many cells of plain text.
const SCROLL_COST: isize = 24;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    busy_rows: Vec<usize>,
    /// Each offset at which an anchor was found.
    votes: Vec<(isize, isize)>,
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
    scratch.votes.clear();
    scratch
        .votes
        .reserve(MAX_ANCHORS * (mirror.height() + (2 * DIAGONAL_REACH.0 + 1) * (2 * DIAGONAL_REACH.1 + 1)));
    scratch.blanking_costs.resize(mirror.height(), 0);
    for _ in 0..MAX_BANDS {
        scratch.busy_rows.clear();
        scratch.busy_rows.extend((0..mirror.height()).filter(|&y| mirror.stale[y] >= BUSY_ROW_CELLS));
        let Some((right, down)) = likeliest_offset(scratch, mirror, wanted) else { return };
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
fn likeliest_offset(scratch: &mut Scratch, mirror: &Mirror, wanted: &Surface) -> Option<(isize, isize)> {
    let Scratch { busy_rows, votes, .. } = scratch;
    if busy_rows.len() < 2 {
        return None;
    }
    votes.clear();
    let (count, mut slid) = (MAX_ANCHORS.min(2 * busy_rows.len()), None);
    for index in 0..count {
        let y = busy_rows[index * busy_rows.len() / count];
        let anchor = Anchor::in_row(mirror, wanted, y, (1 + index * 3 % 7, 8))?;
        if let Some(right) = sideways::offset_of(&anchor, mirror, slid) {
            slid = Some(right);
            continue;
        }
        for (other, row) in mirror.cells.chunks_exact(mirror.width).enumerate() {
            let down = other as isize - y as isize;
            if down.unsigned_abs() <= DIAGONAL_REACH.1 {
                votes.extend(anchor.offsets_in(row, DIAGONAL_REACH.0).map(|right| (right, down)));
            } else if anchor.matches(&row[anchor.x..][..ANCHOR_CELLS]) {
                votes.push((0, down));
            }
        }
    }
    // Of offsets with as many votes, the last wins, so the straightest and nearest go last.
    votes.sort_unstable_by_key(|&(right, down)| Reverse((right.abs(), down.abs(), right, down)));
    let tallies = votes.chunk_by(PartialEq::eq).filter(|same| same.len() >= 2);
    tallies.max_by_key(|same| same.len()).map(|same| same[0])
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
