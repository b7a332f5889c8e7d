//! The tags and slices of sheets, and sheets that were exported as JSON.

use std::fmt::Write;

use fastrand::Rng;
use runegrid_art::{ArtError, Sheet, TagDirection, reload_picture};
use runegrid_core::{Art, Color, Embedded, Flip, Image, Point, Rect, Reel, Vec2, vec2};

use crate::aseprite_files::{
    Cel, NINE_PATCH, PIVOT, Sprite, TagRecord, color_of, frames_of, layer, slice, tags,
};
use crate::broken_files::damaged;
use crate::fixtures::{gif, png};

const FORWARD: u8 = 0;
const REVERSE: u8 = 1;
const PING_PONG: u8 = 2;
const PING_PONG_REVERSE: u8 = 3;

/// A sheet of five empty frames of 8 x 4 pixels, with these chunks.
fn five_frames(chunks: &[Vec<u8>]) -> Sheet {
    let mut sprite = Sprite::new(8, 4, chunks);
    sprite.frames.resize(5, Vec::new());
    sprite.load()
}

fn run_and_jump() -> Vec<u8> {
    let run = TagRecord { name: "run", from: 0, to: 2, ..TagRecord::default() };
    tags(&[run, TagRecord { name: "jump", from: 3, to: 4, ..run }])
}

/// The first eight frames that `reel` shows, or all of them if it ends sooner.
fn frames_played(sheet: &Sheet, reel: &Reel) -> Vec<usize> {
    let mut image = Image::new(reel.clone(), Vec2::ONE);
    let mut frames = Vec::new();
    while frames.len() < 8 && image.age.is_finite() {
        frames.push(sheet.frame_of(&image).unwrap());
        // A little further, so that rounding cannot leave it on the same frame.
        image.age += reel.next_change(image.age) + 0.001;
    }
    frames
}

fn played(direction: u8, repeat: u16) -> Vec<usize> {
    let sheet = five_frames(&[tags(&[TagRecord { name: "a", from: 1, to: 3, direction, repeat }])]);
    frames_played(&sheet, sheet.reel("a").unwrap())
}

#[test]
fn a_tag_with_no_count_plays_for_ever_in_its_direction() {
    assert_eq!(played(FORWARD, 0), [1, 2, 3, 1, 2, 3, 1, 2]);
    assert_eq!(played(REVERSE, 0), [3, 2, 1, 3, 2, 1, 3, 2]);
    assert_eq!(played(PING_PONG, 0), [1, 2, 3, 2, 1, 2, 3, 2]);
    assert_eq!(played(PING_PONG_REVERSE, 0), [3, 2, 1, 2, 3, 2, 1, 2]);
}

#[test]
fn a_tag_with_a_count_ends() {
    assert_eq!(played(FORWARD, 1), [1, 2, 3]);
    assert_eq!(played(REVERSE, 2), [3, 2, 1, 3, 2, 1]);
}

#[test]
fn each_way_of_a_ping_pong_is_one_repeat() {
    assert_eq!(played(PING_PONG, 1), [1, 2, 3]);
    assert_eq!(played(PING_PONG, 2), [1, 2, 3, 2, 1]);
    assert_eq!(played(PING_PONG_REVERSE, 3), [3, 2, 1, 2, 3, 2, 1]);
}

#[test]
fn each_frame_plays_for_its_own_time() {
    let sheet = five_frames(&[run_and_jump()]);
    let at_age =
        |age: f64| sheet.frame_of(&Image { age, ..sheet.image("jump", Vec2::ONE).unwrap() }).unwrap();
    assert_eq!([0.39, 0.41, 0.89, 0.91].map(at_age), [3, 4, 4, 3]);
}

#[test]
fn playing_the_same_tag_again_neither_restarts_nor_allocates() {
    let sheet = five_frames(&[run_and_jump()]);
    let mut image = Image { age: 0.5, ..sheet.image("run", Vec2::ONE).unwrap() };
    let allocations = allocation_counter::measure(|| image.play(sheet.reel("run").unwrap())).count_total;
    assert_eq!((image.age, allocations), (0.5, 0));
}

#[test]
fn playing_another_tag_starts_at_its_first_frame() {
    let sheet = five_frames(&[run_and_jump()]);
    let mut image = Image { age: 0.5, ..sheet.image("run", Vec2::ONE).unwrap() };
    image.play(sheet.reel("jump").unwrap());
    assert_eq!(sheet.frame_of(&image), Some(3));
}

