use runegrid_core::{Bounds, Camera, Color, Size, Sprite, vec2};
use runegrid_tiles::{Level, Map, MapLayer, Tile, TileObjects};
use serde_json::{Value, json};

use crate::files::ground;
use crate::ldtk_files::{
    drawn_int_grid, exported, int_grid, level, load, one_level, project, shown, tile, tile_layer, with,
};

fn sprites(map: &Map, camera: &Camera) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    map.draw(camera, 0.0, &mut sprites);
    sprites
}

/// A camera that shows all of a small level, with a column for each pixel.
fn camera(map: &Map) -> Camera {
    Camera { center: map.extent().center(), ..map.camera_at_zoom(Size::new(6, 1), 2) }
}

/// The ground of the map's layer with this name.
fn ground_of(map: Map, name: &str) -> String {
    ground(&Level::with_solid_layers(map, &[name]).unwrap())
}

/// A project of one level that is `width` pixels wide.
fn wide_level(width: i32, layers: &[Value]) -> Value {
    project(&[with(level("Start", layers), json!({"pxWid": width}))])
}

#[test]
fn the_first_layer_in_the_file_is_on_top() {
    let map = load(&one_level(&[tile_layer(&[tile(1, 0)]), tile_layer(&[tile(2, 0), tile(2, 2)])]));
    assert_eq!(exported(&map), ["rrbb..", "rrbb.."]);
}

#[test]
fn tiles_are_flipped() {
    let flipped = |flips: i32| with(tile(0, 2 * (flips - 1)), json!({"f": flips}));
    let map = load(&one_level(&[tile_layer(&[flipped(1), flipped(2), flipped(3)])]));
    assert_eq!(exported(&map), ["grbwwb", "wbrggr"]);
}

#[test]
fn tiles_off_the_grid_overlap_in_the_order_of_the_file() {
    let map = load(&one_level(&[tile_layer(&[tile(1, 3), tile(2, 2), tile(1, 1)])]));
    assert_eq!(exported(&map), [".rrbr.", ".rrbr."]);
}

#[test]
fn tiles_of_different_chunks_overlap_in_the_order_of_the_file() {
    let map = load(&wide_level(36, &[tile_layer(&[tile(1, 32), tile(2, 31)])]));
    assert_eq!(&exported(&map)[0][30..], ".bbr..");
}

#[test]
fn a_cell_gives_its_whole_stack() {
    let map = load(&one_level(&[tile_layer(&[tile(1, 2), tile(2, 2)])]));
    let stack: Vec<_> = map.layers[0].tiles().unwrap().art_at((1, 0)).collect();
    assert_eq!(stack, [Tile(2), Tile(3)]);
}

#[test]
fn a_cell_holds_the_top_tile_of_its_stack() {
    let map = load(&one_level(&[tile_layer(&[tile(1, 2), tile(2, 2)])]));
    assert_eq!(map.tile(0, (1, 0)), Some(Tile(3)));
}

#[test]
fn a_plain_tile_does_not_hide_a_tagged_one() {
    let mut project = one_level(&[tile_layer(&[tile(1, 2), tile(2, 2)])]);
    project["defs"]["tilesets"][0]["enumTags"] = json!([{"enumValueId": "Solid", "tileIds": [1]}]);
    assert_eq!(load(&project).tile(0, (1, 0)), Some(Tile(2)));
}

#[test]
fn tags_and_custom_data_are_a_tiles_class_and_properties() {
    let mut project = one_level(&[tile_layer(&[])]);
    let tileset = &mut project["defs"]["tilesets"][0];
    tileset["enumTags"] =
        json!([{"enumValueId": "Ice", "tileIds": [1, 99]}, {"enumValueId": "Solid", "tileIds": [1]}]);
    tileset["customData"] = json!([{"tileId": 1, "data": "slippery"}]);

    let map = load(&project);
    let data = map.tile_data(Tile(2)).unwrap();
    let found = (data.class.as_str(), data.properties.flag("Solid"), data.properties.text("data"));
    assert_eq!(found, ("Ice", Some(true), Some("slippery")));
}

#[test]
fn setting_a_tile_replaces_the_whole_stack() {
    let mut map = load(&one_level(&[tile_layer(&[tile(1, 0), tile(2, 0), tile(2, 2), tile(2, 2)])]));
    map.set_tile(0, (0, 0), None).unwrap();
    map.set_tile(0, (1, 0), Some(Tile(2))).unwrap();
    assert_eq!(exported(&map), ["..rr..", "..rr.."]);
}

#[test]
fn a_tiles_alpha_multiplies_its_layers_opacity() {
    let layer = with(tile_layer(&[with(tile(1, 0), json!({"a": 0.5}))]), json!({"__opacity": 0.5}));
    let picture = load(&one_level(&[layer])).to_picture(TileObjects::LeftOut).unwrap();
    assert_eq!(picture.get((0, 0)), Color::RED.with_alpha(64));
}

