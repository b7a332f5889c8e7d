//! What can be tested with no display. `.ci/window.py` does the rest.

use runegrid_core::*;
use runegrid_window::Viewport;

fn layout(resize: Resize, window: (i32, i32), scale: f64) -> Viewport {
    Viewport::new(resize, window.into(), Size::new(80, 25), Size::new(8, 16), scale)
}

#[test]
fn each_resize_mode_places_the_grid_in_its_own_way() {
    let modes = [Resize::Follow, Resize::Center, Resize::Scale, Resize::Fit, Resize::Stretch];
    let found = modes
        .map(|resize| layout(resize, (1604, 1000), 1.0))
        .map(|layout| (layout.grid.width, layout.density, layout.place));
    let places = [
        (2, 4, 1600, 992),
        (482, 300, 640, 400),
        (162, 100, 1280, 800),
        (2, 0, 1600, 1000),
        (0, 0, 1604, 1000),
    ]
    .map(Rect::from);
    assert_eq!(
        found,
        [(200, 1, places[0]), (80, 1, places[1]), (80, 2, places[2]), (80, 3, places[3]), (80, 3, places[4])]
    );
    assert!(modes.iter().all(|&resize| layout(resize, (0, 0), 0.0).grid.area() > 0));
}

#[test]
fn a_dense_display_gets_whole_multiples_and_the_mouse_is_scaled_back() {
    let dense = layout(Resize::Follow, (1280, 800), 1.75);
    assert_eq!((dense.grid, dense.density), (Size::new(80, 25), 2));
    assert_eq!(dense.locate(vec2(35.0, 32.0)), (Point::new(2, 1), Point::new(17, 16)));
}
