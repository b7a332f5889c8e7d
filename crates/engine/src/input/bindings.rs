//! Binding named actions and axes, and keeping the player's own choices apart from the game's defaults.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::Location;

use runegrid_core::mistakes;

use super::axis::Axis;
use super::binding::{Binding, IntoBindings};
use super::capture::Capture;
use super::inferred::InferredAxis;
use super::{Bound, BoundAxis, Input};

/// The bindings of actions and axes, by name, in a form that can be saved.
///
/// [`Input::bindings`] returns them, and [`Input::bind_all`] puts them back. Saving them needs the feature `saves`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "keymap")]
pub struct Bindings {
    /// The bindings of each action, as [`Input::bind`] takes them.
    pub actions: BTreeMap<String, Vec<Binding>>,
    /// The bindings of each axis, as [`Input::bind_axis`] takes them.
    pub axes: BTreeMap<String, Axis>,
    /// The bindings of the other [players](Input::player), from player 1 on.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub players: Vec<Self>,
}

impl<T> Bound<T> {
    fn new(default: T, current: T, number: usize) -> Self {
        Self { default, current, number, is_asked_for: Cell::new(false) }
    }
}

/// Bindings.
impl Input {
    /// Binds the named action, replacing the bindings that it had. If the player has [rebound](Self::rebind) the action, their
    /// choice stays, and these are its defaults.
    ///
    /// Give an array, or a tuple to mix kinds. Where several bindings fit a press, only the most specific counts: the one with
    /// the most modifiers, and then the one that names a key's place.
    ///
    /// ```
    /// use runegrid::prelude::*;
    /// use runegrid::input::Pad;
    ///
    /// let mut game = Harness::new(|cx: &mut Context| {
    ///     cx.input.bind("shoot", ('s', MouseButton::Left, Pad::RightTrigger));
    ///     cx.input.bind("save", [Modifiers::CONTROL + 's']);
    ///     cx.screen.print((0, 0), cx.input.actions().join(" "), Color::WHITE);
    /// });
    /// assert_eq!(game.press(MouseButton::Left).rows()[0], "shoot");
    /// assert_eq!(game.press(Modifiers::CONTROL + 's').rows()[0], "save");
    /// ```
    #[track_caller]
    pub fn bind<F>(&mut self, action: &str, bindings: impl IntoBindings<F>) {
        let default = bindings.into_bindings();
        if let Some(chord) = default.iter().find(|binding| binding.is_shifted_symbol()) {
            let mistake =
                format_args!("{chord} is never pressed. Bind the symbol that Shift makes, such as '!'");
            mistakes::report(Location::caller(), mistake);
        }
        for other in &mut self.others {
            other.inherit_action(action, &default);
        }
        let current = self.choices.actions.get(action).unwrap_or(&default).clone();
        self.set_action(action, current).default = default;
    }

    /// Binds the named axis, replacing the bindings that it had. If the player has [rebound](Self::rebind_axis) the axis, their
    /// choice stays, and `axis` is its default.
    pub fn bind_axis(&mut self, name: &str, axis: Axis) {
        for other in &mut self.others {
            other.inherit_axis(name, &axis);
        }
        let current = match self.choices.axes.get(name) {
            Some(chosen) => {
                Axis { negative: chosen.negative.clone(), positive: chosen.positive.clone(), ..axis.clone() }
            }
            None => axis.clone(),
        };
        self.set_axis(name, current).default = axis;
    }

    /// Binds the named action as the player has chosen, until [`restore_defaults`](Self::restore_defaults). A
    /// [`KeyMenu`](crate::KeyMenu) calls this.
    pub fn rebind<F>(&mut self, action: &str, bindings: impl IntoBindings<F>) {
        let chosen = bindings.into_bindings();
        self.choices.actions.insert(action.to_owned(), chosen.clone());
        if let Some(bound) = self.actions.get_mut(action) {
            bound.current = chosen;
        }
    }

