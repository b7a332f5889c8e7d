//! The tiles that bodies stand on and bump into.

use runegrid_core::{Bounds, Point, Vec2};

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
}

impl Footing {
    /// A whole solid tile.
    pub const BLOCK: Self = Self::Solid(Bounds::UNIT);
}

/// A world of tiles, as physics sees it. A closure from a tile to its [`Footing`] is one.
pub trait Terrain {
    /// What is at `tile`.
    fn footing(&self, tile: Point) -> Footing;

    /// Whether `bounds` reach into anything solid.
    fn blocks(&self, bounds: Bounds) -> bool {
        let inner = bounds.grown(Vec2::splat(-SKIN));
        inner.covered().points().any(|tile| match self.footing(tile) {
            Footing::Solid(shape) => shape.moved(tile.to_vec2()).overlaps(inner),
            Footing::Open | Footing::Platform(_) => false,
        })
    }
}

impl<F: Fn(Point) -> Footing> Terrain for F {
    fn footing(&self, tile: Point) -> Footing {
        self(tile)
    }
}
