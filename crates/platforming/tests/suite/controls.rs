use runegrid::input::{Pad, PadAction, PadAxis};
use runegrid::physics::Dash;
use runegrid::prelude::*;

use crate::{FLOOR, PLAYER_SIZE, body, level, play, play_on, play_with, player};

const LADDER: &[&str] = &["H", "H", "H", "H", "H", "#"];

fn play_without_releases() -> Harness {
    play_on(Abilities { key_releases: false, ..Abilities::default() }, level(FLOOR))
}

/// How high the player gets in the next second, in tiles.
fn jump_height(game: &mut Harness) -> f32 {
    let mut highest = f32::INFINITY;
    for _ in 0..60 {
        highest = highest.min(body(game.advance(1)).position.y);
    }
    body(game).position.y - highest
}

#[test]
fn the_arrows_and_a_and_d_run() {
    for (key, speed) in [(Key::Left, -11.0), (Key::Right, 11.0), ('a'.into(), -11.0), ('d'.into(), 11.0)] {
        let mut game = play(FLOOR);
        game.hold(key).advance(20);
        assert_eq!(body(&mut game).velocity.x, speed, "{key:?}");
    }
}

#[test]
fn the_arrows_and_w_and_s_climb() {
    for (key, speed) in [(Key::Up, -7.0), (Key::Down, 7.0), ('w'.into(), -7.0), ('s'.into(), 7.0)] {
        let mut game = play(LADDER);
        body(&mut game).position.y = 2.5;
        game.hold(key).advance(5);
        assert_eq!(body(&mut game).velocity.y, speed, "{key:?}");
    }
}

#[test]
fn holding_space_makes_a_full_jump() {
    let height = jump_height(play(FLOOR).hold(Key::Space));
    assert!(height >= 3.5, "{height}");
}

#[test]
fn tapping_space_makes_a_short_jump() {
    let height = jump_height(play(FLOOR).press(Key::Space));
    assert!((0.5..2.0).contains(&height), "{height}");
}

#[test]
fn every_jump_is_full_where_the_host_reports_no_releases() {
    let mut game = play_without_releases();
    let height = jump_height(game.press(Key::Space));
    assert!(height >= 3.5, "{height}");
}

#[test]
fn a_jump_carries_a_run_along_where_the_host_reports_no_releases() {
    let mut game = play_without_releases();
    game.press(Key::Right).press(Key::Space).advance(20);
    assert_eq!(body(&mut game).velocity.x, 11.0);
}

#[test]
fn down_stops_a_run_where_the_host_reports_no_releases() {
    let mut game = play_without_releases();
    game.press(Key::Right).press(Key::Space).advance(20);
    game.press(Key::Down).advance(10);
    assert_eq!(body(&mut game).velocity.x, 0.0);
}

#[test]
fn a_jump_while_holding_down_drops_through_a_platform() {
    let mut game = play(&["@", "=", " ", "#"]);
    game.hold(Key::Down).press(Key::Space).advance(30);
    assert_eq!(body(&mut game).position.y, 3.0);
}

#[test]
fn x_dashes() {
    let mut game = play(FLOOR);
    let player = player(&mut game);
    game.world().get::<&mut Controller>(player).unwrap().dash = Some(Dash::default());
    game.press('x');
    assert_eq!(body(&mut game).velocity.x, Dash::default().speed);
}

#[test]
fn an_action_that_was_bound_first_keeps_its_keys() {
    let mut game = play_with(FLOOR, |cx| {
        cx.input.bind("jump", ['z']);
    });
    assert_eq!(jump_height(game.press(Key::Space)), 0.0);
    assert!(jump_height(game.press('z')) > 0.0);
}

#[test]
fn an_axis_that_was_bound_first_keeps_its_keys() {
    let mut game = play_with(FLOOR, |cx| {
        cx.input.bind_axis("run", Axis::new(['h'], ['l']));
    });
    game.hold(Key::Left).hold('l').advance(20);
    assert_eq!(body(&mut game).velocity.x, 11.0);
}

#[test]
fn the_keys_drive_every_player() {
    let mut game = play(FLOOR);
    let second = game.world().spawn((Player, Body::new(vec2(2.0, 1.0), PLAYER_SIZE), Controller::default()));
    game.hold(Key::Right).advance(20);
    assert_eq!(game.world().get::<&Body>(second).unwrap().velocity.x, 11.0);
}

#[test]
fn the_keys_leave_other_controllers_alone() {
    let mut game = play(FLOOR);
    let enemy = game.world().spawn((Body::new(vec2(2.0, 1.0), PLAYER_SIZE), Controller::default()));
    game.hold(Key::Right).advance(20);
    assert_eq!(game.world().get::<&Body>(enemy).unwrap().velocity.x, 0.0);
}

#[test]
fn the_controls_can_be_switched_off_by_name() {
    let mut game = play(FLOOR);
    game.context().systems.update.set_enabled("controls", false);
    game.hold(Key::Right).advance(20);
    assert_eq!(body(&mut game).velocity.x, 0.0);
}

#[test]
fn a_stick_that_is_pushed_half_way_runs_slowly() {
    let mut game = play(FLOOR);
    game.send([Event::pad(0, PadAction::Move(PadAxis::LeftX, 19660))]).advance(20);
    assert_eq!((body(&mut game).velocity.x * 10.0).round(), 55.0);
}

#[test]
fn a_tap_on_a_pad_makes_a_short_jump_even_in_a_terminal_with_no_releases() {
    let height = jump_height(play_without_releases().press(Pad::South));
    assert!((0.5..2.0).contains(&height), "{height}");
}

#[test]
fn a_local_player_obeys_their_own_pad_alone() {
    let mut game = play(FLOOR);
    let hero = player(&mut game);
    game.world().insert_one(hero, platforming::LocalPlayer(1)).unwrap();
    assert_eq!(body(game.hold(Key::Left).hold(Pad::Left).advance(10)).velocity.x, 0.0);
    game.send([Event::pad(1, PadAction::Press(Pad::Right))]).advance(20);
    assert_eq!(body(&mut game).velocity.x, 11.0);
}
