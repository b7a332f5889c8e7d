use runegrid::prelude::*;

use crate::support::{form, value};

/// A log of four rows, of which three show.
fn log() -> Harness {
    let messages = vec![Text::from("one"), Text::from("two and more"), Text::from("three")];
    form((9, 3), messages, |ui, messages| ui.plain().log("Log", messages))
}

fn add_message(game: &mut Harness, message: &str) {
    value::<Vec<Text>>(game).push(message.into());
    game.advance(1);
}

/// The rows of text, without the scroll bar.
fn lines(game: &Harness) -> Vec<String> {
    game.screen().read((1, 0, 7, 3)).lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
fn a_log_wraps_its_messages_with_the_newest_at_the_bottom() {
    assert_eq!(lines(&log()), ["two and", "more", "three"]);
}

#[test]
fn a_log_follows_new_messages() {
    let mut game = log();
    add_message(&mut game, "four");
    assert_eq!(lines(&game), ["more", "three", "four"]);
}

/// A log that was scrolled back by a row, after which another message came.
fn scrolled_back_log() -> Harness {
    let mut game = log();
    add_message(&mut game, "four");
    game.press(Key::Up);
    add_message(&mut game, "five");
    game
}

#[test]
fn a_log_that_is_scrolled_back_stays_where_it_is() {
    assert_eq!(lines(&scrolled_back_log()), ["two and", "more", "three"]);
}

#[test]
fn the_wheel_scrolls_a_log() {
    assert_eq!(lines(scrolled_back_log().scroll((2, 1), -1)), ["one", "two and", "more"]);
}

#[test]
fn end_goes_to_the_newest_message() {
    assert_eq!(lines(scrolled_back_log().press(Key::End)), ["three", "four", "five"]);
}

#[test]
fn a_drag_to_the_top_of_the_bar_goes_to_the_oldest_message() {
    let mut game = scrolled_back_log();
    game.press(Key::End).drag((8, 2), (8, 0));
    assert_eq!(lines(&game), ["one", "two and", "more"]);
}
