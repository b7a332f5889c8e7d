//! Works out which control of a pad is which, from what its driver says of it.

use evdev::{AbsoluteAxisCode as Abs, KeyCode};
use runegrid_core::{Pad, PadAxis};

use super::binding::{Binding, Source, Span, Target};
use super::description::{Description, MICROSOFT, NINTENDO, SONY};

/// The buttons whose codes mean the same to every driver that follows the kernel's gamepad specification.
const NAMED_BUTTONS: [(KeyCode, Pad); 9] = [
    (KeyCode::BTN_SOUTH, Pad::South),
    (KeyCode::BTN_EAST, Pad::East),
    (KeyCode::BTN_TL, Pad::LeftBumper),
    (KeyCode::BTN_TR, Pad::RightBumper),
    (KeyCode::BTN_SELECT, Pad::Select),
    // The Xbox One S pad sends this over Bluetooth.
    (KeyCode::KEY_BACK, Pad::Select),
    (KeyCode::BTN_START, Pad::Start),
    (KeyCode::BTN_THUMBL, Pad::LeftStick),
    (KeyCode::BTN_THUMBR, Pad::RightStick),
];

const DPAD_BUTTONS: [(KeyCode, Pad); 4] = [
    (KeyCode::BTN_DPAD_UP, Pad::Up),
    (KeyCode::BTN_DPAD_DOWN, Pad::Down),
    (KeyCode::BTN_DPAD_LEFT, Pad::Left),
    (KeyCode::BTN_DPAD_RIGHT, Pad::Right),
];

/// What xpad gives a dance mat or an arcade stick in place of a hat.
const XPAD_DPAD_BUTTONS: [(KeyCode, Pad); 4] = [
    (KeyCode::BTN_TRIGGER_HAPPY1, Pad::Left),
    (KeyCode::BTN_TRIGGER_HAPPY2, Pad::Right),
    (KeyCode::BTN_TRIGGER_HAPPY3, Pad::Up),
    (KeyCode::BTN_TRIGGER_HAPPY4, Pad::Down),
];

/// The commonest order of a generic pad's first four buttons, which is Sony's.
const GENERIC_FACE: [Pad; 4] = [Pad::West, Pad::South, Pad::East, Pad::North];
const NINTENDO_FACE: [Pad; 4] = [Pad::South, Pad::East, Pad::West, Pad::North];
/// What follows the face buttons on both.
const GENERIC_OTHERS: [Pad; 8] = [
    Pad::LeftBumper,
    Pad::RightBumper,
    Pad::LeftTrigger,
    Pad::RightTrigger,
    Pad::Select,
    Pad::Start,
    Pad::LeftStick,
    Pad::RightStick,
];
/// The order of an Xbox One S pad with its first Bluetooth firmware.
const XBOX_ORDER: [Pad; 10] = [
    Pad::South,
    Pad::East,
    Pad::West,
    Pad::North,
    Pad::LeftBumper,
    Pad::RightBumper,
    Pad::Select,
    Pad::Start,
    Pad::LeftStick,
    Pad::RightStick,
];

pub(super) fn guess(pad: &Description) -> Vec<Binding> {
    let mut layout = Layout { pad, bindings: Vec::new() };
    layout.bind_stick([Abs::ABS_X, Abs::ABS_Y], [PadAxis::LeftX, PadAxis::LeftY]);
    layout.bind_dpad();
    if has_numbered_buttons(pad) {
        layout.bind_numbered();
    } else {
        layout.bind_named();
    }
    layout.bindings
}

/// Whether the pad has no driver of its own. The generic one gives its buttons codes in a row, whatever those are called,
/// and so uses `BTN_C`. A pad that is made for Android has 15 buttons, with gaps that make the names come out right.
fn has_numbered_buttons(pad: &Description) -> bool {
    if !pad.has_key(KeyCode::BTN_SOUTH) {
        return true;
    }
    let is_for_android = pad.has_key(KeyCode::BTN_THUMBR) && !matches!(pad.id.vendor, SONY | NINTENDO);
    pad.has_key(KeyCode::BTN_C) && !is_for_android
}

struct Layout<'a> {
    pad: &'a Description,
    bindings: Vec<Binding>,
}

