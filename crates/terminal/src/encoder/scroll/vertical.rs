//! Scrolling a band of rows. Few terminals have side margins, so a band is always the full width, and a panel
//! beside the moving part counts against it.

use std::cmp::Reverse;
use std::ops::Range;

use runegrid_core::{Cell, Surface};

use super::BUSY_ROW_CELLS;
use super::anchor::Anchor;
use crate::encoder::mask::{self, WORD_BITS};
use crate::encoder::mirror::Mirror;
use crate::encoder::output::Output;

const MAX_BANDS: usize = 3;
const MAX_ANCHORS: usize = 24;
/// An offset that only one anchor has is assumed to be a coincidence.
const MIN_VOTES: usize = 2;
/// If this many anchors all have one offset and no other, the rest are not looked for.
const FIRST_ANCHORS: usize = 4;

/// How many columns and rows away diagonal motion is looked for.
const DIAGONAL_REACH_COLUMNS: usize = 8;
const DIAGONAL_REACH_ROWS: usize = 4;
const DIAGONAL_OFFSET_COUNT: usize = (2 * DIAGONAL_REACH_COLUMNS + 1) * (2 * DIAGONAL_REACH_ROWS + 1);

/// The sequences that scroll take about as many bytes as this many cells of plain text.
const SCROLL_COST: isize = 24;

/// The offset from where some content is wanted to where the terminal shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Offset {
    right: isize,
    down: isize,
}

/// Finds and scrolls bands of rows. Its fields are scratch space, kept so that frames do not allocate.
#[derive(Debug, Default)]
pub(super) struct BandScroller {
    busy_rows: Vec<usize>,
    /// Each offset at which an anchor was found.
    votes: Vec<Offset>,
    /// For each row, what it would still cost after the scroll that is being weighed.
    costs_after: Vec<isize>,
    /// For each row that has been asked about, how many more cells would be stale if it were blank.
    blanking_costs: Vec<Option<isize>>,
}

impl BandScroller {
    pub(super) fn scroll(&mut self, mirror: &mut Mirror, wanted: &Surface, output: &mut Output) {
        self.reserve(mirror.height());
        for _ in 0..MAX_BANDS {
            let Some(offset) = self.likeliest_offset(mirror, wanted) else { return };
            let Some(rows) = self.best_band(mirror, wanted, offset) else { return };

            output.scroll(rows.clone(), offset.down);
            mirror.scroll(rows.clone(), offset.down);
            for y in rows.clone() {
                let has_moved =
                    y.checked_add_signed(offset.down).is_some_and(|source_y| rows.contains(&source_y));
                if has_moved && self.costs_after[y] == 0 {
                    mirror.stale_counts[y] = 0;
                } else {
                    mirror.compare_row(y, wanted);
                }
            }
        }
    }

    /// Makes room for the worst frame of this height.
    fn reserve(&mut self, height: usize) {
        self.busy_rows.clear();
        self.busy_rows.reserve(height);
        self.votes.clear();
        self.votes.reserve(MAX_ANCHORS * (height + DIAGONAL_OFFSET_COUNT));
        self.costs_after.resize(height, 0);
        self.blanking_costs.resize(height, None);
    }

    /// The vertical or diagonal offset at which the most anchors are found. Anchors that have only slid sideways do not vote.
    fn likeliest_offset(&mut self, mirror: &Mirror, wanted: &Surface) -> Option<Offset> {
        self.busy_rows.clear();
        self.busy_rows.extend((0..mirror.height()).filter(|&y| mirror.stale_counts[y] >= BUSY_ROW_CELLS));
        if self.busy_rows.len() < 2 {
            return None;
        }

        self.votes.clear();
        let anchor_count = MAX_ANCHORS.min(2 * self.busy_rows.len());
        let mut last_slide = None;
        // The first few anchors reach from the top to the bottom, and those of each later round go between them.
        let stride = anchor_count.div_ceil(FIRST_ANCHORS);
        let indices = (0..stride).flat_map(|round| (round..anchor_count).step_by(stride));
        for (tried, index) in indices.enumerate() {
            if tried == FIRST_ANCHORS && self.is_unanimous() {
                break;
            }
            // The anchors are spread evenly down the busy rows, and scattered from one to seven eighths of the way across.
            let y = self.busy_rows[index * self.busy_rows.len() / anchor_count];
            let eighths = 1 + (index * 3) % 7;
            let anchor = Anchor::new(mirror, wanted, y, mirror.stale_counts[y] * eighths / 8)?;

            match anchor.sideways_offset(mirror, last_slide) {
                Some(right) => last_slide = Some(right),
                None => self.add_votes(&anchor, y, mirror),
            }
        }
        self.winning_offset()
    }

