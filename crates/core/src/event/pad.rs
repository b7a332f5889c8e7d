//! Gamepads.

use std::fmt;
use std::time::Duration;

/// A control of a gamepad that can be pressed: a button, a trigger, or one direction of a stick.
///
/// The four face buttons are named by their places, since makers label them differently. A control prints as the name to
/// show a player, which is the one that an Xbox pad has.
#[doc(alias = "GamepadButton", alias = "Controller", alias = "Joystick")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Pad {
    /// The bottom face button: A on an Xbox pad, and the cross on Sony's.
    South,
    /// The right face button: B, or the circle.
    East,
    /// The left face button: X, or the square.
    West,
    /// The top face button: Y, or the triangle.
    North,
    /// Up on the directional pad.
    Up,
    /// Down on the directional pad.
    Down,
    /// Left on the directional pad.
    Left,
    /// Right on the directional pad.
    Right,
    /// The left shoulder button.
    LeftBumper,
    /// The right shoulder button.
    RightBumper,
    /// The left trigger, which is analogue.
    LeftTrigger,
    /// The right trigger, which is analogue.
    RightTrigger,
    /// The left of the middle buttons: Select, Back, View or Share.
    Select,
    /// The right of the middle buttons: Start, Menu or Options.
    Start,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// The left stick, pushed up.
    LeftStickUp,
    /// The left stick, pushed down.
    LeftStickDown,
    /// The left stick, pushed left.
    LeftStickLeft,
    /// The left stick, pushed right.
    LeftStickRight,
    /// The right stick, pushed up.
    RightStickUp,
    /// The right stick, pushed down.
    RightStickDown,
    /// The right stick, pushed left.
    RightStickLeft,
    /// The right stick, pushed right.
    RightStickRight,
}

impl fmt::Display for Pad {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::South => "Pad A",
            Self::East => "Pad B",
            Self::West => "Pad X",
            Self::North => "Pad Y",
            Self::Up => "Pad ↑",
            Self::Down => "Pad ↓",
            Self::Left => "Pad ←",
            Self::Right => "Pad →",
            Self::LeftBumper => "Pad LB",
            Self::RightBumper => "Pad RB",
            Self::LeftTrigger => "Pad LT",
            Self::RightTrigger => "Pad RT",
            Self::Select => "Select",
            Self::Start => "Start",
            Self::LeftStick => "Pad LS",
            Self::RightStick => "Pad RS",
            Self::LeftStickUp => "Stick ↑",
            Self::LeftStickDown => "Stick ↓",
            Self::LeftStickLeft => "Stick ←",
            Self::LeftStickRight => "Stick →",
            Self::RightStickUp => "R stick ↑",
            Self::RightStickDown => "R stick ↓",
            Self::RightStickLeft => "R stick ←",
            Self::RightStickRight => "R stick →",
        })
    }
}

/// An analogue value of a gamepad. On a stick, down and right are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum PadAxis {
    /// The left stick, from left to right.
    LeftX,
    /// The left stick, from up to down.
    LeftY,
    /// The right stick, from left to right.
    RightX,
    /// The right stick, from up to down.
    RightY,
    /// The left trigger, from 0 at rest.
    LeftTrigger,
    /// The right trigger, from 0 at rest.
    RightTrigger,
}

/// What a gamepad did in a [`PadEvent`].
///
/// A host reports sticks and triggers only by [`Move`](Self::Move), with no dead zone. The engine adds a press and a release
/// for each of their directions, and the repeats of a direction that is held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum PadAction {
    /// The pad, which has this name, was plugged in, or was there when the game started.
    Connect(String),
    /// The pad was unplugged. All its controls are then at rest.
    Disconnect,
    /// A control went down.
    Press(Pad),
    /// A direction is still held, and repeats as an arrow key would.
    Repeat(Pad),
    /// A control came up.
    Release(Pad),
    /// An axis has a new value, where `i16::MAX` is as far as it goes. The value is a whole number so that a replay is exact.
    Move(PadAxis, i16),
}

/// The event of a gamepad.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PadEvent {
    /// The number of the pad. A pad that is plugged in gets the lowest number that is free, from 0.
    pub pad: u8,
    /// What the pad did.
    pub action: PadAction,
}

/// A request to shake a gamepad. It replaces any rumble that the pad still has.
#[doc(alias = "Vibration", alias = "ForceFeedback")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rumble {
    /// The number of the pad.
    pub pad: u8,
    /// The power of the heavy, slow motor, where `u16::MAX` is full.
    pub strong: u16,
    /// The power of the light, fast motor.
    pub weak: u16,
    /// How long the pad shakes.
    pub duration: Duration,
}
