use runegrid_core::{Bounds, Color, Embedded, Flip, Vec2, vec2};
use runegrid_tiles::{Map, Object, ObjectShape, Tile, TileObjects};

use crate::files::{TILESET, load, tmx};

/// The file `set.tsx`, whose tile 1 is a locked chest with 1 gold.
const TILESET_FILE: &str = r#"<tileset tilewidth="2" tileheight="2">
    <image source="art/sheet.png"/>
    <tile id="1" type="chest"><properties>
      <property name="gold" type="int" value="1"/>
      <property name="locked" type="bool" value="true"/>
    </properties></tile>
</tileset>"#;
/// The file `chest.tx`: the chest tile of `set.tsx`, flipped vertically.
const CHEST_TEMPLATE: &str =
    r#"<template><tileset firstgid="1" source="set.tsx"/><object name="big" gid="1073741826"/></template>"#;
/// The file `pond.tj`.
const POND_TEMPLATE: &str =
    r#"{"type": "template", "object": {"width": 111, "height": 289, "ellipse": true}}"#;

const TILESET_FROM_11: &str = r#"<tileset firstgid="11" source="./set.tsx"/>"#;
const PLAIN_CHEST: &str = r#"<object template="chest.tx" x="4" y="4"/>"#;

fn map_with(tilesets: &str, object: &str) -> Map {
    let file = tmx(1, 1, &format!("{tilesets}<objectgroup>{object}</objectgroup>"));
    load(&[
        ("a.tmx", &file),
        ("set.tsx", TILESET_FILE),
        ("chest.tx", CHEST_TEMPLATE),
        ("pond.tj", POND_TEMPLATE),
    ])
    .unwrap()
}

fn read_object(tilesets: &str, object: &str) -> Object {
    map_with(tilesets, object).layers[0].objects()[0].clone()
}

fn small_pond() -> Object {
    read_object("", r#"<object template="pond.tj" width="100" height="100"/>"#)
}

/// A chest that has gold of its own, and is flipped horizontally.
fn rich_chest() -> Object {
    let object = r#"<object template="chest.tx" gid="2147483660">
        <properties><property name="gold" type="int" value="50"/></properties>
    </object>"#;
    read_object(TILESET_FROM_11, object)
}

fn tile_of(object: &Object) -> Tile {
    let ObjectShape::Tile(tile) = object.shape else { panic!("{object:?} is no tile") };
    tile
}

#[test]
fn an_object_has_its_templates_shape() {
    assert_eq!(small_pond().shape, ObjectShape::Ellipse);
}

#[test]
fn an_object_has_its_templates_name() {
    assert_eq!(rich_chest().name, "big");
}

#[test]
fn an_object_has_its_templates_flip() {
    assert_eq!(tile_of(&read_object(TILESET_FROM_11, PLAIN_CHEST)).flip(), Flip::VERTICAL);
}

#[test]
fn an_object_has_its_tiles_class() {
    assert_eq!(rich_chest().class, "chest");
}

#[test]
fn an_object_has_its_tiles_properties() {
    assert_eq!(rich_chest().properties.flag("locked"), Some(true));
}

#[test]
fn an_objects_own_size_wins() {
    assert_eq!(small_pond().size, vec2(100.0, 100.0));
}

#[test]
fn an_objects_own_properties_win() {
    assert_eq!(rich_chest().properties.number("gold"), Some(50.0));
}

#[test]
fn an_objects_own_tile_and_flip_win() {
    let tile = tile_of(&rich_chest());
    assert_eq!((tile.id(), tile.flip()), (12, Flip::HORIZONTAL));
}

#[test]
fn a_templates_tile_is_numbered_for_the_map() {
    assert_eq!(tile_of(&read_object(TILESET_FROM_11, PLAIN_CHEST)).id(), 12);
}

#[test]
fn a_tileset_that_only_a_template_uses_is_numbered_after_the_maps_own() {
    assert_eq!(tile_of(&read_object(TILESET, PLAIN_CHEST)).id(), 65_542);
}

#[test]
fn a_tile_object_with_no_size_is_as_large_as_its_tile_and_stands_on_its_position() {
    for tilesets in [TILESET_FROM_11, TILESET] {
        let map = map_with(tilesets, PLAIN_CHEST);
        let (layer, chest) = map.objects().next().unwrap();
        assert_eq!(map.object_bounds(layer, chest), Bounds::at(vec2(2.0, 1.0), Vec2::ONE));
    }
}

#[test]
fn an_outline_is_relative_to_its_object() {
    let ramp = read_object("", r#"<object x="10" y="10"><polygon points="0,0 4,-2.5 4,0"/></object>"#);
    assert_eq!(ramp.bounds(), Bounds { min: vec2(10.0, 7.5), max: vec2(14.0, 10.0) });
}

#[test]
fn an_object_is_drawn_with_its_own_opacity() {
    let assets = Embedded::new()
        .with("map.tmx", include_bytes!("../faults/map-object-opacity-is-ignored/object-opacity.tmx"))
        .with("red.png", include_bytes!("../faults/map-object-opacity-is-ignored/red.png"));
    let picture = Map::load(&assets, "map.tmx").unwrap().to_picture(TileObjects::Drawn).unwrap();
    assert_eq!(picture.get((0, 0)), Color::RED.with_alpha(64));
}

#[test]
fn a_spawned_object_keeps_the_opacity_of_its_template() {
    let file = tmx(1, 1, r#"<objectgroup opacity="0.5"><object template="t.tx"/></objectgroup>"#);
    let template =
        r#"<template><tileset firstgid="1" source="b.tsx"/><object gid="1" opacity="0.5"/></template>"#;
    let map = load(&[("a.tmx", &file), ("t.tx", template), ("b.tsx", TILESET)]).unwrap();
    let (layer, object) = map.objects().next().unwrap();
    assert_eq!(map.blueprint(layer, object).image.unwrap().tint, Color::WHITE.with_alpha(64));
}

#[test]
fn a_capsule_is_read_from_xml_and_json() {
    let xml = tmx(1, 1, "<objectgroup><object><capsule/></object></objectgroup>");
    let json = r#"{"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
        "layers": [{"type": "objectgroup", "objects": [{"capsule": true}]}]}"#;
    for file in [xml.as_str(), json] {
        assert_eq!(load(&[("a", file)]).unwrap().layers[0].objects()[0].shape, ObjectShape::Capsule);
    }
}
