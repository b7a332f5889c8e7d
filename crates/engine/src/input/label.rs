//! Telling the player what an action is bound to.

use std::fmt;

use runegrid_core::{Key, Pad};

use super::Input;
use super::binding::{Binding, Source};

/// A label names at most this many bindings, which is enough for four directions.
const MAX_NAMED: usize = 4;

/// Sets of bindings that have a name of their own, in whatever order they come.
const SETS: [(&[Source], &str); 10] = [
    (
        &[Source::Key(Key::Left), Source::Key(Key::Up), Source::Key(Key::Down), Source::Key(Key::Right)],
        "←↑↓→",
    ),
    (&[letter('w'), letter('a'), letter('s'), letter('d')], "WASD"),
    (&[letter('z'), letter('q'), letter('s'), letter('d')], "ZQSD"),
    (&[pad(Pad::Left), pad(Pad::Up), pad(Pad::Down), pad(Pad::Right)], "D-pad"),
    (&[pad(Pad::Left), pad(Pad::Right)], "D-pad"),
    (&[pad(Pad::Up), pad(Pad::Down)], "D-pad"),
    (&[pad(Pad::LeftStickLeft), pad(Pad::LeftStickRight)], "Stick"),
    (&[pad(Pad::LeftStickUp), pad(Pad::LeftStickDown)], "Stick"),
    (
        &[pad(Pad::LeftStickLeft), pad(Pad::LeftStickUp), pad(Pad::LeftStickDown), pad(Pad::LeftStickRight)],
        "Stick",
    ),
    (
        &[
            pad(Pad::RightStickLeft),
            pad(Pad::RightStickUp),
            pad(Pad::RightStickDown),
            pad(Pad::RightStickRight),
        ],
        "R stick",
    ),
];

const fn letter(character: char) -> Source {
    Source::Key(Key::Char(character))
}

const fn pad(control: Pad) -> Source {
    Source::Pad(control)
}

/// The name of what an action or an axis is bound to, such as `Space` or `←→`. Print it, or call `to_string`.
/// [`Input::label`] makes one, and allocates nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label {
    bindings: [Option<Binding>; MAX_NAMED],
}

impl Label {
    fn add(&mut self, binding: Option<Binding>) {
        if let Some(free) = self.bindings.iter_mut().find(|slot| slot.is_none()) {
            *free = binding;
        }
    }

    fn bindings(&self) -> impl Iterator<Item = Binding> {
        self.bindings.into_iter().flatten()
    }

    fn is_set(&self, sources: &[Source]) -> bool {
        let has = |source: &Source| self.bindings().any(|binding| binding == Binding::from(*source));
        self.bindings().count() == sources.len() && sources.iter().all(has)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.bindings().next().is_none() {
            return formatter.write_str("No key");
        }
        if let Some((_, name)) = SETS.iter().find(|(sources, _)| self.is_set(sources)) {
            return formatter.write_str(name);
        }
        let separator = if self.bindings().all(is_one_sign) { "" } else { "/" };
        for (index, binding) in self.bindings().enumerate() {
            if index > 0 {
                formatter.write_str(separator)?;
            }
            write!(formatter, "{binding}")?;
        }
        Ok(())
    }
}

/// Whether the binding's name is a single letter, symbol or arrow.
fn is_one_sign(binding: Binding) -> bool {
    let Source::Key(key) = binding.source else { return false };
    let is_sign = matches!(key, Key::Char(_) | Key::Left | Key::Right | Key::Up | Key::Down);
    is_sign && binding.modifiers.is_empty()
}

/// Actions in hints.
impl Input {
    /// What to press for the named action or axis, to show in a hint. It follows rebinding, and names a pad's control while the
    /// player [uses a pad](Self::uses_pad).
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let game = Harness::new(|cx: &mut Context| {
    ///     cx.input.bind_axis("run", Axis::horizontal());
    ///     cx.screen.print((0, 0), format!("{} to run", cx.input.label("run")), Color::WHITE);
    /// });
    /// assert_eq!(game.rows()[0], "←→ to run");
    /// ```
    pub fn label(&self, name: &str) -> Label {
        self.label_of_all(&[name])
    }

    /// One [label](Self::label) for several actions or axes, such as `WASD` for two axes. It names up to four bindings.
    pub fn label_of_all(&self, names: &[&str]) -> Label {
        let mut label = Label::default();
        for name in names {
            match self.axis_binding(name) {
                Some(axis) => {
                    label.add(self.shown(&axis.negative));
                    label.add(self.shown(&axis.positive));
                }
                None => label.add(self.shown(self.binding(name))),
            }
        }
        label
    }

    /// The first of `bindings` that is of the device in use, or else the very first.
    fn shown(&self, bindings: &[Binding]) -> Option<Binding> {
        let of_device = bindings.iter().find(|binding| binding.is_pad() == self.uses_pad());
        of_device.or(bindings.first()).map(|binding| self.as_printed(*binding))
    }

    /// `binding` as the player knows it: a place by the letter that their keyboard has there, as far as that is known.
    pub(crate) fn as_printed(&self, binding: Binding) -> Binding {
        self.layout.as_printed(binding)
    }
}
