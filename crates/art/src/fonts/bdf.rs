//! The Glyph Bitmap Distribution Format.

use std::collections::HashMap;

use encoding_rs::{EUC_JP, EUC_KR, Encoding, GBK};
use runegrid_core::{Glyph, Size, cp437};
use runegrid_raster::{Font, GlyphBitmap};

use crate::error::ArtErrorKind;

/// The limit on the magnitude of any number in the file. It allows every code point, and keeps sums from overflowing.
const NUMBER_LIMIT: u32 = 1 << 21;
/// The code of a glyph that has no character.
const NO_CODE: i32 = -1;
const PIXELS_PER_HEX_DIGIT: i32 = 4;

pub(super) fn read(text: &str) -> Result<Font, ArtErrorKind> {
    let file = File::parse(text)?;
    let cell = file.cell_size();
    super::check_size(cell, file.glyphs.len())?;

    let charset = format!("{}-{}", file.charset_registry, file.charset_encoding).to_lowercase();
    let baseline = file.bounds.height + file.bounds.bottom;
    let mut bitmaps = Vec::with_capacity(file.glyphs.len());
    let mut characters = HashMap::new();
    for (index, glyph) in file.glyphs.iter().enumerate() {
        let character = glyph.character(&charset);
        if let Some(character) = character {
            characters.insert(character, index);
        }
        let width = if glyph.is_wide(character, cell.width) { 2 * cell.width } else { cell.width };
        bitmaps.push(glyph.bitmap(Size::new(width, cell.height), baseline));
    }
    Font::from_bitmaps(cell, bitmaps, characters).map_err(ArtErrorKind::other)
}

/// A box of pixels, and where its bottom-left corner lies from the origin.
#[derive(Clone, Copy, Default)]
struct BoundingBox {
    width: i32,
    height: i32,
    left: i32,
    bottom: i32,
}

#[derive(Default)]
struct File<'a> {
    bounds: BoundingBox,
    charset_registry: &'a str,
    charset_encoding: &'a str,
    glyphs: Vec<BdfGlyph<'a>>,
}

impl<'a> File<'a> {
    fn parse(text: &'a str) -> Result<Self, ArtErrorKind> {
        let mut file = Self::default();
        let mut is_in_bitmap = false;
        let mut is_in_glyph = false;
        let mut has_ended = false;
        let mut stated_count = 0;
        for (index, text) in text.lines().enumerate() {
            let line = Line::new(index + 1, text);
            match (line.keyword, file.glyphs.last_mut()) {
                ("FONTBOUNDINGBOX", _) => file.bounds = line.bounding_box()?,
                ("CHARSET_REGISTRY", _) => file.charset_registry = line.unquoted(),
                ("CHARSET_ENCODING", _) => file.charset_encoding = line.unquoted(),
                // The count only shows whether glyphs are lost, so a font is not refused for a bad one.
                ("CHARS", _) => stated_count = line.arguments.trim().parse().unwrap_or(0),
                ("STARTCHAR", _) => {
                    file.glyphs.push(BdfGlyph::new(file.bounds));
                    is_in_glyph = true;
                }
                ("ENCODING", Some(glyph)) => glyph.code = line.number()?,
                ("DWIDTH", Some(glyph)) => glyph.advance = line.number()?,
                ("BBX", Some(glyph)) => glyph.bounds = line.bounding_box()?,
                ("BITMAP", _) => is_in_bitmap = true,
                ("ENDCHAR", _) => {
                    is_in_bitmap = false;
                    is_in_glyph = false;
                }
                ("ENDFONT", _) => has_ended = true,
                (row, Some(glyph)) if is_in_bitmap && !row.is_empty() => glyph.rows.push(row.as_bytes()),
                _ => {}
            }
        }

        // Some whole fonts lack their last line.
        let count = file.glyphs.len();
        if !has_ended && is_in_glyph {
            return Err(ArtErrorKind::Other(format!(
                "the file ends too soon: it stops inside glyph {count}"
            )));
        }
        if !has_ended && count < stated_count {
            let message = format!("the file ends too soon: it has {count} of its {stated_count} glyphs");
            return Err(ArtErrorKind::Other(message));
        }
        Ok(file)
    }

    /// The size of a cell. In a font with wide glyphs the bounding box is two cells wide, so the width of `M` is preferred.
    fn cell_size(&self) -> Size {
        let letter_m = self.glyphs.iter().find(|glyph| glyph.code == 'M' as i32);
        let width = letter_m.map_or(self.bounds.width, |glyph| glyph.advance);
        Size::new(width, self.bounds.height)
    }
}

struct Line<'a> {
    /// The line number, from 1, for errors.
    position: usize,
    keyword: &'a str,
    arguments: &'a str,
}

impl<'a> Line<'a> {
    fn new(position: usize, text: &'a str) -> Self {
        let text = text.trim();
        let (keyword, arguments) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        Self { position, keyword, arguments }
    }

