//! Points, rectangles and lines.

use runegrid_core::{Point, Rect, Size, Style, Surface};

#[test]
fn a_rect_between_two_cells_holds_both_in_any_order() {
    let expected = Rect::new(-2, 1, 8, 3);
    assert_eq!(Rect::between((-2, 1), (5, 3)), expected);
    assert_eq!(Rect::between((5, 3), (-2, 1)), expected);
    assert_eq!(Rect::between((5, 1), (-2, 3)), expected);
    assert_eq!(Rect::between((-2, 3), (5, 1)), expected);
}

#[test]
fn a_rect_between_cells_in_a_line_is_one_cell_thick() {
    assert_eq!(Rect::between((4, 2), (1, 2)), Rect::new(1, 2, 4, 1));
    assert_eq!(Rect::between((4, 2), (4, 6)), Rect::new(4, 2, 1, 5));
    assert_eq!(Rect::between((4, 2), (4, 2)), Rect::new(4, 2, 1, 1));
}

#[test]
fn a_rect_between_the_farthest_cells_saturates() {
    let rect = Rect::between((i32::MIN, i32::MAX), (i32::MAX, i32::MIN));
    assert_eq!(rect.size(), Size::new(i32::MAX, i32::MAX));
}

#[test]
fn a_line_runs_from_its_start_to_its_end() {
    let cells: Vec<Point> = Point::new(1, 3).line_to((0, 0)).collect();
    assert_eq!(cells, [Point::new(1, 3), Point::new(1, 2), Point::new(0, 1), Point::new(0, 0)]);
}

#[test]
fn a_line_to_its_own_start_has_one_cell() {
    let start = Point::new(2, 2);
    assert_eq!(start.line_to(start).collect::<Vec<_>>(), [start]);
}

#[test]
fn a_line_between_two_cells_takes_the_one_nearer_its_end() {
    assert_eq!(Point::new(0, 0).line_to((2, 1)).nth(1), Some(Point::new(1, 1)));
    assert_eq!(Point::new(2, 1).line_to((0, 0)).nth(1), Some(Point::new(1, 0)));
}

#[test]
fn the_longest_line_has_both_its_ends() {
    let start = Point::new(i32::MIN, i32::MAX);
    let end = Point::new(i32::MAX, i32::MIN);
    let mut line = start.line_to(end);
    assert_eq!(line.next(), Some(start));
    assert_eq!(line.next_back(), Some(end));
}

#[test]
fn a_line_has_the_cells_that_a_canvas_draws() {
    let size = Size::new(5, 4);
    let ends = Rect::from(size).inset(-2);
    for start in ends.points() {
        for end in ends.points() {
            let mut drawn = Surface::new(size);
            drawn.line(start, end, '#', Style::new());

            let mut plotted = Surface::new(size);
            for cell in start.line_to(end) {
                plotted.put(cell, '#', Style::new());
            }
            assert_eq!(drawn, plotted, "from {start:?} to {end:?}");
        }
    }
}
