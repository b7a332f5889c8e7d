//! A game's fonts, by name.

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
    /// A name that is given again gets a new entry, so that an id always means the same glyphs.
    entries: Vec<(String, Font)>,
    screen: Typeface,
}

impl Default for Fonts {
    fn default() -> Self {
        let entries =
            built_in::SIZES.map(|size| (size.to_string(), Font::built_in().with_cell_size(size))).into();
        Self { entries, screen: Typeface { id: 0, cell: built_in::SIZES[0] } }
    }
}

impl Fonts {
    /// Adds a font under `name`, in place of any that had it.
    pub fn add(&mut self, name: &str, font: Font) -> Typeface {
        let known = self.last_named(name).filter(|known| self.get(*known).is_same(&font));
        known.unwrap_or_else(|| {
            let typeface = Typeface { id: self.entries.len() as u32, cell: font.cell_size() };
            self.entries.push((name.to_owned(), font));
            typeface
        })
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
        self.last_named(name)
    }

    /// Whether there is a font of this name.
    pub fn contains(&self, name: &str) -> bool {
        self.last_named(name).is_some()
    }

    /// The name that a font was added under.
    pub fn name_of(&self, typeface: Typeface) -> &str {
        &self.entries.get(typeface.id as usize).unwrap_or(&self.entries[0]).0
    }

    fn last_named(&self, name: &str) -> Option<Typeface> {
        let id = self.entries.iter().rposition(|(known, _)| known == name)?;
        Some(Typeface { id: id as u32, cell: self.entries[id].1.cell_size() })
    }

    /// The font itself. For a typeface of another game, it may be any.
    pub fn get(&self, typeface: Typeface) -> &Font {
        &self.entries.get(typeface.id as usize).unwrap_or(&self.entries[0]).1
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
