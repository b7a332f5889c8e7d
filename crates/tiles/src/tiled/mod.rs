//! The reader of Tiled's maps, tilesets and templates, in XML and JSON.
//!
//! Every size is checked before anything is allocated for it, and what a small file can expand into (tiles, images,
//! copies of templates) is counted against a budget for the whole map.

mod attributes;
mod document;
mod encoding;
mod error;
mod header;
mod images;
mod layers;
mod limits;
mod node;
mod objects;
mod properties;
mod tilesets;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use runegrid_core::{Assets, Color, Picture};

use crate::map::Map;
use crate::object::Object;
use error::Result;
pub use error::{Location, MapError};
use limits::{Budget, MAX_BYTES, MAX_PIXELS, MAX_TILES};
use node::Node;

/// A map whose images have more pixels than this is validated in full before the rest of its images are decoded, so that refusing
/// it stays cheap.
const MAX_FIRST_PASS_PIXELS: u64 = 1 << 23;

impl Map {
    /// Loads a `.tmx`, `.tmj` or `.json` map with its tilesets, templates and images. In a game, `assets` is `&*cx.assets`.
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
    /// A [`MapError`] with the file, line and column, if the map or a file that it refers to cannot be read or is malformed, if
    /// it places a tile that no tileset has, or if it goes past one of the limits in the manual.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = assets.read(path).map_err(|error| MapError {
            file: error.path,
            location: None,
            cause: format!("cannot read it: {}", error.cause),
        })?;

        document::with_root(path, &bytes, "map", |root| {
            let first_pass = Reader::read(assets, root, MAX_FIRST_PASS_PIXELS)?;
            if first_pass.has_decoded_all_images() {
                return Ok(first_pass.map);
            }
            drop(first_pass);
            let second_pass = Reader::read(assets, root, u64::MAX)?;
            Ok(second_pass.map)
        })
    }
}

/// A map that is being read, with what its files share.
struct Reader<'a> {
    assets: &'a dyn Assets,
    map: Map,
    images: HashMap<ImageKey, Arc<Picture>>,
    templates: HashMap<PathBuf, Rc<Object>>,
    tile_budget: Budget,
    pixel_budget: Budget,
    byte_budget: Budget,
    /// Images past this many pixels in all are only measured, and left blank.
    max_decoded_pixels: u64,
}

/// The key of the image cache. References with equal keys share one picture.
#[derive(PartialEq, Eq, Hash)]
struct ImageKey {
    path: PathBuf,
    color_key: Option<Color>,
}

impl<'a> Reader<'a> {
    fn read(assets: &'a dyn Assets, root: &Node, max_decoded_pixels: u64) -> Result<Self> {
        let mut reader = Self {
            assets,
            map: header::read(root)?,
            images: HashMap::new(),
            templates: HashMap::new(),
            tile_budget: Budget::new(MAX_TILES, "tiles in all its layers"),
            pixel_budget: Budget::new(MAX_PIXELS, "pixels in all its images"),
            byte_budget: Budget::new(MAX_BYTES, "bytes of tilesets, templates and objects"),
            max_decoded_pixels,
        };
        reader.read_tilesets(root)?;
        reader.read_layers(root, None)?;
        Ok(reader)
    }

    fn has_decoded_all_images(&self) -> bool {
        self.pixel_budget.used() <= self.max_decoded_pixels
    }

    /// The bytes of a file that `referrer` refers to. `kind` names the kind of file, for the error message.
    fn fetch(&self, referrer: &Node, kind: &str, path: &Path) -> Result<Cow<'a, [u8]>> {
        self.assets.read(path).map_err(|error| {
            referrer.error(format!("cannot read the {kind} {}: {}", path.display(), error.cause))
        })
    }

    /// Parses the tileset or template that `referrer` refers to, and calls `read` with its root.
    fn read_file<T>(
        &mut self,
        referrer: &Node,
        kind: &str,
        path: &Path,
        read: impl FnOnce(&mut Self, &Node) -> Result<T>,
    ) -> Result<T> {
        let bytes = self.fetch(referrer, kind, path)?;
        self.byte_budget.spend(bytes.len() as u64, referrer)?;
        document::with_root(path, &bytes, kind, |root| read(self, root))
    }
}
