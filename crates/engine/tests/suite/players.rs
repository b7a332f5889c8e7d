//! Several players at one machine.

use runegrid::input::{Pad, PadAction};
use runegrid::prelude::*;

/// Shows which of two players jump.
fn duel(cx: &mut Context) {
    cx.input.player_mut(1).bind("jump", ('w', Pad::South));
    cx.input.bind("jump", (Key::Up, Pad::South));
    cx.input.bind_axis("run", Axis::horizontal());
    for number in 0..cx.input.player_count() {
        if cx.input.player(number).pressed("jump") {
            cx.screen.print((number as i32, 0), number.to_string(), Color::WHITE);
        }
    }
}

fn jumpers(game: &mut Harness) -> String {
    game.rows()[0].replace(' ', "")
}

fn tap(pad: u8, control: Pad) -> [Event; 2] {
    [Event::pad(pad, PadAction::Press(control)), Event::pad(pad, PadAction::Release(control))]
}

#[test]
fn each_player_has_their_own_keys() {
    let mut game = Harness::new(duel);
    assert_eq!(jumpers(game.press(Key::Up)), "0");
    assert_eq!(jumpers(game.press('w')), "1");
}

#[test]
fn each_player_has_the_pad_with_their_number() {
    let mut game = Harness::new(duel);
    assert_eq!(jumpers(game.send(tap(0, Pad::South))), "0");
    assert_eq!(jumpers(game.send(tap(1, Pad::South))), "1");
    assert_eq!(jumpers(game.send(tap(2, Pad::South))), "");
}

#[test]
fn a_player_can_be_given_another_pad() {
    let mut game = Harness::new(duel);
    game.context().input.player_mut(1).set_pad(2);
    assert_eq!(jumpers(game.send(tap(2, Pad::South))), "1");
}

#[test]
fn a_player_has_the_first_players_axes_on_their_pad_and_on_no_key() {
    let mut game = Harness::new(duel);
    assert_eq!(game.hold(Key::Left).context().input.player(1).axis("run"), 0.0);
    assert_eq!(game.send(tap(1, Pad::Right)).context().input.player(1).axis("run"), 1.0);
}

#[test]
fn one_players_keys_do_not_take_anothers_pad_out_of_use() {
    let mut game = Harness::new(duel);
    assert!(game.send(tap(1, Pad::South)).press(Key::Up).context().input.player(1).uses_pad());
}

#[test]
fn a_bot_can_be_the_second_player() {
    let mut game = Harness::new(duel);
    game.context().input.player_mut(1).feed_press("jump");
    assert_eq!(jumpers(game.advance(1)), "1");
}

#[test]
fn the_button_by_which_a_player_joins_does_not_stick_for_the_first() {
    let mut game = Harness::new(|cx: &mut Context| {
        if cx.input.pressed(Pad::South) {
            cx.input.player_mut(1);
        }
    });
    game.send([Event::pad(1, PadAction::Press(Pad::South))]).advance(1);
    assert!(!game.context().input.held(Pad::South));
}

#[test]
fn a_pad_that_is_given_to_one_player_is_taken_from_the_other() {
    let mut game = Harness::new(duel);
    game.context().input.player_mut(1).set_pad(0);
    assert_eq!(jumpers(game.press(Pad::South)), "1");
}
