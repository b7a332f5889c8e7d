//! Why a map cannot be played.

use runegrid_core::Vec2;
use runegrid_core::text::Printable;
use runegrid_ecs::RegistryError;

use crate::map::Orientation;

/// The solid objects of a map may cover this many tiles in all, which bounds the time that it takes to find the ground.
pub(super) const MAX_OBJECT_TILES: u64 = 1 << 21;

/// Why a map cannot be made a [`Level`](crate::Level).
#[derive(Debug, thiserror::Error)]
pub enum LevelError {
    /// The map is not orthogonal. The value is the orientation that it has.
    #[error("the map is {0}, and only an orthogonal one can be a platformer's level")]
    Orientation(Orientation),
    /// Nothing is marked or named as solid, and no layer holds anything that could be stood on.
    #[error(
        "nothing in the map is solid: give tiles the class \"solid\", or call a layer \"Ground\". Its layers are: {}",
        quoted_list(.layers)
    )]
    NothingSolid {
        /// The names of the layers that could be solid.
        layers: Vec<String>,
    },
    /// A layer that was named as solid is not in the map.
    #[error("the map has no layer \"{}\". Its layers are: {}", Printable(.name), quoted_list(.layers))]
    NoSuchLayer {
        /// The name that was asked for.
        name: String,
        /// The names of the layers that could be solid.
        layers: Vec<String>,
    },
    /// The layers that were named as solid hold nothing to stand on.
    #[error("there are no tiles, rectangles or polygons to stand on in {}", quoted_list(.layers))]
    EmptyLayers {
        /// The names of those layers.
        layers: Vec<String>,
    },
    /// The map's solid objects cover too many tiles.
    #[error("the map's solid objects cover more than the limit of {MAX_OBJECT_TILES} tiles")]
    TooManySolids,
    /// There is no safe room above any of the map's ground.
    #[error("the map has no place where the player could stand")]
    NowhereToStand,
}

/// Why [`Level::populate`](crate::Level::populate) could not make an entity of an object or a tile.
#[derive(Debug, thiserror::Error)]
#[error("the \"{}\" at tile {:.1}, {:.1}: {cause}", Printable(class), at.x, at.y)]
pub struct SpawnError {
    /// The class of entity that was to be made.
    pub class: String,
    /// Where the entity's feet would have been, in tiles.
    pub at: Vec2,
    /// What the registry found wrong.
    pub cause: RegistryError,
}

/// The names in quotes, for a message.
pub(super) fn quoted_list(names: &[String]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("\"{}\"", Printable(name))).collect();
    if quoted.is_empty() { "none".to_owned() } else { quoted.join(", ") }
}
