//! LDtk's projects and levels.

use crate::support::InputFiles;
use crate::tiled;

/// A file's content tells its format, so the two editors' targets differ only in their seeds.
pub fn read(input: &[u8]) -> runegrid::Result<()> {
    tiled::read(input)
}

const DEFINITIONS: &str = r##""defs": {"layers": [
{"identifier": "Things", "uid": 1, "__type": "Entities", "gridSize": 16},
{"identifier": "Art", "uid": 2, "__type": "Tiles", "gridSize": 4, "tilesetDefUid": 9, "tilePivotX": 0.5, "parallaxFactorX": 0.5, "parallaxScaling": true},
{"identifier": "Ground", "uid": 3, "__type": "IntGrid", "gridSize": 8, "intGridValuesGroups": [{"uid": 1, "identifier": "Hard"}],
"intGridValues": [{"value": 1, "identifier": "wall", "color": "#102030", "groupUid": 1}, {"value": 2, "identifier": "coin", "color": "#FFFF00"}]}],
"entities": [{"uid": 5, "width": 8, "height": 8, "tags": ["hero"], "tileRenderMode": "Cover", "tileOpacity": 0.5}],
"tilesets": [{"identifier": "Sheet", "uid": 9, "relPath": "a.png", "pxWid": 32, "pxHei": 8, "tileGridSize": 8, "spacing": 0, "padding": 0,
"enumTags": [{"enumValueId": "Solid", "tileIds": [0]}], "customData": [{"tileId": 1, "data": "x"}]}]}"##;

const LEVEL: &str = r##"{"identifier": "A", "iid": "a", "worldX": 0, "worldY": 0, "worldDepth": 0, "pxWid": 16, "pxHei": 16, "__bgColor": "#000010",
"bgRelPath": "a.png", "bgPos": "Cover", "__bgPos": {"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [0, 0, 8, 8]},
"fieldInstances": [{"__identifier": "n", "__type": "Array<Color>", "__value": ["#FF0000", null]}], "layerInstances": [
{"__identifier": "Things", "layerDefUid": 1, "__cWid": 1, "__cHei": 1, "entityInstances": [{"__identifier": "Player", "defUid": 5, "iid": "p",
"px": [4, 8], "__pivot": [0.5, 1], "width": 4, "height": 8, "__tile": {"tilesetUid": 9, "x": 0, "y": 0, "w": 8, "h": 8}, "fieldInstances": [
{"__identifier": "to", "__type": "Point", "__value": {"cx": 1, "cy": 0}},
{"__identifier": "key", "__type": "EntityRef", "__value": {"entityIid": "p", "levelIid": "a"}}]}]},
{"__identifier": "Art", "layerDefUid": 2, "__cWid": 4, "__cHei": 4, "__opacity": 0.5, "__pxTotalOffsetX": 1, "visible": true,
"gridTiles": [{"px": [4, 0], "src": [8, 0], "f": 3, "a": 0.5}, {"px": [4, 0], "src": [0, 0]}]},
{"__identifier": "Ground", "layerDefUid": 3, "__cWid": 2, "__cHei": 2, "__tilesetDefUid": 9, "intGridCsv": [0, 2, 1, 1],
"autoLayerTiles": [{"px": [1, 7], "src": [0, 0], "f": 1}]}]}"##;

const SEPARATE_LEVEL: &str = r#"{"identifier": "B", "worldX": 16, "pxWid": 16, "pxHei": 16, "layerInstances": null, "externalRelPath": "other"}"#;

pub fn seeds() -> Vec<Vec<u8>> {
    let free = format!(r#"{{{DEFINITIONS}, "worldLayout": "Free", "levels": [{LEVEL}, {SEPARATE_LEVEL}]}}"#);
    let world =
        format!(r#"{{"identifier": "W", "worldLayout": "LinearVertical", "levels": [{SEPARATE_LEVEL}]}}"#);
    let worlds = format!(r#"{{{DEFINITIONS}, "worlds": [{world}, {world}]}}"#);
    let old = free.replace(r#""intGridCsv": [0, 2, 1, 1]"#, r#""intGrid": [{"coordId": 2, "v": 0}]"#);
    vec![InputFiles::join(&free, LEVEL), InputFiles::join(&worlds, LEVEL), InputFiles::join(&old, LEVEL)]
}
