//! A map as a platformer sees it: what is solid, and where the player starts.

mod conventions;
mod entities;
mod error;
mod footings;
mod ground;
mod guess;
mod marker;
mod marks;
mod names;
mod placement;
mod polygon;
mod rules;
mod shapes;
mod sketch;
mod slope;
mod spawn;
mod things;
mod unmarked;

use std::panic::Location;

use runegrid_core::{Bounds, Point, Rect, Vec2, mistakes, vec2};
use runegrid_physics::{Footing, Terrain};

use crate::edit::EditError;
use crate::grid::Tile;
use crate::layer::MapLayer;
use crate::map::{Map, Orientation};
pub use conventions::Role;
pub use error::{LevelError, SpawnError};
use ground::Ground;
use marker::Marker;
use marks::TileMarks;
use rules::{LayerRule, Plan};

/// A [`Map`] with its ground and starting place worked out, ready to be played as a platformer.
///
/// What the map marks as solid is the ground. Where it marks nothing, the ground is found from the names of layers, the shapes of
/// tiles, and what things stand on. The manual's page on levels gives the rules. A level is a [`Terrain`], with walls at the map's left and right edges, and no floor or
/// ceiling: a body that falls off the bottom falls for ever, so compare it with [`bounds`](Self::bounds).
///
/// The usual order is [`new`](Self::new), [`populate`](Self::populate) for the coins and enemies, a player at
/// [`spawn`](Self::spawn), and then `platforming::install`, which moves the level into `cx.resources`. Hazards and goals do nothing
/// by themselves: ask [`touches`](Self::touches). A level needs the `tiles` feature of `runegrid`.
///
/// ```
/// use runegrid::prelude::*;
///
/// let legend = [
///     Legend::tile('#', "solid", Color::GREEN),
///     Legend::tile('^', "hazard", Color::RED),
///     Legend::object('@', "player"),
/// ];
/// let text = "
///      @^
///     ####
/// ";
/// let level = Level::new(Map::from_text(text, legend))?;
/// assert_eq!(level.spawn(), vec2(1.5, 1.0));
///
/// let mut hero = Body::new(level.spawn(), vec2(0.7, 0.9));
/// assert!(!level.touches(hero.bounds(), Role::Hazard));
/// hero.position.x += 1.0;
/// assert!(level.touches(hero.bounds(), Role::Hazard));
/// # Ok::<(), runegrid::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    map: Map,
    ground: Ground,
    spawn: Vec2,
    marks_spawn: bool,
    ground_is_guessed: bool,
}

impl Level {
    /// Makes a level of `map`, finding its ground and its start. If nothing marks or names the ground, the likeliest layer is
    /// taken, and [`ground_is_guessed`](Self::ground_is_guessed) says so. A debug build also reports it.
    ///
    /// # Errors
    ///
    /// - [`LevelError::Orientation`] if the map is not orthogonal.
    /// - [`LevelError::NothingSolid`] if no layer holds anything that could be ground.
    /// - [`LevelError::TooManySolids`] if its solid objects cover more than 2^21 tiles.
    /// - [`LevelError::NowhereToStand`] if no ground has safe room above it.
    #[track_caller]
    pub fn new(map: Map) -> Result<Self, LevelError> {
        let level = Self::build(map, &[])?;
        if level.ground_is_guessed {
            let mistake = format!("nothing names the level's ground, which is {}", level.ground_rule());
            mistakes::report_about(&mistake, Location::caller(), &mistake);
        }
        Ok(level)
    }

    /// Makes a level of `map` with the named layers or groups as its ground, whatever the map says. The case of a name does not
    /// matter. With no names, this is the same as [`new`](Self::new), but reports no guess.
    ///
    /// # Errors
    ///
    /// [`LevelError::NoSuchLayer`] if the map has no layer of one of the names, [`LevelError::EmptyLayers`] if those layers
    /// hold nothing to stand on, and otherwise the errors of [`new`](Self::new).
    pub fn with_solid_layers(map: Map, names: &[impl AsRef<str>]) -> Result<Self, LevelError> {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        Self::build(map, &names)
    }

    /// Makes a level of `map` in which nothing is solid, for a part of a world that the player only falls or leaps through.
    /// Its [`spawn`](Self::spawn) is the middle of its top edge.
    ///
    /// # Errors
    ///
    /// [`LevelError::Orientation`] if the map is not orthogonal, and [`LevelError::TooManySolids`] for too many ladders.
    pub fn without_ground(map: Map) -> Result<Self, LevelError> {
        check_orientation(&map)?;
        let ground = Ground::gather(&map, TileMarks::read(&map), &vec![LayerRule::Never; map.layers.len()])?;
        let edges = Bounds::from(ground.bounds);
        let spawn = vec2(edges.center().x, edges.min.y);
        Ok(Self { map, ground, spawn, marks_spawn: false, ground_is_guessed: false })
    }

