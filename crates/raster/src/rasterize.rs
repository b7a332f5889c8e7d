//! Cells to pixels, on the CPU.

use std::collections::HashMap;

use runegrid_core::{Attributes, Cell, Color, Glyph, Picture, Point, Rect, Surface, Vec2};

use crate::font::{Coverage, Font};

/// Draws `cells` in `font`. Where a background is transparent, so is the picture.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_raster::{Font, rasterize};
/// let mut cells = Surface::new((1, 1));
/// cells.put((0, 0), '▀', Color::RED.on(Color::BLUE));
/// let picture = rasterize(&cells, Font::built_in());
/// assert_eq!([picture.get((0, 7)), picture.get((0, 8))], [Color::RED, Color::BLUE]);
/// ```
pub fn rasterize(cells: &Surface, font: &Font) -> Picture {
    let size = font.cell_size();
    let mut picture = Picture::new((cells.width() * size.width, cells.height() * size.height));
    let mut known = HashMap::new();
    for at in cells.area().points() {
        let Some(cell) = cells.get(at).filter(|cell| cell.glyph != Glyph::TAIL) else { continue };
        let corner = Point::new(at.x * size.width, at.y * size.height);
        let (foreground, background) = colors(cell);
        let pixels = Rect::new(0, 0, size.width * cell.glyph.width(), size.height);
        pixels.points().for_each(|pixel| picture.set(corner + pixel, background));
        let decorators = cell.decorators.list().iter().map(|on| (on.glyph, on.color, on.flip.into()));
        for (glyph, color, attributes) in
            std::iter::once((cell.glyph, foreground, cell.attributes)).chain(decorators)
        {
            let coverage = known.entry(glyph).or_insert_with(|| font.coverage(glyph));
            for pixel in pixels.points() {
                picture.blend(
                    corner + pixel,
                    color.multiply(Color::WHITE.with_alpha(ink(coverage, attributes, pixel))),
                );
            }
        }
    }
    picture
}

fn colors(cell: Cell) -> (Color, Color) {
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

fn ink(coverage: &Coverage, attributes: Attributes, pixel: Point) -> u8 {
    let height = coverage.size.height;
    if (attributes.contains(Attributes::UNDERLINE) && pixel.y == height - 1 - height / 8)
        || (attributes.contains(Attributes::STRIKETHROUGH) && pixel.y == (height - 1) / 2)
    {
        return 255;
    }
    let flip = attributes.flip();
    let size = coverage.size.to_vec2();
    let Point { mut x, y } = Point::containing(flip.undo((pixel.to_vec2() + Vec2::splat(0.5)) / size) * size);
    if attributes.contains(Attributes::ITALIC) {
        x += y * 3 / height - 1;
    }
    let smear = if attributes.contains(Attributes::BOLD) { coverage.at(x - 1, y) } else { 0 };
    coverage.at(x, y).max(smear)
}
