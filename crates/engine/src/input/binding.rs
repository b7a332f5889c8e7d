//! One thing that an action can be bound to.

use std::fmt;

use runegrid_core::{Chord, Key, Modifiers, MouseButton, Pad};

/// A direction in which the mouse wheel turns. Each notch is a press and a release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Wheel {
    /// Away from the player.
    Up,
    /// Towards the player.
    Down,
    /// To the left.
    Left,
    /// To the right.
    Right,
}

/// What a [`Binding`] listens to, apart from its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Source {
    /// A key.
    Key(Key),
    /// The key of a letter that was written as a capital. It wins over the small letter while Shift is held, and loses to it
    /// otherwise.
    Capital(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// The mouse wheel.
    Wheel(Wheel),
    /// A control of the player's gamepad.
    Pad(Pad),
}

/// One thing that sets off an action: a key, a chord, a mouse button, the wheel, or a control of a gamepad.
///
/// A [`Key`], a `char`, a [`Chord`], a [`MouseButton`], a [`Wheel`] and a [`Pad`] all convert to a binding, so a game seldom
/// names this type. A binding prints as the name to show a player.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::input::{Binding, Wheel};
///
/// let zoom = Binding::from(Wheel::Up).with(Modifiers::CONTROL);
/// assert_eq!(zoom.to_string(), "Ctrl+Wheel ↑");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "StoredBinding", into = "StoredBinding")
)]
pub struct Binding {
    /// What is pressed.
    pub source: Source,
    /// The modifiers that must be held. Others may be held too.
    pub modifiers: Modifiers,
}

const MODIFIER_KEYS: [Key; 4] = [Key::Control, Key::Alt, Key::Super, Key::Shift];

impl Binding {
    /// This binding, but only while `modifiers` are held too.
    pub fn with(self, modifiers: Modifiers) -> Self {
        Self { modifiers: self.modifiers | modifiers, ..self }
    }

    /// The chord that a player presses for this binding, if it is of the keyboard.
    pub fn chord(self) -> Option<Chord> {
        match self.source {
            Source::Key(key) => Some(self.modifiers + key),
            Source::Capital(key) => Some((self.modifiers | Modifiers::SHIFT) + key),
            _ => None,
        }
    }

    /// Whether this binding is of a gamepad.
    pub fn is_pad(self) -> bool {
        matches!(self.source, Source::Pad(_))
    }

    /// Whether this is Shift with a digit or a symbol. No host reports that, since most terminals send only what it types.
    pub(super) fn is_shifted_symbol(self) -> bool {
        let is_symbol = matches!(self.source, Source::Key(Key::Char(character) | Key::Place(character)) if !character.is_alphabetic());
        is_symbol && self.modifiers.contains(Modifiers::SHIFT)
    }

    fn modifier_keys(self) -> impl Iterator<Item = Key> {
        MODIFIER_KEYS.into_iter().filter(move |key| self.modifiers.contains(key.modifier()))
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(chord) = self.chord() {
            return write!(formatter, "{chord}");
        }
        for key in self.modifier_keys() {
            write!(formatter, "{}+", Chord::from(key))?;
        }
        match self.source {
            Source::Mouse(MouseButton::Left) => formatter.write_str("Click"),
            Source::Mouse(button) => write!(formatter, "{button:?} click"),
            Source::Wheel(Wheel::Up) => formatter.write_str("Wheel ↑"),
            Source::Wheel(Wheel::Down) => formatter.write_str("Wheel ↓"),
            Source::Wheel(Wheel::Left) => formatter.write_str("Wheel ←"),
            Source::Wheel(Wheel::Right) => formatter.write_str("Wheel →"),
            Source::Pad(control) => write!(formatter, "{control}"),
            Source::Key(_) | Source::Capital(_) => Ok(()),
        }
    }
}

impl From<Source> for Binding {
    fn from(source: Source) -> Self {
        Self { source, modifiers: Modifiers::empty() }
    }
}

impl From<Key> for Binding {
    fn from(key: Key) -> Self {
        Source::Key(key).into()
    }
}

impl From<char> for Binding {
    fn from(character: char) -> Self {
        let key = Key::from(character);
        if character.is_uppercase() { Source::Capital(key).into() } else { key.into() }
    }
}

impl From<Chord> for Binding {
    fn from(chord: Chord) -> Self {
        Self::from(chord.key).with(chord.modifiers)
    }
}

impl From<MouseButton> for Binding {
    fn from(button: MouseButton) -> Self {
        Source::Mouse(button).into()
    }
}

impl From<Wheel> for Binding {
    fn from(wheel: Wheel) -> Self {
        Source::Wheel(wheel).into()
    }
}

impl From<Pad> for Binding {
    fn from(control: Pad) -> Self {
        Source::Pad(control).into()
    }
}

/// A binding in a file. A plain key is stored as just that key.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(untagged, expecting = "expected a key, or a binding with a `source`")]
enum StoredBinding {
    Key(Key),
    Other {
        source: Source,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        with: Vec<Key>,
    },
}

#[cfg(feature = "serde")]
impl From<Binding> for StoredBinding {
    fn from(binding: Binding) -> Self {
        match binding.source {
            Source::Key(key) if binding.modifiers.is_empty() => Self::Key(key),
            source => Self::Other { source, with: binding.modifier_keys().collect() },
        }
    }
}

#[cfg(feature = "serde")]
impl From<StoredBinding> for Binding {
    fn from(stored: StoredBinding) -> Self {
        match stored {
            StoredBinding::Key(key) => key.into(),
            StoredBinding::Other { source, with } => {
                Self { source, modifiers: with.into_iter().map(Key::modifier).collect() }
            }
        }
    }
}

/// Several [`Binding`]s: an array or other collection of one kind, or a tuple of up to eight that mixes kinds.
///
/// `Form` only keeps those two apart for the compiler, which works it out by itself.
pub trait IntoBindings<Form> {
    /// Converts each item to a binding.
    fn into_bindings(self) -> Vec<Binding>;
}

/// The form of a collection.
pub enum OfOneKind {}

/// The form of a tuple.
pub enum Mixed {}

impl<C: IntoIterator<Item: Into<Binding>>> IntoBindings<OfOneKind> for C {
    fn into_bindings(self) -> Vec<Binding> {
        self.into_iter().map(Into::into).collect()
    }
}

macro_rules! tuple_of_bindings {
    ($($kind:ident $item:ident),+) => {
        impl<$($kind: Into<Binding>),+> IntoBindings<Mixed> for ($($kind,)+) {
            fn into_bindings(self) -> Vec<Binding> {
                let ($($item,)+) = self;
                vec![$($item.into()),+]
            }
        }
    };
}

tuple_of_bindings!(A first, B second);
tuple_of_bindings!(A first, B second, C third);
tuple_of_bindings!(A first, B second, C third, D fourth);
tuple_of_bindings!(A first, B second, C third, D fourth, E fifth);
tuple_of_bindings!(A first, B second, C third, D fourth, E fifth, F sixth);
tuple_of_bindings!(A first, B second, C third, D fourth, E fifth, F sixth, G seventh);
tuple_of_bindings!(A first, B second, C third, D fourth, E fifth, F sixth, G seventh, H eighth);
