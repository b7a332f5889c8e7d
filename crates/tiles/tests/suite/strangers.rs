//! Levels that were made for other games, and follow none of our rules.

use runegrid::Folder;
use runegrid_core::{Point, Vec2, vec2};
use runegrid_physics::{Footing, Terrain};
use runegrid_tiles::{Level, Map};

use crate::files::{TILESET, layer, map, tileset_with};

const PLAYER: &str = r#"type="player""#;
/// Tile 2 has a shape that fills it, and tile 3 one that floats in its middle.
const SHAPES: &str = r#"
    <tile id="1"><objectgroup><object width="2" height="2"/></objectgroup></tile>
    <tile id="2"><objectgroup><object x="0.5" y="0.5" width="1" height="1"/></objectgroup></tile>"#;

fn start_in(folder: &str) -> Vec2 {
    let assets = Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults"));
    Level::new(Map::load(&assets, format!("level-{folder}/level.tmx")).unwrap()).unwrap().spawn()
}

/// A tile layer from rows that are divided by spaces. A digit is a tile's id, `#` is tile 1, and `.` is none.
fn tiles(name: &str, rows: &str) -> String {
    let ids: Vec<_> =
        rows.replace('#', "1").replace('.', "0").replace(' ', "").chars().map(String::from).collect();
    layer(&format!(r#"name="{name}""#), &ids.join(","))
}

/// A layer of objects, each a tile in size, with their attributes and places.
fn objects(name: &str, objects: &[(&str, i32, i32)]) -> String {
    let element = |&(attributes, x, y): &(&str, i32, i32)| {
        format!(r#"<object {attributes} x="{}" y="{}" width="2" height="2"/>"#, 2 * x, 2 * y)
    };
    let elements: Vec<_> = objects.iter().map(element).collect();
    format!(r#"<objectgroup name="{name}">{}</objectgroup>"#, elements.concat())
}

fn level(width: i32, height: i32, parts: &[&str]) -> Level {
    Level::new(map(width, height, parts)).unwrap()
}

/// The level's ground in the form that [`tiles`] takes, with `=` for a platform, `H` for a ladder and `+` for anything else.
fn ground(level: &Level) -> String {
    let character_at = |x, y| match level.footing(Point::new(x, y)) {
        Footing::Open => '.',
        Footing::BLOCK => '#',
        Footing::Platform(_) => '=',
        Footing::Ladder { .. } => 'H',
        _ => '+',
    };
    let size = level.map().size;
    let rows: Vec<String> =
        (0..size.height).map(|y| (0..size.width).map(|x| character_at(x, y)).collect()).collect();
    rows.join(" ")
}

fn ground_names(level: &Level) -> Vec<&str> {
    level.ground_layers().map(|layer| layer.name.as_str()).collect()
}

/// The column in which the player starts, on a flat floor of ten tiles.
fn start_column(parts: &[&str]) -> i32 {
    let floor = tiles("Ground", ".......... .......... ##########");
    level(10, 3, &[&[TILESET, &floor], parts].concat()).spawn().x as i32
}

/// Where the player starts on this ground, with no marker.
fn unmarked_start(rows: &str) -> Vec2 {
    let width = rows.split_whitespace().next().unwrap().len() as i32;
    let rows: Vec<_> = rows.split_whitespace().collect();
    level(width, rows.len() as i32, &[TILESET, &tiles("Ground", &rows.concat())]).spawn()
}

#[test]
fn an_art_layer_is_not_solid_beside_a_collision_layer() {
    assert_eq!(start_in("art-layer-is-solid-beside-a-collision-layer"), vec2(3.5, 6.0));
}

#[test]
fn a_coin_with_a_hit_box_is_not_ground() {
    assert_eq!(start_in("coin-with-a-hit-box-is-ground"), vec2(2.5, 6.0));
}

#[test]
fn a_death_zone_is_not_the_start() {
    assert_eq!(start_in("death-zone-is-taken-for-the-start"), vec2(0.5, 5.0));
}

#[test]
fn an_items_spawner_is_not_the_start() {
    assert_eq!(start_in("item-spawner-is-taken-for-the-start"), vec2(1.5, 5.0));
}

#[test]
fn a_layer_of_bricks_is_solid() {
    assert_eq!(start_in("layer-of-bricks-is-not-solid"), vec2(4.5, 4.0));
}

#[test]
fn a_named_object_in_the_players_layer_is_the_start() {
    assert_eq!(start_in("named-object-in-the-player-layer-is-passed-over"), vec2(12.5, 5.0));
}

#[test]
fn one_shaped_tile_leaves_the_plain_floor_solid() {
    assert_eq!(start_in("one-shaped-tile-unmakes-the-floor"), vec2(1.5, 6.0));
}

#[test]
fn the_start_is_inside_a_closed_room() {
    assert_eq!(start_in("start-is-on-the-roof-of-a-closed-room"), vec2(2.5, 7.0));
}

#[test]
fn where_the_floor_has_shapes_its_plain_tiles_are_ornament() {
    let level = level(4, 3, &[&tileset_with(SHAPES), &tiles("Ground", "...1 1... 2222")]);
    assert_eq!(ground(&level), ".... .... ####");
}

#[test]
fn a_crate_with_a_shape_is_solid_beside_plain_ground() {
    let parts =
        [&tileset_with(SHAPES), &tiles("Ground", ".... .... ####"), &tiles("Props", ".... ..2. ....")];
    assert_eq!(ground(&level(4, 3, &parts.map(String::as_str))), ".... ..#. ####");
}

#[test]
fn floating_shapes_in_a_layer_of_their_own_are_hit_boxes() {
    let parts =
        [&tileset_with(SHAPES), &tiles("Ground", ".... .... 2222"), &tiles("Layer 2", "..3. .... ....")];
    assert_eq!(ground(&level(4, 3, &parts.map(String::as_str))), ".... .... ####");
}

#[test]
fn a_gem_with_a_hit_box_is_not_solid_even_in_the_ground_layer() {
    let tileset = tileset_with(
        r#"<tile id="1" type="Gem"><objectgroup><object x="0.5" width="1" height="2"/></objectgroup></tile>"#,
    );
    assert_eq!(ground(&level(4, 2, &[&tileset, &tiles("Ground", "..2. ####")])), ".... ####");
}

#[test]
fn a_tile_of_the_class_solid_is_solid_in_any_layer() {
    let tileset = tileset_with(r#"<tile id="0" type="solid"/>"#);
    let parts = [&tileset, &tiles("Background", ".... ##.."), &tiles("Coins", ".... ..##")];
    assert_eq!(ground(&level(4, 2, &parts.map(String::as_str))), ".... ####");
}

#[test]
fn a_games_own_property_marks_its_ground() {
    let tileset =
        tileset_with(r#"<tile id="1"><properties><property name="isWall" value="1"/></properties></tile>"#);
    assert_eq!(ground(&level(4, 2, &[&tileset, &tiles("Tiles", "1111 2222")])), ".... ####");
}

#[test]
fn walls_behind_the_player_are_art_even_with_no_marker() {
    let level = level(
        4,
        4,
        &[TILESET, &tiles("Walls", ".... #### #### ...."), &tiles("Collisions", ".... .... .... ####")],
    );
    assert_eq!(ground_names(&level), ["Collisions"]);
}

#[test]
fn a_collision_layer_that_is_only_an_end_wall_leaves_the_ground_solid() {
    let parts =
        [TILESET, &tiles("Ground", "...... ...... ######"), &tiles("Collision", "...... .....# ......")];
    assert_eq!(ground(&level(6, 3, &parts)), "...... .....# ######");
}

#[test]
fn a_brick_wall_behind_the_floor_is_not_solid() {
    let level =
        level(4, 3, &[TILESET, &tiles("Bricks", ".... #### ...."), &tiles("Ground", ".... .... ####")]);
    assert_eq!(ground_names(&level), ["Ground"]);
}

#[test]
fn an_unnamed_layer_is_not_solid_beside_named_ground() {
    let level = level(
        6,
        3,
        &[TILESET, &tiles("Layer 1", "...... ...... ######"), &tiles("Ground", "...... ##.... ......")],
    );
    assert_eq!(ground_names(&level), ["Ground"]);
}

#[test]
fn a_layer_that_says_it_does_not_collide_does_not() {
    let level = level(4, 2, &[TILESET, &tiles("noncollide", "##.. ...."), &tiles("collide", ".... ####")]);
    assert_eq!(ground_names(&level), ["collide"]);
}

#[test]
fn ground_may_be_named_in_another_language() {
    let level = level(4, 2, &[TILESET, &tiles("Fondo", "#### ####"), &tiles("Suelo", ".... ####")]);
    assert_eq!((ground_names(&level), level.ground_is_guessed()), (vec!["Suelo"], false));
}

#[test]
fn with_no_name_for_the_ground_the_likeliest_layer_is_a_guess() {
    let level = level(4, 3, &[TILESET, &tiles("bg", ".... #### ####"), &tiles("fg", ".... .... ####")]);
    assert_eq!((ground_names(&level), level.ground_is_guessed()), (vec!["fg"], true));
}

#[test]
fn of_unnamed_layers_the_one_that_things_stand_on_is_the_ground() {
    let things = objects("Objects", &[(PLAYER, 0, 2), (r#"type="slime""#, 3, 2)]);
    let parts = [TILESET, &tiles("A", ".... .... .... ####"), &tiles("B", ".... #### #### ...."), &things];
    assert_eq!(ground_names(&level(4, 4, &parts)), ["A"]);
}

#[test]
fn bare_rectangles_are_likelier_ground_than_the_art_under_them() {
    let rectangles = objects("Object Layer 1", &[("", 0, 2), ("", 1, 2), ("", 2, 2), ("", 3, 2)]);
    let level = level(4, 3, &[TILESET, &tiles("Tile Layer 1", ".... #... ####"), &rectangles]);
    assert_eq!(ground_names(&level), ["Object Layer 1"]);
}

#[test]
fn the_sky_in_a_full_layer_is_not_solid() {
    assert_eq!(ground(&level(4, 3, &[TILESET, &tiles("World", "3333 3323 2222")])), ".... ..#. ####");
}

#[test]
fn a_layer_of_ladders_is_climbed() {
    let level = level(3, 3, &[TILESET, &tiles("Ground", "... ... ###"), &tiles("Ladders", ".#. .#. ...")]);
    assert_eq!(ground(&level), ".H. .H. ###");
}

#[test]
fn lines_in_a_collision_layer_are_platforms_and_slopes() {
    let lines = r#"<objectgroup name="collision">
        <object type="platform" y="2"><polyline points="0,0 4,0"/></object>
        <object x="6" y="4"><polyline points="0,0 2,-2"/></object>
    </objectgroup>"#;
    let level = level(4, 2, &[lines]);
    assert_eq!(level.footing(Point::new(3, 1)), Footing::Slope { left: 0.0, right: 1.0 });
    assert_eq!(ground(&level), ".... ==.+");
}

#[test]
fn the_path_of_a_lift_is_no_ground() {
    let lift = r#"<objectgroup name="Ground"><object type="lift"><polyline points="0,0 4,0"/></object></objectgroup>"#;
    assert_eq!(ground(&level(2, 2, &[TILESET, &tiles("Ground", ".. ##"), lift])), ".. ##");
}

#[test]
fn the_start_may_be_named_in_many_ways() {
    let names =
        ["mainPlayer", "playerspawn", "Jugador", "Character", "entrance", "start_pos", "Player Start Zone"];
    for name in names {
        let things = objects("Things", &[(&format!(r#"name="{name}""#), 6, 1)]);
        assert_eq!(start_column(&[&things]), 6, "{name}");
    }
}

#[test]
fn what_is_only_about_the_player_or_a_spawn_is_not_the_start() {
    for name in
        ["Player Wall", "player_kill", "PlayerExit", "Enemy Start", "coin spawner", "BossSpawnTrigger"]
    {
        let things = objects("Things", &[(&format!(r#"name="{name}""#), 3, 1)]);
        assert_eq!(start_column(&[&things]), 0, "{name}");
    }
}

#[test]
fn the_only_spawn_among_other_things_is_the_players_if_it_is_on_the_left() {
    let column_with_spawn_at = |x| {
        let things = [(r#"name="penguin-spawn""#, x, 1), (r#"name="yeti""#, 5, 1), (r#"name="yeti""#, 6, 1)];
        start_column(&[&objects("Things", &things)])
    };
    assert_eq!([3, 8].map(column_with_spawn_at), [3, 0]);
}

#[test]
fn a_spawn_among_the_enemies_is_theirs() {
    assert_eq!(start_column(&[&objects("Enemies", &[(r#"name="spawn""#, 3, 1)])]), 0);
}

#[test]
fn the_main_door_is_the_start() {
    let doors =
        objects("nodes", &[(r#"name="cave" type="door""#, 2, 1), (r#"name="main" type="door""#, 7, 1)]);
    assert_eq!(start_column(&[&doors]), 7);
}

#[test]
fn a_tile_in_the_players_layer_is_the_start() {
    assert_eq!(start_column(&[&tiles("Player", ".......... ....#...#. ..........")]), 4);
}

#[test]
fn the_maps_properties_may_give_the_start() {
    let properties =
        r#"<properties><property name="startX" value="5"/><property name="startY" value="1"/></properties>"#;
    assert_eq!(start_column(&[properties]), 5);
}

#[test]
fn a_marker_that_has_sunk_into_the_floor_stays_in_its_place() {
    let things =
        r#"<objectgroup><object type="player" x="12.5" y="2.3" width="2" height="2"/></objectgroup>"#;
    let level = level(10, 3, &[TILESET, &tiles("Ground", ".......... .......... ##########"), things]);
    assert_eq!(level.spawn(), vec2(6.75, 2.0));
}

#[test]
fn a_marker_that_only_grazes_a_ledge_is_put_on_it() {
    let things = r#"<objectgroup><object type="player" x="4.8" y="2"/></objectgroup>"#;
    assert_eq!(level(5, 2, &[TILESET, &tiles("Ground", "..... ##..."), things]).spawn(), vec2(1.5, 1.0));
}

#[test]
fn with_no_marker_the_start_is_not_on_the_wall_at_the_edge() {
    assert_eq!(unmarked_start("...... ...... #..... #..... ######"), vec2(1.5, 4.0));
}

#[test]
fn with_no_marker_a_broad_ledge_at_the_left_is_the_start() {
    assert_eq!(unmarked_start("...... ...... ###... ###... ######"), vec2(0.5, 2.0));
}

#[test]
fn with_no_marker_the_start_is_not_in_a_sealed_cave() {
    let rows = "
        ................
        ................
        ................
        ................
        ###.............
        .##.............
        ################";
    assert_eq!(unmarked_start(rows), vec2(0.5, 4.0));
}

#[test]
fn with_no_marker_a_tower_is_started_at_the_bottom() {
    assert_eq!(unmarked_start("... ... #.. ... ... ... .##"), vec2(1.5, 6.0));
}

#[test]
fn a_huge_map_with_many_layers_is_judged_by_a_part_of_it() {
    let floor = r#"<data encoding="csv"><chunk x="30000" y="30000" width="2" height="1">1,1</chunk>
        <chunk x="0" y="0" width="2" height="1">1,1</chunk></data>"#;
    let layers = format!("<layer>{floor}</layer>").repeat(200);
    let file = format!(
        r#"<map infinite="1" width="1" height="1" tilewidth="2" tileheight="2">{TILESET}{layers}</map>"#
    );
    let level = Level::new(crate::files::load(&[("a.tmx", &file)]).unwrap()).unwrap();
    assert_eq!(level.spawn(), vec2(0.5, 0.0));
}

#[test]
fn shaped_ground_is_solid_whatever_its_tileset_or_layer_is_named_after() {
    let tileset = tileset_with(SHAPES).replace("<tileset ", r#"<tileset name="candy" "#);
    for name in ["Crystal Cave", "Lava Rock", "Boss Room", "Mushrooms"] {
        assert_eq!(ground(&level(2, 2, &[&tileset, &tiles(name, ".. 22")])), ".. ##", "{name}");
    }
}

#[test]
fn a_chosen_layer_is_solid_even_where_it_seems_to_hold_coins() {
    let tileset = tileset_with(&SHAPES.replace(r#"id="2""#, r#"id="2" type="gem""#));
    let level = Level::with_solid_layers(map(2, 2, &[&tileset, &tiles("A", ".. 33")]), &["A"]).unwrap();
    assert_eq!(ground(&level), ".. ++");
}

#[test]
fn named_layers_that_do_not_overlap_a_collision_layer_stay_solid() {
    let parts = [
        TILESET,
        &tiles("Blocks", "...... ..##.. ...... ......"),
        &tiles("Solid", "...... ...... ...... ######"),
    ];
    assert_eq!(ground_names(&level(6, 4, &parts)), ["Blocks", "Solid"]);
}

#[test]
fn a_marker_in_the_face_of_a_wall_leaves_the_walls_solid() {
    let things = objects("Things", &[(PLAYER, 0, 1)]);
    let level = level(
        4,
        3,
        &[TILESET, &tiles("Ground", ".... .... ####"), &tiles("Walls", "#..# #..# ...."), &things],
    );
    assert_eq!((ground_names(&level), level.spawn()), (vec!["Ground", "Walls"], vec2(1.5, 2.0)));
}

#[test]
fn a_marker_over_a_pit_does_not_make_what_is_in_the_pit_solid() {
    let things = objects("Things", &[(PLAYER, 2, 0)]);
    let level = level(
        5,
        3,
        &[TILESET, &tiles("Ground", "..... ..... ##.##"), &tiles("Sea", "..... ..... ..#.."), &things],
    );
    assert_eq!(ground_names(&level), ["Ground"]);
}

#[test]
fn things_inside_a_named_layer_leave_it_solid() {
    let coin = r#"type="coin""#;
    let coins = objects("Things", &[(coin, 1, 1), (coin, 2, 1), (coin, 3, 1), (coin, 4, 1)]);
    let parts = [
        TILESET,
        &tiles("Ground", "...... ...... ...... ######"),
        &tiles("Blocks", "...... .####. ...... ......"),
        &coins,
    ];
    assert_eq!(ground_names(&level(6, 4, &parts)), ["Ground", "Blocks"]);
}

#[test]
fn rocks_are_solid_if_the_marker_stands_on_them() {
    let things = objects("Things", &[(PLAYER, 1, 0)]);
    let parts =
        [TILESET, &tiles("Ground", ".... .... .... ####"), &tiles("Rocks", ".... .##. .... ...."), &things];
    assert_eq!(level(4, 4, &parts).spawn(), vec2(1.5, 1.0));
}

#[test]
fn a_cameras_rectangle_is_no_ground() {
    let rooms = r#"<objectgroup name="Bounds"><object width="8" height="6"/></objectgroup>"#;
    assert_eq!(
        ground_names(&level(4, 3, &[TILESET, &tiles("Layer 1", ".... .... ####"), rooms])),
        ["Layer 1"]
    );
}

#[test]
fn a_layer_that_is_above_the_player_marks_no_start() {
    assert_eq!(start_column(&[&tiles("Above Player", "......#... .......... ..........")]), 0);
}

#[test]
fn with_no_marker_the_start_is_inside_a_thick_room_under_a_high_sky() {
    let sky = "............ ".repeat(8);
    let room = ".##########. .##########. .###....###. .###....###. .##########.";
    assert_eq!(unmarked_start(&(sky + room)), vec2(4.5, 12.0));
}

#[test]
fn with_no_marker_the_start_is_not_at_the_goal() {
    assert_eq!(start_column(&[&objects("Things", &[(r#"type="exit""#, 0, 1)])]), 1);
}
