//! A map as a platformer sees it: what is solid, and where the player starts.

mod conventions;
mod entities;
mod footings;
mod ground;
mod slope;
mod spawn;

use runegrid_core::text::Printable;
use runegrid_core::{Bounds, Point, Vec2};
use runegrid_physics::{Footing, Terrain};

use crate::edit::EditError;
use crate::grid::Tile;
use crate::map::{Map, Orientation};
pub use conventions::Role;
pub use entities::SpawnError;
use ground::Ground;

/// A map cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum LevelError {
    /// It is not orthogonal.
    #[error("the map is {0}, and only an orthogonal one can be a platformer's level")]
    Orientation(Orientation),
    /// No tile is marked solid, and no layer is named so.
    #[error(
        "nothing in the map is solid: give tiles the class \"solid\", or call a layer \"Ground\". Its layers are: {}",
        listed(.layers)
    )]
    NothingSolid {
        /// The names of the layers that could be.
        layers: Vec<String>,
    },
    /// A layer that was named as solid is not there.
    #[error("the map has no layer \"{}\". Its layers are: {}", Printable(.name), listed(.layers))]
    NoSuchLayer {
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        layers: Vec<String>,
    },
    /// The layers that were named as solid hold nothing that could be.
    #[error("there are no tiles, rectangles or polygons to stand on in {}", listed(.layers))]
    EmptyLayers {
        /// Their names.
        layers: Vec<String>,
    },
    /// Its solid objects cover too many tiles.
    #[error("the map's solid objects cover more than the limit of {} tiles", ground::MAX_OBJECT_TILES)]
    TooManySolids,
    /// There is no room above any of its ground.
    #[error("the map has no place where the player could stand")]
    NowhereToStand,
}

fn listed(names: &[String]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("\"{}\"", Printable(name))).collect();
    if quoted.is_empty() { "none".to_owned() } else { quoted.join(", ") }
}

/// A map with its ground and starting place worked out, by the conventions of the manual's page on maps.
///
/// It is a [`Terrain`], with walls at the map's left and right edges, and no floor or ceiling.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_tiles::*;
/// let legend = [Legend::tile('X', "solid", Color::GREEN), Legend::object('@', "player")];
/// let level = Level::new(Map::from_text(" @\nXX", legend))?;
/// assert_eq!(level.spawn(), vec2(1.5, 1.0));
/// # Ok::<(), LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    map: Map,
    ground: Ground,
    spawn: Vec2,
    marks_spawn: bool,
}

impl Level {
    /// Finds the ground by the map's own marks and names.
    pub fn new(map: Map) -> Result<Self, LevelError> {
        Self::with_solid_layers(map, &[] as &[&str])
    }

    /// Takes the named layers or groups as the ground, whatever the map says. With no names it is [`new`](Self::new).
    pub fn with_solid_layers(mut map: Map, names: &[impl AsRef<str>]) -> Result<Self, LevelError> {
        if map.orientation != Orientation::Orthogonal {
            return Err(LevelError::Orientation(map.orientation));
        }
        let ground = Ground::find(&map, names)?;
        let marked = spawn::marker(&map).map(|(layer, index)| {
            // The game draws its own player there.
            map.layers[layer].objects_mut()[index].visible = false;
            map.object_bounds(&map.layers[layer], &map.layers[layer].objects()[index])
        });
        let mut level = Self { map, ground, spawn: Vec2::ZERO, marks_spawn: marked.is_some() };
        level.spawn = spawn::standing_place(&level, marked).ok_or(LevelError::NowhereToStand)?;
        Ok(level)
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Where the player's feet start, in tiles: on the ground, with room for a body up to one tile in size.
    pub fn spawn(&self) -> Vec2 {
        self.spawn
    }

    /// Whether an object of the map marks the start. Otherwise a place was chosen.
    pub fn marks_spawn(&self) -> bool {
        self.marks_spawn
    }

    /// The edges of the level, in tiles.
    pub fn bounds(&self) -> Bounds {
        self.ground.bounds.into()
    }

    /// What was taken as the ground, in words for the map's author.
    pub fn ground_rule(&self) -> &str {
        &self.ground.reason
    }

    /// Whether `bounds` reach into a tile with this role, or into an object that is a hazard or a goal.
    pub fn touches(&self, bounds: Bounds, role: Role) -> bool {
        self.ground.zones.iter().any(|&(own, zone)| own == role && zone.overlaps(bounds))
            || bounds.covered().intersection(self.ground.bounds).points().any(|at| {
                self.ground.tiles_at(&self.map, at).any(|(.., (tile_role, shape))| {
                    tile_role == Some(role) && shape.moved(at.to_vec2()).overlaps(bounds)
                })
            })
    }

    /// The tiles at `at`, top first, each with the index of its layer and its role.
    pub fn tiles_at(&self, at: impl Into<Point>) -> impl Iterator<Item = (usize, Tile, Option<Role>)> {
        self.ground.tiles_at(&self.map, at.into()).map(|(layer, tile, (role, _))| (layer, tile, role))
    }

    /// As [`Map::set_tile`], and bodies meet the change from their next step on.
    pub fn set_tile(
        &mut self,
        layer: usize,
        at: impl Into<Point>,
        tile: Option<Tile>,
    ) -> Result<Option<Tile>, EditError> {
        let at = at.into();
        let old = self.map.set_tile(layer, at - self.ground.offset_of(layer), tile)?;
        self.ground.refresh(&self.map, at);
        Ok(old)
    }
}

impl Terrain for Level {
    #[inline]
    fn is_surely_open(&self, tiles: runegrid_core::Rect) -> bool {
        self.ground.footings.is_surely_open(tiles)
    }

    #[inline]
    fn footing(&self, tile: Point) -> Footing {
        if self.ground.bounds.columns().contains(&tile.x) {
            self.ground.footings.get(tile)
        } else {
            Footing::BLOCK
        }
    }
}
