//! Sounds that have a place in the world.

use runegrid::prelude::*;
use runegrid::sound::Listener;

use crate::support::*;

/// A camera that shows 20 tiles across, with `x` in its middle.
fn camera_at(x: f32) -> Camera {
    Camera { center: vec2(x, 0.0), scale: vec2(4.0, 2.0), ..Camera::new((80, 24), 1.0) }
}

#[test]
fn a_sound_pans_across_the_cameras_view_and_fades_beyond_it() {
    let heard = [90.0, 100.0, 105.0, 120.0, 130.0].map(|x| {
        peaks(&mix_after(5, move |cx| {
            cx.resources.insert(camera_at(100.0));
            cx.sound.play(steady(0.8, 1.0)).at(vec2(x, 0.0));
        }))
    });
    assert_eq!(heard, [[0.8, 0.16], [0.8, 0.8], [0.48, 0.8], [0.04, 0.2], [0.0, 0.0]]);
}

#[test]
fn with_no_camera_a_sound_is_placed_in_cells() {
    let mix = mix_after(5, |cx| _ = cx.sound.play(steady(0.8, 1.0)).at(vec2(20.0, 12.0)));
    assert_eq!(peaks(&mix), [0.8, 0.48]);
}

#[test]
fn a_sound_changes_sides_as_the_camera_passes_it() {
    let mix = mix_of(20, |cx, tick| {
        cx.resources.insert(camera_at(if tick < 10 { -10.0 } else { 10.0 }));
        if tick == 0 {
            cx.sound.play(steady(0.8, 1.0)).at(Vec2::ZERO);
        }
    });
    assert_eq!([peaks(during(&mix, 0..10)), peaks(during(&mix, 12..20))], [[0.16, 0.8], [0.8, 0.16]]);
}

#[test]
fn a_sound_changes_sides_as_an_eye_turns_round() {
    let heard = [0.0_f32, 90.0, 180.0].map(|degrees| {
        peaks(&mix_after(5, move |cx| {
            cx.sound.listen(Eye { position: Vec3::ZERO, yaw: degrees.to_radians(), ..Eye::default() });
            cx.sound.play(steady(0.8, 1.0)).at(vec3(4.0, 0.0, 0.0));
        }))
    });
    assert_eq!(heard, [[0.16, 0.8], [0.8, 0.8], [0.8, 0.16]]);
}

#[test]
fn a_listeners_range_decides_how_far_a_sound_carries() {
    let heard = [2, 4, 10].map(|y| {
        let mix = mix_after(5, move |cx| {
            cx.sound.listen(Listener::at(Point::ZERO).range(2.0, 10.0));
            cx.sound.play(steady(0.8, 1.0)).at(Point::new(0, y));
        });
        level_at(&mix, 1)
    });
    assert_eq!(heard, [0.8, 0.3, 0.0]);
}

#[test]
fn a_looping_sound_follows_its_entity_and_stops_when_that_goes() {
    let mut game = Harness::new(Context::wait);
    game.context().resources.insert(camera_at(0.0));
    let bee = game.world().spawn((Position(vec2(-10.0, 0.0)),));
    game.context().sound.play(steady(0.8, 1.0)).looping().follow(bee);
    game.advance(9).world().insert_one(bee, Position(vec2(10.0, 0.0))).unwrap();
    game.advance(10).world().despawn(bee).unwrap();
    let mix = game.advance(10).mix();
    let heard = [2..10, 12..20, 21..30].map(|ticks| peaks(during(&mix, ticks)));
    assert_eq!(heard, [[0.8, 0.16], [0.16, 0.8], [0.0, 0.0]]);
}
