//! Bold, italic, underlined, struck and flipped glyphs, made from the plain ones.

use runegrid_core::{Attributes, Color, Picture, Point, Size};

use crate::pixel::alpha;

/// Applies `attributes` to the picture of a `plain` glyph.
pub(super) fn apply(plain: Picture, attributes: Attributes) -> Picture {
    // Dim and reverse change a cell's colours, and not the shape of its glyph.
    if (attributes - Attributes::DIM - Attributes::REVERSE).is_empty() {
        return plain;
    }

    let size = plain.size();
    let mut styled = Picture::new(size);
    for at in plain.area().points() {
        let color = if is_ruled(at.y, size, attributes) {
            Color::WHITE
        } else if attributes.contains(Attributes::BOLD) {
            bold_pixel(&plain, source_of(at, size, attributes))
        } else {
            plain.get(source_of(at, size, attributes))
        };
        styled.set(at, color);
    }
    styled
}

/// The thickness of a line, in pixels.
fn stroke(size: Size) -> i32 {
    (size.height / 16).max(1)
}

/// Whether an underline or a strikethrough covers row `y`.
fn is_ruled(y: i32, size: Size, attributes: Attributes) -> bool {
    let stroke = stroke(size);
    let is_on_line = |top: i32| (top..top + stroke).contains(&y);
    let underline_top = size.height - stroke - size.height / 8;
    let strikethrough_top = (size.height - stroke) / 2;

    (attributes.contains(Attributes::UNDERLINE) && is_on_line(underline_top))
        || (attributes.contains(Attributes::STRIKETHROUGH) && is_on_line(strikethrough_top))
}

/// Maps the pixel `at` of the flipped and slanted glyph back to a pixel of the plain glyph.
fn source_of(at: Point, size: Size, attributes: Attributes) -> Point {
    let uv = (at.to_vec2() + 0.5) / size.to_vec2();
    let mut source = Point::containing(attributes.flip().undo(uv) * size.to_vec2());
    if attributes.contains(Attributes::ITALIC) {
        // The top third moves a stroke to the right, and the bottom third a stroke to the left.
        let stroke = stroke(size);
        source.x += source.y * 3 * stroke / size.height - stroke;
    }
    source
}

/// Bold smears a glyph to the right: a pixel is the most opaque of itself and its neighbours on the left.
fn bold_pixel(plain: &Picture, at: Point) -> Color {
    let smear = (stroke(plain.size()) + 1) / 2;
    let mut color = plain.get(at);
    for step in 1..=smear {
        let neighbour = plain.get(at - (step, 0));
        if alpha(neighbour) > alpha(color) {
            color = neighbour;
        }
    }
    color
}
