//! The mouse gestures that a node receives.

use runegrid_core::{Modifiers, MouseButton, Point};

/// What the mouse did, as a node sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// The mouse came over the node or one of its children.
    Enter,
    /// The mouse is no longer over the node or any of its children.
    Leave,
    /// The mouse moved, with no button down.
    Move,
    /// A button went down.
    Press(MouseButton),
    /// The mouse moved after a press on the node, even if it has left the node since.
    Drag {
        /// The button that is down.
        button: MouseButton,
        /// How far the mouse moved since the last drag or the press, in cells of the screen.
        by: Point,
    },
    /// A button came up.
    Release(MouseButton),
    /// A button went down and came up on the node, and no node took a drag in between. This follows the release.
    Click(MouseButton),
    /// A second click on the same cell within half a second. This follows the second `Click`.
    DoubleClick(MouseButton),
    /// The wheel turned by these notches. Down and right are positive.
    Wheel(Point),
}

/// A gesture of the mouse and where it was made, as passed to [`Behaviour::mouse`](crate::Behaviour::mouse).
///
/// ```
/// use runegrid::prelude::*;
///
/// let pencil = behaviours::on_mouse(|node, mouse: Mouse, cx| {
///     let is_press = mouse.gesture == Gesture::Press(MouseButton::Left);
///     if is_press {
///         cx.stage[node].surface.put(mouse.at, '#', Color::WHITE);
///     }
///     is_press
/// });
///
/// let mut game = Harness::with_size(Context::wait, (8, 1));
/// game.context().stage.add(Node::new((4, 1)).at((2, 0)).with(pencil));
/// assert_eq!(game.click((3, 0)).rows(), ["   #"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mouse {
    /// What the mouse did.
    pub gesture: Gesture,
    /// The cell of the node's surface under the mouse, allowing for scrolling. In a drag it may be off the surface.
    pub at: Point,
    /// The cell of the screen that the mouse is over.
    pub screen: Point,
    /// The pixel of the screen that the mouse is over, in a window.
    pub pixel: Option<Point>,
    /// The modifier keys that were held.
    pub modifiers: Modifiers,
}
