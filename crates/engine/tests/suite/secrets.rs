//! What is typed into a masked box stays out of a recording, and the host is told that it is a secret.

use std::panic::{AssertUnwindSafe, catch_unwind};

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers};
use runegrid_engine::{Harness, Scene, Setup, with_ui};
use runegrid_ui::TextBox;

/// A form with a name, a password and a town. The password "boom" makes it panic.
fn form() -> impl Scene {
    let mut name = String::new();
    let mut password = String::new();
    let mut town = String::new();
    with_ui(move |ui, _| {
        ui.text_box("Name", &mut name);
        TextBox::new("Password", &mut password).mask('*').show(ui);
        ui.text_box("Town", &mut town);
        assert_ne!(password, "boom");
    })
}

fn recorded_form() -> Harness {
    Harness::with(form(), Setup { record: true, ..Setup::default() })
}

/// The characters in a recording.
#[derive(Debug, Default, PartialEq)]
struct Recorded {
    pressed: String,
    released: String,
    text: String,
}

fn recorded(game: &mut Harness) -> Recorded {
    let mut recorded = Recorded::default();
    for (_, event) in game.game().recording().unwrap().events {
        match event {
            Event::Key(KeyEvent { key: Key::Char(key), state: KeyState::Release, .. }) => {
                recorded.released.push(key);
            }
            Event::Key(KeyEvent { key: Key::Char(key), .. }) => recorded.pressed.push(key),
            Event::Text(character) => recorded.text.push(character),
            Event::Paste(pasted) => recorded.text.push_str(&pasted),
            _ => {}
        }
    }
    recorded
}

/// The events for typing `text` without releasing any key.
fn strokes(text: &str) -> Vec<Event> {
    let mut events = Vec::new();
    for character in text.chars() {
        events.push(Event::key(character, KeyState::Press));
        if character != '\t' {
            events.push(Event::Text(character));
        }
    }
    events
}

#[test]
fn each_character_of_a_secret_is_recorded_as_a_zero() {
    let mut game = recorded_form();
    game.type_text("ada\tS e\tbath");
    let expected =
        Recorded { pressed: "ada000bath".into(), released: "ada000bath".into(), text: "ada000bath".into() };
    assert_eq!(recorded(&mut game), expected);
}

#[test]
fn a_secret_that_comes_in_one_tick_with_other_text_is_told_apart() {
    let mut game = recorded_form();
    game.send(strokes("ada\tsecret\tbath"));
    let expected =
        Recorded { pressed: "ada000000bath".into(), released: String::new(), text: "ada000000bath".into() };
    assert_eq!(recorded(&mut game), expected);
}

#[test]
fn a_secret_key_that_comes_up_in_the_next_box_is_not_recorded() {
    let mut game = recorded_form();
    game.send(strokes("\ts\t")).release('s');
    let expected = Recorded { pressed: "0".into(), released: "0".into(), text: "0".into() };
    assert_eq!(recorded(&mut game), expected);
}

#[test]
fn a_pasted_secret_is_not_recorded() {
    let mut game = recorded_form();
    game.press(Key::Tab).send([Event::Paste("hunter2".to_owned())]);
    let expected = Recorded { pressed: String::new(), released: String::new(), text: "0000000".into() };
    assert_eq!(recorded(&mut game), expected);
}

#[test]
fn a_tick_that_panics_as_a_secret_is_typed_does_not_record_it() {
    let mut game = recorded_form();
    let type_boom = AssertUnwindSafe(|| {
        game.send(strokes("ada\tboomer"));
    });
    assert!(catch_unwind(type_boom).is_err());
    let expected = Recorded { pressed: "ada0000".into(), released: String::new(), text: "ada0000".into() };
    assert_eq!(recorded(&mut game), expected);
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

#[test]
fn a_dead_key_in_a_secret_is_not_recorded() {
    let dead_key =
        |state| Event::Key(KeyEvent { key: Key::Place('['), ..KeyEvent::new(Key::Place('['), state) });
    let mut game = recorded_form();
    game.focus("Password").send([dead_key(KeyState::Press), dead_key(KeyState::Release)]);
    assert_eq!(game.game().recording().unwrap().events, []);
}

#[test]
fn a_frame_says_that_a_secret_is_typed_only_while_a_masked_box_has_the_focus() {
    let mut game = Harness::new(form());
    let secrets = ["Name", "Password", "Town"].map(|label| game.focus(label).game().draw().is_typing_secret);
    assert_eq!(secrets, [false, true, false]);
}

#[test]
fn a_frame_says_that_no_secret_is_typed_once_the_masked_box_is_gone() {
    let mut password = String::new();
    let mut is_logged_in = false;
    let mut game = Harness::new(with_ui(move |ui, _| {
        if !is_logged_in {
            is_logged_in = TextBox::new("Password", &mut password).mask('*').show(ui).submitted();
        }
    }));
    let before = game.focus("Password").game().draw().is_typing_secret;
    let after = game.type_text("sesame\n").advance(1).game().draw().is_typing_secret;
    assert_eq!([before, after], [true, false]);
}
