use runegrid_core::*;
use runegrid_raster::*;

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
