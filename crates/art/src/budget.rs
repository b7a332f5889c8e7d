//! Counting the cells of a file against the limit.

use runegrid_core::Size;

use crate::error::ArtErrorKind;
use crate::limits::MAX_CELLS;

/// The minimum cost of a layer in cells, so that a file cannot have millions of tiny layers.
const MIN_LAYER_COST: u64 = 256;
const MAX_SIDE: i32 = u16::MAX as i32;

/// The cells that one file may still have.
pub(crate) struct CellBudget {
    remaining: u64,
}

impl CellBudget {
    pub(crate) fn new() -> Self {
        Self { remaining: MAX_CELLS }
    }

    /// Refuses the `size` of a file's only layer if it is empty or too large.
    pub(crate) fn check(size: Size) -> Result<(), ArtErrorKind> {
        Self::new().spend(size)
    }

    /// Counts a layer of `size`, or refuses it if it is empty or too large.
    pub(crate) fn spend(&mut self, size: Size) -> Result<(), ArtErrorKind> {
        if size.width < 1 || size.height < 1 {
            return Err(ArtErrorKind::Other(format!("it is {size} cells, and each side must be at least 1")));
        }
        let cost = size.area().max(MIN_LAYER_COST);
        if cost > self.remaining || size.width > MAX_SIDE || size.height > MAX_SIDE {
            return Err(ArtErrorKind::TooLarge(size));
        }
        self.remaining -= cost;
        Ok(())
    }
}
