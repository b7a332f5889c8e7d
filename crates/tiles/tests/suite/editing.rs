use runegrid_core::Color;
use runegrid_tiles::{Legend, Level, Map, Role, Tile};

use crate::files::ground;

const TILE_LAYER: usize = 0;
const OBJECT_LAYER: usize = 1;
const BRICK: Tile = Tile(2);

fn level() -> Level {
    let legend = [
        Legend::tile('#', "solid", Color::RED),
        Legend::tile('B', "brick", Color::RED),
        Legend::tile('H', "ladder", Color::RED),
        Legend::tile('=', "platform", Color::RED),
    ];
    Level::new(Map::from_text("#BH=*", legend)).unwrap()
}

#[test]
fn the_classes_of_a_legend_make_the_ground() {
    assert_eq!(ground(&level()), "##H=.");
}

#[test]
fn the_tiles_at_a_place_come_with_their_layer_and_role() {
    let tiles: Vec<_> = level().tiles_at((1, 0)).collect();
    assert_eq!(tiles, [(TILE_LAYER, BRICK, Some(Role::Brick))]);
}

#[test]
fn a_tile_is_found_by_its_class_in_any_case() {
    assert_eq!(level().map().tile_of_class("Brick"), Some(BRICK));
}

#[test]
fn setting_a_tile_returns_the_old_one() {
    assert_eq!(level().set_tile(TILE_LAYER, (1, 0), None), Ok(Some(BRICK)));
}

#[test]
fn the_ground_changes_with_its_tiles() {
    let mut level = level();
    level.set_tile(TILE_LAYER, (1, 0), None).unwrap();
    level.set_tile(TILE_LAYER, (4, 0), Some(BRICK)).unwrap();
    assert_eq!(ground(&level), "#.H=#");
}

#[test]
fn a_tile_that_cannot_be_set_says_why() {
    let cases = [
        (OBJECT_LAYER, (0, 0), BRICK, "layer 1 is not a tile layer"),
        (TILE_LAYER, (5, 0), BRICK, "5,0 is outside the map"),
        (TILE_LAYER, (0, 0), Tile(99), "no tileset has tile 99"),
    ];
    for (layer, at, tile, message) in cases {
        assert_eq!(level().set_tile(layer, at, Some(tile)).unwrap_err().to_string(), message);
    }
}