    /// Binds the two directions of the named axis as the player has chosen, until
    /// [`restore_defaults`](Self::restore_defaults).
    pub fn rebind_axis(&mut self, name: &str, chosen: Axis) {
        self.choices.axes.insert(name.to_owned(), chosen);
        if let Some(axis) = self.axes.get(name) {
            self.bind_axis(name, axis.bound.default.clone());
        }
    }

    /// Gives each action and axis the bindings that [`bind`](Self::bind) and [`bind_axis`](Self::bind_axis) last gave it.
    pub fn restore_defaults(&mut self) {
        self.choices.actions.clear();
        self.choices.axes.clear();
        for bound in self.actions.values_mut() {
            bound.current.clone_from(&bound.default);
        }
        for axis in self.axes.values_mut() {
            axis.bound.current.clone_from(&axis.bound.default);
        }
    }

    /// The bindings of the named action, or none if it was never bound.
    pub fn binding(&self, action: &str) -> &[Binding] {
        self.actions.get(action).map_or(&[], |bound| &bound.current)
    }

    /// Whether an action or an axis of this name has been bound, even to nothing.
    pub fn is_bound(&self, name: &str) -> bool {
        self.actions.contains_key(name) || self.axes.contains_key(name)
    }

    /// The bindings of the named axis, if it was bound.
    pub fn axis_binding(&self, name: &str) -> Option<&Axis> {
        self.axes.get(name).map(|axis| &axis.bound.current)
    }

    /// A copy of the bindings of all actions and axes, of all players, to save.
    pub fn bindings(&self) -> Bindings {
        let actions = self.actions.iter().map(|(name, bound)| (name.clone(), bound.current.clone()));
        let axes = self.axes.iter().map(|(name, axis)| (name.clone(), axis.bound.current.clone()));
        Bindings {
            actions: actions.collect(),
            axes: axes.collect(),
            players: self.others.iter().map(Self::bindings).collect(),
        }
    }

    /// Binds each action and axis of `bindings`, and leaves their defaults alone. Others stay as they are, so an action that is
    /// newer than a save keeps its keys. Call this after the game's own calls of [`bind`](Self::bind).
    pub fn bind_all(&mut self, bindings: Bindings) {
        for (name, current) in bindings.actions {
            self.set_action(&name, current);
        }
        for (name, current) in bindings.axes {
            self.set_axis(&name, current);
        }
        for (index, theirs) in bindings.players.into_iter().take(Self::MAX_PLAYERS - 1).enumerate() {
            self.player_mut(index + 1).bind_all(theirs);
        }
    }

    fn next_number(&self) -> usize {
        self.actions.len() + self.axes.len()
    }

    fn set_action(&mut self, name: &str, current: Vec<Binding>) -> &mut Bound<Vec<Binding>> {
        let number = self.next_number();
        let entry = self.actions.entry(name.to_owned());
        let bound = entry.or_insert_with(|| Bound::new(current.clone(), Vec::new(), number));
        bound.current = current;
        bound
    }

    fn set_axis(&mut self, name: &str, current: Axis) -> &mut Bound<Axis> {
        let number = self.next_number();
        let axis = self.axes.entry(name.to_owned()).or_insert_with(|| BoundAxis {
            bound: Bound::new(current.clone(), Axis::default(), number),
            inferred: InferredAxis::default(),
            fed: 0.0,
        });
        // A game may bind the same axis in every tick, and that must not reset its state.
        if axis.bound.current != current {
            axis.bound.current = current;
            axis.inferred = InferredAxis::default();
        }
        &mut axis.bound
    }

    /// Forgets all that a game has set up, as it ends and the home scene comes back.
    pub(crate) fn unbind_all(&mut self) {
        self.release_all();
        self.actions.clear();
        self.axes.clear();
        self.choices = Bindings::default();
        self.fed.clear();
        self.fed_keys.clear();
        self.capture = Capture::Off;
        self.touch_buttons = None;
        self.others.clear();
        self.pads.restore_settings();
    }
}
