//! Keys that come at once go where they would have gone one by one.

use std::cell::RefCell;
use std::rc::Rc;

use runegrid::prelude::*;
use runegrid::{Game, TICK};

type Log = Rc<RefCell<String>>;

/// A scene that notes each letter that it gets in `log`, after its own `mark`.
fn listener(mark: char, log: &Log, react: fn(&mut Context)) -> impl Scene + use<> {
    let log = Rc::clone(log);
    move |cx: &mut Context| {
        for letter in cx.input.text().chars() {
            log.borrow_mut().extend([mark, letter, ' ']);
        }
        react(cx);
    }
}

/// A map, in which I opens a pack and T fades to it. I closes the pack.
fn map_and_pack(log: &Log) -> Scenes {
    let for_map = Rc::clone(log);
    let for_pack = Rc::clone(log);
    let in_map = |cx: &mut Context| {
        if cx.input.pressed('i') {
            cx.scenes.push("pack");
        }
        if cx.input.pressed('t') {
            cx.scenes.push("pack").through(Transition::fade(0.5));
        }
    };
    let in_pack = |cx: &mut Context| {
        if cx.input.pressed('i') {
            cx.scenes.pop();
        }
    };
    Scenes::new()
        .with("map", move || listener('M', &for_map, in_map))
        .with("pack", move || listener('P', &for_pack, in_pack))
}

fn one_read(text: &str) -> Vec<Event> {
    text.chars().flat_map(|letter| [Event::key(letter, KeyState::Press), Event::Text(letter)]).collect()
}

fn who_gets(text: &str) -> String {
    let log = Log::default();
    Harness::new(map_and_pack(&log)).send(one_read(text));
    log.take()
}

#[test]
fn the_keys_after_a_change_of_scene_go_to_the_new_scene() {
    assert_eq!(who_gets("hihhhih"), "Mh Mi Ph Ph Ph Pi Mh ");
}

#[test]
fn one_key_twice_opens_and_closes() {
    assert_eq!(who_gets("iiii"), "Mi Pi Mi Pi ");
}

#[test]
fn keys_wait_for_a_transition() {
    assert_eq!(who_gets("tab"), "Mt Pa Pb ");
}

#[test]
fn a_replay_gives_each_key_to_the_same_scene() {
    let live = Log::default();
    let mut game = Harness::with(map_and_pack(&live), Setup { record: true, ..Setup::default() });
    let replay = game.send(one_read("hhihhhihhtab")).game().recording();

    let again = Log::default();
    Harness::with(map_and_pack(&again), Setup { replay, ..Setup::default() }).advance(100);
    assert_eq!(again, live);
}

#[test]
fn a_key_that_repeats_faster_than_the_ticks_does_not_lag() {
    let mut game = Game::new(map_and_pack(&Log::default()), Setup::default());
    for _ in 0..3 {
        game.step(TICK, one_read("hhh"));
    }
    assert!(!game.has_waiting_events());
}

#[derive(Default)]
struct Chat {
    draft: Option<String>,
}

impl Scene for Chat {
    fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
        if let Some(draft) = &mut self.draft {
            ui.plain().default_focus().text_box("Say", draft);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed('t') {
            self.draft = Some(String::new());
        }
        cx.wait();
    }
}

#[test]
fn the_keys_after_one_that_opens_a_text_box_are_typed_into_it() {
    assert!(Harness::new(Chat::default()).send(one_read("thello there")).shows("hello there"));
}

#[test]
fn a_waiting_game_takes_many_keys_in_one_step() {
    let mut game = Game::new(Chat::default(), Setup::default());
    game.step(TICK, one_read(&"ab".repeat(15)));
    assert!(!game.has_waiting_events());
}

#[test]
fn a_flood_of_keys_does_not_pile_up() {
    let mut game = Game::new(map_and_pack(&Log::default()), Setup::default());
    game.step(TICK, []);
    game.step(TICK, one_read(&"ab".repeat(5000)));
    assert!(!game.has_waiting_events());
}

#[test]
fn keys_that_are_pressed_during_a_transition_go_to_no_scene() {
    let log = Log::default();
    Harness::new(map_and_pack(&log)).press('t').advance(2).send(one_read("ab")).advance(60);
    assert_eq!(log.take(), "Mt ");
}

#[test]
fn a_key_that_is_fed_in_every_tick_does_not_hold_the_players_back() {
    let demo = |cx: &mut Context| {
        cx.input.feed_key(Key::Right);
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }
    };
    let mut game = Harness::new(Scenes::new().with("demo", move || demo));
    assert!(game.advance(3).press(Key::Escape).game().is_over());
}
