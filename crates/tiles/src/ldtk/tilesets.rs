//! Making the map's tilesets: the project's own, one for the values of each IntGrid, and one for the tiles of entities.
//!
//! Ids are given out for all of the project's tilesets, used or not, so that a tile has the same id in every level.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use runegrid_core::{Color, Size};

use super::Reader;
use super::json::{Layer, LayerDefinition, LayerType, TilesetDefinition};
use crate::error::{Place, Result};
use crate::images::ImageKey;
use crate::layer::MapLayer;
use crate::limits::{MAX_TILE_ID, MAX_TILE_SIDE};
use crate::properties::{Properties, PropertyValue, parse_color};
use crate::tileset::{Missing, Sheet, TileData, Tileset};

/// The images that a level does not use are looked for only until this many bytes of them have been read.
const MAX_UNUSED_BYTES: usize = 16 << 20;

impl<'a> Reader<'a, '_> {
    pub(super) fn read_tilesets(&mut self, layers: &[Layer]) -> Result<()> {
        let definitions = &self.project.json.defs;
        let used = self.used_tilesets(layers);
        let mut next_id = 1;
        let mut unused_bytes = 0;

        for definition in definitions.tilesets.iter() {
            let Some(reference) = &definition.rel_path else { continue };
            let place = self.project.source.place_of(definition.identifier.written);
            let cells = cells_of(definition, place)?;
            let first_id = take_ids(&mut next_id, cells.area(), place)?;
            if used.contains(&definition.uid) {
                let tileset = self.read_sheet(definition, reference, cells, place)?;
                self.tileset_indices.insert(definition.uid, self.map.tilesets.len());
                self.map.tilesets.push(Tileset { first_id, ..tileset });
            } else if unused_bytes < MAX_UNUSED_BYTES {
                unused_bytes += self.look_for_image(reference, place);
            }
        }

        for definition in definitions.layers.iter().filter(|layer| layer.kind == LayerType::IntGrid) {
            let place = self.project.source.place_of(definition.identifier.written);
            let first_id = take_ids(&mut next_id, definition.int_grid_values.len() as u64, place)?;
            self.add_int_grid_values(definition, first_id, place)?;
        }

        let entity_count = layers.iter().map(|layer| layer.entity_instances.len() as u64).sum();
        let first_id = take_ids(&mut next_id, entity_count, self.source.start())?;
        if layers.iter().any(|layer| layer.entity_instances.iter().any(|entity| entity.tile.is_some())) {
            self.map.tilesets.push(Tileset { first_id, name: "Entities".to_owned(), ..Tileset::default() });
        }
        Ok(())
    }

    /// The uid of the tileset that the tiles of `layer` are from.
    pub(super) fn tileset_uid_of(&self, layer: &Layer) -> Option<i64> {
        let definition = self.layer_definitions.get(&layer.def_uid)?;
        layer.tileset_uid.or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid)
    }

    /// The uids of the tilesets that the layers and their entities name. An empty layer counts, since a game may fill it.
    fn used_tilesets(&self, layers: &[Layer]) -> HashSet<i64> {
        let mut uids = HashSet::default();
        for layer in layers {
            uids.extend(self.tileset_uid_of(layer));
            uids.extend(layer.entity_instances.iter().filter_map(|entity| entity.tile.as_ref()?.tileset_uid));
        }
        uids
    }

    /// Warns if an image that the level does not use is missing. Returns the size of its file.
    fn look_for_image(&mut self, reference: &str, place: Place) -> usize {
        let path = self.project.resolve(reference);
        match self.project.assets.read(&path) {
            Ok(bytes) => bytes.len(),
            Err(error) => {
                self.warnings
                    .add(place, format!("cannot read the image {}: {}", path.display(), error.cause));
                0
            }
        }
    }

    /// Reads a tileset, but leaves its `first_id` for the caller to set.
    fn read_sheet(
        &mut self,
        definition: &TilesetDefinition,
        reference: &str,
        cells: Size,
        place: Place,
    ) -> Result<Tileset> {
        let tile_count = cells.area() as u32;
        let mut tileset = Tileset {
            name: definition.identifier.text.clone(),
            tile_size: Size::new(definition.tile_grid_size, definition.tile_grid_size),
            tiles: self.read_tile_data(definition, tile_count, place)?,
            ..Tileset::default()
        };
        match self.images.load(place, ImageKey { path: self.project.resolve(reference), color_key: None })? {
            Ok(picture) => {
                let margin = definition.padding.into();
                let spacing = definition.spacing.into();
                tileset.sheet =
                    Some(Sheet { picture, margin, spacing, columns: cells.width as u32, tile_count });
            }
            Err(cause) => tileset.missing = Some(Missing::Image(self.warnings.add_and_keep(place, cause))),
        }
        Ok(tileset)
    }

    /// Each tag of a tile is a true property, and the first is its class too.
    fn read_tile_data(
        &mut self,
        definition: &TilesetDefinition,
        tile_count: u32,
        place: Place,
    ) -> Result<BTreeMap<u32, TileData>> {
        // LDtk keeps the tags of tiles that a smaller image no longer has.
        let exists = |id: i64| (0..i64::from(tile_count)).contains(&id);
        let mut tiles: BTreeMap<u32, TileData> = BTreeMap::new();
        for tag in definition.enum_tags.iter() {
            let name = &tag.enum_value_id.text;
            self.byte_budget
                .spend((tag.tile_ids.len() * (size_of::<TileData>() + name.len())) as u64, place)?;
            for &id in tag.tile_ids.iter().filter(|&&id| exists(id)) {
                let data = tiles.entry(id as u32).or_default();
                if data.class.is_empty() {
                    data.class.clone_from(name);
                }
                data.properties.set(name, PropertyValue::Bool(true));
            }
        }

        self.byte_budget.spend((definition.custom_data.len() * size_of::<TileData>()) as u64, place)?;
        for custom in definition.custom_data.iter().filter(|custom| exists(custom.tile_id)) {
            let data = tiles.entry(custom.tile_id as u32).or_default();
            data.properties.set("data", PropertyValue::Text(custom.data.replace("\r\n", "\n")));
        }
        Ok(tiles)
    }

    /// Adds a tileset that has a tile for each value of an IntGrid, which shows as the value's colour.
    fn add_int_grid_values(
        &mut self,
        definition: &'a LayerDefinition,
        first_id: u32,
        place: Place,
    ) -> Result<()> {
        let groups: HashMap<_, _> =
            definition.int_grid_values_groups.iter().map(|group| (group.uid, group)).collect();
        let mut tiles = BTreeMap::new();
        let mut ids = HashMap::default();
        for (id, entry) in (0..).zip(definition.int_grid_values.iter()) {
            let value = entry.value.unwrap_or(id as i32 + 1);
            let color = entry.color.as_deref().and_then(parse_color).unwrap_or(Color::GRAY);
            let mut properties = Properties::default();
            properties.set("value", PropertyValue::Int(value.into()));
            properties.set("color", PropertyValue::Color(color));
            if let Some(group) = entry.group_uid.and_then(|uid| groups.get(&uid)?.identifier.as_ref()) {
                properties.set("group", PropertyValue::Text(group.text.clone()));
            }
            self.byte_budget.spend((size_of::<TileData>() + properties.memory_size()) as u64, place)?;

            let class = entry.identifier.as_ref().map(|name| name.text.clone()).unwrap_or_default();
            tiles.insert(id, TileData { class, properties, reel: Some(color.into()), ..TileData::default() });
            ids.insert(value, first_id + id);
        }

        self.value_ids.insert(definition.uid, ids);
        self.map.tilesets.push(Tileset {
            first_id,
            name: definition.identifier.text.clone(),
            class: MapLayer::INT_GRID.to_owned(),
            tile_size: self.map.tile_size,
            tiles,
            ..Tileset::default()
        });
        Ok(())
    }
}

/// How many columns and rows of tiles a tileset had when it was saved. As in LDtk, a tile that the edge cuts off counts.
fn cells_of(definition: &TilesetDefinition, place: Place) -> Result<Size> {
    let side = definition.tile_grid_size;
    if !(1..=MAX_TILE_SIDE).contains(&side) {
        return Err(place.error(format!(
            "the tileset's `tileGridSize` is {side}, and the limit is 1 to {MAX_TILE_SIDE}"
        )));
    }
    let step = side + i32::from(definition.spacing);
    let count = |length: u16| {
        let inside = i32::from(length) - 2 * i32::from(definition.padding);
        (inside + step - 1).max(0) / step
    };
    Ok(Size::new(count(definition.px_wid), count(definition.px_hei)))
}

/// Sets aside `count` global ids, and returns the first.
fn take_ids(next_id: &mut u32, count: u64, place: Place) -> Result<u32> {
    let first_id = *next_id;
    if u64::from(first_id) + count > u64::from(MAX_TILE_ID) {
        return Err(place
            .error(format!("the project has more than the limit of {MAX_TILE_ID} tiles in its tilesets")));
    }
    *next_id += count as u32;
    Ok(first_id)
}
