//! The parts of LDtk's JSON that a map needs. What a version added, or later dropped, is optional.

use runegrid_core::Rect;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::values::{Identifier, List};
use crate::limits::{MAX_LAYER_TILES, MAX_LEVELS, MAX_TILESETS};

/// The limit on a project's worlds, on each kind of definition, and on a level's layers.
const MAX_DEFINITIONS: usize = MAX_TILESETS;
/// The limit on a layer's entities, an entity's fields, a field's items and a tileset's tags.
pub(super) const MAX_ITEMS: usize = 1 << 18;
const MAX_CELLS: usize = MAX_LAYER_TILES as usize;
const MAX_PLACED_TILES: usize = 1 << 22;

/// A project, with the layers of its levels still unparsed.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub(super) struct Project<'a> {
    #[serde(borrow)]
    pub(super) defs: Definitions<'a>,
    pub(super) default_grid_size: Option<i32>,
    pub(super) world_layout: Option<String>,
    #[serde(default, borrow)]
    pub(super) levels: List<ListedLevel<'a>, MAX_LEVELS>,
    #[serde(default, borrow)]
    pub(super) worlds: List<World<'a>, MAX_DEFINITIONS>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
pub(super) struct World<'a> {
    #[serde(borrow)]
    pub(super) identifier: Identifier<'a>,
    #[serde(rename = "worldLayout")]
    pub(super) layout: Option<String>,
    #[serde(borrow)]
    pub(super) levels: List<ListedLevel<'a>, MAX_LEVELS>,
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "the definitions")]
pub(super) struct Definitions<'a> {
    #[serde(default, borrow)]
    pub(super) layers: List<LayerDefinition<'a>, MAX_DEFINITIONS>,
    #[serde(default)]
    pub(super) entities: List<EntityDefinition, MAX_DEFINITIONS>,
    #[serde(default, borrow)]
    pub(super) tilesets: List<TilesetDefinition<'a>, MAX_TILESETS>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum LayerType {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer's definition")]
pub(super) struct LayerDefinition<'a> {
    #[serde(borrow)]
    pub(super) identifier: Identifier<'a>,
    pub(super) uid: i64,
    #[serde(rename = "__type")]
    pub(super) kind: LayerType,
    pub(super) grid_size: i32,
    #[serde(default)]
    pub(super) parallax_factor_x: f32,
    #[serde(default)]
    pub(super) parallax_factor_y: f32,
    #[serde(default)]
    pub(super) parallax_scaling: bool,
    #[serde(default)]
    pub(super) tile_pivot_x: f32,
    #[serde(default)]
    pub(super) tile_pivot_y: f32,
    pub(super) tileset_def_uid: Option<i64>,
    /// Before 1.0, the tileset of a layer with rules had a key of its own.
    pub(super) auto_tileset_def_uid: Option<i64>,
    pub(super) auto_source_layer_def_uid: Option<i64>,
    #[serde(default, borrow)]
    pub(super) int_grid_values: List<IntGridValue<'a>, MAX_DEFINITIONS>,
    #[serde(default, borrow)]
    pub(super) int_grid_values_groups: List<IntGridGroup<'a>, MAX_DEFINITIONS>,
}

