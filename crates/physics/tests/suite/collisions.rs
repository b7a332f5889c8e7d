use runegrid_core::{Point, Side, Vec2, vec2};
use runegrid_physics::{Body, Party};

use crate::stage::{FLOOR, JUMP, RIGHT, Stage, block};

/// What the hero has newly met, other than tiles.
fn bodies_met(stage: &Stage) -> Vec<(Side, Party)> {
    stage.met().into_iter().filter(|(_, other)| matches!(other, Party::Body(_))).collect()
}

#[test]
fn a_collision_names_the_side_and_the_tile_that_is_touched_most() {
    let mut stage = Stage::new(&["##", "", "", "####"], vec2(1.1, 3.0));
    let ceiling = (Side::Top, Party::Tile(Point::new(1, 0)));
    let floor = (Side::Bottom, Party::Tile(Point::new(1, 3)));
    assert_eq!(stage.act(JUMP, 40).met(), [ceiling, floor]);
}

#[test]
fn each_of_two_bodies_gets_a_collision_with_the_other() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    let other = stage.spawn(block(vec2(5.0, 0.0)).moving(vec2(-3.0, 0.0)));
    stage.act(RIGHT, 40);
    assert_eq!(stage.met(), [(Side::Right, Party::Body(other))]);
    assert_eq!(stage.met_by(other).last(), Some(&(Side::Left, Party::Body(stage.hero))));
}

#[test]
fn a_sensor_is_noticed_on_the_side_that_meets_it() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, -3.0));
    let below = stage.spawn(block(vec2(1.0, 0.0)).sensor());
    let beside = stage.spawn(block(vec2(4.0, 0.0)).sensor());
    stage.wait(30).act(RIGHT, 40);
    assert_eq!(bodies_met(&stage), [(Side::Bottom, Party::Body(below)), (Side::Right, Party::Body(beside))]);
}

#[test]
fn a_sensor_stops_nothing() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    stage.spawn(block(vec2(3.0, 0.0)).sensor());
    let x = stage.act(RIGHT, 40).body().position.x;
    assert!(x > 6.0, "{x}");
}

#[test]
fn a_sensor_that_passes_right_through_in_one_step_is_noticed() {
    let mut stage = Stage::new(FLOOR, vec2(8.0, 0.0));
    let bullet =
        stage.spawn(Body::new(vec2(500.0, -0.4), Vec2::splat(0.1)).sensor().moving(vec2(-29_800.0, 0.0)));
    assert_eq!(bodies_met(stage.wait(1)), [(Side::Right, Party::Body(bullet))]);
}

#[test]
fn an_overlap_is_reported_in_every_step_and_is_new_only_in_the_first() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    let sensor = stage.spawn(block(vec2(1.0, 0.0)).sensor().driven());
    stage.wait(3);
    let of_sensor = stage.collisions.iter().filter(|collision| collision.entity == sensor);
    let are_new: Vec<_> = of_sensor.map(|collision| collision.is_new).collect();
    assert_eq!(are_new, [true, false, false]);
}

#[test]
fn a_sensor_notices_a_one_way_platform_from_the_side() {
    let mut stage = Stage::new(&[], vec2(-9.0, 0.0));
    let bullet = stage.spawn(block(Vec2::ZERO).sensor().moving(vec2(60.0, 30.0)));
    stage.body_of(bullet).gravity_scale = 0.0;
    let lift = stage.spawn(Body::new(vec2(4.0, 2.0), vec2(1.0, 3.0)).one_way().driven());
    assert_eq!(stage.wait(9).met_by(bullet), [(Side::Right, Party::Body(lift))]);
}
