//! Drawing the stale cells of several rows in the order of their colours.

use runegrid_core::{Cell, Size, Surface};

use super::in_order::{advance_cursor, are_like_spaces, is_complex};
use crate::encoder::mask::{self, WORD_BITS};
use crate::encoder::output::Output;
use crate::encoder::pen::{Pen, UNDECIDED};

/// A batch is painted once it has this many runs. Its sorting then stays in the processor's cache, and a terminal without
/// synchronised output still shows a busy frame from the top down.
const FULL_RUNS: usize = 4096;

/// How many bits of a colour's hash runs are sorted by. Colours with the same hash only cost some bytes.
const MIN_HASH_BITS: u32 = 6;
const MAX_HASH_BITS: u32 = 11;

/// Roughly the bytes that move the cursor within a row, and to another row.
const SHORT_MOVE_BYTES: usize = 4;
const LONG_MOVE_BYTES: usize = 8;

/// Stale cells side by side that one pen draws.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    pen: Pen,
    y: u32,
    start: u32,
    end: u32,
}

/// The index of a run, and the hashes of its colours.
#[derive(Clone, Copy, Debug, Default)]
struct SortKey {
    run: u32,
    foreground: u16,
    background: u16,
}

/// What sorting a batch saved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Saving {
    /// Less than a tenth of its sequences, which is not worth the time.
    Slight,
    Large,
}

/// Runs that are waiting to be painted.
#[derive(Debug, Default)]
pub(super) struct Batch {
    /// In reading order.
    runs: Vec<Run>,
    // The rest is scratch space, kept so that frames do not allocate.
    keys: Vec<SortKey>,
    by_foreground: Vec<SortKey>,
    places: Vec<u32>,
}

impl Batch {
    /// Makes room for the worst frame of this size.
    pub(super) fn reserve(&mut self, size: Size) {
        let max_runs = (size.area() as usize).min(FULL_RUNS + size.width as usize);
        self.runs.reserve(max_runs);
        self.keys.resize(max_runs, SortKey::default());
        self.by_foreground.resize(max_runs, SortKey::default());
        self.places.resize(1 << MAX_HASH_BITS, 0);
    }

    pub(super) fn run_count(&self) -> usize {
        self.runs.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.runs.len() >= FULL_RUNS
    }

    /// Takes the `stale` cells of row `y`, notes them as `shown`, and returns whether it took them all.
    ///
    /// At a cell that is or was [complex](is_complex), it stops. That cell and those after it stay stale,
    /// and must be drawn in order, since drawing one half of a wide glyph changes the other.
    pub(super) fn add_row(
        &mut self,
        y: usize,
        wanted: &[Cell],
        shown: &mut [Cell],
        stale: &mut [u64],
    ) -> bool {
        for index in 0..stale.len() {
            for bit in mask::set_bits(stale[index]) {
                let x = index * WORD_BITS + bit;
                let cell = wanted[x];
                if is_complex(cell) || is_complex(shown[x]) || cell.foreground == UNDECIDED {
                    stale[..index].fill(0);
                    stale[index] = mask::clear_bits_below(stale[index], bit);
                    return false;
                }
                let before = std::mem::replace(&mut shown[x], cell);
                if !are_like_spaces(before, cell) {
                    self.add_cell(x as u32, y as u32, cell);
                }
            }
        }
        true
    }

    #[inline(always)]
    fn add_cell(&mut self, x: u32, y: u32, cell: Cell) {
        if let Some(run) = self.runs.last_mut()
            && run.end == x
            && run.y == y
            && run.pen.take_on(cell)
        {
            run.end += 1;
        } else {
            self.runs.push(Run { pen: Pen::undecided_for(cell), y, start: x, end: x + 1 });
        }
    }

    /// Paints the runs in whichever order takes fewer bytes, and empties the batch.
    pub(super) fn paint(&mut self, wanted: &Surface, output: &mut Output) -> Saving {
        let count = self.runs.len();
        if count == 0 {
            return Saving::Slight;
        }

        // A radix sort, by the foreground and then by the background, which spaces need too.
        let bits = count.ilog2().clamp(MIN_HASH_BITS, MAX_HASH_BITS);
        let places = &mut self.places[..1 << bits];
        let runs = &self.runs;
        let by_foreground = &mut self.by_foreground[..count];
        let keys = &mut self.keys[..count];
        for (index, (key, run)) in keys.iter_mut().zip(runs).enumerate() {
            let foreground = run.pen.foreground_hash(bits) as u16;
            let background = run.pen.background_hash(bits) as u16;
            *key = SortKey { run: index as u32, foreground, background };
        }
        sort(keys, |key| key.foreground, places, by_foreground);
        sort(by_foreground, |key| key.background, places, keys);

        let sorted = keys.iter().map(|key| &runs[key.run as usize]);
        let sorted_bytes = estimate_bytes(sorted.clone());
        let unsorted_bytes = estimate_bytes(runs.iter());
        if sorted_bytes < unsorted_bytes {
            paint_runs(sorted, wanted, output);
        } else {
            paint_runs(runs.iter(), wanted, output);
        }
        self.runs.clear();
        if 10 * sorted_bytes < 9 * unsorted_bytes { Saving::Large } else { Saving::Slight }
    }
}

/// A stable counting sort of `keys` into `sorted`. `places` has an entry for each hash.
#[inline(always)]
fn sort(keys: &[SortKey], hash_of: impl Fn(SortKey) -> u16, places: &mut [u32], sorted: &mut [SortKey]) {
    places.fill(0);
    for &key in keys {
        places[usize::from(hash_of(key))] += 1;
    }

    let mut total = 0;
    for place in places.iter_mut() {
        let count = *place;
        *place = total;
        total += count;
    }

    for &key in keys {
        let place = &mut places[usize::from(hash_of(key))];
        sorted[*place as usize] = key;
        *place += 1;
    }
}

/// Roughly the bytes of the sequences between `runs`. Their glyphs take the same in any order.
fn estimate_bytes<'a>(runs: impl Iterator<Item = &'a Run>) -> usize {
    let mut bytes = 0;
    let mut pen = Pen::default();
    let mut last = &Run::default();
    for run in runs {
        let move_in_row = if run.start == last.end { 0 } else { SHORT_MOVE_BYTES };
        bytes += if run.y == last.y { move_in_row } else { LONG_MOVE_BYTES };

        let next_pen = run.pen.decided_by(pen);
        bytes += pen.estimate_change(next_pen);
        pen = next_pen;
        last = run;
    }
    bytes
}

fn paint_runs<'a>(runs: impl Iterator<Item = &'a Run>, wanted: &Surface, output: &mut Output) {
    for run in runs {
        let row = wanted.row(run.y as i32);
        advance_cursor(run.start as usize, run.y as usize, row, output);
        output.draw_run(run.pen, &row[run.start as usize..run.end as usize]);
    }
}
