//! The parts of the kitty keyboard protocol that termina leaves out.

use runegrid_core::{Key, KeyState};

const REPORT_EVENT_TYPES: u32 = 2;
const REPORT_ALL_KEYS: u32 = 8;
/// Every key's release is reported only with both flags.
const RELEASE_FLAGS: u32 = REPORT_EVENT_TYPES | REPORT_ALL_KEYS;

const SHIFT_BIT: u32 = 1;

/// The maximum number of keys that are tracked as down. Nobody holds more, but lost releases could otherwise pile up.
const MAX_KEYS_DOWN: usize = 32;

/// Whether a terminal that answers with these flags reports key releases.
pub(super) fn reports_releases(flags: &[u8]) -> bool {
    // An answer that is not a number has no flags.
    let flags: u32 = as_text(flags).parse().unwrap_or(0);
    flags & RELEASE_FLAGS == RELEASE_FLAGS
}

/// The parts of a kitty key sequence that termina does not read. Any other sequence gets the default, which is empty.
#[derive(Clone, Copy, Default)]
pub(super) struct KittyKey<'a> {
    /// The key itself, which is the same with Shift and without.
    pub(super) code: Option<u32>,
    /// What the key is on a US keyboard, where that differs.
    pub(super) latin: Option<char>,
    pub(super) shift: bool,
    /// What the key types: code points in decimal, with colons between.
    pub(super) text: Option<&'a str>,
}

impl<'a> KittyKey<'a> {
    /// Reads what is between `ESC [` and `u`, which is `code:shifted:latin;modifiers:event;text`. Any part may be missing.
    pub(super) fn parse(parameters: &'a [u8]) -> Self {
        let mut fields = as_text(parameters).split(';');
        let codes = fields.next().unwrap_or("");
        let modifiers = fields.next().unwrap_or("");
        let text = fields.next();

        // The modifiers are sent as their bits plus 1.
        let modifier_bits = number_at(modifiers, 0).map_or(0, |number| number.wrapping_sub(1));
        Self {
            code: number_at(codes, 0),
            latin: number_at(codes, 2).and_then(char::from_u32),
            shift: modifier_bits & SHIFT_BIT != 0,
            text,
        }
    }
}

/// The characters of [`KittyKey::text`]. Anything that is not a code point is left out.
pub(super) fn characters(text: &str) -> impl Iterator<Item = char> {
    text.split(':').filter_map(|code| char::from_u32(code.parse().ok()?))
}

fn as_text(parameters: &[u8]) -> &str {
    // The framer lets only ASCII into a control sequence.
    std::str::from_utf8(parameters).unwrap_or("")
}

/// The number at `index` of a field with colons between its parts, or `None` if it is missing or is not a number.
fn number_at(field: &str, index: usize) -> Option<u32> {
    field.split(':').nth(index)?.parse().ok()
}

/// What each key that is down was pressed as. Shift may be released first, and a key that was pressed as `?` must not
/// be released as `/`.
#[derive(Debug, Default)]
pub(super) struct KeysDown {
    keys: Vec<KeyDown>,
}

#[derive(Debug)]
struct KeyDown {
    code: u32,
    pressed_as: Key,
}

impl KeysDown {
    /// Notes that the key with `code` is in `state`, and returns the key that it was pressed as. For a new press, that
    /// is `key`.
    pub(super) fn update(&mut self, code: u32, mut key: Key, state: KeyState) -> Key {
        if let Some(index) = self.keys.iter().position(|down| down.code == code) {
            let earlier = self.keys.remove(index);
            if state != KeyState::Press {
                key = earlier.pressed_as;
            }
        }
        if state != KeyState::Release && self.keys.len() < MAX_KEYS_DOWN {
            self.keys.push(KeyDown { code, pressed_as: key });
        }
        key
    }
}
