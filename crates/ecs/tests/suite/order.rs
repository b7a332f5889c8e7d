//! A world that has been stored goes on in the order that it would have.

use runegrid_core::Random;
use runegrid_ecs::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Health(u8);

#[derive(Serialize, Deserialize)]
struct Burning;

#[derive(Serialize, Deserialize)]
struct Asleep;

/// It is transient, and every burning entity has it.
struct Flames;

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

/// Each change picks its entity by its place in a query, so any difference in order grows.
fn play(world: &mut World, random: &mut Random, has_flames: bool) {
    for _ in 0..60 {
        let Some(&entity) = random.pick(&order(world)) else {
            world.spawn(());
            continue;
        };
        match random.range(0..8) {
            0 => _ = world.spawn(()),
            1 | 2 => _ = world.spawn((Health(3),)),
            3 => world.despawn(entity).unwrap(),
            4 => world.insert_one(entity, Asleep).unwrap(),
            5 => _ = world.remove_one::<Asleep>(entity),
            6 if has_flames => world.insert(entity, (Burning, Flames)).unwrap(),
            6 => world.insert_one(entity, Burning).unwrap(),
            _ => _ = world.remove_one::<Health>(entity),
        }
    }
}

fn reloaded(world: &World) -> World {
    let registry = registry();
    let packed = Packed::of(&StoredWorld::of(world, &[&registry]).unwrap()).unwrap();
    packed.unpack::<StoredWorld>().unwrap().world(&[&registry]).unwrap()
}

fn assert_goes_on_alike(seed: u64, mut old: World, mut new: World, has_flames: bool) {
    assert_eq!(order(&mut new), order(&mut old), "seed {seed}, as loaded");
    play(&mut old, &mut Random::new(!seed), has_flames);
    play(&mut new, &mut Random::new(!seed), has_flames);
    assert_eq!(order(&mut new), order(&mut old), "seed {seed}, later");
}

#[test]
fn a_loaded_world_goes_on_in_the_same_order() {
    for seed in 0..100 {
        let mut old = World::new();
        play(&mut old, &mut Random::new(seed), false);
        let new = reloaded(&old);
        assert_goes_on_alike(seed, old, new, false);
    }
}

#[test]
fn entities_fall_into_place_as_their_transient_components_are_added_again() {
    for seed in 0..100 {
        let mut old = World::new();
        play(&mut old, &mut Random::new(seed), true);
        let mut new = reloaded(&old);
        let burning: Vec<_> = new.query_mut::<Entity>().with::<&Burning>().into_iter().collect();
        for entity in burning {
            new.insert_one(entity, Flames).unwrap();
        }
        assert_goes_on_alike(seed, old, new, true);
    }
}
