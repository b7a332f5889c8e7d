//! A game's fonts, by name.

use std::panic::Location;
use std::sync::Arc;

use runegrid_core::{Typeface, mistakes};

use super::{Font, built_in};

/// The fonts that a game can show surfaces in, by name. A game's own are in `cx.fonts`.
///
/// Adding or finding a font returns a [`Typeface`], which is a small handle to the font. The built-in font is always
/// there, as `6x12`, `8x16`, `12x24` and `16x32`.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::raster::Fonts;
///
/// let mut fonts = Fonts::default();
/// let square = fonts.add("map", Font::built_in().with_cell_size((16, 16)));
/// assert_eq!(fonts.find("map"), Some(square));
/// ```
#[derive(Clone, Debug)]
pub struct Fonts {
    /// The fonts, indexed by typeface id. Clones share the list, since each frame takes a clone.
    entries: Arc<Vec<Entry>>,
    screen: Typeface,
    /// The highest version so far.
    last_version: u32,
}

#[derive(Clone, Debug)]
struct Entry {
    name: String,
    font: Font,
    version: u32,
}

impl Default for Fonts {
    fn default() -> Self {
        let screen = Typeface { id: 0, cell: built_in::DEFAULT_SIZE };
        let mut fonts = Self { entries: Arc::default(), screen, last_version: 0 };
        for size in built_in::SIZES {
            fonts.add(&size.to_string(), Font::built_in().with_cell_size(size));
        }
        fonts
    }
}

impl Fonts {
    /// Adds a font under `name`. A font that already has the name is freed, and its typefaces show the new one.
    pub fn add(&mut self, name: &str, font: Font) -> Typeface {
        let existing = self.typeface_named(name);
        if let Some(existing) = existing
            && self.get(existing).draws_like(&font)
        {
            return existing;
        }

        self.last_version += 1;
        let cell = font.cell_size();
        let entry = Entry { name: name.to_owned(), font, version: self.last_version };
        let entries = Arc::make_mut(&mut self.entries);
        if let Some(Typeface { id, .. }) = existing {
            entries[id as usize] = entry;
            Typeface { id, cell }
        } else {
            let id = entries.len() as u32;
            entries.push(entry);
            Typeface { id, cell }
        }
    }

    /// The typeface of the font called `name`, at the font's own size.
    ///
    /// Asking for a font that does not exist is reported as a [mistake](runegrid_core::mistakes). To check whether it
    /// exists, use [`contains`](Self::contains).
    #[track_caller]
    pub fn find(&self, name: &str) -> Option<Typeface> {
        let typeface = self.typeface_named(name);
        if typeface.is_none() {
            mistakes::report(Location::caller(), format_args!("there is no font \"{name}\""));
        }
        typeface
    }

    /// Whether there is a font called `name`.
    pub fn contains(&self, name: &str) -> bool {
        self.typeface_named(name).is_some()
    }

    /// The name that the font of `typeface` was added under.
    pub fn name_of(&self, typeface: Typeface) -> &str {
        &self.entry(typeface).name
    }

    /// The font that `typeface` stands for. A typeface of another game may give any font.
    pub fn get(&self, typeface: Typeface) -> &Font {
        &self.entry(typeface).font
    }

    /// The typeface of the screen, and of every node that has no other.
    pub fn screen(&self) -> Typeface {
        self.screen
    }

    /// Sets the typeface of the screen, and of every node that has no other.
    pub fn set_screen(&mut self, typeface: Typeface) {
        self.screen = typeface;
    }

    /// A number that differs for each font and changes when the font is replaced, so that it can key a cache
    /// of glyphs.
    pub(crate) fn version(&self, typeface: Typeface) -> u32 {
        self.entry(typeface).version
    }

    fn typeface_named(&self, name: &str) -> Option<Typeface> {
        let index = self.entries.iter().position(|entry| entry.name == name)?;
        Some(Typeface { id: index as u32, cell: self.entries[index].font.cell_size() })
    }

    fn entry(&self, typeface: Typeface) -> &Entry {
        self.entries.get(typeface.id as usize).unwrap_or(&self.entries[0])
    }
}
