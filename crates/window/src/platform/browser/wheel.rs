//! Counting the notches of a page's wheel events.

use runegrid_core::{Vec2, vec2};
use web_sys::WheelEvent;

use super::dom::number;
use crate::input::NOTCH_PIXELS;

/// What a click of a wheel adds to `wheelDeltaX` or `wheelDeltaY`.
const CLICK_DELTA: f32 = 120.0;
/// The share by which a click may differ from that, since the zoom is only estimated.
const CLICK_TOLERANCE: f32 = 0.03;

/// How far `event` turns the wheel. Down and right are positive.
pub(super) fn notches(event: &WheelEvent) -> Vec2 {
    // A browser that is asked for the distances before their unit gives them in pixels.
    let pixels = vec2(event.delta_x() as f32, event.delta_y() as f32);
    let wheel_delta = -vec2(number(event, "wheelDeltaX"), number(event, "wheelDeltaY"));
    vec2(notches_along(pixels.x, wheel_delta.x), notches_along(pixels.y, wheel_delta.y))
}

/// A click is from 4 to 120 pixels or more, depending on the system, so only the older `wheel_delta` tells it from a touchpad.
fn notches_along(pixels: f32, wheel_delta: f32) -> f32 {
    // Chromium divides the delta by the page's zoom. The estimate of that can be far out, so the lesser count is taken.
    let counts = [whole_clicks(wheel_delta.abs()), whole_clicks(wheel_delta.abs() * estimate_zoom())];
    match counts.into_iter().flatten().reduce(f32::min) {
        Some(clicks) => clicks.copysign(wheel_delta),
        // The limit keeps a click that was not recognised to one notch.
        None => (pixels / NOTCH_PIXELS).clamp(-1.0, 1.0),
    }
}

fn whole_clicks(wheel_delta: f32) -> Option<f32> {
    let clicks = wheel_delta / CLICK_DELTA;
    let is_whole = (clicks - clicks.round()).abs() < CLICK_TOLERANCE * clicks.round();
    if is_whole { Some(clicks.round()) } else { None }
}

/// A page is not told its zoom, but only its own width changes with it. A frame or a side panel makes this too large.
fn estimate_zoom() -> f32 {
    let Some(window) = web_sys::window() else { return 1.0 };
    number(&window, "outerWidth") / number(&window, "innerWidth")
}
