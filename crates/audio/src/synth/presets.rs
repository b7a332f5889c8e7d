//! Families of effects, each of which varies by a seed.

use std::ops::Range;

use runegrid_core::Random;

use super::Synth;
use super::oscillator::Wave;

/// A family of effects that the synthesiser can make.
///
/// Its [`name`](Self::name) can be played as it is, as in `cx.sound.play("coin")`, if the game has no sound of that name.
///
/// ```
/// use runegrid::sound::Preset;
///
/// assert_eq!(Preset::Coin.synth(3), Preset::Coin.synth(3));
/// assert_ne!(Preset::Coin.synth(3), Preset::Coin.synth(4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// Two bright notes, the second higher.
    Coin,
    /// A short rise.
    Jump,
    /// A quick, rough fall.
    Hit,
    /// Noise that rumbles away.
    Explosion,
    /// A steep fall from a high note.
    Laser,
    /// Several rises in a row.
    PowerUp,
    /// A tick, for menus.
    Blip,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 7] =
        [Self::Coin, Self::Jump, Self::Hit, Self::Explosion, Self::Laser, Self::PowerUp, Self::Blip];

    /// The name by which the preset is played, such as `coin` or `power-up`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Coin => "coin",
            Self::Jump => "jump",
            Self::Hit => "hit",
            Self::Explosion => "explosion",
            Self::Laser => "laser",
            Self::PowerUp => "power-up",
            Self::Blip => "blip",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    /// Makes one effect of the family. A seed always gives the same one, and 0 gives the most typical.
    pub fn synth(self, seed: u64) -> Synth {
        let random = if seed == 0 { None } else { Some(Random::new(seed)) };
        let mut dice = Dice { random };
        match self {
            Self::Coin => coin(&mut dice),
            Self::Jump => jump(&mut dice),
            Self::Hit => hit(&mut dice),
            Self::Explosion => explosion(&mut dice),
            Self::Laser => laser(&mut dice),
            Self::PowerUp => power_up(&mut dice),
            Self::Blip => blip(&mut dice),
        }
    }
}

/// Makes a preset's choices. With no generator it takes the middle of each range, and the first of each list.
struct Dice {
    random: Option<Random>,
}

impl Dice {
    fn within(&mut self, range: Range<f32>) -> f32 {
        let fraction = self.random.as_mut().map_or(0.5, Random::fraction);
        range.start + (range.end - range.start) * fraction
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        match &mut self.random {
            Some(random) => choices[random.range(0..choices.len())],
            None => choices[0],
        }
    }
}

fn coin(dice: &mut Dice) -> Synth {
    Synth {
        wave: dice.one_of(&[Wave::Square, Wave::Square, Wave::Triangle, Wave::Saw]),
        volume: 0.2,
        frequency: dice.within(700.0..1400.0),
        leap: dice.one_of(&[7.0, 5.0, 4.0, 9.0, 12.0]),
        leap_after: dice.within(0.04..0.09),
        sustain: dice.within(0.06..0.12),
        punch: dice.within(0.2..0.6),
        decay: dice.within(0.15..0.4),
        duty: dice.one_of(&[0.5, 0.25]),
        low_pass: 9000.0,
        ..Synth::BEEP
    }
}

fn jump(dice: &mut Dice) -> Synth {
    Synth {
        frequency: dice.within(180.0..420.0),
        slide: dice.within(3.5..8.5),
        sustain: dice.within(0.04..0.12),
        decay: dice.within(0.1..0.22),
        duty: dice.within(0.2..0.5),
        low_pass: dice.within(3000.0..9000.0),
        ..Synth::BEEP
    }
}

fn hit(dice: &mut Dice) -> Synth {
    Synth {
        wave: dice.one_of(&[Wave::Noise, Wave::Square, Wave::Saw]),
        volume: 0.3,
        frequency: dice.within(250.0..750.0),
        slide: dice.within(-24.0..-10.0),
        sustain: dice.within(0.015..0.05),
        punch: dice.within(0.3..0.8),
        decay: dice.within(0.08..0.2),
        duty: dice.within(0.2..0.5),
        ..Synth::BEEP
    }
}

fn explosion(dice: &mut Dice) -> Synth {
    Synth {
        wave: Wave::Noise,
        volume: 0.4,
        frequency: dice.within(80.0..360.0),
        slide: dice.within(-3.5..-0.5),
        sustain: dice.within(0.08..0.25),
        punch: dice.within(0.4..0.9),
        decay: dice.within(0.4..1.0),
        low_pass: dice.within(2500.0..8000.0),
        low_pass_sweep: dice.within(-4.0..-1.5),
        flanger_sweep: dice.one_of(&[0.0, 6.0, 14.0]),
        ..Synth::BEEP
    }
}

fn laser(dice: &mut Dice) -> Synth {
    Synth {
        wave: dice.one_of(&[Wave::Saw, Wave::Square, Wave::Sine]),
        frequency: dice.within(1000.0..2600.0),
        slide: dice.within(-20.0..-8.0),
        bend: dice.within(0.0..30.0),
        sustain: dice.within(0.05..0.12),
        punch: dice.within(0.0..0.4),
        decay: dice.within(0.06..0.2),
        duty: dice.within(0.2..0.5),
        duty_sweep: dice.within(-1.0..1.0),
        high_pass: dice.within(0.0..300.0),
        ..Synth::BEEP
    }
}

fn power_up(dice: &mut Dice) -> Synth {
    Synth {
        wave: dice.one_of(&[Wave::Square, Wave::Saw, Wave::Triangle]),
        volume: 0.2,
        frequency: dice.within(280.0..600.0),
        slide: dice.within(5.0..11.0),
        repeat: dice.within(0.09..0.19),
        vibrato: dice.one_of(&[0.0, 0.5, 1.5]),
        vibrato_rate: dice.within(15.0..35.0),
        sustain: dice.within(0.15..0.35),
        decay: dice.within(0.2..0.45),
        duty: dice.within(0.25..0.5),
        low_pass: 8000.0,
        ..Synth::BEEP
    }
}

fn blip(dice: &mut Dice) -> Synth {
    Synth {
        wave: dice.one_of(&[Wave::Square, Wave::Triangle, Wave::Sine]),
        volume: 0.18,
        frequency: dice.within(440.0..1100.0),
        sustain: dice.within(0.015..0.045),
        decay: dice.within(0.02..0.08),
        duty: dice.within(0.25..0.5),
        low_pass: 6000.0,
        ..Synth::BEEP
    }
}
