//! Following a target, and stopping at the edges of the world.

use runegrid_core::{Bounds, Camera, Vec2, vec2};

/// A camera that shows 20 by 12 tiles.
fn camera_at(center: Vec2) -> Camera {
    Camera { center, ..Camera::new((80, 24), 4.0) }
}

#[test]
fn a_camera_follows_only_as_far_as_its_target_leaves_the_dead_zone() {
    let mut camera = camera_at(vec2(20.0, 10.0));
    camera.follow(vec2(25.0, 11.0), vec2(2.0, 2.0));
    assert_eq!(camera.center, vec2(23.0, 10.0));
}

#[test]
fn a_camera_stops_at_the_edge_of_the_world() {
    let mut camera = camera_at(vec2(23.0, 10.0));
    camera.keep_within(Bounds::at(Vec2::ZERO, vec2(30.0, 30.0)));
    assert_eq!(camera.view(), Bounds { min: vec2(10.0, 4.0), max: vec2(30.0, 16.0) });
}

#[test]
fn a_low_world_stands_on_the_bottom_of_the_screen() {
    let mut camera = camera_at(vec2(15.0, 10.0));
    camera.keep_within(Bounds::at(Vec2::ZERO, vec2(30.0, 8.0)));
    assert_eq!(camera.view().max.y, 8.0);
}

#[test]
fn a_narrow_world_is_centred() {
    let mut camera = camera_at(vec2(23.0, 10.0));
    camera.keep_within(Bounds::at(Vec2::ZERO, vec2(6.0, 30.0)));
    assert_eq!(camera.center.x, 3.0);
}
