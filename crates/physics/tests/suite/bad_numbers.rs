use runegrid_core::{Vec2, vec2};
use runegrid_physics::{Body, Controls, PhysicsError, Route};

use crate::stage::{FLOOR, IDLE, Stage, block};

const START: Vec2 = vec2(1.0, 0.0);

type Spoil = fn(&mut Body);

/// Pairs of a field's name, as the error states it, and a function that puts a bad number in that field.
const WAYS_TO_SPOIL: [(&str, Spoil); 5] = [
    ("position", |body| body.position.x = f32::NAN),
    ("velocity", |body| body.velocity.y = f32::INFINITY),
    ("force", |body| body.push(Vec2::NAN)),
    ("impulse", |body| body.kick(Vec2::NAN)),
    ("size", |body| body.size.x = f32::NAN),
];

#[test]
fn a_bad_number_in_a_body_is_named() {
    for (field, spoil) in WAYS_TO_SPOIL {
        let mut stage = Stage::new(FLOOR, START);
        spoil(stage.body());
        let message = stage.step().unwrap_err().to_string();
        assert_eq!(message, format!("the {field} of the body of entity 0 is not a usable number"));
    }
}

#[test]
fn a_body_with_a_bad_number_rests_where_it_was() {
    for (field, spoil) in WAYS_TO_SPOIL {
        let mut stage = Stage::new(FLOOR, START);
        spoil(stage.body());
        stage.step().unwrap_err();
        assert_eq!(stage.body().position, START, "{field}");
        assert_eq!(stage.body().velocity, Vec2::ZERO, "{field}");
    }
}

#[test]
fn a_nan_in_the_controls_counts_as_nothing() {
    let mut stage = Stage::new(FLOOR, START);
    assert_eq!(stage.act(Controls { run: f32::NAN, ..IDLE }, 9).body().position, START);
}

#[test]
fn a_nan_for_gravity_is_refused() {
    let mut stage = Stage::new(FLOOR, START);
    stage.physics.gravity = f32::NAN;
    assert_eq!(stage.step(), Err(PhysicsError::Parameters));
}

#[test]
fn a_controller_with_a_nan_is_refused() {
    let mut stage = Stage::new(FLOOR, START);
    stage.controller().run_speed = f32::NAN;
    assert_eq!(stage.step(), Err(PhysicsError::Body { entity: stage.hero, field: "controller" }));
    assert_eq!(stage.body().position, START);
}

#[test]
fn a_route_with_a_nan_is_refused() {
    let mut stage = Stage::new(FLOOR, START);
    let lift_start = vec2(0.0, -1.0);
    let lift = stage.world.spawn((block(lift_start).driven(), Route::new([vec2(90.0, 0.0)], f32::NAN)));
    assert_eq!(stage.step(), Err(PhysicsError::Body { entity: lift, field: "route" }));
    assert_eq!(stage.body_of(lift).position, lift_start);
}
