//! Sprite sheets in each command.

use runegrid::prelude::*;
use serde_json::json;

use crate::support::{TestDir, assert_contains, status_after};

/// A folder with `hero.json`, a sheet of a red, a green and a blue frame. Its tag "back" plays the last two in reverse.
fn with_sheet() -> TestDir {
    let dir = TestDir::empty();
    dir.write_squares("hero.png", 2, &[Color::RED, Color::GREEN, Color::BLUE]);
    let frames = [0, 2, 4].map(|x| json!({"frame": {"x": x, "y": 0, "w": 2, "h": 2}, "duration": 1000 + x}));
    let tags = [json!({"name": "back", "from": 1, "to": 2, "direction": "reverse"})];
    let key = json!({"frame": 0, "bounds": {"x": 0, "y": 1, "w": 2, "h": 1}, "pivot": {"x": 1, "y": 1}});
    let meta = json!({"image": "hero.png", "frameTags": tags, "slices": [{"name": "feet", "keys": [key]}]});
    dir.write("hero.json", json!({"frames": frames, "meta": meta}).to_string());
    dir
}

#[test]
fn a_sheet_is_described_for_people() {
    let expected = [
        "Sprite sheet, 2x2 pixels, 3 frames in 3006 ms",
        "Tags:",
        "  back: frames 2 to 3, reverse",
        "Slices:",
        "  feet: 2x1 pixels at 0, 1; pivot at 1, 2",
    ];
    assert_eq!(with_sheet().succeed("info hero.json").lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_sheet_is_described_for_scripts() {
    let expected = json!({
        "kind": "image", "width": 2, "height": 2, "frame_count": 3, "frame_ms": [1000, 1002, 1004],
        "tags": [{"name": "back", "from": 1, "to": 2, "direction": "reverse", "repeat": null}],
        "slices": ["feet"], "layers": [],
    });
    assert_eq!(with_sheet().info_json("hero.json"), expected);
}

#[test]
fn a_frame_of_a_sheet_is_converted_at_its_own_size() {
    let dir = with_sheet();
    dir.succeed("convert hero.json --frame 2 -o out.png");
    assert_eq!(dir.picture("out.png").pixels(), [Color::GREEN.to_rgba(); 4]);
}

#[test]
fn a_tag_plays_in_its_own_direction() {
    assert_contains(&status_after(&with_sheet(), "hero.json --tag back", ""), "tag back 1/1  frame 3/3");
}

#[test]
fn a_bracket_goes_to_the_next_tag() {
    assert_eq!(
        status_after(&with_sheet(), "hero.json", "]."),
        "hero.json  2x2  8:1  tag back 1/1  frame 2/3  file 1/2"
    );
}

#[test]
fn an_unknown_tag_is_refused_with_those_that_there_are() {
    assert_contains(&with_sheet().fail("view hero.json --tag run"), "\"back\"");
}

#[test]
fn a_sheet_without_its_image_is_a_fault() {
    let dir = with_sheet();
    dir.remove("hero.png");
    assert_contains(&dir.fail("check ."), "hero.png");
}
