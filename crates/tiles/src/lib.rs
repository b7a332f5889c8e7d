//! Tile maps: reading Tiled's files, drawing them, and finding the ground in them.

mod blueprint;
mod draw;
mod edit;
mod grid;
mod layer;
mod level;
mod map;
mod object;
mod projection;
mod properties;
mod text;
mod tiled;
mod tileset;

pub use draw::DrawError;
pub use edit::EditError;
pub use grid::{Tile, TileGrid};
pub use layer::{ImageLayer, LayerKind, MapLayer, ObjectLayer};
pub use level::{Level, LevelError, Role, SpawnError};
pub use map::{Map, Orientation, Stagger};
pub use object::{Object, Shape};
pub use properties::{Properties, Value};
pub use text::Legend;
pub use tiled::{MapError, Place};
pub use tileset::{AnimationFrame, TileData, Tileset};
