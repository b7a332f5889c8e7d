//! Questions whose answer is a number: axes, triggers and sticks. Also the rest of what a gamepad has.

use std::panic::Location;
use std::time::Duration;

use runegrid_core::{KeyState, Rumble, Vec2, mistakes};

use super::axis::Axis;
use super::binding::{Binding, Source};
use super::pads::{Analogue, Stick};
use super::press::{Button, Press};
use super::trigger::Trigger;
use super::{Input, Rules};

/// Browsers allow no longer rumble than this.
const MAX_RUMBLE_SECONDS: f32 = 5.0;

/// Axes and gamepads.
impl Input {
    /// Where the named [`Axis`] stands, from -1 to 1. Of two opposite keys, the later one wins, and a key wins over a stick.
    ///
    /// An axis that was never bound is 0, and a debug build reports it.
    #[track_caller]
    pub fn axis(&self, name: &str) -> f32 {
        let Some(axis) = self.axes.get(name) else {
            mistakes::report(Location::caller(), format_args!("the axis \"{name}\" was never bound"));
            return 0.0;
        };
        self.note_question(&axis.bound);
        if self.muted {
            return 0.0;
        }
        let current = &axis.bound.current;
        let values = [
            axis.fed,
            self.direction_held(current),
            axis.inferred.value(self.tick),
            self.analogue_strength(&current.positive) - self.analogue_strength(&current.negative),
        ];
        values.into_iter().find(|value| *value != 0.0).unwrap_or(0.0)
    }

    /// The direction of the latest button that is surely down. One that went down and up within this tick still counts, if no
    /// other is held.
    fn direction_held(&self, axis: &Axis) -> f32 {
        let held = self.held.iter().rev().map(|held| held.press);
        let tapped = self.changes.iter().rev().filter(|change| change.state == KeyState::Press);
        for press in held.chain(tapped.map(|change| change.press)) {
            let is_guessed = !self.reports_releases && matches!(press.button, Button::Key(_));
            if !is_guessed
                && !is_analogue(press)
                && let Some(direction) = self.direction_of(axis, press)
            {
                return direction;
            }
        }
        0.0
    }

    /// How far the furthest pressed stick direction or trigger among `bindings` is pressed.
    fn analogue_strength(&self, bindings: &[Binding]) -> f32 {
        let mut strength = 0.0_f32;
        for binding in bindings {
            if self.hears_sticks
                && let Source::Pad(control) = binding.source
                && let Some(analogue) = Analogue::of(control)
            {
                strength = strength.max(self.pads.strength(analogue));
            }
        }
        strength
    }

    /// Whether the named axis is running on by itself, because its release cannot be seen. Tell the player which
    /// key stops it.
    pub fn is_latched(&self, name: &str) -> bool {
        self.axes.get(name).is_some_and(|axis| axis.inferred.is_latched(self.tick))
    }

    /// Stops the named axis if it [is latched](Self::is_latched). Call this while the hero stands on the ground, so that a run
    /// which a jump has cut off ends at the landing.
    pub fn unlatch(&mut self, name: &str) {
        if self.rules != Rules::Format1
            && let Some(axis) = self.axes.get_mut(name)
        {
            axis.inferred.unlatch();
        }
    }

    /// How far an action or a pad's control is pressed, from 0 to 1. A key or a button is 0 or 1.
    #[track_caller]
    #[doc(alias = "pressure")]
    pub fn strength<'a>(&self, trigger: impl Into<Trigger<'a>>) -> f32 {
        let trigger = self.asked(trigger);
        let tapped = self.changes.iter().filter(|change| change.state == KeyState::Press);
        let mut down = self.held.iter().map(|held| held.press).chain(tapped.map(|change| change.press));
        if self.muted {
            0.0
        } else if down.any(|press| !is_analogue(press) && self.matches(trigger, press)) {
            1.0
        } else {
            match trigger {
                Trigger::Binding(binding) => self.analogue_strength(&[binding]),
                Trigger::Action(name) => self.analogue_strength(self.binding(name)),
            }
        }
    }

    /// Where a stick of the player's gamepad points, for aiming. Its length is from 0 to 1, and down and right are positive.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        if self.muted || !self.hears_sticks { Vec2::ZERO } else { self.pads.stick(stick) }
    }

    /// Sets the share of a stick's travel that counts as rest. The default is 0.2. A trigger has a quarter of it.
    pub fn set_dead_zone(&mut self, share: f32) {
        self.pads.set_dead_zone(share);
    }

    /// The number and the name of each gamepad that is plugged in.
    #[doc(alias = "gamepads")]
    pub fn pads(&self) -> impl Iterator<Item = (u8, &str)> {
        self.pads.names.iter().map(|(&number, name)| (number, name.as_str()))
    }

    /// Whether the last thing that the player pressed was on a gamepad.
    pub fn uses_pad(&self) -> bool {
        self.pads.in_use.is_some()
    }

    /// Shakes the player's gamepad with a `strength` from 0 to 1, for up to five `seconds`. Nothing happens unless they
    /// [use a pad](Self::uses_pad), so one that lies on the desk keeps still. A strength of 0 stops a rumble.
    #[doc(alias = "vibrate")]
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        let Some(pad) = self.pads.in_use else { return };
        let power = (strength.clamp(0.0, 1.0) * f32::from(u16::MAX)) as u16;
        // Only NaN fails to convert, and it is taken as no time.
        let duration =
            Duration::try_from_secs_f32(seconds.clamp(0.0, MAX_RUMBLE_SECONDS)).unwrap_or_default();
        self.rumble = Some(Rumble { pad, strong: power, weak: power, duration });
    }
}

fn is_analogue(press: Press) -> bool {
    matches!(press.button, Button::Pad { control, .. } if Analogue::of(control).is_some())
}
