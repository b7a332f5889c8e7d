//! Reading entities as objects.

use std::sync::Arc;

use runegrid_core::{Bounds, Rect, Vec2, vec2};

use super::Reader;
use super::json::{Entity, EntityDefinition, Layer, LayerDefinition, TileRect};
use crate::error::Result;
use crate::grid::Tile;
use crate::limits::MAX_WORLD_PIXEL;
use crate::object::{Object, ObjectShape};
use crate::properties::PropertyValue;
use crate::tileset::{TileData, TileImage};

const MAX_LENGTH: Vec2 = Vec2::splat(MAX_WORLD_PIXEL as f32);

impl<'a> Reader<'a, '_> {
    /// Notes the id that each entity will get, since a field may refer to one that comes later.
    pub(super) fn number_entities(&mut self, layers: &'a [Layer<'a>]) {
        let entities = layers.iter().rev().flat_map(|layer| layer.entity_instances.iter());
        for (id, entity) in (1..).zip(entities) {
            self.object_ids_by_iid.insert(&entity.iid, id);
        }
    }

    pub(super) fn read_entities(
        &mut self,
        layer: &'a Layer<'a>,
        definition: &LayerDefinition,
    ) -> Result<Vec<Object>> {
        let mut objects = Vec::new();
        for entity in layer.entity_instances.iter() {
            let object = self.read_entity(entity, definition.grid_size)?;
            self.byte_budget.spend(object.memory_size() as u64, self.place_of(&entity.identifier))?;
            objects.push(object);
        }
        Ok(objects)
    }

    fn read_entity(&mut self, entity: &'a Entity<'a>, layer_grid_size: i32) -> Result<Object> {
        let definition = self.entity_definitions.get(&entity.def_uid).copied();
        // Before 0.8, an entity always had the size of its definition.
        let width = entity.width.or(definition.and_then(|definition| definition.width));
        let height = entity.height.or(definition.and_then(|definition| definition.height));
        let size = vec2(width.unwrap_or(0.0), height.unwrap_or(0.0));

        let mut properties = self.read_fields(&entity.field_instances, layer_grid_size)?;
        if !entity.iid.is_empty() {
            properties.set_if_missing("iid", PropertyValue::Text(entity.iid.clone()));
        }
        if let Some(definition) = definition.filter(|definition| !definition.tags.is_empty()) {
            properties.set_if_missing("tags", PropertyValue::Text(definition.tags.join(" ")));
        }

        self.object_count += 1;
        let mut object = Object {
            id: self.object_count,
            class: entity.identifier.text.clone(),
            position: Vec2::from(entity.px).clamp(-MAX_LENGTH, MAX_LENGTH),
            size: size.clamp(Vec2::ZERO, MAX_LENGTH),
            anchor: Vec2::from(entity.pivot).clamp(Vec2::ZERO, Vec2::ONE),
            visible: true,
            properties,
            ..Object::default()
        };
        if let Some(tile) = &entity.tile {
            self.show_tile(&mut object, tile, definition);
        }
        Ok(object)
    }

    /// Makes `object` a tile object. A tile is often only the editor's icon for an entity, so one with no image is left out.
    fn show_tile(&mut self, object: &mut Object, tile: &TileRect, definition: Option<&EntityDefinition>) {
        let Some(&index) = tile.tileset_uid.and_then(|uid| self.tileset_indices.get(&uid)) else { return };
        let Some(sheet) = &self.map.tilesets[index].sheet else { return };
        let picture = Arc::clone(&sheet.picture);
        let whole_source = tile.rect().intersection(picture.area());
        if whole_source.is_empty() || object.size.min_element() == 0.0 {
            return;
        }

        let mode = definition.and_then(|definition| definition.tile_render_mode.as_deref());
        let Fitted { source, size } = fit(whole_source, object, mode);
        // The tileset for entities is the last, and is there whenever an entity has a tile.
        let Some(tileset) = self.map.tilesets.last_mut() else { return };
        let id = *self.entity_tile_ids.entry((index, source)).or_insert_with(|| {
            let id = tileset.id_count();
            tileset
                .tiles
                .insert(id, TileData { image: Some(TileImage { picture, source }), ..TileData::default() });
            tileset.first_id + id
        });

        object.shape = ObjectShape::Tile(Tile(id));
        object.art_size = Some(size);
        object.opacity =
            definition.and_then(|definition| definition.tile_opacity).unwrap_or(1.0).clamp(0.0, 1.0);
    }
}

/// How an entity shows its tile.
struct Fitted {
    /// The part of the image that shows.
    source: Rect,
    /// The size at which it shows, in pixels.
    size: Vec2,
}

/// Fits `source` to `object` by one of LDtk's render modes. What is too large is cropped round the pivot.
fn fit(source: Rect, object: &Object, mode: Option<&str>) -> Fitted {
    let own_size = source.size().to_vec2();
    let stretch = object.size / own_size;
    let scale = match mode {
        Some("FullSizeUncropped") => return Fitted { source, size: own_size },
        Some("FitInside") => return Fitted { source, size: own_size * stretch.min_element() },
        Some("Cover") => stretch.max_element(),
        // "Crop" is this mode's name before 0.8.1.
        Some("FullSizeCropped" | "Crop") => 1.0,
        _ => return Fitted { source, size: object.size },
    };

    let shown = own_size.min(object.size / scale).round().max(Vec2::ONE);
    let corner = source.corner().to_vec2() + ((own_size - shown) * object.anchor).round();
    Fitted { source: Bounds::at(corner, shown).covered(), size: object.size.min(own_size * scale) }
}
