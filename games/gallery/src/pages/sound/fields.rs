//! The fields of a `Synth`, as sliders and as Rust.

use std::ops::RangeInclusive;

use runegrid::prelude::*;
use runegrid::sound::Synth;

/// One of the numbers in a `Synth`.
pub struct Field {
    /// Its name in Rust, which is also the label of its slider.
    name: &'static str,
    range: RangeInclusive<f32>,
    step: f32,
    value: fn(&mut Synth) -> &mut f32,
}

impl Field {
    const fn new(
        name: &'static str,
        range: RangeInclusive<f32>,
        step: f32,
        value: fn(&mut Synth) -> &mut f32,
    ) -> Self {
        Self { name, range, step, value }
    }

    pub fn slider(&self, ui: &mut Ui, synth: &mut Synth) -> Response {
        Slider::new(self.name, (self.value)(synth), self.range.clone()).step(self.step).show(ui)
    }

    fn get(&self, mut synth: Synth) -> f32 {
        *(self.value)(&mut synth)
    }
}

pub const LEVEL: &[Field] = &[
    Field::new("volume", 0.0..=1.0, 0.01, |synth| &mut synth.volume),
    Field::new("attack", 0.0..=1.0, 0.005, |synth| &mut synth.attack),
    Field::new("sustain", 0.0..=1.0, 0.005, |synth| &mut synth.sustain),
    Field::new("punch", 0.0..=1.0, 0.05, |synth| &mut synth.punch),
    Field::new("decay", 0.0..=2.0, 0.005, |synth| &mut synth.decay),
];

pub const PITCH: &[Field] = &[
    Field::new("frequency", 20.0..=3000.0, 10.0, |synth| &mut synth.frequency),
    Field::new("slide", -25.0..=25.0, 0.5, |synth| &mut synth.slide),
    Field::new("bend", -50.0..=50.0, 1.0, |synth| &mut synth.bend),
    Field::new("leap", -12.0..=12.0, 1.0, |synth| &mut synth.leap),
    Field::new("leap_after", 0.0..=0.5, 0.005, |synth| &mut synth.leap_after),
    Field::new("repeat", 0.0..=0.5, 0.005, |synth| &mut synth.repeat),
];

pub const TIMBRE: &[Field] = &[
    Field::new("vibrato", 0.0..=6.0, 0.1, |synth| &mut synth.vibrato),
    Field::new("vibrato_rate", 0.0..=40.0, 0.5, |synth| &mut synth.vibrato_rate),
    Field::new("duty", 0.05..=0.95, 0.01, |synth| &mut synth.duty),
    Field::new("duty_sweep", -3.0..=3.0, 0.1, |synth| &mut synth.duty_sweep),
];

pub const FILTERS: &[Field] = &[
    Field::new("low_pass", 100.0..=20_000.0, 100.0, |synth| &mut synth.low_pass),
    Field::new("low_pass_sweep", -15.0..=15.0, 0.5, |synth| &mut synth.low_pass_sweep),
    Field::new("resonance", 0.0..=1.0, 0.05, |synth| &mut synth.resonance),
    Field::new("high_pass", 0.0..=6000.0, 20.0, |synth| &mut synth.high_pass),
    Field::new("flanger", 0.0..=20.0, 0.2, |synth| &mut synth.flanger),
    Field::new("flanger_sweep", -40.0..=40.0, 1.0, |synth| &mut synth.flanger_sweep),
];

fn all() -> impl Iterator<Item = &'static Field> {
    [LEVEL, PITCH, TIMBRE, FILTERS].into_iter().flatten()
}

/// Rounds each field to a step of its slider, so that the number that shows is the one that is played and copied.
pub fn rounded(mut synth: Synth) -> Synth {
    for field in all() {
        let value = (field.value)(&mut synth);
        let nearest = (*value / field.step).round() * field.step;
        // No step has more than three decimals, so any beyond those are the error of a float. Adding zero turns -0 into 0.
        *value = (nearest * 1000.0).round() / 1000.0 + 0.0;
    }
    synth
}

/// An expression that makes `synth`, which names only the fields that differ from the default.
pub fn to_rust(synth: Synth) -> String {
    let default = Synth::default();
    let mut parts = Vec::new();
    if synth.wave != default.wave {
        parts.push(format!("wave: Wave::{:?}", synth.wave));
    }
    for field in all() {
        let value = field.get(synth);
        if value != field.get(default) {
            // `Debug` writes a whole number with its point.
            parts.push(format!("{}: {value:?}", field.name));
        }
    }
    parts.push("..Synth::default()".to_owned());
    format!("Synth {{ {} }}", parts.join(", "))
}
