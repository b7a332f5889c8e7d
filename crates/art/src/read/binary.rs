//! Copies of a PC's screen memory: `.bin`, and XBin. Each cell is two bytes: a code, and an attribute with its colours.

use runegrid_core::{Cell, Color, Glyph, Rect, Size, Surface};

use crate::artwork::Artwork;
use crate::budget::CellBudget;
use crate::bytes::{take, take_u8, take_u16};
use crate::error::ArtErrorKind;
use crate::fonts::vga;
use crate::palette::{self, BRIGHT, ColorIndices, DEFAULT_BACKGROUND, DEFAULT_FOREGROUND, VGA};
use crate::sauce::{self, CodePage};

/// The width of a `.bin` that states none, if its cells make whole rows of this width. Otherwise `SCREEN_COLUMNS` is used.
const USUAL_BIN_COLUMNS: i32 = 160;
const SCREEN_COLUMNS: i32 = 80;

const XBIN_MAGIC: &[u8] = b"XBIN\x1a";

// The flags in an XBin's header.
const HAS_PALETTE: u8 = 1 << 0;
const HAS_FONT: u8 = 1 << 1;
const IS_COMPRESSED: u8 = 1 << 2;
const HAS_ICE_COLORS: u8 = 1 << 3;
const HAS_512_GLYPHS: u8 = 1 << 4;

// The parts of the first byte of a compressed run.
const RUN_LENGTH_LESS_ONE: u8 = 0b0011_1111;
const RUN_SHARES_CODE: u8 = 0b0100_0000;
const RUN_SHARES_ATTRIBUTE: u8 = 0b1000_0000;

/// What a cell's code stands for.
#[derive(Clone, Copy)]
enum GlyphSet {
    Characters,
    /// A tile of the file's own font.
    Own256,
    /// A tile of the file's own font of 512. A bright foreground selects from the second 256.
    Own512,
}

/// How the screen's memory is shown.
struct TextMode {
    palette: [Color; 16],
    /// Whether iCE colours are on: the blink attribute then selects a bright background instead.
    has_ice_colors: bool,
    glyphs: GlyphSet,
    code_page: CodePage,
}

impl TextMode {
    fn draw(&self, size: Size, memory: &[[u8; 2]]) -> Surface {
        let blank = Cell::new(' ', self.palette[DEFAULT_FOREGROUND].on(self.palette[DEFAULT_BACKGROUND]));
        let mut cells = Surface::filled(size, blank);
        let blink = palette::blink();

        for (at, &[code, attribute]) in cells.area().points().zip(memory) {
            let ColorIndices { foreground, mut background } = ColorIndices::from_attribute(attribute);
            let blinks = background >= BRIGHT && !self.has_ice_colors;
            if blinks {
                background -= BRIGHT;
            }
            let glyph = match self.glyphs {
                GlyphSet::Characters => Glyph::from(self.code_page.character(code)),
                GlyphSet::Own512 if foreground >= BRIGHT => Glyph::tile(256 + u16::from(code)),
                GlyphSet::Own256 | GlyphSet::Own512 => Glyph::tile(code.into()),
            };
            cells.put(at, glyph, self.palette[foreground].on(self.palette[background]));
            if blinks {
                cells.add_effect(Rect::at(at, (1, 1)), blink.clone());
            }
        }
        cells
    }
}

pub(super) fn read_bin(bytes: &[u8], columns: Option<i32>) -> Result<Artwork, ArtErrorKind> {
    let file = sauce::split(bytes);
    let (memory, _odd_byte) = file.body.as_chunks::<2>();

    let fills_usual_rows = memory.len().is_multiple_of(USUAL_BIN_COLUMNS as usize);
    let guessed_columns = if fills_usual_rows { USUAL_BIN_COLUMNS } else { SCREEN_COLUMNS };
    let width = columns.or(file.columns).unwrap_or(guessed_columns).max(1);
    let height = memory.len().div_ceil(width as usize).min(i32::MAX as usize);
    let size = Size::new(width, height as i32);
    CellBudget::check(size)?;

    let mode = TextMode {
        palette: VGA,
        has_ice_colors: file.has_ice_colors,
        glyphs: GlyphSet::Characters,
        code_page: file.code_page(),
    };
    Ok(Artwork { sauce: file.sauce, named_font: file.font, ..Artwork::from(mode.draw(size, memory)) })
}

