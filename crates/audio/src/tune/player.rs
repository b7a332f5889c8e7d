//! Playing a tune's notes. Only the notes are kept, and their sound is made as it is heard.

use std::sync::Arc;

use super::instruments::{Instrument, Key};
use crate::stream::{SAMPLE_RATE, Shape, Source, Stereo, Stream};
use crate::synth::{Synth, Tone};

/// The most notes that sound at once. Only drums can come to this, since they ring on past their step.
const MAX_SOUNDING: usize = 128;

pub(super) struct Tune {
    /// In the order in which they begin.
    pub(super) notes: Vec<TimedNote>,
    pub(super) length: u64,
    pub(super) loop_start: Option<u64>,
}

pub(super) struct TimedNote {
    /// The sample at which it begins.
    pub(super) start: u64,
    /// How long it is held.
    pub(super) seconds: f32,
    pub(super) key: Key,
    pub(super) instrument: Instrument,
    pub(super) volume: f32,
    pub(super) pan: f32,
}

impl TimedNote {
    fn synth(&self) -> Synth {
        let synth = self.instrument.synth(self.key, self.seconds);
        Synth { volume: synth.volume * self.volume, ..synth }
    }
}

impl Source for Tune {
    fn shape(&self) -> Shape {
        let loop_points = self.loop_start.map(|start| start..self.length);
        Shape { sample_rate: SAMPLE_RATE, channels: 2, length: self.length, loop_points }
    }

    fn open(self: Arc<Self>) -> Box<dyn Stream> {
        Box::new(TuneStream { tune: self, position: 0, next_note: 0, sounding: Vec::new() })
    }
}

struct Sounding {
    tone: Tone,
    pan: f32,
}

struct TuneStream {
    tune: Arc<Tune>,
    position: u64,
    /// The index of the first note that has not begun.
    next_note: usize,
    sounding: Vec<Sounding>,
}

impl TuneStream {
    /// Starts the notes that have begun by now, and have not ended.
    fn start_notes(&mut self) {
        while let Some(note) = self.tune.notes.get(self.next_note)
            && note.start <= self.position
        {
            self.next_note += 1;
            let age = self.position - note.start;
            let synth = note.synth();
            if age < synth.length() && self.sounding.len() < MAX_SOUNDING {
                self.sounding.push(Sounding { tone: Tone::new(synth, age), pan: note.pan });
            }
        }
    }
}

impl Stream for TuneStream {
    fn read(&mut self, mut out: &mut [Stereo]) -> Result<(), String> {
        out.fill(Stereo::SILENCE);
        while !out.is_empty() {
            self.start_notes();
            let next_start = self.tune.notes.get(self.next_note).map_or(u64::MAX, |note| note.start);
            let count = (next_start - self.position).min(out.len() as u64);
            let (now, later) = out.split_at_mut(count as usize);
            for Sounding { tone, pan } in &mut self.sounding {
                tone.add_to(now, *pan);
            }
            self.sounding.retain(|sounding| !sounding.tone.has_ended());
            self.position += count;
            out = later;
        }
        Ok(())
    }

    fn seek(&mut self, position: u64) {
        self.position = position;
        self.next_note = 0;
        self.sounding.clear();
    }

    /// The last drums ring on into the repeat.
    fn repeat_from(&mut self, start: u64) {
        self.position = start;
        self.next_note = self.tune.notes.partition_point(|note| note.start < start);
    }
}
