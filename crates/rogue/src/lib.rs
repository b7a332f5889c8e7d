//! What a roguelike asks of its map: who sees whom, the way from here to there, and how it is lit.
//!
//! ```
//! use runegrid_core::*;
//! use runegrid_rogue::*;
//!
//! // `true` is a wall. A map of your own implements `GridMap`.
//! let walls = Field::from_fn((5, 3), |at| at == Point::new(2, 1));
//! assert!(!Sight::new(&walls, (0, 1), 8).contains((4, 1)));
//! assert_eq!(find_path(&walls, (0, 1), (4, 1)).unwrap().len(), 4);
//! ```

mod field;
mod light;
mod paths;
mod sight;

use runegrid_core::{Point, Size};

pub use field::Field;
pub use light::{Lamp, light_up};
pub use paths::{Distances, NEIGHBOURS, find_path};
pub use sight::{Sight, line_of_sight};

/// A map of square cells. It is asked only about cells that are on it.
pub trait GridMap {
    /// Its columns and rows.
    fn size(&self) -> Size;

    /// Whether a cell blocks sight and light.
    fn is_opaque(&self, at: Point) -> bool;

    /// What it costs to step from a cell to one of the eight round it, if that can be done. A plain step costs 1, and none
    /// costs less. Unless this is written, any cell that is not opaque can be stepped on.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn cost(&self, from: Point, to: Point) -> Option<u32> {
        (!self.is_opaque(to)).then_some(1)
    }
}

/// Walls where it is `true`.
impl GridMap for Field<bool> {
    fn size(&self) -> Size {
        self.size()
    }

    #[inline]
    fn is_opaque(&self, at: Point) -> bool {
        self[at]
    }
}

/// Whether `at` is on a map of `size`, in two comparisons.
#[inline]
fn is_on(size: Size, at: Point) -> bool {
    (at.x as u32) < size.width.max(0) as u32 && (at.y as u32) < size.height.max(0) as u32
}
