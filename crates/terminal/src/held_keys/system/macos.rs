//! The keyboard of a Mac.
//!
//! macOS may hide keys from a program that lacks the Input Monitoring permission. A game must not make it ask for that, so the
//! keyboard is used only if the player's terminal has the permission already.

#![expect(unsafe_code, reason = "five plain calls into the system do not need crates of bindings")]

use std::ffi::{c_ulong, c_void};
use std::{io, ptr};

use runegrid_core::{Key, KeyEvent, KeyState, Modifiers};

use crate::held_keys::keyboard::{KeyCode, Keyboard, SystemKey};

const COMBINED_SESSION_STATE: i32 = 0;

/// What a US keyboard has on each key, by its code from 0. A space marks a key that is not a place.
const PLACES: &str = "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `";
/// The same for the keypad.
const KEYPAD: &str = ". * +     /  -  =01234567 89";
const FIRST_KEYPAD_CODE: KeyCode = 0x41;
/// The codes of F1 to F12.
const FUNCTION_KEYS: [KeyCode; 12] = [0x7a, 0x78, 0x63, 0x76, 0x60, 0x61, 0x62, 0x64, 0x65, 0x6d, 0x67, 0x6f];
const NAMED_KEYS: [(KeyCode, Key); 15] = [
    (0x24, Key::Enter),
    (0x30, Key::Tab),
    (0x31, Key::Space),
    (0x33, Key::Backspace),
    (0x35, Key::Escape),
    (0x4c, Key::KeypadEnter),
    (0x73, Key::Home),
    (0x74, Key::PageUp),
    (0x75, Key::Delete),
    (0x77, Key::End),
    (0x79, Key::PageDown),
    (0x7b, Key::Left),
    (0x7c, Key::Right),
    (0x7d, Key::Down),
    (0x7e, Key::Up),
];

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGPreflightListenEventAccess() -> bool;
    safe fn CGEventSourceKeyState(state: i32, code: KeyCode) -> bool;
    fn CGEventCreateKeyboardEvent(source: *const c_void, code: KeyCode, is_down: bool) -> *const c_void;
    fn CGEventKeyboardGetUnicodeString(
        event: *const c_void,
        capacity: c_ulong,
        length: *mut c_ulong,
        units: *mut u16,
    );
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFRelease(object: *const c_void);
}

struct Mac;

pub(in crate::held_keys) fn connect() -> io::Result<Box<dyn Keyboard>> {
    if CGPreflightListenEventAccess() {
        Ok(Box::new(Mac))
    } else {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

impl Keyboard for Mac {
    /// Only the terminal's own reports tell of the focus here.
    fn focused_window(&mut self) -> io::Result<u32> {
        Ok(0)
    }

    fn keys_for(&mut self, wanted: Key) -> io::Result<Vec<SystemKey>> {
        let mut keys = Vec::new();
        let numbered = FUNCTION_KEYS.into_iter().zip((1..).map(Key::Function));
        let keypad = labelled(FIRST_KEYPAD_CODE, KEYPAD).map(|(code, label)| (code, Key::Keypad(label)));
        for (code, named) in NAMED_KEYS.into_iter().chain(numbered).chain(keypad) {
            let KeyEvent { key, physical, .. } = KeyEvent::new(named, KeyState::Press);
            if key == wanted {
                keys.push(SystemKey { code, key, physical });
            }
        }
        if !matches!(wanted, Key::Char(_)) {
            return Ok(keys);
        }

        for (code, place) in labelled(0, PLACES) {
            let Some(character) = character_of(code) else { continue };
            let meaning = |physical| {
                KeyEvent::of_character(character, physical, Modifiers::empty(), KeyState::Press).key
            };
            if meaning(None) == wanted {
                let physical = Some(Key::Place(place));
                keys.push(SystemKey { code, key: meaning(physical), physical });
            }
        }
        Ok(keys)
    }

    fn which_are_down(&mut self, codes: &[KeyCode]) -> io::Result<Vec<KeyCode>> {
        Ok(codes
            .iter()
            .copied()
            .filter(|&code| CGEventSourceKeyState(COMBINED_SESSION_STATE, code))
            .collect())
    }
}

fn labelled(first_code: KeyCode, labels: &str) -> impl Iterator<Item = (KeyCode, char)> {
    (first_code..).zip(labels.chars()).filter(|(_, label)| *label != ' ')
}

/// What the key with `code` types in the current layout. This makes an event to read, and does not post it.
fn character_of(code: KeyCode) -> Option<char> {
    let mut unit = 0;
    let mut length = 0;
    // SAFETY: The source may be null. The event is checked, and released once. The buffer has the one unit that is claimed.
    unsafe {
        let event = CGEventCreateKeyboardEvent(ptr::null(), code, true);
        if event.is_null() {
            return None;
        }
        CGEventKeyboardGetUnicodeString(event, 1, &raw mut length, &raw mut unit);
        CFRelease(event);
    }
    if length == 1 { char::from_u32(unit.into()) } else { None }
}
