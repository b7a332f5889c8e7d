//! Binding keys to named actions and axes.

use std::collections::BTreeMap;

use runegrid_core::Key;

use super::axis::{Axis, InferredAxis};
use super::{BoundAxis, Input};

/// The keys of all actions and axes, by name, in a form that can be saved.
///
/// [`Input::bindings`] returns them, and [`Input::bind_all`] puts them back. Saving them needs the feature `saves`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "keymap")]
pub struct Bindings {
    /// The keys of each action, as [`Input::bind`] takes them.
    pub actions: BTreeMap<String, Vec<Key>>,
    /// The keys of each axis, as [`Input::bind_axis`] takes them.
    pub axes: BTreeMap<String, Axis>,
}

impl Input {
    /// Binds these keys to the named action, replacing any that it had.
    pub fn bind(&mut self, action: &str, keys: impl IntoIterator<Item = impl Into<Key>>) {
        let keys = keys.into_iter().map(Into::into).collect();
        self.actions.insert(action.to_owned(), keys);
    }

    /// Binds these keys to the named axis, replacing any that it had.
    pub fn bind_axis(&mut self, name: &str, axis: Axis) {
        // A game may bind the same axis in every tick, and that must not reset its state.
        if self.axis_binding(name) != Some(&axis) {
            self.axes.insert(name.to_owned(), BoundAxis { axis, inferred: InferredAxis::default() });
        }
    }

    /// The keys of the named action, or none if it was never bound.
    pub fn binding(&self, action: &str) -> &[Key] {
        self.actions.get(action).map_or(&[], Vec::as_slice)
    }

    /// The keys of the named axis, if it was bound.
    pub fn axis_binding(&self, name: &str) -> Option<&Axis> {
        self.axes.get(name).map(|bound| &bound.axis)
    }

    /// A copy of the keys of all actions and axes, to save.
    pub fn bindings(&self) -> Bindings {
        let axes = self.axes.iter().map(|(name, bound)| (name.clone(), bound.axis.clone()));
        Bindings { actions: self.actions.clone(), axes: axes.collect() }
    }

    /// Binds each action and axis of `bindings`. Others stay as they are, so an action that is newer than a save keeps its keys.
    pub fn bind_all(&mut self, bindings: Bindings) {
        self.actions.extend(bindings.actions);
        for (name, axis) in bindings.axes {
            self.bind_axis(&name, axis);
        }
    }

    pub(crate) fn unbind_all(&mut self) {
        self.actions.clear();
        self.axes.clear();
    }
}
