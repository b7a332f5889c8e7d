//! Making small LDtk projects in memory.

use runegrid_core::Embedded;
use runegrid_tiles::{Map, MapError, TileObjects};
use serde_json::{Value, json};

use crate::files::{letters, sheet};

/// The uids of the definitions in [`project`].
pub const SHEET: i32 = 1;
pub const TILES: i32 = 2;
pub const WALLS: i32 = 3;
pub const THINGS: i32 = 4;
pub const DOOR: i32 = 5;

/// A project whose grid is 2 pixels, with the sheet as its tileset and a definition for each kind of layer.
pub fn project(levels: &[Value]) -> Value {
    json!({
        "jsonVersion": "1.5.3",
        "worldLayout": "Free",
        "defs": {
            "layers": [
                {"identifier": "Tiles", "uid": TILES, "__type": "Tiles", "gridSize": 2, "tilesetDefUid": SHEET},
                {"identifier": "Walls", "uid": WALLS, "__type": "IntGrid", "gridSize": 2, "intGridValues": [
                    {"value": 1, "identifier": "rock", "color": "#FF0000"},
                    {"value": 7, "identifier": null, "color": "#0000FF", "groupUid": 1},
                ], "intGridValuesGroups": [{"uid": 1, "identifier": "Wet"}]},
                {"identifier": "Things", "uid": THINGS, "__type": "Entities", "gridSize": 2},
            ],
            "entities": [{"uid": DOOR, "width": 2, "height": 4, "tags": ["wooden", "locked"], "tileRenderMode": "Stretch"}],
            "tilesets": [
                {"identifier": "Sheet", "uid": SHEET, "relPath": "art/sheet.png", "pxWid": 8, "pxHei": 2, "tileGridSize": 2},
            ],
        },
        "levels": levels,
    })
}

/// `object` with the fields of `changes` set.
pub fn with(mut object: Value, changes: Value) -> Value {
    let Value::Object(changes) = changes else { panic!("the changes must be an object") };
    for (key, value) in changes {
        object[key] = value;
    }
    object
}

/// A level of 6x2 pixels, with these layers, top first.
pub fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "iid": format!("iid-{name}"), "pxWid": 6, "pxHei": 2, "layerInstances": layers})
}

/// A project of one [`level`].
pub fn one_level(layers: &[Value]) -> Value {
    project(&[level("Start", layers)])
}

/// The tile of the sheet with this id, `x` pixels from the left. Tiles 1 and 2 are all red and all blue.
pub fn tile(id: i32, x: i32) -> Value {
    json!({"px": [x, 0], "src": [2 * id, 0], "f": 0})
}

pub fn tile_layer(tiles: &[Value]) -> Value {
    json!({"__identifier": "Tiles", "layerDefUid": TILES, "__cWid": 3, "__cHei": 1, "gridTiles": tiles})
}

pub fn int_grid(values: &[i32]) -> Value {
    json!({"__identifier": "Walls", "layerDefUid": WALLS, "__cWid": values.len(), "__cHei": 1, "intGridCsv": values})
}

/// An [`int_grid`] whose rules have placed `tiles`.
pub fn drawn_int_grid(values: &[i32], tiles: &[Value]) -> Value {
    with(int_grid(values), json!({"__tilesetDefUid": SHEET, "autoLayerTiles": tiles}))
}

pub fn entity_layer(entities: &[Value]) -> Value {
    json!({"__identifier": "Things", "layerDefUid": THINGS, "__cWid": 3, "__cHei": 1, "entityInstances": entities})
}

pub fn door(changes: Value) -> Value {
    with(
        json!({"__identifier": "Door", "defUid": DOOR, "iid": "iid-door", "px": [0, 0], "width": 2, "height": 2}),
        changes,
    )
}

/// The sheet, and `project` as `game.ldtk`.
pub fn assets(project: &Value) -> Embedded {
    Embedded::new().with("art/sheet.png", sheet()).with("game.ldtk", project.to_string().into_bytes())
}

pub fn try_load(project: &Value) -> Result<Map, MapError> {
    Map::load(&assets(project), "game.ldtk")
}

#[track_caller]
pub fn load(project: &Value) -> Map {
    try_load(project).unwrap()
}

/// The map as it is exported.
pub fn exported(map: &Map) -> Vec<String> {
    letters(&map.to_picture(TileObjects::LeftOut).unwrap())
}

/// The map with all that its editor shows.
pub fn shown(map: &Map) -> Vec<String> {
    letters(&map.to_picture(TileObjects::Drawn).unwrap())
}