    fn build(mut map: Map, solid_layers: &[&str]) -> Result<Self, LevelError> {
        check_orientation(&map)?;
        let marks = TileMarks::read(&map);
        let marker = Marker::find(&map);
        let plan = if solid_layers.is_empty() {
            guess::likeliest_plan(&map, &marks, marker)
        } else {
            Plan::of_chosen_layers(&map, solid_layers)?
        };
        let ground = Ground::gather(&map, marks, &plan.rules)?;
        if ground.layers.is_empty() {
            return Err(plan.no_ground_error(&map));
        }
        if let Some(marker) = marker {
            marker.hide(&mut map);
        }

        let mut level = Self {
            map,
            ground,
            spawn: Vec2::ZERO,
            marks_spawn: marker.is_some(),
            ground_is_guessed: plan.is_guess,
        };
        level.spawn = spawn::standing_place(&level, marker).ok_or(LevelError::NowhereToStand)?;
        Ok(level)
    }

    /// The map that the level was made of. To change a tile of it, use [`set_tile`](Self::set_tile).
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Where the player's feet start, in tiles: on the ground, with room for a body up to one tile in size.
    #[doc(alias = "start", alias = "spawn_point")]
    pub fn spawn(&self) -> Vec2 {
        self.spawn
    }

    /// Whether an object of the map marks the start. Otherwise a place was chosen.
    // For `runegrid check`.
    #[doc(hidden)]
    pub fn marks_spawn(&self) -> bool {
        self.marks_spawn
    }

    /// The layers that had some of the ground when the level was made, bottom first.
    #[doc(alias = "solid_layers")]
    pub fn ground_layers(&self) -> impl Iterator<Item = &MapLayer> {
        self.ground.layers.iter().map(|&index| &self.map.layers[index])
    }

    /// Whether some of the [`ground_layers`](Self::ground_layers) are neither marked nor named as ground, and were taken only
    /// because they look like it.
    pub fn ground_is_guessed(&self) -> bool {
        self.ground_is_guessed
    }

    /// What was taken as the ground, in words for the map's author.
    // For `runegrid info`, `check` and `play`.
    #[doc(hidden)]
    pub fn ground_rule(&self) -> String {
        let mut names: Vec<_> = self.ground_layers().map(|layer| layer.name.clone()).collect();
        names.dedup();
        let guessed = if self.ground_is_guessed { "guessed to be " } else { "" };
        format!("{guessed}in {}", error::quoted_list(&names))
    }

    /// The edges of the level, in tiles.
    pub fn bounds(&self) -> Bounds {
        self.ground.bounds.into()
    }

    /// Whether `bounds` reach into a tile with this role, or into an object with this role. Only hazards and goals are found
    /// among the objects.
    pub fn touches(&self, bounds: Bounds, role: Role) -> bool {
        if self.ground.zones.iter().any(|zone| zone.role == role && zone.bounds.overlaps(bounds)) {
            return true;
        }
        for at in bounds.covered().intersection(self.ground.bounds).points() {
            for placed in self.ground.tiles_at(&self.map, at) {
                if placed.role == Some(role) && placed.shape.moved(at.to_vec2()).overlaps(bounds) {
                    return true;
                }
            }
        }
        false
    }

    /// Visits the tiles at a place, top first, each as the index of its layer, the tile, and its role.
    pub fn tiles_at(&self, at: impl Into<Point>) -> impl Iterator<Item = (usize, Tile, Option<Role>)> {
        let top_first = self.ground.tiles_at(&self.map, at.into()).rev();
        top_first.map(|placed| (placed.layer, placed.tile, placed.role))
    }

    /// Sets the tile at `at` in the layer with this index, and returns the old tile. A `tile` of `None` clears the place. Bodies
    /// meet the change from their next step on.
    ///
    /// # Errors
    ///
    /// An [`EditError`] if no tileset has `tile`, if there is no tile layer with this index, or if `at` is outside the map.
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

fn check_orientation(map: &Map) -> Result<(), LevelError> {
    if map.orientation == Orientation::Orthogonal {
        Ok(())
    } else {
        Err(LevelError::Orientation(map.orientation))
    }
}

impl Terrain for Level {
    #[inline]
    fn is_surely_open(&self, tiles: Rect) -> bool {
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
