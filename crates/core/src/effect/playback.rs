//! What an effect shows at a given age, and when that next changes.

use super::{Effect, Kind, Moment};
use crate::AGE_TOLERANCE;
use crate::cell::Cell;
use crate::geometry::Point;

/// The effect that is playing inside another, and its own age.
struct Inner<'a> {
    effect: &'a Effect,
    age: f64,
}

impl Effect {
    /// Returns whether the effect has ended when it is `age` seconds old.
    pub fn is_over(&self, age: f64) -> bool {
        age + AGE_TOLERANCE >= self.seconds
    }

    /// Returns what `cell`, which stands at `at`, shows when the effect is `age` seconds old.
    pub fn apply(&self, mut cell: Cell, age: f64, at: Point) -> Cell {
        if !self.is_over(age) {
            self.change(&mut cell, age, at);
        }
        cell
    }

    /// Changes `cell` as the effect does at `age`. The age may be the very end of the effect, which is how `held` works.
    fn change(&self, cell: &mut Cell, age: f64, at: Point) {
        match &*self.kind {
            Kind::Still(change) | Kind::Moving(change) => {
                change(cell, Moment { seconds: age, progress: self.progress(age), at });
            }
            Kind::Parallel(effects) => {
                for effect in effects {
                    let lasts_to_the_end = effect.seconds == self.seconds;
                    if lasts_to_the_end || !effect.is_over(age) {
                        effect.change(cell, age, at);
                    }
                }
            }
            _ => {
                if let Some(inner) = self.inner(age) {
                    inner.effect.change(cell, inner.age, at);
                }
            }
        }
    }

    fn progress(&self, age: f64) -> f32 {
        if self.is_over(age) { 1.0 } else { (age / self.seconds) as f32 }
    }

    /// The effect that plays inside this one at `age`, for the kinds that play one at a time.
    fn inner(&self, age: f64) -> Option<Inner<'_>> {
        match &*self.kind {
            Kind::Still(_) | Kind::Moving(_) | Kind::Parallel(_) => None,
            Kind::Sequence(effects) => step_of_sequence(effects, age),
            Kind::Repeat(round) if round.seconds == 0.0 => None,
            Kind::Repeat(round) if self.is_over(age) => Some(Inner { effect: round, age: round.seconds }),
            Kind::Repeat(round) => {
                let age_in_round = (age + AGE_TOLERANCE) % round.seconds - AGE_TOLERANCE;
                Some(Inner { effect: round, age: age_in_round.max(0.0) })
            }
            Kind::Reversed(effect) => {
                // Just short of the mirrored age, so that steps change at the same moments as they do forwards.
                let mirrored = self.seconds - age - 2.0 * AGE_TOLERANCE;
                Some(Inner { effect, age: mirrored.max(0.0) })
            }
            Kind::Eased(effect, ease) => {
                let progress = ease.at(self.progress(age)).clamp(0.0, 1.0);
                Some(Inner { effect, age: f64::from(progress) * self.seconds })
            }
            Kind::Lasting(effect) => Some(Inner { effect, age: age.min(effect.seconds) }),
        }
    }

    /// Returns the seconds from `age` until the effect next looks different or ends.
    ///
    /// The result is 0 while the effect changes continuously, and infinity if it will never change.
    pub fn next_change(&self, age: f64) -> f64 {
        let until_change = match &*self.kind {
            Kind::Still(_) => f64::INFINITY,
            Kind::Moving(_) | Kind::Reversed(_) | Kind::Eased(..) => 0.0,
            Kind::Lasting(effect) if effect.is_over(age) => f64::INFINITY,
            Kind::Parallel(effects) => {
                let running = effects.iter().filter(|effect| !effect.is_over(age));
                running.map(|effect| effect.next_change(age)).reduce(f64::min).unwrap_or(f64::INFINITY)
            }
            Kind::Sequence(_) | Kind::Repeat(_) | Kind::Lasting(_) => match self.inner(age) {
                Some(inner) => inner.effect.next_change(inner.age),
                None => f64::INFINITY,
            },
        };
        let until_end = self.seconds - age;
        until_change.min(until_end).max(0.0)
    }
}

/// The first of `effects` that is not over at `age`, or else the last.
fn step_of_sequence(effects: &[Effect], mut age: f64) -> Option<Inner<'_>> {
    let (last, others) = effects.split_last()?;
    for effect in others {
        if !effect.is_over(age) {
            return Some(Inner { effect, age });
        }
        age = (age - effect.seconds).max(0.0);
    }
    Some(Inner { effect: last, age })
}
