use runegrid_core::{Bounds, Point, Vec2, vec2};
use runegrid_physics::{Footing, Terrain};
use runegrid_tiles::{Level, Map, Role};

use crate::files::{TILESET, ground, layer, load, map, named_layer, tileset_with, tmx};

/// The tiles with the global ids 1, 2 and 3 are marked solid by a class, a property and a shape. Tile 4 is not.
const SOLID_MARKS: &str = r#"
    <tile id="0" type="Collision"/>
    <tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
    <tile id="2"><objectgroup><object width="2" height="1"/></objectgroup></tile>"#;

/// A box in the first tile, and a ramp over the third and fourth.
const SHAPES: &str = r#"
    <object name="ledge" width="2" height="2"/>
    <object x="4"><polygon points="0,2 4,0 4,2"/></object>"#;

/// A level of four tiles in a row.
fn level_of(parts: &[&str]) -> Level {
    Level::new(map(4, 1, parts)).unwrap()
}

fn ground_of(parts: &[&str]) -> String {
    ground(&level_of(parts))
}

/// A slope with no shape, a platform, a hazard that fills the top half of its tile, and a plain tile.
fn level_with_roles() -> Level {
    let tiles = r#"
        <tile id="0" type="Slope"/>
        <tile id="1" type="OneWayTopPlatform"/>
        <tile id="2" type="Hazard"><objectgroup><object width="2" height="1"/></objectgroup></tile>"#;
    level_of(&[&tileset_with(tiles), &named_layer("Ground", "1,2,3,4")])
}

/// A layer "Sky" with tile 1 in it, and a layer "Rocks" with tile 2.
fn sky_and_rocks(tileset: &str) -> Map {
    map(4, 1, &[tileset, &named_layer("Sky", "1,0,0,0"), &named_layer("Rocks", "0,2,0,0")])
}

/// The footing of a tile from a set in which tile 1 is a slope by its properties, and tile 2 by a roughly drawn triangle.
fn footing_of_slope(tile: u32) -> Footing {
    let layer = named_layer("Ground", &format!("{tile},1"));
    let file = format!(
        r#"<map width="2" height="1" tilewidth="16" tileheight="16">
          <tileset firstgid="1" tilewidth="16" tileheight="16">
            <tile id="0" type="Slope"><properties>
              <property name="LeftTop" type="int" value="8"/>
              <property name="RightTop" type="int" value="16"/>
            </properties></tile>
            <tile id="1"><objectgroup>
              <object x="1.2" y="14.4"><polygon points="0,0 15.9,-13 13.3,2.1"/></object>
            </objectgroup></tile>
          </tileset>
          {layer}
        </map>"#
    );
    Level::new(load(&[("a.tmx", &file)]).unwrap()).unwrap().footing(Point::ZERO)
}

#[test]
fn if_marked_tiles_are_placed_only_they_are_ground() {
    assert_eq!(ground_of(&[&tileset_with(SOLID_MARKS), &named_layer("Ground", "1,2,3,4")]), "##+.");
}

#[test]
fn marked_tiles_that_are_not_placed_decide_nothing() {
    assert_eq!(ground_of(&[&tileset_with(SOLID_MARKS), &named_layer("Ground", "4,4,0,0")]), "##..");
}

#[test]
fn without_marks_the_whole_names_of_layers_decide() {
    let ground = ground_of(&[
        TILESET,
        &named_layer("Ground 2", "1,0,0,0"),
        &named_layer("Ground Decoration", "0,1,0,0"),
        &named_layer("Platforms", "0,0,1,0"),
    ]);
    assert_eq!(ground, "#.=.");
}

