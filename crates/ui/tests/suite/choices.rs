use runegrid::prelude::*;

use crate::support::{form, press_all};

const ALL_OFF: [&str; 4] = ["[ ] Hints", "Music  ██   off", "Job    (•) Witch", "       ( ) Thief"];
const ALL_ON: [&str; 4] = ["[x] Hints", "Music    ██ on", "Job    ( ) Witch", "       (•) Thief"];

#[derive(Default)]
struct Settings {
    has_hints: bool,
    has_music: bool,
    job: usize,
}

fn settings(initial: Settings) -> Harness {
    form((20, 4), initial, |ui, settings| {
        ui.gap(0).column(|ui| {
            ui.check_box("Hints", &mut settings.has_hints);
            ui.toggle("Music", &mut settings.has_music);
            ui.radio_group("Job", &mut settings.job, &["Witch", "Thief"]);
        });
    })
}

#[test]
fn a_check_box_a_toggle_and_a_radio_group_show_their_values() {
    assert_eq!(settings(Settings::default()).rows(), ALL_OFF);
}

#[test]
fn keys_change_a_check_box_a_toggle_and_a_radio_group() {
    let mut game = settings(Settings::default());
    press_all(&mut game, &[Key::Space, Key::Down, Key::Enter, Key::Down, Key::Down]);
    assert_eq!(game.rows(), ALL_ON);
}

#[test]
fn clicks_change_a_check_box_a_toggle_and_a_radio_group() {
    let mut game = settings(Settings { has_hints: true, has_music: true, job: 1 });
    game.click_on("Hints").click_on("Music").click_on("Witch");
    assert_eq!(game.rows(), ALL_OFF);
}

fn combo_box_in_row(y: i32) -> Harness {
    form((14, 5), 0, move |ui, land| ui.at((0, y)).combo_box("", land, &["Cave", "Marsh"]))
}

#[test]
fn a_combo_box_opens_its_list_below() {
    let mut game = combo_box_in_row(0);
    game.press(Key::Enter).press(Key::Down);
    assert_eq!(game.rows(), [" Cave     ▼", "╭──────────╮", "│ Cave     │", "│›Marsh    │", "╰──────────╯"]);
}

#[test]
fn a_combo_box_with_no_room_below_opens_its_list_above() {
    let mut game = combo_box_in_row(4);
    assert_eq!(game.press(Key::Enter).rows()[1], "│›Cave     │");
}

#[test]
fn escape_closes_a_combo_box_with_its_choice_as_it_was() {
    let mut game = combo_box_in_row(0);
    press_all(&mut game, &[Key::Enter, Key::Down, Key::Escape]);
    assert_eq!(game.rows(), ["›Cave     ▼‹", "", "", "", ""]);
}

#[test]
fn keys_choose_from_a_combo_box() {
    let mut game = combo_box_in_row(0);
    press_all(&mut game, &[Key::Space, Key::Down, Key::Enter]);
    assert_eq!(game.rows()[..2], ["›Marsh    ▼‹", ""]);
}

#[test]
fn clicks_choose_from_a_combo_box() {
    let mut game = combo_box_in_row(0);
    game.click((2, 0)).click_on("Marsh");
    assert_eq!(game.rows()[..2], ["›Marsh    ▼‹", ""]);
}

#[test]
fn a_click_outside_closes_a_combo_box() {
    let mut game = combo_box_in_row(0);
    assert_eq!(game.click((2, 0)).rows()[1], "╭──────────╮");
    assert_eq!(game.click((13, 0)).rows()[1], "");
}
