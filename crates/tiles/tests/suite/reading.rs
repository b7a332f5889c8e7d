use runegrid_core::{Color, Embedded, Rect};
use runegrid_tiles::{Map, MapLayer, Orientation, Properties, PropertyValue, Stagger, Tile};

use crate::files::{TILESET, layer, load, map, packed, sheet, tmx};

const FLIPPED_2: u32 = 0x8000_0002;
/// Tile 4, with the bit that turns a hexagon by 120 degrees.
const TURNED_4: u32 = 0x1000_0004;
const TILES: [u32; 4] = [1, 0, FLIPPED_2, TURNED_4];

/// The first tile layer, row by row, with 0 for no tile.
fn tiles(map: &Map) -> Vec<u32> {
    let grid = map.layers.iter().find_map(MapLayer::tiles).unwrap();
    map.bounds().points().map(|at| grid.get(at).map_or(0, |tile| tile.0)).collect()
}

/// A map of 2x2 tiles in XML, whose layer has this content.
fn xml_map(data: &str) -> String {
    tmx(2, 2, &format!("{TILESET}<layer>{data}</layer>"))
}

/// A map of 2x2 tiles in JSON, whose layer has these fields.
fn json_map(fields: &str) -> String {
    format!(
        r#"{{"type": "map", "width": 2, "height": 2, "tilewidth": 2, "tileheight": 2, "infinite": false,
        "tilesets": [{{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "art\/sheet.png"}}],
        "layers": [{{"type": "tilelayer", "width": 2, "height": 2, {fields}}}]}}"#
    )
}

