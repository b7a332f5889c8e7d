use std::fs;
use std::path::PathBuf;

use runegrid::prelude::*;
use tempfile::TempDir;

use crate::support::{assert_shows, double_click, form, press_all, value};

/// A colour button with its picker open. Keys have changed its half-transparent red to a hue of 50 and a value of 95.
fn color_picker_at_yellow() -> Harness {
    let mut game = form((40, 12), Color::RED.with_alpha(128), |ui, color| ui.color_button("Ink", color));
    press_all(&mut game, &[Key::Enter, Key::Down, Key::Tab, Key::PageUp]);
    game
}

fn drag_to_white(game: &mut Harness) {
    game.drag((9, 3), (0, 0));
}

fn type_teal(game: &mut Harness) {
    game.focus("Hex").press_with(Modifiers::CONTROL, 'a').type_text("teal\n");
}

#[test]
fn keys_choose_a_colour_and_keep_its_alpha() {
    assert_eq!(color_picker_at_yellow().rows()[0], "Ink   ██ #f2ca0080");
}

#[test]
fn a_drag_chooses_a_shade() {
    let mut game = color_picker_at_yellow();
    drag_to_white(&mut game);
    assert_eq!(game.rows()[0], "Ink   ██ #ffffff80");
}

#[test]
fn white_keeps_the_hue() {
    let mut game = color_picker_at_yellow();
    drag_to_white(&mut game);
    assert_shows(&game, " 50 │");
}

#[test]
fn a_colour_is_chosen_by_its_name() {
    let mut game = color_picker_at_yellow();
    type_teal(&mut game);
    game.press(Key::Escape);
    assert_eq!(*value::<Color>(&mut game), Color::TEAL);
}

#[test]
fn enter_turns_the_name_of_a_colour_into_its_hex_code() {
    let mut game = color_picker_at_yellow();
    type_teal(&mut game);
    assert_shows(&game, "›#008080");
}

fn glyph_picker() -> Harness {
    let choices: Vec<_> = "ab勇def".chars().map(Glyph::from).collect();
    form((8, 2), Glyph::from('a'), move |ui, glyph| ui.plain().glyph_picker("G", glyph, &choices))
}

#[test]
fn narrow_and_wide_glyphs_line_up_in_a_grid() {
    assert_eq!(glyph_picker().rows(), [" a b 勇", " d e f"]);
}

#[test]
fn the_arrows_choose_a_glyph() {
    assert_eq!(*value::<Glyph>(glyph_picker().press(Key::Right).press(Key::Down)), Glyph::from('e'));
}

#[test]
fn a_click_chooses_a_glyph() {
    assert_eq!(*value::<Glyph>(glyph_picker().click((6, 0))), Glyph::from('勇'));
}

#[test]
fn a_glyph_button_closes_its_picker_on_the_glyph_that_is_clicked() {
    let mut game = form((40, 12), Glyph::from('a'), |ui, glyph| ui.glyph_button("G", glyph, &[]));
    game.click_on("G").click_on("@");
    assert_eq!(game.rows()[..2], ["G  › @ ‹", ""]);
}

#[derive(Debug, PartialEq)]
struct Choice {
    path: Option<PathBuf>,
    is_submitted: bool,
}

const ROOT_LISTING: [&str; 3] = [" deep/", " b.TMX", " /"];

fn folder_of_maps() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("maps/deep")).unwrap();
    for name in ["secret.tmx", "maps/b.TMX", "maps/a.png", "maps/.c.tmx", "maps/deep/d.tmx"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    folder
}

/// A picker of `.tmx` files, whose root is `maps`.
fn file_picker(folder: &TempDir, start: Option<&str>) -> Harness {
    let assets = Folder::new(folder.path());
    let choice = Choice { path: start.map(PathBuf::from), is_submitted: false };
    form((12, 3), choice, move |ui, choice| {
        let picker = FilePicker::new("F", &assets, &mut choice.path).root("maps").extensions(&["tmx"]);
        if picker.show(ui.plain()).submitted() {
            choice.is_submitted = true;
        }
    })
}

#[test]
fn a_file_picker_leaves_out_other_extensions_and_hidden_files() {
    let folder = folder_of_maps();
    assert_eq!(file_picker(&folder, None).rows(), ROOT_LISTING);
}

#[test]
fn a_file_picker_does_not_start_outside_its_root() {
    let folder = folder_of_maps();
    assert_eq!(file_picker(&folder, Some("maps/../secret.tmx")).rows(), ROOT_LISTING);
}

#[test]
fn backspace_does_not_leave_the_root() {
    let folder = folder_of_maps();
    assert_eq!(file_picker(&folder, None).press(Key::Backspace).rows(), ROOT_LISTING);
}

#[test]
fn backspace_at_the_root_reaches_the_game() {
    let folder = folder_of_maps();
    let backspace = Event::key(Key::Backspace, KeyState::Press);
    let mut game = file_picker(&folder, None);
    game.send([backspace.clone()]);
    assert_eq!(game.context().input.events(), [backspace]);
}

#[test]
fn enter_opens_a_folder() {
    let folder = folder_of_maps();
    assert_eq!(file_picker(&folder, None).press(Key::Enter).rows(), ["›../", " d.tmx", " /deep"]);
}

#[test]
fn selecting_a_file_sets_the_path_without_submitting() {
    let folder = folder_of_maps();
    let mut game = file_picker(&folder, None);
    game.press(Key::Enter).press(Key::Down);
    assert_eq!(
        *value::<Choice>(&mut game),
        Choice { path: Some("maps/deep/d.tmx".into()), is_submitted: false }
    );
}

#[test]
fn going_up_selects_the_folder_that_was_left() {
    let folder = folder_of_maps();
    let mut game = file_picker(&folder, Some("maps/deep/d.tmx"));
    double_click(&mut game, (1, 0));
    assert_eq!(game.rows(), ["›deep/", " b.TMX", " /"]);
}

#[test]
fn a_double_click_submits_a_file() {
    let folder = folder_of_maps();
    let mut game = file_picker(&folder, None);
    game.click_on("b.TMX").click_on("b.TMX");
    assert_eq!(*value::<Choice>(&mut game), Choice { path: Some("maps/b.TMX".into()), is_submitted: true });
}
