//! The outline of a sound, and drawing it.

use runegrid::prelude::*;
use runegrid::sound::Sound;

/// More than the columns of any screen.
const MAX_SLICES: u64 = 4096;
/// With fewer rows than this, the two channels of a stereo sound are drawn as one.
const MIN_ROWS_FOR_TWO_LANES: i32 = 7;

const QUIET: Color = Color::hex(0x3fa7d6);
const LOUD: Color = Color::hex(0xb8f2e6);
const UNPLAYED: Color = Color::hex(0x3a4166);

/// The lowest and the highest sample in some part of a channel.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    low: f32,
    high: f32,
}

impl Span {
    const EMPTY: Self = Self { low: f32::MAX, high: f32::MIN };

    fn of(sample: f32) -> Self {
        Self { low: sample, high: sample }
    }

    fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

pub struct Waveform {
    /// The span of each channel in each of the equal slices of the sound.
    left: Vec<Span>,
    right: Vec<Span>,
    /// The size of the largest sample.
    pub peak: f32,
}

impl Waveform {
    /// Decodes `sound`, and calls `report` now and then with the share that is done.
    pub fn of(sound: &Sound, report: impl Fn(f32)) -> Self {
        let mut samples = sound.samples();
        let length = samples.len() as u64;
        let slice_count = length.min(MAX_SLICES);
        let mut waveform = Self { left: Vec::new(), right: Vec::new(), peak: 0.0 };
        for slice in 1..=slice_count {
            let count = (length * slice / slice_count - length * (slice - 1) / slice_count) as usize;
            let mut left = Span::EMPTY;
            let mut right = Span::EMPTY;
            for sample in samples.by_ref().take(count) {
                left = left.joined(Span::of(sample.left));
                right = right.joined(Span::of(sample.right));
                waveform.peak = waveform.peak.max(sample.peak());
            }
            waveform.left.push(left);
            waveform.right.push(right);
            report(slice as f32 / slice_count as f32);
        }
        waveform
    }

    /// Draws the sound across `area`, so that its peak just fits. The first `played_columns` are bright, and the rest are dim.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, played_columns: i32) {
        if self.left == self.right || area.height < MIN_ROWS_FOR_TWO_LANES {
            let both: Vec<Span> =
                self.left.iter().zip(&self.right).map(|(left, right)| left.joined(*right)).collect();
            self.draw_lane(canvas, &both, area, played_columns);
            return;
        }
        let height = (area.height - 1) / 2;
        let upper = Rect { height, ..area };
        let lower = Rect { y: area.y + area.height - height, ..upper };
        self.draw_lane(canvas, &self.left, upper, played_columns);
        self.draw_lane(canvas, &self.right, lower, played_columns);
    }

    fn draw_lane(&self, canvas: &mut Canvas, slices: &[Span], lane: Rect, played_columns: i32) {
        let scale = self.peak.max(f32::MIN_POSITIVE);
        let last_half_row = (lane.height * 2 - 1) as f32;
        let half_row_of = |sample: f32| ((1.0 - sample / scale) / 2.0 * last_half_row).round() as i32;
        for column in 0..lane.width {
            let slice_at = |column: i32| column as usize * slices.len() / lane.width as usize;
            let first = slice_at(column);
            let in_column = &slices[first..slice_at(column + 1).max(first + 1)];
            let span = in_column.iter().copied().fold(Span::EMPTY, Span::joined);
            let filled = half_row_of(span.high)..=half_row_of(span.low);

            for row in 0..lane.height {
                let glyph = match (filled.contains(&(row * 2)), filled.contains(&(row * 2 + 1))) {
                    (true, true) => '█',
                    (true, false) => '▀',
                    (false, true) => '▄',
                    (false, false) => continue,
                };
                let from_middle = ((row * 2 + 1) as f32 / lane.height as f32 - 1.0).abs();
                let color = if column < played_columns { QUIET.mix(LOUD, from_middle) } else { UNPLAYED };
                canvas.put((lane.x + column, lane.y + row), glyph, color);
            }
        }
    }
}
