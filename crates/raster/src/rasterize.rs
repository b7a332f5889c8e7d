//! One grid of cells to pixels.

use std::collections::HashMap;

use runegrid_core::{Attributes, Cell, Color, Glyph, Picture, Point, Surface};

use crate::font::Font;

/// Draws `cells` in `font`. Where a background is transparent, so is the picture.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_raster::{Font, rasterize};
/// let mut cells = Surface::new((1, 1));
/// cells.put((0, 0), '▀', Color::RED.on(Color::BLUE));
/// let picture = rasterize(&cells, &Font::built_in());
/// assert_eq!([picture.get((0, 7)), picture.get((0, 8))], [Color::RED, Color::BLUE]);
/// ```
pub fn rasterize(cells: &Surface, font: &Font) -> Picture {
    let size = font.cell_size();
    let mut picture = Picture::new((cells.width() * size.width, cells.height() * size.height));
    let mut known = HashMap::new();
    for at in cells.area().points() {
        let Some(cell) = cells.get(at).filter(|cell| cell.glyph != Glyph::TAIL) else { continue };
        let (corner, (foreground, mut background)) =
            (Point::new(at.x * size.width, at.y * size.height), colors(cell));
        let decorators = cell.decorators.list().iter().map(|on| (on.glyph, on.color, on.flip.into()));
        for (glyph, color, attributes) in
            std::iter::once((cell.glyph, foreground, cell.attributes)).chain(decorators)
        {
            let ink =
                known.entry((glyph, attributes)).or_insert_with(|| font.picture(glyph, attributes, size));
            ink.area().points().for_each(|pixel| {
                picture.blend(corner + pixel, color.multiply(ink.get(pixel)).over(background))
            });
            background = Color::TRANSPARENT;
        }
    }
    picture
}

/// The colours that a cell's glyph and background really have.
#[inline]
pub(crate) fn colors(cell: Cell) -> (Color, Color) {
    let mut foreground = cell.foreground.or_assumed(Color::ASSUMED_FOREGROUND);
    let mut background = cell.background.or_assumed(Color::ASSUMED_BACKGROUND);
    if cell.attributes.contains(Attributes::DIM) {
        foreground = foreground.multiply(Color::WHITE.with_alpha(160));
    }
    if cell.attributes.contains(Attributes::REVERSE) {
        (foreground, background) = (background.over(Color::ASSUMED_BACKGROUND), foreground);
    }
    (foreground, background)
}