#[test]
fn the_error_for_an_unknown_tag_lists_the_tags() {
    let error = five_frames(&[run_and_jump()]).reel("Run").unwrap_err();
    assert_eq!(error.to_string(), r#"a.aseprite: there is no tag "Run"; its tags are "run", "jump""#);
}

#[test]
fn a_tag_that_runs_past_the_last_frame_plays_those_that_are_there() {
    let sheet =
        five_frames(&[tags(&[TagRecord { name: "a", from: 3, to: 9, direction: FORWARD, repeat: 1 }])]);
    assert_eq!(frames_played(&sheet, sheet.reel("a").unwrap()), [3, 4]);
}

#[test]
fn a_tag_that_has_no_frames_is_an_error_to_play() {
    let sheet = five_frames(&[tags(&[TagRecord { name: "a", from: 5, to: 9, ..TagRecord::default() }])]);
    let error = sheet.reel("a").unwrap_err();
    assert_eq!(error.to_string(), "a.aseprite: the tag \"a\" has none of the sheet's 5 frames");
}

#[test]
fn an_image_of_something_else_shows_no_frame_of_the_sheet() {
    assert_eq!(five_frames(&[]).frame_of(&Image::new(Color::RED, Vec2::ONE)), None);
}

#[test]
fn a_key_of_a_slice_lasts_until_the_next() {
    let sheet = five_frames(&[slice("hit", 0, &[&[1, 2, 0, 3, 3], &[3, 0, 0, 0, 0], &[4, 5, 1, 1, 1]])]);
    let bounds = [0, 1, 2, 3, 4].map(|frame| sheet.slice("hit").unwrap().at(frame).map(|key| key.bounds));
    let first = Some(Rect::new(2, 0, 3, 3));
    assert_eq!(bounds, [None, first, first, None, Some(Rect::new(5, 1, 1, 1))]);
}

#[test]
fn a_centre_and_a_pivot_are_measured_from_the_corner_of_the_frame() {
    let sheet = five_frames(&[slice("panel", NINE_PATCH | PIVOT, &[&[0, 2, 1, 4, 3, 1, 1, 2, 1, 3, 2]])]);
    let key = sheet.slices()[0].keys[0];
    assert_eq!((key.center, key.pivot), (Some(Rect::new(3, 2, 2, 1)), Some(Point::new(5, 3))));
}

#[test]
fn an_image_stands_on_the_pivot_of_its_first_frame_or_else_on_its_feet() {
    let sheet = five_frames(&[run_and_jump(), slice("body", PIVOT, &[&[3, 1, 0, 4, 4, 1, 3]])]);
    let anchors = ["run", "jump"].map(|tag| sheet.image(tag, Vec2::ONE).unwrap().anchor);
    assert_eq!(anchors, [vec2(0.5, 1.0), vec2(0.25, 0.75)]);
}

#[test]
fn a_flipped_image_still_stands_on_its_pivot() {
    let sheet = five_frames(&[run_and_jump(), slice("body", PIVOT, &[&[0, 0, 0, 8, 4, 2, 4]])]);
    let left_edges = [Flip::empty(), Flip::HORIZONTAL].map(|flip| {
        let image = Image { flip, ..sheet.image("run", vec2(8.0, 4.0)).unwrap() };
        image.bounds(Vec2::ZERO).min.x
    });
    assert_eq!(left_edges, [-2.0, -6.0]);
}

#[test]
fn an_image_with_no_pivot_covers_the_same_place_when_it_is_flipped() {
    let image = five_frames(&[run_and_jump()]).image("run", Vec2::ONE).unwrap();
    let flipped = Image { anchor: Vec2::ZERO, flip: Flip::all(), ..image };
    assert_eq!(flipped.bounds(Vec2::ZERO).min, Vec2::ZERO);
}

#[test]
fn of_several_pivots_that_of_the_slice_called_pivot_is_the_anchor() {
    let hand = slice("hand", PIVOT, &[&[0, 0, 0, 1, 1, 0, 0]]);
    let pivot = slice("Pivot", PIVOT, &[&[0, 4, 2, 1, 1, 0, 0]]);
    assert_eq!(five_frames(&[hand, pivot]).anchor(0), Some(vec2(0.5, 0.5)));
}

#[test]
fn the_picture_of_chosen_layers_is_loaded_again_by_its_name() {
    let odd_name = "#frames \"a\"/b";
    let chunks = [layer(odd_name), layer("c"), Cel::on(0).drawing(&["R"]), Cel::on(1).drawing(&["G"])];
    let assets = Sprite::new(1, 1, chunks).and_frame([]).assets();
    let sheet = Sheet::load_layers(&assets, "a.aseprite", &[odd_name]).unwrap();
    let Some(Art::Picture { sheet: picture, .. }) = sheet.frame(0) else { panic!("it has no picture") };
    assert_eq!(reload_picture(&assets, picture.source().unwrap()).unwrap(), *picture);
}

#[test]
fn an_animated_gif_is_a_sheet() {
    let sheet = Sheet::load(&Embedded::new().with("a.gif", gif(2, 3)), "a.gif").unwrap();
    assert_eq!(sheet.frame_milliseconds(), [100, 200, 400]);
}

/// The image of the exported sheets below.
fn packed_image() -> Vec<u8> {
    let rows = ["RGB", "WRG", "BWR"];
    png((3, 3), |at| color_of(rows[at.y as usize].as_bytes()[at.x as usize].into()).into())
}

fn try_export(json: impl Into<Vec<u8>>) -> Result<Sheet, ArtError> {
    let assets = Embedded::new().with("art/hero.json", json.into()).with("art/hero.png", packed_image());
    Sheet::load(&assets, "art/hero.json")
}

fn export(json: &str) -> Sheet {
    try_export(json).unwrap()
}

fn export_error(json: &str) -> String {
    try_export(json).unwrap_err().to_string()
}

/// The JSON of a frame that is the pixel at `x` in the top row.
fn dot(x: usize) -> String {
    format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": {}}}"#, 10 * (x + 1))
}

fn with_meta(meta: &str) -> String {
    format!(r#"{{"frames": [{}, {}], "meta": {{{meta}}}}}"#, dot(2), dot(0))
}

#[test]
fn an_array_of_frames_is_read() {
    assert_eq!(frames_of(&export(&with_meta(""))), ["B", "R"]);
}

#[test]
fn a_sheet_is_told_by_its_content_and_not_by_its_name() {
    for name in ["a.atlas", "a", "a.json.txt", "a.aseprite"] {
        let json = with_meta(r#""image": "b.png""#);
        let assets = Embedded::new().with(name, json.into_bytes()).with("b.png", packed_image());
        assert_eq!(frames_of(&Sheet::load(&assets, name).unwrap()), ["B", "R"], "{name}");
    }
}

#[test]
fn exported_frames_have_their_times() {
    assert_eq!(export(&with_meta("")).frame_milliseconds(), [30, 10]);
}

#[test]
fn a_hash_of_frames_keeps_the_order_of_its_file() {
    let mut frames = String::new();
    for number in 8..11 {
        write!(frames, r#""hero {number}.ase": {},"#, dot(number - 8)).unwrap();
    }
    let json = format!(r#"{{"frames": {{{}}}}}"#, frames.trim_end_matches(','));
    assert_eq!(frames_of(&export(&json)), ["R", "G", "B"]);
}

const TRIMMED_AND_ROTATED: &str = r#"{"frames": [
    {"frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "trimmed": true,
     "spriteSourceSize": {"x": 1, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 3, "h": 2}},
    {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true,
     "spriteSourceSize": {"x": 0, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 3, "h": 2}},
    {"frame": {"x": 0, "y": 0, "w": 3, "h": 3},
     "spriteSourceSize": {"x": 2, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 3, "h": 2}}
], "meta": {
    "frameTags": [{"name": "run", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "2"}],
    "slices": [{"name": "feet", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 2, "y": 1}}]}]
}}"#;

