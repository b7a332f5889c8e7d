//! The keys, buttons and actions that a game can query.

use runegrid_core::{Key, MouseButton};

/// Something that can be pressed. A [`Key`], a `char`, a [`MouseButton`] and the name of an action all convert to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger<'a> {
    /// A key on the keyboard.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// Any key [bound](super::Input::bind) to this name. A name that was never bound is never pressed, and a debug build
    /// reports it.
    Action(&'a str),
}

impl From<Key> for Trigger<'_> {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<char> for Trigger<'_> {
    fn from(character: char) -> Self {
        Self::Key(character.into())
    }
}

impl From<MouseButton> for Trigger<'_> {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl<'a> From<&'a str> for Trigger<'a> {
    fn from(action: &'a str) -> Self {
        Self::Action(action)
    }
}

/// A physical key or mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
    Key(Key),
    Mouse(MouseButton),
}
