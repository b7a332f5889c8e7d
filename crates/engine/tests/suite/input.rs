use std::time::Duration;

use runegrid::prelude::*;
use runegrid::{Bindings, Input, MouseEvent, Replay};

struct Runner;

impl Scene for Runner {
    fn start(&mut self, cx: &mut Context) {
        cx.input.bind("jump", [Key::Space]);
        let run = Axis::new([Key::Left], [Key::Right]).stopped_by([Key::Down]).carried_by("jump");
        cx.input.bind_axis("run", run);
    }
}

/// Whether the host reports key releases.
#[derive(Clone, Copy, PartialEq)]
enum Releases {
    Reported,
    Unreported,
}

fn game_on_host(scene: impl Scene, releases: Releases) -> Harness {
    let key_releases = releases == Releases::Reported;
    let abilities = Abilities { key_releases, ..Abilities::default() };
    Harness::with(scene, Setup { abilities, ..Setup::default() })
}

fn with_releases() -> Harness {
    game_on_host(Runner, Releases::Reported)
}

fn without_releases() -> Harness {
    game_on_host(Runner, Releases::Unreported)
}

fn input(game: &mut Harness) -> &mut Input {
    &mut game.game().context_mut().input
}

fn run_axis(game: &mut Harness) -> f32 {
    input(game).axis("run")
}

#[test]
fn two_keys_in_one_tick_are_both_seen_in_order() {
    let mut game = with_releases();
    let events = [Event::key(Key::Up, KeyState::Press), Event::key(Key::Down, KeyState::Press)];
    let input = input(game.send(events.clone()));
    assert_eq!(input.events(), events);
    assert!(input.pressed(Key::Up));
    assert!(input.pressed(Key::Down));
}

#[test]
fn a_click_is_seen_where_it_was() {
    let mut game = with_releases();
    let input = input(game.click((3, 4)));
    assert!(input.pressed(MouseButton::Left));
    assert_eq!(input.mouse(), Some(Point::new(3, 4)));
}

#[test]
fn a_key_press_is_seen_for_one_tick() {
    let mut game = with_releases();
    assert!(!input(game.hold(Key::Up).advance(1)).pressed(Key::Up));
}

#[test]
fn a_click_is_seen_for_one_tick() {
    let mut game = with_releases();
    let after_click = input(game.click((3, 4)).advance(1));
    assert!(!after_click.pressed(MouseButton::Left));
    assert!(!after_click.held(MouseButton::Left));
}

const PRESS: MouseAction = MouseAction::Press(MouseButton::Left);
const RELEASE: MouseAction = MouseAction::Release(MouseButton::Left);

fn mouse(action: MouseAction, x: i32) -> Event {
    Event::Mouse(MouseEvent {
        action,
        position: Point::new(x, 0),
        pixel: None,
        modifiers: Modifiers::empty(),
    })
}

fn dragged_columns(game: &mut Harness) -> i32 {
    input(game).drag(MouseButton::Left).x
}

#[test]
fn a_drag_counts_the_movement_of_each_tick_while_its_button_is_down() {
    let mut game = with_releases();
    assert_eq!(dragged_columns(game.send([mouse(MouseAction::Move, 2), mouse(PRESS, 5)])), 0);
    assert_eq!(dragged_columns(game.send([mouse(MouseAction::Move, 6), mouse(MouseAction::Move, 8)])), 3);
    assert_eq!(dragged_columns(game.advance(1)), 0);
    assert_eq!(dragged_columns(game.send([mouse(RELEASE, 7), mouse(MouseAction::Move, 20)])), -1);
    assert_eq!(dragged_columns(game.send([mouse(MouseAction::Move, 30)])), 0);
}

#[test]
fn two_drags_in_one_tick_add_up() {
    let events = [mouse(PRESS, 0), mouse(RELEASE, 2), mouse(PRESS, 10), mouse(MouseAction::Move, 13)];
    assert_eq!(dragged_columns(with_releases().send(events)), 5);
}

