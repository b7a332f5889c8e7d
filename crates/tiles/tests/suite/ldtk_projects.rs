use runegrid_core::{Embedded, Size};
use runegrid_tiles::{Level, Map, MapWorld, Tile, TileObjects};
use serde_json::{Value, json};

use crate::files::sheet;
use crate::ldtk_files::{
    SHEET, assets, door, drawn_int_grid, entity_layer, exported, int_grid, level, load, one_level, project,
    tile, tile_layer, try_load, with,
};

const NO_SUCH_FILE: &str = "no such file is built into the program";

fn refusal(project: &Value) -> String {
    try_load(project).unwrap_err().cause
}

fn warnings(project: &Value) -> Vec<String> {
    load(project).warnings.into_iter().map(|warning| warning.cause).collect()
}

fn separate_level() -> Vec<u8> {
    level("Start", &[tile_layer(&[tile(1, 0)])]).to_string().into_bytes()
}

/// A project whose level is in `game/Start.ldtkl`.
fn separate_project() -> Value {
    project(&[with(
        level("Start", &[]),
        json!({"layerInstances": null, "externalRelPath": "game/Start.ldtkl"}),
    )])
}

#[test]
fn a_project_gives_its_first_level() {
    let map = load(&project(&[level("One", &[tile_layer(&[tile(1, 0)])]), level("Two", &[])]));
    assert_eq!(exported(&map), ["rr....", "rr...."]);
}

#[test]
fn a_project_is_told_by_its_content() {
    let assets = Embedded::new().with("level.tmj", one_level(&[]).to_string().into_bytes());
    assert_eq!(Map::load(&assets, "level.tmj").unwrap().size, Size::new(3, 1));
}

#[test]
fn a_project_saved_on_windows_is_read_like_any_other() {
    let mut project = one_level(&[tile_layer(&[tile(1, 0)])]);
    project["defs"]["tilesets"][0]["relPath"] = json!("Art\\SHEET.png");
    let text = format!("\u{feff}{project:#}").replace('\n', "\r\n");
    let assets = Embedded::new().with("art/sheet.png", sheet()).with("game.ldtk", text.into_bytes());
    assert_eq!(exported(&Map::load(&assets, "game.ldtk").unwrap()), ["rr....", "rr...."]);
}

#[test]
fn a_level_may_be_in_a_file_of_its_own() {
    let assets = assets(&separate_project()).with("game/Start.ldtkl", separate_level());
    assert_eq!(exported(&Map::load(&assets, "game.ldtk").unwrap()), ["rr....", "rr...."]);
}

#[test]
fn a_levels_own_file_finds_its_project() {
    for folder in ["game", "renamed"] {
        let path = format!("{folder}/Start.ldtkl");
        let assets = assets(&separate_project()).with(&path, separate_level());
        assert_eq!(exported(&Map::load(&assets, &path).unwrap()), ["rr....", "rr...."], "{folder}");
    }
}

#[test]
fn a_levels_own_file_with_no_project_says_what_to_open() {
    let assets = Embedded::new().with("Start.ldtkl", separate_level());
    assert_eq!(
        Map::load(&assets, "Start.ldtkl").unwrap_err().to_string(),
        "Start.ldtkl:1:1: this is the level \"Start\" of an LDtk project, which is not beside its folder: open the project's \
         .ldtk file instead"
    );
}

#[test]
fn a_levels_missing_file_is_named() {
    let path = std::path::Path::new("game").join("Start.ldtkl");
    assert_eq!(
        refusal(&separate_project()),
        format!("cannot read the level {}: {NO_SUCH_FILE}", path.display())
    );
}

#[test]
fn a_tile_has_the_same_id_in_a_level_that_uses_fewer_tilesets() {
    let project = project(&[
        level("One", &[int_grid(&[1, 0, 0])]),
        level("Two", &[int_grid(&[1, 0, 0]), tile_layer(&[])]),
    ]);
    let assets = assets(&project);
    let world = MapWorld::load(&assets, "game.ldtk").unwrap();
    let ids = [0, 1].map(|index| world.load_level(&assets, index).unwrap().tile_of_class("rock"));
    assert_eq!(ids, [Some(Tile(5)); 2]);
}

