//! TheDraw's fonts of large letters.

use std::path::Path;

use runegrid_core::{Assets, Cell, Point, Size, Style, Surface, cp437};

use crate::budget::CellBudget;
use crate::bytes::{take, take_u8, take_u16};
use crate::error::{ArtError, ArtErrorKind, parse_file};
use crate::format::ArtFormat;
use crate::palette::{ColorIndices, DEFAULT_BACKGROUND, VGA};

const FILE_MAGIC: &[u8] = b"\x13TheDraw FONTS file\x1a";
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

/// What a [`Banner`]'s letters are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BannerKind {
    /// Lines, in any colour.
    Outline,
    /// Any glyphs, in any colour.
    Block,
    /// Any glyphs, in colours of their own.
    Color,
}

/// A font whose letters are many cells large, for titles. It comes from a TheDraw `.tdf` file.
///
/// [`load`](Self::load) the font, and [`draw`](Self::draw) some text to get a `Surface` of just that text's size, with a
/// transparent background. Keep the surface, and show it in a `Node` or with `Canvas::blend_from`. A file may hold many
/// fonts, and [`load_all`](Self::load_all) returns them all. It needs the feature `art` of `runegrid`.
///
/// # Traps
///
/// - Many fonts have only capitals, and no digits or punctuation. A missing letter is taken from the other case, and any
///   other missing character leaves a gap. [`has`](Self::has) checks for a character.
/// - A [`Color`](BannerKind::Color) font has its own colours, and ignores the foreground that `draw` is given.
/// - Text is not wrapped. Begin another line with `\n`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// # let mut file = b"\x13TheDraw FONTS file\x1a\x55\xaa\0\xff\x04Tiny\0\0\0\0\0\0\0\0\0\0\0\0\x01\x01\x10\0".to_vec();
/// # for letter in b'!'..=b'~' {
/// #     file.extend(match letter { b'H' => [0, 0], b'I' => [10, 0], _ => [255, 255] });
/// # }
/// # file.extend(b"\x03\x02\xdb\xdc\xdb\r\xdb \xdb\0\x01\x02\xdb\r\xdb\0");
/// # let assets = Embedded::new().with("tiny.tdf", file);
/// // In a scene, the assets are `&*cx.assets`. This font has only an H and an I.
/// let banner = Banner::load(&assets, "tiny.tdf")?;
/// assert!(!banner.has('?'));
///
/// let title = banner.draw("Hi", Color::GOLD)?;
/// assert_eq!(title.text_rows(), [
///     "█▄█ █",
///     "█ █ █",
/// ]);
/// # Ok::<(), runegrid::Error>(())
/// ```
#[doc(alias("TheDraw", "tdf", "BigText"))]
#[derive(Clone, Debug)]
pub struct Banner {
    /// What the font's maker called it.
    pub name: String,
    /// What the font's letters are made of.
    pub kind: BannerKind,
    /// The number of empty columns between two letters.
    pub spacing: i32,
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

impl Banner {
    /// Loads the first font of a TheDraw file.
    ///
    /// # Errors
    ///
    /// An [`ArtError`] if the file cannot be read, is not a TheDraw file, or has a font that is damaged or cut short.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self, ArtError> {
        let mut fonts = Self::load_all(assets, path)?;
        Ok(fonts.swap_remove(0))
    }

    /// Loads all the fonts of a TheDraw file. There is at least one.
    ///
    /// # Errors
    ///
    /// An [`ArtError`] if the file cannot be read, is not a TheDraw file, or has a font that is damaged or cut short.
    pub fn load_all(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Vec<Self>, ArtError> {
        parse_file(assets, path.as_ref(), read_file)
    }

    /// Whether the font can draw `character`, in either case. White space counts.
    pub fn has(&self, character: char) -> bool {
        character.is_whitespace() || self.letter(character).is_some()
    }

    /// Draws `text` in the font's letters, on a new transparent surface that just holds it.
    ///
    /// `style` gives the colours that the font does not. A character that the font [lacks](Self::has) leaves a gap.
    ///
    /// # Errors
    ///
    /// [`ArtErrorKind::TooLarge`] if the surface would pass [`Artwork::MAX_CELLS`](crate::Artwork::MAX_CELLS), or
    /// 65,535 cells on a side.
    pub fn draw(&self, text: &str, style: impl Into<Style>) -> Result<Surface, ArtErrorKind> {
        let style = style.into();
        // The first pass only measures.
        let size = self.lay_out(text, style, |_, _| ())?;

        let blank = Cell::new(' ', Style { background: style.background, ..Style::new() });
        let mut cells = Surface::filled(size, blank);
        self.lay_out(text, style, |at, cell| cells.set(at, cell))?;
        Ok(cells)
    }

    /// Calls `put` with each cell of `text`, and returns the size of the whole.
    fn lay_out(
        &self,
        text: &str,
        style: Style,
        mut put: impl FnMut(Point, Cell),
    ) -> Result<Size, ArtErrorKind> {
        let gap = Size::new(self.space_width(), 1);
        let spacing = self.spacing.clamp(0, 255);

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
                        BannerKind::Block => Cell::new(cp437::to_char(code), style),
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

fn read_file(bytes: &[u8]) -> Result<Vec<Banner>, ArtErrorKind> {
    ArtFormat::TheDraw.check(bytes)?;
    let Some(mut rest) = bytes.strip_prefix(FILE_MAGIC) else {
        return Err(ArtErrorKind::other("it does not begin as a TheDraw font does"));
    };
    let mut fonts = vec![take_font(&mut rest)?];
    // After the last font there may be padding, or a SAUCE record.
    while rest.first() == FONT_MAGIC.first() {
        fonts.push(take_font(&mut rest)?);
    }
    Ok(fonts)
}

fn take_font(bytes: &mut &[u8]) -> Result<Banner, ArtErrorKind> {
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

    Ok(Banner { name: name.trim().to_owned(), kind, spacing: spacing.into(), offsets, data })
}

/// A name ends at its stated length or at a zero, whichever comes first.
fn take_name(bytes: &mut &[u8]) -> Result<String, ArtErrorKind> {
    let length = usize::from(take_u8(bytes)?);
    let field = take(bytes, NAME_BYTES)?;
    let codes = field.iter().copied().take(length).take_while(|&code| code != 0);
    Ok(codes.map(cp437::to_char).collect())
}
