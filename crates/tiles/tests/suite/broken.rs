use runegrid_tiles::Level;

use crate::files::{TILESET, layer, load, named_layer, packed, tmx};

const MAX_BYTES_TO_REFUSE: u64 = 16 << 20;
const TOO_DEEP: &str = "this is nested more than the limit of 64 deep";

/// A JSON map of two tiles, whose layer has only one.
const SHORT_JSON: &str = r#"{"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
 "layers": [{"type": "tilelayer", "data": [0]}]}"#;

/// The message with which the first of `files` is refused. This also checks that refusing took little memory.
#[track_caller]
fn refusal(files: &[(&str, &str)]) -> String {
    let mut message = String::new();
    let counted = allocation_counter::measure(|| message = load(files).unwrap_err().to_string());
    assert!(counted.bytes_max < MAX_BYTES_TO_REFUSE, "{} bytes for: {message}", counted.bytes_max);
    message
}

/// The refusal of a map of 2x2 tiles that has `content` at line 3, column 3.
#[track_caller]
fn refusal_of(content: &str) -> String {
    refusal(&[("a.tmx", &tmx(2, 2, &format!("{TILESET}\n  {content}")))])
}

/// A refusal without its `file:line:column`.
fn cause(message: &str) -> &str {
    let (_place, cause) = message.split_once(": ").unwrap();
    cause
}