#[test]
fn the_tiles_of_a_translucent_layer_do_not_show_through_each_other() {
    let layer = with(tile_layer(&[tile(2, 0), tile(1, 1)]), json!({"__opacity": 0.5}));
    let picture = load(&one_level(&[layer])).to_picture(TileObjects::LeftOut).unwrap();
    assert_eq!(picture.get((1, 0)), Color::RED.with_alpha(128));
}

#[test]
fn an_offset_moves_a_layer_within_the_levels_own_picture() {
    let layer =
        with(tile_layer(&[tile(1, 0), tile(2, 4)]), json!({"__pxTotalOffsetX": 1, "__pxTotalOffsetY": -1}));
    assert_eq!(exported(&load(&one_level(&[layer]))), [".rr..b", "......"]);
}

#[test]
fn a_hidden_layer_is_not_drawn() {
    let layer = with(tile_layer(&[tile(1, 0)]), json!({"visible": false}));
    assert_eq!(exported(&load(&one_level(&[layer]))), ["......", "......"]);
}

#[test]
fn a_level_that_is_not_whole_tiles_keeps_its_size_in_pixels() {
    let map = load(&wide_level(5, &[tile_layer(&[tile(1, 4)])]));
    assert_eq!((map.size, exported(&map)), (Size::new(3, 1), vec!["....r".to_owned(); 2]));
}

#[test]
fn a_tile_that_the_edge_of_its_image_cuts_off_is_not_stretched() {
    let mut project = one_level(&[tile_layer(&[json!({"px": [0, 0], "src": [6, 0]})])]);
    project["defs"]["tilesets"][0]["tileGridSize"] = json!(3);
    assert_eq!(exported(&load(&project)), ["mm....", "mw...."]);
}

#[test]
fn a_tilesets_spacing_is_skipped() {
    let mut project = one_level(&[tile_layer(&[json!({"px": [0, 0], "src": [4, 0]})])]);
    project["defs"]["tilesets"][0]["spacing"] = json!(2);
    let map = load(&project);
    assert_eq!((map.tile(0, (0, 0)), exported(&map)), (Some(Tile(2)), vec!["bb....".to_owned(); 2]));
}

#[test]
fn the_pivot_aligns_a_tile_in_a_larger_cell() {
    let mut project = one_level(&[tile_layer(&[tile(1, 0)])]);
    project["defs"]["layers"][0]["gridSize"] = json!(4);
    project["defs"]["layers"][0]["tilePivotX"] = json!(1);
    assert_eq!(exported(&load(&project)), ["..rr..", "..rr.."]);
}

#[test]
fn each_value_of_an_int_grid_is_a_tile() {
    let map = load(&one_level(&[int_grid(&[1, 0, 7])]));
    let describe = |x| {
        let data = map.tile_data(map.tile(0, (x, 0))?)?;
        let properties = &data.properties;
        Some((
            data.class.as_str(),
            properties.number("value")?,
            properties.color("color")?,
            properties.text("group"),
        ))
    };
    assert_eq!(map.layers[0].class, MapLayer::INT_GRID);
    assert_eq!(
        [0, 1, 2].map(describe),
        [Some(("rock", 1.0, Color::RED, None)), None, Some(("", 7.0, Color::BLUE, Some("Wet")))]
    );
}

#[test]
fn an_old_int_grid_counts_its_values_from_zero() {
    let layer = with(
        int_grid(&[]),
        json!({"__cWid": 3, "intGrid": [{"coordId": 0, "v": 1}, {"coordId": 2, "v": 0}]}),
    );
    let mut project = one_level(&[layer]);
    project["defs"]["layers"][1]["intGridValues"] = json!([{"color": "#FF0000"}, {"color": "#0000FF"}]);
    assert_eq!(shown(&load(&project)), ["bb..rr", "bb..rr"]);
}

#[test]
fn the_colours_of_an_int_grid_are_not_exported() {
    assert_eq!(exported(&load(&one_level(&[int_grid(&[1, 0, 7])]))), ["......", "......"]);
}

#[test]
fn a_level_with_no_art_is_drawn_in_the_colours_of_its_int_grid() {
    let map = load(&one_level(&[with(int_grid(&[1, 0, 7]), json!({"visible": false}))]));
    let art: Vec<_> = sprites(&map, &camera(&map)).into_iter().map(|sprite| sprite.art).collect();
    assert_eq!(art, [Color::RED.into(), Color::BLUE.into()]);
}

#[test]
fn an_int_grid_that_lies_over_art_is_hidden() {
    let map = load(&one_level(&[int_grid(&[1, 1, 0]), tile_layer(&[tile(2, 0), tile(2, 2)])]));
    assert_eq!(shown(&map), ["bbbb..", "bbbb.."]);
}

