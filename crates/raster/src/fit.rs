//! Sprites to cells, through half blocks.

use runegrid_core::{Art, Cell, Color, ColorDepth, Picture, Point, Rect, Size, Sprite, Surface, Vec2, vec2};

use crate::compose::{Compositor, snap};
use crate::glyph_mode::half_block;

const PIXELS_PER_CELL: Vec2 = vec2(1.0, 2.0);

/// Turns layers of sprites into layers of cells, reusing its buffers.
#[derive(Debug, Default)]
pub(crate) struct SpriteFitter {
    compositor: Compositor,
    picture: Picture,
    /// The glyphs of [`Art::Cell`] sprites that no later sprite has covered.
    glyphs: Surface,
    row: Vec<Cell>,
}

impl SpriteFitter {
    /// Writes only the rows of `cells` that differ.
    pub(crate) fn fit(&mut self, sprites: &[Sprite], colors: ColorDepth, cells: &mut Surface) {
        let size = Size::new(cells.width(), cells.height() * 2);
        if self.picture.size() != size {
            self.picture = Picture::new(size);
            self.glyphs = Surface::new(cells.size());
        }
        self.picture.pixels_mut().fill([0; 4]);
        self.glyphs.clear();
        let cleared = self.glyphs.revision();
        for sprite in sprites {
            let has_glyphs = self.glyphs.revision() != cleared;
            self.compositor.paint_and_report(&mut self.picture, sprite, PIXELS_PER_CELL, |at, color| {
                if has_glyphs && color.to_rgba()[3] >= 128 {
                    self.glyphs.set((at.x, at.y / 2), Cell::EMPTY);
                }
            });
            if let Art::Cell(cell) = sprite.art
                && !cell.is_blank()
            {
                self.place_glyphs(sprite, cell);
            }
        }

        for y in 0..cells.height() {
            self.row.clear();
            self.row.extend((0..).zip(self.glyphs.row(y)).map(|(x, glyph)| {
                let (top, bottom) = (self.picture.get((x, 2 * y)), self.picture.get((x, 2 * y + 1)));
                if !glyph.is_blank() {
                    let mut cell = *glyph;
                    cell.background = top.mix(bottom, 0.5);
                    cell
                } else if colors == ColorDepth::None {
                    shade(top, bottom)
                } else {
                    half_block(top, bottom)
                }
            }));
            if !Cell::same_rows(&self.row, cells.row(y)) {
                cells.set_row((0, y), &self.row);
            }
        }
    }

    fn place_glyphs(&mut self, sprite: &Sprite, cell: Cell) {
        let pixels = snap(sprite.bounds.scaled(PIXELS_PER_CELL));
        // Counted from the bottom, so that a glyph stands on what its sprite stands on.
        let (rows, bottom) = ((pixels.height / 2).max(1), pixels.bottom().div_euclid(2));
        let area = Rect::at(Point::new(pixels.x, bottom - rows), (pixels.width, rows));
        let color =
            if sprite.tint == Color::WHITE { cell.foreground } else { cell.foreground.multiply(sprite.tint) };
        self.glyphs.fill(area, cell.glyph, color.on(Color::TRANSPARENT).with(cell.attributes));
    }
}

/// Without colour, a half block would look the same everywhere. Show the outline, and brightness as shade.
fn shade(top: Color, bottom: Color) -> Cell {
    let glyph = match [top, bottom].map(|color| color.to_rgba()[3] >= 128) {
        [false, false] => return Cell::EMPTY,
        [true, false] => '▀',
        [false, true] => '▄',
        [true, true] => ['░', '▒', '▓', '█'][usize::from(top.mix(bottom, 0.5).brightness() / 64)],
    };
    Cell::new(glyph, Color::DEFAULT.on(Color::DEFAULT))
}
