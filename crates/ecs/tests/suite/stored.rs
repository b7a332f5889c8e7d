//! A world that cannot be stored.

use runegrid_ecs::{Entity, Name, Registry, RegistryError, StoredWorld, World};

#[derive(Debug, PartialEq)]
struct Stray(String);

struct Glitter;

/// A world in which Ada has a component that is not registered.
fn world_with_stray() -> (World, Entity) {
    let mut world = World::new();
    world.spawn((Name::from("Bob"),));
    let ada = world.spawn((Name::from("Ada"), Stray("cat".into()), Glitter));
    (world, ada)
}

fn store(world: &mut World) -> Result<StoredWorld, RegistryError> {
    let mut registry = Registry::default();
    registry.component::<Name>("name", &[]).transient::<Glitter>();
    StoredWorld::of(world, &[&registry])
}

#[test]
fn the_error_for_an_unregistered_component_names_it_if_hecs_can() {
    let (mut world, _) = world_with_stray();
    let details = if cfg!(debug_assertions) {
        ": suite::stored::Stray"
    } else {
        "; its other components are [name, suite::stored::Glitter], and a debug build names the unregistered type"
    };
    assert_eq!(
        store(&mut world).unwrap_err().to_string(),
        format!("entity 1 (\"Ada\") has a component that is neither registered nor transient{details}")
    );
}

#[test]
fn the_error_for_an_unregistered_component_lists_the_entitys_other_components() {
    let (mut world, _) = world_with_stray();
    let Err(RegistryError::Unregistered(details)) = store(&mut world) else {
        panic!("expected `RegistryError::Unregistered`")
    };
    assert_eq!(details.others, ["name", "suite::stored::Glitter"]);
}

#[test]
fn naming_an_unregistered_component_leaves_its_entity_in_the_world() {
    let (mut world, ada) = world_with_stray();
    store(&mut world).unwrap_err();
    assert_eq!(world.len(), 2);
    assert_eq!(world.remove_one::<Stray>(ada), Ok(Stray("cat".into())));
}

#[test]
fn an_unregistered_component_that_no_entity_has_any_more_is_no_error() {
    let (mut world, ada) = world_with_stray();
    world.despawn(ada).unwrap();
    store(&mut world).unwrap();
}
