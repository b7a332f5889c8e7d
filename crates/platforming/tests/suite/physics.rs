use runegrid::physics::{Crushed, Stuck};
use runegrid::prelude::*;

use crate::{FLOOR, body, play, play_with, player, record, seen};

fn events<E: Clone + 'static>(cx: &Context) -> Vec<E> {
    cx.events.read().collect()
}

#[test]
fn bodies_land_on_the_level() {
    let mut game = play(FLOOR);
    body(&mut game).position.y = -3.0;
    assert_eq!(body(game.advance(60)).anchor(), Some(Party::Tile(Point::new(10, 1))));
}

#[test]
fn the_edge_of_the_level_is_a_wall() {
    let mut game = play(FLOOR);
    game.hold(Key::Left).advance(120);
    assert_eq!(body(&mut game).bounds().min.x, 0.0);
}

#[test]
fn a_body_is_given_a_position_that_follows_it() {
    let mut game = play(FLOOR);
    let barrel = game.world().spawn((Body::new(vec2(2.5, -3.0), Vec2::ONE),));
    game.advance(60);
    assert_eq!(game.world().get::<&Position>(barrel).unwrap().0, vec2(2.5, 1.0));
}

#[test]
fn physics_that_was_inserted_first_is_used() {
    let mut game = play_with(FLOOR, |cx| {
        cx.resources.insert(Physics::new(0.0, 20.0));
    });
    body(&mut game).position.y = -3.0;
    assert_eq!(body(game.advance(60)).position.y, -3.0);
}

#[test]
fn a_collision_is_sent_as_an_event() {
    let mut game = play(FLOOR);
    // Let the event of the player's first landing expire.
    game.advance(2);
    body(&mut game).position.y = -3.0;
    record(&mut game, events::<Collision>);
    let sides: Vec<_> = seen::<Collision>(game.advance(60)).iter().map(|collision| collision.side).collect();
    assert_eq!(sides, [Side::Bottom]);
}

#[test]
fn being_crushed_is_sent_as_an_event() {
    let mut game = play(FLOOR);
    let player = player(&mut game);
    let press = Body::new(vec2(10.5, -1.0), Vec2::ONE).driven().moving(vec2(0.0, 4.0));
    game.world().spawn((press,));
    record(&mut game, events::<Crushed>);
    let crushed = Crushed { entity: player, against: Party::Tile(Point::new(10, 1)) };
    assert_eq!(seen::<Crushed>(game.advance(60)).first(), Some(&crushed));
}

#[test]
fn being_stuck_is_sent_as_an_event() {
    let mut game = play(&["#######"; 7]);
    let player = player(&mut game);
    body(&mut game).position = vec2(3.5, 4.0);
    record(&mut game, events::<Stuck>);
    assert_eq!(seen::<Stuck>(game.advance(1)), [Stuck(player)]);
}

#[test]
#[should_panic(expected = "the velocity of the body of entity 0 is not a usable number")]
fn a_nan_ends_the_game_with_an_error() {
    let mut game = play(FLOOR);
    body(&mut game).velocity.x = f32::NAN;
    game.advance(1);
}
