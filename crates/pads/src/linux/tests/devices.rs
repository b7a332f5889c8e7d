//! Pads as their drivers describe them, and a way to play them with no I/O.

use std::ops::RangeInclusive;
use std::sync::mpsc;

use evdev::{AbsInfo, AbsoluteAxisCode as Abs, EventType, InputEvent, KeyCode, SynchronizationCode};
use runegrid_core::{Pad, PadAction, Waker};

use crate::linux::binding::Binding;
use crate::linux::decoder::{Decoded, Decoder};
use crate::linux::description::{Description, Id, Snapshot};
use crate::linux::layout;
use crate::reporter::Reporter;

pub(super) const USB: u16 = 3;
pub(super) const BLUETOOTH: u16 = 5;
pub(super) const FULL: i16 = i16::MAX;
const HAT: [Abs; 2] = [Abs::ABS_HAT0X, Abs::ABS_HAT0Y];
const STICKS: [Abs; 4] = [Abs::ABS_X, Abs::ABS_Y, Abs::ABS_RX, Abs::ABS_RY];
const ANDROID_STICKS: [Abs; 4] = [Abs::ABS_X, Abs::ABS_Y, Abs::ABS_Z, Abs::ABS_RZ];
/// The buttons of xpad, which the drivers of Sony and Nintendo have too.
const COMMON_KEYS: [KeyCode; 11] = [
    KeyCode::BTN_SOUTH,
    KeyCode::BTN_EAST,
    KeyCode::BTN_NORTH,
    KeyCode::BTN_WEST,
    KeyCode::BTN_TL,
    KeyCode::BTN_TR,
    KeyCode::BTN_SELECT,
    KeyCode::BTN_START,
    KeyCode::BTN_MODE,
    KeyCode::BTN_THUMBL,
    KeyCode::BTN_THUMBR,
];

#[derive(Clone)]
pub(super) struct Device {
    pub(super) description: Description,
    pub(super) snapshot: Snapshot,
}

impl Device {
    pub(super) fn new(name: &str, id: Id) -> Self {
        let description = Description { name: name.into(), id, ..Description::default() };
        Self { description, snapshot: Snapshot::default() }
    }

    pub(super) fn keys(mut self, keys: impl IntoIterator<Item = KeyCode>) -> Self {
        self.description.keys.extend(keys);
        self
    }

    /// Adds `count` keys in a row, as the generic HID driver does.
    pub(super) fn numbered_keys(self, first: KeyCode, count: u16) -> Self {
        self.keys((first.0..first.0 + count).map(KeyCode))
    }

    pub(super) fn axes(mut self, axes: &[Abs], range: RangeInclusive<i32>, value: i32) -> Self {
        for &axis in axes {
            self.description.axes.insert(axis);
            self.snapshot.axes.insert(axis, AbsInfo::new(value, *range.start(), *range.end(), 0, 0, 0));
        }
        self
    }

    /// What a game hears when each of `events` comes in a report of its own.
    pub(super) fn play(&self, events: &[InputEvent]) -> Vec<PadAction> {
        self.play_with(layout::guess(&self.description), events)
    }

    pub(super) fn play_with(&self, bindings: Vec<Binding>, events: &[InputEvent]) -> Vec<PadAction> {
        let stream: Vec<InputEvent> = events.iter().flat_map(|&event| [event, report()]).collect();
        self.play_stream(bindings, &stream)
    }

    pub(super) fn play_stream(&self, bindings: Vec<Binding>, stream: &[InputEvent]) -> Vec<PadAction> {
        let (sender, heard) = mpsc::channel();
        let mut reporter = Reporter::new(sender, Waker::default());
        reporter.connect(&self.description.name);
        let mut decoder = Decoder::new(bindings, self.snapshot.clone());
        for &event in stream {
            if let Decoded::Report(state) = decoder.decode(event) {
                reporter.update(0, &state);
            }
        }
        heard.try_iter().skip(1).map(|event| event.action).collect()
    }

    /// The buttons that go down when the keys with these codes do.
    pub(super) fn names(&self, codes: impl IntoIterator<Item = u16>) -> Vec<Pad> {
        let events: Vec<InputEvent> = codes.into_iter().map(|code| key(KeyCode(code), 1)).collect();
        let mut names = Vec::new();
        for action in self.play(&events) {
            if let PadAction::Press(name) = action {
                names.push(name);
            }
        }
        names
    }
}

pub(super) fn key(key: KeyCode, value: i32) -> InputEvent {
    InputEvent::new(EventType::KEY.0, key.0, value)
}

pub(super) fn abs(axis: Abs, value: i32) -> InputEvent {
    InputEvent::new(EventType::ABSOLUTE.0, axis.0, value)
}

pub(super) fn report() -> InputEvent {
    InputEvent::new(EventType::SYNCHRONIZATION.0, SynchronizationCode::SYN_REPORT.0, 0)
}

