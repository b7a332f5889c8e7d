//! The ECS by itself, with no engine.

mod order;

use runegrid_core::vec2;
use runegrid_ecs::*;
use serde::{Deserialize, Serialize};

fn note(game: &mut Simulation, text: &str) {
    game.resources.get_or_default::<String>().push_str(text);
}

fn steps(game: &mut Simulation, count: usize) -> String {
    for _ in 0..count {
        game.step();
        note(game, "|");
    }
    game.resources.remove().unwrap()
}

#[test]
fn systems_run_in_order_and_can_change_the_schedule() {
    let mut game = Simulation::default();
    ["a", "b", "c"]
        .into_iter()
        .for_each(|name| game.systems.add(name, Box::new(move |game| note(game, name))));
    game.systems.add(
        "once",
        Box::new(|game| {
            assert!(
                game.systems.remove("once")
                    && game.systems.set_enabled("b", false)
                    && !game.systems.set_enabled("none", true)
            );
            game.systems.add("d", Box::new(|game| note(game, "d")));
        }),
    );
    game.systems.set_order("c", -1);
    assert_eq!(steps(&mut game, 2), "cab|cad|");
    game.systems.add("c", Box::new(|game| note(game, "C")));
    game.systems.set_enabled("b", true);
    assert_eq!(steps(&mut game, 1), "Cabd|");
}

#[test]
fn each_system_reads_each_event_once() {
    let (mut game, mut next) = (Simulation::default(), 0u8..2);
    let reader = |name: &'static str| {
        Box::new(move |game: &mut Simulation| {
            game.events.read::<u8>().for_each(|event| note(game, &format!("{name}{event}")))
        })
    };
    game.systems.add("early", reader("e"));
    game.systems.add(
        "sender",
        Box::new(move |game| next.next().into_iter().for_each(|event| game.events.send(event))),
    );
    game.systems.add("late", reader("l"));
    assert_eq!(steps(&mut game, 4), "l0|e0l1|e1||");
    game.events.send(7u8);
    game.systems.set_enabled("late", false);
    assert_eq!(steps(&mut game, 1), "e7|");
    game.systems.set_enabled("late", true);
    assert_eq!(steps(&mut game, 1), "|");
}

#[test]
fn commands_take_effect_before_the_next_system() {
    let mut game = Simulation::default();
    game.world.spawn((1u32,));
    game.systems.add(
        "split",
        Box::new(|game| {
            for (entity, &size) in game.world.query_mut::<(Entity, &u32)>() {
                game.commands.despawn(entity);
                game.commands.despawn(entity);
                (0..2).for_each(|_| game.commands.spawn((size,)));
            }
        }),
    );
    game.systems.add("count", Box::new(|game| note(game, &game.world.len().to_string())));
    assert_eq!(steps(&mut game, 3), "2|4|8|");
}

#[test]
fn names_tags_and_the_active_switch() {
    let mut world = World::new();
    let (bat, rat) = (world.spawn((Name::from("bat"),)), world.spawn((Tags::from(["foe"]),)));
    world.set_tag(bat, "foe", true);
    assert_eq!(
        (world.named("bat"), world.named("cat"), world.tagged("foe")),
        (Some(bat), None, vec![bat, rat])
    );
    world.set_active(bat, false);
    assert_eq!(
        (world.tagged("foe"), world.has_tag(bat, "foe"), world.is_active(bat)),
        (vec![rat], true, false)
    );
    world.despawn(rat).unwrap();
    world.set_active(rat, true);
    assert!(!world.is_active(rat));
}

#[derive(Serialize, Deserialize)]
struct Door {
    to: String,
}

#[derive(Serialize, Deserialize)]
struct Locked;

#[test]
fn a_class_and_properties_spawn_components() {
    let (mut registry, mut world) = (Registry::default(), World::new());
    registry.component::<Door>("Door", &["place"]).component::<Locked>("Locked", &[]);
    let mut spawn = |properties: Data| {
        registry.spawn(
            &mut world,
            &Blueprint {
                properties: properties.as_object().unwrap().clone(),
                ..Blueprint::new("door", vec2(1.0, 2.0))
            },
        )
    };
    assert_eq!(
        spawn(data!({"to": 3})).unwrap_err().to_string(),
        "cannot make a \"Door\": invalid type: integer `3`, expected a string"
    );
    let [shut, open] = [true, false]
        .map(|locked| spawn(data!({"to": "cellar", "locked": locked, "tags": "oak, old"})).unwrap());
    assert_eq!(
        (registry.get(&world, shut, "DOOR"), registry.get(&world, open, "locked")),
        (Some(data!({"to": "cellar"})), None)
    );
    assert_eq!(
        (world.tagged("old"), world.tagged("door").len(), world.get::<&Position>(shut).unwrap().0),
        (vec![shut, open], 2, vec2(1.0, 2.0))
    );
    assert!(
        registry.remove(&mut world, shut, "locked")
            && registry.insert(&mut world, open, "Locked", &Data::Null).is_ok()
    );
    assert_eq!(
        registry.insert(&mut world, open, "Key", &Data::Null),
        Err(RegistryError::Unknown("Key".into()))
    );
    assert_eq!(registry.tagged("place").collect::<Vec<_>>(), ["Door"]);
}
