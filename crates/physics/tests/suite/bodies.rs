use runegrid_core::{Point, Vec2, vec2};
use runegrid_ecs::{Entity, Inactive};
use runegrid_physics::{Body, CollisionLayers, Party, Stuck};

use crate::stage::{FLOOR, RIGHT, Stage, assert_near, block};

const HERO_LAYER: CollisionLayers = CollisionLayers::number(0);
const OTHER_LAYER: CollisionLayers = CollisionLayers::number(1);

/// The hero on a floor, with a barrel of this weight two tiles to the right.
fn stage_with_barrel(weight: f32) -> (Stage, Entity) {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    let barrel = stage.spawn(block(vec2(3.0, 0.0)));
    stage.body_of(barrel).weight = weight;
    (stage, barrel)
}

#[track_caller]
fn assert_falls_in_next_step(stage: &mut Stage) {
    let old_y = stage.body().position.y;
    let body = stage.wait(1).body();
    assert_eq!(body.anchor(), None);
    assert!(body.position.y > old_y, "it is still at {}", body.position.y);
}

#[test]
fn a_body_falls_in_the_step_after_its_tile_goes() {
    let mut stage = Stage::new(&["#"], vec2(0.5, 0.0));
    assert_eq!(stage.body().anchor(), Some(Party::Tile(Point::ZERO)));
    stage.rows.clear();
    assert_falls_in_next_step(&mut stage);
}

#[test]
fn a_body_falls_in_the_step_after_its_platform_goes() {
    let mut stage = Stage::new(&[], vec2(0.5, 0.0));
    let platform = stage.spawn(block(vec2(0.5, 2.0)).driven());
    assert_eq!(stage.wait(30).body().anchor(), Some(Party::Body(platform)));
    stage.world.despawn(platform).unwrap();
    assert_falls_in_next_step(&mut stage);
}

#[test]
fn a_body_does_not_meet_a_layer_that_its_mask_leaves_out() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    stage.spawn(block(vec2(3.0, 0.0)).on_layers(OTHER_LAYER, CollisionLayers::ALL - HERO_LAYER));
    assert_eq!(stage.act(RIGHT, 50).met(), []);
}

#[test]
fn a_body_whose_mask_leaves_out_the_terrain_falls_through_it() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    let ghost = stage
        .spawn(block(vec2(9.0, 0.0)).on_layers(OTHER_LAYER, CollisionLayers::ALL - CollisionLayers::TERRAIN));
    let y = stage.wait(50).body_of(ghost).position.y;
    assert!(y > 5.0, "{y}");
}

#[test]
fn an_inactive_body_is_not_met() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    stage.world.spawn((block(vec2(5.0, 0.0)), Inactive));
    assert_eq!(stage.act(RIGHT, 50).met(), []);
}

#[test]
fn an_inactive_body_does_not_fall() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    let asleep = stage.world.spawn((block(vec2(5.0, -0.5)), Inactive));
    assert_eq!(stage.wait(50).body_of(asleep).position, vec2(5.0, -0.5));
}

#[test]
fn a_lighter_body_is_pushed() {
    let (mut stage, barrel) = stage_with_barrel(0.5);
    let x = stage.act(RIGHT, 30).body_of(barrel).position.x;
    assert!(x > 6.0, "{x}");
}

#[test]
fn a_body_of_the_same_weight_is_not_pushed() {
    let (mut stage, barrel) = stage_with_barrel(1.0);
    assert_eq!(stage.act(RIGHT, 30).body_of(barrel).position.x, 3.0);
}

#[test]
fn an_impulse_is_divided_by_the_weight() {
    let (mut stage, barrel) = stage_with_barrel(0.5);
    stage.body_of(barrel).kick(vec2(2.0, 0.0));
    assert_eq!(stage.wait(2).body_of(barrel).velocity.x, 4.0);
}

#[test]
fn a_force_is_divided_by_the_weight_and_lasts_one_step() {
    let (mut stage, barrel) = stage_with_barrel(0.5);
    stage.body_of(barrel).push(vec2(60.0, 0.0));
    assert_near(stage.wait(2).body_of(barrel).velocity.x, 2.0);
}

#[test]
fn friction_brings_a_body_on_the_ground_to_rest() {
    let (mut stage, barrel) = stage_with_barrel(1.0);
    stage.wait(1);
    stage.body_of(barrel).velocity.x = 6.0;
    stage.body_of(barrel).friction = 60.0;
    assert_eq!(stage.wait(7).body_of(barrel).velocity.x, 0.0);
}

#[test]
fn the_fall_limit_does_not_hold_back_a_body_without_gravity() {
    let mut stage = Stage::new(&[], vec2(-9.0, 0.0));
    let bullet = stage.spawn(block(Vec2::ZERO).sensor().moving(vec2(60.0, 30.0)));
    stage.body_of(bullet).gravity_scale = 0.0;
    assert_eq!(stage.wait(9).body_of(bullet).velocity, vec2(60.0, 30.0));
}

#[test]
fn a_body_in_a_wall_is_moved_out() {
    let mut stage = Stage::new(&["", "###", "###"], vec2(1.5, 1.6));
    assert_eq!(stage.wait(9).body().position, vec2(1.5, 1.0));
}

#[test]
fn a_body_deep_in_a_wall_is_reported_as_stuck() {
    let stage = Stage::new(&["#########"; 9], vec2(4.5, 5.0));
    assert_eq!(stage.physics.stuck(), [Stuck(stage.hero)]);
}

#[test]
fn bodies_meet_however_many_combinations_of_layers_there_are() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    let mut barrels = Vec::new();
    for index in 0..100 {
        let layers = CollisionLayers(2 * index + 1);
        let feet = vec2(10.5, -1.5 * index as f32);
        barrels.push(stage.spawn(Body::new(feet, Vec2::ONE).on_layers(layers, CollisionLayers::ALL)));
    }
    stage.wait(240);

    for pair in barrels.windows(2) {
        assert_eq!(stage.world.get::<&Body>(pair[1]).unwrap().anchor(), Some(Party::Body(pair[0])));
    }
}

#[test]
fn a_body_on_the_seam_of_two_platforms_stands_on_the_later_wherever_they_are() {
    for seam in 10..18 {
        for side in [-1.0, 1.0] {
            let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
            let platform = |offset: f32| Body::new(vec2(seam as f32 + offset, -2.0), vec2(2.0, 1.0)).driven();
            stage.spawn(platform(-side));
            let later = stage.spawn(platform(side));
            let barrel = stage.spawn(Body::new(vec2(seam as f32, -4.0), Vec2::ONE));
            stage.wait(30);
            assert_eq!(stage.world.get::<&Body>(barrel).unwrap().anchor(), Some(Party::Body(later)));
        }
    }
}
