use runegrid::input::{TouchEvent, TouchPhase};
use runegrid::prelude::*;

use crate::support::{assert_hides, assert_shows, cell_at, form, press_all, value};

const PACK: [&str; 3] = ["Sword", "Apple", "Curse"];
const SWORD: (i32, i32) = (3, 0);
const APPLE: (i32, i32) = (3, 1);
const CURSE: (i32, i32) = (3, 2);
const HAND: (i32, i32) = (14, 0);
const SIGN: (i32, i32) = (21, 0);
const FLOOR: (i32, i32) = (5, 8);

/// An item, by its row in the pack.
struct Item(usize);

#[derive(Default)]
struct Inventory {
    selected: Option<usize>,
    is_chest_open: bool,
    /// What has happened.
    log: Vec<String>,
}

/// A pack whose curse cannot be moved, a hand that takes only the sword, and a button that is no target.
fn show(ui: &mut Ui, inventory: &mut Inventory) {
    let Inventory { selected, is_chest_open, log } = inventory;
    ui.row(|ui| {
        let pack = ui.plain().width(10).height(4).list("Pack", selected, &PACK);
        ui.drag_rows(pack, |row| if row == 2 { None } else { Some((format!("<{}>", PACK[row]), Item(row))) });
        if let Some(dropped) = ui.drop_target(pack, |_: &Item| true) {
            log.push(format!("{} to row {:?}", PACK[dropped.value.0], dropped.row));
        }

        let hand = ui.button("Hand");
        ui.drag_source(hand, "<Ring>", "ring");
        if hand.clicked() {
            log.push("click".to_owned());
        }
        if let Some(dropped) = ui.drop_target(hand, |item: &Item| item.0 == 0) {
            log.push(format!("{} to hand at {}", PACK[dropped.value.0], dropped.at.x));
        }
        ui.button("Sign");
    });
    Window::new("Chest").open(is_chest_open).at((20, 4)).show(ui, |ui| {
        ui.button("Lid");
        if let Some(dropped) = ui.drop_target(ui.container(), |_: &Item| true) {
            log.push(format!("{} to chest", PACK[dropped.value.0]));
        }
    });
    if let Some(dropped) = ui.dropped_on_nothing::<Item>() {
        log.push(format!("{} to {},{}", PACK[dropped.value.0], dropped.at.x, dropped.at.y));
    }
}

fn inventory() -> Harness {
    form((40, 10), Inventory::default(), show)
}

fn with_chest() -> Harness {
    form((40, 10), Inventory { is_chest_open: true, ..Inventory::default() }, show)
}

fn log(game: &mut Harness) -> String {
    value::<Inventory>(game).log.join("; ")
}

/// The inventory, with the button still down after a drag.
fn holding(from: (i32, i32), to: (i32, i32)) -> Harness {
    let mut game = inventory();
    game.send([Event::mouse(MouseAction::Press(MouseButton::Left), from)]).hover(to);
    game
}

fn let_go(game: &mut Harness, at: (i32, i32)) -> &mut Harness {
    game.send([Event::mouse(MouseAction::Release(MouseButton::Left), at)])
}

#[test]
fn a_row_is_dropped_on_a_control_that_accepts_it() {
    assert_eq!(log(inventory().drag(SWORD, HAND)), "Sword to hand at 3");
}

#[test]
fn a_drop_on_a_control_that_refuses_it_does_nothing() {
    assert_eq!(log(inventory().drag(APPLE, HAND)), "");
}

#[test]
fn a_drop_on_a_control_that_is_no_target_does_nothing() {
    assert_eq!(log(inventory().drag(APPLE, SIGN)), "");
}

#[test]
fn a_value_of_another_type_is_dropped_nowhere() {
    assert_eq!(log(inventory().drag(HAND, APPLE).drag(HAND, FLOOR)), "");
}

#[test]
fn a_drop_on_nothing_gives_the_cell() {
    assert_eq!(log(inventory().drag(APPLE, FLOOR)), "Apple to 5,8");
}

#[test]
fn a_drop_outside_the_screen_does_nothing() {
    assert_eq!(log(inventory().drag(APPLE, (-3, 8))), "");
}

#[test]
fn a_drop_on_a_list_gives_the_row() {
    let mut game = inventory();
    game.drag(SWORD, APPLE).drag(APPLE, (3, 3));
    assert_eq!(log(&mut game), "Sword to row Some(1); Apple to row None");
}

#[test]
fn a_row_that_gives_nothing_stays() {
    assert_eq!(log(inventory().drag(CURSE, FLOOR)), "");
}

#[test]
fn a_window_gets_a_drop_on_one_of_its_controls() {
    let mut game = with_chest();
    let lid = game.find("Lid").unwrap();
    assert_eq!(log(game.drag(APPLE, lid)), "Apple to chest");
}

