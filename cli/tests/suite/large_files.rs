//! Maps and animations that are too large to be held as pixels.

use runegrid::prelude::*;
use serde_json::{Value, json};

use crate::support::{TestDir, assert_contains, status_after, taps};

/// A folder with `big.tmj`, whose picture would be 19,200 pixels square. Its left half is red. Its right half is blue, but
/// for a green square of 8 pixels in the corner of each tile.
fn with_large_map(orientation: &str) -> TestDir {
    const SIDE: usize = 300;
    let dir = TestDir::empty();
    dir.write_squares("tiles.png", 64, &[Color::RED, Color::BLUE]);
    let mut tiles = dir.picture("tiles.png");
    for at in Rect::new(64, 0, 8, 8).points() {
        tiles.set(at, Color::GREEN);
    }
    runegrid::art::save_png(&tiles, dir.path("tiles.png")).unwrap();

    let data = [[1; SIDE / 2], [2; SIDE / 2]].concat().repeat(SIDE);
    let map = json!({
        "orientation": orientation, "width": SIDE, "height": SIDE, "tilewidth": 64, "tileheight": 64,
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 64, "tileheight": 64}],
        "layers": [{"type": "tilelayer", "name": "a", "width": SIDE, "height": SIDE, "data": data}],
    });
    dir.write("big.tmj", map.to_string());
    dir
}

/// The colour of each cell in a `row` of a file of cells, as the initial of its strongest channel, or a dot if it is dark.
fn colors_in_row(dir: &TestDir, name: &str, row: usize) -> String {
    let cells: Value = serde_json::from_slice(&dir.read(name)).unwrap();
    let mut initials = String::new();
    for cell in cells["layers"][0]["rows"][row].as_array().unwrap() {
        let side = if cell["text"] == " " { "bg" } else { "fg" };
        let rgba = u32::from_str_radix(cell[side].as_str().unwrap(), 16).unwrap();
        initials.push(match rgba.to_be_bytes() {
            [100..=255, _, _, _] => 'r',
            [_, 100..=255, _, _] => 'g',
            [_, _, 100..=255, _] => 'b',
            _ => '.',
        });
    }
    initials
}

#[test]
fn a_large_map_is_converted_to_a_size() {
    let dir = with_large_map("orthogonal");
    dir.succeed("convert big.tmj --size 8x4 -o out.json");
    assert_eq!(colors_in_row(&dir, "out.json", 2), "rrrrbbbb");
}

#[test]
fn a_map_that_is_too_large_for_a_picture_says_what_helps() {
    let error = with_large_map("orthogonal").fail("convert big.tmj -o out.png");
    assert_contains(&error, "`--size COLSxROWS` draws it smaller");
}

#[test]
fn a_large_isometric_map_keeps_its_shape() {
    let dir = with_large_map("isometric");
    dir.succeed("convert big.tmj --size 8x4 -o out.json");
    assert_eq!(colors_in_row(&dir, "out.json", 0), "..rrrr..");
}

#[test]
fn a_large_map_is_printed_into_a_pipe() {
    assert_eq!(with_large_map("orthogonal").succeed("view big.tmj").lines().count(), 40);
}

#[test]
fn the_zoom_of_a_large_map_reaches_its_real_pixels() {
    let dir = with_large_map("orthogonal");
    dir.succeed("view big.tmj --host headless --size 24x12 --frames 30 --record zoom.replay");
    dir.append_to_replay("zoom.replay", &taps(&['+'.into(); 10]));
    dir.succeed("view big.tmj --host headless --replay zoom.replay --screenshot out.json");
    assert_eq!(colors_in_row(&dir, "out.json", 7).matches('g').count(), 8);
}

/// A GIF of 1920x1080 with `frame_count` frames, each of which draws one pixel.
fn long_gif(frame_count: usize) -> Vec<u8> {
    let header = b"GIF89a\x80\x07\x38\x04\x80\0\0\xff\0\0\0\0\0";
    let frame = b",\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0";
    [header.as_slice(), &frame.repeat(frame_count), b";"].concat()
}

#[test]
fn the_first_frame_of_a_long_gif_is_had_without_the_others() {
    let dir = TestDir::empty();
    dir.write("long.gif", long_gif(5000));
    assert_eq!(dir.info_json("long.gif")["frame_count"], 5000);
    dir.succeed("convert long.gif --frame 1 --size 8x4 -o out.ans");
}

#[test]
fn a_long_gif_can_be_stepped_through_both_ways() {
    let dir = TestDir::empty();
    dir.write("long.gif", long_gif(20));
    assert_contains(&status_after(&dir, "long.gif", ",,"), "19/20");
}

#[test]
fn a_gif_that_is_past_the_limit_plays_its_first_frames() {
    let dir = TestDir::empty();
    dir.write("long.gif", long_gif(5000));
    assert_contains(&status_after(&dir, "long.gif", ".."), "3/2071 of 5000");
}
