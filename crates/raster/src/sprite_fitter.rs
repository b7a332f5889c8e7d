//! Fitting sprites to cells, for a host that has no pixels.
//!
//! The sprites are painted on a picture, which a [`GlyphMode`] fits to cells. A sprite that is a glyph cannot
//! go through pixels, so those glyphs are kept on a surface of their own and laid over the result.

use runegrid_core::{Art, Cell, Color, ColorDepth, Picture, Rect, Size, Sprite, Surface};

use crate::glyph_mode::{FitBuffers, GlyphMode};
use crate::pixel::{HALF_OPAQUE, alpha};
use crate::sprite_painter::{SpritePainter, snap_to_pixels};

/// Turns layers of sprites into layers of cells, reusing its buffers.
#[derive(Debug, Default)]
pub(crate) struct SpriteFitter {
    painter: SpritePainter,
    picture: Picture,
    /// The glyphs of [`Art::Cell`] sprites that no later sprite has covered.
    glyphs: Surface,
    /// `picture` as cells.
    fitted: Surface,
    buffers: FitBuffers,
    row: Vec<Cell>,
}

impl SpriteFitter {
    /// Makes `cells` show `sprites`. It writes only the rows that differ.
    pub(crate) fn fit(
        &mut self,
        sprites: &[Sprite],
        mode: GlyphMode,
        colors: ColorDepth,
        cells: &mut Surface,
    ) {
        let resolution = mode.resolution();
        self.reset(cells.size(), resolution);
        self.paint(sprites, resolution);
        mode.fit_with(&self.picture, &mut self.fitted, colors, &mut self.buffers);

        let uses_shades = colors == ColorDepth::None && mode == GlyphMode::HalfBlocks;
        for y in 0..cells.height() {
            self.row.clear();
            self.row.extend_from_slice(self.fitted.row(y));
            for (x, (cell, glyph)) in self.row.iter_mut().zip(self.glyphs.row(y)).enumerate() {
                if !glyph.is_blank() {
                    let (top, bottom) = top_and_bottom(&self.picture, x as i32, y, resolution);
                    *cell = *glyph;
                    cell.background = top.mix(bottom, 0.5);
                } else if uses_shades {
                    let (top, bottom) = top_and_bottom(&self.picture, x as i32, y, resolution);
                    *cell = shade(top, bottom);
                }
            }
            if !Cell::same_rows(&self.row, cells.row(y)) {
                cells.set_row((0, y), &self.row);
            }
        }
    }

    /// Empties the buffers, and sizes them for a layer of `size` cells with `resolution` pixels in each.
    fn reset(&mut self, size: Size, resolution: Size) {
        let pixels = Size::new(size.width * resolution.width, size.height * resolution.height);
        if self.picture.size() != pixels || self.glyphs.size() != size {
            self.picture = Picture::new(pixels);
            self.glyphs = Surface::new(size);
            self.fitted = Surface::new(size);
        }
        self.picture.pixels_mut().fill([0; 4]);
        self.glyphs.clear();
    }

    fn paint(&mut self, sprites: &[Sprite], resolution: Size) {
        let empty_revision = self.glyphs.revision();
        for sprite in sprites {
            let has_glyphs = self.glyphs.revision() != empty_revision;
            self.painter.paint_and_report(&mut self.picture, sprite, resolution.to_vec2(), |pixel, color| {
                if has_glyphs && alpha(color) >= HALF_OPAQUE {
                    self.glyphs.set((pixel.x / resolution.width, pixel.y / resolution.height), Cell::EMPTY);
                }
            });
            if let Art::Cell(cell) = sprite.art
                && !cell.is_blank()
            {
                self.place_glyphs(sprite, cell);
            }
        }
    }

    /// Repeats the glyph of `cell` over the cells that `sprite` covers.
    fn place_glyphs(&mut self, sprite: &Sprite, cell: Cell) {
        let half_cells = snap_to_pixels(sprite.bounds.scaled(GlyphMode::HalfBlocks.resolution().to_vec2()));
        let rows = (half_cells.height / 2).max(1);
        // Counted from the bottom, so that a glyph stands on what its sprite stands on.
        let bottom = half_cells.bottom().div_euclid(2);
        let area = Rect::new(half_cells.x, bottom - rows, half_cells.width, rows);

        let mut color = cell.foreground;
        if sprite.tint != Color::WHITE {
            color = color.multiply(sprite.tint);
        }
        self.glyphs.fill(area, cell.glyph, color.on(Color::TRANSPARENT).with(cell.attributes));
    }
}

/// The first pixel in the top row and in the bottom row of the cell at `x` and `y`.
#[inline]
fn top_and_bottom(picture: &Picture, x: i32, y: i32, resolution: Size) -> (Color, Color) {
    let left = x * resolution.width;
    let top = y * resolution.height;
    (picture.get((left, top)), picture.get((left, top + resolution.height - 1)))
}

/// The cell for a host without colours, where half blocks would all look the same. It shows a sprite's outline with
/// half blocks, and its brightness with shade characters.
fn shade(top: Color, bottom: Color) -> Cell {
    let has_top = alpha(top) >= HALF_OPAQUE;
    let has_bottom = alpha(bottom) >= HALF_OPAQUE;
    let glyph = match (has_top, has_bottom) {
        (false, false) => return Cell::EMPTY,
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => match top.mix(bottom, 0.5).brightness() {
            0..64 => '░',
            64..128 => '▒',
            128..192 => '▓',
            192.. => '█',
        },
    };
    Cell::new(glyph, Color::DEFAULT.on(Color::DEFAULT))
}
