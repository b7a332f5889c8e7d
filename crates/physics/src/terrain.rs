//! The tiles that bodies stand on and bump into.

use runegrid_core::{Bounds, Point, Rect, Vec2};

/// Overlaps thinner than this are rounding error. Without it a body would catch on the seams of a flat floor.
pub(crate) const SKIN: f32 = 1.0 / 128.0;

/// What one tile does to a body. Its bounds are within the tile, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Footing {
    /// Nothing.
    #[default]
    Open,
    /// Stops it from every side.
    Solid(Bounds),
    /// Stops it only when it comes down from above.
    Platform(Bounds),
    /// Solid from its bottom up to a straight line, which is walked on.
    Slope {
        /// How high that is at the left edge, from 0 to 1.
        left: f32,
        /// How high it is at the right edge.
        right: f32,
    },
    /// Can be climbed. The top of a ladder is a platform.
    Ladder {
        /// Whether this tile's top is a platform even though the ladder goes on.
        landing: bool,
    },
}

impl Footing {
    /// A whole solid tile.
    pub const BLOCK: Self = Self::Solid(Bounds::UNIT);
    /// A piece of a ladder.
    pub const LADDER: Self = Self::Ladder { landing: false };
}

/// How far below its tile's top the highest point of a slope is, between two places across the tile.
pub(crate) fn slope_top([left, right]: [f32; 2], from: f32, to: f32) -> f32 {
    1.0 - (left + (right - left) * if right > left { to } else { from }.clamp(0.0, 1.0))
}

/// A world of tiles, as physics sees it. A closure from a tile to its [`Footing`] is one.
pub trait Terrain {
    /// What is at `tile`.
    fn footing(&self, tile: Point) -> Footing;

    /// Whether all of `tiles` are surely open. It is only a short cut, so no is always a right answer.
    #[expect(unused_variables, reason = "the name is for the docs")]
    fn is_surely_open(&self, tiles: Rect) -> bool {
        false
    }

    /// Whether `bounds` reach into anything solid.
    #[inline]
    fn blocks(&self, bounds: Bounds) -> bool {
        let inner = bounds.grown(Vec2::splat(-SKIN));
        let tiles = inner.covered();
        !self.is_surely_open(tiles)
            && tiles.rows().any(|y| {
                tiles.columns().any(|x| {
                    let tile = Point::new(x, y);
                    let own = || inner.moved(-tile.to_vec2());
                    match self.footing(tile) {
                        Footing::Solid(shape) => shape.overlaps(own()),
                        Footing::Slope { left, right } => {
                            own().max.y > slope_top([left, right], own().min.x, own().max.x)
                        }
                        Footing::Open | Footing::Platform(_) | Footing::Ladder { .. } => false,
                    }
                })
            })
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
