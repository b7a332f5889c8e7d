//! The inventory.

use runegrid::prelude::*;

use crate::page;

/// The page, after the thing at the words `from` has been dragged to the words `to`.
fn after_drag(from: &str, to: &str) -> Harness {
    let mut game = page("Dragging");
    let from = game.find(from).unwrap();
    let to = game.find(to).unwrap();
    game.drag(from, to);
    game
}

/// The first `count` rows of the pack.
fn pack(game: &Harness, count: i32) -> Vec<String> {
    game.screen().read((20, 4, 12, count)).lines().map(|row| row.trim().to_owned()).collect()
}

#[test]
fn a_slot_takes_what_fits_it() {
    assert!(after_drag("Helmet", "Head").shows("Helmet is in use."));
}

#[test]
fn a_slot_refuses_what_does_not_fit_it() {
    assert_eq!(pack(&after_drag("Apple", "Head"), 3), ["Sword", "Helmet", "Apple"]);
}

#[test]
fn what_was_worn_goes_to_where_the_new_thing_was() {
    assert_eq!(pack(&after_drag("Sword", "Hand"), 5), ["Helmet", "Apple", "Gold ring", "Potion", "Lantern"]);
}

#[test]
fn a_row_moves_within_the_pack() {
    assert_eq!(pack(&after_drag("Sword", "Apple"), 3), ["Helmet", "Apple", "Sword"]);
}

#[test]
fn a_thing_comes_out_of_the_window_into_the_row_that_it_is_dropped_on() {
    assert_eq!(pack(&after_drag("Ruby", "Helmet"), 3), ["Sword", "Ruby", "Helmet"]);
}

#[test]
fn a_thing_lies_where_it_is_dropped_on_the_floor() {
    let mut game = page("Dragging");
    let apple = game.find("Apple").unwrap();
    assert_eq!(game.drag(apple, (40, 19)).screen().read((40, 19, 1, 1)), "♥");
}