/// An infinite map with a chunk in each quarter round the origin, filled with the tiles 1 to 4.
fn four_chunks() -> Map {
    let chunk = |x: i32, y: i32, tile: u32| {
        let csv = format!("{tile},").repeat(16 * 16);
        format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{csv}</chunk>"#)
    };
    let chunks = [chunk(-16, -16, 1), chunk(0, -16, 2), chunk(-16, 0, 3), chunk(0, 0, 4)].concat();
    let file = tmx(32, 32, &[TILESET, &layer("", &chunks)].concat()).replace("<map", r#"<map infinite="1""#);
    load(&[("a.tmx", &file)]).unwrap()
}

/// A layer called "inner", inside an unnamed group, inside a group called "outer".
fn nested_groups() -> Map {
    let groups = r##"
        <group name="outer" offsetx="3" parallaxx="0.5" opacity="0.5" tintcolor="#ff0000" visible="0">
          <group><objectgroup name="inner" offsetx="4" parallaxx="0.5" opacity="0.5" tintcolor="#808080"/></group>
        </group>"##;
    map(1, 1, &[groups])
}

/// The layer "inner" of [`nested_groups`].
fn inner_layer() -> MapLayer {
    nested_groups().layer("inner").unwrap().clone()
}

fn xml_properties() -> Properties {
    let properties = r##"<properties>
        <property name="text">two{CRLF}lines</property>
        <property name="on" type="bool" value="true"/>
        <property name="unset" type="color" value=""/>
        <property name="tint" type="color" value="#80ff0000"/>
        <property name="next" type="file" value="../b.tmx"/>
        <property name="door" type="object" value="7"/>
        <property name="stats" type="class" propertytype="Stats"><properties>
          <property name="hp" type="int" value="3"/>
          <property name="speed" type="float" value="1.5"/>
        </properties></property>
    </properties>"##;
    let file = tmx(1, 1, &properties.replace("{CRLF}", "\r\n"));
    load(&[("maps/a.tmx", &file)]).unwrap().properties
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let mut files = vec![
        xml_map(&format!("<data encoding=\"csv\">\r\n1,0,\r\n{FLIPPED_2},{TURNED_4}\r\n</data>")),
        xml_map(&format!(
            r#"<data><tile gid="1"/><tile/><tile gid="{FLIPPED_2}"/><tile gid="{TURNED_4}"/></data>"#
        )),
        json_map(&format!(r#""data": {TILES:?}"#)),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, TILES.map(u32::to_le_bytes).as_flattened());
        let element = format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n </data>");
        let fields = format!(r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#);
        files.push(xml_map(&element));
        files.push(json_map(&fields));
    }

    for file in files {
        assert_eq!(tiles(&load(&[("a", &file)]).unwrap()), TILES, "{file}");
    }
}

#[test]
fn a_hexagons_turn_is_no_part_of_its_id() {
    assert_eq!(Tile(TURNED_4).id(), 4);
}

#[test]
fn a_turned_hexagon_is_transformed() {
    assert!(Tile(TURNED_4).is_transformed());
}

#[test]
fn an_infinite_map_reaches_as_far_as_its_chunks() {
    assert_eq!(four_chunks().bounds(), Rect::new(-16, -16, 32, 32));
}

#[test]
fn each_chunk_of_an_infinite_map_fills_its_own_quarter() {
    let top_row = [[1; 16], [2; 16]].concat();
    let bottom_row = [[3; 16], [4; 16]].concat();
    assert_eq!(tiles(&four_chunks()), [top_row.repeat(16), bottom_row.repeat(16)].concat());
}

#[test]
fn byte_order_marks_utf16_doctypes_and_backslashes_are_accepted() {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    const PROLOGUE: &str =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<!DOCTYPE map SYSTEM \"map.dtd\">\r\n";
    let content = [r#"<tileset firstgid="1" source="..\sets\A.TSX"/>"#, &layer("", "1,2,3,4")].concat();
    let map = format!("{BYTE_ORDER_MARK}{PROLOGUE}{}", tmx(2, 2, &content));
    let tileset = format!("{BYTE_ORDER_MARK}{}", TILESET.replace("art/", r"..\art\"));

    let utf16: Vec<u8> = map.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [map.into_bytes(), utf16] {
        let assets = Embedded::new()
            .with("art/sheet.png", sheet())
            .with("sets/A.TSX", tileset.clone().into_bytes())
            .with("maps/A.TMX", bytes);
        assert_eq!(tiles(&Map::load(&assets, "maps/A.TMX").unwrap()), [1, 2, 3, 4]);
    }
}

#[test]
fn a_group_adds_to_the_offset_of_its_layers() {
    assert_eq!(inner_layer().offset.x, 7.0);
}

#[test]
fn a_group_multiplies_the_parallax_of_its_layers() {
    assert_eq!(inner_layer().parallax.x, 0.25);
}

#[test]
fn a_group_multiplies_the_opacity_of_its_layers() {
    assert_eq!(inner_layer().opacity, 0.25);
}

#[test]
fn a_group_multiplies_the_tint_of_its_layers() {
    assert_eq!(inner_layer().tint, Color::MAROON);
}

#[test]
fn a_layer_in_a_hidden_group_is_hidden() {
    assert!(!inner_layer().visible);
}

#[test]
fn a_layers_groups_are_listed_innermost_first() {
    let map = nested_groups();
    let names: Vec<_> = map.with_groups(map.layer("inner").unwrap()).map(|layer| &layer.name).collect();
    assert_eq!(names, ["inner", "", "outer"]);
}

#[test]
fn properties_of_every_type_are_read() {
    let mut stats = Properties::default();
    stats.set("hp", PropertyValue::Int(3));
    stats.set("speed", PropertyValue::Float(1.5));
    let expected = [
        ("text", PropertyValue::Text("two\nlines".to_owned())),
        ("on", PropertyValue::Bool(true)),
        ("unset", PropertyValue::Color(Color::TRANSPARENT)),
        ("tint", PropertyValue::Color(Color::RED.with_alpha(128))),
        ("next", PropertyValue::File("b.tmx".into())),
        ("door", PropertyValue::Object(7)),
        ("stats", PropertyValue::Class("Stats".to_owned(), stats)),
    ];
    for (name, value) in expected {
        assert_eq!(xml_properties().get(name), Some(&value), "{name}");
    }
}

#[test]
fn each_typed_getter_returns_a_property_of_its_type() {
    let properties = xml_properties();
    assert_eq!(properties.text("text"), Some("two\nlines"));
    assert_eq!(properties.flag("on"), Some(true));
    assert_eq!(properties.color("tint"), Some(Color::RED.with_alpha(128)));
}

#[test]
fn an_unset_colour_is_none() {
    assert_eq!(xml_properties().color("unset"), None);
}

#[test]
fn properties_read_alike_in_xml_and_json() {
    let json = r##"{"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "properties": [
        {"name": "text", "type": "string", "value": "two\nlines"},
        {"name": "on", "type": "bool", "value": true},
        {"name": "unset", "type": "color", "value": ""},
        {"name": "tint", "type": "color", "value": "#80ff0000"},
        {"name": "next", "type": "file", "value": "..\/b.tmx"},
        {"name": "door", "type": "object", "value": 7},
        {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"hp": 3, "speed": 1.5}}
    ]}"##;
    assert_eq!(load(&[("maps/a.tmj", json)]).unwrap().properties, xml_properties());
}

#[test]
fn json_from_before_tiled_1_2_has_its_tile_data() {
    let old_fields = r#""tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"solid": "true"}}"#;
    let file =
        json_map(r#""data": [0, 0, 0, 2]"#).replace(r#""image""#, &format!(r#"{old_fields}, "image""#));
    let map = load(&[("a.json", &file)]).unwrap();

    let data = map.tile_data(Tile(2)).unwrap();
    assert_eq!(data.class, "wall");
    assert_eq!(data.properties.flag("solid"), Some(true));
}

#[test]
fn a_hexagonal_map_has_its_stagger_and_side() {
    let file =
        tmx(1, 1, "").replace("<map", r#"<map orientation="hexagonal" staggeraxis="x" hexsidelength="6""#);
    let stagger = Stagger { columns: true, even: false };
    assert_eq!(load(&[("a.tmx", &file)]).unwrap().orientation, Orientation::Hexagonal { stagger, side: 6 });
}
