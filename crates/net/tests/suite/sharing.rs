//! Shared entities.

use std::sync::mpsc;

use runegrid_core::vec2;
use runegrid_ecs::{Entity, Position, World};
use runegrid_net::*;

use crate::support::*;

const ADAS_ID: PeerId = PeerId(10000);

/// The components of a copy, for comparing.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Replica {
    owner: PeerId,
    x: Option<f32>,
    hat: Option<u8>,
}

fn copies(world: &mut World) -> Vec<Replica> {
    let mut copies = Vec::new();
    for (remote, position, hat) in world.query_mut::<(&Remote, Option<&Position>, Option<&Hat>)>() {
        let x = position.map(|position| position.0.x);
        copies.push(Replica { owner: remote.owner, x, hat: hat.map(|hat| hat.0) });
    }
    copies
}

fn at(x: f32) -> Position {
    Position(vec2(x, 0.0))
}

/// A copy of the ship that [`game_with_ship`] begins with.
const SHIP: Replica = Replica { owner: ADAS_ID, x: Some(1.0), hat: Some(3) };

/// Ada and Bo, and a ship of Ada's that has had time to reach Bo.
fn game_with_ship() -> (Rig, Entity) {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    let ship = rig.world(ADA).spawn((Shared, at(1.0), Hat(3)));
    rig.run(10);
    (rig, ship)
}

#[test]
fn only_a_shared_entity_is_copied() {
    let (mut rig, _) = game_with_ship();
    rig.world(ADA).spawn((at(2.0),));
    rig.run(10);
    assert_eq!(copies(rig.world(BO)), [SHIP]);
}

#[test]
fn a_copy_glides_to_a_new_position() {
    let (mut rig, ship) = game_with_ship();
    rig.world(ADA).insert_one(ship, at(9.0)).unwrap();

    let mut path = Vec::new();
    for _ in 0..20 {
        rig.run(1);
        let copy = copies(rig.world(BO))[0];
        path.push(copy.x.unwrap().round());
    }
    path.dedup();
    assert_eq!(path, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);
}

#[test]
fn a_late_joiner_gets_the_latest_values_at_once() {
    let (mut rig, ship) = game_with_ship();
    rig.world(ADA).insert(ship, (at(9.0), Hat(4))).unwrap();
    rig.run(10);
    rig.join("Cy");
    assert_eq!(copies(rig.world(CY)), [Replica { x: Some(9.0), hat: Some(4), ..SHIP }]);
}

#[test]
fn a_component_that_is_removed_goes_from_the_copy() {
    let (mut rig, ship) = game_with_ship();
    rig.world(ADA).remove_one::<Hat>(ship).unwrap();
    rig.run(10);
    assert_eq!(copies(rig.world(BO)), [Replica { hat: None, ..SHIP }]);
}

#[test]
fn a_copy_is_despawned_when_its_owner_leaves() {
    let (mut rig, _) = game_with_ship();
    rig.server().kick(ADAS_ID, "");
    rig.run(3);
    assert_eq!(rig.world(BO).len(), 0);
}

#[test]
fn a_copy_is_despawned_with_its_original() {
    let (mut rig, ship) = game_with_ship();
    rig.world(ADA).despawn(ship).unwrap();
    rig.run(10);
    assert_eq!(rig.world(BO).len(), 0);
}

#[test]
fn a_despawned_entity_is_not_kept_for_late_joiners() {
    let (mut rig, ship) = game_with_ship();
    rig.world(ADA).despawn(ship).unwrap();
    rig.run(10);
    rig.join("Cy");
    rig.run(10);
    assert_eq!(rig.world(CY).len(), 0);
}

#[test]
fn a_component_that_does_not_change_is_sent_once() {
    let mut rig = Rig::new(&["Ada"]);
    let (sender, seen) = mpsc::channel();
    rig.server().filter_shared(move |hat: &mut Hat, _| {
        sender.send(hat.clone()).unwrap();
        true
    });
    rig.world(ADA).spawn((Shared, Hat(1)));
    rig.run(100);
    assert_eq!(seen.try_iter().collect::<Vec<_>>(), [Hat(1)]);
}

#[test]
fn a_filter_can_change_a_shared_component() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.server().filter_shared(|hat: &mut Hat, _| {
        *hat = Hat(9);
        true
    });
    rig.world(ADA).spawn((Shared, Hat(1)));
    rig.run(10);
    assert_eq!(copies(rig.world(BO)), [Replica { owner: ADAS_ID, x: None, hat: Some(9) }]);
}

#[test]
fn a_player_who_shares_too_much_is_dropped() {
    let mut rig = Rig::with_limits(Limits { shared: 1000, ..Limits::default() }, &["Ada"]);
    for _ in 0..100 {
        rig.world(ADA).spawn((Shared, Hat(0)));
    }
    rig.run(10);
    assert_eq!(rig.take_incoming(ADA), ["disconnected: too much was shared"]);
}

#[test]
fn a_cleared_world_gets_its_copies_back() {
    let (mut rig, _) = game_with_ship();
    rig.world(BO).clear();
    rig.run(1);
    assert_eq!(copies(rig.world(BO)), [SHIP]);
}

#[test]
fn an_entity_that_has_the_id_of_a_cleared_copy_is_left_alone() {
    let (mut rig, _) = game_with_ship();
    rig.world(BO).clear();
    let own = rig.world(BO).spawn((at(500.0),));
    rig.run(1);
    rig.server().kick(ADAS_ID, "");
    rig.run(3);

    let world = rig.world(BO);
    assert_eq!(world.len(), 1);
    assert_eq!(world.get::<&Position>(own).unwrap().0.x, 500.0);
}

const CROWD: usize = 4000;

fn spawn_crowd(world: &mut World) {
    for _ in 0..CROWD {
        world.spawn((Shared, at(0.0)));
    }
}

#[test]
fn more_changes_than_the_rates_allow_all_arrive_in_the_end() {
    let mut rig = Rig::new(&["Ada"]);
    spawn_crowd(rig.world(ADA));
    for _ in 0..30 {
        for position in rig.world(ADA).query_mut::<&mut Position>() {
            position.0.x += 1.0;
        }
        rig.run(10);
    }
    rig.run(300);

    rig.join("Bo");
    rig.run(20);
    assert_eq!(copies(rig.world(BO)), vec![Replica { owner: ADAS_ID, x: Some(30.0), hat: None }; CROWD]);
}

#[test]
fn a_world_that_is_larger_than_the_queue_reaches_a_late_joiner() {
    let mut rig = Rig::with_limits(Limits { queue: 4000, ..Limits::default() }, &["Ada"]);
    spawn_crowd(rig.world(ADA));
    rig.run(300);

    rig.join("Bo");
    rig.run(20);
    assert_eq!(copies(rig.world(BO)).len(), CROWD);
}
