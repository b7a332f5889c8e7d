//! The reader of LDtk's projects and levels.
//!
//! A project is parsed once, but for the layers of its levels, which are most of it. Those are parsed when a level is loaded.

mod background;
mod entities;
mod fields;
mod int_grid;
mod json;
mod layers;
mod project;
mod tiles;
mod tilesets;
mod values;

use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
use runegrid_core::{Assets, Rect, Size, resolve_reference};

use crate::error::{Place, Result, Warnings};
use crate::images::Images;
use crate::limits::{Budget, MAX_WORLD_PIXEL, check_size};
use crate::map::Map;
use crate::properties::{PropertyValue, parse_color};
use crate::source::Source;
use crate::world_level::WorldLevel;
use json::{EntityDefinition, Layer, LayerDefinition, Level, TilesetDefinition};
pub(crate) use project::Project;
use values::Identifier;

/// What a level needs of its project.
#[derive(Clone, Copy)]
struct Context<'a> {
    assets: &'a dyn Assets,
    /// The project's own file.
    source: Source<'a>,
    json: &'a json::Project<'a>,
    /// The side of a tile of the map, in pixels.
    grid_size: i32,
    levels: &'a [WorldLevel],
}

impl Context<'_> {
    /// All references are relative to the project, even those in a level's own file.
    fn resolve(&self, reference: &str) -> PathBuf {
        resolve_reference(self.source.file, reference)
    }
}

/// A level that is being read.
struct Reader<'a, 'b> {
    project: Context<'a>,
    /// The file that has the level: the project's, or one of its own.
    source: Source<'a>,
    images: &'b mut Images<'a>,
    map: Map,
    tile_budget: Budget,
    byte_budget: Budget,
    warnings: Warnings,
    layer_definitions: HashMap<i64, &'a LayerDefinition<'a>>,
    entity_definitions: HashMap<i64, &'a EntityDefinition>,
    tileset_definitions: HashMap<i64, &'a TilesetDefinition<'a>>,
    level_names_by_iid: HashMap<&'a str, &'a str>,
    object_ids_by_iid: HashMap<&'a str, u32>,
    object_count: u32,
    /// The index among the map's tilesets of each of the project's that the level uses, by its uid.
    tileset_indices: HashMap<i64, usize>,
    /// The global id of each value, for each IntGrid by the uid of its definition.
    value_ids: HashMap<i64, HashMap<i32, u32>>,
    /// The global id of each part of a tileset that an entity shows, by the tileset's index.
    entity_tile_ids: HashMap<(usize, Rect), u32>,
    /// The cells that have art which can be seen, row by row.
    has_art: Vec<bool>,
    /// The uid of each IntGrid that the rules of another layer have drawn tiles for.
    drawn_int_grids: HashSet<i64>,
}

/// Makes a map of `level`, whose `layers` have been parsed from `source`.
fn read_level<'a, L>(
    project: Context<'a>,
    source: Source<'a>,
    level: &Level<'a, L>,
    layers: &'a [Layer<'a>],
) -> Result<Map> {
    let place = source.place_of(level.identifier.written);
    let pixels = pixel_size_of(level, place)?;
    let in_tiles = |length: i32| (length + project.grid_size - 1) / project.grid_size;
    let size = Size::new(in_tiles(pixels.width), in_tiles(pixels.height));
    check_size(place, "level", size)?;

    Images::with(project.assets, |images| {
        let map = Map {
            background: level.bg_color.as_deref().and_then(parse_color),
            parallax_origin: pixels.to_vec2() / 2.0,
            exported_size: Some(pixels),
            ..Map::new(size, Size::new(project.grid_size, project.grid_size))
        };
        let mut reader = Reader::new(project, source, images, map);
        reader.number_entities(layers);
        reader.read_tilesets(layers)?;
        reader.read_background(level)?;
        reader.read_layers(layers)?;

        let mut properties = reader.read_fields(&level.field_instances, project.grid_size)?;
        if !level.iid.is_empty() {
            properties.set_if_missing("iid", PropertyValue::Text(level.iid.clone()));
        }
        Ok(Map { properties, warnings: reader.warnings.into_vec(), ..reader.map })
    })
}

fn pixel_size_of<L>(level: &Level<L>, place: Place) -> Result<Size> {
    let width = level.px_wid;
    let height = level.px_hei;
    let sides = 0..=MAX_WORLD_PIXEL;
    if !sides.contains(&width) || !sides.contains(&height) {
        return Err(place.error(format!(
            "the level claims {width}x{height} pixels, and the limit is 0 to {MAX_WORLD_PIXEL} a side"
        )));
    }
    Ok(Size::new(width, height))
}

impl<'a, 'b> Reader<'a, 'b> {
    fn new(project: Context<'a>, source: Source<'a>, images: &'b mut Images<'a>, map: Map) -> Self {
        let definitions = &project.json.defs;
        Self {
            project,
            source,
            images,
            has_art: vec![false; map.size.area() as usize],
            map,
            tile_budget: Budget::tiles(),
            byte_budget: Budget::bytes(),
            warnings: Warnings::default(),
            layer_definitions: definitions.layers.iter().map(|layer| (layer.uid, layer)).collect(),
            entity_definitions: definitions.entities.iter().map(|entity| (entity.uid, entity)).collect(),
            tileset_definitions: definitions.tilesets.iter().map(|tileset| (tileset.uid, tileset)).collect(),
            level_names_by_iid: project
                .levels
                .iter()
                .map(|level| (level.iid.as_str(), level.name.as_str()))
                .collect(),
            object_ids_by_iid: HashMap::default(),
            object_count: 0,
            tileset_indices: HashMap::default(),
            value_ids: HashMap::default(),
            entity_tile_ids: HashMap::default(),
            drawn_int_grids: HashSet::default(),
        }
    }

    /// The place of something in the level that has this identifier.
    fn place_of(&self, identifier: &Identifier) -> Place<'a> {
        self.source.place_of(identifier.written)
    }
}
