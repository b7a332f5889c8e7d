//! How large a map may be. `docs/limits.md` states the same for map authors.

use runegrid_core::Size;

use super::error::Result;
use super::node::Node;
use crate::grid::MAX_SIDE;

const MAX_LAYER_TILES: u64 = 1 << 24;
/// The limit on tiles in all the layers together.
pub(super) const MAX_TILES: u64 = 2 * MAX_LAYER_TILES;
/// The limit on pixels in all the images together.
pub(super) const MAX_PIXELS: u64 = 1 << 27;
/// The limit on bytes in all the tilesets, templates, layers and objects together.
pub(super) const MAX_BYTES: u64 = 1 << 27;
/// The limit on a tile's width and height, in pixels.
pub(super) const MAX_TILE_SIDE: i32 = 1 << 14;

/// A limit on a total, which all the files of one map count towards.
pub(super) struct Budget {
    used: u64,
    limit: u64,
    /// What is counted, for an error.
    unit: &'static str,
}

impl Budget {
    pub(super) fn new(limit: u64, unit: &'static str) -> Self {
        Self { used: 0, limit, unit }
    }

    pub(super) fn used(&self) -> u64 {
        self.used
    }

    /// Adds `amount` to the total, and returns an error at `node` if that exceeds the limit.
    pub(super) fn spend(&mut self, amount: u64, node: &Node) -> Result<()> {
        self.used += amount;
        if self.used > self.limit {
            return Err(
                node.error(format!("this takes the map past the limit of {} {}", self.limit, self.unit))
            );
        }
        Ok(())
    }
}

/// Checks the size in tiles that `node` claims for `what`: the map, or a layer.
pub(super) fn check_size(node: &Node, what: &str, size: Size) -> Result<()> {
    if size.width.max(size.height) > MAX_SIDE || size.area() > MAX_LAYER_TILES {
        let limit = format!("{MAX_SIDE} a side and {MAX_LAYER_TILES} in all");
        return Err(node.error(format!("the {what} claims {size} tiles, and the limit is {limit}")));
    }
    Ok(())
}
