//! Aseprite files, and the JSON of its exported sheets.

use flate2::Compression;
use flate2::read::ZlibEncoder;
use runegrid::art::Sheet;
use runegrid::prelude::*;

use crate::support::{InputFiles, read_all};

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let sheet = if input.starts_with(b"{") {
        Sheet::load(&InputFiles::new(input), "main.json")?
    } else {
        Sheet::load(&Embedded::new().with("main.aseprite", input.to_vec()), "main.aseprite")?
    };
    for tag in sheet.tags() {
        let image = Image { age: 1.0, ..sheet.image(&tag.name, Vec2::ONE)? };
        let frame = sheet.frame_of(&image).expect("a tag shows a frame of its sheet");
        assert!((tag.from..=tag.to).contains(&frame), "frame {frame} is not one of {tag:?}");
    }
    Ok(())
}

const JSON: &str = r#"{"frames": {"a 0": {"frame": {"x": 1, "y": 2, "w": 3, "h": 2}, "rotated": true, "duration": 50,
    "spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 4}}, "a 1": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}},
    "meta": {"image": "a.png", "frameTags": [{"name": "run", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3"}],
    "slices": [{"name": "s", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 1}}]}]}}"#;

pub fn seeds() -> Vec<Vec<u8>> {
    vec![JSON.into(), sprite(8), sprite(16), sprite(32)]
}

const IMAGE_LAYER: u16 = 0;
const GROUP_LAYER: u16 = 1;
const TILEMAP_LAYER: u16 = 2;

const RAW_CEL: u16 = 0;
const LINKED_CEL: u16 = 1;
const COMPRESSED_CEL: u16 = 2;
const TILEMAP_CEL: u16 = 3;

/// Two frames of 4 x 4 pixels, with each kind of chunk, layer and cel.
fn sprite(bits_per_pixel: u16) -> Vec<u8> {
    let pixels = vec![1; 2 * 2 * usize::from(bits_per_pixel / 8)];
    let size = words(&[2, 2]);
    let tile_masks = long_words(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let flipped_tile = stored(&long_words(&[1 << 29]));
    let tilemap = [words(&[1, 1, 32]), tile_masks, vec![0; 10], flipped_tile].concat();

    let first = frame(&[
        old_palette(),
        palette(),
        tileset(&pixels),
        layer(GROUP_LAYER, 0),
        layer(IMAGE_LAYER, 1),
        layer(TILEMAP_LAYER, 1),
        cel(1, COMPRESSED_CEL, &[size.clone(), stored(&pixels)].concat()),
        cel(2, TILEMAP_CEL, &tilemap),
        tag(),
        slice(),
    ]);
    let second = frame(&[cel(1, RAW_CEL, &[size, pixels].concat()), cel(2, LINKED_CEL, &words(&[0]))]);

    let layers_and_groups_have_opacity = 3;
    let mut header = words(&[0, 0, 0xa5e0, 2, 4, 4, bits_per_pixel, layers_and_groups_have_opacity]);
    header.resize(128, 0);
    [header, first, second].concat()
}

fn frame(chunks: &[Vec<u8>]) -> Vec<u8> {
    let body = chunks.concat();
    let milliseconds = 100;
    let header = words(&[0xf1fa, chunks.len() as u16, milliseconds, 0, 0, 0]);
    [long_words(&[body.len() as u32 + 16]), header, body].concat()
}

fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [long_words(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

/// The name "a", after its length.
const NAME: &[u8] = b"\x01\0a";

fn old_palette() -> Vec<u8> {
    chunk(0x0004, &[&words(&[1]), &[1, 1, 10, 20, 30]])
}

fn palette() -> Vec<u8> {
    chunk(0x2019, &[&long_words(&[2, 1, 1, 0, 0]), &words(&[1]), &[10, 20, 30, 200], NAME])
}

/// One tile of 2 x 2 `pixels`.
fn tileset(pixels: &[u8]) -> Vec<u8> {
    let has_tiles = 2;
    let tiles = stored(pixels);
    let length = long_words(&[tiles.len() as u32]);
    chunk(0x2023, &[&long_words(&[0, has_tiles, 1]), &words(&[2, 2]), &[0; 16], NAME, &length, &tiles])
}

fn layer(kind: u16, depth: u16) -> Vec<u8> {
    let visible = 1;
    let hue_blend_mode = 12;
    let opacity = [200, 0, 0, 0];
    let tileset_id = [0; 4];
    chunk(0x2004, &[&words(&[visible, kind, depth, 0, 0, hue_blend_mode]), &opacity, NAME, &tileset_id])
}

fn cel(layer: u16, kind: u16, content: &[u8]) -> Vec<u8> {
    let opacity = [255];
    chunk(0x2005, &[&words(&[layer, 1, 1]), &opacity, &words(&[kind]), &[0; 7], content])
}

/// A tag of both frames.
fn tag() -> Vec<u8> {
    let ping_pong_three_times = [2, 3, 0];
    chunk(0x2018, &[&words(&[1]), &[0; 8], &words(&[0, 1]), &ping_pong_three_times, &[0; 10], NAME])
}

/// A slice of one key, with a centre and a pivot.
fn slice() -> Vec<u8> {
    chunk(0x2022, &[&long_words(&[1, 3, 0]), NAME, &long_words(&[0, 0, 0, 3, 3, 1, 1, 1, 1, 2, 2])])
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn long_words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn stored(bytes: &[u8]) -> Vec<u8> {
    read_all(ZlibEncoder::new(bytes, Compression::none()))
}
