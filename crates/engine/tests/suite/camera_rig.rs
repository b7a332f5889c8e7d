use runegrid::prelude::*;

fn after(rig: &mut CameraRig, targets: impl IntoIterator<Item = f32>) -> Camera {
    let mut camera = Camera::new((80, 24), 4.0);
    targets.into_iter().for_each(|x| rig.aim(&mut camera, vec2(x, 0.0), 0.05));
    camera
}

#[test]
fn it_rests_in_the_dead_zone_leads_a_run_and_keeps_to_its_bounds() {
    let mut rig = CameraRig::default();
    assert_eq!(after(&mut rig, [0.0, 0.5, -0.5]).center.x, 0.0);
    assert_eq!(after(&mut rig, (0..=20).map(|x| x as f32)).center.x, 20.0 + 3.5 - 1.0);
    rig.bounds = Some(Bounds::at(vec2(0.0, -50.0), vec2(25.0, 100.0)));
    let camera = after(&mut rig, [21.0, f32::NAN]);
    assert_eq!((camera.view().max.x, camera.to_world((79, 12))), (25.0, vec2(24.875, 0.25)));
}

#[test]
fn it_flips_at_the_edge_and_a_shake_dies_away() {
    let mut rig = CameraRig { flips: true, ..CameraRig::default() };
    assert_eq!([19.9, 20.1, -0.1].map(|x| after(&mut rig, [x]).view().min.x), [0.0, 20.0, -20.0]);
    let still = after(&mut rig, [1.0]).center;
    rig.shake(1.0, 0.2);
    assert!((0.1..1.5).contains(&after(&mut rig, [1.0]).center.distance(still)));
    assert_eq!(after(&mut rig, [1.0; 4]).center, still);
}
