//! TheDraw's fonts: `.tdf`.

use runegrid_core::{Cell, Point, Size, Style, Surface, cp437};

use super::BannerKind;
use crate::budget::CellBudget;
use crate::bytes::{take, take_u8, take_u16};
use crate::error::ArtErrorKind;
use crate::palette::{ColorIndices, DEFAULT_BACKGROUND, VGA};

pub(super) const FILE_MAGIC: &[u8] = b"\x13TheDraw FONTS file\x1a";
const FONT_MAGIC: &[u8] = b"\x55\xaa\x00\xff";
const NAME_BYTES: usize = 12;
const UNUSED_BYTES: usize = 4;

/// A font has room for each letter from `!` to `~`.
const FIRST_LETTER: char = '!';
const LETTER_COUNT: usize = 94;
/// A letter begins with its width and its height.
const LETTER_HEADER_BYTES: usize = 2;

const END_OF_LETTER: u8 = 0;
const END_OF_ROW: u8 = b'\r';
/// Marks a row that hangs below the line. It draws nothing.
const DESCENDER_MARK: u8 = b'&';
/// What the codes `A` to `N` stand for in an outline font.
const OUTLINE_GLYPHS: [char; 14] = ['═', '─', '│', '║', '╒', '╗', '╓', '┐', '╚', '╛', '└', '╜', '╡', '╟'];

#[derive(Clone, Debug)]
pub(super) struct Font {
    pub(super) name: String,
    pub(super) kind: BannerKind,
    pub(super) spacing: i32,
    /// Where in `data` each letter begins, if the font has it.
    offsets: Vec<Option<usize>>,
    data: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Letter<'a> {
    width: i32,
    /// The letter's codes, and then those of the letters after it.
    codes: &'a [u8],
}

impl Font {
    pub(super) fn has(&self, character: char) -> bool {
        self.letter(character).is_some()
    }

    pub(super) fn draw(&self, text: &str, spacing: i32, style: Style) -> Result<Surface, ArtErrorKind> {
        // The first pass only measures.
        let size = self.lay_out(text, spacing, style, |_, _| ())?;

        let blank = Cell::new(' ', Style { background: style.background, ..Style::new() });
        let mut cells = Surface::filled(size, blank);
        self.lay_out(text, spacing, style, |at, cell| cells.set(at, cell))?;
        Ok(cells)
    }

    /// Calls `put` with each cell of `text`, and returns the size of the whole.
    fn lay_out(
        &self,
        text: &str,
        spacing: i32,
        style: Style,
        mut put: impl FnMut(Point, Cell),
    ) -> Result<Size, ArtErrorKind> {
        let gap = Size::new(self.space_width(), 1);

        let mut whole = Size::new(1, 0);
        for (index, line) in text.lines().enumerate() {
            // An empty row separates each line from the one before.
            let top = if index == 0 { 0 } else { whole.height + 1 };
            whole.height = top + 1;

            let mut corner = Point::new(0, top);
            for character in line.chars() {
                let size = match self.letter(character) {
                    Some(letter) => self.draw_letter(letter, style, |at, cell| put(corner + at, cell)),
                    None => gap,
                };
                whole.width = whole.width.max(corner.x + size.width);
                whole.height = whole.height.max(corner.y + size.height);
                CellBudget::check(whole)?;
                corner.x += size.width + spacing;
            }
        }
        Ok(Size::new(whole.width, whole.height.max(1)))
    }

    /// The width of a space. TheDraw fonts have no space character, so this is half the width of a typical letter.
    fn space_width(&self) -> i32 {
        let ordinary = ['a', 'i', '1'].into_iter().find_map(|character| self.letter(character));
        ordinary.map_or(2, |letter| (letter.width + 1) / 2)
    }

