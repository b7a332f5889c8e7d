//! Glyphs that a format cannot hold.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;

use runegrid_core::{Attributes, Glyph, cp437};
use runegrid_raster::Font;

use crate::encoding::is_dos_command;
use crate::shapes::ShapeMatcher;

/// How many replacements the sentence lists before it only counts them.
const MAX_LISTED: usize = 24;

/// The glyphs that a saved file could not hold, each with what was written in its place. It displays as a sentence.
#[derive(Default)]
pub struct Replacements {
    replaced: BTreeMap<Glyph, char>,
    /// Whether the art has a font of its own, which was left out.
    pub(super) loses_font: bool,
    /// The matcher is created lazily, since that is slow and most art does not need it.
    matcher: OnceCell<ShapeMatcher>,
}

impl Replacements {
    /// Whether the file holds every glyph as it was, and the art's own font if it has one.
    pub fn is_empty(&self) -> bool {
        self.replaced.is_empty() && !self.loses_font
    }

    /// Each glyph that was replaced, and the character that was written in its place.
    pub fn iter(&self) -> impl Iterator<Item = (Glyph, char)> {
        self.replaced.iter().map(|(&glyph, &character)| (glyph, character))
    }

    pub(super) fn record(&mut self, glyph: Glyph, character: char) {
        self.replaced.insert(glyph, character);
    }

    /// Chooses a code of page 437 to write in place of `glyph`, and records that.
    pub(super) fn replace_with_cp437(&mut self, glyph: Glyph) -> u8 {
        let character = self.replaced.entry(glyph).or_insert_with(|| nearest_in_cp437(glyph, &self.matcher));
        cp437::from_char(*character).unwrap_or(b'?')
    }

    fn describe(&self, glyph: Glyph, character: char) -> String {
        // The character of such a tile would say nothing about it.
        if let Some(index) = glyph.tile_index()
            && glyph == Glyph::tile(index)
            && (index > 255 || self.loses_font)
        {
            format!("tile {index} by '{character}'")
        } else {
            format!("'{glyph}' by '{character}'")
        }
    }
}

/// For a line, a block or a symbol, the character that looks most like it. For anything else, a question mark.
fn nearest_in_cp437(glyph: Glyph, matcher: &OnceCell<ShapeMatcher>) -> char {
    match glyph.to_char() {
        // Code page 437 has these three, but their codes are commands in ANSI art.
        '←' => '◄',
        '→' => '►',
        '♪' => '♫',
        character if is_shape(character) && !glyph.is_wide() => {
            let matcher = matcher.get_or_init(|| ShapeMatcher::new(cp437_shapes()));
            matcher.nearest(&Font::built_in(), glyph, Attributes::empty())
        }
        _ => '?',
    }
}

/// Whether `character` lies from the arrows to Braille, or among the symbols for legacy computing.
fn is_shape(character: char) -> bool {
    matches!(character, '\u{2190}'..='\u{28ff}' | '\u{1cc00}'..='\u{1cebf}' | '\u{1fb00}'..='\u{1fbff}')
}

/// The characters of code page 437 that are shapes, and that ANSI art can hold.
fn cp437_shapes() -> impl Iterator<Item = char> {
    let symbols = (1..32).filter(|&code| !is_dos_command(code));
    let lines_and_blocks = 176..224;
    symbols.chain(lines_and_blocks).map(cp437::to_char).chain(" o∙·√■".chars())
}

impl fmt::Display for Replacements {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let lost = if self.loses_font { "the art's own font" } else { "every glyph" };
        write!(formatter, "the format cannot hold {lost}")?;

        let listed: Vec<String> =
            self.iter().take(MAX_LISTED).map(|(glyph, character)| self.describe(glyph, character)).collect();
        if !listed.is_empty() {
            write!(formatter, "; replaced {}", listed.join(", "))?;
        }
        let unlisted = self.replaced.len() - listed.len();
        if unlisted > 0 {
            write!(formatter, ", and {unlisted} more")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Replacements {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.replaced.fmt(formatter)
    }
}
