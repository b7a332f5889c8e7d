//! Gamepads, from the events that a host sends.

use std::time::Duration;

use runegrid::Request;
use runegrid::input::{Pad, PadAction, PadAxis, Rumble, Stick};
use runegrid::prelude::*;

fn runner(cx: &mut Context) {
    cx.input.bind_axis("run", Axis::horizontal());
    cx.input.bind("jump", (Key::Space, Pad::South));
    cx.input.bind("boost", ('b', Pad::RightTrigger));
}

fn push(axis: PadAxis, share: f32) -> Event {
    Event::pad(0, PadAction::Move(axis, (share * f32::from(i16::MAX)) as i16))
}

fn hundredths(value: f32) -> i32 {
    (value * 100.0).round() as i32
}

fn run(game: &mut Harness) -> i32 {
    hundredths(game.context().input.axis("run"))
}

#[test]
fn a_stick_gives_nothing_in_its_dead_zone_and_rises_evenly_from_there() {
    let mut game = Harness::new(runner);
    for (share, expected) in [(0.15, 0), (0.6, 50), (1.0, 100), (-0.4, -25)] {
        assert_eq!(run(game.send([push(PadAxis::LeftX, share)])), expected);
    }
}

#[test]
fn the_dead_zone_can_be_changed() {
    let mut game = Harness::new(runner);
    game.context().input.set_dead_zone(0.5);
    assert_eq!(run(game.send([push(PadAxis::LeftX, 0.75)])), 50);
}

#[test]
fn a_stick_keeps_its_angle_for_aiming() {
    let mut game = Harness::new(runner);
    game.send([push(PadAxis::RightX, 0.9), push(PadAxis::RightY, 0.09)]);
    let stick = game.context().input.stick(Stick::Right);
    assert_eq!(hundredths(stick.y / stick.x), 10);
}

#[test]
fn a_trigger_has_a_strength() {
    let mut game = Harness::new(runner);
    game.send([push(PadAxis::RightTrigger, 0.525)]);
    assert_eq!(hundredths(game.context().input.strength("boost")), 50);
}

#[test]
fn a_trigger_that_trembles_at_the_threshold_is_pressed_once() {
    let mut game = Harness::new(runner);
    game.send([0.56, 0.53, 0.57, 0.5, 0.6].map(|share| push(PadAxis::RightTrigger, share)));
    assert_eq!(game.context().input.presses("boost"), 1);
}

#[test]
fn a_pad_is_exact_in_a_terminal_with_no_releases() {
    let abilities = Abilities { key_releases: false, ..Abilities::default() };
    let mut game = Harness::with(runner, Setup { abilities, ..Setup::default() });
    assert_eq!(run(game.hold(Pad::Right).press(Pad::South).advance(200)), 100);
    assert_eq!(run(game.release(Pad::Right)), 0);
}

#[test]
fn pads_are_listed_while_they_are_plugged_in() {
    let mut game = Harness::new(runner);
    let connect = |pad, name: &str| Event::pad(pad, PadAction::Connect(name.to_owned()));
    game.send([connect(0, "First"), connect(1, "Second"), Event::pad(0, PadAction::Disconnect)]);
    assert_eq!(game.context().input.pads().collect::<Vec<_>>(), [(1, "Second")]);
}

#[test]
fn unplugging_lets_go_of_everything() {
    let mut game = Harness::new(runner);
    game.hold(Pad::LeftStickRight).hold(Pad::South).send([Event::pad(0, PadAction::Disconnect)]);
    assert_eq!(run(&mut game), 0);
    assert!(game.context().input.released("jump"));
}

#[test]
fn a_pad_is_ignored_without_the_focus() {
    let mut game = Harness::new(runner);
    game.hold(Pad::LeftStickRight).send([Event::Focus(false)]).hold(Pad::LeftStickLeft).press(Pad::South);
    assert_eq!(run(&mut game), 0);
    assert!(!game.context().input.pressed("jump"));
}

