//! A frame's layers to one grid, as a terminal shows them.

use std::collections::HashMap;

use runegrid_core::{Cell, Color, ColorDepth, Glyph, Rect, Revision, Size, Surface};

use crate::fit::SpriteFitter;
use crate::frame::{Content, Frame, Layer, LayerId, Placement};
use crate::glyph_mode::GlyphMode;

/// Blends a frame into one grid of opaque cells. It keeps the result, and redoes only the rows that changed.
#[derive(Debug, Default)]
pub struct Flattener {
    flat: Surface,
    look: Option<(GlyphMode, ColorDepth)>,
    /// The layers of the last frame, in order.
    seen: Vec<Seen>,
    /// Sprite layers as cells, with the revision that they show.
    fitted: HashMap<LayerId, (u64, Surface)>,
    fitter: SpriteFitter,
    /// When the top layer was last found to be opaque throughout.
    opaque_at: Revision,
    stale_rows: Vec<bool>,
    row: Vec<Cell>,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    id: LayerId,
    placement: Placement,
    covers: Rect,
    revision: Revision,
}

impl Flattener {
    /// The cells that a screen of `size` shows for `frame`.
    pub fn flatten<'a>(&'a mut self, frame: &'a Frame, size: Size, colors: ColorDepth) -> &'a Surface {
        if let Some(cells) = self.opaque_top(frame, size) {
            return cells;
        }
        if self.flat.size() != size || self.look != Some((frame.sprite_glyphs, colors)) {
            self.flat = Surface::new(size);
            self.look = Some((frame.sprite_glyphs, colors));
            self.fitted.clear();
            self.stale_rows = vec![true; self.flat.height() as usize];
            self.row = vec![Cell::BLANK; self.flat.width() as usize];
        }
        self.fit_sprites(frame, colors);
        self.find_stale_rows(frame);
        for y in 0..self.flat.height() {
            if std::mem::take(&mut self.stale_rows[y as usize]) {
                self.flatten_row(frame, y);
            }
        }
        &self.flat
    }

    /// The top layer, if it hides everything else. Many games paint just one, and then there is nothing to do.
    fn opaque_top<'a>(&mut self, frame: &'a Frame, size: Size) -> Option<&'a Surface> {
        let (top, since) = (frame.layers().last()?, std::mem::take(&mut self.opaque_at));
        let Content::Cells(cells) = top.content() else { return None };
        let fills_screen =
            cells.size() == size && frame.size == size && top.placement() == Placement::default();
        (fills_screen && cells.changed_rows(since).all(|y| Cell::all_opaque(cells.row(y)))).then(|| {
            self.opaque_at = cells.revision();
            cells
        })
    }

    fn fit_sprites(&mut self, frame: &Frame, colors: ColorDepth) {
        self.fitted.retain(|id, _| frame.layers().iter().any(|layer| layer.id() == *id));
        for layer in frame.layers() {
            let Content::Sprites(sprites) = layer.content() else { continue };
            let (revision, cells) = self.fitted.entry(layer.id()).or_default();
            if *revision != layer.revision() || cells.size() != frame.size {
                *revision = layer.revision();
                cells.resize(frame.size);
                self.fitter.fit(sprites, (frame.sprite_glyphs, colors), cells);
            }
        }
    }

    fn find_stale_rows(&mut self, frame: &Frame) {
        let screen = self.flat.area().intersection(frame.size.into());
        let mut mark = |area: Rect| {
            area.intersection(self.flat.area()).rows().for_each(|y| self.stale_rows[y as usize] = true);
        };
        for (index, layer) in frame.layers().iter().enumerate() {
            let (cells, placement) = (cells_of(layer, &self.fitted), layer.placement());
            let covers = cells
                .area()
                .moved(placement.position)
                .intersection(screen)
                .intersection(placement.clip.unwrap_or(screen));
            let now = Seen { id: layer.id(), placement, covers, revision: cells.revision() };
            match self.seen.get_mut(index).map(|seen| std::mem::replace(seen, now)) {
                Some(before)
                    if (before.id, before.placement, before.covers) == (now.id, placement, covers) =>
                {
                    for y in cells.changed_rows(before.revision) {
                        mark(
                            Rect::new(0, y, cells.width(), 1).moved(placement.position).intersection(covers),
                        );
                    }
                }
                Some(before) => [before.covers, covers].into_iter().for_each(&mut mark),
                None => {
                    self.seen.push(now);
                    mark(covers);
                }
            }
        }
        self.seen.drain(frame.layers().len()..).for_each(|gone| mark(gone.covers));
    }

    fn flatten_row(&mut self, frame: &Frame, y: i32) {
        self.row.fill(Cell::BLANK);
        for (layer, &Seen { covers, placement: Placement { position, tint, opacity, .. }, .. }) in
            frame.layers().iter().zip(&self.seen)
        {
            if covers.is_empty() || !covers.rows().contains(&y) {
                continue;
            }
            let row = cells_of(layer, &self.fitted).row(y - position.y);
            let run = &row[(covers.x - position.x) as usize..][..covers.width as usize];
            let below = &mut self.row[covers.x as usize..][..run.len()];
            let pairs = below.iter_mut().zip(run);
            if tint == Color::TRANSPARENT && opacity >= 1.0 {
                pairs.for_each(|(below, above)| *below = above.over(*below));
            } else {
                pairs.for_each(|(below, above)| *below = above.tinted(tint).faded_over(*below, opacity));
            }
            // Halves cut off by the layer's clip must not pair up with halves beneath.
            if run[0].glyph == Glyph::TAIL {
                below[0].glyph = Glyph::SPACE;
            }
            if run[run.len() - 1].glyph.is_wide() {
                below[run.len() - 1].glyph = Glyph::SPACE;
            }
        }
        self.flat.set_row((0, y), &self.row);
    }
}

fn cells_of<'a>(layer: &'a Layer, fitted: &'a HashMap<LayerId, (u64, Surface)>) -> &'a Surface {
    match layer.content() {
        Content::Cells(cells) => cells,
        Content::Sprites(_) => &fitted[&layer.id()].1,
    }
}
