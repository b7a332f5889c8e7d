//! Scroll bars, scroll areas and viewers.

use runegrid::prelude::*;
use runegrid::ui::ScrollBar;

use crate::support::{form, gui, press_all, value};

/// A bar for 20 things out of 100.
fn scroll_bar(offset: usize) -> Harness {
    form((12, 1), offset, |ui, offset| ScrollBar::new("Bar", offset, 20, 100).horizontal().show(ui))
}

fn offset(game: &mut Harness) -> usize {
    *value(game)
}

#[test]
fn the_thumb_of_a_scroll_bar_shows_its_offset() {
    assert_eq!(scroll_bar(0).rows(), ["◄━━────────►"]);
    assert_eq!(scroll_bar(39).rows(), ["◄────━━────►"]);
}

#[test]
fn a_click_on_an_arrow_scrolls_a_step() {
    assert_eq!(offset(scroll_bar(0).click((11, 0))), 1);
}

#[test]
fn a_click_on_the_track_scrolls_a_page() {
    assert_eq!(offset(scroll_bar(1).click((8, 0))), 21);
}

#[test]
fn end_scrolls_to_the_last_page() {
    assert_eq!(offset(scroll_bar(21).press(Key::End)), 80);
}

#[test]
fn a_drag_moves_the_thumb() {
    assert_eq!(offset(scroll_bar(80).drag((9, 0), (5, 0))), 40);
}

#[test]
fn the_wheel_moves_a_scroll_bar() {
    assert_eq!(offset(scroll_bar(40).scroll((3, 0), -1)), 39);
}

/// Nine buttons, of which four show.
fn scroll_area() -> Harness {
    gui((11, 4), |ui| {
        ui.plain().gap(0).scroll_area("Area", |ui| {
            for row in 0..9 {
                ui.button(row.to_string());
            }
        });
    })
}

#[test]
fn a_scroll_area_has_a_bar_when_its_content_does_not_fit() {
    assert_eq!(scroll_area().rows(), [" › 0 ‹    ▲", "   1      █", "   2      │", "   3      ▼"]);
}

#[test]
fn a_scroll_area_follows_the_focus() {
    let mut game = scroll_area();
    press_all(&mut game, &[Key::Down; 5]);
    assert_eq!(game.rows()[3], " › 5 ‹    ▼");
}

#[test]
fn the_wheel_scrolls_an_area_by_three_rows() {
    assert_eq!(scroll_area().scroll((3, 1), 1).rows()[0], "   3      ▲");
}

#[test]
fn the_bar_of_a_scroll_area_scrolls_it() {
    let mut game = scroll_area();
    game.scroll((3, 1), 1).click((10, 0));
    assert_eq!(game.rows()[0], "   2      ▲");
}

#[test]
fn the_harness_scrolls_to_a_control_to_click_on_it() {
    let mut game = scroll_area();
    game.scroll((3, 1), 2).click_on("0");
    assert_eq!(game.rows()[0], " › 0 ‹    ▲");
}

#[test]
fn the_arrows_scroll_an_area_that_has_no_controls() {
    let mut game = gui((8, 2), |ui| ui.plain().scroll_area("Story", |ui| ui.label("a\nb\nc")));
    assert_eq!(game.press(Key::Down).rows(), [" b     │", " c     █"]);
}

fn viewer() -> Harness {
    let map = Surface::from_text("abcde\nfghij\nklmno");
    gui((4, 3), move |ui| ui.plain().surface_viewer("Map", &map, Bars::AsNeeded))
}

#[test]
fn the_arrows_scroll_a_viewer() {
    assert_eq!(viewer().press(Key::Right).press(Key::Down).rows(), ["ghi│", "lmn█", "─━━"]);
}

#[test]
fn the_wheel_scrolls_a_viewer() {
    let mut game = viewer();
    game.press(Key::Right).press(Key::Down).scroll((1, 1), -1);
    assert_eq!(game.rows()[0], "bcd█");
}

#[test]
fn a_drawing_receives_the_cell_where_the_button_is_down() {
    let mut game = form((4, 1), Surface::new((4, 1)), |ui, sketch| {
        ui.drawing("Pad", (4, 1), |canvas, pen| {
            if let Some(at) = pen {
                sketch.put(at, '#', Color::RED);
            }
            canvas.copy_from(sketch, sketch.area(), (0, 0));
        })
    });
    game.hover((1, 0)).drag((0, 0), (2, 0));
    assert_eq!(game.rows(), ["# #"]);
}
