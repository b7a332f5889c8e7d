//! `runegrid check`.

use crate::support::{TestDir, assert_contains, assert_ends_with, assert_starts_with};

/// A map of one tile, from the sample tileset.
fn one_tile_map(tile_id: u32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="tiles.tsx"/>
            <layer name="a" width="1" height="1"><data encoding="csv">{tile_id}</data></layer>
        </map>"#
    )
}

fn map_with_no_spawn(dir: &TestDir) -> String {
    dir.read_text("meadow.tmx").replace("player", "nobody").replace("Player", "Nobody")
}

#[test]
fn valid_assets_pass() {
    assert_starts_with(&TestDir::with_levels().succeed("check ."), "no faults in ");
}

#[test]
fn each_error_has_a_line_in_order_of_name() {
    let dir = TestDir::with_levels();
    dir.write("a.tmx", dir.read_text("meadow.tmx").replace("tiles.tsx", "gone.tsx"));
    dir.write("b.tmj", JSON_MAP.replace("[0, 1]", "[9999, 1]"));
    dir.write("c.tmx", one_tile_map(0));
    dir.write("d.tmx", map_with_no_spawn(&dir));
    dir.write("e.font", "{FilePath: 'tiles.png', GlyphWidth: 8, GlyphHeight: 8, Columns: 99}");
    dir.write("f.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    dir.write("g.tsx", dir.read_text("tiles.tsx").replace("tiles.png", "gone.png"));
    dir.write("h.save", "RUNESAVE");

    let errors = dir.fail("check . nowhere");

    let expected = [
        "gone.tsx",
        "tile 9999",
        "nothing in the map is solid",
        "no spawn",
        "its grid needs",
        "gone.mtl",
        "gone.png",
        "cut short",
        "no such file",
        "9 faults",
    ];
    assert_eq!(errors.lines().count(), expected.len(), "{errors}");
    for (line, part) in errors.lines().zip(expected) {
        assert_contains(line, part);
    }
}

#[test]
fn maps_that_are_not_levels_need_no_ground_and_no_spawn() {
    let dir = TestDir::with_levels();
    dir.write("empty.tmx", one_tile_map(0));
    dir.write("unpeopled.tmx", map_with_no_spawn(&dir));
    assert_eq!(dir.succeed("check empty.tmx unpeopled.tmx --no-levels"), "no faults in 2 files\n");
}

#[test]
fn a_theme_in_utf16_is_checked_too() {
    let dir = TestDir::empty();
    let utf16: Vec<u8> = "\u{feff}{ base: 'dusk' }".encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.write("theme.json5", utf16);
    assert_contains(&dir.fail("check ."), "`dusk` is none of");
}

/// A map of one solid tile and a start, as Tiled writes it in JSON, with its keys in order.
const JSON_MAP: &str = r#"{"height": 2, "layers": [{"data": [0, 1], "height": 2, "name": "Ground", "type": "tilelayer",
    "width": 1}, {"name": "Things", "objects": [{"type": "player", "x": 4, "y": 8}], "type": "objectgroup"}],
    "orientation": "orthogonal", "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "tiles.tsx"}], "tilewidth": 8,
    "width": 1}"#;

#[test]
fn a_json_map_that_is_cut_short_anywhere_is_a_fault() {
    let dir = TestDir::empty();
    let lengths = (0..JSON_MAP.len()).step_by(7);
    for length in lengths.clone() {
        dir.write(&format!("{length}.json"), &JSON_MAP[..length]);
    }
    let count = lengths.len();
    assert_ends_with(&dir.fail("check ."), &format!("runegrid: {count} faults in {count} files\n"));
}

