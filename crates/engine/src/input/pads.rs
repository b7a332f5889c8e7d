//! The gamepads that are plugged in, and where their sticks and triggers stand.

use std::collections::BTreeMap;

use runegrid_core::{Pad, PadAction, PadAxis, PadEvent, Vec2, vec2};

/// Worn sticks rest up to about a sixth of their travel from the middle.
const DEFAULT_DEAD_ZONE: f32 = 0.2;
/// A dead zone leaves at least the rest of the travel to move in.
const MAX_DEAD_ZONE: f32 = 0.9;
/// A trigger returns to its rest more exactly than a stick does, and gets this share of the dead zone.
const TRIGGER_SHARE: f32 = 0.25;

/// One of the two sticks of a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    /// The left stick, which usually moves.
    Left,
    /// The right stick, which usually looks or aims.
    Right,
}

/// A control that is one half of an axis.
#[derive(Clone, Copy)]
pub(crate) struct Analogue {
    pub(crate) control: Pad,
    pub(crate) axis: PadAxis,
    /// The sign that the axis has while the control is pressed.
    pub(crate) sign: f32,
}

pub(crate) const ANALOGUE_CONTROLS: [Analogue; 10] = [
    Analogue { control: Pad::LeftStickLeft, axis: PadAxis::LeftX, sign: -1.0 },
    Analogue { control: Pad::LeftStickRight, axis: PadAxis::LeftX, sign: 1.0 },
    Analogue { control: Pad::LeftStickUp, axis: PadAxis::LeftY, sign: -1.0 },
    Analogue { control: Pad::LeftStickDown, axis: PadAxis::LeftY, sign: 1.0 },
    Analogue { control: Pad::RightStickLeft, axis: PadAxis::RightX, sign: -1.0 },
    Analogue { control: Pad::RightStickRight, axis: PadAxis::RightX, sign: 1.0 },
    Analogue { control: Pad::RightStickUp, axis: PadAxis::RightY, sign: -1.0 },
    Analogue { control: Pad::RightStickDown, axis: PadAxis::RightY, sign: 1.0 },
    Analogue { control: Pad::LeftTrigger, axis: PadAxis::LeftTrigger, sign: 1.0 },
    Analogue { control: Pad::RightTrigger, axis: PadAxis::RightTrigger, sign: 1.0 },
];

impl Analogue {
    pub(crate) fn of(control: Pad) -> Option<Self> {
        ANALOGUE_CONTROLS.into_iter().find(|analogue| analogue.control == control)
    }
}

/// An axis's value as a share of its travel, from -1 to 1.
pub(crate) fn share_of_travel(value: i16) -> f32 {
    (f32::from(value) / f32::from(i16::MAX)).max(-1.0)
}

#[derive(Clone, Copy, Debug)]
struct Deflection {
    pad: u8,
    axis: PadAxis,
    value: f32,
}

/// Which pads a player hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OwnPad {
    All,
    /// The pad with the player's own number.
    ByNumber(u8),
    Given(u8),
    None,
}

impl OwnPad {
    pub(super) fn includes(self, pad: u8) -> bool {
        match self {
            Self::All => true,
            Self::ByNumber(own) | Self::Given(own) => own == pad,
            Self::None => false,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Pads {
    pub(super) names: BTreeMap<u8, String>,
    /// The axes that are not at 0.
    deflections: Vec<Deflection>,
    pub(super) own: OwnPad,
    dead_zone: f32,
    /// The pad that this player pressed last, unless they have used the keys or the mouse since.
    pub(super) in_use: Option<u8>,
}

impl Default for Pads {
    fn default() -> Self {
        Self {
            names: BTreeMap::new(),
            deflections: Vec::new(),
            own: OwnPad::All,
            dead_zone: DEFAULT_DEAD_ZONE,
            in_use: None,
        }
    }
}

impl Pads {
    pub(super) fn is_own(&self, pad: u8) -> bool {
        self.own.includes(pad)
    }

    pub(super) fn set_dead_zone(&mut self, share: f32) {
        self.dead_zone = if share.is_nan() { DEFAULT_DEAD_ZONE } else { share.clamp(0.0, MAX_DEAD_ZONE) };
    }

    pub(super) fn restore_settings(&mut self) {
        self.own = OwnPad::All;
        self.dead_zone = DEFAULT_DEAD_ZONE;
    }

    pub(super) fn apply(&mut self, event: &PadEvent) {
        let pad = event.pad;
        match &event.action {
            PadAction::Connect(name) => {
                self.names.insert(pad, name.clone());
            }
            PadAction::Disconnect => {
                self.names.remove(&pad);
                self.deflections.retain(|deflection| deflection.pad != pad);
                self.in_use.take_if(|in_use| *in_use == pad);
            }
            &PadAction::Move(axis, value) => {
                self.deflections.retain(|deflection| deflection.pad != pad || deflection.axis != axis);
                if value != 0 {
                    self.deflections.push(Deflection { pad, axis, value: share_of_travel(value) });
                }
            }
            PadAction::Press(_) if self.is_own(pad) => self.in_use = Some(pad),
            _ => {}
        }
    }

    /// The value of `axis` on whichever of the player's pads has it furthest from rest.
    fn raw(&self, axis: PadAxis) -> f32 {
        let mut furthest = 0.0_f32;
        for deflection in &self.deflections {
            if deflection.axis == axis
                && self.is_own(deflection.pad)
                && deflection.value.abs() > furthest.abs()
            {
                furthest = deflection.value;
            }
        }
        furthest
    }

    /// How far a stick's direction or a trigger is pressed, from 0 to 1. Each axis has its own dead zone, so a stick that is
    /// pushed nearly sideways gives nothing up or down.
    pub(super) fn strength(&self, analogue: Analogue) -> f32 {
        let is_trigger = matches!(analogue.axis, PadAxis::LeftTrigger | PadAxis::RightTrigger);
        let dead_zone = if is_trigger { self.dead_zone * TRIGGER_SHARE } else { self.dead_zone };
        past_dead_zone(self.raw(analogue.axis) * analogue.sign, dead_zone)
    }

    /// Where a stick points. The dead zone is round, so that every angle can be had.
    pub(super) fn stick(&self, stick: Stick) -> Vec2 {
        let raw = match stick {
            Stick::Left => vec2(self.raw(PadAxis::LeftX), self.raw(PadAxis::LeftY)),
            Stick::Right => vec2(self.raw(PadAxis::RightX), self.raw(PadAxis::RightY)),
        };
        raw.normalize_or_zero() * past_dead_zone(raw.length(), self.dead_zone)
    }
}

/// Stretches the travel beyond the dead zone over 0 to 1, so that the value does not jump at the zone's edge.
fn past_dead_zone(travel: f32, dead_zone: f32) -> f32 {
    ((travel - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