#[test]
fn loading_one_level_does_not_store_the_tiles_of_the_others() {
    let large = level("Large", &[tile_layer(&vec![tile(1, 0); 20_000])]);
    let project = project(&[level("Small", &[]), large]);
    let file_size = project.to_string().len() as u64;
    let assets = assets(&project);
    let counted = allocation_counter::measure(|| drop(Map::load(&assets, "game.ldtk").unwrap()));
    assert!(counted.bytes_max < file_size + 20_000, "{} bytes for a file of {file_size}", counted.bytes_max);
}

/// `project`, with its tileset's image missing.
fn without_image(mut project: Value) -> Value {
    project["defs"]["tilesets"][0]["relPath"] = json!("gone.png");
    project
}

#[test]
fn a_missing_image_that_the_level_shows_is_an_error() {
    let project = without_image(one_level(&[tile_layer(&[tile(1, 0)])]));
    assert_eq!(refusal(&project), format!("cannot read the image gone.png: {NO_SUCH_FILE}"));
}

#[test]
fn a_missing_image_that_the_level_does_not_need_is_a_warning() {
    let icon = door(json!({"__tile": {"tilesetUid": SHEET, "x": 0, "y": 0, "w": 2, "h": 2}}));
    let projects = [
        without_image(one_level(&[])),
        without_image(one_level(&[tile_layer(&[])])),
        without_image(one_level(&[with(tile_layer(&[tile(1, 0)]), json!({"visible": false}))])),
        without_image(one_level(&[entity_layer(&[icon])])),
        project(&[with(level("Start", &[]), json!({"bgRelPath": "gone.png"}))]),
    ];
    for project in projects {
        assert_eq!(
            warnings(&project),
            [format!("cannot read the image gone.png: {NO_SUCH_FILE}")],
            "{project}"
        );
    }
}

#[test]
fn tiles_that_the_image_no_longer_has_get_one_warning() {
    let project = one_level(&[tile_layer(&[tile(4, 2), tile(5, 4)])]);
    assert_eq!(
        warnings(&project),
        [r#"the layer "Tiles" has a tile at pixel 2,0, which its tileset does not have"#]
    );
}

#[test]
fn a_value_that_is_not_defined_gets_one_warning() {
    let project = one_level(&[int_grid(&[0, 3, 3])]);
    assert_eq!(warnings(&project), [r#"the layer "Walls" has the value 3 at 1,0, which it does not define"#]);
}

#[test]
fn an_error_in_a_levels_layers_has_its_place_in_the_project() {
    let text = r#"{"defs": {}, "levels": [{"identifier": "A", "pxWid": 1, "pxHei": 1,
 "layerInstances": [
  {"__cWid": "wide"}]}]}"#;
    let error = Map::load(&Embedded::new().with("a.ldtk", text.as_bytes()), "a.ldtk").unwrap_err();
    assert_eq!(error.to_string(), r#"a.ldtk:3:19: invalid type: string "wide", expected i32"#);
}

#[test]
fn a_broken_project_says_what_is_wrong() {
    let sized =
        |width: i32, height: i32| project(&[with(level("A", &[]), json!({"pxWid": width, "pxHei": height}))]);
    let cases = [
        (project(&[]), "the project has no levels"),
        (sized(-1, 2), "the level claims -1x2 pixels, and the limit is 0 to 16777216 a side"),
        (
            sized(20_000, 20_000),
            "the level claims 10000x10000 tiles, and the limit is 32768 a side and 16777216 in all",
        ),
        (
            one_level(&[with(int_grid(&[1, 1]), json!({"__cWid": 3}))]),
            r#"the layer "Walls" has 2 values, but 3x1 needs 3"#,
        ),
        (
            one_level(&[with(int_grid(&[1]), json!({"layerDefUid": 99}))]),
            r#"the project does not define the layer "Walls""#,
        ),
        (project(&[level(&"A".repeat(300), &[])]), "this identifier is longer than the limit of 256 bytes"),
        (one_level(&vec![int_grid(&[]); 5000]), "this list has more than the limit of 4096 items"),
    ];
    for (project, cause) in cases {
        assert_eq!(refusal(&project), cause);
    }
}

#[test]
fn many_layers_of_a_large_level_are_refused() {
    let layers = vec![tile_layer(&[tile(1, 0)]); 3];
    let project = project(&[with(level("A", &layers), json!({"pxWid": 8192, "pxHei": 8192}))]);
    assert_eq!(refusal(&project), "this takes the map past the limit of 33554432 tiles in all its layers");
}

/// A project that has something of everything.
fn full_project() -> String {
    let fields = json!([
        {"__identifier": "a", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 1}]},
        {"__identifier": "b", "__type": "Tile", "__value": {"tilesetUid": SHEET, "x": 0, "y": 0, "w": 2, "h": 2}},
    ]);
    let tile_rect = json!({"tilesetUid": SHEET, "x": 0, "y": 0, "w": 2, "h": 2});
    let layers = [
        entity_layer(&[door(json!({"__pivot": [0.5, 1], "__tile": tile_rect, "fieldInstances": fields}))]),
        with(
            tile_layer(&[with(tile(0, 1), json!({"a": 1}))]),
            json!({"__pxTotalOffsetX": 0, "__opacity": 1}),
        ),
        drawn_int_grid(&[1, 0, 7], &[tile(1, 0)]),
        with(int_grid(&[]), json!({"__cWid": 3, "intGrid": [{"coordId": 0, "v": 0}]})),
    ];
    let background = json!({
        "worldX": 0, "bgRelPath": "art/sheet.png", "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 6, 2]},
    });
    let mut project = project(&[with(level("Start", &layers), background)]);
    let definitions = &mut project["defs"];
    definitions["entities"][0]["tileRenderMode"] = json!("Cover");
    definitions["layers"][0] =
        with(definitions["layers"][0].take(), json!({"parallaxFactorX": 0, "parallaxScaling": true}));
    definitions["tilesets"][0] = with(definitions["tilesets"][0].take(), json!({"spacing": 0, "padding": 0}));
    project.to_string()
}