    fn unquoted(&self) -> &'a str {
        self.arguments.trim_matches([' ', '"'])
    }

    fn number(&self) -> Result<i32, ArtErrorKind> {
        let [number] = self.numbers()?;
        Ok(number)
    }

    fn bounding_box(&self) -> Result<BoundingBox, ArtErrorKind> {
        let [width, height, left, bottom] = self.numbers()?;
        Ok(BoundingBox { width, height, left, bottom })
    }

    fn numbers<const N: usize>(&self) -> Result<[i32; N], ArtErrorKind> {
        let mut words = self.arguments.split_whitespace();
        let mut numbers = [0; N];
        for slot in &mut numbers {
            match words.next().map(str::parse::<i32>) {
                Some(Ok(number)) if number.unsigned_abs() < NUMBER_LIMIT => *slot = number,
                _ => {
                    let message = format!("line {}: {} needs {N} whole numbers", self.position, self.keyword);
                    return Err(ArtErrorKind::Other(message));
                }
            }
        }
        Ok(numbers)
    }
}

struct BdfGlyph<'a> {
    /// The glyph's code in the file's character set.
    code: i32,
    advance: i32,
    bounds: BoundingBox,
    /// The rows of the bitmap, each as hexadecimal digits.
    rows: Vec<&'a [u8]>,
}

impl BdfGlyph<'_> {
    fn new(font_bounds: BoundingBox) -> Self {
        Self { code: NO_CODE, advance: font_bounds.width, bounds: font_bounds, rows: Vec::new() }
    }

    fn character(&self, charset: &str) -> Option<char> {
        if self.code < 0 { None } else { decode(charset, self.code as u32) }
    }

    /// Whether the glyph takes two cells.
    fn is_wide(&self, character: Option<char>, cell_width: i32) -> bool {
        let has_wide_character = character.is_some_and(|character| Glyph::from(character).is_wide());
        self.advance > cell_width * 3 / 2 || (has_wide_character && self.advance > cell_width)
    }

    /// Draws the glyph in a cell of `size`, whose baseline is `baseline` rows from the top.
    fn bitmap(&self, size: Size, baseline: i32) -> GlyphBitmap {
        let top = baseline - self.bounds.bottom - self.bounds.height;
        GlyphBitmap::from_fn(size, |x, y| self.is_pixel_set(x - self.bounds.left, y - top))
    }

    /// Whether the pixel at `x` and `y`, counted from the top-left corner of the glyph's bounding box, is set.
    fn is_pixel_set(&self, x: i32, y: i32) -> bool {
        if x < 0 || x >= self.bounds.width || y < 0 {
            return false;
        }
        let Some(bits) = self.hex_digit((x / PIXELS_PER_HEX_DIGIT) as usize, y as usize) else {
            return false;
        };
        bits & (0b1000 >> (x % PIXELS_PER_HEX_DIGIT)) != 0
    }

    fn hex_digit(&self, column: usize, row: usize) -> Option<u32> {
        let digit = self.rows.get(row)?.get(column)?;
        char::from(*digit).to_digit(16)
    }
}

/// The character of `code` in an X11 character set, such as `koi8-r`. A set that is not known is taken for Unicode.
fn decode(charset: &str, code: u32) -> Option<char> {
    let label = charset.trim_start_matches("microsoft-").trim_start_matches("ibm-").trim_end_matches("-0");
    let big_endian = code.to_be_bytes();

    if let Some(encoding) = euc_encoding_of(charset) {
        return match big_endian {
            [0, 0, high, low] => decode_one(encoding, &[high | 0x80, low | 0x80]),
            _ => None,
        };
    }
    if label.ends_with("437") {
        return match big_endian {
            [0, 0, 0, byte] => Some(cp437::to_char(byte)),
            _ => None,
        };
    }
    // Many Unicode fonts are labelled Latin-1, so that label is treated as Unicode.
    if label != "iso8859-1"
        && let Some(encoding) = Encoding::for_label(label.as_bytes())
    {
        return match big_endian {
            [0, 0, 0, byte] => decode_one(encoding, &[byte]),
            _ if encoding.is_single_byte() => char::from_u32(code),
            [0, 0, high, low] => decode_one(encoding, &[high, low]),
            _ => None,
        };
    }
    char::from_u32(code)
}

/// The encoding of a character set that is EUC without its high bits.
fn euc_encoding_of(charset: &str) -> Option<&'static Encoding> {
    if charset.starts_with("jisx0208") {
        Some(EUC_JP)
    } else if charset.starts_with("gb2312") {
        Some(GBK)
    } else if charset.starts_with("ksc5601") {
        Some(EUC_KR)
    } else {
        None
    }
}

fn decode_one(encoding: &'static Encoding, bytes: &[u8]) -> Option<char> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    text.chars().next()
}
