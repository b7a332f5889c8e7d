//! The kitty keyboard protocol, in which a key is `ESC [ code : shifted : base ; modifiers : event ; text u`.
//!
//! `base` is what a US keyboard has at the key's place, where that differs from `code`. All but `code` may be missing.

use std::ops::RangeInclusive;

use runegrid_core::{Key, KeyState, Modifiers};

use super::keystroke::Keystroke;
use super::parameters::Parameters;
use crate::scan_codes::place_of;

const REPORT_EVENT_TYPES: u32 = 2;
const REPORT_ALL_KEYS: u32 = 8;
/// Every key's release is reported only with both flags.
const RELEASE_FLAGS: u32 = REPORT_EVENT_TYPES | REPORT_ALL_KEYS;

/// Keys with no character of their own have codes in Unicode's private use area.
const FUNCTIONAL_CODES: RangeInclusive<u32> = 0xe000..=0xf8ff;

/// The keys of the keypad with NumLock on, in the order of their codes.
const KEYPAD_CHARACTERS: [char; 15] =
    ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '/', '*', '-', '+'];
/// The keypad's Left, Right, Up, Down, Page Up, Page Down, Home, End, Insert, Delete and Begin, by what is printed on them.
const KEYPAD_NAVIGATION: [char; 11] = ['4', '6', '8', '2', '9', '3', '7', '1', '0', '.', '5'];

/// Whether a terminal that answers with these flags reports key releases.
pub(super) fn reports_releases(flags: &[u8]) -> bool {
    // An answer that is not a number has no flags.
    let flags = Parameters::parse(flags).and_then(|flags| flags.number(0)).unwrap_or(0);
    flags & RELEASE_FLAGS == RELEASE_FLAGS
}

pub(super) fn read(parameters: Parameters) -> Option<Keystroke> {
    let code = parameters.number(0)?;
    let held = parameters.modifiers(1);
    let state = parameters.key_state(1);
    let text = parameters.text(2);

    let mut keystroke = if code == 0 {
        // The text is from an input method.
        Keystroke::default()
    } else if FUNCTIONAL_CODES.contains(&code) {
        functional_key(code, &text, held, state).unwrap_or_default()
    } else {
        let character = only_character(&text).or_else(|| shifted_character(parameters))?;
        let base = char::from_u32(parameters.part(0, 2).unwrap_or(code))?;
        Keystroke::character(character, place_of(base), held, state)
    };
    if !text.is_empty() {
        keystroke.text = text;
    }
    Some(keystroke)
}

fn only_character(text: &str) -> Option<char> {
    text.parse().ok()
}

/// What a key that came with no text is after Shift and Caps Lock. Kitty 0.26 sends no text for a letter outside ASCII.
fn shifted_character(parameters: Parameters) -> Option<char> {
    let unshifted = char::from_u32(parameters.number(0)?)?;
    let capital = only_character(&unshifted.to_uppercase().to_string()).unwrap_or(unshifted);
    let shifted = parameters.part(0, 1).and_then(char::from_u32).unwrap_or(capital);

    let has_shift = parameters.modifiers(1).contains(Modifiers::SHIFT);
    let is_locked = parameters.has_caps_lock(1) && shifted == capital;
    // Shift undoes Caps Lock.
    Some(match (has_shift, is_locked) {
        (true, false) | (false, true) => shifted,
        (true, true) | (false, false) => unshifted,
    })
}

fn functional_key(code: u32, text: &str, held: Modifiers, state: KeyState) -> Option<Keystroke> {
    let key = match code {
        57376..=57398 => Key::Function((code - 57376) as u8 + 13),
        57414 => Key::KeypadEnter,
        57399..=57416 => {
            let label = match code {
                57415 => '=',
                57416 => ',',
                _ => KEYPAD_CHARACTERS[(code - 57399) as usize],
            };
            // A layout may have a comma on the point's key.
            let character = only_character(text).unwrap_or(label);
            return Some(Keystroke::character(character, Some(Key::Keypad(label)), held, state));
        }
        57417..=57427 => {
            let label = KEYPAD_NAVIGATION[(code - 57417) as usize];
            return Some(Keystroke::keypad_without_num_lock(label, held, state));
        }
        57441 => Key::LeftShift,
        57442 => Key::LeftControl,
        57443 => Key::LeftAlt,
        57444 => Key::LeftSuper,
        57447 => Key::RightShift,
        57448 => Key::RightControl,
        57449 => Key::RightAlt,
        57450 => Key::RightSuper,
        _ => return None,
    };
    Some(Keystroke::named(key, held, state))
}
