//! A copy of the screen in the colours and characters that the terminal can show. Cells are adapted before they are compared,
//! so a change that the terminal cannot show sends nothing.

use runegrid_core::{Cell, ColorDepth, Revision, Surface};

use super::linux_console::for_linux_console;
use super::narrow::narrow_cell;
use super::palette::reduce_cell;
use super::quirks::Quirks;

#[derive(Debug)]
pub(super) struct Adapter {
    depth: ColorDepth,
    adapted: Surface,
    /// The revision of the cells that `adapted` was made from.
    last_revision: Revision,
    /// Scratch space, kept so that frames do not allocate.
    row: Vec<Cell>,
}

impl Adapter {
    pub(super) fn new(depth: ColorDepth) -> Self {
        Self { depth, adapted: Surface::default(), last_revision: Revision::default(), row: Vec::new() }
    }

    /// Makes the next call adapt every row, as it must if the quirks have changed.
    pub(super) fn invalidate(&mut self) {
        self.last_revision = Revision::default();
    }

    pub(super) fn adapt<'a>(&'a mut self, cells: &'a Surface, quirks: Quirks) -> &'a Surface {
        if self.depth == ColorDepth::TrueColor && !quirks.has_wide_ambiguous {
            return cells;
        }
        self.adapted.resize(cells.size());
        for y in cells.changed_rows(self.last_revision) {
            self.adapt_row(cells.row(y), quirks);
            self.adapted.set_row((0, y), &self.row);
        }
        self.last_revision = cells.revision();
        &self.adapted
    }

    fn adapt_row(&mut self, cells: &[Cell], quirks: Quirks) {
        let depth = self.depth;
        self.row.clear();
        if quirks.has_wide_ambiguous {
            for cell in cells {
                // Blocks are mixed before their colours are reduced, while those are still exact.
                let narrow = narrow_cell(cell.undecorated(), depth);
                self.row.push(if depth == ColorDepth::TrueColor {
                    narrow
                } else {
                    reduce_cell(narrow, depth)
                });
            }
        } else {
            self.row.extend(cells.iter().map(|&cell| reduce_cell(cell.undecorated(), depth)));
        }

        if quirks.is_linux_console && depth == ColorDepth::Palette16 {
            for cell in &mut self.row {
                *cell = for_linux_console(*cell);
            }
        }
    }
}
