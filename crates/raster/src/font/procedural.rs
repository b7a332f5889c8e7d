//! Glyphs that must meet their neighbours exactly, and so are drawn by code for any size of cell.

use runegrid_core::{Point, Rect, Size, blocks, lines};

use super::box_drawing;
use super::glyph_bitmap::GlyphBitmap;

/// The glyph of `character`, if it is a line, a block or a braille pattern.
pub(super) fn glyph(character: char, size: Size) -> Option<GlyphBitmap> {
    match character {
        '╱' | '╲' | '╳' => Some(box_drawing::diagonals(character, size)),
        '\u{2500}'..='\u{257f}' => Some(box_drawing::glyph(character, lines::arms(character)?, size)),
        '\u{2580}'..='\u{259f}' => Some(block_element(character, size)),
        // The low byte of a braille character is its dots.
        '\u{2800}'..='\u{28ff}' => Some(braille(character as u8, size)),
        '\u{1cd00}'.. => sextant_or_octant(character, size),
        _ => None,
    }
}

/// A character of Unicode's Block Elements, from `▀` to `▟`.
fn block_element(character: char, size: Size) -> GlyphBitmap {
    let eighths = |left, top, right, bottom| {
        let area = Rect::from_min_max(at_eighths(left, top, size), at_eighths(right, bottom, size));
        GlyphBitmap::from_fn(size, |x, y| area.contains((x, y)))
    };
    // How far the character is from `█`. Each code point before `█` is an eighth lower, and each one after it is an
    // eighth narrower.
    let missing_eighths = (character as i32 - '█' as i32).abs();

    match character {
        '▀' => eighths(0, 0, 8, 4),
        '▁'..='█' => eighths(0, missing_eighths, 8, 8),
        '▉'..='▏' => eighths(0, 0, 8 - missing_eighths, 8),
        '▐' => eighths(4, 0, 8, 8),
        '▔' => eighths(0, 0, 8, 1),
        '▕' => eighths(7, 0, 8, 8),
        '░' => GlyphBitmap::from_fn(size, |x, y| (x + 2 * y) % 4 == 0),
        '▒' => GlyphBitmap::from_fn(size, |x, y| (x + y) % 2 == 0),
        '▓' => GlyphBitmap::from_fn(size, |x, y| (x + 2 * y) % 4 != 0),
        _ => quadrants(character, size),
    }
}

/// The pixel corner that is nearest to a point given in eighths of the cell.
fn at_eighths(x: i32, y: i32, size: Size) -> Point {
    Point::new((size.width * x + 4) / 8, (size.height * y + 4) / 8)
}

/// A character from `▖` to `▟`.
fn quadrants(character: char, size: Size) -> GlyphBitmap {
    const TOP_LEFT: u8 = 1;
    const TOP_RIGHT: u8 = 2;
    const BOTTOM_LEFT: u8 = 4;
    const BOTTOM_RIGHT: u8 = 8;

    let filled = match character {
        '▖' => BOTTOM_LEFT,
        '▗' => BOTTOM_RIGHT,
        '▘' => TOP_LEFT,
        '▝' => TOP_RIGHT,
        '▚' => TOP_LEFT | BOTTOM_RIGHT,
        '▞' => TOP_RIGHT | BOTTOM_LEFT,
        '▙' => !TOP_RIGHT,
        '▛' => !BOTTOM_RIGHT,
        '▜' => !BOTTOM_LEFT,
        _ => !TOP_LEFT,
    };
    let middle = at_eighths(4, 4, size);
    GlyphBitmap::from_fn(size, |x, y| {
        let quadrant = match (y < middle.y, x < middle.x) {
            (true, true) => TOP_LEFT,
            (true, false) => TOP_RIGHT,
            (false, true) => BOTTOM_LEFT,
            (false, false) => BOTTOM_RIGHT,
        };
        filled & quadrant != 0
    })
}

fn sextant_or_octant(character: char, size: Size) -> Option<GlyphBitmap> {
    let (rows, mask) = blocks::parts(character)?;
    Some(GlyphBitmap::from_fn(size, |x, y| {
        // Doubled, so that the middle of the pixel is a whole number.
        let row = (2 * y + 1) * i32::from(rows) / (2 * size.height);
        let column = 2 * x / size.width;
        mask & (1 << (2 * row + column)) != 0
    }))
}

fn braille(dots: u8, size: Size) -> GlyphBitmap {
    /// The column and row of each bit's dot. The bottom row came to braille last, and so has the last bits.
    const DOTS: [(i32, i32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];

    let mut bitmap = GlyphBitmap::new(size);
    for (bit, (column, row)) in DOTS.into_iter().enumerate() {
        if dots & (1 << bit) == 0 {
            continue;
        }
        let slot = Rect::new(column * size.width / 2, row * size.height / 4, size.width / 2, size.height / 4);
        let side = (slot.width.min(slot.height) / 2).max(1);
        bitmap.fill(slot.centered((side, side)));
    }
    bitmap
}
