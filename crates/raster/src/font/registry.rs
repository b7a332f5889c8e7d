//! A game's fonts, by name.

use std::sync::Arc;

use runegrid_core::Typeface;

use super::{Font, built_in};

/// The fonts that a game can show surfaces in. The built-in one is there as `6x12`, `8x16`, `12x24` and `16x32`.
///
/// ```
/// # use runegrid_raster::*;
/// let mut fonts = Fonts::default();
/// let square = fonts.add("map", Font::built_in().with_cell_size((16, 16)));
/// assert_eq!(fonts.find("map"), Some(square));
/// ```
#[derive(Clone, Debug)]
pub struct Fonts {
    /// A typeface's id is its place here. Copies share them, since each frame takes one.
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
        let screen = Typeface { id: 0, cell: built_in::SIZES[0] };
        let mut fonts = Self { entries: Arc::default(), screen, last_version: 0 };
        for size in built_in::SIZES {
            fonts.add(&size.to_string(), Font::built_in().with_cell_size(size));
        }
        fonts
    }
}

impl Fonts {
    /// Adds a font under `name`. Any that had the name is freed, and its typefaces show the new one.
    pub fn add(&mut self, name: &str, font: Font) -> Typeface {
        let known = self.named(name);
        if let Some(known) = known
            && self.get(known).is_same(&font)
        {
            return known;
        }
        self.last_version += 1;
        let cell = font.cell_size();
        let entry = Entry { name: name.to_owned(), font, version: self.last_version };
        let entries = Arc::make_mut(&mut self.entries);
        match known {
            Some(Typeface { id, .. }) => {
                entries[id as usize] = entry;
                Typeface { id, cell }
            }
            None => {
                entries.push(entry);
                Typeface { id: entries.len() as u32 - 1, cell }
            }
        }
    }

    /// The font of this name, at its own size. Asking for one that is not there is a [mistake](runegrid_core::mistakes).
    #[track_caller]
    pub fn find(&self, name: &str) -> Option<Typeface> {
        if !self.contains(name) {
            runegrid_core::mistakes::report(
                std::panic::Location::caller(),
                format_args!("there is no font \"{name}\""),
            );
        }
        self.named(name)
    }

    /// Whether there is a font of this name.
    pub fn contains(&self, name: &str) -> bool {
        self.named(name).is_some()
    }

    /// The name that a font was added under.
    pub fn name_of(&self, typeface: Typeface) -> &str {
        &self.entry(typeface).name
    }

    fn named(&self, name: &str) -> Option<Typeface> {
        let id = self.entries.iter().position(|entry| entry.name == name)?;
        Some(Typeface { id: id as u32, cell: self.entries[id].font.cell_size() })
    }

    fn entry(&self, typeface: Typeface) -> &Entry {
        self.entries.get(typeface.id as usize).unwrap_or(&self.entries[0])
    }

    /// The font itself. For a typeface of another game, it may be any.
    pub fn get(&self, typeface: Typeface) -> &Font {
        &self.entry(typeface).font
    }

    /// A number that differs for each font, and changes when that is replaced, so that drawn glyphs can be kept by it.
    pub(crate) fn version(&self, typeface: Typeface) -> u32 {
        self.entry(typeface).version
    }

    /// The font of the screen, and of every node that has no other.
    pub fn screen(&self) -> Typeface {
        self.screen
    }

    /// Chooses that font.
    pub fn set_screen(&mut self, typeface: Typeface) {
        self.screen = typeface;
    }
}
