//! Keys as xterm, rxvt, PuTTY and the Linux console send them. The kitty protocol keeps these forms for arrows and function keys.

use runegrid_core::{Key, KeyState, Modifiers};

use super::keypad::Keypad;
use super::keystroke::Keystroke;
use super::parameters::Parameters;

/// The first parameter of xterm's `modifyOtherKeys` form, which is `ESC [ 27 ; modifiers ; character ~`.
const OTHER_KEY: u32 = 27;
/// Kitty's number for the keypad's 5 without NumLock.
const KEYPAD_BEGIN: u32 = 57427;

/// Reads a character that came by itself. `held` has Alt if an `ESC` came before it.
pub(super) fn read_character(character: char, mut held: Modifiers) -> Keystroke {
    let with_control = match character {
        '\x08' | '\t' | '\n' | '\r' => None,
        '\0' => Some(' '),
        '\x01'..='\x1a' => Some(char::from(character as u8 - 0x01 + b'a')),
        '\x1c'..='\x1f' => Some(char::from(character as u8 - 0x1c + b'4')),
        _ => None,
    };
    held.set(Modifiers::CONTROL, with_control.is_some());
    held.set(Modifiers::SHIFT, character.is_uppercase());
    Keystroke::character(with_control.unwrap_or(character), None, held, KeyState::Press)
}

/// Reads a key that begins with `ESC [`. `extra` is added to its modifiers.
pub(super) fn read_csi(parameters: Parameters, final_byte: u8, extra: Modifiers) -> Option<Keystroke> {
    let held = parameters.modifiers(1) | extra;
    let state = parameters.key_state(1);
    let numbered =
        |implied| Some(Keystroke::named(numbered_key(parameters.number(0)?)?, held | implied, state));

    match (final_byte, parameters.number(0)) {
        (b'~', Some(OTHER_KEY)) => {
            let character = char::from_u32(parameters.number(2)?)?;
            Some(Keystroke::character(character, None, held, state))
        }
        (b'~', Some(KEYPAD_BEGIN)) => lettered_key(b'E', held, state),
        (b'~', _) => numbered(Modifiers::empty()),
        // rxvt tells the modifiers by the final byte.
        (b'$', _) => numbered(Modifiers::SHIFT),
        (b'^', _) => numbered(Modifiers::CONTROL),
        (b'@', _) => numbered(Modifiers::CONTROL | Modifiers::SHIFT),
        (b'a'..=b'd', None) => lettered_key(final_byte.to_ascii_uppercase(), held | Modifiers::SHIFT, state),
        (b'Z', None | Some(1)) => Some(Keystroke::named(Key::Tab, held | Modifiers::SHIFT, state)),
        (_, None | Some(1)) => lettered_key(final_byte, held, state),
        // Some old terminals send the modifiers alone, as in `ESC [ 5 C`.
        (b'A'..=b'H', Some(_)) if parameters.count() == 1 => {
            lettered_key(final_byte, parameters.modifiers(0) | extra, state)
        }
        _ => None,
    }
}

/// Reads a key that begins with `ESC O`. `extra` is added to its modifiers.
pub(super) fn read_ss3(
    parameters: Parameters,
    final_byte: u8,
    extra: Modifiers,
    keypad: Keypad,
) -> Option<Keystroke> {
    // The modifiers come alone, or after a 1.
    let held = parameters.modifiers(parameters.count().saturating_sub(1)) | extra;
    match final_byte {
        // These are rxvt's.
        b'a'..=b'd' => {
            lettered_key(final_byte.to_ascii_uppercase(), held | Modifiers::CONTROL, KeyState::Press)
        }
        b'I' => Some(Keystroke::named(Key::Tab, held, KeyState::Press)),
        _ => keypad.read(final_byte, held).or_else(|| lettered_key(final_byte, held, KeyState::Press)),
    }
}

/// Reads one of the Linux console's F1 to F5, which are `ESC [ [` and a letter.
pub(super) fn read_console_function_key(letter: u8, held: Modifiers) -> Option<Keystroke> {
    match letter {
        b'A'..=b'E' => Some(Keystroke::named(Key::Function(letter - b'A' + 1), held, KeyState::Press)),
        _ => None,
    }
}

fn lettered_key(letter: u8, held: Modifiers, state: KeyState) -> Option<Keystroke> {
    let key = match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        // `G` is the Linux console's and PuTTY's.
        b'E' | b'G' => return Some(Keystroke::keypad_without_num_lock('5', held, state)),
        b'F' => Key::End,
        b'H' => Key::Home,
        b'P'..=b'S' => Key::Function(letter - b'P' + 1),
        _ => return None,
    };
    Some(Keystroke::named(key, held, state))
}

fn numbered_key(number: u32) -> Option<Key> {
    /// The numbers of F1 to F20, which have the gaps of a VT220's keyboard.
    const FUNCTION_KEYS: [u32; 20] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];
    let key = match number {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => {
            let index = FUNCTION_KEYS.iter().position(|&other| other == number)?;
            Key::Function(index as u8 + 1)
        }
    };
    Some(key)
}