#[test]
fn the_start_of_a_drag_is_known_until_the_tick_after_its_release() {
    let start = |game: &mut Harness| input(game).drag_start(MouseButton::Left);
    let mut game = with_releases();
    game.send([mouse(PRESS, 5)]);
    assert_eq!(start(game.send([mouse(RELEASE, 9)])), Some(Point::new(5, 0)));
    assert_eq!(start(game.advance(1)), None);
}

#[test]
fn a_drag_that_began_on_a_control_does_not_reach_the_scene() {
    let mut game = Harness::new(with_ui(|ui, _| {
        ui.button("Play");
    }));
    game.send([mouse(PRESS, 2)]);
    assert_eq!(dragged_columns(game.send([mouse(MouseAction::Move, 40)])), 0);
}

#[test]
fn the_wheel_adds_up_the_notches_of_one_tick() {
    let notch = mouse(MouseAction::Scroll(Point::new(0, 1)), 0);
    let mut game = with_releases();
    assert_eq!(input(game.send([notch.clone(), notch])).wheel(), Point::new(0, 2));
    assert_eq!(input(game.advance(1)).wheel(), Point::ZERO);
}

#[test]
fn an_action_can_be_bound_again() {
    let mut game = with_releases();
    input(&mut game).bind("jump", ['Z']);
    assert!(!input(game.press(Key::Space)).pressed("jump"));
    assert!(input(game.press('z')).pressed("jump"));
}

#[test]
fn with_releases_the_later_of_two_opposite_keys_wins() {
    let mut game = with_releases();
    assert_eq!(run_axis(game.hold(Key::Right)), 1.0);
    assert_eq!(run_axis(game.hold(Key::Left).advance(60)), -1.0);
    assert_eq!(run_axis(game.release(Key::Left)), 1.0);
    assert_eq!(run_axis(game.release(Key::Right)), 0.0);
}

#[test]
fn with_releases_a_tap_within_one_tick_moves_the_axis() {
    assert_eq!(run_axis(with_releases().press(Key::Left)), -1.0);
}

fn latched_by_a_tap() -> Harness {
    let mut game = without_releases();
    game.hold(Key::Right).advance(60).press('x').advance(10);
    game
}

#[test]
fn a_key_that_cuts_off_the_repeats_latches_the_axis() {
    let mut game = latched_by_a_tap();
    assert_eq!(run_axis(&mut game), 1.0);
    assert!(input(&mut game).is_latched("run"));
}

#[test]
fn a_stop_key_ends_a_latch() {
    assert_eq!(run_axis(latched_by_a_tap().press(Key::Down)), 0.0);
}

#[test]
fn a_direction_key_ends_a_latch() {
    assert!(run_axis(latched_by_a_tap().press(Key::Left)) < 0.0);
}

#[test]
fn the_game_can_end_a_latch() {
    let mut game = latched_by_a_tap();
    input(&mut game).unlatch("run");
    assert_eq!(run_axis(&mut game), 0.0);
}

#[test]
fn unlatching_leaves_a_key_that_is_heard_alone() {
    let mut game = without_releases();
    input(game.hold(Key::Right).advance(60)).unlatch("run");
    assert_eq!(run_axis(&mut game), 1.0);
}

#[test]
fn a_latch_lasts_while_the_other_key_is_held_and_no_longer() {
    let mut game = without_releases();
    assert_eq!(run_axis(game.hold(Key::Right).advance(60).hold('x').advance(300)), 1.0);
    assert_eq!(run_axis(game.release('x').advance(8)), 0.0);
}

#[test]
fn a_run_that_a_jump_cut_off_ends_by_itself() {
    assert_eq!(run_axis(without_releases().hold(Key::Right).advance(60).press(Key::Space).advance(90)), 0.0);
}

