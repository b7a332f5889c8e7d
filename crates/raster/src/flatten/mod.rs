//! Blending a frame's layers into the one grid that a terminal shows.

mod damage;
mod placed;

use std::ops::Range;

use foldhash::HashMap;
use runegrid_core::{Cell, ColorDepth, Glyph, Revision, Size, Surface};

use crate::frame::{Content, Frame, Layer, LayerId, Placement};
use crate::glyph_mode::GlyphMode;
use crate::sprite_fitter::{FittedSprites, SpriteFitter};
use damage::Damage;
use placed::{PlacedLayer, blank_cut_halves};

/// Blends the layers of a [`Frame`] into one grid of opaque cells, for a host that has no pixels.
///
/// Keep one from frame to frame: it holds the last result, and redoes only the parts that have changed.
///
/// ```
/// use runegrid::host::{Frame, LayerId, Placement};
/// use runegrid::prelude::*;
/// use runegrid::raster::Flattener;
///
/// let ground = Surface::from_text("....");
/// let hero = Surface::from_text("@");
/// let hero_placement = Placement { position: Point::new(2, 0), ..Placement::default() };
///
/// let mut frame = Frame::default();
/// frame.begin(ground.size());
/// frame.add_cells(LayerId { group: 0, index: 0 }, Placement::default(), &ground, ground.area());
/// frame.add_cells(LayerId { group: 0, index: 1 }, hero_placement, &hero, hero.area());
///
/// let mut flattener = Flattener::default();
/// let cells = flattener.flatten(&frame, frame.size, ColorDepth::TrueColor);
/// assert_eq!(cells.text_rows(), ["..@."]);
/// ```
#[derive(Debug, Default)]
#[doc(alias = "compositor")]
pub struct Flattener {
    flat: Surface,
    /// The settings that `flat` and `fitted` were made for.
    settings: Option<Settings>,
    /// The layers of the last frame, in order.
    layers: Vec<PlacedLayer>,
    fitted: HashMap<LayerId, FittedSprites>,
    fitter: SpriteFitter,
    /// The revision at which the top layer was last found to be opaque throughout.
    opaque_revision: Revision,
    /// The parts of `flat` that must be redone.
    damage: Damage,
    scratch_row: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Settings {
    sprite_glyphs: GlyphMode,
    colors: ColorDepth,
}

impl Flattener {
    /// The cells that a screen of `size` shows for `frame`. Sprites are fitted to suit `colors`.
    pub fn flatten<'a>(&'a mut self, frame: &'a Frame, size: Size, colors: ColorDepth) -> &'a Surface {
        if let Some(cells) = self.opaque_top_layer(frame, size) {
            return cells;
        }

        let settings = Settings { sprite_glyphs: frame.sprite_glyphs, colors };
        if self.flat.size() != size || self.settings != Some(settings) {
            self.reset(size, settings);
        }
        self.fit_sprites(frame, colors);
        self.place_layers(frame);
        for y in 0..self.flat.height() {
            self.flatten_row(frame, y);
        }
        &self.flat
    }

    /// The top layer, if it hides everything else. Many games paint just one layer, and then there is nothing to blend.
    fn opaque_top_layer<'a>(&mut self, frame: &'a Frame, size: Size) -> Option<&'a Surface> {
        let top = frame.layers().last()?;
        // The revision is stored again only if the layer is opaque. Otherwise the next frame checks every row.
        let checked_revision = std::mem::take(&mut self.opaque_revision);
        let Content::Cells(cells) = top.content() else { return None };