#[test]
fn a_missing_tileset_is_named_with_the_place_that_wants_it() {
    assert_eq!(
        refusal_of(&[r#"<tileset firstgid="9" source="gone.tsx"/>"#, &layer("", "0,0,0,9")].concat()),
        "a.tmx:3:3: cannot read the tileset gone.tsx: no such file is built into the program"
    );
}

#[test]
fn a_missing_image_is_named_with_the_tileset_that_wants_it() {
    let map = tmx(1, 1, &[r#"<tileset firstgid="1" source="sets/b.tsx"/>"#, &layer("", "1")].concat());
    assert_eq!(
        refusal(&[("a.tmx", &map), ("sets/b.tsx", TILESET)]),
        "sets/b.tsx:1:52: cannot read the image sets/art/sheet.png: no such file is built into the program"
    );
}

#[test]
fn a_layer_with_the_wrong_tiles_says_what_is_wrong() {
    let cases = [
        ("1,2,3", r#"a.tmx:3:19: the layer "L" has 3 tiles, but 2x2 needs 4"#),
        ("1,2,3,4,1", r#"a.tmx:3:19: the layer "L" has more than the 4 tiles of 2x2"#),
        ("1,2,-3,4", r#"a.tmx:3:19: "-3" is not a tile id"#),
    ];
    for (csv, message) in cases {
        assert_eq!(refusal_of(&named_layer("L", csv)), message);
    }
}

#[test]
fn an_error_in_a_json_map_has_a_location() {
    assert_eq!(refusal(&[("a.tmj", SHORT_JSON)]), r#"a.tmj:2:43: the layer "" has 1 tiles, but 2x1 needs 2"#);
}

#[test]
fn malformed_json_has_a_location() {
    let cut_short = &SHORT_JSON[..70];
    assert_eq!(refusal(&[("a.tmj", cut_short)]), "a.tmj:2:11: malformed JSON: EOF while parsing a value");
}

#[test]
fn a_template_that_refers_to_itself_is_refused() {
    let map = tmx(1, 1, r#"<objectgroup><object template="t.tx"/></objectgroup>"#);
    let template = r#"<template><object template="./t.tx"/></template>"#;
    assert_eq!(refusal(&[("a.tmx", &map), ("t.tx", template)]), "t.tx:1:11: the template refers to itself");
}

#[test]
fn a_map_that_claims_a_huge_size_is_refused() {
    assert_eq!(
        refusal(&[("a.tmx", &tmx(1_000_000_000, 1_000_000_000, ""))]),
        "a.tmx:1:1: the map claims 1000000000x1000000000 tiles, and the limit is 32768 a side and 16777216 in all"
    );
}

#[test]
fn a_layer_that_claims_a_huge_size_is_refused() {
    assert_eq!(
        cause(&refusal_of(&layer(r#"width="99999" height="99999""#, "1"))),
        r#"the layer "" claims 99999x99999 tiles, and the limit is 32768 a side and 16777216 in all"#
    );
}

#[test]
fn a_tilesets_claimed_count_is_ignored() {
    let map = tmx(1, 1, &TILESET.replace("firstgid", r#"tilecount="4000000000" firstgid"#));
    assert_eq!(load(&[("a.tmx", &map)]).unwrap().tilesets.len(), 1);
}

#[test]
fn a_compression_bomb_is_not_unpacked() {
    for compression in ["zlib", "gzip", "zstd"] {
        let bomb = packed(compression, &vec![0; 32 << 20]);
        let layer =
            format!(r#"<layer><data encoding="base64" compression="{compression}">{bomb}</data></layer>"#);
        assert_eq!(cause(&refusal_of(&layer)), r#"the layer "" has more than the 4 tiles of 2x2"#);
    }
}

#[test]
fn deep_nesting_in_xml_is_refused() {
    let groups = "<group>".repeat(20_000) + &"</group>".repeat(20_000);
    assert_eq!(cause(&refusal_of(&groups)), TOO_DEEP);
}

#[test]
fn deep_nesting_in_json_is_refused() {
    let opening = r#""layers": [{"type": "group", "#.repeat(20_000);
    let closing = "}]".repeat(20_000);
    let file =
        format!(r#"{{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, {opening}"id": 1{closing}}}"#);
    assert_eq!(cause(&refusal(&[("a.tmj", &file)])), TOO_DEEP);
}

#[test]
fn xml_entities_are_refused() {
    let file = "<!DOCTYPE map [<!ENTITY a 'b'>]><map/>";
    assert_eq!(refusal(&[("a.tmx", file)]), "a.tmx:1:16: XML entities are not allowed");
}

#[test]
fn the_error_for_a_file_that_is_not_a_map_says_why() {
    let cases = [
        (TILESET, r#"a:1:1: this is a "tileset", not a Tiled map"#),
        ("", "a:1:1: the file is empty"),
        ("\nPNG", "a:2:1: not a Tiled map: it is neither XML nor JSON"),
    ];
    for (file, message) in cases {
        assert_eq!(refusal(&[("a", file)]), message);
    }
}

#[test]
fn a_nan_is_refused() {
    assert_eq!(
        refusal_of(r#"<objectgroup><object x="NaN"/></objectgroup>"#),
        r#"a.tmx:3:16: `x` is "NaN", which is not a number"#
    );
}

#[test]
fn escape_sequences_from_a_file_are_made_printable_in_an_error() {
    let file = r#"{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "orientation": "\u001b[2J"}"#;
    assert_eq!(refusal(&[("a.tmj", file)]), r#"a.tmj:1:1: the orientation "\u{1b}[2J" is unknown"#);
}

/// Copies of a small level, each with one of its numbers replaced by an extreme one.
fn maps_with_extreme_numbers() -> Vec<String> {
    const EXTREMES: &str = "0 -1 1e-30 3e38 -3e38 16384 268435455 2147483647 -2147483648 4294967295";
    let content = r#"
        <tileset firstgid="1" tilewidth="2" tileheight="2" margin="0" spacing="0" columns="4">
          <tileoffset x="0" y="0"/>
          <image source="art/sheet.png"/>
          <tile id="0">
            <objectgroup><object x="0" y="0" width="2" height="1"/></objectgroup>
            <animation><frame tileid="1" duration="5"/></animation>
          </tile>
        </tileset>
        <imagelayer offsetx="0" parallaxx="1" repeatx="1" repeaty="1"><image source="art/sheet.png"/></imagelayer>
        <layer name="Ground" x="0" offsety="0" parallaxy="1" opacity="1"><data encoding="csv">0,0,1,2</data></layer>
        <objectgroup>
          <object name="player" gid="1" x="0" y="0" width="2" height="2" rotation="0"/>
          <object type="solid" x="1" y="3" width="2" height="1"/>
        </objectgroup>"#;
    let file = tmx(2, 2, content);
    let parts: Vec<&str> = file.split('"').collect();

    let mut maps = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        if part.parse::<i32>().is_ok() {
            for extreme in EXTREMES.split(' ') {
                let mut changed = parts.clone();
                changed[index] = extreme;
                maps.push(changed.join("\""));
            }
        }
    }
    maps
}

#[test]
fn no_extreme_number_makes_a_map_costly_to_draw() {
    for file in maps_with_extreme_numbers() {
        // Refusing such a map is fine too.
        let Ok(map) = load(&[("a.tmx", &file)]) else { continue };
        let mut sprites = Vec::new();
        map.draw(&map.camera((20, 6).into()), 1.0, &mut sprites);
        assert!(sprites.len() < 1000, "{} sprites for {file}", sprites.len());
    }
}

#[test]
fn no_extreme_number_makes_finding_the_ground_panic() {
    let mut levels = 0;
    for file in maps_with_extreme_numbers() {
        if let Ok(map) = load(&[("a.tmx", &file)])
            && Level::new(map).is_ok()
        {
            levels += 1;
        }
    }
    assert!(levels > 100, "only {levels} were not refused");
}
