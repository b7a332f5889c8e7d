//! Which actions a press sets off.

use super::axis::Axis;
use super::binding::{Binding, Source};
use super::press::{Button, Fit, Press};
use super::trigger::Trigger;
use super::{Input, Rules};

impl Input {
    pub(super) fn matches(&self, trigger: Trigger, press: Press) -> bool {
        if self.muted {
            return false;
        }
        match trigger {
            Trigger::Binding(binding) => {
                press.fit(binding).is_some() && !self.is_kept_by_keypad(binding, press)
            }
            Trigger::Action(name) => self.sets_off(name, press),
        }
    }

    /// Whether `press` is of a key of the keypad that is bound as itself, and so does not act as the digit or arrow of `asked`.
    fn is_kept_by_keypad(&self, asked: Binding, press: Press) -> bool {
        let Some(key) = press.keypad_key() else { return false };
        asked.source != Source::Key(key) && self.all_bindings().any(|binding| binding == Binding::from(key))
    }

    pub(super) fn sets_off(&self, action: &str, press: Press) -> bool {
        let Some(bound) = self.actions.get(action) else { return false };
        match press.button {
            Button::Fed(number) => number == bound.number,
            _ => self.wins(&bound.current, press),
        }
    }

    pub(super) fn direction_of(&self, axis: &Axis, press: Press) -> Option<f32> {
        if self.wins(&axis.negative, press) {
            Some(-1.0)
        } else if self.wins(&axis.positive, press) {
            Some(1.0)
        } else {
            None
        }
    }

    /// Whether one of `bindings` fits `press`, and no binding of any action or axis fits it better.
    fn wins(&self, bindings: &[Binding], press: Press) -> bool {
        let fit = self.best_fit(bindings.iter().copied(), press);
        fit.is_some() && fit == self.best_fit(self.all_bindings(), press)
    }

    /// Whether any binding of any action or axis fits `press`.
    pub(super) fn is_bound_to(&self, press: Press) -> bool {
        self.best_fit(self.all_bindings(), press).is_some()
    }

    fn best_fit(&self, bindings: impl Iterator<Item = Binding>, press: Press) -> Option<Fit> {
        match self.rules {
            Rules::Current => bindings.filter_map(|binding| press.fit(binding)).max(),
            Rules::Format1 => {
                bindings.filter_map(as_in_format_1).filter_map(|binding| press.fit(binding)).max()
            }
        }
    }

    fn all_bindings(&self) -> impl Iterator<Item = Binding> {
        let of_actions = self.actions.values().flat_map(|bound| &bound.current);
        let axes = self.axes.values().map(|axis| &axis.bound.current);
        let of_axes = axes.flat_map(|axis| axis.negative.iter().chain(&axis.positive));
        of_actions.chain(of_axes).copied()
    }
}

/// Format 1 had no chords, and both cases of a letter were one binding.
fn as_in_format_1(binding: Binding) -> Option<Binding> {
    match binding.source {
        _ if !binding.modifiers.is_empty() => None,
        Source::Capital(key) => Some(key.into()),
        _ => Some(binding),
    }
}
