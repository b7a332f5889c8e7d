use runegrid_core::*;

#[test]
fn a_camera_follows_past_its_slack_and_stops_at_the_edge_of_the_world() {
    let mut camera = Camera::new((80, 24), 4.0);
    camera.center = vec2(20.0, 10.0);
    camera.follow(vec2(25.0, 11.0), vec2(2.0, 2.0));
    assert_eq!(camera.center, vec2(23.0, 10.0));
    camera.keep_within(Bounds::at(Vec2::ZERO, vec2(30.0, 8.0)));
    assert_eq!(camera.view(), Bounds { min: vec2(10.0, -4.0), max: vec2(30.0, 8.0) });
}
