//! How large a map may be. `docs/limits.md` states the same for map authors.

use runegrid_core::Size;

use crate::error::{Place, Result};
use crate::grid::MAX_SIDE;

pub(crate) const MAX_LAYER_TILES: u64 = 1 << 24;
/// The limit on a tile's width and height, in pixels.
pub(crate) const MAX_TILE_SIDE: i32 = 1 << 14;
/// The highest tile id. The top four bits hold a tile's flips.
pub(crate) const MAX_TILE_ID: u32 = (1 << 28) - 1;
pub(crate) const MAX_TILESETS: usize = 4096;
/// The limit on the levels of a world.
pub(crate) const MAX_LEVELS: usize = 1 << 16;
/// How far a level may be from the origin of its world, in pixels. Up to here, an `f32` holds every whole pixel.
pub(crate) const MAX_WORLD_PIXEL: i32 = 1 << 24;

/// A limit on a total, which all the files of one map count towards.
pub(crate) struct Budget {
    used: u64,
    limit: u64,
    /// What is counted, for an error.
    unit: &'static str,
}

impl Budget {
    pub(crate) fn tiles() -> Self {
        Self { used: 0, limit: 2 * MAX_LAYER_TILES, unit: "tiles in all its layers" }
    }

    pub(crate) fn pixels() -> Self {
        Self { used: 0, limit: 1 << 27, unit: "pixels in all its images" }
    }

    /// A file that is missing has no pixels, but takes time to look for.
    pub(crate) fn image_files() -> Self {
        Self { used: 0, limit: 1 << 16, unit: "image files" }
    }

    /// A file that cannot be decoded has no pixels either, but takes time to read.
    pub(crate) fn damaged_images() -> Self {
        Self { used: 0, limit: 1 << 28, unit: "bytes of images that cannot be decoded" }
    }

    pub(crate) fn bytes() -> Self {
        Self { used: 0, limit: 1 << 27, unit: "bytes of tilesets, templates and objects" }
    }

    pub(crate) fn used(&self) -> u64 {
        self.used
    }

    /// Adds `amount` to the total, and returns an error at `place` if that exceeds the limit.
    pub(crate) fn spend(&mut self, amount: u64, place: Place) -> Result<()> {
        self.used += amount;
        if self.used > self.limit {
            return Err(
                place.error(format!("this takes the map past the limit of {} {}", self.limit, self.unit))
            );
        }
        Ok(())
    }
}

/// Checks the size in tiles that a file claims at `place` for `what`: the map, or a layer.
pub(crate) fn check_size(place: Place, what: &str, size: Size) -> Result<()> {
    if size.width.max(size.height) > MAX_SIDE || size.area() > MAX_LAYER_TILES {
        let limit = format!("{MAX_SIDE} a side and {MAX_LAYER_TILES} in all");
        return Err(place.error(format!("the {what} claims {size} tiles, and the limit is {limit}")));
    }
    Ok(())
}
