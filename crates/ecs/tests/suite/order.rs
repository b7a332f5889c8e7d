//! A world that has been stored goes on in the order that it would have.

use runegrid_core::Random;
use runegrid_ecs::{Entity, Packed, Registry, StoredWorld, World};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Health(u8);

#[derive(Serialize, Deserialize)]
struct Burning;

#[derive(Serialize, Deserialize)]
struct Asleep;

/// A transient component.
struct Flames;

/// Whether an entity that catches fire gets a transient component too.
#[derive(Clone, Copy, PartialEq)]
enum Fire {
    Plain,
    WithFlames,
}

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry
        .component::<Health>("health", &[])
        .component::<Burning>("burning", &[])
        .component::<Asleep>("asleep", &[]);
    registry.transient::<Flames>();
    registry
}

fn order(world: &mut World) -> Vec<Entity> {
    world.query_mut::<Entity>().into_iter().collect()
}

fn remove_if_there<T: hecs::Component>(world: &mut World, entity: Entity) {
    // The entity is picked at random, so it may well have no such component.
    _ = world.remove_one::<T>(entity);
}

/// Makes random changes to `world`. Each change picks its entity by its place in a query, so any difference in order grows.
fn play(world: &mut World, random: &mut Random, fire: Fire) {
    for _ in 0..60 {
        let Some(&entity) = random.pick(&order(world)) else {
            world.spawn(());
            continue;
        };
        match random.range(0..8) {
            0 => {
                world.spawn(());
            }
            1 | 2 => {
                world.spawn((Health(3),));
            }
            3 => world.despawn(entity).unwrap(),
            4 => world.insert_one(entity, Asleep).unwrap(),
            5 => remove_if_there::<Asleep>(world, entity),
            6 if fire == Fire::WithFlames => world.insert(entity, (Burning, Flames)).unwrap(),
            6 => world.insert_one(entity, Burning).unwrap(),
            _ => remove_if_there::<Health>(world, entity),
        }
    }
}

fn reloaded(world: &mut World) -> World {
    let registry = registry();
    let stored = StoredWorld::of(world, &[&registry]).unwrap();
    let read_back: StoredWorld = Packed::of(&stored).unwrap().unpack().unwrap();
    read_back.world(&[&registry]).unwrap()
}

fn assert_goes_on_alike(seed: u64, mut old: World, mut new: World, fire: Fire) {
    assert_eq!(order(&mut new), order(&mut old), "seed {seed}, as loaded");
    play(&mut old, &mut Random::new(!seed), fire);
    play(&mut new, &mut Random::new(!seed), fire);
    assert_eq!(order(&mut new), order(&mut old), "seed {seed}, later");
}

#[test]
fn a_loaded_world_goes_on_in_the_same_order() {
    for seed in 0..100 {
        let mut old = World::new();
        play(&mut old, &mut Random::new(seed), Fire::Plain);
        let new = reloaded(&mut old);
        assert_goes_on_alike(seed, old, new, Fire::Plain);
    }
}

#[test]
fn entities_fall_into_place_as_their_transient_components_are_added_again() {
    for seed in 0..100 {
        let mut old = World::new();
        play(&mut old, &mut Random::new(seed), Fire::WithFlames);
        let mut new = reloaded(&mut old);
        let burning: Vec<_> = new.query_mut::<Entity>().with::<&Burning>().into_iter().collect();
        for entity in burning {
            new.insert_one(entity, Flames).unwrap();
        }
        assert_goes_on_alike(seed, old, new, Fire::WithFlames);
    }
}