#[test]
fn a_trimmed_frame_is_put_back_in_its_place() {
    assert_eq!(frames_of(&export(TRIMMED_AND_ROTATED))[0], ".../.GB");
}

#[test]
fn a_rotated_frame_is_turned_back() {
    assert_eq!(frames_of(&export(TRIMMED_AND_ROTATED))[1], "GRW/RWB");
}

#[test]
fn the_inner_padding_of_a_frame_is_taken_off() {
    assert_eq!(frames_of(&export(TRIMMED_AND_ROTATED))[2], "..R/...");
}

#[test]
fn an_exported_tag_has_its_direction_and_count() {
    let sheet = export(TRIMMED_AND_ROTATED);
    let tag = &sheet.tags()[0];
    assert_eq!((tag.direction, tag.repeat), (TagDirection::PingPongReverse, Some(2)));
}

#[test]
fn an_exported_pivot_is_the_anchor() {
    assert_eq!(export(TRIMMED_AND_ROTATED).anchor(0), Some(vec2(1.0, 0.5)));
}

#[test]
fn a_byte_order_mark_line_ends_and_utf_16_change_nothing() {
    let text = format!("\u{feff}{}", TRIMMED_AND_ROTATED.replace('\n', "\r\n"));
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [text.into_bytes(), utf_16] {
        assert_eq!(frames_of(&try_export(file).unwrap()), frames_of(&export(TRIMMED_AND_ROTATED)));
    }
}

