//! Entities and components from data.

use std::sync::Mutex;

use runegrid_core::{Vec2, mistakes, vec2};
use runegrid_ecs::{Blueprint, Data, Entity, Position, Registry, RegistryError, World, WorldExt, data};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Door {
    to: String,
    #[serde(default)]
    delay: u32,
}

#[derive(Serialize, Deserialize)]
struct Locked;

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.component::<Door>("Door", &["place"]);
    registry.component::<Locked>("Locked", &[]);
    registry.prefab("slime", |_, _| {});
    registry
}

fn blueprint(class: &str, properties: &Data) -> Blueprint {
    Blueprint { properties: properties.as_object().unwrap().clone(), ..Blueprint::new(class, vec2(1.0, 2.0)) }
}

fn world_with_door(properties: &Data) -> (World, Entity) {
    let mut world = World::new();
    let door = registry().spawn(&mut world, &blueprint("door", properties)).unwrap();
    (world, door)
}

#[test]
fn the_component_of_the_class_is_made_of_the_properties() {
    let (world, door) = world_with_door(&data!({"to": "cellar"}));
    assert_eq!(registry().get(&world, door, "DOOR"), Some(data!({"to": "cellar", "delay": 0})));
}

#[test]
fn an_entity_stands_at_the_feet_of_its_blueprint() {
    let (world, door) = world_with_door(&data!({"to": "cellar"}));
    assert_eq!(world.get::<&Position>(door).unwrap().0, vec2(1.0, 2.0));
}

#[test]
fn an_entity_is_tagged_with_its_class_and_the_words_of_its_tags() {
    let (world, door) = world_with_door(&data!({"to": "cellar", "tags": "oak, old"}));
    for tag in ["door", "oak", "old"] {
        assert_eq!(world.tagged(tag), [door], "{tag}");
    }
}

#[test]
fn a_property_adds_a_marker_unless_it_is_false() {
    for is_locked in [true, false] {
        let (world, door) = world_with_door(&data!({"to": "cellar", "locked": is_locked}));
        assert_eq!(world.satisfies::<&Locked>(door), is_locked);
    }
}

#[test]
fn data_of_the_wrong_shape_is_an_error() {
    let error = registry().spawn(&mut World::new(), &blueprint("door", &data!({"to": 3}))).unwrap_err();
    assert_eq!(error.to_string(), "cannot make a \"Door\": invalid type: integer `3`, expected a string");
}

#[test]
fn a_component_is_inserted_by_name() {
    let (mut world, door) = world_with_door(&data!({"to": "cellar"}));
    registry().insert(&mut world, door, "Locked", &Data::Null).unwrap();
    assert!(world.satisfies::<&Locked>(door));
}

#[test]
fn a_component_is_removed_by_name() {
    let (mut world, door) = world_with_door(&data!({"to": "cellar", "locked": true}));
    assert!(registry().remove(&mut world, door, "locked"));
    assert_eq!(registry().get(&world, door, "locked"), None);
}

#[test]
fn inserting_an_unknown_component_is_an_error() {
    let (mut world, door) = world_with_door(&data!({"to": "cellar"}));
    let inserted = registry().insert(&mut world, door, "Key", &Data::Null);
    assert_eq!(inserted, Err(RegistryError::Unknown("Key".into())));
}

#[test]
fn components_are_listed_by_tag() {
    assert_eq!(registry().tagged("place").collect::<Vec<_>>(), ["Door"]);
}

/// Asserts which mistakes a debug build has reported for the line before the caller's.
#[track_caller]
fn assert_reported(expected: &[&str]) {
    // The reports of all tests come in one list, and can be taken from it only once.
    static TAKEN: Mutex<Vec<String>> = Mutex::new(Vec::new());

    let caller = std::panic::Location::caller();
    let place = format!("{}:{}:", caller.file(), caller.line() - 1);
    let mut reported = Vec::new();
    {
        let mut taken = TAKEN.lock().unwrap();
        taken.extend(mistakes::take());
        for report in taken.iter().filter(|report| report.starts_with(&place)) {
            let (_, mistake) = report.split_once(": ").unwrap();
            reported.push(mistake.to_owned());
        }
    }
    assert_eq!(reported, if cfg!(debug_assertions) { expected } else { &[] });
}

#[test]
fn a_misspelt_class_is_reported() {
    let slime = blueprint("slmie", &data!({"size": 3}));
    registry().spawn(&mut World::new(), &slime).unwrap();
    assert_reported(&[r#"there is no class "slmie"; did you mean "slime"?"#]);
}

#[test]
fn any_unknown_class_is_reported_if_the_blueprint_has_nothing_else() {
    registry().spawn(&mut World::new(), &Blueprint::new("dragon", Vec2::ZERO)).unwrap();
    assert_reported(&[r#"there is no class "dragon"; the registry has [door, locked, slime]"#]);
}

#[test]
fn a_misspelt_component_is_reported() {
    let slime = blueprint("slime", &data!({"lokced": true}));
    registry().spawn(&mut World::new(), &slime).unwrap();
    assert_reported(&[r#"the "slime" has the unknown property "lokced"; did you mean "Locked"?"#]);
}

#[test]
fn a_misspelt_field_of_the_class_is_reported() {
    let door = blueprint("door", &data!({"to": "cellar", "dealy": 3}));
    registry().spawn(&mut World::new(), &door).unwrap();
    assert_reported(&[r#"the "door" has the unknown property "dealy"; did you mean "delay"?"#]);
}

#[test]
fn a_misspelt_field_inside_a_property_is_reported() {
    let slime = blueprint("slime", &data!({"door": {"to": "cellar", "Delay": 3}}));
    registry().spawn(&mut World::new(), &slime).unwrap();
    assert_reported(&[r#"the "door" has the unknown property "Delay"; did you mean "delay"?"#]);
}

#[test]
fn a_misspelt_number_is_reported_where_a_prefab_asks_for_it() {
    assert_eq!(blueprint("slime", &data!({"sped": 3})).number("speed"), None);
    assert_reported(&[r#"the "slime" has no property "speed", but it has "sped""#]);
}

#[test]
fn the_other_classes_and_properties_of_a_map_are_not_reported() {
    let properties = data!({"to": "cellar", "author": "Ada", "door2": 1, "tags": "old"});
    for class in ["door", "slime", "fountain", ""] {
        registry().spawn(&mut World::new(), &blueprint(class, &properties)).unwrap();
        assert_reported(&[]);
    }
}