#[test]
fn a_stick_is_where_it_was_left_when_the_focus_returns() {
    let mut game = Harness::new(runner);
    assert_eq!(
        run(game.send([Event::Focus(false)]).hold(Pad::LeftStickLeft).send([Event::Focus(true)])),
        -100
    );
}

#[test]
fn a_label_follows_the_device_in_use() {
    let mut game = Harness::new(runner);
    assert_eq!(game.press(Pad::North).context().input.label("jump").to_string(), "Pad A");
    assert_eq!(game.press('z').context().input.label("jump").to_string(), "Space");
}

fn rumbling(cx: &mut Context) {
    if cx.input.any_pressed() {
        cx.input.rumble(1.0, 0.5);
    }
}

#[test]
fn the_pad_in_use_rumbles() {
    let mut game = Harness::new(rumbling);
    game.send([Event::pad(2, PadAction::Press(Pad::South))]);
    let rumble = Rumble { pad: 2, strong: u16::MAX, weak: u16::MAX, duration: Duration::from_millis(500) };
    assert_eq!(game.requests(), [Request::Rumble(rumble)]);
}

#[test]
fn no_pad_rumbles_for_a_player_at_the_keyboard() {
    let mut game = Harness::new(rumbling);
    game.send([Event::pad(0, PadAction::Connect("Pad".to_owned()))]).press('x');
    assert_eq!(game.requests(), []);
}

/// A turn-based game that shows how far it has walked.
fn walker() -> impl Scene {
    let mut steps = 0;
    move |cx: &mut Context| {
        cx.input.bind("east", [Pad::LeftStickRight]);
        steps += cx.input.presses("east");
        cx.screen.print((0, 0), steps.to_string(), Color::WHITE);
        cx.wait();
    }
}

#[test]
fn a_held_direction_repeats_and_wakes_a_waiting_game() {
    let mut game = Harness::new(walker());
    game.hold(Pad::LeftStickRight).advance(60).release(Pad::LeftStickRight).advance(60);
    assert_eq!(game.rows()[0], "8");
}

#[test]
fn a_replay_has_the_pad() {
    let mut live = Harness::with(walker(), Setup { record: true, ..Setup::default() });
    let mut file = Vec::new();
    live.hold(Pad::LeftStickRight).advance(60).game().recording().unwrap().write(&mut file).unwrap();

    let replay = runegrid::Replay::load(&Embedded::new().with("run", file), "run").unwrap();
    let mut again = Harness::with(walker(), Setup { replay: Some(replay), ..Setup::default() });
    assert_eq!(again.advance(100).rows()[0], "8");
}

struct Paused;

impl Scene for Paused {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        Window::new("Paused").modal().show(ui, |ui| {
            for label in ["Resume", "Quit"] {
                if ui.button(label).clicked() {
                    cx.copy(label);
                }
            }
            if cx.input.shortcut(ui, "pause") {
                cx.copy("pause");
            }
        });
    }

    fn update(&mut self, cx: &mut Context) {
        runner(cx);
        cx.input.bind("pause", ('p', Pad::Start));
    }
}

#[test]
fn a_pad_works_a_gui() {
    let mut game = Harness::new(Paused);
    game.press(Pad::LeftStickDown).press(Pad::South);
    assert_eq!(game.requests(), [Request::Copy("Quit".to_owned())]);
}

#[test]
fn a_gui_can_ask_for_an_action_of_a_key_or_a_pad() {
    let mut game = Harness::new(Paused);
    game.press('p').press(Pad::Select).press(Pad::Start);
    assert_eq!(game.requests(), [Request::Copy("pause".to_owned()), Request::Copy("pause".to_owned())]);
}

#[test]
fn a_modal_window_keeps_the_sticks_from_the_game() {
    assert_eq!(run(Harness::new(Paused).hold(Pad::LeftStickRight)), 0);
}
