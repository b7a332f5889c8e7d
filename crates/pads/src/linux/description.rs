//! What the kernel says of an input device, and whether that is a gamepad.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::c_ulong;

use evdev::{AbsInfo, AbsoluteAxisCode, BusType, KeyCode};

pub(super) const MICROSOFT: u16 = 0x045e;
pub(super) const NINTENDO: u16 = 0x057e;
pub(super) const SONY: u16 = 0x054c;

/// The model of a device, and how it is connected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Id {
    pub(super) bus: u16,
    pub(super) vendor: u16,
    pub(super) product: u16,
    pub(super) version: u16,
}

/// The controls that a device has.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Description {
    pub(super) name: String,
    pub(super) id: Id,
    pub(super) keys: BTreeSet<KeyCode>,
    pub(super) axes: HashSet<AbsoluteAxisCode>,
}

/// The keys of a device that are down, and the value and range of each of its axes.
#[derive(Clone, Debug, Default)]
pub(super) struct Snapshot {
    pub(super) held: HashSet<KeyCode>,
    pub(super) axes: HashMap<AbsoluteAxisCode, AbsInfo>,
}

impl Description {
    /// Reads a device's `uevent` file in sysfs, which anyone may do without opening the device.
    pub(super) fn from_uevent(text: &str) -> Option<Self> {
        let mut description = Self::default();
        for line in text.lines() {
            match line.split_once('=') {
                Some(("PRODUCT", id)) => description.id = parse_id(id)?,
                Some(("NAME", name)) => name.trim_matches('"').clone_into(&mut description.name),
                Some(("KEY", bits)) => {
                    description.keys = parse_bitmap(bits)?.into_iter().map(KeyCode).collect();
                }
                Some(("ABS", bits)) => {
                    description.axes = parse_bitmap(bits)?.into_iter().map(AbsoluteAxisCode).collect();
                }
                _ => {}
            }
        }
        Some(description)
    }

    pub(super) fn has_key(&self, key: KeyCode) -> bool {
        self.keys.contains(&key)
    }

    pub(super) fn has_axis(&self, axis: AbsoluteAxisCode) -> bool {
        self.axes.contains(&axis)
    }

    /// A pad's motion sensors and its touchpad are devices of their own, and have none of a pad's buttons.
    pub(super) fn is_gamepad(&self) -> bool {
        let has_buttons = self.has_key(KeyCode::BTN_SOUTH) || self.has_key(KeyCode::BTN_TRIGGER);
        let has_directions = self.has_axis(AbsoluteAxisCode::ABS_X)
            || self.has_axis(AbsoluteAxisCode::ABS_HAT0X)
            || self.has_key(KeyCode::BTN_DPAD_UP)
            || self.has_key(KeyCode::BTN_TRIGGER_HAPPY1);
        has_buttons && has_directions && !self.is_pointer() && !self.is_keyboard()
    }

    /// Some mice, and the keys beside a drawing tablet, claim a pad's buttons too.
    fn is_pointer(&self) -> bool {
        [KeyCode::BTN_LEFT, KeyCode::BTN_TOUCH, KeyCode::BTN_STYLUS].iter().any(|&key| self.has_key(key))
    }

    /// Some keyboards claim a pad's buttons. An Xbox pad on Bluetooth in turn claims a keyboard's keys, but no keyboard of
    /// that maker has an accelerator.
    fn is_keyboard(&self) -> bool {
        let is_xbox_pad = self.id.vendor == MICROSOFT
            && self.id.bus == BusType::BUS_BLUETOOTH.0
            && self.has_axis(AbsoluteAxisCode::ABS_GAS);
        let has_typing_keys = self.keys.range(KeyCode::KEY_1..=KeyCode::KEY_KPDOT).next().is_some();
        has_typing_keys && !is_xbox_pad
    }
}

/// Reads `3/45e/28e/114`.
fn parse_id(text: &str) -> Option<Id> {
    let mut fields = text.split('/');
    let mut next = || u16::from_str_radix(fields.next()?, 16).ok();
    Some(Id { bus: next()?, vendor: next()?, product: next()?, version: next()? })
}

/// The bits that are set in a list of hexadecimal words, which are the reader's own `long`s, the highest first.
fn parse_bitmap(text: &str) -> Option<Vec<u16>> {
    let mut codes = Vec::new();
    for (index, word) in text.split_whitespace().rev().enumerate() {
        let word = c_ulong::from_str_radix(word, 16).ok()?;
        for bit in 0..c_ulong::BITS {
            if word & (1 << bit) != 0 {
                codes.push(u16::try_from(index * c_ulong::BITS as usize + bit as usize).ok()?);
            }
        }
    }
    Some(codes)
}
