//! The reader of Tiled's maps, tilesets, templates and worlds, in XML and JSON.
//!
//! Every size is checked before anything is allocated for it, and what a small file can expand into (tiles, images,
//! copies of templates) is counted against a budget for the whole map.

mod attributes;
mod document;
mod encoding;
mod header;
mod images;
mod layers;
mod node;
mod objects;
mod placed;
mod properties;
mod tilesets;
mod world;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use runegrid_core::{Assets, Size};

use crate::error::{MapError, Result, Warnings};
use crate::images::Images;
use crate::limits::Budget;
use crate::map::Map;
use crate::object::Object;
use crate::source::{self, Source};
use crate::tileset::Tileset;
use node::Node;
pub(crate) use world::{World, read_world};

pub(crate) fn load_map(assets: &dyn Assets, file: &Path) -> Result<Map> {
    let text = source::read_text(assets, file)?;
    read_map(assets, Source { file, text: &text })
}

pub(crate) fn read_map(assets: &dyn Assets, source: Source) -> Result<Map> {
    document::with_root(source, "map", |root| {
        Images::with(assets, |images| {
            let mut reader = Reader::new(assets, images, header::read(root)?);
            reader.read_tilesets(root)?;
            reader.read_layers(root, None)?;
            Ok(Map { warnings: reader.warnings.into_vec(), ..reader.map })
        })
    })
}

impl Tileset {
    /// Loads a Tiled tileset by itself, and returns it with the [warnings](Map::warnings) that it would give a map, such as for a
    /// missing image. Its `first_id` is 1.
    ///
    /// ```
    /// use runegrid::prelude::*;
    /// use runegrid::tiles::Tileset;
    ///
    /// let file = br#"<tileset name="Cave" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>"#;
    /// let (tileset, warnings) = Tileset::load(&Embedded::new().with("cave.tsx", file), "cave.tsx")?;
    /// assert_eq!(tileset.name, "Cave");
    /// assert!(warnings[0].cause.starts_with("cannot read the image gone.png"));
    /// # Ok::<(), runegrid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A [`MapError`] if the file cannot be read, is malformed, or goes past one of the limits in the manual.
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<(Self, Vec<MapError>)> {
        let file = path.as_ref();
        let text = source::read_text(assets, file)?;
        document::with_root(Source { file, text: &text }, "tileset", |root| {
            Images::with(assets, |images| {
                let mut reader = Reader::new(assets, images, Map::new(Size::new(0, 0), Size::new(1, 1)));
                let tileset =
                    Self { first_id: 1, source: Some(file.to_owned()), ..reader.read_tileset(root)? };
                Ok((tileset, reader.warnings.into_vec()))
            })
        })
    }
}

/// A map that is being read, with what its files share.
struct Reader<'a, 'b> {
    assets: &'a dyn Assets,
    images: &'b mut Images<'a>,
    map: Map,
    templates: HashMap<PathBuf, Rc<Object>>,
    tile_budget: Budget,
    byte_budget: Budget,
    warnings: Warnings,
    /// The ids of the deleted tiles that have had a warning.
    deleted_tiles: HashSet<u32>,
}

impl<'a, 'b> Reader<'a, 'b> {
    fn new(assets: &'a dyn Assets, images: &'b mut Images<'a>, map: Map) -> Self {
        Self {
            assets,
            images,
            map,
            templates: HashMap::new(),
            tile_budget: Budget::tiles(),
            byte_budget: Budget::bytes(),
            warnings: Warnings::default(),
            deleted_tiles: HashSet::new(),
        }
    }

    /// The bytes of a tileset or template, or else the cause for an error.
    fn fetch(&self, kind: &str, path: &Path) -> std::result::Result<Cow<'a, [u8]>, String> {
        self.assets
            .read(path)
            .map_err(|error| format!("cannot read the {kind} {}: {}", path.display(), error.cause))
    }

    /// Parses the tileset or template that `referrer` refers to, and calls `read` with its root.
    fn read_file<T>(
        &mut self,
        referrer: &Node,
        kind: &str,
        file: &Path,
        bytes: &[u8],
        read: impl FnOnce(&mut Self, &Node) -> Result<T>,
    ) -> Result<T> {
        self.byte_budget.spend(bytes.len() as u64, referrer.place())?;
        let text = source::decode(file, bytes)?;
        document::with_root(Source { file, text: &text }, kind, |root| read(self, root))
    }
}
