use runegrid::input::Chord;
use runegrid::prelude::*;
use runegrid::ui::KeyHints;

use crate::support::{cell_at, form, gui, value};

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
    assert_eq!(KeyHints::new(&KEYS[..0]).width(), 0);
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

/// What a click on each column of a hint presses, with `·` for nothing.
fn chords_along(label: &str) -> String {
    let hint = [(label, "m")];
    let hints = KeyHints::new(&hint);
    let name = |x| hints.chord_at((0, 0), 40, (x, 0)).as_ref().map_or("·".to_owned(), Chord::to_string);
    (0..hints.width()).map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_label_of_one_key_is_that_key_all_along_its_hint() {
    assert_eq!(chords_along("Esc"), "Esc Esc Esc Esc Esc");
    assert_eq!(chords_along("F5"), "F5 F5 F5 F5");
    assert_eq!(chords_along("Q"), "Q Q Q");
    assert_eq!(chords_along("/"), "/ / /");
    assert_eq!(chords_along("^S"), "Ctrl+S Ctrl+S Ctrl+S Ctrl+S");
    assert_eq!(chords_along("Z/Pad A"), "Z Z Z Z Z Z Z Z Z");
}

#[test]
fn a_label_of_several_keys_gives_the_one_that_is_clicked() {
    assert_eq!(chords_along("↑↓"), "↑ ↓ · ·");
    assert_eq!(chords_along("WASD"), "W A S D · ·");
    assert_eq!(chords_along("+/-"), "+ · - · ·");
    assert_eq!(chords_along("+-"), "+ - · ·");
    assert_eq!(chords_along("1-9"), "1 · 9 · ·");
    assert_eq!(chords_along("[ ]"), "[ · ] · ·");
    assert_eq!(chords_along("F2/Esc"), "F2 F2 · Esc Esc Esc · ·");
    assert_eq!(chords_along("Alt+←→"), "· · · · Alt+← Alt+→ · ·");
}

#[test]
fn a_label_that_names_no_key_gives_none() {
    for label in ["Drag", "Arrows", "ARROWS", "Alt+Arrows", "Pad A", "R stick ↑", "LMB", ""] {
        assert_eq!(chords_along(label).replace(['·', ' '], ""), "", "{label}");
    }
}

#[test]
fn a_hint_that_is_left_out_has_no_cell() {
    assert_eq!(KeyHints::new(&KEYS).chord_at((1, 3), 17, (9, 3)), Some('q'.into()));
    assert_eq!(KeyHints::new(&KEYS).chord_at((1, 3), 17, (9, 2)), None);
}

/// A scene with a status line, which prints the last key that the game got.
struct Status;

impl Scene for Status {
    fn update(&mut self, cx: &mut Context) {
        for event in cx.input.events() {
            if let Event::Key(key) = event {
                cx.screen.print((0, 0), key.key.to_string(), Color::WHITE);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
        let keys = KEYS.map(|(key, meaning)| (key.to_owned(), meaning));
        KeyHints::new(&keys).show_at(ui, (1, 1), i32::MAX);
    }
}

#[test]
fn a_status_line_leaves_out_what_would_cross_the_edge_of_the_screen() {
    assert_eq!(Harness::with_size(Status, (26, 2)).rows(), ["", " ←→ run  Space jump"]);
}

#[test]
fn a_click_on_a_meaning_gives_the_game_the_key() {
    assert_eq!(Harness::new(Status).click_on("jump").advance(1).rows()[0], "Space");
}

#[test]
fn a_press_that_ends_on_another_hint_gives_no_key() {
    assert_eq!(Harness::new(Status).drag((10, 1), (23, 1)).advance(1).rows()[0], "");
}

#[test]
fn only_the_key_under_the_mouse_lights_up() {
    let mut game = Harness::new(Status);
    game.hover((2, 1));
    let lit = Theme::night().button.mouse_over.background;
    let is_lit = [1, 2, 4].map(|x| Some(cell_at(&game, (x, 1)).background) == lit);
    assert_eq!(is_lit, [false, true, false]);
}

#[test]
fn a_clicked_key_goes_to_the_control_that_had_the_focus() {
    let mut game = form((40, 12), false, |ui, is_sent| {
        ui.button("Other");
        ui.key_hints(&[("Enter", "send")]);
        Window::new("Chat").show(ui, |ui| {
            if ui.text_box("Say", &mut String::new()).submitted() {
                *is_sent = true;
            }
        });
    });
    game.click_on("send").advance(1);
    assert!(*value::<bool>(&mut game));
}