#[test]
fn each_broken_theme_is_a_fault() {
    let dir = TestDir::empty();
    dir.write("colour.json", r#"{"palette": {"accent": "no such"}}"#);
    dir.write("comma.json5", "{ button: { focused: 'red' } field: {} }");
    dir.write("key.json5", "// Ours\n{ base: 'paper', pallete: {} }");
    dir.write("themes/lone.json5", "{ pallete: {} }");
    dir.write("themes/right.json5", "{ button: { focused: 'red' } }");

    let errors = dir.fail("check .");

    let places: Vec<&str> = errors.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(places, ["./colour.json", "./comma.json5", "./key.json5", "./themes/lone.json5", "runegrid"]);
}

#[test]
fn json_that_is_nested_without_end_is_a_fault() {
    let dir = TestDir::empty();
    dir.write("deep.json5", "{a:".repeat(100_000));
    assert_contains(&dir.fail("check ."), "it is nested more than 128 deep");
}

#[test]
fn the_other_files_of_a_project_are_counted_and_raise_no_alarm() {
    let dir = TestDir::empty();
    dir.write("README", "A game.");
    dir.write("README.it", "Un gioco.");
    dir.write("LICENSE.txt", "");
    dir.write("Cargo.toml", "[package]\nname = \"game\"");
    dir.write("App.tsx", "export const App = () => <map name=\"a\" />;");
    dir.write("main.obj", b"\x64\x86\x03\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0.text\0\0\0");
    dir.write("notes.gz", b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x03\0\0\0\0\0\0\0\0\0");
    dir.write("robot.world", "<?xml version=\"1.0\"?><sdf/>");
    dir.write("tsconfig.json", "{\n  // Strict\n  \"extends\": \"./base\",\n}");
    dir.write("items.json5", "{ item: { name: 'base', weight: 2 } }");
    dir.write("events.json", "{\"at\": 1}\n{\"at\": 2}\n");
    assert_eq!(dir.succeed("check ."), "no faults in 3 files; 8 other files passed over\n");
}

#[test]
fn a_file_that_stands_in_for_an_asset_is_a_fault() {
    let dir = TestDir::empty();
    dir.write("a.png", "version https://git-lfs.github.com/spec/v1\n");
    dir.write("b.tmx", "<!DOCTYPE html><title>Not found</title>");
    dir.write("c.obj", "");
    let expected = [
        "a.png: it is a Git LFS pointer, not an image",
        "b.tmx: it is a web page, not a map",
        "c.obj: it is an empty file, not a model",
        "runegrid: 3 faults in 3 files",
    ];
    assert_eq!(dir.fail("check a.png b.tmx c.obj").lines().collect::<Vec<_>>(), expected);
    assert_ends_with(&dir.fail("check ."), "3 faults in 3 files\n");
}

#[test]
fn each_warning_of_a_map_is_a_fault() {
    let dir = TestDir::with_levels();
    let unused =
        r#"<tileset firstgid="5000" source="gone.tsx"/><tileset firstgid="6000" source="lost.tsx"/><layer"#;
    dir.write("a.tmx", one_tile_map(1).replace("<layer", unused));
    assert_ends_with(&dir.fail("check a.tmx --no-levels"), "2 faults in 1 file\n");
}

#[test]
fn a_banner_that_is_cut_short_is_a_fault() {
    let dir = TestDir::with_art();
    dir.write("cut/ember.tdf", &dir.read("ember.tdf")[..100]);
    assert_contains(&dir.fail("check cut"), "ember.tdf: the file is cut short");
}

#[test]
fn a_games_own_data_is_not_taken_for_an_asset() {
    let dir = TestDir::empty();
    let long_list = format!(r#"{{"layers": [{{"data": {:?}}}]}}"#, vec![0; 9000]);
    let files = [
        ("base.json", r#"{"base": "x"}"#),
        ("goblin.json5", "{base: 'orc', item: 'axe'}"),
        ("scroll.json", r#"{"base": "paper", "item": "scroll"}"#),
        ("colors.json", r##"{"palette": ["#fff", "#000"]}"##),
        ("inks.json", r#"{"palette": {"sky": [0, 0, 9], "text": [9, 9, 9]}}"#),
        ("fighting.json", r#"{"styles": {"crane": {"speed": 1}}}"#),
        ("themes/forest.json", r#"{"palette": [1], "music": "birds"}"#),
        ("theme_song.json5", "{file: 'birds.ogg'}"),
        ("stats.json", r#"{"tilecount": 5}"#),
        ("dungeon.json", r#"{"layers": [[1, 2]], "infinite": true}"#),
        ("long.json", &long_list),
        ("screen.json", r#"{"orientation": "landscape", "tilewidth": 16}"#),
        ("photo.json", r#"{"image": "a.png", "imagewidth": 3}"#),
        ("atlas.json", r#"{"maps": [{"fileName": "a.png", "x": 1}]}"#),
        ("walk.json", r#"{"frames": [{"frame": 1, "duration": 2}]}"#),
        ("earth.world", r#"{"seed": 3}"#),
    ];
    for (name, text) in files {
        dir.write(name, text);
    }
    assert_eq!(dir.succeed("check ."), "no faults in 16 files\n");
}

#[test]
fn a_json_map_is_known_though_its_header_comes_after_many_tiles() {
    let dir = TestDir::with_levels();
    let tiles = format!("[0,{} 9999]", " ".repeat(20_000));
    dir.write("long.json", JSON_MAP.replace("[0, 1]", &tiles));
    assert_contains(&dir.fail("check long.json"), "tile 9999");
}
