//! Field of view, pathfinding and lighting for roguelikes.
//!
//! ```
//! use runegrid::prelude::*;
//!
//! // `true` is a wall. A map of your own implements `GridMap`.
//! let walls = Field::from_fn((5, 3), |at| at == Point::new(2, 1));
//! assert!(!Sight::new(&walls, (0, 1), 8).contains((4, 1)));
//! assert_eq!(find_path(&walls, (0, 1), (4, 1)).unwrap().len(), 4);
//! ```

mod bucket_queue;
mod distances;
mod field;
mod light;
mod map;
mod path;
mod sight;
mod sparse_field;

pub use distances::Distances;
pub use field::Field;
pub use light::{Lamp, light_up};
pub use map::{GridMap, NEIGHBOURS};
pub use path::find_path;
pub use sight::{Sight, line_of_sight};
