//! Drawing the stale cells of several rows in the order of their colours.

use runegrid_core::{Cell, Size, Surface};

use super::in_order::{advance_cursor, are_like_spaces, is_complex};
use crate::encoder::mask::{self, WORD_BITS};
use crate::encoder::output::Output;
use crate::encoder::pen::{Pen, UNDECIDED};

/// A batch is painted once it has this many runs. Its sorting then stays in the processor's cache, and a terminal without
/// synchronised output still shows a busy frame from the top down.
const FULL_RUNS: usize = 4096;

/// The most bits of a colour's hash by which runs are sorted. Colours with the same hash only cost some bytes.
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

/// The order in which a batch was painted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// Row by row, from left to right.
    Reading,
    ByColor,
}

/// Runs that are waiting to be painted.
#[derive(Debug, Default)]
pub(super) struct Batch {
    /// In reading order.
    runs: Vec<Run>,
    // The rest is scratch space, kept so that frames do not allocate.
    by_foreground: Vec<u32>,
    by_color: Vec<u32>,
    places: Vec<u32>,
}

impl Batch {
    /// Makes room for the worst frame of this size.
    pub(super) fn reserve(&mut self, size: Size) {
        let max_runs = (size.area() as usize).min(FULL_RUNS + size.width as usize);
        self.runs.reserve(max_runs);
        self.by_foreground.resize(max_runs, 0);
        self.by_color.resize(max_runs, 0);
        self.places.resize(1 << MAX_HASH_BITS, 0);
    }

    pub(super) fn run_count(&self) -> usize {
        self.runs.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.runs.len() >= FULL_RUNS
    }

    /// Takes the `stale` cells of row `y`, and notes them as `shown`.
    ///
    /// At a cell that is or was [complex](is_complex), it stops and returns `false`. That cell and those after it stay stale,
    /// and must be drawn in order, since drawing one half of a wide glyph changes the other.
    pub(super) fn add_row(&mut self, y: usize, wanted: &[Cell], shown: &mut [Cell], stale: &mut [u64]) -> bool {
        for (index, word) in stale.iter_mut().enumerate() {
            for bit in mask::set_bits(*word) {
                let x = index * WORD_BITS + bit;
                let cell = wanted[x];
                if is_complex(cell) | is_complex(shown[x]) | (cell.foreground == UNDECIDED) {
                    *word = mask::clear_bits_below(*word, bit);
                    return false;
                }
                let before = std::mem::replace(&mut shown[x], cell);
                if !are_like_spaces(before, cell) {
                    self.add_cell(x as u32, y as u32, cell);
                }
            }
            *word = 0;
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
    pub(super) fn paint(&mut self, wanted: &Surface, output: &mut Output) -> Order {
        let count = self.runs.len();
        if count == 0 {
            return Order::Reading;
        }

        // A radix sort, by the foreground and then by the background, which spaces need too.
        let bits = (count.ilog2() + 1).min(MAX_HASH_BITS);
        let places = &mut self.places[..1 << bits];
        let runs = &self.runs;
        let by_foreground = &mut self.by_foreground[..count];
        let by_color = &mut self.by_color[..count];
        sort(0..count as u32, |run| runs[run as usize].pen.foreground_hash(bits), places, by_foreground);
        sort(by_foreground.iter().copied(), |run| runs[run as usize].pen.background_hash(bits), places, by_color);

        let sorted = by_color.iter().map(|&run| &runs[run as usize]);
        let order = if estimate_bytes(sorted.clone()) < estimate_bytes(runs.iter()) {
            paint_runs(sorted, wanted, output);
            Order::ByColor
        } else {
            paint_runs(runs.iter(), wanted, output);
            Order::Reading
        };
        self.runs.clear();
        order
    }
}

/// A stable counting sort of `items` into `sorted`. `places` has an entry for each key.
#[inline(always)]
fn sort(
    items: impl Iterator<Item = u32> + Clone,
    key_of: impl Fn(u32) -> usize,
    places: &mut [u32],
    sorted: &mut [u32],
) {
    places.fill(0);
    for item in items.clone() {
        places[key_of(item)] += 1;
    }

    let mut total = 0;
    for place in places.iter_mut() {
        let count = *place;
        *place = total;
        total += count;
    }

    for item in items {
        let place = &mut places[key_of(item)];
        sorted[*place as usize] = item;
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
