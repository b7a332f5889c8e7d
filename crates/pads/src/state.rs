//! Where a pad's controls are at one moment, by their standard names.

use runegrid_core::{Pad, PadAxis};

/// The buttons that are down and the values of the axes. The default is a pad at rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    held: Vec<Pad>,
    left_x: i16,
    left_y: i16,
    right_x: i16,
    right_y: i16,
    left_trigger: i16,
    right_trigger: i16,
}

impl State {
    pub(crate) const AXES: [PadAxis; 6] = [
        PadAxis::LeftX,
        PadAxis::LeftY,
        PadAxis::RightX,
        PadAxis::RightY,
        PadAxis::LeftTrigger,
        PadAxis::RightTrigger,
    ];

    pub(crate) fn held(&self) -> &[Pad] {
        &self.held
    }

    pub(crate) fn set_button(&mut self, button: Pad, is_down: bool) {
        if !is_down {
            self.held.retain(|&held| held != button);
        } else if !self.held.contains(&button) {
            self.held.push(button);
        }
    }

    pub(crate) fn axis(&self, axis: PadAxis) -> i16 {
        match axis {
            PadAxis::LeftX => self.left_x,
            PadAxis::LeftY => self.left_y,
            PadAxis::RightX => self.right_x,
            PadAxis::RightY => self.right_y,
            PadAxis::LeftTrigger => self.left_trigger,
            PadAxis::RightTrigger => self.right_trigger,
            _ => 0,
        }
    }

    pub(crate) fn set_axis(&mut self, axis: PadAxis, value: i16) {
        match axis {
            PadAxis::LeftX => self.left_x = value,
            PadAxis::LeftY => self.left_y = value,
            PadAxis::RightX => self.right_x = value,
            PadAxis::RightY => self.right_y = value,
            PadAxis::LeftTrigger => self.left_trigger = value,
            PadAxis::RightTrigger => self.right_trigger = value,
            _ => {}
        }
    }
}

/// The value of an axis that has gone `fraction` of its way, from -1 to 1.
pub(crate) fn axis_value(fraction: f64) -> i16 {
    (fraction.clamp(-1.0, 1.0) * f64::from(i16::MAX)).round() as i16
}
