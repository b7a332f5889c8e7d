use runegrid_core::*;
use runegrid_tiles::*;

use crate::files::*;

const TILES: [u32; 4] = [1, 0, 0x8000_0002, 0x1000_0004];

fn tiles(map: &Map) -> Vec<u32> {
    let grid = map.layers.iter().find_map(MapLayer::tiles).unwrap();
    map.bounds().points().map(|at| grid.get(at).map_or(0, |tile| tile.0)).collect()
}

fn tmj(layer: &str) -> String {
    format!(
        r#"{{"type": "map", "width": 2, "height": 2, "tilewidth": 2, "tileheight": 2, "infinite": false,
        "tilesets": [{{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "art\/sheet.png"}}],
        "layers": [{{"type": "tilelayer", "width": 2, "height": 2, {layer}}}]}}"#
    )
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let in_layer = |data: String| tmx(2, 2, &format!("{TILESET}<layer>{data}</layer>"));
    let mut files = vec![
        in_layer("<data encoding=\"csv\">\r\n1,0,\r\n2147483650,268435460\r\n</data>".into()),
        in_layer(
            r#"<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="268435460"/></data>"#.into(),
        ),
        tmj(&format!(r#""data": {TILES:?}"#)),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, TILES.map(u32::to_le_bytes).as_flattened());
        files.push(in_layer(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n </data>"
        )));
        files
            .push(tmj(&format!(r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#)));
    }
    for file in files {
        assert_eq!(tiles(&load(&[("a", &file)]).unwrap()), TILES, "{file}");
    }
}

#[test]
fn a_hexagons_turn_is_no_part_of_its_id() {
    assert_eq!((Tile(TILES[3]).id(), Tile(TILES[3]).is_transformed()), (4, true));
}

#[test]
fn all_four_chunks_of_an_infinite_map_load() {
    let chunks = [(-16, -16, 1), (0, -16, 2), (-16, 0, 3), (0, 0, 4)].map(|(x, y, tile)| {
        format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#, format!("{tile},").repeat(256))
    });
    let file = tmx(32, 32, &(TILESET.to_owned() + &layer("", &chunks.concat())))
        .replace("<map", r#"<map infinite="1""#);
    let map = load(&[("a.tmx", &file)]).unwrap();
    assert_eq!(map.bounds(), Rect::new(-16, -16, 32, 32));
    let tiles = tiles(&map);
    assert_eq!([tiles[0], tiles[31], tiles[992], tiles[1023]], [1, 2, 3, 4]);
    assert!(!tiles.contains(&0));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let map = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<!DOCTYPE map SYSTEM \"map.dtd\">\r\n{}",
        tmx(2, 2, &(r#"<tileset firstgid="1" source="..\sets\A.TSX"/>"#.to_owned() + &layer("", "1,2,3,4")))
    );
    let tileset = format!("\u{feff}{}", TILESET.replace("art/", r"..\art\"));
    let utf16: Vec<u8> = format!("\u{feff}{map}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{map}").into_bytes(), utf16] {
        let assets =
            Embedded::new().with("art/sheet.png", sheet()).with("sets/A.TSX", tileset.clone().into_bytes());
        assert_eq!(tiles(&Map::load(&assets.with("maps/A.TMX", bytes), "maps/A.TMX").unwrap()), [1, 2, 3, 4]);
    }
}

#[test]
fn groups_pass_their_settings_down() {
    let map = map(
        1,
        1,
        r##"<group name="outer" offsetx="3" parallaxx="0.5" opacity="0.5" tintcolor="#ff0000" visible="0">
            <group><objectgroup name="inner" offsetx="4" parallaxx="0.5" opacity="0.5" tintcolor="#808080"/></group>
        </group>"##,
    );
    let inner = map.layer("inner").unwrap();
    assert_eq!((inner.offset.x, inner.parallax.x, inner.opacity, inner.visible), (7.0, 0.25, 0.25, false));
    assert_eq!(inner.tint, Color::MAROON);
    assert_eq!(map.with_groups(inner).last().unwrap().name, "outer");
}

#[test]
fn properties_of_every_type_read_alike_in_xml_and_json() {
    let xml = tmx(
        1,
        1,
        "<properties><property name=\"text\">two\r\nlines</property><property name=\"on\" type=\"bool\" value=\"true\"/>
        <property name=\"unset\" type=\"color\" value=\"\"/><property name=\"tint\" type=\"color\" value=\"#80ff0000\"/>
        <property name=\"next\" type=\"file\" value=\"../b.tmx\"/><property name=\"door\" type=\"object\" value=\"7\"/>
        <property name=\"stats\" type=\"class\" propertytype=\"Stats\"><properties>
          <property name=\"hp\" type=\"int\" value=\"3\"/><property name=\"speed\" type=\"float\" value=\"1.5\"/>
        </properties></property></properties>",
    );
    let json = r##"{"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "properties": [
        {"name": "text", "type": "string", "value": "two\nlines"}, {"name": "on", "type": "bool", "value": true},
        {"name": "unset", "type": "color", "value": ""}, {"name": "tint", "type": "color", "value": "#80ff0000"},
        {"name": "next", "type": "file", "value": "..\/b.tmx"}, {"name": "door", "type": "object", "value": 7},
        {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"hp": 3, "speed": 1.5}}]}"##;
    let [xml, json] = [&xml, json].map(|file| load(&[("maps/a", file)]).unwrap().properties);
    assert_eq!(xml, json);
    assert_eq!(
        (xml.text("text"), xml.flag("on"), xml.color("unset")),
        (Some("two\nlines"), Some(true), None)
    );
    assert_eq!(xml.color("tint"), Some(Color::RED.with_alpha(128)));
    assert_eq!(xml.get("next"), Some(&Value::File("b.tmx".into())));
    assert!(
        matches!(xml.get("stats"), Some(Value::Class(name, stats)) if name == "Stats" && stats.number("hp") == Some(3.0))
    );
}

#[test]
fn json_from_before_tiled_1_2_has_its_tile_properties() {
    let old = r#""tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"solid": "true"}}, "image""#;
    let map = load(&[("a.json", &tmj(r#""data": [0, 0, 0, 2]"#).replace("\"image\"", old))]).unwrap();
    let data = map.tile_data(Tile(2)).unwrap();
    assert_eq!((data.class.as_str(), data.properties.flag("solid")), ("wall", Some(true)));
}

#[test]
fn a_hexagonal_map_loads_and_is_no_platformers_level() {
    let file =
        tmx(1, 1, "").replace("<map", r#"<map orientation="hexagonal" staggeraxis="x" hexsidelength="6""#);
    let map = load(&[("a.tmx", &file)]).unwrap();
    assert_eq!(
        map.orientation,
        Orientation::Hexagonal { stagger: Stagger { columns: true, even: false }, side: 6 }
    );
    let error = Level::new(map).unwrap_err().to_string();
    assert_eq!(error, "the map is hexagonal, and only an orthogonal one can be a platformer's level");
}
