//! Glyphs that a format cannot hold.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;

use runegrid_core::{Attributes, Glyph, cp437};
use runegrid_raster::Font;

use crate::ansi::is_command;
use crate::likeness::Likeness;

/// The glyphs that a file could not hold, each with what was written in its place. It displays as a sentence.
#[derive(Default)]
pub struct Replacements {
    made: BTreeMap<Glyph, char>,
    /// Whether the art has a font of its own, which was left out.
    pub(super) loses_font: bool,
    likeness: OnceCell<Likeness>,
}

impl Replacements {
    /// Whether every glyph was kept.
    pub fn is_empty(&self) -> bool {
        self.made.is_empty() && !self.loses_font
    }

    /// Each glyph, and its replacement.
    pub fn iter(&self) -> impl Iterator<Item = (Glyph, char)> {
        self.made.iter().map(|(&glyph, &character)| (glyph, character))
    }

    pub(super) fn note(&mut self, glyph: Glyph, character: char) {
        self.made.insert(glyph, character);
    }

    /// A code of page 437 in place of `glyph`: for a line, a block or a sign, the one most like it.
    pub(super) fn replace(&mut self, glyph: Glyph) -> u8 {
        let shapes = || {
            (1..32)
                .chain(176..224)
                .chain([b' ', b'o', 249, 250, 251, 254])
                .filter(|&code| !is_command(code))
                .map(cp437::to_char)
        };
        let character = self.made.entry(glyph).or_insert_with(|| match glyph.to_char() {
            '←' => '◄',
            '→' => '►',
            '♪' => '♫',
            '\u{2190}'..='\u{28ff}' | '\u{1cc00}'..='\u{1cebf}' | '\u{1fb00}'..='\u{1fbff}'
                if !glyph.is_wide() =>
            {
                self.likeness.get_or_init(|| Likeness::among(shapes())).nearest(
                    &Font::built_in(),
                    glyph,
                    Attributes::empty(),
                )
            }
            _ => '?',
        });
        cp437::from_char(*character).unwrap_or(b'?')
    }
}

impl fmt::Display for Replacements {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const MAX_NAMED: usize = 24;
        let named: Vec<_> = self
            .iter()
            .take(MAX_NAMED)
            .map(|(glyph, character)| match glyph.tile_index() {
                Some(index) if glyph == Glyph::tile(index) && (index > 255 || self.loses_font) => {
                    format!("tile {index} by '{character}'")
                }
                _ => format!("'{glyph}' by '{character}'"),
            })
            .collect();
        write!(
            formatter,
            "the format cannot hold {}",
            if self.loses_font { "the art's own font" } else { "every glyph" }
        )?;
        write!(formatter, "{}{}", if named.is_empty() { "" } else { "; replaced " }, named.join(", "))?;
        match self.made.len() - named.len() {
            0 => Ok(()),
            more => write!(formatter, ", and {more} more"),
        }
    }
}

impl fmt::Debug for Replacements {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.made.fmt(formatter)
    }
}
