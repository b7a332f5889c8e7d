//! Cells as UTF-8 with escape sequences, for a terminal of today.

use std::io::{self, Write};

use runegrid_core::{Attributes, Cell, Color, Glyph, Point, Style, Surface};

use super::appearance::blinks;

/// The SGR code of each style.
const STYLE_CODES: [(Attributes, u8); 6] = [
    (Attributes::BOLD, 1),
    (Attributes::DIM, 2),
    (Attributes::ITALIC, 3),
    (Attributes::UNDERLINE, 4),
    (Attributes::REVERSE, 7),
    (Attributes::STRIKETHROUGH, 9),
];
const BLINK_CODE: u8 = 5;
const FOREGROUND_CODE: u8 = 38;
const BACKGROUND_CODE: u8 = 48;

#[derive(Clone, Copy, PartialEq)]
struct Pen {
    style: Style,
    blinks: bool,
}

pub(super) fn encode(cells: &Surface) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for y in 0..cells.height() {
        let mut selected = None;
        for (x, &cell) in cells.row(y).iter().enumerate() {
            if cell.glyph == Glyph::TAIL {
                continue;
            }
            let shown = cell.undecorated().over(Cell::BLANK);
            let pen = Pen { style: shown.style(), blinks: blinks(cells, Point::new(x as i32, y), cell) };
            if selected != Some(pen) {
                selected = Some(pen);
                write_sgr(&mut bytes, shown, pen.blinks)?;
            }
            write!(bytes, "{}", shown.glyph)?;
        }
        bytes.extend(b"\x1b[0m\n");
    }
    Ok(bytes)
}

/// Resets the terminal's pen, and selects the styles and colours of `cell`.
fn write_sgr(bytes: &mut Vec<u8>, cell: Cell, blinks: bool) -> io::Result<()> {
    bytes.extend(b"\x1b[0");
    if blinks {
        write!(bytes, ";{BLINK_CODE}")?;
    }
    for (style, code) in STYLE_CODES {
        if cell.attributes.contains(style) {
            write!(bytes, ";{code}")?;
        }
    }
    write_color(bytes, FOREGROUND_CODE, cell.foreground)?;
    write_color(bytes, BACKGROUND_CODE, cell.background)?;
    bytes.push(b'm');
    Ok(())
}

fn write_color(bytes: &mut Vec<u8>, code: u8, color: Color) -> io::Result<()> {
    if color == Color::DEFAULT {
        return Ok(());
    }
    let [red, green, blue, _] = color.to_rgba();
    write!(bytes, ";{code};2;{red};{green};{blue}")
}