pub(super) fn read_xbin(bytes: &[u8]) -> Result<Artwork, ArtErrorKind> {
    let file = sauce::split(bytes);
    let Some(mut rest) = file.body.strip_prefix(XBIN_MAGIC) else {
        return Err(ArtErrorKind::other("it does not begin as XBin art does"));
    };
    let width = take_u16(&mut rest)?;
    let height = take_u16(&mut rest)?;
    let size = Size::new(width.into(), height.into());
    CellBudget::check(size)?;
    let glyph_height = take_u8(&mut rest)?;
    let flags = take_u8(&mut rest)?;
    let has = |flag: u8| flags & flag != 0;

    let mut mode = TextMode {
        palette: VGA,
        has_ice_colors: has(HAS_ICE_COLORS),
        glyphs: GlyphSet::Characters,
        code_page: file.code_page(),
    };
    if has(HAS_PALETTE) {
        for color in &mut mode.palette {
            *color = take_color(&mut rest)?;
        }
    }

    let mut font = None;
    if has(HAS_FONT) {
        let glyph_count = if has(HAS_512_GLYPHS) { 512 } else { 256 };
        let glyphs = take(&mut rest, glyph_count * usize::from(glyph_height))?;
        font = Some(vga::read(glyphs, glyph_height)?);
        mode.glyphs = if has(HAS_512_GLYPHS) { GlyphSet::Own512 } else { GlyphSet::Own256 };
    }

    let cell_count = size.area() as usize;
    let cells = if has(IS_COMPRESSED) {
        mode.draw(size, &decompress(rest, cell_count)?)
    } else {
        let (memory, _) = take(&mut rest, 2 * cell_count)?.as_chunks::<2>();
        mode.draw(size, memory)
    };
    let named_font = if font.is_some() { None } else { file.font };
    Ok(Artwork { sauce: file.sauce, font, named_font, ..Artwork::from(cells) })
}

fn take_color(bytes: &mut &[u8]) -> Result<Color, ArtErrorKind> {
    let rgb = take(bytes, 3)?;
    Ok(Color::rgb(widen_channel(rgb[0]), widen_channel(rgb[1]), widen_channel(rgb[2])))
}

/// Widens a VGA colour channel from six bits to eight. The high bits are repeated, so that 63 becomes 255.
fn widen_channel(level: u8) -> u8 {
    let level = level & 0b11_1111;
    (level << 2) | (level >> 4)
}

/// Undoes XBin's run-length encoding. A code or attribute that a run's cells share is stored once, at the start of the run.
fn decompress(mut bytes: &[u8], cell_count: usize) -> Result<Vec<[u8; 2]>, ArtErrorKind> {
    let bytes = &mut bytes;
    let mut memory = Vec::new();
    while memory.len() < cell_count {
        let run = take_u8(bytes)?;
        let shared_code = if run & RUN_SHARES_CODE == 0 { None } else { Some(take_u8(bytes)?) };
        let shared_attribute = if run & RUN_SHARES_ATTRIBUTE == 0 { None } else { Some(take_u8(bytes)?) };

        let length = (run & RUN_LENGTH_LESS_ONE) + 1;
        for _ in 0..length {
            let code = match shared_code {
                Some(code) => code,
                None => take_u8(bytes)?,
            };
            let attribute = match shared_attribute {
                Some(attribute) => attribute,
                None => take_u8(bytes)?,
            };
            memory.push([code, attribute]);
        }
    }
    Ok(memory)
}
