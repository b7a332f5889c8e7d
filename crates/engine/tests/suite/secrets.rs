//! What is typed into a masked box stays out of a recording.

use std::panic::{AssertUnwindSafe, catch_unwind};

use runegrid_core::*;
use runegrid_engine::*;
use runegrid_ui::TextBox;

/// A name, a password and a town. The password "boom" makes it panic.
fn form() -> impl Scene {
    let mut texts = [String::new(), String::new(), String::new()];
    with_ui(move |ui, _| {
        let [name, password, town] = &mut texts;
        ui.text_box("Name", name);
        TextBox::new("Password", password).mask('*').show(ui);
        ui.text_box("Town", town);
        assert!(password != "boom");
    })
}

fn recorded_form() -> Harness {
    Harness::with(form(), Setup { record: true, ..Setup::default() })
}

/// The keys that go down, the keys that come up, and the text.
fn characters(game: &mut Harness) -> [String; 3] {
    let [mut pressed, mut released, mut text] = [const { String::new() }; 3];
    for (_, event) in game.game().recording().unwrap().events {
        match event {
            Event::Key(KeyEvent { key: Key::Char(key), state: KeyState::Release, .. }) => released.push(key),
            Event::Key(KeyEvent { key: Key::Char(key), .. }) => pressed.push(key),
            Event::Text(character) => text.push(character),
            Event::Paste(pasted) => text.push_str(&pasted),
            _ => {}
        }
    }
    [pressed, released, text]
}

/// Keys that go down and are not let go.
fn strokes(text: &str) -> Vec<Event> {
    let mut events = Vec::new();
    for character in text.chars() {
        events.push(Event::key(character, KeyState::Press));
        events.extend((character != '\t').then_some(Event::Text(character)));
    }
    events
}

#[test]
fn each_character_of_a_secret_is_recorded_as_a_zero() {
    let mut game = recorded_form();
    game.type_text("ada\tS e\tbath");
    assert_eq!(characters(&mut game), ["ada000bath", "ada000bath", "ada000bath"]);
}

#[test]
fn a_secret_that_comes_in_one_tick_with_other_text_is_told_apart() {
    let mut game = recorded_form();
    game.send(strokes("ada\tsecret\tbath"));
    assert_eq!(characters(&mut game), ["ada000000bath", "", "ada000000bath"]);
}

#[test]
fn a_secret_key_that_comes_up_in_the_next_box_is_not_recorded() {
    let mut game = recorded_form();
    game.send(strokes("\ts\t")).release('s');
    assert_eq!(characters(&mut game), ["0", "0", "0"]);
}

#[test]
fn a_pasted_secret_is_not_recorded() {
    let mut game = recorded_form();
    game.press(Key::Tab).send([Event::Paste("hunter2".to_owned())]);
    assert_eq!(characters(&mut game), ["", "", "0000000"]);
}

#[test]
fn a_tick_that_panics_as_a_secret_is_typed_does_not_record_it() {
    let mut game = recorded_form();
    assert!(catch_unwind(AssertUnwindSafe(|| _ = game.send(strokes("ada\tboomer")))).is_err());
    assert_eq!(characters(&mut game), ["ada0000", "", "ada0000"]);
}

#[test]
fn shift_is_recorded_only_where_it_went_down_outside_a_masked_box() {
    let shift = |state| Event::key(Key::Shift, state);
    let mut game = recorded_form();
    game.send([shift(KeyState::Press), Event::key(Key::Tab, KeyState::Press), shift(KeyState::Release)]);
    game.send([shift(KeyState::Press), shift(KeyState::Release)]);
    let events = game.game().recording().unwrap().events;
    let events: Vec<_> = events.into_iter().map(|(_, event)| event).collect();
    assert_eq!(
        events,
        [shift(KeyState::Press), Event::key(Key::Tab, KeyState::Press), shift(KeyState::Release)]
    );
}

#[test]
fn the_replay_of_a_form_shows_the_same_screen() {
    let mut live = recorded_form();
    live.type_text("ada\tsecret").press_with(Modifiers::CONTROL, 'a').type_text("xy\tbath");
    let mut again = Harness::with(form(), Setup { replay: live.game().recording(), ..Setup::default() });
    assert_eq!(again.advance(100).screen(), live.screen());
}
