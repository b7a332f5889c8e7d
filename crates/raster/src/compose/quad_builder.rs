//! Turning a layer's cells or sprites into quads.

use std::f32::consts::TAU;

use runegrid_core::{Art, Attributes, Bounds, Cell, Color, Glyph, Point, Rect, Size, Sprite, Surface};

use super::atlas::{Atlas, GlyphCache, NO_SLOT, StyledGlyph};
use super::batch::{FULL_TURN, Quad};
use crate::font::{Font, glyph_size};
use crate::rasterize::CellColors;
use crate::sprite_painter::{size_before_flip, snap_to_pixels};

/// Appends the quads of one layer to `quads`, and adds the pixels that they need to the atlas.
pub(super) struct QuadBuilder<'a> {
    pub(super) atlas: &'a mut Atlas,
    pub(super) glyph_cache: &'a mut GlyphCache,
    pub(super) font: &'a Font,
    /// The size of a cell, in pixels of the display.
    pub(super) cell_size: Size,
    pub(super) tint: Color,
    /// A sprite's art is shrunk to this many pixels a side, if it has more.
    pub(super) max_art_side: i32,
    pub(super) quads: &'a mut Vec<Quad>,
}

impl QuadBuilder<'_> {
    pub(super) fn add_cells(&mut self, cells: &Surface) {
        for y in 0..cells.height() {
            for (x, &cell) in cells.row(y).iter().enumerate() {
                if cell.glyph != Glyph::TAIL && cell != Cell::EMPTY {
                    let corner = Point::new(x as i32 * self.cell_size.width, y * self.cell_size.height);
                    self.add_cell(corner, cell);
                }
            }
        }
    }

    #[inline]
    fn add_cell(&mut self, corner: Point, mut cell: Cell) {
        let area = Rect::at(corner, glyph_size(cell.glyph, self.cell_size));
        if self.tint != Color::TRANSPARENT {
            cell = cell.tinted(self.tint);
        }
        self.add_glyph(area, cell.glyph, cell.attributes, CellColors::of(cell));

        // Few cells have decorators, and listing them costs more than this test.
        if cell.decorators.is_empty() {
            return;
        }
        for decorator in cell.decorators.list() {
            let area = Rect::at(corner, glyph_size(decorator.glyph, self.cell_size));
            let colors = CellColors::without_background(decorator.color);
            self.add_glyph(area, decorator.glyph, decorator.flip.into(), colors);
        }
    }

    #[inline]
    fn add_glyph(&mut self, area: Rect, glyph: Glyph, attributes: Attributes, colors: CellColors) {
        let is_blank = glyph == Glyph::SPACE && attributes.is_empty();
        let source = if is_blank {
            NO_SLOT
        } else {
            self.atlas.glyph_slot(self.glyph_cache, self.font, StyledGlyph { glyph, attributes })
        };
        self.quads.push(Quad {
            source,
            foreground: colors.foreground.to_rgba(),
            background: colors.background.to_rgba(),
            ..Quad::covering(area)
        });
    }

    /// Adds the sprites that reach into `visible`, which is in pixels from the layer's corner.
    pub(super) fn add_sprites(&mut self, sprites: &[Sprite], visible: Rect) {
        for sprite in sprites {
            let area = snap_to_pixels(sprite.bounds.scaled(self.cell_size.to_vec2()));
            let rotation_margin = if sprite.rotation == 0.0 { 0 } else { area.width.max(area.height) };
            let is_visible =
                !area.is_empty() && !area.inset(-rotation_margin).intersection(visible).is_empty();
            if is_visible {
                self.add_sprite(sprite, area, visible);
            }
        }
    }

    #[inline]
    fn add_sprite(&mut self, sprite: &Sprite, area: Rect, visible: Rect) {
        // Going through `i64` wraps the angle round, where a direct cast would clamp it.
        let rotation = (sprite.rotation / TAU * FULL_TURN).round() as i64 as u16;
        let blank = Quad { rotation, ..Quad::covering(area) };

        match &sprite.art {
            Art::Picture { sheet, source } => {
                let shown = size_before_flip(area.size(), sprite.flip);
                let max_size =
                    Size::new(shown.width.min(self.max_art_side), shown.height.min(self.max_art_side));
                let source = self.atlas.art_slot(sheet, source.intersection(sheet.area()), max_size);
                let flip = sprite.flip.bits().into();
                self.quads.push(Quad { source, foreground: sprite.tint.to_rgba(), flip, ..blank });
            }
            Art::Cell(cell) => {
                let colors = CellColors::of(*cell);
                let background = colors.background.multiply(sprite.tint).to_rgba();
                self.quads.push(Quad { background, ..blank });
                if !cell.is_blank() {
                    self.repeat_glyph(area, visible, *cell, colors.foreground.multiply(sprite.tint));
                }
            }
        }
    }

    /// Repeats the glyph of `cell` over a sprite's `area`, from the bottom left, where it is `visible`.
    fn repeat_glyph(&mut self, area: Rect, visible: Rect, cell: Cell, color: Color) {
        let size = Size::new(self.cell_size.width * cell.glyph.width().max(1), self.cell_size.height);
        let columns = (area.width / size.width).max(1);
        let rows = (area.height / size.height).max(1);
        let corner = Point::new(area.x, area.bottom() - rows * size.height);

        let visible_pixels = Bounds::from(visible.moved(Point::ZERO - corner));
        let visible_glyphs = visible_pixels.scaled(size.to_vec2().recip()).covered();
        for at in Rect::new(0, 0, columns, rows).intersection(visible_glyphs).points() {
            let glyph_area = Rect::at(corner + (at.x * size.width, at.y * size.height), size);
            self.add_glyph(glyph_area, cell.glyph, cell.attributes, CellColors::without_background(color));
        }
    }
}
