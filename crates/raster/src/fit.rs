//! Sprites to cells.

use runegrid_core::{Art, Cell, Color, ColorDepth, Picture, Point, Rect, Size, Sprite, Surface};

use crate::glyph_mode::GlyphMode;
use crate::sprites::{SpritePainter, snap};

/// Turns layers of sprites into layers of cells, reusing its buffers.
#[derive(Debug, Default)]
pub(crate) struct SpriteFitter {
    compositor: SpritePainter,
    picture: Picture,
    /// The glyphs of [`Art::Cell`] sprites that no later sprite has covered.
    glyphs: Surface,
    fitted: Surface,
    scratch: crate::glyph_mode::Scratch,
    row: Vec<Cell>,
}

impl SpriteFitter {
    /// Writes only the rows of `cells` that differ.
    pub(crate) fn fit(
        &mut self,
        sprites: &[Sprite],
        (mode, colors): (GlyphMode, ColorDepth),
        cells: &mut Surface,
    ) {
        let parts = mode.resolution();
        let size = Size::new(cells.width() * parts.width, cells.height() * parts.height);
        if self.picture.size() != size || self.glyphs.size() != cells.size() {
            self.picture = Picture::new(size);
            (self.glyphs, self.fitted) = (Surface::new(cells.size()), Surface::new(cells.size()));
        }
        self.picture.pixels_mut().fill([0; 4]);
        self.glyphs.clear();
        let cleared = self.glyphs.revision();
        for sprite in sprites {
            let has_glyphs = self.glyphs.revision() != cleared;
            self.compositor.paint_and_report(&mut self.picture, sprite, parts.to_vec2(), |at, color| {
                if has_glyphs && color.to_rgba()[3] >= 128 {
                    self.glyphs.set((at.x / parts.width, at.y / parts.height), Cell::EMPTY);
                }
            });
            if let Art::Cell(cell) = sprite.art
                && !cell.is_blank()
            {
                self.place_glyphs(sprite, cell);
            }
        }

        mode.fit_with(&self.picture, &mut self.fitted, colors, &mut self.scratch);
        for y in 0..cells.height() {
            self.row.clear();
            self.row.extend((0..).zip(self.glyphs.row(y)).map(|(x, glyph)| {
                let pixel = |down| self.picture.get((x * parts.width, y * parts.height + down));
                let (top, bottom) = (pixel(0), pixel(parts.height - 1));
                if !glyph.is_blank() {
                    let mut cell = *glyph;
                    cell.background = top.mix(bottom, 0.5);
                    cell
                } else if colors == ColorDepth::None && mode == GlyphMode::HalfBlocks {
                    shade(top, bottom)
                } else {
                    self.fitted.row(y)[x as usize]
                }
            }));
            if !Cell::same_rows(&self.row, cells.row(y)) {
                cells.set_row((0, y), &self.row);
            }
        }
    }

    fn place_glyphs(&mut self, sprite: &Sprite, cell: Cell) {
        let pixels = snap(sprite.bounds.scaled(GlyphMode::HalfBlocks.resolution().to_vec2()));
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
