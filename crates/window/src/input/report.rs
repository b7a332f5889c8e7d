//! What a desktop or a page says that the player did.

use runegrid_core::{Modifiers, MouseButton, TouchPhase, Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{self as raw, ElementState, WindowEvent};

use super::keys::KeyReport;

/// A touchpad scrolls by pixels of an ordinary display, of which this many make a notch. A notch scrolls three rows, so text
/// keeps pace with the fingers.
pub(crate) const NOTCH_PIXELS: f32 = 48.0;

/// Input in the one form that both platforms give it. Positions are in pixels of the window.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Report {
    /// These modifiers are held, for the mouse events that follow.
    Modifiers(Modifiers),
    Key(KeyReport),
    /// An input method has finished this text.
    Text(String),
    Paste(String),
    Focus(bool),
    PointerAt(Vec2),
    Press(MouseButton),
    Release(MouseButton),
    /// The wheel turned by this many notches. Down and right are positive.
    Wheel(Vec2),
    /// The mouse moved by this much, whether or not the pointer did.
    Motion(Vec2),
    PointerLock(bool),
    Touch {
        finger: u64,
        phase: TouchPhase,
        position: Vec2,
    },
}

impl Report {
    /// The report of a pointer's move, a mouse button or a finger, which winit gives alike on every platform.
    pub(crate) fn of_pointer(event: &WindowEvent) -> Option<Self> {
        let report = match *event {
            WindowEvent::CursorMoved { position, .. } => Self::PointerAt(to_vec2(position)),
            WindowEvent::MouseInput { state, button, .. } => match state {
                ElementState::Pressed => Self::Press(mouse_button(button)?),
                ElementState::Released => Self::Release(mouse_button(button)?),
            },
            WindowEvent::Touch(touch) => Self::Touch {
                finger: touch.id,
                phase: touch_phase(touch.phase),
                position: to_vec2(touch.location),
            },
            _ => return None,
        };
        Some(report)
    }
}

fn mouse_button(button: raw::MouseButton) -> Option<MouseButton> {
    match button {
        raw::MouseButton::Left => Some(MouseButton::Left),
        raw::MouseButton::Middle => Some(MouseButton::Middle),
        raw::MouseButton::Right => Some(MouseButton::Right),
        raw::MouseButton::Back => Some(MouseButton::Back),
        raw::MouseButton::Forward => Some(MouseButton::Forward),
        raw::MouseButton::Other(_) => None,
    }
}

fn touch_phase(phase: raw::TouchPhase) -> TouchPhase {
    match phase {
        raw::TouchPhase::Started => TouchPhase::Start,
        raw::TouchPhase::Moved => TouchPhase::Move,
        raw::TouchPhase::Ended | raw::TouchPhase::Cancelled => TouchPhase::End,
    }
}

fn to_vec2(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}
