//! Tiled maps.

use std::path::Path;

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{LayerKind, LevelError, MapLayer, TileObjects};
use serde_json::{Value, json};

use super::Describe;
use crate::output::{counted, error_in};

pub fn picture(path: &Path, objects: TileObjects) -> Result<Picture> {
    let map = Map::load(&Folder::default(), path)?;
    map.to_picture(objects).map_err(|error| error_in(path, error))
}

impl Describe for Map {
    fn lines(&self) -> Vec<String> {
        let infinite = if self.infinite { "infinite, " } else { "" };
        let size = self.bounds().size();
        let mut lines = vec![format!(
            "Tiled map, {}, {infinite}{size} tiles of {} pixels",
            self.orientation, self.tile_size
        )];

        lines.push("Tilesets:".to_owned());
        for tileset in &self.tilesets {
            lines.push(format!("  {}: from id {}", Printable(&tileset.name), tileset.first_id));
        }

        lines.push("Layers, bottom first:".to_owned());
        for layer in &self.layers {
            lines.push(describe_layer(self, layer));
        }

        lines.push(describe_as_level(self));
        lines
    }

    fn json(&self) -> Value {
        let tile_layers: Vec<Value> = self.layers.iter().filter_map(tile_layer_json).collect();
        json!({
            "kind": "map",
            "width": self.size.width,
            "height": self.size.height,
            "tile_width": self.tile_size.width,
            "tile_height": self.tile_size.height,
            "orientation": self.orientation.to_string(),
            "infinite": self.infinite,
            "object_count": self.objects().count(),
            "tile_layers": tile_layers,
        })
    }
}

/// Describes a layer in one line, indented by how deeply the layer is nested in groups.
fn describe_layer(map: &Map, layer: &MapLayer) -> String {
    let indent = "  ".repeat(map.with_groups(layer).count());
    let content = match &layer.kind {
        LayerKind::Tiles(grid) => counted(grid.iter().count(), "tile"),
        LayerKind::Objects(_) => counted(layer.objects().len(), "object"),
        LayerKind::Image(_) => "image".to_owned(),
        LayerKind::Group => "group".to_owned(),
    };
    let hidden = if layer.visible { "" } else { ", hidden" };
    format!("{indent}{}: {content}{hidden}", Printable(&layer.name))
}

/// Describes how `runegrid play` would treat the map.
fn describe_as_level(map: &Map) -> String {
    match Level::new(map.clone()) {
        Ok(level) => {
            let Vec2 { x, y } = level.spawn();
            format!(
                "In play, the ground is {}; the player starts at tile {x:.1}, {y:.1}",
                level.ground_rule()
            )
        }
        Err(LevelError::NothingSolid { .. }) => "In play, nothing is solid without --solid LAYER".to_owned(),
        Err(error) => format!("It cannot be played: {error}"),
    }
}

fn tile_layer_json(layer: &MapLayer) -> Option<Value> {
    let grid = layer.tiles()?;
    let non_empty = grid.iter().count();
    let flipped = grid.iter().filter(|(_, tile)| tile.is_transformed()).count();
    Some(json!({"name": layer.name, "non_empty": non_empty, "flipped": flipped}))
}
