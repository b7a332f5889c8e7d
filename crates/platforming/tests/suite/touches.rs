use runegrid::physics::Contact;
use runegrid::platforming::{contacts, touches};
use runegrid::prelude::*;

use crate::{PLAYER_SIZE, body, play, player, record, seen};

const ROOM: &[&str] = &[" @ ", "###"];

struct Coin;
struct Gem;

/// Puts a `thing` where the player is. It is wide enough for a second player to touch.
fn spawn_on_player(game: &mut Harness, thing: impl runegrid::hecs::Component) -> Entity {
    let feet = body(game).position;
    game.world().spawn((thing, Body::new(feet, vec2(3.0, 1.0)).sensor().driven()))
}

fn spawn_second_player(game: &mut Harness) -> Entity {
    let feet = body(game).position + Vec2::X;
    game.world().spawn((Player, Body::new(feet, PLAYER_SIZE)))
}

#[test]
fn a_touch_names_the_two_in_the_order_of_their_types() {
    let mut game = play(ROOM);
    let player = player(&mut game);
    let coin = spawn_on_player(&mut game, Coin);
    record(&mut game, touches::<Player, Coin>);
    assert_eq!(seen::<(Entity, Entity)>(game.advance(1)), [(player, coin)]);
}

#[test]
fn other_kinds_of_thing_are_left_out() {
    let mut game = play(ROOM);
    spawn_on_player(&mut game, Gem);
    record(&mut game, touches::<Player, Coin>);
    assert_eq!(seen::<(Entity, Entity)>(game.advance(1)), []);
}

#[test]
fn a_sensor_is_touched_in_every_tick_of_the_overlap() {
    let mut game = play(ROOM);
    spawn_on_player(&mut game, Coin);
    record(&mut game, touches::<Player, Coin>);
    assert_eq!(seen::<(Entity, Entity)>(game.advance(3)).len(), 3);
}

#[test]
fn two_calls_in_one_system_both_work() {
    let mut game = play(ROOM);
    let player = player(&mut game);
    let coin = spawn_on_player(&mut game, Coin);
    let gem = spawn_on_player(&mut game, Gem);
    record(&mut game, |cx| [touches::<Player, Coin>(cx), touches::<Player, Gem>(cx)].concat());
    assert_eq!(seen::<(Entity, Entity)>(game.advance(1)), [(player, coin), (player, gem)]);
}

#[test]
fn a_coin_that_two_players_touch_goes_to_the_first() {
    let mut game = play(ROOM);
    let first = player(&mut game);
    spawn_second_player(&mut game);
    let coin = spawn_on_player(&mut game, Coin);
    record(&mut game, touches::<Player, Coin>);
    assert_eq!(seen::<(Entity, Entity)>(game.advance(1)), [(first, coin)]);
}

#[test]
fn a_coin_that_an_earlier_system_has_despawned_is_left_out() {
    let mut game = play(ROOM);
    spawn_on_player(&mut game, Coin);
    game.context().systems.add("collect", |cx: &mut Context| {
        for (_player, coin) in touches::<Player, Coin>(cx) {
            cx.world.despawn(coin).unwrap();
        }
    });
    record(&mut game, touches::<Player, Coin>);
    assert_eq!(seen::<(Entity, Entity)>(game.advance(2)), []);
}

#[test]
fn contacts_list_each_player_that_touches_one_coin() {
    let mut game = play(ROOM);
    let first = player(&mut game);
    let second = spawn_second_player(&mut game);
    spawn_on_player(&mut game, Coin);
    record(&mut game, contacts::<Player, Coin>);
    let players: Vec<_> = seen::<Contact>(game.advance(1)).iter().map(|contact| contact.entity).collect();
    assert_eq!(players, [first, second]);
}

#[test]
fn a_contact_reports_the_side_of_the_first_type() {
    let mut game = play(ROOM);
    spawn_on_player(&mut game, Coin);
    body(&mut game).position.y -= 3.0;
    record(&mut game, contacts::<Player, Coin>);
    assert_eq!(seen::<Contact>(game.advance(30))[0].side, Side::Bottom);
}
