//! A console's key record, and the key that it stands for.

use std::fmt;

use runegrid_core::{Key, KeyEvent, KeyState, Modifiers};

use crate::decoder::keystroke::{Keystroke, is_shortcut};
use crate::decoder::parameters::Parameters;
use crate::scan_codes::physical_key;

const ALT_BITS: u32 = 0x03;
const CONTROL_BITS: u32 = 0x0c;
const SHIFT_BIT: u32 = 0x10;
/// Set for the later of two keys that share a scan code: the right Control and Alt, the arrows, the keypad's Enter and slash.
const ENHANCED_BIT: u32 = 0x100;

const VK_CLEAR: u16 = 0x0c;
const VK_MENU: u16 = 0x12;
const VK_DIVIDE: u16 = 0x6f;
const VK_PACKET: u16 = 0xe7;
const RIGHT_SHIFT_SCAN_CODE: u16 = 0x36;

/// The fields of a `KEY_EVENT_RECORD`. It prints as its sequence, `ESC [ Vk ; Sc ; Uc ; Kd ; Cs ; Rc _`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyRecord {
    pub(crate) virtual_key: u16,
    pub(crate) scan_code: u16,
    /// The UTF-16 unit that the key types, or 0.
    pub(crate) unit: u16,
    pub(crate) is_down: bool,
    pub(crate) control_keys: u32,
    pub(crate) repeat_count: u16,
}

impl KeyRecord {
    pub(crate) fn parse(sequence: &[u8]) -> Option<Self> {
        let parameters = Parameters::parse(sequence.strip_prefix(b"\x1b[")?.strip_suffix(b"_")?)?;
        let word = |field, default| u16::try_from(parameters.number(field).unwrap_or(default)).ok();
        Some(Self {
            virtual_key: word(0, 0)?,
            scan_code: word(1, 0)?,
            unit: word(2, 0)?,
            is_down: word(3, 0)? != 0,
            control_keys: parameters.number(4).unwrap_or(0),
            repeat_count: word(5, 1)?,
        })
    }

    /// Whether the record is of no key, and only carries a piece of text or of a sequence.
    pub(crate) fn is_text(self) -> bool {
        matches!(self.virtual_key, 0 | VK_PACKET)
    }

    /// The character of a code that was typed on the keypad with Alt held. It comes with Alt's release.
    pub(in crate::decoder) fn alt_code(self) -> Option<char> {
        if self.virtual_key == VK_MENU && !self.is_down { self.printable() } else { None }
    }

    /// The key of the record. A repeat is a press here, since one record cannot tell them apart.
    pub(in crate::decoder) fn keystroke(self) -> Keystroke {
        let state = if self.is_down { KeyState::Press } else { KeyState::Release };
        let held = self.modifiers();
        let physical = self.physical();

        let named = self.named_key();
        if let Some(Key::Keypad(label)) = physical
            && named.is_some()
        {
            return Keystroke::keypad_without_num_lock(label, held, state);
        }
        if self.virtual_key == VK_CLEAR {
            return Keystroke::keypad_without_num_lock('5', held, state);
        }
        if let Some(key) = named {
            return Keystroke::named(key, held, state);
        }

        let label = if is_shortcut(held) || !self.is_down { self.label() } else { None };
        if let Some(character) = self.printable().or(label) {
            return Keystroke::character(character, physical, held, state);
        }
        // A dead key has only its place.
        Keystroke {
            event: physical.map(|key| KeyEvent { key, state, modifiers: held, physical }),
            text: String::new(),
        }
    }

    fn printable(self) -> Option<char> {
        char::from_u32(self.unit.into()).filter(|character| !character.is_control())
    }

    /// What is on a key that typed nothing, as far as that can be told without the layout.
    fn label(self) -> Option<char> {
        // The virtual key of a letter, a digit or the space bar is its ASCII code.
        let character = char::from_u32(self.virtual_key.into())?;
        if matches!(character, 'A'..='Z' | '0'..='9' | ' ') {
            return Some(character.to_ascii_lowercase());
        }
        match self.physical()? {
            Key::Place(label) | Key::Keypad(label) => Some(label),
            _ => None,
        }
    }

    fn modifiers(self) -> Modifiers {
        let mut held = Modifiers::empty();
        held.set(Modifiers::SHIFT, self.control_keys & SHIFT_BIT != 0);
        held.set(Modifiers::ALT, self.control_keys & ALT_BITS != 0);
        held.set(Modifiers::CONTROL, self.control_keys & CONTROL_BITS != 0);

        // Windows reports AltGr as both of these.
        let alt_gr = Modifiers::CONTROL | Modifiers::ALT;
        if held.contains(alt_gr) && self.printable().is_some() { held - alt_gr } else { held }
    }

    fn is_enhanced(self) -> bool {
        self.control_keys & ENHANCED_BIT != 0
    }

    fn physical(self) -> Option<Key> {
        if self.virtual_key == VK_DIVIDE {
            Some(Key::Keypad('/'))
        } else if self.is_enhanced() {
            None
        } else {
            physical_key(self.scan_code.into())
        }
    }

    fn named_key(self) -> Option<Key> {
        let key = match self.virtual_key {
            0x08 => Key::Backspace,
            0x09 => Key::Tab,
            0x0d if self.is_enhanced() => Key::KeypadEnter,
            0x0d => Key::Enter,
            0x10 if self.scan_code == RIGHT_SHIFT_SCAN_CODE => Key::RightShift,
            0x10 => Key::LeftShift,
            0x11 if self.is_enhanced() => Key::RightControl,
            0x11 => Key::LeftControl,
            VK_MENU if self.is_enhanced() => Key::RightAlt,
            VK_MENU => Key::LeftAlt,
            0x1b => Key::Escape,
            0x21 => Key::PageUp,
            0x22 => Key::PageDown,
            0x23 => Key::End,
            0x24 => Key::Home,
            0x25 => Key::Left,
            0x26 => Key::Up,
            0x27 => Key::Right,
            0x28 => Key::Down,
            0x2d => Key::Insert,
            0x2e => Key::Delete,
            0x5b => Key::LeftSuper,
            0x5c => Key::RightSuper,
            code @ 0x70..=0x87 => Key::Function((code - 0x70) as u8 + 1),
            _ => return None,
        };
        Some(key)
    }
}

impl fmt::Display for KeyRecord {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { virtual_key, scan_code, unit, is_down, control_keys, repeat_count } = *self;
        let down = if is_down { "1" } else { "0" };
        write!(formatter, "\x1b[{virtual_key};{scan_code};{unit};{down};{control_keys};{repeat_count}_")
    }
}
