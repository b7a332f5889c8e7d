//! The keys, buttons and actions that a game can query.

use runegrid_core::{Chord, Key, MouseButton, Pad};

use super::binding::{Binding, Wheel};

/// Something that can be pressed. The name of an action converts to one, and so does all that converts to a [`Binding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger<'a> {
    /// A key, a chord, a mouse button, the wheel or a pad's control, whatever is bound to it.
    Binding(Binding),
    /// Anything that is [bound](super::Input::bind) to this name. A name that was never bound is never pressed, and a debug
    /// build reports it.
    Action(&'a str),
}

macro_rules! trigger_from {
    ($($kind:ty),+) => {$(
        impl From<$kind> for Trigger<'_> {
            fn from(binding: $kind) -> Self {
                Self::Binding(binding.into())
            }
        }
    )+};
}

trigger_from!(Binding, Key, char, Chord, MouseButton, Wheel, Pad);

impl<'a> From<&'a str> for Trigger<'a> {
    fn from(action: &'a str) -> Self {
        Self::Action(action)
    }
}