    fn is_unanimous(&self) -> bool {
        self.votes.len() == FIRST_ANCHORS && self.votes.iter().all(|&vote| vote == self.votes[0])
    }

    /// Votes for each offset at which the terminal shows `anchor`, which is wanted in row `anchor_y`.
    #[inline]
    fn add_votes(&mut self, anchor: &Anchor, anchor_y: usize, mirror: &Mirror) {
        for y in 0..mirror.height() {
            let row = mirror.row(y);
            let down = y as isize - anchor_y as isize;
            if down.unsigned_abs() <= DIAGONAL_REACH_ROWS {
                let found = anchor.offsets_in(row, DIAGONAL_REACH_COLUMNS);
                self.votes.extend(found.map(|right| Offset { right, down }));
            } else if anchor.is_in(row, 0) {
                self.votes.push(Offset { right: 0, down });
            }
        }
    }

    fn winning_offset(&mut self) -> Option<Offset> {
        // In a tie the last offset wins, so the straightest and nearest offsets are sorted last.
        self.votes
            .sort_unstable_by_key(|&Offset { right, down }| Reverse((right.abs(), down.abs(), right, down)));
        let tallies = self.votes.chunk_by(Offset::eq).filter(|votes| votes.len() >= MIN_VOTES);
        let winner = tallies.max_by_key(|votes| votes.len())?;
        Some(winner[0])
    }

    /// The rows whose scrolling would save the most cells, including the rows that the scroll would leave blank.
    ///
    /// This is Kadane's algorithm for the maximum subarray, over what each row saves.
    fn best_band(&mut self, mirror: &Mirror, wanted: &Surface, offset: Offset) -> Option<Range<usize>> {
        let height = mirror.height();
        let distance = offset.down.unsigned_abs();
        // Steps count rows in the direction that the content comes from, so that one loop serves both directions.
        let row_at = |step: usize| if offset.down > 0 { step } else { height - 1 - step };

        let step_count = height - distance;
        for step in 0..step_count {
            let y = row_at(step);
            let source = mirror.row(row_at(step + distance));
            self.costs_after[y] = cost_after_moving(wanted.row(y as i32), source, offset.right);
        }
        self.blanking_costs.fill(None);

        let mut best = None;
        let mut max_saved = SCROLL_COST;
        let mut first_step = 0;
        let mut saved = 0;
        for step in 0..step_count {
            if saved <= 0 {
                first_step = step;
                saved = 0;
            }
            saved += self.saving_of(mirror, row_at(step));
            let gains_by_going_on = step + 1 < step_count && self.saving_of(mirror, row_at(step + 1)) > 0;
            if saved <= 0 || gains_by_going_on {
                continue;
            }

            let mut net_saved = saved;
            for blanked_step in step + 1..=step + distance {
                net_saved -= self.blanking_cost(mirror, wanted, row_at(blanked_step));
            }
            if net_saved > max_saved {
                max_saved = net_saved;
                let first_y = row_at(first_step);
                let last_y = row_at(step + distance);
                best = Some(first_y.min(last_y)..first_y.max(last_y) + 1);
            }
        }
        best
    }

    fn saving_of(&self, mirror: &Mirror, y: usize) -> isize {
        mirror.stale_counts[y] as isize - self.costs_after[y]
    }

    fn blanking_cost(&mut self, mirror: &Mirror, wanted: &Surface, y: usize) -> isize {
        *self.blanking_costs[y].get_or_insert_with(|| {
            let not_blank = wanted.row(y as i32).iter().filter(|&&cell| cell != Cell::BLANK).count();
            not_blank as isize - mirror.stale_counts[y] as isize
        })
    }
}

/// What `wanted` would still cost, in cells, once `shown` had scrolled into its row and slid from `right` columns away.
fn cost_after_moving(wanted: &[Cell], shown: &[Cell], right: isize) -> isize {
    let distance = right.unsigned_abs();
    let kept = wanted.len() - distance;
    let stale_count = if right > 0 {
        count_differing(&wanted[..kept], &shown[distance..])
    } else {
        count_differing(&wanted[distance..], &shown[..kept])
    };
    // Each column of the slide counts twice: for the cell that it uncovers, and towards its sequences.
    stale_count + 2 * right.abs()
}

fn count_differing(left: &[Cell], right: &[Cell]) -> isize {
    if Cell::same_rows(left, right) {
        return 0;
    }
    let runs = left.chunks(WORD_BITS).zip(right.chunks(WORD_BITS));
    runs.map(|(left, right)| mask::differing(left, right).count_ones() as isize).sum()
}
