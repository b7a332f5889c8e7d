use runegrid_core::{Bounds, Camera, Point, Rect, Size, Sprite, Vec2, vec2};
use runegrid_tiles::{Map, MapError, TileObjects};

use crate::files::{TILESET, layer, letters, load, tmx};

const ORTHOGONAL: &str = "";
const ISOMETRIC: &str = r#"orientation="isometric""#;
const STAGGERED_ROWS: &str = r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#;
const STAGGERED_COLUMNS: &str = r#"orientation="staggered" staggeraxis="x" staggerindex="even""#;
const HEXAGON_ROWS: &str = r#"orientation="hexagonal" hexsidelength="6" staggeraxis="y" staggerindex="even""#;
const HEXAGON_COLUMNS: &str =
    r#"orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="odd""#;
const OBLIQUE: &str = r#"orientation="oblique" skewx="9" skewy="-4""#;
const ALL: [&str; 6] =
    [ORTHOGONAL, ISOMETRIC, STAGGERED_ROWS, STAGGERED_COLUMNS, HEXAGON_ROWS, HEXAGON_COLUMNS];

const TILE_PIXELS: Vec2 = vec2(14.0, 12.0);
const ART_PIXELS: Vec2 = vec2(2.0, 2.0);

/// A map of 40 by 30 tiles, all filled.
fn full_map(orientation: &str) -> Map {
    let layer = layer("", &"1,".repeat(40 * 30));
    let file = format!(
        r#"<map {orientation} width="40" height="30" tilewidth="14" tileheight="12">{TILESET}{layer}</map>"#
    );
    load(&[("map.tmx", &file)]).unwrap()
}

/// Places inside and outside a map, in shifted and unshifted rows and columns.
fn places_round_origin() -> impl Iterator<Item = Point> {
    Rect::new(-3, -3, 9, 9).points()
}

/// A camera near the middle of `map`, whose edges cut through tiles.
fn camera(map: &Map) -> Camera {
    Camera { center: map.extent().center() + vec2(0.3, 0.41), ..map.camera_at_zoom(Size::new(70, 30), 14) }
}

fn sprites(map: &Map) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    map.draw(&camera(map), 0.0, &mut sprites);
    sprites
}

/// The art of a tile is in the bottom-left corner of its place.
fn art_bounds(map: &Map, at: Point) -> Bounds {
    let size = ART_PIXELS / TILE_PIXELS;
    Bounds::at(map.center_of(at) + vec2(-0.5, 0.5 - size.y), size)
}

#[test]
fn the_extent_has_as_many_pixels_as_in_tiled() {
    let cases = [
        (ORTHOGONAL, vec2(560.0, 360.0)),
        (ISOMETRIC, vec2(490.0, 420.0)),
        (STAGGERED_ROWS, vec2(567.0, 186.0)),
        (STAGGERED_COLUMNS, vec2(287.0, 366.0)),
        (HEXAGON_ROWS, vec2(567.0, 273.0)),
        (HEXAGON_COLUMNS, vec2(404.0, 366.0)),
    ];
    for (orientation, pixels) in cases {
        assert_eq!((full_map(orientation).extent().size() * TILE_PIXELS).round(), pixels, "{orientation}");
    }
}

#[test]
fn a_position_inside_a_tile_finds_that_tile() {
    for orientation in ALL {
        let map = full_map(orientation);
        for at in places_round_origin() {
            for offset in [Vec2::ZERO, vec2(0.45, 0.0), vec2(0.0, -0.45), vec2(-0.22, 0.22)] {
                assert_eq!(map.tile_at(map.center_of(at) + offset), at, "{offset} in {orientation}");
            }
        }
    }
}

#[test]
fn the_corner_of_a_tiles_rectangle_is_its_own_only_on_an_orthogonal_map() {
    for orientation in ALL {
        let map = full_map(orientation);
        for at in places_round_origin() {
            let is_own = map.tile_at(map.center_of(at) - 0.45) == at;
            assert_eq!(is_own, orientation == ORTHOGONAL, "{at:?} in {orientation}");
        }
    }
}

#[test]
fn a_camera_sees_just_the_tiles_that_reach_its_view() {
    for orientation in ALL {
        let map = full_map(orientation);
        let view = camera(&map).view();
        let in_view = map.bounds().points().filter(|&at| art_bounds(&map, at).overlaps(view));
        assert_eq!(sprites(&map).len(), in_view.count(), "{orientation}");
    }
}

#[test]
fn tiles_are_drawn_from_the_top_of_the_screen_down() {
    for orientation in ALL {
        let tops: Vec<_> = sprites(&full_map(orientation)).iter().map(|sprite| sprite.bounds.min.y).collect();
        assert!(tops.is_sorted(), "{tops:?} in {orientation}");
    }
}

fn oblique_map(skew: &str, content: &str) -> Result<Map, MapError> {
    let file = tmx(2, 2, &[TILESET, content].concat())
        .replace("<map", &format!(r#"<map orientation="oblique" {skew}"#));
    load(&[("map.tmx", &file)])
}

#[test]
fn an_oblique_tile_stands_on_the_bottom_left_corner_of_its_parallelogram() {
    let cases: [(&str, &[&str]); 2] = [
        (r#"skewx="-1""#, &[".rrbb.", ".rrbb.", "bbrr..", "bbrr.."]),
        (r#"skewy="1""#, &["rr..", "rrbb", "bbbb", "bbrr", "..rr", "...."]),
    ];
    for (skew, rows) in cases {
        let map = oblique_map(skew, &layer("", "2,3,3,2")).unwrap();
        assert_eq!(letters(&map.to_picture(TileObjects::Drawn).unwrap()), rows, "{skew}");
    }
}

#[test]
fn an_object_on_an_oblique_map_is_moved_by_the_skew() {
    let map =
        oblique_map(r#"skewx="1""#, r#"<objectgroup><object gid="2" x="0" y="4"/></objectgroup>"#).unwrap();
    let (layer, object) = map.objects().next().unwrap();
    assert_eq!(map.object_bounds(layer, object), Bounds::at(Vec2::ONE, Vec2::ONE));
}

#[test]
fn the_middle_of_an_oblique_tile_finds_that_tile() {
    let map = full_map(OBLIQUE);
    for at in places_round_origin() {
        assert_eq!(map.tile_at(map.center_of(at)), at);
    }
}

#[test]
fn a_camera_sees_just_the_oblique_tiles_that_reach_its_view() {
    let map = full_map(OBLIQUE);
    let view = camera(&map).view();
    let to_corner = vec2(9.0, 4.0) / 2.0 / TILE_PIXELS;
    let in_view = map.bounds().points().filter(|&at| art_bounds(&map, at).moved(to_corner).overlaps(view));
    assert_eq!(sprites(&map).len(), in_view.count());
}

#[test]
fn a_skew_that_flattens_the_map_is_refused() {
    let error = oblique_map(r#"skewx="2" skewy="2""#, "").unwrap_err();
    assert_eq!(error.cause, "a skew of 2,2 flattens tiles of 2x2 pixels to a line");
}
