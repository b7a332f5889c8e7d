//! Blending a frame's layers into the one grid that a terminal shows.

use std::collections::HashMap;

use runegrid_core::{Cell, Color, ColorDepth, Glyph, Rect, Revision, Size, Surface};

use crate::frame::{Content, Frame, Layer, LayerId, Placement};
use crate::glyph_mode::GlyphMode;
use crate::sprite_fitter::SpriteFitter;

/// Blends the layers of a [`Frame`] into one grid of opaque cells, for a host that has no pixels.
///
/// Keep one from frame to frame: it holds the last result, and redoes only the rows that have changed.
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
    layers: Vec<LayerState>,
    fitted: HashMap<LayerId, FittedSprites>,
    fitter: SpriteFitter,
    /// The revision at which the top layer was last found to be opaque throughout.
    opaque_revision: Revision,
    /// For each row of `flat`, whether it must be redone.
    dirty_rows: Vec<bool>,
    scratch_row: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Settings {
    sprite_glyphs: GlyphMode,
    colors: ColorDepth,
}

/// A layer as it was when it was last flattened.
#[derive(Clone, Copy, Debug)]
struct LayerState {
    id: LayerId,
    placement: Placement,
    /// The cells of the screen that the layer covers.
    covered: Rect,
    revision: Revision,
}

/// A layer of sprites, as cells.
#[derive(Debug, Default)]
struct FittedSprites {
    /// The revision of the layer that the cells show.
    revision: u64,
    cells: Surface,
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
        self.mark_dirty_rows(frame);
        for y in 0..self.flat.height() {
            if self.dirty_rows[y as usize] {
                self.dirty_rows[y as usize] = false;
                self.flatten_row(frame, y);
            }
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
        self.dirty_rows = vec![true; self.flat.height() as usize];
        self.scratch_row = vec![Cell::BLANK; self.flat.width() as usize];
    }

    fn fit_sprites(&mut self, frame: &Frame, colors: ColorDepth) {
        self.fitted.retain(|&id, _| frame.layers().iter().any(|layer| layer.id() == id));
        for layer in frame.layers() {
            let Content::Sprites(sprites) = layer.content() else { continue };
            let fitted = self.fitted.entry(layer.id()).or_default();
            if fitted.revision != layer.revision() || fitted.cells.size() != frame.size {
                fitted.revision = layer.revision();
                fitted.cells.resize(frame.size);
                self.fitter.fit(sprites, frame.sprite_glyphs, colors, &mut fitted.cells);
            }
        }
    }

    /// Marks the rows to redo, by comparing each layer with the layer that had its index in the last frame.
    fn mark_dirty_rows(&mut self, frame: &Frame) {
        let flat_area = self.flat.area();
        let screen = flat_area.intersection(frame.size.into());
        let mut mark_dirty = |area: Rect| {
            for y in area.intersection(flat_area).rows() {
                self.dirty_rows[y as usize] = true;
            }
        };

        for (index, layer) in frame.layers().iter().enumerate() {
            let cells = cells_of(layer, &self.fitted);
            let placement = layer.placement();
            let clip = placement.clip.unwrap_or(screen);
            let covered = cells.area().moved(placement.position).intersection(screen).intersection(clip);
            let new = LayerState { id: layer.id(), placement, covered, revision: cells.revision() };

            let Some(old) = self.layers.get_mut(index) else {
                mark_dirty(covered);
                self.layers.push(new);
                continue;
            };
            if old.id == new.id && old.placement == placement && old.covered == covered {
                for y in cells.changed_rows(old.revision) {
                    let row = Rect::new(0, y, cells.width(), 1).moved(placement.position);
                    mark_dirty(row.intersection(covered));
                }
            } else {
                mark_dirty(old.covered);
                mark_dirty(covered);
            }
            *old = new;
        }

        for removed in self.layers.drain(frame.layers().len()..) {
            mark_dirty(removed.covered);
        }
    }

    fn flatten_row(&mut self, frame: &Frame, y: i32) {
        self.scratch_row.fill(Cell::BLANK);
        for (layer, state) in frame.layers().iter().zip(&self.layers) {
            let LayerState { covered, placement, .. } = state;
            if covered.is_empty() || !covered.rows().contains(&y) {
                continue;
            }
            let width = covered.width as usize;
            let row = cells_of(layer, &self.fitted).row(y - placement.position.y);
            let above = &row[(covered.x - placement.position.x) as usize..][..width];
            let below = &mut self.scratch_row[covered.x as usize..][..width];
            blend_run(above, below, placement.tint, placement.opacity);
        }
        self.flat.set_row((0, y), &self.scratch_row);
    }
}

/// Lays the cells `above` over those `below`. The two are equally long, and not empty.
#[inline]
fn blend_run(above: &[Cell], below: &mut [Cell], tint: Color, opacity: f32) {
    if tint == Color::TRANSPARENT && opacity >= 1.0 {
        for (below, above) in below.iter_mut().zip(above) {
            *below = above.over(*below);
        }
    } else {
        for (below, above) in below.iter_mut().zip(above) {
            *below = above.tinted(tint).faded_over(*below, opacity);
        }
    }

    // Half of a wide glyph that the layer's clip has cut must not pair up with a half beneath.
    let last = above.len() - 1;
    if above[0].glyph == Glyph::TAIL {
        below[0].glyph = Glyph::SPACE;
    }
    if above[last].glyph.is_wide() {
        below[last].glyph = Glyph::SPACE;
    }
}

fn cells_of<'a>(layer: &'a Layer, fitted: &'a HashMap<LayerId, FittedSprites>) -> &'a Surface {
    match layer.content() {
        Content::Cells(cells) => cells,
        Content::Sprites(_) => &fitted[&layer.id()].cells,
    }
}
