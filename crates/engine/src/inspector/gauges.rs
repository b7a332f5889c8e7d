//! What the latest frames cost, and graphs of that.

use std::collections::VecDeque;

use runegrid_core::Text;

use super::style::{ACCENT, MUTED, WIDTH};

/// A graph has a column for each sample, and fills the panel except for the margins.
const MAX_SAMPLES: usize = WIDTH as usize - 2;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// What is measured.
#[derive(Clone, Copy)]
pub(crate) enum Gauge {
    /// The milliseconds that a tick took.
    Tick,
    /// The milliseconds that drawing a frame took.
    Draw,
    /// The bytes that a terminal was sent for a frame.
    Sent,
}

pub(super) struct Gauges {
    tick: Series,
    draw: Series,
    sent: Series,
}

struct Series {
    title: &'static str,
    unit: &'static str,
    decimals: usize,
    /// Oldest first.
    samples: VecDeque<f32>,
}

impl Default for Gauges {
    fn default() -> Self {
        Self {
            tick: Series { title: "Update", unit: "ms", decimals: 2, samples: VecDeque::new() },
            draw: Series { title: "Draw", unit: "ms", decimals: 2, samples: VecDeque::new() },
            sent: Series { title: "Sent", unit: "bytes", decimals: 0, samples: VecDeque::new() },
        }
    }
}

impl Gauges {
    pub(super) fn note(&mut self, gauge: Gauge, value: f32) {
        let series = match gauge {
            Gauge::Tick => &mut self.tick,
            Gauge::Draw => &mut self.draw,
            Gauge::Sent => &mut self.sent,
        };
        if series.samples.len() == MAX_SAMPLES {
            series.samples.pop_front();
        }
        series.samples.push_back(value);
    }

    /// Two lines for each gauge: its figures, and its graph.
    pub(super) fn lines(&self) -> Vec<Text> {
        let mut lines = Vec::new();
        for series in [&self.tick, &self.draw, &self.sent] {
            lines.push(Text::new(format!("{:<7}", series.title), ACCENT) + series.figures());
            lines.push(Text::new(series.graph(), MUTED));
        }
        lines
    }
}

impl Series {
    fn max(&self) -> f32 {
        self.samples.iter().copied().fold(0.0, f32::max)
    }

    fn figures(&self) -> String {
        if self.samples.is_empty() {
            return "not on this host".to_owned();
        }
        let Self { unit, decimals, .. } = *self;
        let mean = self.samples.iter().sum::<f32>() / self.samples.len() as f32;
        let max = self.max();
        format!("{mean:.decimals$} {unit}, at most {max:.decimals$}")
    }

    fn graph(&self) -> String {
        let max = self.max();
        let tallest = (BARS.len() - 1) as f32;
        self.samples.iter().map(|sample| BARS[(sample / max * tallest) as usize]).collect()
    }
}
