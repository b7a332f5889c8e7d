//! The mouse.

use super::key::Modifiers;
use crate::geometry::Point;

/// A button of the mouse.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(|cx: &mut Context| {
///     if cx.input.pressed(MouseButton::Left) {
///         cx.screen.print((0, 0), "Click!", Color::WHITE);
///     }
/// });
/// game.send([Event::mouse(MouseAction::Press(MouseButton::Left), (5, 5))]);
/// assert!(game.shows("Click!"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MouseButton {
    /// The main mouse button.
    Left,
    /// The middle mouse button, which is usually the wheel.
    Middle,
    /// The mouse button that opens menus.
    Right,
    /// The side button that goes back in a browser.
    Back,
    /// The side button that goes forward in a browser.
    Forward,
}

/// What the mouse did in a [`MouseEvent`].
///
/// ```
/// use runegrid::prelude::*;
///
/// fn clicked_cell(event: &Event) -> Option<Point> {
///     match event {
///         Event::Mouse(mouse) if mouse.action == MouseAction::Press(MouseButton::Left) => Some(mouse.position),
///         _ => None,
///     }
/// }
///
/// let click = Event::mouse(MouseAction::Press(MouseButton::Left), (3, 4));
/// assert_eq!(clicked_cell(&click), Some(Point::new(3, 4)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MouseAction {
    /// The mouse moved, with or without a button down.
    Move,
    /// A button went down.
    Press(MouseButton),
    /// A button came up.
    Release(MouseButton),
    /// The wheel turned by this many notches on each axis. Down and right are positive.
    Scroll(Point),
}

/// A mouse event: a move, a button or the wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MouseEvent {
    /// What the mouse did.
    pub action: MouseAction,
    /// The cell of the screen that is under the mouse.
    pub position: Point,
    /// The pixel under the mouse, if the host is a window. The unit is a pixel of the screen's font, before any magnification.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub pixel: Option<Point>,
    /// The modifier keys that were held.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Modifiers::is_empty"))]
    pub modifiers: Modifiers,
}
