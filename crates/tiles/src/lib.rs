//! Tile maps: reading Tiled's files, drawing them, and finding the ground in them.

mod draw;
mod grid;
mod layer;
mod level;
mod map;
mod object;
mod properties;
mod tiled;
mod tileset;

pub use draw::DrawError;
pub use grid::{Tile, TileGrid};
pub use layer::{ImageLayer, LayerKind, MapLayer, ObjectLayer};
pub use level::{Level, LevelError, Role};
pub use map::{Map, Orientation, Stagger};
pub use object::{Object, Shape};
pub use properties::{Properties, Value};
pub use tiled::{MapError, Place};
pub use tileset::{AnimationFrame, TileData, Tileset};
