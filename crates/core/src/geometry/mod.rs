//! Positions and rectangles. x grows to the right and y downwards.
//!
//! Integer arithmetic saturates, so that no coordinate can make a drawing call panic.

mod bounds;
mod point;
mod rect;
mod size;

pub use bounds::Bounds;
pub(crate) use point::Line;
pub use point::Point;
pub use rect::{Rect, Side};
pub use size::Size;
