//! Names, tags and the active switch.

use runegrid_ecs::{Name, Tags, World, WorldExt};

#[test]
fn an_entity_is_found_by_its_name() {
    let mut world = World::new();
    let bat = world.spawn((Name::from("bat"),));
    assert_eq!(world.named("bat"), Some(bat));
    assert_eq!(world.named("cat"), None);
}

#[test]
fn entities_are_found_by_a_tag_in_the_order_of_their_ids() {
    let mut world = World::new();
    let bat = world.spawn(());
    let rat = world.spawn((Tags::from(["foe"]),));
    world.set_tag(bat, "foe", true);
    assert_eq!(world.tagged("foe"), [bat, rat]);
}

#[test]
fn an_entity_can_be_switched_off() {
    let mut world = World::new();
    let bat = world.spawn(());
    world.set_active(bat, false);
    assert!(!world.is_active(bat));
}

#[test]
fn an_inactive_entity_keeps_its_tag() {
    let mut world = World::new();
    let bat = world.spawn((Tags::from(["foe"]),));
    world.set_active(bat, false);
    assert!(world.has_tag(bat, "foe"));
}

#[test]
fn an_inactive_entity_is_not_found_by_its_tag() {
    let mut world = World::new();
    let bat = world.spawn((Tags::from(["foe"]),));
    world.set_active(bat, false);
    assert_eq!(world.tagged("foe"), []);
}

#[test]
fn an_entity_that_is_gone_cannot_be_made_active() {
    let mut world = World::new();
    let rat = world.spawn(());
    world.despawn(rat).unwrap();
    world.set_active(rat, true);
    assert!(!world.is_active(rat));
}