#[test]
fn a_layer_with_parallax_is_never_ground() {
    let distant_walls = layer(r#"name="Walls" parallaxx="0.5""#, "0,0,0,1");
    assert_eq!(ground_of(&[TILESET, &named_layer("Ground", "1,0,0,0"), &distant_walls]), "#...");
}

#[test]
fn a_group_called_ground_is_solid_if_no_layer_is_named_as_ground() {
    let group = format!(r#"<group name="Ground">{}</group>"#, named_layer("Rocks", "0,1,1,0"));
    assert_eq!(ground_of(&[TILESET, &group]), ".##.");
}

#[test]
fn slopes_platforms_and_hazards_do_not_make_the_rest_of_the_ground_vanish() {
    assert_eq!(ground(&level_with_roles()), "#=.#");
}

#[test]
fn a_hazard_is_touched_only_within_its_shape() {
    let level = level_with_roles();
    let size = Vec2::splat(0.3);
    assert!(level.touches(Bounds::at(vec2(2.0, 0.1), size), Role::Hazard));
    assert!(!level.touches(Bounds::at(vec2(2.0, 0.6), size), Role::Hazard));
}

#[test]
fn a_goal_can_be_an_object() {
    let goal = r#"<objectgroup><object type="goal" x="6" width="2" height="2"/></objectgroup>"#;
    let level = level_of(&[TILESET, &named_layer("Ground", "1,0,0,0"), goal]);
    assert!(level.touches(Bounds::at(vec2(3.0, 0.0), Vec2::ONE), Role::Goal));
    assert!(!level.touches(Bounds::at(vec2(2.0, 0.0), Vec2::ONE), Role::Goal));
}

#[test]
fn rectangles_in_a_collision_layer_are_ground() {
    let layer = r#"<objectgroup name="Collisions"><object x="2" width="3" height="2"/></objectgroup>"#;
    assert_eq!(ground_of(&[layer]), ".#+.");
}

#[test]
fn named_shapes_and_polygons_in_a_collision_layer_are_ground() {
    assert_eq!(ground_of(&[&format!(r#"<objectgroup name="Collisions">{SHAPES}</objectgroup>"#)]), "#.//");
}

#[test]
fn named_shapes_and_polygons_in_a_chosen_layer_are_ground() {
    let map = map(4, 1, &[&format!(r#"<objectgroup name="Rocks">{SHAPES}</objectgroup>"#)]);
    assert_eq!(ground(&Level::with_solid_layers(map, &["Rocks"]).unwrap()), "#.//");
}

#[test]
fn chosen_layers_override_the_maps_marks() {
    let map = sky_and_rocks(&tileset_with(r#"<tile id="0" type="solid"/>"#));
    assert_eq!(ground(&Level::with_solid_layers(map, &["rocks"]).unwrap()), ".#..");
}

#[test]
fn choosing_a_missing_layer_lists_those_that_there_are() {
    let error = Level::with_solid_layers(sky_and_rocks(TILESET), &["Rock"]).unwrap_err();
    assert_eq!(error.to_string(), r#"the map has no layer "Rock". Its layers are: "Sky", "Rocks""#);
}

#[test]
fn choosing_an_empty_layer_is_refused() {
    let map = map(
        4,
        1,
        &[&format!(r#"<objectgroup name="Rocks">{SHAPES}</objectgroup><objectgroup name="Air"/>"#)],
    );
    let error = Level::with_solid_layers(map, &["Air"]).unwrap_err();
    assert_eq!(error.to_string(), r#"there are no tiles, rectangles or polygons to stand on in "Air""#);
}

#[test]
fn a_map_with_nothing_solid_is_refused_with_a_list_of_its_layers() {
    let map = map(4, 1, &[TILESET, &named_layer("Sky", "0,0,0,0"), &named_layer("Coins", "0,1,0,0")]);
    assert_eq!(
        Level::new(map).unwrap_err().to_string(),
        r#"nothing in the map is solid: give tiles the class "solid", or call a layer "Ground". Its layers are: "Sky", "Coins""#
    );
}

#[test]
fn a_hexagonal_map_cannot_be_a_level() {
    let file = tmx(1, 1, "").replace("<map", r#"<map orientation="hexagonal""#);
    let error = Level::new(load(&[("a.tmx", &file)]).unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the map is hexagonal, and only an orthogonal one can be a platformer's level"
    );
}

#[test]
fn a_slope_comes_from_heights_in_its_properties() {
    assert_eq!(footing_of_slope(1), Footing::Slope { left: 0.5, right: 1.0 });
}

#[test]
fn a_slope_comes_from_a_triangle_drawn_by_hand() {
    assert_eq!(footing_of_slope(2), Footing::Slope { left: 0.0, right: 1.0 });
}

#[test]
fn a_mirrored_slope_goes_the_other_way() {
    const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
    assert_eq!(footing_of_slope(FLIPPED_HORIZONTALLY | 2), Footing::Slope { left: 1.0, right: 0.0 });
}

#[test]
fn a_slope_on_the_ceiling_is_a_box() {
    const FLIPPED_VERTICALLY: u32 = 1 << 30;
    let footing = footing_of_slope(FLIPPED_VERTICALLY | 2);
    assert!(matches!(footing, Footing::Solid(_)), "{footing:?}");
}
