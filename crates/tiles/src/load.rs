//! Loading a map from a file of any editor.

use std::path::Path;

use runegrid_core::Assets;

use crate::error::Result;
use crate::format::Format;
use crate::map::Map;
use crate::source::{self, Source};
use crate::tiled;
use crate::world::MapWorld;

impl Map {
    /// Loads a map that was made in Tiled or LDtk, with its tilesets and images. In a game, `assets` is `&*cx.assets`.
    ///
    /// The file's content tells its format. An LDtk project or a Tiled world gives its first level, and a [`MapWorld`] gives the
    /// others. What is wrong but does not spoil the map, such as a missing image that it never shows, is in its
    /// [`warnings`](Self::warnings).
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let file = br#"<map width="4" height="3" tilewidth="8" tileheight="8"/>"#;
    /// let assets = Embedded::new().with("tiny.tmx", file);
    /// let map = Map::load(&assets, "tiny.tmx")?;
    /// assert_eq!(map.size, Size::new(4, 3));
    /// # Ok::<(), runegrid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A [`MapError`](crate::MapError) with the file, line and column, if the map or a file that it needs cannot be read or is
    /// malformed, or if it goes past one of the limits in the manual.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self> {
        let file = path.as_ref();
        let text = source::read_text(assets, file)?;
        match Format::of(&text) {
            Format::TiledMap => tiled::read_map(assets, Source { file, text: &text }),
            format => MapWorld::read(assets, file, text, format)?.load_level(assets, 0),
        }
    }
}
