//! Cells as ANSI art.

use std::io::{self, Write};

use runegrid_core::{Attributes, Cell, Color, Glyph, Surface};

use super::{Replacements, solid_colors};
use crate::ansi::is_command;
use crate::palette::{ANSI, nearest};
use crate::sauce::Sauce;

/// Whether the effect on a cell is a blink, or near enough: at some time it hides the glyph.
fn blinks(cells: &Surface, at: (i32, i32), cell: Cell) -> bool {
    let hides = |effect: &runegrid_core::Effect| {
        (0..8).any(|tenth| effect.apply(cell, f64::from(tenth) / 10.0, at.into()).is_blank())
    };
    !cell.is_blank() && cells.effect(at).is_some_and(|effect| effect.seconds().is_infinite() && hides(effect))
}

/// Each colour is first given as the nearest of the sixteen, for viewers that know no others, and then exactly.
fn select_for_dos(
    bytes: &mut Vec<u8>,
    [front, back]: [Color; 2],
    blinks: bool,
    is_ice: bool,
) -> io::Result<()> {
    let (ink, paper) = (nearest(&ANSI, front), nearest(&ANSI[..if is_ice { 16 } else { 8 }], back));
    let (bold, blink) = (if ink > 7 { "1;" } else { "" }, if blinks || paper > 7 { "5;" } else { "" });
    write!(bytes, "\x1b[0;{bold}{blink}3{};4{}m", ink & 7, paper & 7)?;
    // A bright background is given exactly too, for viewers that do not read from SAUCE that it is not a blink.
    for (which, color, usual) in [(1, front, ANSI[ink]), (0, back, ANSI[paper & 7])] {
        if let ([red, green, blue, _], true) = (color.to_rgba(), color != usual) {
            write!(bytes, "\x1b[{which};{red};{green};{blue}t")?;
        }
    }
    Ok(())
}

pub(super) fn for_dos(
    cells: &Surface,
    sauce: Option<&Sauce>,
    replacements: &mut Replacements,
) -> io::Result<Vec<u8>> {
    if cells.width() > u16::MAX.into() {
        return Err(io::Error::other("ANSI art has at most 65,535 columns"));
    }
    let is_ice =
        !cells.area().points().any(|at| cells.get(at).is_some_and(|cell| blinks(cells, (at.x, at.y), cell)));
    let (mut bytes, mut pen) = (Vec::new(), None);
    for y in 0..cells.height() {
        let row: Vec<_> = cells.row(y).iter().map(|cell| cell.undecorated()).collect();
        let shows =
            |&cell: &Cell| !cell.glyph.is_blank() || solid_colors(cell, Color::BLACK)[1] != Color::BLACK;
        // Something is written on the last row, or it would not count.
        let length = row
            .iter()
            .rposition(shows)
            .map_or(usize::from(y + 1 == cells.height()), |last| last + 1)
            .min(row.len());
        // A full row wraps by itself. Going back before the line break suits a viewer that takes any art for 80 columns.
        let (is_full, is_usual) = (length == row.len(), cells.width() == 80);
        for (x, &cell) in (0..).zip(&row[..length]) {
            let look = (solid_colors(cell, Color::BLACK), blinks(cells, (x, y), cell));
            if pen.replace(look) != Some(look) {
                select_for_dos(&mut bytes, look.0, look.1, is_ice)?;
            }
            if x + 1 == cells.width() && !is_usual {
                bytes.extend(b"\x1b[s");
            }
            let code = cell
                .glyph
                .tile_index()
                .and_then(|index| u8::try_from(index).ok())
                .filter(|&code| !is_command(code));
            bytes.push(if cell.glyph.is_blank() || cell.glyph == Glyph::TAIL {
                b' '
            } else {
                code.unwrap_or_else(|| replacements.replace(cell.glyph))
            });
        }
        bytes.extend(
            if !is_full {
                "\r\n"
            } else if is_usual {
                ""
            } else {
                "\x1b[u\r\n"
            }
            .bytes(),
        );
    }
    bytes.extend(b"\x1b[0m");
    // Some runs of code page 437 are also UTF-8. This code never is, and draws nothing.
    if !bytes.is_ascii() && str::from_utf8(&bytes).is_ok() {
        bytes.extend(b"\x1b[\xff0m");
    }
    sauce.cloned().unwrap_or_default().append(&mut bytes, cells.size(), is_ice).map_err(io::Error::other)?;
    Ok(bytes)
}

pub(super) fn for_terminal(cells: &Surface) -> String {
    const STYLES: [(Attributes, &str); 6] = [
        (Attributes::BOLD, ";1"),
        (Attributes::DIM, ";2"),
        (Attributes::ITALIC, ";3"),
        (Attributes::UNDERLINE, ";4"),
        (Attributes::REVERSE, ";7"),
        (Attributes::STRIKETHROUGH, ";9"),
    ];
    let mut text = String::new();
    for y in 0..cells.height() {
        let mut pen = None;
        for (x, cell) in (0..).zip(cells.row(y)).filter(|(_, cell)| cell.glyph != Glyph::TAIL) {
            let (cell, blinks) = (cell.undecorated().over(Cell::BLANK), blinks(cells, (x, y), *cell));
            if pen.replace((cell.style(), blinks)) != Some((cell.style(), blinks)) {
                text += if blinks { "\x1b[0;5" } else { "\x1b[0" };
                text.extend(
                    STYLES
                        .iter()
                        .filter(|(style, _)| cell.attributes.contains(*style))
                        .map(|(_, code)| *code),
                );
                for (code, color) in [(38, cell.foreground), (48, cell.background)]
                    .into_iter()
                    .filter(|(_, color)| *color != Color::DEFAULT)
                {
                    let [red, green, blue, _] = color.to_rgba();
                    text += &format!(";{code};2;{red};{green};{blue}");
                }
                text.push('m');
            }
            text += &cell.glyph.to_string();
        }
        text += "\x1b[0m\n";
    }
    text
}
