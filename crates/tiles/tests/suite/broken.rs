use crate::files::*;

/// The message, having checked that refusing took little memory.
#[track_caller]
fn refusal(files: &[(&str, &str)]) -> String {
    let mut message = String::new();
    let counted = allocation_counter::measure(|| message = load(files).unwrap_err().to_string());
    assert!(counted.bytes_max < 16 << 20, "{} bytes for: {message}", counted.bytes_max);
    message
}

#[track_caller]
fn refusal_of(content: &str) -> String {
    refusal(&[("a.tmx", &tmx(2, 2, &format!("{TILESET}\n  {content}")))])
}

#[test]
fn a_missing_file_is_named_with_the_place_that_wants_it() {
    assert_eq!(
        refusal_of(r#"<tileset firstgid="9" source="gone.tsx"/>"#),
        "a.tmx:3:3: cannot read the tileset gone.tsx: no such file is built into the program"
    );
    let files =
        [("a.tmx", &*tmx(1, 1, r#"<tileset firstgid="1" source="sets/b.tsx"/>"#)), ("sets/b.tsx", TILESET)];
    assert!(refusal(&files).starts_with("sets/b.tsx:1:52: cannot read the image sets/art/sheet.png"));
}

#[test]
fn a_layer_must_have_exactly_its_tiles_and_only_known_ones() {
    let refusal = |tiles| refusal_of(&layer(r#"name="L""#, tiles));
    assert_eq!(refusal("1,2,3"), r#"a.tmx:3:19: the layer "L" has 3 tiles, but 2x2 needs 4"#);
    assert_eq!(refusal("1,2,3,4,1"), r#"a.tmx:3:19: the layer "L" has more than the 4 tiles of 2x2"#);
    assert_eq!(refusal("1,2,3,5"), r#"a.tmx:3:19: the layer "L" has tile 5 at 1,1, which no tileset has"#);
    assert_eq!(refusal("1,2,-3,4"), r#"a.tmx:3:19: "-3" is not a tile id"#);
}

#[test]
fn json_errors_have_a_place_too() {
    let file = "{\"width\": 2, \"height\": 1, \"tilewidth\": 2, \"tileheight\": 2,\n \"layers\": [{\"type\": \"tilelayer\", \"data\": [0]}]}";
    assert_eq!(refusal(&[("a.tmj", file)]), r#"a.tmj:2:43: the layer "" has 1 tiles, but 2x1 needs 2"#);
    assert_eq!(refusal(&[("a.tmj", &file[..70])]), "a.tmj:2:11: malformed JSON: EOF while parsing a value");
}

#[test]
fn a_template_that_refers_to_itself_is_refused() {
    let map = tmx(1, 1, r#"<objectgroup><object template="t.tx"/></objectgroup>"#);
    let files = [("a.tmx", &*map), ("t.tx", r#"<template><object template="./t.tx"/></template>"#)];
    assert_eq!(refusal(&files), "t.tx:1:11: the template refers to itself");
}

#[test]
fn claimed_sizes_are_checked_before_they_are_believed() {
    assert_eq!(
        refusal(&[("a.tmx", &tmx(1_000_000_000, 1_000_000_000, ""))]),
        "a.tmx:1:1: the map claims 1000000000x1000000000 tiles, and the limit is 32768 a side and 16777216 in all"
    );
    assert!(refusal_of(&layer(r#"width="99999" height="99999""#, "1")).contains("claims 99999x99999 tiles"));
    let map = tmx(1, 1, &TILESET.replace("firstgid", r#"tilecount="4000000000" firstgid"#));
    assert_eq!(load(&[("a.tmx", &map)]).unwrap().tilesets.len(), 1);
}

#[test]
fn a_compression_bomb_is_not_unpacked() {
    for compression in ["zlib", "gzip", "zstd"] {
        let bomb = packed(compression, &vec![0; 32 << 20]);
        let message = refusal_of(&format!(
            r#"<layer><data encoding="base64" compression="{compression}">{bomb}</data></layer>"#
        ));
        assert!(message.ends_with("has more than the 4 tiles of 2x2"), "{message}");
    }
}

#[test]
fn deep_nesting_and_entities_are_refused() {
    let groups = "<group>".repeat(20_000) + &"</group>".repeat(20_000);
    assert!(refusal_of(&groups).ends_with("this is nested more than the limit of 64 deep"));
    let groups = r#""layers": [{"type": "group", "#.repeat(20_000) + "\"id\": 1" + &"}]".repeat(20_000);
    let file = format!(r#"{{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, {groups}}}"#);
    assert!(refusal(&[("a.tmj", &file)]).ends_with("this is nested more than the limit of 64 deep"));
    assert_eq!(
        refusal(&[("a.tmx", "<!DOCTYPE map [<!ENTITY a 'b'>]><map/>")]),
        "a.tmx:1:16: XML entities are not allowed"
    );
}

#[test]
fn what_is_no_map_says_what_it_is() {
    assert_eq!(refusal(&[("a.tsx", TILESET)]), r#"a.tsx:1:1: this is a "tileset", not a Tiled map"#);
    assert_eq!(refusal(&[("a.tmx", "")]), "a.tmx:1:1: the file is empty");
    assert_eq!(refusal(&[("a.tmx", "\nPNG")]), "a.tmx:2:1: not a Tiled map: it is neither XML nor JSON");
    assert_eq!(
        refusal_of(r#"<objectgroup><object x="NaN"/></objectgroup>"#),
        r#"a.tmx:3:16: `x` is "NaN", which is not a number"#
    );
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let file = r#"{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "orientation": "\u001b[2J"}"#;
    assert_eq!(refusal(&[("a.tmj", file)]), r#"a.tmj:1:1: the orientation "\u{1b}[2J" is unknown"#);
}

#[test]
fn no_extreme_number_in_a_map_panics() {
    let file = tmx(
        2,
        2,
        r#"<tileset firstgid="1" tilewidth="2" tileheight="2" margin="0" spacing="0" columns="4"><tileoffset x="0" y="0"/>
        <image source="art/sheet.png"/><tile id="0"><objectgroup><object x="0" y="0" width="2" height="1"/></objectgroup>
        <animation><frame tileid="1" duration="5"/></animation></tile></tileset>
        <imagelayer offsetx="0" parallaxx="1" repeatx="1" repeaty="1"><image source="art/sheet.png"/></imagelayer>
        <layer name="Ground" x="0" offsety="0" parallaxy="1" opacity="1"><data encoding="csv">0,0,1,2</data></layer>
        <objectgroup><object name="player" gid="1" x="0" y="0" width="2" height="2" rotation="0"/>
        <object type="solid" x="1" y="3" width="2" height="1"/></objectgroup>"#,
    );
    let parts: Vec<&str> = file.split('"').collect();
    let numeric = (0..parts.len()).filter(|&index| parts[index].parse::<i32>().is_ok());
    let extremes = [
        "0",
        "-1",
        "1e-30",
        "3e38",
        "-3e38",
        "16384",
        "268435455",
        "2147483647",
        "-2147483648",
        "4294967295",
    ];
    let mut played = 0;
    for (index, extreme) in numeric.flat_map(|index| extremes.map(|extreme| (index, extreme))) {
        let mut changed = parts.clone();
        changed[index] = extreme;
        let Ok(map) = load(&[("a.tmx", &changed.join("\""))]) else { continue };
        let mut sprites = Vec::new();
        map.draw(&map.camera((20, 6).into()), 1.0, &mut sprites);
        assert!(sprites.len() < 1000, "{}{extreme}", parts[index - 1]);
        played += usize::from(runegrid_tiles::Level::new(map).is_ok());
    }
    assert!(played > 100);
}
