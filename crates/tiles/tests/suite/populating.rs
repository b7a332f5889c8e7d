use std::sync::Mutex;

use runegrid_core::{Bounds, Color, Flip, Image, mistakes, vec2};
use runegrid_ecs::{Entity, Position, Registry, World, WorldExt};
use runegrid_tiles::{Legend, Level, Map, SpawnError};

use crate::files::{TILESET, map, named_layer, tileset_with};

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.component::<u8>("health", &[]);
    for class in ["coin", "bat", "slime", "spiker"] {
        registry.prefab(class, |_, _| ());
    }
    registry
}

fn populated(level: &mut Level) -> Result<World, SpawnError> {
    let mut world = World::new();
    level.populate(&registry(), &mut world)?;
    Ok(world)
}

/// A level with a coin that is a tile, and then one that is an object.
fn level_with_coins() -> Level {
    let tileset = tileset_with(r#"<tile id="1" type="coin"/>"#);
    let objects = r#"<objectgroup><object name="coin" x="4"/></objectgroup>"#;
    Level::new(map(4, 1, &[&tileset, &named_layer("Ground", "1,2,0,0"), objects])).unwrap()
}

/// A level with a bat called Boris: a mirrored tile object, two tiles wide.
fn level_with_bat(health: i32) -> Level {
    let objects = format!(
        r#"<objectgroup>
          <object gid="2147483649" type="Bat" name="Boris" x="2" y="2" width="4" height="2">
            <properties><property name="health" type="int" value="{health}"/></properties>
          </object>
        </objectgroup>"#
    );
    Level::new(map(4, 1, &[TILESET, &named_layer("Ground", "1,0,0,0"), &objects])).unwrap()
}

fn world_with_boris() -> (World, Entity) {
    let world = populated(&mut level_with_bat(3)).unwrap();
    let boris = world.named("Boris").unwrap();
    (world, boris)
}

/// Populates a level that holds `thing`, whose character must be `x`. Returns the mistakes that are reported at the caller's
/// line.
#[track_caller]
fn mistakes_with(thing: Legend) -> Vec<String> {
    // The list of mistakes belongs to the whole process.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap();

    let legend = [Legend::tile('#', "solid", Color::RED), thing];
    let mut level = Level::new(Map::from_text("#x", legend)).unwrap();
    level.populate(&registry(), &mut World::new()).unwrap();

    let place = format!("{}: ", std::panic::Location::caller());
    mistakes::take().iter().filter_map(|line| line.strip_prefix(&place)).map(str::to_owned).collect()
}

#[test]
fn tiles_and_objects_become_entities_where_they_stand() {
    let world = populated(&mut level_with_coins()).unwrap();
    let coins = world.tagged("coin");
    let positions: Vec<_> = coins.iter().map(|&coin| world.get::<&Position>(coin).unwrap().0).collect();
    assert_eq!(positions, [vec2(1.5, 1.0), vec2(2.0, 0.0)]);
}

#[test]
fn a_tile_has_an_image_and_a_plain_object_has_none() {
    let world = populated(&mut level_with_coins()).unwrap();
    let have_images: Vec<_> =
        world.tagged("coin").iter().map(|&coin| world.satisfies::<&Image>(coin)).collect();
    assert_eq!(have_images, [true, false]);
}

#[test]
fn what_has_been_spawned_is_taken_out_of_the_map() {
    let mut level = level_with_coins();
    populated(&mut level).unwrap();
    assert_eq!(populated(&mut level).unwrap().len(), 0);
}

#[test]
fn a_property_becomes_the_component_of_its_name() {
    let (world, boris) = world_with_boris();
    assert_eq!(*world.get::<&u8>(boris).unwrap(), 3);
}

#[test]
fn a_tile_objects_image_lies_where_the_object_did() {
    let (mut world, boris) = world_with_boris();
    let (image, position) = world.query_one_mut::<(&Image, &Position)>(boris).unwrap();
    assert_eq!(image.bounds(position.0), Bounds::at(vec2(1.0, 0.0), vec2(2.0, 1.0)));
}

#[test]
fn a_tile_objects_image_keeps_its_flip() {
    let (world, boris) = world_with_boris();
    assert_eq!(world.get::<&Image>(boris).unwrap().flip, Flip::HORIZONTAL);
}

#[test]
fn a_property_that_does_not_suit_its_component_is_named_with_its_place() {
    let Err(error) = populated(&mut level_with_bat(-1)) else { panic!("the bat was spawned") };
    assert_eq!(
        error.to_string(),
        r#"the "Bat" at tile 2.0, 1.0: cannot make a "health": invalid value: integer `-1`, expected u8"#
    );
}

#[test]
#[cfg(debug_assertions)]
fn a_misspelt_class_of_an_object_is_reported() {
    assert_eq!(
        mistakes_with(Legend::object('x', "slmie")),
        [r#"there is no class "slmie"; did you mean "slime"?"#]
    );
}

#[test]
#[cfg(debug_assertions)]
fn a_misspelt_class_of_a_tile_is_reported() {
    let tile = Legend::tile('x', "slmie", Color::RED);
    assert_eq!(mistakes_with(tile), [r#"there is no class "slmie"; did you mean "slime"?"#]);
}

#[test]
fn a_class_that_gives_a_role_is_not_taken_for_a_misspelling() {
    assert_eq!(mistakes_with(Legend::object('x', "spikes")), [""; 0]);
}

#[test]
#[cfg(debug_assertions)]
fn each_misspelt_class_is_reported_once_for_one_line() {
    let mut mistakes = Vec::new();
    for class in ["slmie", "slmie", "silme"] {
        mistakes.extend(mistakes_with(Legend::object('x', class)));
    }
    assert_eq!(
        mistakes,
        [
            r#"there is no class "slmie"; did you mean "slime"?"#,
            r#"there is no class "silme"; did you mean "slime"?"#
        ]
    );
}
