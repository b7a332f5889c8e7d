//! Tiled's tilesets, apart from any map.

use std::path::Path;

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{MapError, Tileset};
use serde_json::{Value, json};

use super::Describe;
use crate::output::counted;

pub struct TilesetFile {
    tileset: Tileset,
    /// What is wrong with the tileset, such as a missing image.
    pub warnings: Vec<MapError>,
}

impl TilesetFile {
    pub fn load(path: &Path) -> Result<Self> {
        let (tileset, warnings) = Tileset::load(&Folder::default(), path)?;
        Ok(Self { tileset, warnings })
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
