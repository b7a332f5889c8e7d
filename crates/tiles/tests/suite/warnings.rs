//! Maps that are loaded although something that they name is gone.

use runegrid_core::{Color, Embedded};
use runegrid_tiles::{Map, MapError, Tile, TileObjects, Tileset};

use crate::files::{TILESET, layer, letters, load, map, named_layer, sheet, tileset_with, tmx};

const NO_SUCH_FILE: &str = "no such file is built into the program";
const GRASS: Color = Color::hex(0x00c800);
/// A tileset whose image is missing, with the global ids from 10.
const WITHOUT_IMAGE: &str =
    r#"<tileset firstgid="10" tilewidth="2" tileheight="2"><image source="gone.png"/></tileset>"#;
const MISSING_TILESET: &str = r#"<tileset firstgid="10" source="gone.tsx"/>"#;

/// Loads the map in a folder of `tests/faults`.
macro_rules! fault {
    ($folder:literal) => {{
        let assets = Embedded::new()
            .with("map.tmx", include_bytes!(concat!("../faults/", $folder, "/map.tmx")))
            .with("grass.png", include_bytes!(concat!("../faults/", $folder, "/grass.png")))
            .with("brick.png", include_bytes!(concat!("../faults/", $folder, "/brick.png")));
        Map::load(&assets, "map.tmx").unwrap()
    }};
}

fn first_pixel(map: &Map) -> Color {
    map.to_picture(TileObjects::Drawn).unwrap().get((0, 0))
}

fn warnings(map: &Map) -> Vec<String> {
    map.warnings.iter().map(ToString::to_string).collect()
}

fn causes(map: &Map) -> Vec<&str> {
    map.warnings.iter().map(|warning| warning.cause.as_str()).collect()
}

/// Why a map of one tile with these tilesets and layers is refused.
fn refusal(parts: &[&str]) -> String {
    load(&[("a.tmx", &tmx(1, 1, &parts.concat()))]).unwrap_err().cause
}

#[test]
fn a_map_is_drawn_without_an_image_that_it_does_not_use() {
    let map = fault!("map-refused-for-a-missing-image-that-it-does-not-use");
    let warning = format!("map.tmx:2:174: cannot read the image deleted.png: {NO_SUCH_FILE}");
    assert_eq!((first_pixel(&map), warnings(&map)), (GRASS, vec![warning]));
}

#[test]
fn a_map_is_drawn_without_a_tileset_that_it_does_not_use() {
    let map = fault!("map-refused-for-a-missing-tileset-that-it-does-not-use");
    let warning = format!("map.tmx:2:239: cannot read the tileset retired.tsx: {NO_SUCH_FILE}");
    assert_eq!((first_pixel(&map), warnings(&map)), (GRASS, vec![warning]));
}

#[test]
fn a_map_is_drawn_without_a_tile_that_was_deleted_from_its_tileset() {
    let map = fault!("map-refused-for-one-tile-deleted-from-its-tileset");
    let warning = r#"map.tmx:3:44: the layer "Ground" has tile 2 at 1,0, which no tileset has"#.to_owned();
    assert_eq!((first_pixel(&map), warnings(&map)), (GRASS, vec![warning]));
}

#[test]
fn a_deleted_tile_keeps_its_cell_but_is_not_drawn() {
    let map = map(2, 1, &[TILESET, &layer("", "9,2")]);
    let rows = letters(&map.to_picture(TileObjects::Drawn).unwrap());
    assert_eq!((map.tile(0, (0, 0)), rows), (Some(Tile(9)), vec!["..rr".to_owned(); 2]));
}