/// From xpad.
pub(super) fn xbox_360() -> Device {
    Device::new("Microsoft X-Box 360 pad", Id { bus: USB, vendor: 0x045e, product: 0x028e, version: 0x0114 })
        .keys(COMMON_KEYS)
        .axes(&STICKS, -32768..=32767, 0)
        .axes(&[Abs::ABS_Z, Abs::ABS_RZ], 0..=255, 0)
        .axes(&HAT, -1..=1, 0)
}

/// From xpad, which gives this kind buttons for its directions and its triggers.
pub(super) fn dance_mat() -> Device {
    Device::new("Dance mat", Id { bus: USB, vendor: 0x12ab, product: 0x0004, version: 0x0100 })
        .keys(COMMON_KEYS)
        .keys([KeyCode::BTN_TL2, KeyCode::BTN_TR2])
        .numbered_keys(KeyCode::BTN_TRIGGER_HAPPY1, 4)
}

/// From hid-microsoft, which leaves the codes to hid-input.
pub(super) fn xbox_series_on_bluetooth() -> Device {
    Device::new(
        "Xbox Wireless Controller",
        Id { bus: BLUETOOTH, vendor: 0x045e, product: 0x0b13, version: 0x0509 },
    )
    .numbered_keys(KeyCode::BTN_SOUTH, 15)
    .keys([KeyCode::KEY_RECORD])
    .axes(&ANDROID_STICKS, 0..=65535, 32768)
    .axes(&[Abs::ABS_GAS, Abs::ABS_BRAKE], 0..=1023, 0)
    .axes(&HAT, -1..=1, 0)
}

/// From hid-microsoft, with the pad's first firmware.
pub(super) fn xbox_one_s_on_bluetooth() -> Device {
    Device::new(
        "Xbox Wireless Controller",
        Id { bus: BLUETOOTH, vendor: 0x045e, product: 0x02e0, version: 0x0903 },
    )
    .numbered_keys(KeyCode::BTN_SOUTH, 10)
    .keys([KeyCode::KEY_MENU])
    .axes(&STICKS, 0..=65535, 32768)
    .axes(&[Abs::ABS_Z, Abs::ABS_RZ], 0..=1023, 0)
    .axes(&HAT, -1..=1, 0)
}

/// From hid-playstation.
pub(super) fn dualsense() -> Device {
    Device::new(
        "DualSense Wireless Controller",
        Id { bus: USB, vendor: 0x054c, product: 0x0ce6, version: 0x8111 },
    )
    .keys(COMMON_KEYS)
    .keys([KeyCode::BTN_TL2, KeyCode::BTN_TR2])
    .axes(&STICKS, 0..=255, 128)
    .axes(&[Abs::ABS_Z, Abs::ABS_RZ], 0..=255, 0)
    .axes(&HAT, -1..=1, 0)
}

/// From hid-input, on a kernel without hid-playstation.
pub(super) fn dualsense_without_its_driver() -> Device {
    Device::new("Wireless Controller", Id { bus: USB, vendor: 0x054c, product: 0x0ce6, version: 0x0111 })
        .numbered_keys(KeyCode::BTN_SOUTH, 15)
        .axes(&ANDROID_STICKS, 0..=255, 128)
        .axes(&[Abs::ABS_RX, Abs::ABS_RY], 0..=255, 0)
        .axes(&HAT, -1..=1, 0)
}

/// From hid-sony.
pub(super) fn dualshock_3() -> Device {
    Device::new(
        "PLAYSTATION(R)3 Controller",
        Id { bus: USB, vendor: 0x054c, product: 0x0268, version: 0x8111 },
    )
    .keys(COMMON_KEYS)
    .keys([KeyCode::BTN_TL2, KeyCode::BTN_TR2])
    .numbered_keys(KeyCode::BTN_DPAD_UP, 4)
    .axes(&STICKS, 0..=255, 128)
    .axes(&[Abs::ABS_Z, Abs::ABS_RZ], 0..=255, 0)
}

/// From hid-nintendo.
pub(super) fn switch_pro() -> Device {
    Device::new(
        "Nintendo Switch Pro Controller",
        Id { bus: USB, vendor: 0x057e, product: 0x2009, version: 0x8111 },
    )
    .keys(COMMON_KEYS)
    .keys([KeyCode::BTN_TL2, KeyCode::BTN_TR2, KeyCode::BTN_Z])
    .axes(&STICKS, -32767..=32767, 0)
    .axes(&HAT, -1..=1, 0)
}

/// From hid-input, for a pad that calls itself a joystick.
pub(super) fn generic() -> Device {
    Device::new("Logitech Dual Action", Id { bus: USB, vendor: 0x046d, product: 0xc216, version: 0x0110 })
        .numbered_keys(KeyCode::BTN_TRIGGER, 12)
        .axes(&ANDROID_STICKS, 0..=255, 128)
        .axes(&HAT, -1..=1, 0)
}
