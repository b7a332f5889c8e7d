use runegrid_core::*;
use runegrid_tiles::*;

use crate::files::*;

const SET: &str = r#"<tileset tilewidth="2" tileheight="2"><image source="art/sheet.png"/>
    <tile id="1" type="chest"><properties>
      <property name="gold" type="int" value="1"/><property name="locked" type="bool" value="true"/>
    </properties></tile></tileset>"#;
const CHEST: &str =
    r#"<template><tileset firstgid="1" source="set.tsx"/><object name="big" gid="1073741826"/></template>"#;
const POND: &str = r#"{"type": "template", "object": {"width": 111, "height": 289, "ellipse": true}}"#;

fn only_object(tilesets: &str, object: &str) -> (Map, Object) {
    let file = tmx(1, 1, &format!("{tilesets}<objectgroup>{object}</objectgroup>"));
    let map = load(&[("a.tmx", &file), ("set.tsx", SET), ("chest.tx", CHEST), ("pond.tj", POND)]).unwrap();
    let object = map.objects().next().unwrap().1.clone();
    (map, object)
}

#[test]
fn an_instance_keeps_its_own_size_and_its_templates_shape() {
    let (_, pond) = only_object("", r#"<object template="pond.tj" width="100" height="100"/>"#);
    assert_eq!((pond.shape, pond.size), (Shape::Ellipse, vec2(100.0, 100.0)));
}

#[test]
fn an_objects_own_properties_and_flips_win() {
    let (_, chest) = only_object(
        r#"<tileset firstgid="11" source="set.tsx"/>"#,
        r#"<object template="chest.tx" gid="2147483660"><properties><property name="gold" type="int" value="50"/></properties></object>"#,
    );
    assert_eq!((chest.name.as_str(), chest.class.as_str()), ("big", "chest"));
    assert_eq!((chest.properties.number("gold"), chest.properties.flag("locked")), (Some(50.0), Some(true)));
    assert!(matches!(chest.shape, Shape::Tile(tile) if tile.id() == 12 && tile.flip() == Flip::HORIZONTAL));
}

#[test]
fn a_templates_tile_is_numbered_for_the_map_even_if_the_map_lacks_its_tileset() {
    for (tilesets, id) in [(r#"<tileset firstgid="11" source="./set.tsx"/>"#, 12), (TILESET, 6)] {
        let (map, chest) = only_object(tilesets, r#"<object template="chest.tx" x="4" y="4"/>"#);
        let Shape::Tile(tile) = chest.shape else { panic!("{chest:?}") };
        assert_eq!((tile.id(), tile.flip()), (id, Flip::VERTICAL));
        assert_eq!(map.object_bounds(&map.layers[0], &chest), Bounds::at(vec2(2.0, 1.0), Vec2::ONE));
    }
}

#[test]
fn an_outline_is_relative_to_its_object() {
    let (_, ramp) = only_object("", r#"<object x="10" y="10"><polygon points="0,0 4,-2.5 4,0"/></object>"#);
    assert_eq!(ramp.bounds(), Bounds { min: vec2(10.0, 7.5), max: vec2(14.0, 10.0) });
}