#[test]
fn a_drag_that_comes_in_one_tick_with_no_move_still_drops() {
    let press = Event::mouse(MouseAction::Press(MouseButton::Left), SWORD);
    let release = Event::mouse(MouseAction::Release(MouseButton::Left), HAND);
    assert_eq!(log(inventory().send([press, release])), "Sword to hand at 3");
}

#[test]
fn a_finger_drags_as_the_mouse_does() {
    let mut game = inventory();
    for (phase, at) in [(TouchPhase::Start, SWORD), (TouchPhase::Move, HAND), (TouchPhase::End, HAND)] {
        game.send([Event::Touch(TouchEvent { finger: 1, phase, position: at.into(), pixel: None })]);
    }
    assert_eq!(log(&mut game), "Sword to hand at 3");
}

#[test]
fn the_thing_follows_the_pointer() {
    assert_eq!(holding(APPLE, (5, 6)).rows()[7], "       <Apple>");
}

#[test]
fn the_thing_goes_when_it_is_dropped() {
    assert_hides(let_go(&mut holding(APPLE, SIGN), SIGN), "<Apple>");
}

#[test]
fn only_a_target_that_accepts_the_thing_lights_up() {
    let at_rest = cell_at(&inventory(), HAND);
    assert_eq!(cell_at(&holding(APPLE, FLOOR), HAND), at_rest);
    assert_ne!(cell_at(&holding(SWORD, FLOOR), HAND), at_rest);
}

#[test]
fn a_target_lights_up_more_under_the_pointer() {
    assert_ne!(cell_at(&holding(SWORD, HAND), HAND), cell_at(&holding(SWORD, FLOOR), HAND));
}

#[test]
fn escape_cancels_a_drag() {
    assert_eq!(log(let_go(holding(SWORD, HAND).press(Key::Escape), HAND)), "");
}

#[test]
fn a_lost_focus_cancels_a_drag() {
    assert_eq!(log(let_go(holding(SWORD, HAND).send([Event::Focus(false)]), HAND)), "");
}

#[test]
fn a_plain_click_on_a_source_still_clicks() {
    assert_eq!(log(inventory().click(HAND)), "click");
}

#[test]
fn a_click_that_slips_within_its_source_still_clicks() {
    assert_eq!(log(inventory().drag(HAND, (17, 0))), "click");
}

#[test]
fn space_picks_a_row_up_and_enter_drops_it_on_the_focus() {
    let mut game = inventory();
    press_all(&mut game, &[Key::Down, Key::Space, Key::Tab]);
    assert_shows(&game, "<Sword>");
    assert_eq!(log(game.press(Key::Enter)), "Sword to hand at 4");
}

#[test]
fn the_keys_move_a_row_within_its_list() {
    let mut game = inventory();
    press_all(&mut game, &[Key::Down, Key::Space, Key::Down, Key::Space]);
    assert_eq!(log(&mut game), "Sword to row Some(1)");
}

#[test]
fn the_keys_carry_a_thing_into_a_window() {
    let mut game = with_chest();
    game.click(APPLE).press(Key::Space).press_with(Modifiers::SHIFT, Key::Tab).press(Key::Space);
    assert_eq!(log(&mut game), "Apple to chest");
}

#[test]
fn space_twice_on_a_source_presses_it() {
    assert_eq!(log(inventory().focus("Hand").press(Key::Space).press(Key::Space)), "click");
}

#[test]
fn a_list_scrolls_while_a_thing_rests_on_its_last_row() {
    let mut game = form((20, 3), None, |ui, selected| {
        let list = List::new("", 9, selected).show_text(ui.plain(), |row| format!("Row {row}"));
        ui.drag_rows(list, |row| Some(("", row)));
    });
    game.send([Event::mouse(MouseAction::Press(MouseButton::Left), (2, 0))]).hover((9, 2));
    assert_eq!(game.advance(120).screen().read((1, 0, 5, 1)), "Row 6");
}

#[test]
fn a_sorted_table_gives_the_index_in_the_data() {
    let mut game = form((20, 6), None, |ui, dropped_row: &mut Option<usize>| {
        let names = Column::new("Name", |row| PACK[row]).sorted_by(|row| PACK[row]);
        let table = Table::new("", PACK.len(), &mut None).column(names).show(ui.plain().height(4));
        ui.drag_rows(table, |row| Some((PACK[row], row)));
        if let Some(dropped) = ui.dropped_on_nothing() {
            *dropped_row = Some(dropped.value);
        }
    });
    game.click_on("Name").drag((2, 1), (2, 5));
    assert_eq!(*value::<Option<usize>>(&mut game), Some(1));
}
