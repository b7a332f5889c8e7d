//! Each control, worked with only a pad's directions, South, East and bumpers.

use std::path::PathBuf;

use runegrid::input::Pad::{self, Down, East, Left, LeftBumper, Right, RightBumper, South, Up};
use runegrid::prelude::*;

use crate::support::{assert_hides, assert_shows, form, gui, value};

fn play<'a>(game: &'a mut Harness, controls: &[Pad]) -> &'a mut Harness {
    for &control in controls {
        game.press(control);
    }
    game
}

/// What `initial` becomes when `controls` are pressed on what `body` adds.
fn after<T: Clone + 'static, R: 'static>(initial: T, body: fn(&mut Ui, &mut T) -> R, controls: &[Pad]) -> T {
    let mut game = form((50, 16), initial, body);
    value::<T>(play(&mut game, controls)).clone()
}

#[test]
fn a_pad_ticks_a_check_box() {
    assert!(after(false, |ui, flag| ui.check_box("On", flag), &[South]));
}

#[test]
fn a_pad_chooses_in_a_radio_group() {
    assert_eq!(after(0, |ui, index| ui.radio_group("", index, &["A", "B"]), &[Down]), 1);
}

#[test]
fn a_pad_chooses_in_a_combo_box() {
    assert_eq!(after(0, |ui, index| ui.combo_box("", index, &["A", "B"]), &[South, Down, South]), 1);
}

#[test]
fn a_pad_moves_a_slider() {
    assert_eq!(after(5, |ui, number| ui.slider("", number, 0..=9), &[Right, Right]), 7);
}

#[test]
fn a_pad_turns_tabs() {
    assert_eq!(after(0, |ui, tab| ui.tabs(tab, &["A", "B"], |ui, _| ui.button("X")), &[Right]), 1);
}

#[test]
fn a_pad_picks_a_glyph() {
    let body = |ui: &mut Ui, glyph: &mut Glyph| ui.glyph_button("", glyph, &['a'.into(), 'b'.into()]);
    assert_eq!(after('a'.into(), body, &[South, Right, South]), 'b'.into());
}

#[test]
fn a_pad_picks_a_hue() {
    let color = after(Color::RED, |ui, color| ui.color_button("", color), &[South, RightBumper, Right, East]);
    assert_eq!(color, Color::rgb(255, 21, 0));
}

#[test]
fn a_pad_goes_into_a_folder_and_out_again() {
    let body = |ui: &mut Ui, path: &mut Option<PathBuf>| {
        FilePicker::new("", &Embedded::new().with("maps/cave", b"").with("title", b""), path).show(ui)
    };
    assert_eq!(after(None, body, &[South, South, Down]), Some("title".into()));
}

#[test]
fn a_pad_works_a_menu() {
    let body = |ui: &mut Ui, is_chosen: &mut bool| {
        ui.menu_bar(|ui| {
            ui.menu("Game", |ui| ui.menu_item("New"));
            ui.menu("Help", |ui| *is_chosen |= ui.menu_item("About").clicked());
        });
    };
    assert!(after(false, body, &[South, Right, South]));
}

#[test]
fn the_bumpers_leave_a_control_that_takes_every_arrow() {
    let mut game = form((30, 12), String::new(), |ui, text| {
        TextBox::new("Story", text).multiline().show(ui);
        ui.button("Next");
    });
    assert_eq!(game.press(RightBumper).focused().as_deref(), Some("Next"));
    assert_eq!(game.press(LeftBumper).focused().as_deref(), Some("Story"));
}

#[test]
fn south_opens_a_keyboard_beneath_a_text_box() {
    let mut game = form((32, 8), String::new(), |ui, text| ui.text_box("", text));
    let expected = [
        "╭──────────────────────────────╮",
        "│ a  b  c  d  e  f  g  h  i  j │",
        "│ k  l  m  n  o  p  q  r  s  t │",
        "│ u  v  w  x  y  z  .  ,  -  ' │",
        "│ 1  2  3  4  5  6  7  8  9  0 │",
        "│ Shift  Space   Erase   Done  │",
        "╰──────────────────────────────╯",
    ];
    assert_eq!(game.press(South).rows()[1..], expected);
}

#[test]
fn a_pad_types_capitals_and_erases() {
    let shift = [Up, South, Down];
    let erase = [Up, Right, Right, South];
    let controls = [&[South, South][..], &shift, &[Right, South, South], &erase].concat();
    assert_eq!(after(String::new(), |ui, text| ui.text_box("", text), &controls), "aB");
}

#[test]
fn done_on_the_keyboard_answers_a_dialog() {
    let body = |ui: &mut Ui, answer: &mut Option<String>| {
        if answer.is_none() {
            *answer = ui.ask("Name", "Who goes there?", &mut true);
        }
    };
    assert_eq!(after(None, body, &[South, South, Up, Left, South]).as_deref(), Some("a"));
}

#[test]
fn a_pad_types_over_a_number() {
    let controls = [South, South, Right, South, Up, Right, South];
    assert_eq!(after(500, |ui, number| ui.number_box("", number, 0..=999), &controls), 12);
}

#[test]
fn enter_on_a_keyboard_opens_no_keyboard() {
    let mut game = form((32, 8), String::new(), |ui, text| ui.text_box("", text));
    assert_hides(game.press(Down).press(Key::Enter), "Erase");
}

#[test]
fn a_masked_box_opens_no_keyboard() {
    let mut game = form((32, 8), String::new(), |ui, text| TextBox::new("", text).mask('*').show(ui));
    assert_hides(game.press(South), "Erase");
}

#[test]
fn a_pad_sorts_a_table_from_its_titles() {
    let mut game = form((12, 3), None, |ui, selected| {
        let names = ["Wolf", "Bat"];
        let column = Column::new("Name", |row| names[row]).sorted_by(|row| names[row]);
        Table::new("", 2, selected).column(column).show(ui.plain());
    });
    assert_eq!(play(&mut game, &[Down, Up, South]).rows(), [" Name ▲", " Bat", "›Wolf"]);
}

#[test]
fn a_pad_scrolls_back_through_the_long_text_of_a_dialog() {
    let lines: Vec<String> = (1..=20).map(|line| format!("Line {line}.")).collect();
    let mut game = gui((30, 8), move |ui| ui.message("Terms", lines.join("\n"), &mut true));
    assert_hides(&game, "Line 1.");
    assert_shows(play(&mut game, &[Up; 20]), "Line 1.");
    assert_shows(play(&mut game, &[Down; 20]), "OK");
}

#[test]
fn a_tooltip_shows_where_a_pad_rests_the_focus() {
    let mut game = gui((20, 5), |ui| {
        ui.button("First");
        ui.tooltip("Help").button("Second");
    });
    assert_hides(game.press(Down), "Help");
    assert_shows(game.advance(40), "Help");
}

#[test]
fn south_picks_a_thing_up_and_drops_it() {
    let body = |ui: &mut Ui, gold: &mut u32| {
        let purse = ui.button("Purse");
        ui.drag_source(purse, "Coins", 5_u32);
        let bank = ui.label("Bank");
        if let Some(dropped) = ui.drop_target(bank, |_: &u32| true) {
            *gold += dropped.value;
        }
    };
    assert_eq!(after(0, body, &[South, Down, South]), 5);
}
