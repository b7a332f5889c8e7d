//! Glyphs as pixels.

mod drawn;

use std::collections::HashMap;
use std::sync::LazyLock;

use runegrid_core::{Glyph, Rect, Size};

/// How much ink each pixel of a glyph has, from 0 to 255.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Coverage {
    pub(crate) size: Size,
    ink: Vec<u8>,
}

impl Coverage {
    fn new(size: Size) -> Self {
        Self { size, ink: vec![0; size.area() as usize] }
    }

    fn from_fn(size: Size, inked: impl Fn(i32, i32) -> bool) -> Self {
        Self {
            size,
            ink: Rect::from(size).points().map(|at| if inked(at.x, at.y) { 255 } else { 0 }).collect(),
        }
    }

    fn fill(&mut self, area: Rect, ink: u8) {
        for at in area.intersection(self.size.into()).points() {
            self.ink[(at.y * self.size.width + at.x) as usize] = ink;
        }
    }

    /// There is no ink off the edge.
    pub(crate) fn at(&self, x: i32, y: i32) -> u8 {
        if Rect::from(self.size).contains((x, y)) { self.ink[(y * self.size.width + x) as usize] } else { 0 }
    }
}

/// A bitmap font. Box, block and braille glyphs are drawn by code, so that they join across cells.
#[derive(Debug)]
pub struct Font {
    cell_size: Size,
    glyphs: HashMap<char, Coverage>,
}

static BUILT_IN: LazyLock<Font> = LazyLock::new(|| {
    let cell_size = Size::new(8, 16);
    let glyph = |line: &str| {
        let (code, bits) = line.split_once(':')?;
        let character = char::from_u32(u32::from_str_radix(code, 16).ok()?)?;
        let bits = u128::from_str_radix(bits, 16).ok()?;
        Some((character, Coverage::from_fn(cell_size, |x, y| bits >> (127 - 8 * y - x) & 1 == 1)))
    };
    Font {
        cell_size,
        glyphs: include_str!("../../font/runegrid-8x16.hex").lines().filter_map(glyph).collect(),
    }
});

impl Font {
    /// Runegrid 8x16: all of code page 437, Latin, Greek and Cyrillic.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// The pixels that one cell takes.
    pub fn cell_size(&self) -> Size {
        self.cell_size
    }

    /// Whether it can draw `character`.
    pub fn has(&self, character: char) -> bool {
        self.glyphs.contains_key(&character) || drawn::glyph(character, self.cell_size).is_some()
    }

    /// The pixels of `glyph`, or a hollow box as wide as it if the font has none.
    pub(crate) fn coverage(&self, glyph: Glyph) -> Coverage {
        let character = glyph.to_char();
        drawn::glyph(character, self.cell_size)
            .or_else(|| self.glyphs.get(&character).cloned())
            .unwrap_or_else(|| {
                let mut stand_in =
                    Coverage::new(Size::new(self.cell_size.width * glyph.width(), self.cell_size.height));
                let outline = Rect::from(stand_in.size).inset(1);
                stand_in.fill(outline, 255);
                stand_in.fill(outline.inset(1), 0);
                stand_in
            })
    }
}
