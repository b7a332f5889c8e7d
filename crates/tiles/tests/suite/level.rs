use runegrid_core::*;
use runegrid_ecs::*;
use runegrid_physics::{Footing, Terrain};
use runegrid_tiles::*;

use crate::files::*;

fn tileset(tiles: &str) -> String {
    TILESET.replace("</tileset>", &format!("{tiles}</tileset>"))
}

fn ground(level: &Level) -> String {
    let mark = |x| match level.footing(Point::new(x, 0)) {
        Footing::Open => '.',
        Footing::Platform(_) => '=',
        Footing::Solid(Bounds::UNIT) => '#',
        Footing::Solid(_) => '+',
        Footing::Slope { left, right } => {
            if left < right {
                '/'
            } else {
                '`'
            }
        }
        Footing::Ladder { landing } => {
            if landing {
                'T'
            } else {
                'H'
            }
        }
    };
    (0..level.map().size.width).map(mark).collect()
}

fn ground_of(content: &str) -> String {
    ground(&Level::new(map(4, 1, content)).unwrap())
}

#[test]
fn marked_tiles_decide_where_there_are_any() {
    let marks = r#"<tile id="0" type="Collision"/>
        <tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
        <tile id="2"><objectgroup><object width="2" height="1"/></objectgroup></tile>"#;
    assert_eq!(ground_of(&(tileset(marks) + &layer(r#"name="Ground""#, "1,2,3,4"))), "##+.");
    assert_eq!(ground_of(&(tileset(marks) + &layer(r#"name="Ground""#, "4,4,0,0"))), "##..");
}

#[test]
fn otherwise_whole_layer_names_do() {
    let layers = layer(r#"name="Ground 2""#, "1,0,0,0")
        + &layer(r#"name="Ground Decoration""#, "0,1,0,0")
        + &layer(r#"name="Platforms""#, "0,0,1,0")
        + &layer(r#"name="Walls" parallaxx="0.5""#, "0,0,0,1");
    assert_eq!(ground_of(&(TILESET.to_owned() + &layers)), "#.=.");
}

#[test]
fn slopes_platforms_and_hazards_do_not_make_the_rest_of_the_ground_vanish() {
    let marks = r#"<tile id="0" type="Slope"/><tile id="1" type="OneWayTopPlatform"/>
        <tile id="2" type="Hazard"><objectgroup><object width="2" height="1"/></objectgroup></tile>"#;
    let level = Level::new(map(4, 1, &(tileset(marks) + &layer(r#"name="Ground""#, "1,2,3,4")))).unwrap();
    assert_eq!(ground(&level), "#=.#");
    let touches = |y| level.touches(Bounds::at(vec2(2.0, y), Vec2::splat(0.3)), Role::Hazard);
    assert_eq!([touches(0.1), touches(0.6)], [true, false]);
}

#[test]
fn rectangles_in_a_collision_layer_are_ground() {
    assert_eq!(
        ground_of(r#"<objectgroup name="Collisions"><object x="2" width="3" height="2"/></objectgroup>"#),
        ".#+."
    );
}

#[test]
fn named_layers_override_the_map_and_errors_list_the_layers() {
    let layers = layer(r#"name="Sky""#, "1,0,0,0") + &layer(r#"name="Rocks""#, "0,2,0,0");
    let marked = map(4, 1, &(tileset(r#"<tile id="0" type="solid"/>"#) + &layers));
    assert_eq!(ground(&Level::with_solid_layers(marked.clone(), &["rocks"]).unwrap()), ".#..");
    assert_eq!(
        Level::with_solid_layers(marked, &["Rock"]).unwrap_err().to_string(),
        r#"the map has no layer "Rock". Its layers are: "Sky", "Rocks""#
    );
    let nothing = Level::new(map(4, 1, &(TILESET.to_owned() + &layers))).unwrap_err().to_string();
    assert!(
        nothing.starts_with("nothing in the map is solid")
            && nothing.ends_with(r#"Its layers are: "Sky", "Rocks""#)
    );
}

fn spawn(objects: &str) -> Vec2 {
    let floor = layer(r#"name="Ground""#, "0,0,0,0,0, 0,0,0,0,0, 0,1,1,1,1");
    Level::new(map(5, 3, &format!("{TILESET}{floor}<objectgroup>{objects}</objectgroup>"))).unwrap().spawn()
}

#[test]
fn a_player_beats_a_spawn_and_an_enemys_spawn_is_none() {
    let [snail, plain, player] = [("Snail Spawn", 5), ("spawn", 7), ("player", 9)]
        .map(|(name, x)| format!(r#"<object type="{name}" x="{x}" y="2"/>"#));
    assert_eq!(spawn(&[&*snail, &plain, &player].concat()), vec2(4.5, 2.0));
    assert_eq!(spawn(&[&*snail, &plain].concat()), vec2(3.5, 2.0));
    assert_eq!(spawn(&snail), vec2(1.5, 2.0));
}

#[test]
fn a_start_in_a_wall_or_over_a_pit_moves_to_the_nearest_ground() {
    assert_eq!(spawn(r#"<object name="player" x="7" y="5.5"/>"#), vec2(3.5, 2.0));
    assert_eq!(spawn(r#"<object name="player" x="1" y="2"/>"#), vec2(1.5, 2.0));
}

#[test]
fn named_shapes_and_polygons_in_a_collision_layer_are_ground() {
    let shapes = r#"<object name="ledge" width="2" height="2"/><object x="4"><polygon points="0,2 4,0 4,2"/></object>"#;
    assert_eq!(ground_of(&format!(r#"<objectgroup name="Collisions">{shapes}</objectgroup>"#)), "#.//");
    let rocks =
        map(4, 1, &format!(r#"<objectgroup name="Rocks">{shapes}</objectgroup><objectgroup name="Air"/>"#));
    assert_eq!(ground(&Level::with_solid_layers(rocks.clone(), &["Rocks"]).unwrap()), "#.//");
    assert_eq!(
        Level::with_solid_layers(rocks, &["Air"]).unwrap_err().to_string(),
        r#"there are no tiles, rectangles or polygons to stand on in "Air""#
    );
}

#[test]
fn a_group_called_ground_is_solid_where_no_layer_is() {
    let group = format!(r#"<group name="Ground">{}</group>"#, layer(r#"name="Rocks""#, "0,1,1,0"));
    assert_eq!(ground_of(&(TILESET.to_owned() + &group)), ".##.");
}

#[test]
fn goals_and_coins_work_as_objects_and_as_tiles() {
    let objects = r#"<objectgroup><object type="goal" x="6" width="2" height="2"/><object name="coin" x="4"/></objectgroup>"#;
    let content = tileset(r#"<tile id="1" type="coin"/>"#) + &layer(r#"name="Ground""#, "1,2,0,0") + objects;
    let mut level = Level::new(map(4, 1, &content)).unwrap();
    assert_eq!(
        [2.0, 3.0].map(|x| level.touches(Bounds::UNIT.moved(vec2(x, 0.0)), Role::Goal)),
        [false, true]
    );
    let (mut registry, mut world) = (Registry::default(), World::new());
    registry.prefab("coin", |_, _| ());
    (0..2).for_each(|_| level.populate(&registry, &mut world).unwrap());
    let coins = world
        .tagged("coin")
        .into_iter()
        .map(|coin| (world.get::<&Position>(coin).unwrap().0, world.get::<&Image>(coin).is_ok()));
    assert_eq!(coins.collect::<Vec<_>>(), [(vec2(1.5, 1.0), true), (vec2(2.0, 0.0), false)]);
}

#[test]
fn an_objects_class_and_properties_spawn_an_entity_or_name_the_fault() {
    let mut registry = Registry::default();
    registry.component::<u8>("health", &[]).prefab("bat", |_, _| ());
    let populate = |health: &str, world: &mut World| {
        let bat = format!(
            r#"<objectgroup><object gid="2147483649" type="Bat" name="Boris" x="2" y="2" width="4" height="2"><properties><property name="health" type="int" value="{health}"/></properties></object></objectgroup>"#
        );
        Level::new(map(4, 1, &(TILESET.to_owned() + &layer(r#"name="Ground""#, "1,0,0,0") + &bat)))
            .unwrap()
            .populate(&registry, world)
    };
    let mut world = World::new();
    populate("3", &mut world).unwrap();
    let (health, image, at) =
        world.query_one_mut::<(&u8, &Image, &Position)>(world.named("Boris").unwrap()).unwrap();
    assert_eq!(
        (*health, image.flip, image.bounds(at.0)),
        (3, Flip::HORIZONTAL, Bounds::at(vec2(1.0, 0.0), vec2(2.0, 1.0)))
    );
    assert_eq!(
        populate("-1", &mut world).unwrap_err().to_string(),
        r#"the "Bat" at tile 2.0, 1.0: cannot make a "health": invalid value: integer `-1`, expected u8"#
    );
}

#[test]
fn slopes_come_from_heights_or_from_triangles_drawn_by_hand() {
    let content = r#"<tileset firstgid="1" tilewidth="16" tileheight="16">
        <tile id="0" type="Slope"><properties><property name="LeftTop" type="int" value="8"/><property name="RightTop" type="int" value="16"/></properties></tile>
        <tile id="1"><objectgroup><object x="1.2" y="14.4"><polygon points="0,0 15.9,-13 13.3,2.1"/></object></objectgroup></tile></tileset>"#;
    let text = format!(
        r#"<map width="4" height="1" tilewidth="16" tileheight="16">{content}{}</map>"#,
        layer(r#"name="Ground""#, "1,2,2147483650,1073741826")
    );
    let level = Level::new(Map::load(&Embedded::new().with("m", text.into_bytes()), "m").unwrap()).unwrap();
    let slope = |left, right| Footing::Slope { left, right };
    assert_eq!(
        [0, 1, 2].map(|x| level.footing(Point::new(x, 0))),
        [slope(0.5, 1.0), slope(0.0, 1.0), slope(1.0, 0.0)]
    );
    assert!(matches!(level.footing(Point::new(3, 0)), Footing::Solid(_)), "one on the ceiling is a box");
}

#[test]
fn tiles_change_at_run_time_and_the_ground_with_them() {
    let legend = [('#', "solid"), ('B', "brick"), ('H', "ladder"), ('=', "platform")]
        .map(|(character, class)| Legend::tile(character, class, Color::RED));
    let mut level = Level::new(Map::from_text("#BH=*", legend)).unwrap();
    assert_eq!(
        (ground(&level), level.tiles_at((1, 0)).collect::<Vec<_>>()),
        ("##H=.".into(), vec![(0, Tile(2), Some(Role::Brick))])
    );
    let brick = level.set_tile(0, (1, 0), None).unwrap();
    level.set_tile(0, (4, 0), brick).unwrap();
    assert_eq!((ground(&level), level.map().tile_of_class("Brick")), ("#.H=#".into(), brick));
    let faults = [(1, 0, 1), (0, 5, 1), (0, 0, 99)]
        .map(|(layer, x, tile)| level.set_tile(layer, (x, 0), Some(Tile(tile))).unwrap_err().to_string());
    assert_eq!(faults, ["layer 1 is not a tile layer", "5,0 is outside the map", "no tileset has tile 99"]);
}
