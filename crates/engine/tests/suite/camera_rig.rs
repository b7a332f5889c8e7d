use runegrid::prelude::*;

/// A camera that shows 20 tiles across, after `rig` has been aimed at each x in turn, a twentieth of a second apart.
fn aimed(rig: &mut CameraRig, targets: impl IntoIterator<Item = f32>) -> Camera {
    let mut camera = Camera::new((80, 24), 4.0);
    for x in targets {
        rig.aim(&mut camera, vec2(x, 0.0), 0.05);
    }
    camera
}

#[test]
fn the_camera_rests_while_the_target_is_in_the_dead_zone() {
    assert_eq!(aimed(&mut CameraRig::default(), [0.0, 0.5, -0.5]).center.x, 0.0);
}

#[test]
fn the_camera_leads_a_running_target() {
    let mut rig = CameraRig::default();
    let camera = aimed(&mut rig, (0..=20).map(|x| x as f32));
    assert_eq!(camera.center.x, 20.0 + rig.look_ahead.x - rig.dead_zone.x);
}

#[test]
fn the_view_keeps_within_the_bounds() {
    let bounds = Bounds::at(vec2(0.0, -50.0), vec2(25.0, 100.0));
    let camera = aimed(&mut CameraRig { bounds: Some(bounds), ..CameraRig::default() }, [21.0]);
    assert_eq!(camera.view().max.x, 25.0);
    assert_eq!(camera.to_world((79, 12)), vec2(24.875, 0.25));
}

#[test]
fn a_target_that_is_not_finite_is_ignored() {
    assert_eq!(aimed(&mut CameraRig::default(), [7.0, f32::NAN]).center.x, 7.0);
}

#[test]
fn a_flipping_camera_moves_a_screen_when_the_target_crosses_the_edge() {
    let mut rig = CameraRig { flips: true, ..CameraRig::default() };
    for (target, left_edge) in [(19.9, 0.0), (20.1, 20.0), (-0.1, -20.0)] {
        assert_eq!(aimed(&mut rig, [target]).view().min.x, left_edge, "at {target}");
    }
}

#[test]
fn a_shake_moves_the_view_and_dies_away() {
    let mut rig = CameraRig::default();
    let still = aimed(&mut rig, [1.0]).center;
    rig.shake(1.0, 0.2);
    let swing = aimed(&mut rig, [1.0]).center.distance(still);
    assert!((0.1..1.5).contains(&swing), "{swing}");
    assert_eq!(aimed(&mut rig, [1.0; 4]).center, still);
}
