//! Tile maps: reading Tiled's and LDtk's files, drawing them, and finding the ground in them.
//!
//! A [`Map`] is read by [`Map::load`], or written in code with [`Map::from_text`]. It can be drawn, searched and changed as it
//! is. A [`Level`] is a map whose ground and starting place have been worked out, for a platformer. A [`MapWorld`] is several maps
//! side by side.
//!
//! Positions in the world are in tiles, with y down. What comes straight from an editor, such as an [`Object`]'s position, is in
//! pixels, and its docs say so.

mod blueprint;
mod draw;
mod edit;
mod error;
mod export;
mod format;
mod grid;
mod images;
mod layer;
mod ldtk;
mod level;
mod limits;
mod load;
mod map;
mod object;
mod painter;
mod projection;
mod properties;
mod source;
mod text;
mod tiled;
mod tileset;
mod world;
mod world_level;

pub use draw::{DrawError, TileObjects};
pub use edit::EditError;
pub use error::{Location, MapError};
pub use grid::{Tile, TileGrid};
pub use layer::{ImageLayer, LayerKind, MapLayer, ObjectLayer};
pub use level::{Level, LevelError, Role, SpawnError};
pub use map::{Map, Orientation, Stagger};
pub use object::{Object, ObjectShape};
pub use properties::{Properties, PropertyValue};
pub use text::Legend;
pub use tileset::{AnimationFrame, TileData, Tileset};
pub use world::{Arrival, MapWorld};
pub use world_level::WorldLevel;
