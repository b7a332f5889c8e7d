//! Tiled's tilesets, apart from any map.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{MapError, Tileset};
use runegrid::{AssetError, Result};
use serde_json::{Value, json};

use super::{Describe, file_name};
use crate::output::{counted, error_in};

pub struct TilesetFile {
    tileset: Tileset,
    /// What is wrong with the tileset, such as a missing image.
    pub warnings: Vec<MapError>,
}

impl TilesetFile {
    /// A tileset can be loaded only through a map, so this makes up an empty one that uses it.
    pub fn load(path: &Path) -> Result<Self> {
        let map = json!({
            "width": 1,
            "height": 1,
            "tilewidth": 1,
            "tileheight": 1,
            "orientation": "orthogonal",
            "layers": [],
            "tilesets": [{"firstgid": 1, "source": file_name(path)}],
        });
        let assets = FolderWithMap {
            folder: Folder::default(),
            map_path: path.with_file_name("a map of this tileset"),
            map_json: map.to_string(),
        };
        let mut map = Map::load(&assets, &assets.map_path)?;
        let tileset = map.tilesets.pop().ok_or_else(|| error_in(path, "it has no tileset"))?;
        Ok(Self { tileset, warnings: map.warnings })
    }
}

impl Describe for TilesetFile {
    fn lines(&self) -> Vec<String> {
        let Tileset { name, tile_size, tiles, .. } = &self.tileset;
        let described = counted(tiles.len(), "tile");
        vec![format!(
            "Tiled tileset \"{}\" of {tile_size} pixels a tile; {described} with data",
            Printable(name)
        )]
    }

    fn json(&self) -> Value {
        let warnings: Vec<String> = self.warnings.iter().map(ToString::to_string).collect();
        json!({
            "kind": "tileset",
            "name": self.tileset.name,
            "tile_width": self.tileset.tile_size.width,
            "tile_height": self.tileset.tile_size.height,
            "warnings": warnings,
        })
    }
}

/// The files on disk, and one map that is only in memory.
struct FolderWithMap {
    folder: Folder,
    map_path: PathBuf,
    map_json: String,
}

impl Assets for FolderWithMap {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        if path == self.map_path { Ok(self.map_json.as_bytes().into()) } else { self.folder.read(path) }
    }
}
