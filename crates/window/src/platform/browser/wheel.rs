//! Counting the notches of a page's wheel events.

use runegrid_core::{Vec2, vec2};
use web_sys::WheelEvent;

use super::dom::{number, pixel_ratio};
use crate::input::NOTCH_PIXELS;

/// What a click of a wheel adds to `wheelDeltaX` or `wheelDeltaY`.
const CLICK_DELTA: f32 = 120.0;

/// How far `event` turns the wheel. Down and right are positive.
pub(super) fn notches(event: &WheelEvent) -> Vec2 {
    // A browser that is asked for the distances before their unit gives them in pixels.
    let pixels = vec2(event.delta_x() as f32, event.delta_y() as f32);
    let wheel_delta = -vec2(number(event, "wheelDeltaX"), number(event, "wheelDeltaY"));
    vec2(notches_along(pixels.x, wheel_delta.x), notches_along(pixels.y, wheel_delta.y))
}

/// A click is from 4 to 120 pixels or more, depending on the system, so only the older `wheel_delta` tells it from a touchpad.
fn notches_along(pixels: f32, wheel_delta: f32) -> f32 {
    // Chromium divides the delta by the pixel ratio, and rounds it.
    for ratio in [1.0, pixel_ratio()] {
        let clicks = (wheel_delta * ratio / CLICK_DELTA).round();
        if clicks != 0.0 && (clicks * CLICK_DELTA / ratio - wheel_delta).abs() < 1.0 {
            return clicks;
        }
    }
    // The limit keeps a click that was not recognised to one notch.
    (pixels / NOTCH_PIXELS).clamp(-1.0, 1.0)
}
