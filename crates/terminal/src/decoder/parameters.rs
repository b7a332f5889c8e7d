//! The numbers in a control sequence.

use runegrid_core::{KeyState, Modifiers};

const SHIFT_BIT: u32 = 1;
const ALT_BIT: u32 = 2;
const CONTROL_BIT: u32 = 4;
const SUPER_BIT: u32 = 8;
const CAPS_LOCK_BIT: u32 = 64;

/// What is between a sequence's introducer and its final byte: fields with `;` between them, whose parts have `:` between them.
#[derive(Clone, Copy)]
pub(super) struct Parameters<'a>(&'a str);

impl<'a> Parameters<'a> {
    /// Returns `None` if `bytes` hold anything but digits and separators.
    pub(super) fn parse(bytes: &'a [u8]) -> Option<Self> {
        let is_numeric = bytes.iter().all(|byte| matches!(byte, b'0'..=b'9' | b';' | b':'));
        if is_numeric { std::str::from_utf8(bytes).ok().map(Self) } else { None }
    }

    /// The number of fields.
    pub(super) fn count(self) -> usize {
        self.0.split_terminator(';').count()
    }

    /// The first part of a field, or `None` if it is missing or too large.
    pub(super) fn number(self, field: usize) -> Option<u32> {
        self.part(field, 0)
    }

    pub(super) fn part(self, field: usize, part: usize) -> Option<u32> {
        self.parts(field).nth(part)?.parse().ok()
    }

    /// The parts of a field as code points. Anything that is not one is left out.
    pub(super) fn text(self, field: usize) -> String {
        self.parts(field).filter_map(|part| char::from_u32(part.parse().ok()?)).collect()
    }

    /// Reads a field as modifiers, in the form of xterm and kitty.
    pub(super) fn modifiers(self, field: usize) -> Modifiers {
        let bits = self.modifier_bits(field);
        let mut modifiers = Modifiers::empty();
        modifiers.set(Modifiers::SHIFT, bits & SHIFT_BIT != 0);
        modifiers.set(Modifiers::ALT, bits & ALT_BIT != 0);
        modifiers.set(Modifiers::CONTROL, bits & CONTROL_BIT != 0);
        modifiers.set(Modifiers::SUPER, bits & SUPER_BIT != 0);
        modifiers
    }

    pub(super) fn has_caps_lock(self, field: usize) -> bool {
        self.modifier_bits(field) & CAPS_LOCK_BIT != 0
    }

    /// Reads the kind of event, which kitty puts after the modifiers in their field.
    pub(super) fn key_state(self, field: usize) -> KeyState {
        match self.part(field, 1) {
            Some(2) => KeyState::Repeat,
            Some(3) => KeyState::Release,
            _ => KeyState::Press,
        }
    }

    /// Modifiers are sent as their bits plus 1.
    fn modifier_bits(self, field: usize) -> u32 {
        self.number(field).unwrap_or(1).saturating_sub(1)
    }

    fn parts(self, field: usize) -> impl Iterator<Item = &'a str> {
        self.0.split(';').nth(field).unwrap_or("").split(':')
    }
}
