//! Maps and worlds, from Tiled and LDtk.

use std::collections::BTreeSet;
use std::path::Path;

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::tiles::{DrawError, LayerKind, LevelError, MapLayer, MapWorld, Object, TileObjects};
use serde_json::{Value, json};

use super::Describe;
use crate::output::{counted, error_in, warn};

const MAX_LISTED_CLASSES: usize = 12;

/// One level, with the world that it is from.
pub struct MapFile {
    pub world: MapWorld,
    /// The index of the level in the world.
    pub index: usize,
    pub map: Map,
}

/// Loads the level of this name, or else the first, and prints its warnings.
pub fn load(path: &Path, level: Option<&str>) -> Result<MapFile> {
    let folder = Folder::default();
    let world = MapWorld::load(&folder, path)?;
    let index = match level {
        Some(name) => world.index_of(name)?,
        None => 0,
    };
    let map = world.load_level(&folder, index)?;
    for warning in &map.warnings {
        warn(warning);
    }
    Ok(MapFile { world, index, map })
}

pub fn picture(path: &Path, level: Option<&str>, objects: TileObjects) -> Result<Picture> {
    load(path, level)?.map.to_picture(objects).map_err(|error| match error {
        DrawError::TooLarge(_) => error_in(path, format!("{error}; `--size COLSxROWS` draws it smaller")),
        DrawError::Empty => error_in(path, error),
    })
}

impl Describe for MapFile {
    fn lines(&self) -> Vec<String> {
        let Self { world, index, map } = self;
        let infinite = if map.infinite { "infinite, " } else { "" };
        let size = map.bounds().size();
        let mut lines = vec![format!(
            "{} map, {}, {infinite}{size} tiles of {} pixels",
            world.editor(),
            map.orientation,
            map.tile_size
        )];

        if !world.is_lone_map() {
            lines.push("Levels:".to_owned());
            for (other, level) in world.levels().iter().enumerate() {
                let Rect { x, y, width, height } = level.area;
                let mark = if other == *index { " (described here)" } else { "" };
                lines
                    .push(format!("  {}: {width}x{height} pixels at {x}, {y}{mark}", Printable(&level.name)));
            }
        }

        lines.push("Tilesets:".to_owned());
        for tileset in &map.tilesets {
            lines.push(format!("  {}: from id {}", Printable(&tileset.name), tileset.first_id));
        }

        lines.push("Layers, bottom first:".to_owned());
        for layer in &map.layers {
            lines.push(describe_layer(map, layer));
        }

        lines.push(describe_as_level(map));
        lines
    }

    fn json(&self) -> Value {
        let Self { world, index, map } = self;
        let tile_layers: Vec<Value> =
            map.layers.iter().filter(|layer| layer.tiles().is_some()).map(tile_layer_json).collect();
        let warnings: Vec<String> = map.warnings.iter().map(ToString::to_string).collect();
        // A map need not be a platformer's level.
        let start = Level::new(map.clone()).ok().map(|level| level.spawn().to_array());
        let mut description = json!({
            "kind": "map",
            "width": map.size.width,
            "height": map.size.height,
            "tile_width": map.tile_size.width,
            "tile_height": map.tile_size.height,
            "orientation": map.orientation.to_string(),
            "infinite": map.infinite,
            "object_count": map.objects().count(),
            "tile_layers": tile_layers,
            "start": start,
            "warnings": warnings,
        });
        if !world.is_lone_map() {
            description["levels"] = world.levels().iter().map(|level| level.name.as_str()).collect();
            description["level"] = json!(world.levels()[*index].name);
        }
        description
    }
}

/// Describes a layer in one line, indented by how deeply the layer is nested in groups.
fn describe_layer(map: &Map, layer: &MapLayer) -> String {
    let indent = "  ".repeat(map.with_groups(layer).count());
    let content = match &layer.kind {
        LayerKind::Tiles(grid) if layer.class == MapLayer::INT_GRID => {
            let cells = counted(grid.iter().count(), "IntGrid cell");
            format!("{cells}, {}", counted(layer.art_tiles().count(), "tile"))
        }
        LayerKind::Tiles(_) => counted(layer.art_tiles().count(), "tile"),
        LayerKind::Objects(_) => describe_objects(layer.objects()),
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

/// Counts `objects`, and names their classes, which are what a game registers.
fn describe_objects(objects: &[Object]) -> String {
    let count = counted(objects.len(), "object");
    let classes: BTreeSet<&str> =
        objects.iter().map(|object| object.class.as_str()).filter(|class| !class.is_empty()).collect();
    let mut names: Vec<String> =
        classes.iter().take(MAX_LISTED_CLASSES).map(|class| Printable(class).to_string()).collect();
    if classes.len() > MAX_LISTED_CLASSES {
        names.push("…".to_owned());
    }
    if names.is_empty() { count } else { format!("{count} ({})", names.join(", ")) }
}

fn tile_layer_json(layer: &MapLayer) -> Value {
    let non_empty = layer.art_tiles().count();
    let flipped = layer.art_tiles().filter(|tile| tile.is_transformed()).count();
    json!({"name": layer.name, "non_empty": non_empty, "flipped": flipped})
}