impl LayerDefinition<'_> {
    pub(super) fn has_parallax(&self) -> bool {
        self.parallax_factor_x != 0.0 || self.parallax_factor_y != 0.0
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid value")]
pub(super) struct IntGridValue<'a> {
    /// Before 0.8, values were counted from 1 in the order of their list.
    pub(super) value: Option<i32>,
    #[serde(borrow)]
    pub(super) identifier: Option<Identifier<'a>>,
    pub(super) color: Option<String>,
    pub(super) group_uid: Option<i64>,
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub(super) struct IntGridGroup<'a> {
    pub(super) uid: i64,
    #[serde(borrow)]
    pub(super) identifier: Option<Identifier<'a>>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity's definition")]
pub(super) struct EntityDefinition {
    pub(super) uid: i64,
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    pub(super) tile_render_mode: Option<String>,
    pub(super) tile_opacity: Option<f32>,
    #[serde(default)]
    pub(super) tags: List<String, MAX_DEFINITIONS>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tileset")]
pub(super) struct TilesetDefinition<'a> {
    #[serde(borrow)]
    pub(super) identifier: Identifier<'a>,
    pub(super) uid: i64,
    /// The editor's own icons have no file.
    pub(super) rel_path: Option<String>,
    pub(super) px_wid: u16,
    pub(super) px_hei: u16,
    pub(super) tile_grid_size: i32,
    #[serde(default)]
    pub(super) spacing: u16,
    #[serde(default)]
    pub(super) padding: u16,
    #[serde(default, borrow)]
    pub(super) enum_tags: List<EnumTag<'a>, MAX_DEFINITIONS>,
    #[serde(default)]
    pub(super) custom_data: List<CustomData, MAX_ITEMS>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tileset's tag")]
pub(super) struct EnumTag<'a> {
    #[serde(borrow)]
    pub(super) enum_value_id: Identifier<'a>,
    pub(super) tile_ids: List<i64, MAX_ITEMS>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tile's data")]
pub(super) struct CustomData {
    pub(super) tile_id: i64,
    pub(super) data: String,
}

/// A level as its project has it. Its layers are parsed only when it is loaded.
pub(super) type ListedLevel<'a> = Level<'a, Option<&'a RawValue>>;
/// A level in a file of its own.
pub(super) type SeparateLevel<'a> = Level<'a, Layers<'a>>;
/// The layers of a level, top first.
pub(super) type Layers<'a> = List<Layer<'a>, MAX_DEFINITIONS>;
pub(super) type Fields<'a> = List<Field<'a>, MAX_ITEMS>;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level<'a, L> {
    #[serde(borrow)]
    pub(super) identifier: Identifier<'a>,
    #[serde(default)]
    pub(super) iid: String,
    #[serde(default)]
    pub(super) world_x: i32,
    #[serde(default)]
    pub(super) world_y: i32,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: i32,
    pub(super) px_hei: i32,
    #[serde(rename = "__bgColor")]
    pub(super) bg_color: Option<String>,
    pub(super) bg_rel_path: Option<String>,
    /// The rule by which the image was fitted, such as "Cover".
    pub(super) bg_pos: Option<String>,
    #[serde(default)]
    pub(super) bg_pivot_x: f32,
    #[serde(default)]
    pub(super) bg_pivot_y: f32,
    #[serde(rename = "__bgPos")]
    pub(super) bg_placement: Option<BackgroundPlacement>,
    pub(super) external_rel_path: Option<String>,
    #[serde(default, borrow)]
    pub(super) field_instances: Fields<'a>,
    pub(super) layer_instances: L,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a background's position")]
pub(super) struct BackgroundPlacement {
    pub(super) top_left_px: [f32; 2],
    pub(super) scale: [f32; 2],
    /// The x, y, width and height of the part that shows.
    pub(super) crop_rect: [f32; 4],
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct Layer<'a> {
    #[serde(rename = "__identifier", borrow)]
    pub(super) identifier: Identifier<'a>,
    #[serde(rename = "__cWid")]
    pub(super) columns: i32,
    #[serde(rename = "__cHei")]
    pub(super) rows: i32,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub(super) offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub(super) offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset_uid: Option<i64>,
    #[serde(rename = "layerDefUid")]
    pub(super) def_uid: i64,
    pub(super) visible: Option<bool>,
    #[serde(default)]
    pub(super) int_grid_csv: List<i32, MAX_CELLS>,
    /// The cells that have a value, before 0.8.
    #[serde(default)]
    pub(super) int_grid: List<OldCell, MAX_CELLS>,
    #[serde(default)]
    pub(super) auto_layer_tiles: List<PlacedTile, MAX_PLACED_TILES>,
    #[serde(default)]
    pub(super) grid_tiles: List<PlacedTile, MAX_PLACED_TILES>,
    #[serde(default, borrow)]
    pub(super) entity_instances: List<Entity<'a>, MAX_ITEMS>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a cell of an IntGrid")]
pub(super) struct OldCell {
    pub(super) coord_id: u32,
    /// The value, counted from 0.
    #[serde(rename = "v")]
    pub(super) index: i32,
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "a tile")]
pub(super) struct PlacedTile {
    /// The tile's corner on its layer.
    pub(super) px: [i32; 2],
    /// The tile's corner in its image. Unlike its id, all versions have this.
    pub(super) src: [i32; 2],
    /// Bit 0 is a horizontal flip, and bit 1 a vertical one.
    #[serde(rename = "f", default)]
    pub(super) flips: u8,
    #[serde(rename = "a")]
    pub(super) alpha: Option<f32>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity<'a> {
    #[serde(rename = "__identifier", borrow)]
    pub(super) identifier: Identifier<'a>,
    #[serde(rename = "__pivot", default)]
    pub(super) pivot: [f32; 2],
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TileRect>,
    #[serde(default)]
    pub(super) iid: String,
    pub(super) def_uid: i64,
    /// Where the pivot is.
    pub(super) px: [f32; 2],
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    #[serde(default, borrow)]
    pub(super) field_instances: Fields<'a>,
}

/// A part of a tileset's image.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a part of a tileset")]
pub(super) struct TileRect {
    pub(super) tileset_uid: Option<i64>,
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
    #[serde(rename = "w", default)]
    width: i32,
    #[serde(rename = "h", default)]
    height: i32,
    /// The same four numbers, before 1.0.
    src_rect: Option<[i32; 4]>,
}

impl TileRect {
    pub(super) fn rect(&self) -> Rect {
        let [x, y, width, height] = self.src_rect.unwrap_or([self.x, self.y, self.width, self.height]);
        Rect::new(x, y, width, height)
    }
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "a field")]
pub(super) struct Field<'a> {
    #[serde(rename = "__identifier", borrow)]
    pub(super) identifier: Identifier<'a>,
    /// The type, such as `Int` or `Array<LocalEnum.Item>`.
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__value", borrow)]
    pub(super) value: Option<&'a RawValue>,
}

/// The value of a field of type `Point`: a cell of the entity's layer.
#[derive(Deserialize)]
#[serde(expecting = "a point")]
pub(super) struct GridPoint {
    pub(super) cx: i32,
    pub(super) cy: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a reference to an entity")]
pub(super) struct EntityRef {
    pub(super) entity_iid: String,
    pub(super) level_iid: String,
}
