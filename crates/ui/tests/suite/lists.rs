use runegrid::prelude::*;

use crate::support::{double_click, form, value};

struct Inventory {
    items: Vec<&'static str>,
    selected: Option<usize>,
    submissions: u32,
}

/// A list of three items, of which two show.
fn list() -> Harness {
    let inventory = Inventory { items: vec!["a", "b", "c"], selected: None, submissions: 0 };
    form((10, 4), inventory, |ui, inventory| {
        if ui.list("L", &mut inventory.selected, &inventory.items).submitted() {
            inventory.submissions += 1;
        }
    })
}

fn inventory(game: &mut Harness) -> &mut Inventory {
    value(game)
}

#[test]
fn a_list_scrolls_to_its_selection() {
    assert_eq!(list().press(Key::End).rows(), ["╭ L ─────╮", "│ b     ││", "│›c     █│", "╰────────╯"]);
}

#[test]
fn a_click_selects_the_row_that_the_wheel_has_brought_under_the_mouse() {
    let mut game = list();
    game.press(Key::End).scroll((2, 1), -1).click((2, 1));
    assert_eq!(game.rows()[1], "│›a     █│");
}

#[test]
fn enter_submits_a_row() {
    let mut game = list();
    game.press(Key::End).press(Key::Enter);
    assert_eq!(inventory(&mut game).submissions, 1);
}

#[test]
fn a_double_click_submits_a_row_once() {
    let mut game = list();
    double_click(&mut game, (2, 1));
    assert_eq!(inventory(&mut game).submissions, 1);
}

#[test]
fn a_list_that_shrinks_under_its_selection_selects_its_last_row() {
    let mut game = list();
    game.press(Key::End);
    inventory(&mut game).items.truncate(2);
    assert_eq!(game.advance(1).rows()[1..3], ["│ a      │", "│›b      │"]);
}

fn emptied_list() -> Harness {
    let mut game = list();
    game.press(Key::End);
    inventory(&mut game).items.clear();
    game.advance(1);
    game
}

#[test]
fn an_empty_list_says_so() {
    assert_eq!(emptied_list().rows()[1], "│ (empty)│");
}

#[test]
fn an_empty_list_has_no_selection() {
    assert_eq!(inventory(&mut emptied_list()).selected, None);
}

#[test]
fn an_empty_list_submits_nothing() {
    assert_eq!(inventory(emptied_list().press(Key::Enter)).submissions, 0);
}

#[derive(Default)]
struct Counter {
    list_selection: Option<usize>,
    table_selection: Option<usize>,
    rows_read: std::cell::Cell<u32>,
}

/// How many rows one key makes a list and a sorted table read, when each has `count`.
fn rows_read_for_one_key(count: usize) -> u32 {
    let mut game = form((30, 20), Counter::default(), move |ui, counter| {
        let read = |row: usize| {
            counter.rows_read.set(counter.rows_read.get() + 1);
            row % 10
        };
        List::new("List", count, &mut counter.list_selection).show_text(ui, |row| read(row).to_string());
        let column = Column::new("N", |row| read(row).to_string()).sorted_by(read);
        Table::new("Table", count, &mut counter.table_selection).column(column).show(ui);
    });
    game.press(Key::End).press(Key::Tab).press(Key::Space).press(Key::End);

    value::<Counter>(&mut game).rows_read.set(0);
    game.press(Key::PageUp);
    value::<Counter>(&mut game).rows_read.get()
}

#[test]
fn only_the_rows_that_show_are_read() {
    assert_eq!(rows_read_for_one_key(1_000_000), rows_read_for_one_key(100));
}
