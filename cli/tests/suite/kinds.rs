//! Every command tells a file's kind in the same way.

use runegrid::prelude::*;
use serde_json::json;

use crate::support::{RECTANGLE_OBJ, TILES_FONT, TestDir, assert_contains, status_after};

const SAVE: &[u8] = include_bytes!("../../../games/dungeon/tests/suite/version-1.save");

#[test]
fn a_file_of_another_format_is_not_accepted_as_ansi() {
    let dir = TestDir::empty();
    dir.write("tile.tga", include_bytes!("inputs/tile.tga"));
    assert_eq!(
        dir.info_json("tile.tga"),
        json!({"kind": "image", "width": 4, "height": 4, "frame_count": 1})
    );
}

#[test]
fn each_command_says_what_a_file_is_that_it_does_not_read() {
    let dir = TestDir::empty();
    let files: [(&str, &[u8], &str); 7] = [
        ("ship.glb", b"glTF\x02\0\0\0\x20\0\0\0", "a glTF model"),
        ("ship.json", br#"{"asset": {"version": "2.0"}, "meshes": []}"#, "a glTF model"),
        ("main.rs", b"fn main() {}", "source code"),
        ("logo", b"<svg width=\"4\"/>", "an SVG image"),
        ("pack.dat", b"PK\x03\x04", "a zip archive"),
        ("icon", b"qoif\0\0\0\x01\0\0\0\x01\x03\0", "an image in the QOI format"),
        ("page.xml", b"<?xml version=\"1.0\"?><page/>", "an XML document"),
    ];
    for (name, file, found) in files {
        dir.write(name, file);
        for command in ["info", "view", "view --host headless", "convert -o out.png", "check"] {
            let expected = format!("{name}: it is {found}, which Runegrid does not read\n");
            assert_contains(&dir.fail(&format!("{command} {name}")), &expected);
        }
    }
}

#[test]
fn bytes_of_no_known_kind_are_refused() {
    let dir = TestDir::empty();
    let mut random = Random::new(1);
    let noise: Vec<u8> = (0..5000).map(|_| random.range(0..256) as u8).collect();
    dir.write("noise", noise);
    assert_eq!(
        dir.fail("info noise"),
        "runegrid: noise: it is binary data, of no kind that Runegrid reads\n"
    );
}

#[test]
fn json_that_is_broken_before_its_shape_shows_gets_the_place_of_its_fault() {
    let dir = TestDir::empty();
    dir.write("level.json", "{\n  \"height\" 4");
    assert_contains(&dir.fail("info level.json"), "line 2 column 12");
}

#[test]
fn plain_text_is_art_only_if_a_flag_says_so() {
    let dir = TestDir::empty();
    dir.write("LICENSE", "Free to use");
    assert_contains(&dir.fail("view LICENSE"), "it is plain text");
    assert_eq!(dir.succeed("view LICENSE --plain --encoding utf8"), "Free to use\n");
}

#[test]
fn a_file_is_read_as_what_it_is_under_any_name() {
    let dir = TestDir::with_art();
    dir.write("roof.obj", RECTANGLE_OBJ);
    dir.write("tiles.font", TILES_FONT);
    dir.write("game.save", SAVE);
    let names = [
        "tower.ans",
        "flame.gif",
        "ember.tdf",
        "meadow.tmx",
        "tiles.tsx",
        "tiles.font",
        "roof.obj",
        "game.save",
    ];
    for name in names {
        let kind = &dir.info_json(name)["kind"];
        for wrong_name in ["x", "X.CIA", "x.xml", "x.png", "x.txt"] {
            dir.write(wrong_name, dir.read(name));
            assert_eq!(&dir.info_json(wrong_name)["kind"], kind, "{name} as {wrong_name}");
        }
    }
}

/// A folder with `game.save`, `run.replay`, `red.json5` and `tiles.tsx`.
fn with_files_that_have_no_look() -> TestDir {
    let dir = TestDir::with_levels();
    dir.write("game.save", SAVE);
    dir.write("red.json5", "{ palette: { accent: 'crimson' } }");
    dir.succeed("demo gallery --host headless --frames 2 --record run.replay");
    dir
}

#[test]
fn the_engines_own_files_have_their_kinds() {
    let dir = with_files_that_have_no_look();
    let kinds =
        ["game.save", "run.replay", "red.json5", "tiles.tsx"].map(|name| dir.info_json(name)["kind"].take());
    assert_eq!(kinds, ["save", "replay", "theme", "tileset"]);
}

#[test]
fn a_file_with_no_look_cannot_be_drawn() {
    let dir = with_files_that_have_no_look();
    for name in ["game.save", "run.replay", "red.json5", "tiles.tsx"] {
        for command in ["view", "view --host headless", "convert -o out.png"] {
            assert_contains(&dir.fail(&format!("{command} {name}")), "which cannot be drawn");
        }
    }
}

#[test]
fn a_folder_is_viewed_by_the_content_of_its_files() {
    let dir = TestDir::empty();
    dir.write("art/LOGO.CIA", "\x1b[31mhi");
    dir.write("art/README", "Some art.");
    dir.write("art/main.rs", "fn main() {}");
    dir.write("art/title", "\x1b[32mhello");
    assert_eq!(status_after(&dir, "art", "n"), "title  80x1  file 2/2");
}

#[test]
fn a_raw_vga_font_is_a_font() {
    let dir = TestDir::empty();
    dir.write("THIN.F14", [0x18; 256 * 14]);
    let expected = json!({"kind": "font", "glyph_width": 8, "glyph_height": 14, "glyph_count": 256});
    assert_eq!(dir.info_json("THIN.F14"), expected);
}

#[test]
fn a_figlet_font_is_a_banner() {
    let dir = TestDir::empty();
    let letters: Vec<String> = (' '..='~').map(|letter| format!("<{letter}>\u{7f}\n")).collect();
    dir.write("angle.flf", format!("flf2a\u{a0} 1 1 5 -1 0\n{}", letters.concat()));
    assert_eq!(
        dir.info_json("angle.flf"),
        json!({"kind": "banner", "fonts": [{"name": "angle", "type": "figlet"}]})
    );
    assert_eq!(dir.succeed("print Hi --banner angle.flf"), "<H><i>\n");
}