#[test]
fn a_replay_of_format_1_keeps_a_latch_until_a_key_ends_it() {
    let abilities = Abilities { key_releases: false, ..Abilities::default() };
    let mut live = Harness::with(Runner, Setup { abilities, record: true, ..Setup::default() });
    live.hold(Key::Right).advance(60).press(Key::Space).advance(600);
    let replay = live.game().recording().map(|replay| Replay { format: 1, ..replay });

    let mut game = Harness::with(Runner, Setup { replay, ..Setup::default() });
    input(game.advance(600)).unlatch("run");
    assert_eq!(run_axis(&mut game), 1.0);
}

#[test]
fn a_jump_latches_a_direction_that_has_not_yet_repeated() {
    assert_eq!(run_axis(without_releases().hold(Key::Right).advance(5).press(Key::Space).advance(60)), 1.0);
}

#[test]
fn another_key_does_not_latch_a_direction_that_has_not_yet_repeated() {
    assert_eq!(run_axis(without_releases().press(Key::Right).advance(5).press('x').advance(60)), 0.0);
}

#[test]
fn a_direction_pressed_in_the_air_is_at_full_strength() {
    assert_eq!(run_axis(without_releases().press(Key::Space).advance(5).hold(Key::Left)), -1.0);
}

#[test]
fn the_keyboards_delay_is_learnt_so_that_taps_end_sooner() {
    let mut game = without_releases();
    game.key_repeat(Duration::from_millis(250), 30)
        .hold(Key::Right)
        .advance(60)
        .release(Key::Right)
        .advance(60);
    assert!(run_axis(game.press(Key::Right).advance(15)) > 0.3);
    assert_eq!(run_axis(game.advance(5)), 0.0);
}

#[test]
fn losing_the_focus_releases_everything() {
    for mut game in [with_releases(), without_releases()] {
        game.hold(Key::Right).advance(60).press(Key::Space).send([Event::Focus(false)]);
        assert_eq!(run_axis(&mut game), 0.0);
        assert!(!input(&mut game).held(Key::Right));
    }
}

#[test]
fn a_waiting_game_wakes_to_see_an_inferred_release() {
    let scene = |cx: &mut Context| {
        cx.screen.print((0, 0), if cx.input.held('a') { "down" } else { "up" }, Color::WHITE);
        cx.wait();
    };
    let mut game = game_on_host(scene, Releases::Unreported);
    assert_eq!(game.press('a').rows()[0], "down");
    assert_eq!(game.advance(50).rows()[0], "up");
}

#[test]
fn a_capital_letter_in_edited_bindings_is_the_same_key() {
    let bindings: Bindings =
        serde_json::from_str(r#"{"actions": {"jump": [{"char": "É"}]}, "axes": {}}"#).unwrap();
    assert_eq!(bindings.actions["jump"], ['é'.into()]);
}

/// Games that show how often Space was pressed anew: one on a host with releases, and three on hosts without, each with a
/// different repeat delay.
fn press_counters() -> Vec<Harness> {
    let mut games = Vec::new();
    let hosts = [
        (Releases::Reported, 500),
        (Releases::Unreported, 250),
        (Releases::Unreported, 660),
        (Releases::Unreported, 1000),
    ];
    for (releases, delay_ms) in hosts {
        let mut count = 0;
        let scene = move |cx: &mut Context| {
            if cx.input.pressed_anew(Key::Space) {
                count += 1;
            }
            cx.screen.print((0, 0), count.to_string(), Color::WHITE);
            cx.wait();
        };
        let mut game = game_on_host(scene, releases);
        game.key_repeat(Duration::from_millis(delay_ms), 25);
        games.push(game);
    }
    games
}

#[test]
fn a_held_key_is_pressed_anew_once() {
    for mut game in press_counters() {
        assert_eq!(game.hold(Key::Space).rows()[0], "1");
        assert_eq!(game.advance(200).release(Key::Space).advance(20).rows()[0], "1");
    }
}

#[test]
fn each_tap_after_a_hold_is_pressed_anew() {
    for mut game in press_counters() {
        game.hold(Key::Space).advance(200).release(Key::Space).advance(20);
        for _ in 0..3 {
            game.press(Key::Space).advance(20);
        }
        assert_eq!(game.press(Key::Space).press('x').rows()[0], "5");
    }
}
