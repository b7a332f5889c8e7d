//! The tiles that bodies stand on and bump into.

use runegrid_core::{Bounds, Point, Rect, Vec2};

/// Overlaps thinner than this are rounding error. Without this tolerance a body would catch on the seams of a flat floor.
pub(crate) const SKIN: f32 = 1.0 / 128.0;

/// What one tile does to a body: its collision shape. Bounds are within the tile, from 0 to 1.
#[doc(alias = "TileShape", alias = "TileCollider")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Footing {
    /// The tile does nothing.
    #[default]
    Open,
    /// A box that stops a body from every side.
    Solid(Bounds),
    /// A one-way box, which stops a body only when it comes down from above.
    Platform(Bounds),
    /// Ground that is solid from the tile's bottom up to a straight line, which is walked on.
    Slope {
        /// How high the line is at the tile's left edge, from 0 to 1.
        left: f32,
        /// How high the line is at the tile's right edge, from 0 to 1.
        right: f32,
    },
    /// A tile that can be climbed. The top of a ladder is a one-way platform.
    Ladder {
        /// Whether this tile's top is a platform even though the ladder goes on above it.
        landing: bool,
    },
}

impl Footing {
    /// A whole solid tile.
    pub const BLOCK: Self = Self::Solid(Bounds::UNIT);
    /// A piece of a ladder, with no landing.
    pub const LADDER: Self = Self::Ladder { landing: false };
}

/// The heights of a [`Footing::Slope`].
#[derive(Clone, Copy)]
pub(crate) struct Slope {
    pub(crate) left: f32,
    pub(crate) right: f32,
}

impl Slope {
    /// The y of the surface at `x`. Both are measured from the tile's top-left corner.
    pub(crate) fn surface_at(self, x: f32) -> f32 {
        1.0 - (self.left + (self.right - self.left) * x.clamp(0.0, 1.0))
    }

    /// The y of the highest point of the surface under `bounds`, which is where that box would come to rest.
    pub(crate) fn surface_under(self, bounds: Bounds) -> f32 {
        let uphill_edge = if self.right > self.left { bounds.max.x } else { bounds.min.x };
        self.surface_at(uphill_edge)
    }
}

/// A world of tiles, as physics sees it.
///
/// A `Level` is a terrain, and so is any closure from a tile to its [`Footing`]. An implementation must also answer for tiles far
/// outside any map.
///
/// ```
/// use runegrid::physics::Footing;
/// use runegrid::prelude::*;
///
/// let floor = |tile: Point| if tile.y >= 5 { Footing::BLOCK } else { Footing::Open };
/// let standing = Body::new(vec2(0.5, 5.0), Vec2::ONE);
/// let sunk = Body::new(vec2(0.5, 5.5), Vec2::ONE);
/// assert!(!floor.blocks(standing.bounds()));
/// assert!(floor.blocks(sunk.bounds()));
/// ```
pub trait Terrain {
    /// What the tile at this place does to a body.
    fn footing(&self, tile: Point) -> Footing;

    /// Whether all of `tiles` are surely open. This is only an optimisation, so it is always correct to return `false`.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn is_surely_open(&self, tiles: Rect) -> bool {
        false
    }

    /// Whether `bounds` reach into a solid tile or a slope. Merely touching one does not count.
    #[inline]
    fn blocks(&self, bounds: Bounds) -> bool {
        let inner = bounds.grown(Vec2::splat(-SKIN));
        let tiles = inner.covered();
        if self.is_surely_open(tiles) {
            return false;
        }
        for y in tiles.rows() {
            for x in tiles.columns() {
                let tile = Point::new(x, y);
                let in_tile = inner.moved(-tile.to_vec2());
                let is_blocked = match self.footing(tile) {
                    Footing::Solid(shape) => shape.overlaps(in_tile),
                    Footing::Slope { left, right } => {
                        in_tile.max.y > Slope { left, right }.surface_under(in_tile)
                    }
                    Footing::Open | Footing::Platform(_) | Footing::Ladder { .. } => false,
                };
                if is_blocked {
                    return true;
                }
            }
        }
        false
    }

    /// Whether there is a ladder at `position`.
    fn has_ladder(&self, position: Vec2) -> bool {
        matches!(self.footing(Point::containing(position)), Footing::Ladder { .. })
    }
}

impl<F: Fn(Point) -> Footing> Terrain for F {
    fn footing(&self, tile: Point) -> Footing {
        self(tile)
    }
}

pub(crate) fn is_slope(terrain: &impl Terrain, tile: Point) -> bool {
    matches!(terrain.footing(tile), Footing::Slope { .. })
}
