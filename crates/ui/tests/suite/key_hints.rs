use runegrid::prelude::*;
use runegrid::ui::KeyHints;

use crate::support::gui;

const KEYS: [(&str, &str); 3] = [("←→", "run"), ("Space", "jump"), ("Q", "quit")];

fn drawn(hints: KeyHints, canvas_width: i32, max_width: i32) -> Vec<String> {
    let mut canvas = Surface::new((canvas_width, 2));
    hints.draw(&mut canvas, (1, 0), max_width);
    canvas.text_rows()
}

fn foreground(canvas: &Surface, x: i32) -> Option<Color> {
    canvas.get((x, 0)).map(|cell| cell.foreground)
}

#[test]
fn the_width_is_that_of_all_the_hints() {
    assert_eq!(KeyHints::new(&KEYS).width(), 26);
    assert_eq!(KeyHints::new(&[("勇", "者")]).width(), 5);
    assert_eq!(KeyHints::new(&[]).width(), 0);
}

#[test]
fn a_hint_that_does_not_fit_is_left_out_whole() {
    let cases = [
        (i32::MAX, " ←→ run  Space jump  Q quit"),
        (26, " ←→ run  Space jump  Q quit"),
        (25, " ←→ run  Space jump"),
        (17, " ←→ run  Q quit"),
        (5, ""),
        (-1, ""),
    ];
    for (max_width, row) in cases {
        assert_eq!(drawn(KeyHints::new(&KEYS), 40, max_width)[0], row, "in {max_width} columns");
    }
}

#[test]
fn no_hint_is_cut_by_the_right_edge_of_the_canvas() {
    assert_eq!(drawn(KeyHints::new(&KEYS), 26, 99)[0], " ←→ run  Space jump");
}

#[test]
fn drawing_gives_the_position_after_the_last_hint() {
    let mut canvas = Surface::new((40, 1));
    assert_eq!(KeyHints::new(&KEYS).draw(&mut canvas, (1, 0), 20), Point::new(19, 0));
    assert_eq!(KeyHints::new(&KEYS).draw(&mut canvas, (1, 0), 2), Point::new(1, 0));
}

#[test]
fn text_is_literal_and_stays_on_its_row() {
    let hints = KeyHints::new(&[("[c:b]", "one\ntwo")]);
    assert_eq!(drawn(hints, 40, 40), [" [c:b] one", ""]);
}

#[test]
fn each_half_has_its_style() {
    let mut canvas = Surface::new((40, 1));
    KeyHints::new(&KEYS).key_style(Color::GOLD).meaning_style(Color::GRAY).draw(&mut canvas, (0, 0), 40);
    assert_eq!(foreground(&canvas, 0), Some(Color::GOLD));
    assert_eq!(foreground(&canvas, 3), Some(Color::GRAY));
}

#[test]
fn in_a_gui_a_half_with_no_style_has_the_colour_of_the_theme() {
    let game = gui((40, 1), |ui| KeyHints::new(&KEYS).key_style(Color::GOLD).show(ui));
    assert_eq!(foreground(game.screen(), 0), Some(Color::GOLD));
    assert_eq!(foreground(game.screen(), 3), Theme::night().muted.foreground);
}

#[test]
fn in_a_narrow_panel_hints_are_left_out_and_nothing_scrolls() {
    let game = gui((23, 3), |ui| ui.panel("", |ui| ui.key_hints(&KEYS)));
    assert_eq!(
        game.rows(),
        ["╭─────────────────────╮", "│ ←→ run  Space jump  │", "╰─────────────────────╯"]
    );
}