    /// The letter for `character`, or else for its other case.
    fn letter(&self, character: char) -> Option<Letter<'_>> {
        let cases = [character, character.to_ascii_uppercase(), character.to_ascii_lowercase()];
        let offset = cases.into_iter().find_map(|case| self.offset_of(case))?;
        Some(Letter { width: self.data[offset].into(), codes: &self.data[offset + LETTER_HEADER_BYTES..] })
    }

    fn offset_of(&self, character: char) -> Option<usize> {
        let index = (character as usize).checked_sub(FIRST_LETTER as usize)?;
        self.offsets.get(index).copied().flatten()
    }

    /// Calls `put` with each cell of `letter`, and returns its size. The rows are counted, as some fonts state too few.
    fn draw_letter(&self, letter: Letter, style: Style, mut put: impl FnMut(Point, Cell)) -> Size {
        let mut size = Size::new(letter.width, 1);
        let mut at = Point::ZERO;
        let mut codes = letter.codes.iter().copied();
        while let Some(code) = codes.next() {
            match code {
                END_OF_LETTER => break,
                END_OF_ROW => at = Point::new(0, at.y + 1),
                DESCENDER_MARK => {}
                _ => {
                    let cell = match self.kind {
                        BannerKind::Outline => Cell::new(outline_glyph(code), style),
                        BannerKind::Block | BannerKind::Figlet => Cell::new(cp437::to_char(code), style),
                        BannerKind::Color => {
                            let attribute = codes.next().unwrap_or(0);
                            Cell::new(cp437::to_char(code), with_attribute(style, attribute))
                        }
                    };
                    if !cell.is_blank() || cell.background != Cell::EMPTY.background {
                        put(at, cell);
                    }
                    at.x += 1;
                    size = Size::new(size.width.max(at.x), at.y + 1);
                }
            }
        }
        size
    }
}

fn outline_glyph(code: u8) -> char {
    let index = usize::from(code.wrapping_sub(b'A'));
    OUTLINE_GLYPHS.get(index).copied().unwrap_or(' ')
}

/// `style` in the colours of `attribute`. A black background stands for none.
fn with_attribute(mut style: Style, attribute: u8) -> Style {
    let colors = ColorIndices::from_attribute(attribute);
    style.foreground = Some(VGA[colors.foreground]);
    if colors.background != DEFAULT_BACKGROUND {
        style.background = Some(VGA[colors.background]);
    }
    style
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Font>, ArtErrorKind> {
    let mut rest = bytes;
    take(&mut rest, FILE_MAGIC.len())?;
    let mut fonts = vec![take_font(&mut rest)?];
    // After the last font there may be padding, or a SAUCE record.
    while rest.first() == FONT_MAGIC.first() {
        fonts.push(take_font(&mut rest)?);
    }
    Ok(fonts)
}

fn take_font(bytes: &mut &[u8]) -> Result<Font, ArtErrorKind> {
    let magic = take(bytes, FONT_MAGIC.len())?;
    if magic != FONT_MAGIC {
        return Err(ArtErrorKind::other("a font in it is damaged"));
    }
    let name = take_name(bytes)?;
    take(bytes, UNUSED_BYTES)?;
    let kind = take_u8(bytes)?;
    let spacing = take_u8(bytes)?;
    let kind = match kind {
        0 => BannerKind::Outline,
        1 => BannerKind::Block,
        2 => BannerKind::Color,
        _ => {
            let message = format!("the font \"{name}\" is of type {kind}, which TheDraw does not have");
            return Err(ArtErrorKind::Other(message));
        }
    };

    let data_length = usize::from(take_u16(bytes)?);
    let mut offsets = Vec::with_capacity(LETTER_COUNT);
    for _ in 0..LETTER_COUNT {
        let offset = usize::from(take_u16(bytes)?);
        let is_present = offset + LETTER_HEADER_BYTES <= data_length;
        offsets.push(is_present.then_some(offset));
    }
    let data = take(bytes, data_length)?.to_vec();

    Ok(Font { name: name.trim().to_owned(), kind, spacing: spacing.into(), offsets, data })
}

/// A name ends at its stated length or at a zero, whichever comes first.
fn take_name(bytes: &mut &[u8]) -> Result<String, ArtErrorKind> {
    let length = usize::from(take_u8(bytes)?);
    let field = take(bytes, NAME_BYTES)?;
    let codes = field.iter().copied().take(length).take_while(|&code| code != 0);
    Ok(codes.map(cp437::to_char).collect())
}
