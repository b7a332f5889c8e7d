//! Reading keys out of events.

use runegrid_core::{Event, Key, KeyState, Point};

/// The key that `event` presses or repeats.
pub(super) fn pressed_key(event: &Event) -> Option<Key> {
    match event {
        Event::Key(event) if event.state != KeyState::Release => Some(event.key),
        _ => None,
    }
}

/// The step that `event` makes, if it presses or repeats an arrow key.
pub(super) fn arrow_step(event: &Event) -> Option<Point> {
    match pressed_key(event)? {
        Key::Left => Some(Point::new(-1, 0)),
        Key::Right => Some(Point::new(1, 0)),
        Key::Up => Some(Point::new(0, -1)),
        Key::Down => Some(Point::new(0, 1)),
        _ => None,
    }
}
