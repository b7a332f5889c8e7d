//! Drawing one grid of cells as pixels.

use std::collections::HashMap;

use runegrid_core::{Attributes, Cell, Color, Glyph, Picture, Point, Surface};

use crate::font::Font;

/// The opacity of a dim glyph.
const DIM_ALPHA: u8 = 160;

/// Draws `cells` in `font` on a new picture. Where a background is transparent, so is the picture.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::raster::rasterize;
///
/// let mut cells = Surface::new((1, 1));
/// cells.put((0, 0), '▀', Color::RED.on(Color::BLUE));
///
/// let picture = rasterize(&cells, &Font::built_in());
/// assert_eq!(picture.size(), Size::new(8, 16));
/// assert_eq!(picture.get((0, 7)), Color::RED);
/// assert_eq!(picture.get((0, 8)), Color::BLUE);
/// ```
pub fn rasterize(cells: &Surface, font: &Font) -> Picture {
    let cell_size = font.cell_size();
    let picture = Picture::new((cells.width() * cell_size.width, cells.height() * cell_size.height));
    let mut rasterizer = Rasterizer { font, glyphs: HashMap::new(), picture };

    for at in cells.area().points() {
        let Some(cell) = cells.get(at) else { continue };
        if cell.glyph == Glyph::TAIL {
            continue;
        }
        let corner = Point::new(at.x * cell_size.width, at.y * cell_size.height);
        rasterizer.draw(corner, cell.glyph, cell.attributes, CellColors::of(cell));
        for decorator in cell.decorators.list() {
            let colors = CellColors::without_background(decorator.color);
            rasterizer.draw(corner, decorator.glyph, decorator.flip.into(), colors);
        }
    }
    rasterizer.picture
}

struct Rasterizer<'a> {
    font: &'a Font,
    /// The glyphs that have been drawn so far.
    glyphs: HashMap<(Glyph, Attributes), Picture>,
    picture: Picture,
}

impl Rasterizer<'_> {
    fn draw(&mut self, corner: Point, glyph: Glyph, attributes: Attributes, colors: CellColors) {
        let pixels = self
            .glyphs
            .entry((glyph, attributes))
            .or_insert_with(|| self.font.picture(glyph, attributes, self.font.cell_size()));
        for y in pixels.area().rows() {
            for x in pixels.area().columns() {
                let foreground = colors.foreground.multiply(pixels.get((x, y)));
                self.picture.blend(corner + (x, y), foreground.over(colors.background));
            }
        }
    }
}

/// The colours that a glyph and its background are drawn in.
#[derive(Clone, Copy)]
pub(crate) struct CellColors {
    pub(crate) foreground: Color,
    pub(crate) background: Color,
}

impl CellColors {
    /// The colours of `cell`, with the default ones resolved and with dim and reverse applied.
    #[inline]
    pub(crate) fn of(cell: Cell) -> Self {
        let mut foreground = cell.foreground.or_assumed(Color::ASSUMED_FOREGROUND);
        let background = cell.background.or_assumed(Color::ASSUMED_BACKGROUND);
        if cell.attributes.contains(Attributes::DIM) {
            foreground = foreground.multiply(Color::WHITE.with_alpha(DIM_ALPHA));
        }
        if cell.attributes.contains(Attributes::REVERSE) {
            return Self { foreground: background.over(Color::ASSUMED_BACKGROUND), background: foreground };
        }
        Self { foreground, background }
    }

    #[inline]
    pub(crate) fn without_background(foreground: Color) -> Self {
        Self { foreground, background: Color::TRANSPARENT }
    }
}
