//! Finding content that has only moved, so that the terminal can move it too.
//!
//! Nothing is assumed about where or how far. A few short runs of changed cells, the anchors, are looked for
//! nearby in what the terminal shows. Each offset found is then weighed cell by cell, and used only over the span
//! where it saves more than it spoils. Bands of rows scroll first; then each row slides by itself, which also
//! covers diagonal motion and parallax.

mod sideways;
mod vertical;

use runegrid_core::{Cell, Surface};

use super::mask;
use super::mirror::Mirror;
use super::output::Output;

/// A row with fewer changed cells is as cheap to paint as to move.
const BUSY_ROW_CELLS: usize = 16;
const ANCHOR_CELLS: usize = 8;

/// Scratch space, kept so that frames do not allocate.
#[derive(Debug, Default)]
pub(super) struct Scroller {
    vertical: vertical::Scratch,
}

impl Scroller {
    pub(super) fn scroll(&mut self, mirror: &mut Mirror, wanted: &Surface, output: &mut Output) {
        vertical::scroll_bands(&mut self.vertical, mirror, wanted, output);
        sideways::slide_rows(mirror, wanted, output);
    }
}

/// A short run of wanted cells, at least one of which the terminal does not show yet.
#[derive(Clone, Copy)]
struct Anchor<'a> {
    x: usize,
    y: usize,
    cells: &'a [Cell; ANCHOR_CELLS],
}

impl<'a> Anchor<'a> {
    /// The anchor that lies `share.0 / share.1` of the way through the changed cells of a busy row.
    fn in_row(mirror: &Mirror, wanted: &'a Surface, y: usize, share: (usize, usize)) -> Option<Self> {
        let changed = mask::nth(mirror.mask(y), mirror.stale[y] * share.0 / share.1)?;
        let x = changed.saturating_sub(ANCHOR_CELLS / 2).min(mirror.width.checked_sub(ANCHOR_CELLS)?);
        Some(Self { x, y, cells: wanted.row(y as i32).get(x..)?.first_chunk()? })
    }

    /// Whether `shown`, which is as long, holds these cells.
    #[inline]
    fn matches(&self, shown: &[Cell]) -> bool {
        // The changed cell and the one before it rule out nearly every place.
        const MIDDLE: usize = ANCHOR_CELLS / 2;
        shown[MIDDLE] == self.cells[MIDDLE]
            && shown[MIDDLE - 1] == self.cells[MIDDLE - 1]
            && Cell::same_rows(shown, self.cells)
    }

    /// How far to the right these cells are found in `row`, at each place within `reach`.
    fn offsets_in(&self, row: &[Cell], reach: usize) -> impl Iterator<Item = isize> {
        let start = self.x.saturating_sub(reach);
        let places = row[start..row.len().min(self.x + reach + ANCHOR_CELLS)].windows(ANCHOR_CELLS);
        (start as isize - self.x as isize..)
            .zip(places)
            .filter(|(_, shown)| self.matches(shown))
            .map(|(right, _)| right)
    }
}

/// The wanted cells that would have a shown cell to come from, `right` columns away; and those shown cells.
fn overlap<'a>(wanted: &'a [Cell], shown: &'a [Cell], right: isize) -> (&'a [Cell], &'a [Cell]) {
    let (distance, kept) = (right.unsigned_abs(), wanted.len() - right.unsigned_abs());
    if right > 0 { (&wanted[..kept], &shown[distance..]) } else { (&wanted[distance..], &shown[..kept]) }
}