#[test]
fn an_int_grid_that_lies_beside_the_art_is_shown() {
    let map = load(&one_level(&[int_grid(&[1, 1, 0]), tile_layer(&[tile(2, 4)])]));
    assert_eq!(shown(&map), ["rrrrbb", "rrrrbb"]);
}

#[test]
fn an_int_grid_with_rules_shows_their_tiles_in_place_of_its_colours() {
    let map = load(&one_level(&[drawn_int_grid(&[1, 1, 0], &[tile(2, 2), tile(2, 4)])]));
    assert_eq!(shown(&map), ["..bbbb", "..bbbb"]);
}

#[test]
fn the_ground_of_an_int_grid_is_its_values_and_not_its_art() {
    let map = load(&one_level(&[drawn_int_grid(&[1, 1, 0], &[tile(2, 2), tile(2, 4)])]));
    assert_eq!(ground_of(map, "Walls"), "##.");
}

#[test]
fn clearing_a_value_clears_its_art() {
    let mut map = load(&one_level(&[drawn_int_grid(&[1, 1, 0], &[tile(2, 0), tile(2, 2)])]));
    map.set_tile(0, (0, 0), None).unwrap();
    assert_eq!(shown(&map), ["..bb..", "..bb.."]);
}

#[test]
fn the_map_has_the_grid_of_its_int_grid() {
    let mut project = one_level(&[]);
    project["defs"]["layers"][0]["gridSize"] = json!(1);
    assert_eq!(load(&project).tile_size, Size::new(2, 2));
}

#[test]
fn a_value_on_a_coarser_grid_fills_all_its_cells() {
    let mut project = wide_level(12, &[int_grid(&[1, 0, 1])]);
    let layers = project["defs"]["layers"].as_array_mut().unwrap();
    layers[1]["gridSize"] = json!(4);
    layers.push(json!({"identifier": "Fine", "uid": 9, "__type": "IntGrid", "gridSize": 2}));
    assert_eq!(ground_of(load(&project), "Walls"), "##..##");
}

#[test]
fn a_tile_on_a_coarser_grid_fills_all_its_cells() {
    let mut project = wide_level(12, &[tile_layer(&[tile(1, 4)])]);
    project["defs"]["layers"][0]["gridSize"] = json!(4);
    assert_eq!(ground_of(load(&project), "Tiles"), "..##..");
}

#[test]
fn a_camera_draws_only_the_tiles_that_it_sees() {
    let tiles: Vec<_> = (0..500).map(|x| tile(1, 2 * x)).collect();
    let map = load(&wide_level(1000, &[tile_layer(&tiles)]));
    assert_eq!(sprites(&map, &Camera { center: vec2(250.5, 0.5), ..camera(&map) }).len(), 3);
}

/// Where the first tile of a layer is on the screen, if it shares half the movement of a camera that is 4 pixels right of the
/// level's middle.
fn parallax_bounds(scaling: &Value) -> Bounds {
    let mut project = wide_level(16, &[tile_layer(&[tile(1, 8)])]);
    project["defs"]["layers"][0]["parallaxFactorX"] = json!(0.5);
    project["defs"]["layers"][0]["parallaxScaling"] = scaling.clone();
    let map = load(&project);
    let camera = Camera { center: vec2(6.0, 0.5), ..map.camera_at_zoom(Size::new(12, 1), 2) };
    sprites(&map, &camera)[0].bounds
}

#[test]
fn a_layer_with_parallax_lies_in_its_place_at_the_middle_of_the_level() {
    let bounds = parallax_bounds(&json!(false));
    assert_eq!((bounds.min.x, bounds.max.x), (4.0, 6.0));
}

#[test]
fn parallax_may_scale_a_layer() {
    let bounds = parallax_bounds(&json!(true));
    assert_eq!((bounds.min.x, bounds.max.x), (4.0, 5.0));
}

fn with_background(changes: Value) -> Map {
    let level = with(level("Start", &[]), json!({"__bgColor": "#00FF00", "bgRelPath": "art/sheet.png"}));
    load(&project(&[with(level, changes)]))
}

#[test]
fn a_level_has_its_background_colour() {
    assert_eq!(with_background(json!({})).background, Some(Color::LIME));
}

#[test]
fn a_background_image_is_cropped_and_scaled() {
    let map =
        with_background(json!({"__bgPos": {"topLeftPx": [1, 0], "scale": [2, 1], "cropRect": [3, 0, 2, 2]}}));
    assert_eq!(shown(&map), [".rrbb.", ".rrbb."]);
}

#[test]
fn a_background_image_may_repeat() {
    let map = with_background(json!({"bgPos": "Repeat", "pxWid": 10, "bgPivotX": 1}));
    assert_eq!(shown(&map), ["mmrgrrbbmm", "mwbwrrbbmw"]);
}

#[test]
fn a_background_image_is_not_exported() {
    assert_eq!(exported(&with_background(json!({}))), ["......", "......"]);
}