impl Layout<'_> {
    fn bind_named(&mut self) {
        self.bind_keys(NAMED_BUTTONS);
        // `BTN_X` is another name for `BTN_NORTH`, and `BTN_Y` for `BTN_WEST`. Sony's and Nintendo's drivers mean the place.
        // The others mean the letter on an Xbox pad, whose X is in the west.
        if matches!(self.pad.id.vendor, SONY | NINTENDO) {
            self.bind_keys([(KeyCode::BTN_NORTH, Pad::North), (KeyCode::BTN_WEST, Pad::West)]);
        } else {
            self.bind_keys([(KeyCode::BTN_NORTH, Pad::West), (KeyCode::BTN_WEST, Pad::North)]);
        }

        let has_rx = self.pad.has_axis(Abs::ABS_RX);
        self.bind_right_stick(if has_rx { [Abs::ABS_RX, Abs::ABS_RY] } else { [Abs::ABS_Z, Abs::ABS_RZ] });

        if self.pad.has_axis(Abs::ABS_HAT2Y) {
            self.bind_triggers([Abs::ABS_HAT2Y, Abs::ABS_HAT2X]);
        } else if self.pad.has_axis(Abs::ABS_BRAKE) {
            self.bind_triggers([Abs::ABS_BRAKE, Abs::ABS_GAS]);
        } else if has_rx && self.pad.has_axis(Abs::ABS_Z) {
            self.bind_triggers([Abs::ABS_Z, Abs::ABS_RZ]);
        } else {
            self.bind_keys([(KeyCode::BTN_TL2, Pad::LeftTrigger), (KeyCode::BTN_TR2, Pad::RightTrigger)]);
        }
    }

    fn bind_numbered(&mut self) {
        let keys = self.pad.keys.range(KeyCode::BTN_TRIGGER..).copied();
        if self.pad.id.vendor == MICROSOFT && self.pad.has_axis(Abs::ABS_RX) {
            self.bind_keys(keys.zip(XBOX_ORDER));
            self.bind_right_stick([Abs::ABS_RX, Abs::ABS_RY]);
            self.bind_triggers([Abs::ABS_Z, Abs::ABS_RZ]);
            return;
        }
        let face = if self.pad.id.vendor == NINTENDO { NINTENDO_FACE } else { GENERIC_FACE };
        self.bind_keys(keys.zip(face.into_iter().chain(GENERIC_OTHERS)));
        let has_z = self.pad.has_axis(Abs::ABS_Z) && self.pad.has_axis(Abs::ABS_RZ);
        self.bind_right_stick(if has_z { [Abs::ABS_Z, Abs::ABS_RZ] } else { [Abs::ABS_RX, Abs::ABS_RY] });
    }

    /// Buttons come first, because the hat of a Steam Controller is a touchpad.
    fn bind_dpad(&mut self) {
        if self.pad.has_key(KeyCode::BTN_DPAD_UP) {
            self.bind_keys(DPAD_BUTTONS);
        } else if self.pad.has_axis(Abs::ABS_HAT0X) {
            self.bind(Source::Axis(Abs::ABS_HAT0Y, Span::Negative), Target::Button(Pad::Up));
            self.bind(Source::Axis(Abs::ABS_HAT0Y, Span::Positive), Target::Button(Pad::Down));
            self.bind(Source::Axis(Abs::ABS_HAT0X, Span::Negative), Target::Button(Pad::Left));
            self.bind(Source::Axis(Abs::ABS_HAT0X, Span::Positive), Target::Button(Pad::Right));
        } else {
            self.bind_keys(XPAD_DPAD_BUTTONS);
        }
    }

    fn bind_keys(&mut self, keys: impl IntoIterator<Item = (KeyCode, Pad)>) {
        for (key, name) in keys {
            let target = match name {
                Pad::LeftTrigger => Target::Axis(PadAxis::LeftTrigger, Span::Positive),
                Pad::RightTrigger => Target::Axis(PadAxis::RightTrigger, Span::Positive),
                _ => Target::Button(name),
            };
            self.bind(Source::Key(key), target);
        }
    }

    fn bind_right_stick(&mut self, axes: [Abs; 2]) {
        self.bind_stick(axes, [PadAxis::RightX, PadAxis::RightY]);
    }

    fn bind_stick(&mut self, axes: [Abs; 2], names: [PadAxis; 2]) {
        for (axis, name) in axes.into_iter().zip(names) {
            self.bind(Source::Axis(axis, Span::Whole), Target::Axis(name, Span::Whole));
        }
    }

    fn bind_triggers(&mut self, [left, right]: [Abs; 2]) {
        self.bind(Source::Axis(left, Span::Whole), Target::Axis(PadAxis::LeftTrigger, Span::Positive));
        self.bind(Source::Axis(right, Span::Whole), Target::Axis(PadAxis::RightTrigger, Span::Positive));
    }

    fn bind(&mut self, source: Source, target: Target) {
        self.bindings.push(Binding { source, target });
    }
}
