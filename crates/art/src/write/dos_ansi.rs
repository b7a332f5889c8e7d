//! Cells as ANSI art in a DOS code page, for art editors and viewers.

use std::io::{self, Write};

use runegrid_core::{Cell, Color, Glyph, Point, Surface};

use super::appearance::{SolidColors, blinks};
use super::replacements::Replacements;
use crate::encoding::is_dos_command;
use crate::palette::{ANSI, BRIGHT, nearest};
use crate::sauce::{CodePage, NamedFont, Sauce};

/// The width that a viewer assumes if it does not read the SAUCE record.
const USUAL_COLUMNS: i32 = 80;

const SAVE_CURSOR: &[u8] = b"\x1b[s";
const RESTORE_CURSOR: &[u8] = b"\x1b[u";
const RESET: &[u8] = b"\x1b[0m";
/// A sequence that draws nothing, and is never valid UTF-8.
const NOT_UTF8: &[u8] = b"\x1b[\xff0m";

// The first number of PabloDraw's sequence for an exact colour.
const PABLODRAW_BACKGROUND: u8 = 0;
const PABLODRAW_FOREGROUND: u8 = 1;

pub(super) fn encode(
    cells: &Surface,
    sauce: Option<&Sauce>,
    font: Option<&NamedFont>,
    replacements: &mut Replacements,
) -> io::Result<Vec<u8>> {
    if cells.width() > u16::MAX.into() {
        return Err(io::Error::other("ANSI art has at most 65,535 columns"));
    }
    // One code means either blink or a bright background for the whole file, so iCE colours are used only if nothing
    // blinks.
    let has_ice_colors = !has_blinking(cells);
    let code_page = font.map(|font| &font.code_page).filter(|&page| *page != CodePage::cp437());
    let mut encoder =
        Encoder { cells, code_page, replacements, has_ice_colors, pen: None, bytes: Vec::new() };
    for y in 0..cells.height() {
        encoder.write_row(y)?;
    }

    let mut bytes = encoder.bytes;
    bytes.extend(RESET);
    // Some runs of code page 437 are also UTF-8, and would be read back as that.
    if !bytes.is_ascii() && str::from_utf8(&bytes).is_ok() {
        bytes.extend(NOT_UTF8);
    }
    let sauce = sauce.cloned().unwrap_or_default();
    sauce.append_to(&mut bytes, cells.size(), font, has_ice_colors).map_err(io::Error::other)?;
    Ok(bytes)
}

fn has_blinking(cells: &Surface) -> bool {
    cells.area().points().any(|at| cells.get(at).is_some_and(|cell| blinks(cells, at, cell)))
}

#[derive(Clone, Copy, PartialEq)]
struct Pen {
    colors: SolidColors,
    blinks: bool,
}

struct Encoder<'a> {
    cells: &'a Surface,
    /// The art's code page, if that is not 437.
    code_page: Option<&'a CodePage>,
    replacements: &'a mut Replacements,
    has_ice_colors: bool,
    /// The pen that was last selected.
    pen: Option<Pen>,
    bytes: Vec<u8>,
}

impl Encoder<'_> {
    fn write_row(&mut self, y: i32) -> io::Result<()> {
        let row = self.cells.row(y);
        let length = self.written_length(y);
        // A full row wraps by itself. A viewer that always assumes 80 columns would not wrap there, so at any other width
        // the cursor goes back to before the last cell, and a line break follows.
        let has_usual_width = self.cells.width() == USUAL_COLUMNS;

        for (x, cell) in row[..length].iter().enumerate() {
            let cell = cell.undecorated();
            let at = Point::new(x as i32, y);
            self.select(Pen {
                colors: SolidColors::of(cell, Color::BLACK),
                blinks: blinks(self.cells, at, cell),
            })?;
            if x + 1 == row.len() && !has_usual_width {
                self.bytes.extend(SAVE_CURSOR);
            }
            let code = self.code_of(cell.glyph);
            self.bytes.push(code);
        }

        if length < row.len() {
            self.bytes.extend(b"\r\n");
        } else if !has_usual_width {
            self.bytes.extend(RESTORE_CURSOR);
            self.bytes.extend(b"\r\n");
        }
        Ok(())
    }

    /// How many cells of a row are written. Trailing black cells are left out.
    fn written_length(&self, y: i32) -> usize {
        let row = self.cells.row(y);
        let is_last_row = y + 1 == self.cells.height();
        match row.iter().rposition(|cell| !is_black(cell.undecorated())) {
            Some(last) => last + 1,
            // Something is written on the last row, or a reader would not count it in the height.
            None if is_last_row => row.len().min(1),
            None => 0,
        }
    }

    fn code_of(&mut self, glyph: Glyph) -> u8 {
        if glyph.is_blank() || glyph == Glyph::TAIL {
            return b' ';
        }
        if let Some(page) = self.code_page {
            return match glyph.narrow_char().and_then(|character| page.code(character)) {
                Some(code) if !is_dos_command(code) => code,
                _ => {
                    self.replacements.record(glyph, '?');
                    b'?'
                }
            };
        }
        match glyph.tile_index().map(u8::try_from) {
            Some(Ok(code)) if !is_dos_command(code) => code,
            _ => self.replacements.replace_with_cp437(glyph),
        }
    }

    /// Writes the codes that select `pen`. Each colour is first written as the nearest of the sixteen, for viewers that
    /// know no others, and then exactly.
    fn select(&mut self, pen: Pen) -> io::Result<()> {
        if self.pen == Some(pen) {
            return Ok(());
        }
        self.pen = Some(pen);

        let backgrounds = if self.has_ice_colors { &ANSI[..] } else { &ANSI[..BRIGHT] };
        let foreground = nearest(&ANSI, pen.colors.foreground);
        let background = nearest(backgrounds, pen.colors.background);
        let dark_foreground = foreground % BRIGHT;
        let dark_background = background % BRIGHT;
        let bold = if foreground >= BRIGHT { "1;" } else { "" };
        let blink = if pen.blinks || background >= BRIGHT { "5;" } else { "" };
        write!(self.bytes, "\x1b[0;{bold}{blink}3{dark_foreground};4{dark_background}m")?;

        if pen.colors.foreground != ANSI[foreground] {
            self.select_exact(PABLODRAW_FOREGROUND, pen.colors.foreground)?;
        }
        // A bright background is given exactly too, for viewers that ignore SAUCE's iCE flag and would show a dark one.
        if pen.colors.background != ANSI[dark_background] {
            self.select_exact(PABLODRAW_BACKGROUND, pen.colors.background)?;
        }
        Ok(())
    }

    fn select_exact(&mut self, which: u8, color: Color) -> io::Result<()> {
        let [red, green, blue, _] = color.to_rgba();
        write!(self.bytes, "\x1b[{which};{red};{green};{blue}t")
    }
}

fn is_black(cell: Cell) -> bool {
    cell.glyph.is_blank() && SolidColors::of(cell, Color::BLACK).background == Color::BLACK
}
