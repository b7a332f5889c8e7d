//! Copies of a PC's screen memory: `.bin`, and XBin.

use std::collections::HashMap;

use runegrid_core::{Cell, Color, Glyph, Size, Surface, cp437};
use runegrid_raster::{Coverage, Font};

use crate::artwork::Artwork;
use crate::error::{Budget, Fault, take, take_array};
use crate::{palette, sauce};

struct Card {
    palette: [Color; 16],
    is_ice: bool,
    /// How many glyphs the file's own font has, or 0.
    glyphs: usize,
}

impl Card {
    /// Each pair is a code and an attribute.
    fn draw(&self, size: Size, pairs: &[[u8; 2]]) -> Surface {
        let (mut cells, blink) =
            (Surface::filled(size, Cell::new(' ', self.palette[7].on(self.palette[0]))), palette::blink());
        for (at, &[code, attribute]) in cells.area().points().zip(pairs) {
            let (front, back) = (usize::from(attribute & 15), usize::from(attribute >> 4));
            let glyph = match self.glyphs {
                0 => cp437::to_char(code).into(),
                256 => Glyph::tile(code.into()),
                _ => Glyph::tile(u16::from(code) + 32 * u16::from(attribute & 8)),
            };
            cells.put(
                at,
                glyph,
                self.palette[front].on(self.palette[if self.is_ice { back } else { back & 7 }]),
            );
            if back > 7 && !self.is_ice {
                cells.add_effect((at.x, at.y, 1, 1), blink.clone());
            }
        }
        cells
    }
}

pub(super) fn read_plain(bytes: &[u8], columns: Option<i32>) -> Result<Artwork, Fault> {
    let sauce::Split { body, sauce, columns: stated, is_ice } = sauce::split(bytes);
    let pairs = body.as_chunks().0;
    let width = columns.or(stated).unwrap_or(if pairs.len() % 160 == 0 { 160 } else { 80 }).max(1);
    let size = Budget::new()
        .spend(Size::new(width, pairs.len().div_ceil(width as usize).try_into().unwrap_or(i32::MAX)))?;
    Ok(Artwork { sauce, ..Card { palette: palette::vga(), is_ice, glyphs: 0 }.draw(size, pairs).into() })
}

pub(super) fn read_xbin(bytes: &[u8]) -> Result<Artwork, Fault> {
    let sauce::Split { body, sauce, .. } = sauce::split(bytes);
    let mut rest =
        body.strip_prefix(b"XBIN\x1a").ok_or_else(|| Fault::other("it does not begin as XBin art does"))?;
    let [width, height] =
        [take_array(&mut rest)?, take_array(&mut rest)?].map(|side| i32::from(u16::from_le_bytes(side)));
    let (size, [rows, flags]) = (Budget::new().spend(Size::new(width, height))?, take_array(&mut rest)?);
    let [has_palette, has_font, is_packed, is_ice, has_two_banks] =
        [0, 1, 2, 3, 4].map(|bit| flags >> bit & 1 == 1);

    let mut card = Card {
        palette: palette::vga(),
        is_ice,
        glyphs: usize::from(has_font) << (8 + u8::from(has_two_banks)),
    };
    for color in card.palette.iter_mut().filter(|_| has_palette) {
        let [red, green, blue] = take_array(&mut rest)?.map(|level| (level & 63) << 2 | (level & 63) >> 4);
        *color = Color::rgb(red, green, blue);
    }
    let cell = Size::new(8, rows.into());
    let glyph = |rows: &[u8]| Coverage::from_fn(cell, |x, y| rows[y as usize] << x >= 128);
    let glyphs =
        (0..card.glyphs).map(|_| take(&mut rest, rows.into()).map(glyph)).collect::<Result<_, _>>()?;
    let font = has_font
        .then(|| Font::from_bitmaps(cell, glyphs, HashMap::new()))
        .transpose()
        .map_err(Fault::other)?;

    let count = size.area() as usize;
    let pairs =
        if is_packed { unpack(rest, count)? } else { take(&mut rest, 2 * count)?.as_chunks().0.to_vec() };
    Ok(Artwork { sauce, font, ..card.draw(size, &pairs).into() })
}

/// A run's first byte has its length, and whether its code and its attribute are each given only once.
fn unpack(mut bytes: &[u8], count: usize) -> Result<Vec<[u8; 2]>, Fault> {
    let mut pairs = Vec::new();
    while pairs.len() < count {
        let [run] = take_array(&mut bytes)?;
        let mut shared = [None; 2];
        for part in (0..2).filter(|part| run >> (6 + part) & 1 == 1) {
            shared[part] = Some(take_array(&mut bytes)?);
        }
        for _ in 0..=run & 63 {
            let [code, attribute] = shared.map(|byte| byte.map_or_else(|| take_array::<1>(&mut bytes), Ok));
            pairs.push([code?[0], attribute?[0]]);
        }
    }
    Ok(pairs)
}
