//! The instruments of a tune, each of which makes a [`Synth`] of a note.

use crate::synth::{Synth, Wave};

/// The share of a note that sounds. The rest is a gap, so that two notes of one pitch are heard as two.
const GATE: f32 = 0.95;
/// The level of one note. Four voices with a chord among them then stay well under full scale, and under the effects.
const LEVEL: f32 = 0.11;
/// Only a note of at least this many seconds wavers, as with a singer.
const MIN_VIBRATO_SECONDS: f32 = 0.4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Instrument {
    Square,
    Pulse,
    Saw,
    Triangle,
    Sine,
    Flute,
    Pad,
    Pluck,
    Bell,
    Drums,
}

pub(super) const INSTRUMENTS: [(&str, Instrument); 10] = [
    ("square", Instrument::Square),
    ("pulse", Instrument::Pulse),
    ("saw", Instrument::Saw),
    ("triangle", Instrument::Triangle),
    ("sine", Instrument::Sine),
    ("flute", Instrument::Flute),
    ("pad", Instrument::Pad),
    ("pluck", Instrument::Pluck),
    ("bell", Instrument::Bell),
    ("drums", Instrument::Drums),
];

#[derive(Clone, Copy)]
pub(super) enum Drum {
    Kick,
    Snare,
    Hat,
    Tom,
    Crash,
}

pub(super) const DRUMS: [(&str, Drum); 5] = [
    ("kick", Drum::Kick),
    ("snare", Drum::Snare),
    ("hat", Drum::Hat),
    ("tom", Drum::Tom),
    ("crash", Drum::Crash),
];

/// What a note plays.
#[derive(Clone, Copy)]
pub(super) enum Key {
    /// A MIDI note number, in which middle C is 60.
    Pitch(u8),
    Drum(Drum),
}

impl Instrument {
    /// The sound of `key` on this instrument, held for `seconds`. It never lasts longer, unless it is a drum.
    pub(super) fn synth(self, key: Key, seconds: f32) -> Synth {
        match key {
            Key::Pitch(number) => {
                let frequency = 440.0 * ((f32::from(number) - 69.0) / 12.0).exp2();
                Synth { frequency, ..self.note(seconds * GATE) }
            }
            Key::Drum(drum) => drum.synth(),
        }
    }

    fn note(self, seconds: f32) -> Synth {
        let held = |attack: f32, release: f32| {
            let attack = attack.min(seconds * 0.4);
            let decay = release.min(seconds * 0.4);
            let vibrato = if seconds < MIN_VIBRATO_SECONDS { 0.0 } else { 0.1 };
            let sustain = seconds - attack - decay;
            Synth { volume: LEVEL, attack, sustain, decay, vibrato, vibrato_rate: 5.5, ..Synth::BEEP }
        };
        let struck = |max_ring: f32| Synth {
            sustain: 0.0,
            decay: (seconds - 0.002).clamp(0.0, max_ring),
            vibrato: 0.0,
            ..held(0.002, 0.0)
        };
        let reed = Synth { volume: LEVEL * 0.7, punch: 0.3, low_pass: 6000.0, ..held(0.002, 0.06) };
        match self {
            // Drums have no notes with a pitch: reading the tune has checked that.
            Self::Square | Self::Drums => reed,
            Self::Pulse => Synth { duty: 0.25, volume: LEVEL, ..reed },
            Self::Saw => Synth { wave: Wave::Saw, volume: LEVEL, low_pass: 4000.0, ..reed },
            Self::Triangle => {
                Synth { wave: Wave::Triangle, volume: LEVEL * 1.5, vibrato: 0.0, ..held(0.003, 0.04) }
            }
            Self::Sine => Synth { wave: Wave::Sine, volume: LEVEL * 1.3, vibrato: 0.0, ..held(0.005, 0.06) },
            Self::Flute => Synth { wave: Wave::Triangle, volume: LEVEL * 1.3, ..held(0.04, 0.15) },
            Self::Pad => Synth { wave: Wave::Saw, volume: LEVEL * 0.6, low_pass: 1100.0, ..held(0.4, 0.6) },
            Self::Pluck => Synth {
                wave: Wave::Saw,
                volume: LEVEL * 1.6,
                low_pass: 4500.0,
                low_pass_sweep: -5.0,
                ..struck(0.9)
            },
            Self::Bell => Synth { wave: Wave::Sine, volume: LEVEL * 1.8, ..struck(2.5) },
        }
    }
}

impl Drum {
    fn synth(self) -> Synth {
        let skin = Synth { wave: Wave::Sine, sustain: 0.02, punch: 0.3, ..Synth::BEEP };
        let noise = Synth { wave: Wave::Noise, sustain: 0.0, frequency: 3000.0, ..Synth::BEEP };
        match self {
            Self::Kick => Synth { volume: LEVEL * 2.2, frequency: 160.0, slide: -18.0, decay: 0.1, ..skin },
            Self::Tom => Synth { volume: LEVEL * 1.8, frequency: 200.0, slide: -4.0, decay: 0.2, ..skin },
            Self::Snare => {
                Synth { volume: LEVEL * 1.4, frequency: 700.0, high_pass: 300.0, decay: 0.16, ..noise }
            }
            Self::Hat => Synth { volume: LEVEL * 0.9, high_pass: 6000.0, decay: 0.05, ..noise },
            Self::Crash => Synth { volume: LEVEL, high_pass: 3000.0, decay: 0.9, ..noise },
        }
    }
}
