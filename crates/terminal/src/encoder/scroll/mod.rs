//! Finding content that has only moved, so that the terminal can move it too.
//!
//! Nothing is assumed about where or how far. A few short runs of changed cells, the anchors, are looked for
//! nearby in what the terminal shows. Each offset found is then weighed cell by cell, and used only over the span
//! where it saves more than it spoils. Bands of rows scroll first; then each row slides by itself, which also
//! covers diagonal motion and parallax.
//!
//! An offset leads from where content is wanted to where the terminal shows it. So content with an offset to the right has
//! to move left.

mod anchor;
mod sideways;
mod vertical;

use runegrid_core::Surface;

use super::mirror::Mirror;
use super::output::Output;

/// A row with fewer stale cells is as cheap to paint as to move.
const BUSY_ROW_CELLS: usize = 16;

/// The second pass of a frame.
#[derive(Debug, Default)]
pub(super) struct Scroller {
    bands: vertical::BandScroller,
}

impl Scroller {
    pub(super) fn scroll(&mut self, mirror: &mut Mirror, wanted: &Surface, output: &mut Output) {
        self.bands.scroll(mirror, wanted, output);
        sideways::slide_rows(mirror, wanted, output);
    }
}