        let fills_screen =
            cells.size() == size && frame.size == size && top.placement() == Placement::default();
        if !fills_screen || !cells.changed_rows(checked_revision).all(|y| Cell::all_opaque(cells.row(y))) {
            return None;
        }
        self.opaque_revision = cells.revision();
        Some(cells)
    }

    fn reset(&mut self, size: Size, settings: Settings) {
        self.flat = Surface::new(size);
        self.settings = Some(settings);
        self.fitted.clear();
        self.damage = Damage::everywhere(self.flat.size());
        self.scratch_row = vec![Cell::BLANK; self.flat.width() as usize];
    }

    fn fit_sprites(&mut self, frame: &Frame, colors: ColorDepth) {
        self.fitted.retain(|&id, _| frame.layers().iter().any(|layer| layer.id() == id));
        for layer in frame.layers() {
            let Content::Sprites(sprites) = layer.content() else { continue };
            let fitted = self.fitted.entry(layer.id()).or_default();
            self.fitter.fit(sprites, layer.revision(), frame, colors, fitted);
        }
    }

    /// Finds the damage, by comparing each layer with the layer that had its index in the last frame.
    fn place_layers(&mut self, frame: &Frame) {
        let screen = self.flat.area().intersection(frame.size.into());
        for (index, layer) in frame.layers().iter().enumerate() {
            if index == self.layers.len() {
                self.layers.push(PlacedLayer::new(layer.id()));
            }
            self.layers[index].update(layer, cells_of(layer, &self.fitted), screen, &mut self.damage);
        }
        for removed in self.layers.drain(frame.layers().len()..) {
            removed.add_drawn_cells(&mut self.damage);
        }
    }

    fn flatten_row(&mut self, frame: &Frame, y: i32) {
        while let Some(mut columns) = self.damage.take_run(y) {
            // The two halves of a wide glyph must be flattened together.
            if self.cuts_wide_glyph(frame, y, &columns) {
                columns = 0..self.flat.width();
                self.damage.clear_row(y);
            }
            self.flatten_run(frame, y, &columns);
        }
    }

    /// Whether a wide glyph lies across either end of `columns`, in the last result or in any layer.
    fn cuts_wide_glyph(&self, frame: &Frame, y: i32, columns: &Range<i32>) -> bool {
        if columns.len() == self.flat.width() as usize {
            return false;
        }
        [columns.start, columns.end].into_iter().any(|x| {
            let was_tail = self.flat.get((x, y)).is_some_and(|cell| cell.glyph == Glyph::TAIL);
            let mut layers = frame.layers().iter().zip(&self.layers);
            was_tail || layers.any(|(layer, placed)| placed.has_tail_at(cells_of(layer, &self.fitted), x, y))
        })
    }

    fn flatten_run(&mut self, frame: &Frame, y: i32, columns: &Range<i32>) {
        let blended = &mut self.scratch_row[..columns.len()];
        let mut first_blended = 0;
        match self.layers.iter().rposition(|placed| placed.replaces(y, columns)) {
            Some(index) => {
                let cells = cells_of(&frame.layers()[index], &self.fitted);
                let base = self.layers[index].run(cells, y, columns.clone());
                first_blended = index + 1;
                let mut above = self.layers[first_blended..].iter();
                if above.all(|placed| placed.drawn_among(y, columns).is_empty()) {
                    self.flat.set_row((columns.start, y), base);
                    return;
                }
                blended.copy_from_slice(base);
                blank_cut_halves(base, blended);
            }
            None => blended.fill(Cell::BLANK),
        }

        for (layer, placed) in frame.layers().iter().zip(&self.layers).skip(first_blended) {
            let drawn = placed.drawn_among(y, columns);
            if !drawn.is_empty() {
                let below = &mut blended[(drawn.start - columns.start) as usize..][..drawn.len()];
                placed.blend(placed.run(cells_of(layer, &self.fitted), y, drawn), below);
            }
        }
        self.flat.set_row((columns.start, y), blended);
    }
}

fn cells_of<'a>(layer: &'a Layer, fitted: &'a HashMap<LayerId, FittedSprites>) -> &'a Surface {
    match layer.content() {
        Content::Cells(cells) => cells,
        Content::Sprites(_) => fitted[&layer.id()].cells(),
    }
}
