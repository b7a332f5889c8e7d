//! One canvas for many layers.

use runegrid_core::{Canvas, Rect, Size, Sprite, Surface};
use runegrid_raster::{Frame, LayerId, Placement};

/// Where a painted layer goes in the frame.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) cells_id: LayerId,
    pub(super) sprites_id: LayerId,
    pub(super) placement: Placement,
    pub(super) size: Size,
}

/// A canvas for one layer after another. The frame copies the cells that changed, so no layer needs a canvas of its own.
#[derive(Default)]
pub(super) struct Scratch {
    cells: Surface,
    sprites: Vec<Sprite>,
    /// The size that was last drawn on, if any was.
    dirty: Option<Size>,
}

impl Scratch {
    pub(super) fn advance_effects(&mut self, seconds: f64) {
        self.cells.advance_effects(seconds);
    }

    /// Lets `paint` draw on a blank canvas, and adds a layer for the cells and one for the sprites, if it drew any.
    pub(super) fn add_layers(
        &mut self,
        frame: &mut Frame,
        target: Target,
        paint: impl FnOnce(&mut Canvas, &mut Vec<Sprite>),
    ) {
        let Target { cells_id, sprites_id, placement, size } = target;
        self.prepare(size);
        let cleared = self.cells.revision();
        paint(&mut self.cells.region(size), &mut self.sprites);
        self.cells.report_lost_effect("the canvas of `draw`");

        if !self.sprites.is_empty() {
            let clip = if size == frame.size { None } else { Some(Rect::at(placement.position, size)) };
            frame.add_sprites(sprites_id, Placement { clip, ..placement }, &self.sprites);
        }
        if self.cells.revision() != cleared {
            self.dirty = Some(size);
            frame.add_cells(cells_id, placement, &self.cells, size.into());
        }
    }

    /// Makes the canvas blank, and at least as large as `size`. It shrinks only if growing would exceed the limit on a
    /// surface's cells.
    fn prepare(&mut self, size: Size) {
        if let Some(dirty) = self.dirty.take() {
            self.cells.region(dirty).clear();
        }
        let grown = self.cells.area().union(size.into()).size();
        let fits = grown.area() <= Surface::MAX_CELLS as u64;
        self.cells.resize(if fits { grown } else { size });
        self.sprites.clear();
    }
}
