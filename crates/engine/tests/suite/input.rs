use std::time::Duration;

use runegrid_core::*;
use runegrid_engine::*;

struct Runner;

impl Scene for Runner {
    fn start(&mut self, cx: &mut Context) {
        cx.input.bind("jump", [Key::Space]);
        let run = Axis::new([Key::Left], [Key::Right]).stopped_by([Key::Down]).carried_by("jump");
        cx.input.bind_axis("run", run);
    }
}

fn runner(key_releases: bool) -> Harness {
    let abilities = Abilities { key_releases, ..Abilities::default() };
    Harness::with(Runner, Setup { abilities, ..Setup::default() })
}

fn input(game: &mut Harness) -> &mut Input {
    &mut game.game().context_mut().input
}

fn run(game: &mut Harness) -> f32 {
    input(game).axis("run")
}

#[test]
fn two_keys_and_a_click_in_one_tick_are_each_seen_once_and_in_order() {
    let mut game = runner(true);
    let events = [Event::key(Key::Up, KeyState::Press), Event::key(Key::Down, KeyState::Press)];
    assert_eq!(input(game.send(events.clone())).events(), events);
    assert!(input(&mut game).pressed(Key::Up) && input(&mut game).pressed(Key::Down));
    assert!(input(game.click((3, 4))).pressed(MouseButton::Left));
    assert_eq!(input(&mut game).mouse(), Some(Point::new(3, 4)));
    let after = input(game.advance(1));
    assert!(!after.pressed(MouseButton::Left) && !after.held(MouseButton::Left) && !after.pressed(Key::Up));
}

#[test]
fn an_action_can_be_bound_again() {
    let mut game = runner(true);
    input(&mut game).bind("jump", ['Z']);
    assert!(!input(game.press(Key::Space)).pressed("jump"));
    assert!(input(game.press('z')).pressed("jump"));
}

#[test]
fn with_releases_the_later_of_two_opposite_keys_wins() {
    let mut game = runner(true);
    assert_eq!(run(game.hold(Key::Right)), 1.0);
    assert_eq!(run(game.hold(Key::Left).advance(60)), -1.0);
    assert_eq!(run(game.release(Key::Left)), 1.0);
    assert_eq!(run(game.release(Key::Right)), 0.0);
    assert_eq!(run(game.press(Key::Left)), -1.0);
}

#[test]
fn a_key_that_cuts_off_the_repeats_latches_until_a_stop_or_direction_key() {
    for (ender, after) in [(Key::Down, 0.0..=0.0), (Key::Left, -0.5..=-0.1)] {
        let mut game = runner(false);
        assert_eq!(run(game.hold(Key::Right).advance(60).press('x').advance(600)), 1.0);
        assert!(input(&mut game).is_latched("run"));
        assert!(after.contains(&run(game.press(ender))));
        assert_eq!(run(game.advance(60)), 0.0);
    }
}

#[test]
fn only_a_jump_makes_a_run_of_a_key_in_doubt() {
    assert_eq!(run(runner(false).hold(Key::Right).advance(5).press(Key::Space).advance(60)), 1.0);
    assert_eq!(run(runner(false).press(Key::Right).advance(5).press('x').advance(60)), 0.0);
}

#[test]
fn a_direction_pressed_in_the_air_is_at_full_strength() {
    assert_eq!(run(runner(false).press(Key::Space).advance(5).hold(Key::Left)), -1.0);
}

#[test]
fn the_keyboards_delay_is_learnt_so_that_taps_end_sooner() {
    let mut game = runner(false);
    game.key_repeat(Duration::from_millis(250), 30)
        .hold(Key::Right)
        .advance(60)
        .release(Key::Right)
        .advance(60);
    assert!(run(game.press(Key::Right).advance(15)) > 0.3);
    assert_eq!(run(game.advance(5)), 0.0);
}

#[test]
fn losing_the_focus_releases_everything() {
    for key_releases in [true, false] {
        let mut game = runner(key_releases);
        game.hold(Key::Right).advance(60).press(Key::Space).send([Event::Focus(false)]);
        assert_eq!(run(&mut game), 0.0);
        assert!(!input(&mut game).held(Key::Right));
    }
}

#[test]
fn a_waiting_game_wakes_to_see_an_inferred_release() {
    let scene = |cx: &mut Context| {
        cx.screen.print((0, 0), if cx.input.held('a') { "down" } else { "up" }, Color::WHITE);
        cx.wait();
    };
    let abilities = Abilities { key_releases: false, ..Abilities::default() };
    let mut game = Harness::with(scene, Setup { abilities, ..Setup::default() });
    assert_eq!(game.press('a').rows()[0], "down");
    assert_eq!(game.advance(50).rows()[0], "up");
}

#[test]
fn a_capital_letter_in_edited_bindings_is_the_same_key() {
    let bindings: Bindings =
        serde_json::from_str(r#"{"actions": {"jump": [{"char": "É"}]}, "axes": {}}"#).unwrap();
    assert_eq!(bindings.actions["jump"], ['é'.into()]);
}

#[test]
fn a_held_key_is_pressed_anew_once_and_each_tap_is_too() {
    for (key_releases, pause) in [(true, 500), (false, 250), (false, 660), (false, 1000)] {
        let mut count = 0;
        let scene = move |cx: &mut Context| {
            count += u32::from(cx.input.pressed_anew(Key::Space));
            cx.screen.print((0, 0), count.to_string(), Color::WHITE);
            cx.wait();
        };
        let abilities = Abilities { key_releases, ..Abilities::default() };
        let mut game = Harness::with(scene, Setup { abilities, ..Setup::default() });
        game.key_repeat(std::time::Duration::from_millis(pause), 25);
        assert_eq!(game.hold(Key::Space).rows()[0], "1");
        assert_eq!(game.advance(200).release(Key::Space).advance(20).rows()[0], "1");
        (0..3).for_each(|_| _ = game.press(Key::Space).advance(20));
        assert_eq!(game.press(Key::Space).press('x').rows()[0], "5");
    }
}
