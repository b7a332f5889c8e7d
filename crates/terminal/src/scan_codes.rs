//! Where a key is, from its scan code on a PC keyboard. Windows reports these codes, and X11's key codes are 8 more.

use runegrid_core::Key;

/// What a US keyboard has on each run of keys, with the code of the run's first key.
const PLACES: [(u32, &str); 4] =
    [(0x02, "1234567890-="), (0x10, "qwertyuiop[]"), (0x1e, "asdfghjkl;'`"), (0x2b, "\\zxcvbnm,./")];
const KEYPAD: [(u32, &str); 2] = [(0x37, "*"), (0x47, "789-456+1230.")];

/// The place, or the key of the keypad, that has `scan_code` with no prefix.
pub(crate) fn physical_key(scan_code: u32) -> Option<Key> {
    let place = character_in(&PLACES, scan_code).map(Key::Place);
    place.or_else(|| character_in(&KEYPAD, scan_code).map(Key::Keypad))
}

/// The place where a US keyboard has `character` without Shift.
pub(crate) fn place_of(character: char) -> Option<Key> {
    let is_on_keyboard = PLACES.iter().any(|(_, run)| run.contains(character));
    is_on_keyboard.then_some(Key::Place(character))
}

fn character_in(runs: &[(u32, &str)], scan_code: u32) -> Option<char> {
    let (first_code, run) = runs.iter().rfind(|(first_code, _)| *first_code <= scan_code)?;
    run.chars().nth((scan_code - first_code) as usize)
}
