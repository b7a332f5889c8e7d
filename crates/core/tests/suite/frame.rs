use runegrid_core::*;

#[test]
fn a_layers_revision_advances_only_when_its_content_differs() {
    let mut frame = Frame::default();
    let mut surface = Surface::new((4, 2));
    let revisions = ["a", "a", "b"].map(|text| {
        surface.clear();
        surface.print((0, 0), text, Color::RED);
        frame.begin(surface.size());
        frame.add_cells(LayerId(0, 0), Placement::default(), &surface, surface.area());
        frame.layers()[0].revision()
    });
    assert_eq!(revisions[0], revisions[1]);
    assert!(revisions[2] > revisions[1]);
}

#[test]
fn a_camera_follows_past_its_slack_and_stops_at_the_edge_of_the_world() {
    let mut camera = Camera::new((80, 24), 4.0);
    camera.center = vec2(20.0, 10.0);
    camera.follow(vec2(25.0, 11.0), vec2(2.0, 2.0));
    assert_eq!(camera.center, vec2(23.0, 10.0));
    camera.keep_within(Bounds::at(Vec2::ZERO, vec2(30.0, 8.0)));
    assert_eq!(camera.view(), Bounds { min: vec2(10.0, -4.0), max: vec2(30.0, 8.0) });
}
