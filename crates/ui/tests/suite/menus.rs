use runegrid::prelude::*;

use crate::support::{assert_hides, assert_shows, form, press_all, value};

const FILE_TITLE: (i32, i32) = (2, 0);
const NEW_ROW: (i32, i32) = (3, 2);
const LOAD_ROW: (i32, i32) = (3, 3);

fn item(ui: &mut Ui, label: &'static str, chosen: &mut &str) {
    if ui.menu_item(label).clicked() {
        *chosen = label;
    }
}

/// Two menus, of which the first has a submenu. The value is the label of the item that was last chosen.
fn menu_bar() -> Harness {
    form((24, 7), "", |ui, chosen| {
        ui.menu_bar(|ui| {
            ui.menu("File", |ui| {
                item(ui, "New", chosen);
                ui.menu("Load", |ui| item(ui, "Dawn", chosen));
            });
            ui.menu("Help", |ui| item(ui, "About", chosen));
        });
    })
}

fn chosen(game: &mut Harness) -> &'static str {
    value::<&str>(game)
}

fn submenu_opened_by_keys() -> Harness {
    let mut game = menu_bar();
    press_all(&mut game, &[Key::Down, Key::Down, Key::Right]);
    game
}

#[test]
fn down_opens_a_menu_and_right_a_submenu() {
    assert_eq!(
        submenu_opened_by_keys().rows()[..5],
        [" File  Help", "╭─────────╮", "│ New     ╭──────╮", "│ Load  ► │›Dawn │", "╰─────────╰──────╯"]
    );
}

#[test]
fn left_closes_a_submenu() {
    assert_eq!(submenu_opened_by_keys().press(Key::Left).rows()[3], "│›Load  ► │");
}

#[test]
fn right_on_an_item_opens_the_next_menu() {
    assert_eq!(menu_bar().press(Key::Down).press(Key::Right).rows()[2], "      │›About │");
}

#[test]
fn escape_closes_a_menu_and_leaves_the_focus_on_its_title() {
    let mut game = menu_bar();
    press_all(&mut game, &[Key::Down, Key::Right, Key::Escape]);
    assert_eq!(game.rows()[..2], [" File ›Help", ""]);
}

#[test]
fn enter_opens_a_menu_and_chooses_an_item() {
    assert_eq!(chosen(menu_bar().press(Key::Enter).press(Key::Enter)), "New");
}

#[test]
fn while_a_menu_is_open_the_mouse_opens_another_in_its_place() {
    let mut game = menu_bar();
    game.click_on("Help").hover(FILE_TITLE);
    assert_shows(&game, "New");
    assert_hides(&game, "About");
}

#[test]
fn a_submenu_is_open_while_the_mouse_is_on_its_row() {
    let mut game = menu_bar();
    game.click_on("File");
    assert_shows(game.hover(LOAD_ROW), "Dawn");
    assert_hides(game.hover(NEW_ROW), "Dawn");
}

#[test]
fn the_focus_follows_the_mouse_in_a_menu() {
    assert_shows(menu_bar().click_on("File").hover(LOAD_ROW).hover(NEW_ROW), "›New");
}

#[test]
fn a_second_click_on_a_title_closes_its_menu() {
    let mut game = menu_bar();
    assert_shows(game.click(FILE_TITLE), "New");
    assert_hides(game.click(FILE_TITLE), "New");
}

#[test]
fn clicks_choose_an_item_of_a_submenu() {
    assert_eq!(chosen(menu_bar().click_on("File").click_on("Load").click_on("Dawn")), "Dawn");
}

#[test]
fn choosing_an_item_closes_all_menus() {
    assert_eq!(submenu_opened_by_keys().press(Key::Enter).rows()[..2], ["›File  Help", ""]);
}
