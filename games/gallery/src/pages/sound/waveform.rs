//! A drawing of samples, in braille dots.

use std::ops::Range;

use runegrid::prelude::*;

const BLANK: u32 = 0x2800;
/// The bit of each dot in a braille glyph, by its column and then its row.
const DOT_BITS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
const DOTS_ACROSS: i32 = 2;
const DOTS_DOWN: i32 = 4;

/// Adds a drawing of `samples`, in which a level of `full_scale` reaches the edge.
pub fn show(ui: &mut Ui, size: Size, samples: &[f32], full_scale: f32) {
    ui.control(Shape::new("", size).inert()).paint(|canvas, theme| {
        let style = theme.field.normal.foreground(theme.accent.foreground.unwrap_or(Color::WHITE));
        canvas.fill(canvas.area(), ' ', style);
        for x in 0..size.width {
            let columns = [0, 1].map(|column| dot_rows(samples, x * DOTS_ACROSS + column, size, full_scale));
            for y in 0..size.height {
                if let Some(glyph) = glyph(&columns, y) {
                    canvas.put((x, y), glyph, style);
                }
            }
        }
    });
}

/// The rows of dots that the wave passes through in one column of dots.
fn dot_rows(samples: &[f32], column: i32, size: Size, full_scale: f32) -> Range<i32> {
    let index_at = |column: i32| samples.len() * column as usize / (size.width * DOTS_ACROSS) as usize;
    // The first sample of the next column counts too, so that a steep edge has no gap.
    let end = (index_at(column + 1) + 1).min(samples.len());
    let last_row = (size.height * DOTS_DOWN - 1) as f32;
    let mut top = i32::MAX;
    let mut bottom = i32::MIN;
    for sample in &samples[index_at(column)..end] {
        let row = ((1.0 - sample / full_scale) / 2.0 * last_row).round() as i32;
        top = top.min(row);
        bottom = bottom.max(row);
    }
    top..bottom + 1
}

/// The glyph for row `y` of a column of cells, or `None` if it has no dots.
fn glyph(columns: &[Range<i32>; 2], y: i32) -> Option<char> {
    let mut bits = 0;
    for (rows, column_bits) in columns.iter().zip(DOT_BITS) {
        for (row, bit) in (y * DOTS_DOWN..).zip(column_bits) {
            if rows.contains(&row) {
                bits |= bit;
            }
        }
    }
    if bits == 0 { None } else { char::from_u32(BLANK + bits) }
}
