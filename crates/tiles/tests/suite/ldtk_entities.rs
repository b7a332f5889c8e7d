use runegrid_core::{Bounds, Color, Point, vec2};
use runegrid_tiles::{Map, Object, ObjectShape, PropertyValue};
use serde_json::{Value, json};

use crate::ldtk_files::{SHEET, door, entity_layer, level, load, one_level, project, shown, with};

fn first_object(map: &Map) -> &Object {
    let (_, object) = map.objects().next().unwrap();
    object
}

fn fields(kind: &str, value: &Value) -> Value {
    json!({"fieldInstances": [{"__identifier": "it", "__type": kind, "__value": value}]})
}

/// What becomes of an entity's field.
fn property(kind: &str, value: &Value) -> Option<PropertyValue> {
    let map = load(&one_level(&[entity_layer(&[door(fields(kind, value))])]));
    first_object(&map).properties.get("it").cloned()
}

/// The field "it" of the first entity, as a registry would get it.
fn as_data(project: &Value) -> Value {
    let map = load(project);
    let (layer, object) = map.objects().next().unwrap();
    map.blueprint(layer, object).properties["it"].clone()
}

#[test]
fn an_entity_is_an_object_of_its_identifiers_class() {
    let map = load(&one_level(&[entity_layer(&[door(json!({}))])]));
    let Object { class, properties, .. } = first_object(&map);
    assert_eq!(
        (class.as_str(), properties.text("iid"), properties.text("tags")),
        ("Door", Some("iid-door"), Some("wooden locked"))
    );
}

#[test]
fn an_entity_lies_round_its_pivot() {
    let map = load(&one_level(&[entity_layer(&[door(json!({"px": [3, 2], "__pivot": [0.5, 1]}))])]));
    let (layer, object) = map.objects().next().unwrap();
    assert_eq!(map.object_bounds(layer, object), Bounds::at(vec2(1.0, 0.0), vec2(1.0, 1.0)));
}

#[test]
fn an_old_entity_has_the_size_of_its_definition() {
    let map = load(&one_level(&[entity_layer(&[door(json!({"width": null, "height": null}))])]));
    assert_eq!(first_object(&map).size, vec2(2.0, 4.0));
}

#[test]
fn each_plain_type_of_field_becomes_a_property() {
    let text = |text: &str| Some(PropertyValue::Text(text.to_owned()));
    let cases = [
        ("Int", json!(-3), Some(PropertyValue::Int(-3))),
        ("Float", json!(2), Some(PropertyValue::Float(2.0))),
        ("Bool", json!(true), Some(PropertyValue::Bool(true))),
        ("String", json!("é \"x\""), text("é \"x\"")),
        ("Multilines", json!("a\r\nb"), text("a\nb")),
        ("LocalEnum.Item", json!("Key"), text("Key")),
        ("ExternEnum.Item", json!("Key"), text("Key")),
        ("Color", json!("#FF0000"), Some(PropertyValue::Color(Color::RED))),
        ("FilePath", json!("art/../song.ogg"), Some(PropertyValue::File("song.ogg".into()))),
        (
            "Array<Int>",
            json!([1, null, 2]),
            Some(PropertyValue::List(vec![PropertyValue::Int(1), PropertyValue::Int(2)])),
        ),
        ("Int", Value::Null, None),
        ("NotInventedYet", json!([1]), text("[1]")),
    ];
    for (kind, value, expected) in cases {
        assert_eq!(property(kind, &value), expected, "{kind}");
    }
}

#[test]
fn a_point_is_a_tile_of_the_map() {
    let mut project = one_level(&[entity_layer(&[door(fields("Point", &json!({"cx": 5, "cy": 1})))])]);
    project["defs"]["layers"][2]["gridSize"] = json!(1);
    assert_eq!(serde_json::from_value::<Point>(as_data(&project)).unwrap(), Point::new(2, 0));
}

#[test]
fn a_tile_field_names_a_part_of_an_image() {
    let tile = json!({"tilesetUid": SHEET, "x": 2, "y": 0, "w": 4, "h": 2});
    let project = one_level(&[entity_layer(&[door(fields("Tile", &tile))])]);
    let image = std::path::Path::new("art").join("sheet.png");
    assert_eq!(as_data(&project), json!({"image": image, "x": 2, "y": 0, "width": 4, "height": 2}));
}

#[test]
fn a_reference_names_the_level_and_the_object() {
    let references = json!([{"entityIid": "iid-key", "levelIid": "iid-Start"}, {"entityIid": "far", "levelIid": "iid-End"}]);
    let entities = [door(fields("Array<EntityRef>", &references)), door(json!({"iid": "iid-key"}))];
    let project = project(&[level("Start", &[entity_layer(&entities)]), level("End", &[])]);
    let expected = json!([
        {"iid": "iid-key", "level": "Start", "level_iid": "iid-Start", "object": 2},
        {"iid": "far", "level": "End", "level_iid": "iid-End", "object": 0},
    ]);
    assert_eq!(as_data(&project), expected);
}

#[test]
fn a_levels_fields_are_the_maps_properties() {
    let map = load(&project(&[with(level("Start", &[]), fields("Int", &json!(4)))]));
    assert_eq!(map.properties.number("it"), Some(4.0));
}

/// A door of 4x2 pixels, with its pivot at the bottom right, and whose tile is the first of the sheet.
fn wide_door(mode: &str) -> Map {
    let tile = json!({"tilesetUid": SHEET, "x": 0, "y": 0, "w": 2, "h": 2});
    let mut project = one_level(&[entity_layer(&[door(
        json!({"__tile": tile, "px": [6, 2], "__pivot": [1, 1], "width": 4}),
    )])]);
    project["defs"]["entities"][0]["tileRenderMode"] = json!(mode);
    load(&project)
}

#[test]
fn an_entitys_tile_is_drawn_by_its_render_mode() {
    let cases = [
        ("Stretch", ["..rrgg", "..bbww"]),
        ("FitInside", ["....rg", "....bw"]),
        ("FullSizeUncropped", ["....rg", "....bw"]),
        ("FullSizeCropped", ["....rg", "....bw"]),
        ("Cover", ["..bbww", "..bbww"]),
    ];
    for (mode, rows) in cases {
        assert_eq!(shown(&wide_door(mode)), rows, "{mode}");
    }
}

#[test]
fn a_spawned_entitys_image_lies_where_its_tile_was() {
    let map = wide_door("FitInside");
    let (layer, object) = map.objects().next().unwrap();
    let image = map.blueprint(layer, object).image.unwrap();
    assert_eq!((image.size, image.anchor), (vec2(1.0, 1.0), vec2(0.0, 1.0)));
}

#[test]
fn an_old_entitys_tile_is_a_list_of_four_numbers() {
    let entity = door(json!({"__tile": {"tilesetUid": SHEET, "srcRect": [2, 0, 2, 2]}}));
    assert_eq!(shown(&load(&one_level(&[entity_layer(&[entity])]))), ["rr....", "rr...."]);
}

#[test]
fn an_entity_with_one_of_the_editors_own_icons_has_no_tile() {
    let entity = door(json!({"__tile": {"tilesetUid": SHEET, "x": 0, "y": 0, "w": 2, "h": 2}}));
    let mut project = one_level(&[entity_layer(&[entity])]);
    project["defs"]["tilesets"][0]["relPath"] = Value::Null;
    let map = load(&project);
    assert_eq!((&first_object(&map).shape, map.warnings.len()), (&ObjectShape::Rectangle, 0));
}
