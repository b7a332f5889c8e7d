//! What a frame notices from one draw to the next.

use runegrid_core::{Color, Surface};
use runegrid_raster::{Frame, LayerId, Placement};

/// Paints `surface` anew with `text`, makes it the only layer of `frame`, and returns that layer's revision.
fn repaint(frame: &mut Frame, surface: &mut Surface, text: &str) -> u64 {
    surface.clear();
    surface.print((0, 0), text, Color::RED);
    frame.begin(surface.size());
    frame.add_cells(LayerId { group: 0, index: 0 }, Placement::default(), surface, surface.area());
    frame.layers()[0].revision()
}

#[test]
fn a_layer_that_is_repainted_alike_keeps_its_revision() {
    let mut frame = Frame::default();
    let mut surface = Surface::new((4, 2));
    let first = repaint(&mut frame, &mut surface, "a");
    assert_eq!(repaint(&mut frame, &mut surface, "a"), first);
}

#[test]
fn a_layer_whose_content_differs_advances_its_revision() {
    let mut frame = Frame::default();
    let mut surface = Surface::new((4, 2));
    let first = repaint(&mut frame, &mut surface, "a");
    let second = repaint(&mut frame, &mut surface, "b");
    assert!(second > first, "{second} after {first}");
}
