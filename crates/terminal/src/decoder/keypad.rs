//! The keypad in application mode, where each key sends `ESC O` and a letter. Terminals differ in what the letters mean.

use runegrid_core::{Key, KeyState, Modifiers};

use super::keystroke::Keystroke;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Keypad {
    /// The letters stand for digits.
    #[default]
    Xterm,
    /// The letters are sent only while NumLock is off. With it on, the keys send plain digits.
    Rxvt,
}

impl Keypad {
    pub(super) fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name| variable(name).unwrap_or_default();
        let term = value("TERM");
        // A multiplexer passes on the keypad's sequences, and the variables of the terminal that it was started in.
        let is_multiplexed = term.starts_with("tmux") || term.starts_with("screen");
        if term.starts_with("rxvt") || (is_multiplexed && value("COLORTERM").starts_with("rxvt")) {
            Self::Rxvt
        } else {
            Self::Xterm
        }
    }

    /// The key that sends `ESC O` and `letter`, if it is on the keypad.
    pub(super) fn read(self, letter: u8, held: Modifiers) -> Option<Keystroke> {
        let label = match letter {
            b'M' => return Some(Keystroke::named(Key::KeypadEnter, held, KeyState::Press)),
            b'X' => '=',
            // These are in the order of ASCII, from `*` to `9`.
            b'j'..=b'y' => char::from(letter - b'j' + b'*'),
            _ => return None,
        };
        let depends_on_num_lock = label.is_ascii_digit() || label == '.';
        if self == Self::Rxvt && depends_on_num_lock {
            Some(Keystroke::keypad_without_num_lock(label, held, KeyState::Press))
        } else {
            Some(Keystroke::keypad(label, held, KeyState::Press))
        }
    }
}