#[test]
fn a_deleted_tile_gets_one_warning_however_often_it_is_placed() {
    let map = map(2, 1, &[TILESET, &named_layer("A", "9,9"), &named_layer("B", "2147483657,9")]);
    assert_eq!(causes(&map), [r#"the layer "A" has tile 9 at 0,0, which no tileset has"#]);
}

#[test]
fn an_object_outlives_its_tile() {
    let map = map(1, 1, &[TILESET, r#"<objectgroup><object gid="9" type="coin"/></objectgroup>"#]);
    assert_eq!(
        (map.objects().count(), causes(&map)),
        (1, vec!["the object shows tile 9, which no tileset has"])
    );
}

#[test]
fn a_deleted_tile_does_not_show_the_art_of_a_templates_tileset() {
    let content =
        [TILESET, r#"<objectgroup><object template="t.tx" visible="0"/></objectgroup>"#, &layer("", "5")]
            .concat();
    let template = r#"<template><tileset firstgid="1" source="b.tsx"/><object gid="1"/></template>"#;
    let map = load(&[("a.tmx", &tmx(1, 1, &content)), ("t.tx", template), ("b.tsx", TILESET)]).unwrap();
    assert_eq!(first_pixel(&map), Color::TRANSPARENT);
}

#[test]
fn an_animation_skips_the_frames_whose_tiles_are_deleted() {
    let frames = r#"<frame tileid="9" duration="5"/><frame tileid="2" duration="5"/>"#;
    let map = map(
        1,
        1,
        &[&tileset_with(&format!(r#"<tile id="0"><animation>{frames}</animation></tile>"#)), &layer("", "1")],
    );
    let warning = "the animation of tile 0 shows tile 9, which the tileset does not have";
    assert_eq!((first_pixel(&map), causes(&map)), (Color::BLUE, vec![warning]));
}

#[test]
fn a_missing_image_that_the_map_shows_is_an_error() {
    let animated = r#"<tileset firstgid="10" tilewidth="2" tileheight="2"><tile id="1"><image source="gone.png"/></tile>
        <tile id="0"><image source="art/sheet.png"/><animation><frame tileid="1" duration="5"/></animation></tile></tileset>"#;
    let cases: [&[&str]; 5] = [
        &[WITHOUT_IMAGE, &layer("", "12")],
        &[WITHOUT_IMAGE, r#"<objectgroup><object gid="12"/></objectgroup>"#],
        &[animated, &layer("", "11")],
        &[animated, &layer("", "10")],
        &[r#"<imagelayer><image source="gone.png"/></imagelayer>"#],
    ];
    for parts in cases {
        assert_eq!(refusal(parts), format!("cannot read the image gone.png: {NO_SUCH_FILE}"), "{parts:?}");
    }
}

#[test]
fn a_missing_image_that_only_hidden_layers_use_is_a_warning() {
    let cases: [&[&str]; 3] = [
        &[WITHOUT_IMAGE, &layer(r#"visible="0""#, "12")],
        &[WITHOUT_IMAGE, r#"<group visible="0">"#, &layer("", "12"), "</group>"],
        &[r#"<imagelayer visible="0"><image source="gone.png"/></imagelayer>"#],
    ];
    for parts in cases {
        assert_eq!(
            causes(&map(1, 1, parts)),
            [format!("cannot read the image gone.png: {NO_SUCH_FILE}")],
            "{parts:?}"
        );
    }
}

#[test]
fn a_missing_tileset_is_an_error_even_in_a_hidden_layer() {
    let cause = refusal(&[TILESET, MISSING_TILESET, &layer(r#"visible="0""#, "12")]);
    assert_eq!(cause, format!("cannot read the tileset gone.tsx: {NO_SUCH_FILE}"));
}

#[test]
fn a_missing_template_is_an_error() {
    let cause = refusal(&[r#"<objectgroup><object template="gone.tx"/></objectgroup>"#]);
    assert_eq!(cause, format!("cannot read the template gone.tx: {NO_SUCH_FILE}"));
}

#[test]
fn an_unused_image_that_is_damaged_is_a_warning() {
    let map = load(&[("a.tmx", &tmx(1, 1, WITHOUT_IMAGE)), ("gone.png", "not an image")]).unwrap();
    assert_eq!(map.warnings.len(), 1);
}

#[test]
fn only_the_first_hundred_warnings_are_kept() {
    let ids: Vec<_> = (100..400).map(|id| id.to_string()).collect();
    assert_eq!(map(300, 1, &[TILESET, &layer("", &ids.join(","))]).warnings.len(), 100);
}

fn load_tileset(file: &'static str) -> Result<(Tileset, Vec<MapError>), MapError> {
    Tileset::load(&Embedded::new().with("art/sheet.png", sheet()).with("b.tsx", file.as_bytes()), "b.tsx")
}

#[test]
fn a_tileset_is_loaded_without_a_map() {
    let (tileset, warnings) = load_tileset(TILESET).unwrap();
    assert_eq!((tileset.image(3).is_some(), warnings), (true, vec![]));
}

#[test]
fn a_tileset_by_itself_has_its_warnings() {
    let (_, warnings) = load_tileset(WITHOUT_IMAGE).unwrap();
    assert_eq!(
        warnings[0].to_string(),
        format!("b.tsx:1:53: cannot read the image gone.png: {NO_SUCH_FILE}")
    );
}

#[test]
fn a_map_is_not_a_tileset() {
    assert_eq!(load_tileset("<map/>").unwrap_err().cause, r#"this is a "map", not a Tiled tileset"#);
}
