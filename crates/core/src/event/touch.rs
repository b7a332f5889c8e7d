//! Fingers on a touch screen.

use crate::geometry::Point;

/// What a finger did in a [`TouchEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum TouchPhase {
    /// The finger touched the screen.
    Start,
    /// The finger moved.
    Move,
    /// The finger lifted, or the system took it over.
    End,
}

/// The event of a finger on a touch screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TouchEvent {
    /// A number that no other finger has while this one is down.
    pub finger: u64,
    /// What the finger did.
    pub phase: TouchPhase,
    /// The cell of the screen that is under the finger.
    pub position: Point,
    /// The pixel under the finger, in the units of [`MouseEvent::pixel`](super::MouseEvent::pixel).
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub pixel: Option<Point>,
}
