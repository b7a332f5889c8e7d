//! `runegrid info`.

use serde_json::json;

use crate::support::{RECTANGLE_OBJ, TILES_FONT, TestDir, assert_starts_with};

#[test]
fn a_map_is_described_for_people() {
    let text = TestDir::with_levels().succeed("info meadow.tmx");
    assert_starts_with(&text, "Tiled map, orthogonal, 132x16 tiles of 8x8 pixels\n");
}

#[test]
fn a_map_is_described_for_scripts() {
    let info = TestDir::with_levels().info_json("meadow.tmx");
    assert_eq!(info["kind"], "map");
    assert_eq!(info["width"], 132);
    assert_eq!(info["object_count"], 35);
    assert_eq!(info["tile_layers"][1]["name"], "Ground");
}

#[test]
fn art_is_described_with_its_credits() {
    assert_eq!(
        TestDir::with_art().succeed("info tower.ans"),
        "ANSI art, 30x11 cells, 1 layer, 1 frame\nTitle: Tower at dusk\nAuthor: Runegrid\nDate: 2027-01-01\n"
    );
}

#[test]
fn an_image_is_described_in_pixels_and_frames() {
    assert_eq!(
        TestDir::with_art().info_json("flame.gif"),
        json!({"kind": "image", "width": 10, "height": 12, "frame_count": 8})
    );
}

#[test]
fn a_banner_file_lists_its_fonts() {
    assert_eq!(
        TestDir::with_art().info_json("ember.tdf"),
        json!({"kind": "banner", "fonts": [{"name": "Ember", "type": "colour"}]})
    );
}

#[test]
fn a_model_is_described_with_its_warnings() {
    let dir = TestDir::empty();
    dir.write("ROOF.OBJ", RECTANGLE_OBJ);
    let info = dir.info_json("ROOF.OBJ");
    assert_eq!(info["triangles"], 2);
    assert_eq!(info["bbox_max"], json!([2.0, 1.0, 0.0]));
    assert_eq!(info["area"], 2.0);
    assert_eq!(info["warnings"], json!(["ROOF.OBJ:5: there is no material \"tiles\""]));
}

#[test]
fn a_font_is_described_by_the_size_of_its_glyphs() {
    let dir = TestDir::with_levels();
    dir.write("tiles.font", TILES_FONT);
    let info = dir.info_json("tiles.font");
    assert_eq!(info["kind"], "font");
    assert_eq!(info["glyph_width"], 8);
}
