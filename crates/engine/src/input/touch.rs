//! Which actions get buttons on a touch screen.

use super::binding::Binding;
use super::{Bound, Input};

/// An action, or one direction of an axis, that is to get a button.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TouchAction {
    pub(crate) label: String,
    /// The game's own bindings, which tell where the button belongs.
    pub(crate) defaults: Vec<Binding>,
    /// What the button presses.
    pub(crate) binding: Binding,
    pub(crate) is_axis: bool,
}

/// Touch screens.
impl Input {
    /// Chooses the actions and axes that can get buttons on a touch screen, with the most important first. An empty list turns
    /// the buttons off.
    ///
    /// Without this call all can. Either way, an action has its button only in scenes that ask about it.
    pub fn set_touch_buttons<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.touch_buttons = Some(names.into_iter().map(str::to_owned).collect());
    }

    /// Notes that the game has asked about an action or an axis.
    pub(super) fn note_question<T>(&self, bound: &Bound<T>) {
        if self.notes_questions {
            bound.is_asked_for.set(true);
        }
    }

    /// Forgets which actions have been asked about, since another scene has come to the front.
    pub(crate) fn forget_questions(&self) {
        for bound in self.actions.values() {
            bound.is_asked_for.set(false);
        }
        for axis in self.axes.values() {
            axis.bound.is_asked_for.set(false);
        }
    }

    pub(crate) fn touch_actions(&self) -> Vec<TouchAction> {
        let names = match &self.touch_buttons {
            Some(names) => names.iter().map(String::as_str).collect(),
            None => self.names_in_order(),
        };
        let mut actions = Vec::new();
        for name in names {
            if let Some(bound) = self.actions.get(name)
                && bound.is_asked_for.get()
            {
                actions.extend(touch_action(name.to_owned(), &bound.default, &bound.current));
            }
            if let Some(axis) = self.axes.get(name)
                && axis.bound.is_asked_for.get()
            {
                let Bound { default, current, .. } = &axis.bound;
                let negative = touch_action(format!("{name} -"), &default.negative, &current.negative);
                let positive = touch_action(format!("{name} +"), &default.positive, &current.positive);
                for action in [negative, positive].into_iter().flatten() {
                    actions.push(TouchAction { is_axis: true, ..action });
                }
            }
        }
        actions
    }
}

/// Returns `None` for an action that has only the mouse, which a finger stands in for anyway.
fn touch_action(label: String, defaults: &[Binding], current: &[Binding]) -> Option<TouchAction> {
    let key = current.iter().find(|binding| binding.chord().is_some());
    let binding = *key.or_else(|| current.iter().find(|binding| binding.is_pad()))?;
    Some(TouchAction { label, defaults: defaults.to_vec(), binding, is_axis: false })
}
