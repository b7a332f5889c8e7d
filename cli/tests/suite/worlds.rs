//! Files of many levels in each command.

use runegrid::prelude::*;
use serde_json::{Value, json};

use crate::support::{TestDir, assert_contains, assert_ends_with, status_after};

/// A map with a floor of `width` tiles, which marks no start.
fn room(width: usize) -> String {
    let tiles = [vec!["0"; 3 * width], vec!["1"; width]].concat().join(",");
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="4" tilewidth="8" tileheight="8">
            <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="red.png"/></tileset>
            <layer name="Ground" width="{width}" height="4"><data encoding="csv">{tiles}</data></layer>
        </map>"#
    )
}

/// A folder with `w.world`, whose maps are `hall`, of 4 tiles across, and `cave`, of 6.
fn with_world() -> TestDir {
    let dir = TestDir::empty();
    dir.write_squares("red.png", 8, &[Color::RED]);
    dir.write("hall.tmx", room(4));
    dir.write("cave.tmx", room(6));
    let maps =
        [json!({"fileName": "hall.tmx", "x": 0, "y": 0}), json!({"fileName": "cave.tmx", "x": 32, "y": 0})];
    dir.write("w.world", json!({"maps": maps, "type": "world"}).to_string());
    dir
}

#[test]
fn info_describes_the_level_that_is_named() {
    let info = with_world().info_json("w.world --level cave");
    assert_eq!(info["levels"], json!(["hall", "cave"]));
    assert_eq!(info["width"], 6);
}

#[test]
fn convert_draws_the_level_that_is_named() {
    let dir = with_world();
    dir.succeed("convert w.world --level cave -o out.png");
    assert_eq!(dir.image_size("out.png"), Size::new(48, 32));
}

#[test]
fn view_opens_the_level_that_is_named() {
    assert_contains(&status_after(&with_world(), "w.world --level cave", ""), "cave 2/2");
}

#[test]
fn a_bracket_goes_to_the_next_level() {
    assert_contains(&status_after(&with_world(), "w.world", "]"), "48x32");
}

#[test]
fn only_a_map_has_levels() {
    assert_eq!(
        with_world().fail("info red.png --level cave"),
        "runegrid: red.png: it is an image, so it has no levels\n"
    );
}

#[test]
fn the_maps_of_a_world_need_no_start() {
    assert_eq!(with_world().succeed("check ."), "no faults in 4 files\n");
}

#[test]
fn every_level_of_a_world_is_checked() {
    let dir = with_world();
    dir.write("hall.tmx", room(4).replace("red.png", "gone.png"));
    dir.write("cave.tmx", room(6).replace("red.png", "lost.png"));
    assert_ends_with(&dir.fail("check w.world"), "2 faults in 1 file\n");
}

/// An LDtk level of one IntGrid, called "Ground", whose lower half is filled.
fn ldtk_level(name: &str, side: usize) -> Value {
    let values = [vec![0; side * side / 2], vec![1; side * side / 2]].concat();
    let layer = json!({
        "__identifier": "Ground", "__type": "IntGrid", "__cWid": side, "__cHei": side, "__gridSize": 16,
        "layerDefUid": 1, "intGridCsv": values,
    });
    json!({"identifier": name, "pxWid": 16 * side, "pxHei": 16 * side, "layerInstances": [layer]})
}

/// A folder with `game.ldtk`, whose levels are `Small` and `Huge`. Its ground is red.
fn with_ldtk_project() -> TestDir {
    let dir = TestDir::empty();
    let ground = json!({
        "uid": 1, "identifier": "Ground", "__type": "IntGrid", "type": "IntGrid", "gridSize": 16,
        "intGridValues": [{"value": 1, "color": "#ff0000"}],
    });
    let levels = [ldtk_level("Small", 8), ldtk_level("Huge", 200)];
    let project =
        json!({"jsonVersion": "1.5.3", "defs": {"layers": [ground], "tilesets": []}, "levels": levels});
    dir.write("game.ldtk", project.to_string());
    dir
}

#[test]
fn the_levels_of_an_ldtk_project_need_no_start() {
    assert_eq!(with_ldtk_project().succeed("check ."), "no faults in 1 file\n");
}

#[test]
fn a_huge_ldtk_level_looks_as_a_small_one_does() {
    let dir = with_ldtk_project();
    dir.succeed("convert game.ldtk --level Small --objects --size 8x4 -o small.png");
    dir.succeed("convert game.ldtk --level Huge --objects --size 8x4 -o huge.png");
    assert_eq!(dir.picture("huge.png").get((30, 60)), Color::RED);
    assert_eq!(dir.picture("huge.png"), dir.picture("small.png"));
}

#[test]
fn a_fault_of_a_map_in_a_world_is_reported_once() {
    let dir = with_world();
    dir.write("cave.tmx", room(6).replace("1,1,1,1,1,1", "1,1,1,1,1,99"));
    assert_ends_with(&dir.fail("check ."), "1 fault in 4 files\n");
}

#[test]
fn a_world_that_is_cut_short_is_a_fault() {
    let dir = TestDir::empty();
    dir.write("w.world", r#"{"maps": [{"fileN"#);
    assert_contains(&dir.fail("check ."), "w.world: malformed JSON");
}

#[test]
fn the_backups_of_an_ldtk_project_are_not_checked() {
    let dir = with_ldtk_project();
    dir.write("game/backups/monday/game.ldtk", "{");
    assert_eq!(dir.succeed("check ."), "no faults in 1 file\n");
}

#[test]
fn the_offset_of_a_layer_does_not_enlarge_a_huge_ldtk_level() {
    let dir = with_ldtk_project();
    let moved = r#""__pxTotalOffsetY":-9000,"layerDefUid""#;
    dir.write("game.ldtk", dir.read_text("game.ldtk").replace(r#""layerDefUid""#, moved));
    assert_contains(&status_after(&dir, "game.ldtk --level Huge", ""), "3200x3200");
}
