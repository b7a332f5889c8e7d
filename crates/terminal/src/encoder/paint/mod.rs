//! The last pass: drawing the cells that are still stale.
//!
//! Setting a colour takes twice the bytes of moving the cursor, and art has few colours. So where it saves bytes, all the cells
//! with one pair of colours are drawn together, wherever they are.

mod by_color;
mod in_order;

use runegrid_core::Surface;

use super::mirror::Mirror;
use super::output::Output;
use by_color::{Batch, Saving};

/// A batch of at least this many runs that gains little by sorting shows that the picture does not suit it.
const MIN_RUNS_TO_JUDGE: usize = 256;
/// For how many frames after such a batch nothing is sorted, since finding that out takes time.
const UNSORTED_FRAMES: u8 = 8;

#[derive(Debug, Default)]
pub(super) struct CellPainter {
    batch: Batch,
    unsorted_frames_left: u8,
}

impl CellPainter {
    pub(super) fn paint(&mut self, mirror: &mut Mirror, wanted: &Surface, output: &mut Output) {
        self.batch.reserve(mirror.size);
        self.unsorted_frames_left = self.unsorted_frames_left.saturating_sub(1);

        for y in 0..mirror.height() {
            let stale_count = std::mem::take(&mut mirror.stale_counts[y]);
            if stale_count == 0 {
                continue;
            }
            let row = wanted.row(y as i32);
            let (shown, stale) = mirror.row_and_stale_mask(y);
            let has_taken_all = self.unsorted_frames_left == 0 && self.batch.add_row(y, row, shown, stale);
            if !has_taken_all {
                self.paint_batch(wanted, output);
                in_order::paint_row(y, row, shown, stale, output);
            }
            if self.batch.is_full() {
                self.paint_batch(wanted, output);
            }
        }
        self.paint_batch(wanted, output);
    }

    fn paint_batch(&mut self, wanted: &Surface, output: &mut Output) {
        let run_count = self.batch.run_count();
        let saving = self.batch.paint(wanted, output);
        if saving == Saving::Slight && run_count >= MIN_RUNS_TO_JUDGE {
            self.unsorted_frames_left = UNSORTED_FRAMES;
        }
    }
}