/// Uses a project as a game would. Returns how many sprites it draws, unless it is refused.
fn play(file: Vec<u8>) -> Option<usize> {
    let assets = Embedded::new().with("art/sheet.png", sheet()).with("game.ldtk", file);
    let map = Map::load(&assets, "game.ldtk").ok()?;
    let mut sprites = Vec::new();
    map.draw(&map.camera((20, 6).into()), 1.0, &mut sprites);
    for (layer, object) in map.objects() {
        map.blueprint(layer, object);
    }
    if map.size.area() < 1000 {
        // These may fail, but must not panic.
        drop(map.to_picture(TileObjects::Drawn));
        drop(Level::new(map));
    }
    Some(sprites.len())
}

#[test]
fn a_project_that_is_cut_short_is_refused() {
    let file = full_project();
    let accepted: Vec<_> =
        (0..=file.len()).filter(|&length| play(file.as_bytes()[..length].to_vec()).is_some()).collect();
    assert_eq!(accepted, [file.len()]);
}

#[test]
fn no_damage_makes_a_project_panic() {
    let file = full_project().into_bytes();
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..2000 {
        let mut damaged = file.clone();
        for _ in 0..random.usize(1..3) {
            damaged[random.usize(..file.len())] = random.choice(*b"0123456789-e.,\"[]{}n\xff").unwrap();
        }
        if play(damaged).is_some() {
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} were not refused");
}

#[test]
fn no_extreme_number_makes_a_project_costly_to_draw() {
    const EXTREMES: &str =
        "0 -1 1e-30 3e38 -3e38 1e39 255 16384 65535 16777216 2147483647 -2147483648 4294967295";
    let file = full_project();
    let mut accepted = 0;
    for (start, _) in file.match_indices([':', '[', ',']) {
        let (before, rest) = file.split_at(start + 1);
        let after = rest.trim_start_matches(|character: char| character.is_ascii_digit() || character == '.');
        if after.len() == rest.len() {
            continue;
        }
        for extreme in EXTREMES.split(' ') {
            let changed = format!("{before}{extreme}{after}");
            if let Some(sprites) = play(changed.clone().into_bytes()) {
                assert!(sprites < 100, "{sprites} sprites for {changed}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100, "only {accepted} were not refused");
}
