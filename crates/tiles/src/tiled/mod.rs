//! The reader of Tiled's maps, tilesets and templates, in XML and JSON.
//!
//! Every size is checked before anything is allocated for it, and what a small file can expand into (tiles, images,
//! copies of templates) is counted against a budget for the whole map.

mod data;
mod error;
mod layers;
mod node;
mod objects;
mod properties;
mod tilesets;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use runegrid_core::{Assets, Color, Picture, Size, Vec2};

use crate::map::{Map, Orientation, Stagger};
use crate::object::Object;
pub use error::{MapError, Place};
use node::Node;

type Result<T> = std::result::Result<T, MapError>;

/// No tile lies farther from the origin: beyond it, `f32` positions are too coarse for physics.
pub(crate) const MAX_SIDE: i32 = 1 << 15;
const MAX_LAYER_TILES: u64 = 1 << 24;
const MAX_TILE_SIDE: i32 = 1 << 14;
const MAX_PIXELS_ON_TRUST: u64 = 1 << 23;

/// An amount that all the files of one map share.
struct Budget {
    used: u64,
    limit: u64,
    what: &'static str,
}

impl Budget {
    fn new(limit: u64, what: &'static str) -> Self {
        Self { used: 0, limit, what }
    }

    fn spend(&mut self, amount: u64, node: &Node) -> Result<()> {
        self.used += amount;
        if self.used > self.limit {
            return Err(
                node.error(format!("this takes the map past the limit of {} {}", self.limit, self.what))
            );
        }
        Ok(())
    }
}

struct Reader<'a> {
    assets: &'a dyn Assets,
    map: Map,
    /// By file and colour key.
    images: HashMap<(PathBuf, Option<Color>), Arc<Picture>>,
    templates: HashMap<PathBuf, Rc<Object>>,
    tiles: Budget,
    pixels: Budget,
    bytes: Budget,
    /// Images past this many pixels in all are only measured.
    most_decoded: u64,
}

impl Map {
    /// Loads a `.tmx`, `.tmj` or `.json` map with its tilesets, templates and images.
    ///
    /// ```
    /// # use runegrid_core::Embedded;
    /// # use runegrid_tiles::Map;
    /// let file = br#"<map width="4" height="3" tilewidth="8" tileheight="8"/>"#;
    /// let map = Map::load(&Embedded::new().with("tiny.tmx", file), "tiny.tmx")?;
    /// assert_eq!(map.size.width, 4);
    /// # Ok::<(), runegrid_tiles::MapError>(())
    /// ```
    pub fn load(assets: &dyn Assets, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = assets.read(path).map_err(|error| MapError {
            file: error.path,
            place: None,
            cause: format!("cannot read it: {}", error.cause),
        })?;
        node::with_root(path, &bytes, "map", |root| {
            let read = |most_decoded| {
                let mut reader = Reader {
                    assets,
                    map: header(root)?,
                    images: HashMap::new(),
                    templates: HashMap::new(),
                    tiles: Budget::new(2 * MAX_LAYER_TILES, "tiles in all its layers"),
                    pixels: Budget::new(1 << 27, "pixels in all its images"),
                    bytes: Budget::new(1 << 27, "bytes of tilesets, templates and objects"),
                    most_decoded,
                };
                reader.read_tilesets(root)?;
                reader.read_layers(root, None)?;
                Ok((reader.map, reader.pixels.used))
            };
            // A map with large images is checked whole before they are decoded, so that refusing it stays cheap.
            match read(MAX_PIXELS_ON_TRUST)? {
                (map, ..=MAX_PIXELS_ON_TRUST) => Ok(map),
                (first, _) => {
                    drop(first);
                    read(u64::MAX).map(|(map, _)| map)
                }
            }
        })
    }
}

impl<'a> Reader<'a> {
    /// The bytes of a file that `node` refers to.
    fn fetch(&self, node: &Node, what: &str, path: &Path) -> Result<Cow<'a, [u8]>> {
        let cannot = |cause| node.error(format!("cannot read the {what} {}: {cause}", path.display()));
        self.assets.read(path).map_err(|error| cannot(error.cause))
    }

    /// Reads the tileset or template that `node` refers to.
    fn read_file<T>(
        &mut self,
        node: &Node,
        kind: &str,
        path: &Path,
        read: impl FnOnce(&mut Self, &Node) -> Result<T>,
    ) -> Result<T> {
        let bytes = self.fetch(node, kind, path)?;
        self.bytes.spend(bytes.len() as u64, node)?;
        node::with_root(path, &bytes, kind, |root| read(self, root))
    }
}

fn header(root: &Node) -> Result<Map> {
    if !root.is_xml() && root.text("tilewidth")?.is_none() {
        return Err(root.error("not a Tiled map: it has no `tilewidth`"));
    }
    let infinite = root.flag("infinite")?.unwrap_or(false);
    let size = Size::new(root.required("width", 0..=i32::MAX)?, root.required("height", 0..=i32::MAX)?);
    if !infinite {
        check_size(root, "map", size)?;
    }
    let stagger =
        Stagger { columns: root.string("staggeraxis")? == "x", even: root.string("staggerindex")? == "even" };
    let orientation = match root.string("orientation")?.as_str() {
        "orthogonal" | "" => Orientation::Orthogonal,
        "isometric" => Orientation::Isometric,
        "staggered" => Orientation::Staggered(stagger),
        "hexagonal" => Orientation::Hexagonal { stagger, side: root.whole("hexsidelength")?.unwrap_or(0) },
        other => return Err(root.error(format!("the orientation {} is unknown", error::quoted(other)))),
    };
    let order = root.string("renderorder")?;
    let tile_side = |name| root.required(name, 1..=MAX_TILE_SIDE);
    Ok(Map {
        orientation,
        size,
        tile_size: Size::new(tile_side("tilewidth")?, tile_side("tileheight")?),
        infinite,
        background: root.color("backgroundcolor")?,
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
        class: root.string("class")?,
        properties: properties::read(root)?,
        tilesets: Vec::new(),
        layers: Vec::new(),
        draws_backwards: [order.starts_with("left"), order.ends_with("up")],
    })
}

fn check_size(node: &Node, what: &str, size: Size) -> Result<()> {
    if size.width.max(size.height) > MAX_SIDE || size.area() > MAX_LAYER_TILES {
        let limit = format!("{MAX_SIDE} a side and {MAX_LAYER_TILES} in all");
        return Err(node.error(format!("the {what} claims {size} tiles, and the limit is {limit}")));
    }
    Ok(())
}