#[test]
fn the_image_is_found_by_its_path_or_else_beside_the_sheet() {
    for name in [r"..\\art\\Packed.PNG", r"G:\\Work\\packed.png", "/home/ana/packed.png", "gone/packed.png"] {
        let json = with_meta(&format!(r#""image": "{name}""#));
        let assets =
            Embedded::new().with("art/a.JSON", json.into_bytes()).with("art/packed.png", packed_image());
        assert_eq!(frames_of(&Sheet::load(&assets, "art/a.JSON").unwrap()), ["B", "R"], "{name}");
    }
}

#[test]
fn an_image_that_was_renamed_with_its_sheet_is_found() {
    assert_eq!(frames_of(&export(&with_meta(r#""image": "Sprite-0001.png""#))), ["B", "R"]);
}

#[test]
fn the_error_for_a_missing_image_names_it() {
    let assets = Embedded::new().with("a.json", with_meta(r#""image": "gone.png""#).into_bytes());
    let error = Sheet::load(&assets, "a.json").unwrap_err().to_string();
    assert!(error.starts_with("a.json: cannot read its image gone.png: "), "{error}");
}

#[test]
fn a_frame_that_is_off_the_image_is_refused() {
    assert_eq!(
        export_error(&format!(r#"{{"frames": [{}, {}]}}"#, dot(0), dot(3))),
        "art/hero.json: frame 2: the 1x1 pixels at 3, 0 are not within the image of 3x3"
    );
}

#[test]
fn a_false_size_of_canvas_is_refused() {
    let json = TRIMMED_AND_ROTATED.replace(r#"{"w": 3, "h": 2}"#, r#"{"w": 2000000000, "h": 2000000000}"#);
    let error = export_error(&json);
    assert!(
        error.starts_with("art/hero.json: it has 3 frames of 2000000000x2000000000, and the limit"),
        "{error}"
    );
}

#[test]
fn other_json_is_refused_with_its_place() {
    assert_eq!(
        export_error("{\n\"layers\": []}"),
        "art/hero.json: not a readable Aseprite sheet: missing field `frames` at line 2 column 13"
    );
}

#[test]
fn an_export_has_no_layers_to_choose() {
    let assets = Embedded::new().with("a.json", with_meta("").into_bytes());
    let error = Sheet::load_layers(&assets, "a.json", &["Hat"]).unwrap_err();
    assert_eq!(error.to_string(), "a.json: layers can be chosen only from an .aseprite file");
}

#[test]
fn no_damaged_export_panics_or_gives_a_control_character() {
    let mut random = Rng::with_seed(20);
    let assets = Embedded::new().with("a.png", packed_image());
    let mut loaded_count = 0;
    for _ in 0..2000 {
        let json = damaged(TRIMMED_AND_ROTATED.as_bytes(), &mut random);
        let sheet = Sheet::load(&assets.clone().with("a.json", json), "a.json");
        match sheet.and_then(|sheet| sheet.image("run", Vec2::ONE)) {
            Ok(_) => loaded_count += 1,
            Err(error) => {
                assert_eq!(error.to_string().chars().find(|character| character.is_control()), None);
            }
        }
    }
    assert!(loaded_count > 20, "{loaded_count} were loaded");
}
