//! The rules, on small levels.

use runegrid::prelude::*;
use runegrid_platformer::Platformer;

use crate::{assert_shows, level, meadow, player, progress, start, start_on_host};

fn play(text: &str) -> Harness {
    let mut game = start(level(text));
    game.advance(1);
    game
}

fn roles_at(game: &mut Harness, at: (i32, i32)) -> Vec<Option<Role>> {
    let level = game.context().resources.get::<Level>().unwrap();
    level.tiles_at(at).map(|(_, _, role)| role).collect()
}

/// Returns the x position of each enemy that is still walking.
fn enemy_positions(game: &mut Harness) -> Vec<f32> {
    let bodies = game.world().query_mut::<&Body>().without::<&Player>();
    bodies.into_iter().map(|body| body.position.x).collect()
}

#[test]
fn an_enemy_dies_when_it_is_stomped() {
    let mut game = play("#  @  m  #\n##########");
    while enemy_positions(&mut game)[0] > 5.3 {
        game.advance(1);
    }
    game.hold(Key::Space).advance(200);
    assert_eq!(enemy_positions(&mut game).len(), 0);
    assert_eq!(progress(&mut game).score, 200);
    assert_eq!(progress(&mut game).lives, 3);
}

#[test]
fn an_enemy_hurts_from_the_side() {
    let mut game = play("#  @    m#\n##########");
    assert_eq!(progress(game.advance(150)).lives, 2);
}

#[test]
fn two_enemies_in_one_place_are_both_stomped() {
    // The enemies walk under the falling hero. From the largest values of x they arrive so late that it lands on their
    // shoulders.
    for enemy_x in [5.0, 5.1, 5.2, 5.3, 5.4, 5.5, 5.6, 5.7, 5.8, 5.9, 6.0] {
        let mut game = play("@\n#\n#       mm#\n###########");
        // The hero waits on a wall until it can be hurt.
        game.advance(70);
        for (body, hero) in game.world().query_mut::<(&mut Body, Option<&Player>)>() {
            body.position = if hero.is_some() { vec2(5.0, 1.8) } else { vec2(enemy_x, 3.0) };
        }
        let progress = progress(game.advance(12));
        assert_eq!(progress.score, 400, "at {enemy_x}");
        assert_eq!(progress.lives, 3, "at {enemy_x}");
    }
}

/// A berry walks into the hero, who stands under a brick. An enemy comes later.
const BERRY_LEVEL: &str = "# B      #\n#        #\n#b@     m#\n##########";
const BRICK: (i32, i32) = (2, 0);

#[test]
fn a_berry_lets_the_hero_dash() {
    assert_shows(play(BERRY_LEVEL).advance(20), "X dash");
}

#[test]
fn a_berry_lets_the_hero_break_bricks() {
    let mut game = play(BERRY_LEVEL);
    game.advance(20).hold(Key::Space).advance(30);
    assert_eq!(roles_at(&mut game, BRICK), []);
}

#[test]
fn without_a_berry_a_brick_stays() {
    let mut game = play(&BERRY_LEVEL.replace('b', " "));
    game.hold(Key::Space).advance(30);
    assert_eq!(roles_at(&mut game, BRICK), [Some(Role::Brick)]);
}

#[test]
fn a_berry_takes_a_hit_in_place_of_a_life() {
    let mut game = play(BERRY_LEVEL);
    assert!(progress(game.advance(20)).powered);
    let after_hit = progress(game.advance(150));
    assert!(!after_hit.powered);
    assert_eq!(after_hit.lives, 3);
}

#[test]
fn a_prize_block_gives_once_whether_or_not_the_map_has_a_used_tile() {
    for used_tile in ["", "U"] {
        let mut game = play(&format!("?{used_tile}\n\n@\n#########"));
        game.hold(Key::Space).advance(40).hold(Key::Space).advance(40);
        assert_eq!(progress(&mut game).coins, 1);
    }
}

#[test]
fn the_status_line_counts_coins_and_their_points() {
    let mut game = play("@ $$\n#########");
    assert_eq!(
        game.hold(Key::Right).advance(30).rows()[23],
        " ♥ 3  ● 02  000200  ←→ run  Space jump  Esc pause  Q quit                  Test"
    );
}

#[test]
fn after_spikes_or_a_pit_the_next_life_starts_at_the_checkpoint() {
    for danger in ["^\n#######", "\n######"] {
        let mut game = play(&format!("@  p  {danger}\n\n          F"));
        game.hold(Key::Right).advance(60).release(Key::Right).advance(120);
        assert_eq!(progress(&mut game).lives, 2);
        assert_eq!(player(&mut game).position, vec2(3.5, 1.0));
    }
}

/// The goal is on the left, and the hero has run into the spikes on the right three times.
fn game_over() -> Harness {
    let mut game = play("F @ ^\n#####");
    for _ in 0..3 {
        game.hold(Key::Right).advance(30).release(Key::Right).advance(110);
    }
    game
}

#[test]
fn the_last_life_ends_the_game() {
    let game = game_over();
    assert_shows(&game, "Game over");
    assert_shows(&game, "♥ 0");
}

#[test]
fn a_game_that_is_tried_again_can_be_won() {
    let mut game = game_over();
    game.click_on("Try again").advance(30).hold(Key::Left).advance(100);
    assert_shows(&game, "You made it!");
    assert_shows(&game, "Score 1000");
}

#[test]
fn a_pause_freezes_a_jump() {
    let mut game = play("\n\n\n@\n#");
    let before = player(game.hold(Key::Space).advance(3)).position.y;
    assert_shows(game.press(Key::Escape).advance(60), "Paused");
    let after = player(game.press(Key::Enter)).position.y;
    assert!((before - 1.0..before).contains(&after), "{before}, and then {after}");
}

#[test]
fn a_paused_game_sleeps() {
    assert_eq!(play("@\n#").press(Key::Escape).advance(60).game().wake(), None);
}

#[test]
fn a_level_that_is_resized_behind_the_pause_menu_looks_like_one_that_started_at_that_size() {
    for size in [(130, 44), (50, 16)] {
        let mut resized = start(meadow());
        resized.press(Key::Escape).resize(size).advance(5);
        let mut expected = Harness::with_size(Platformer::of_level(meadow(), "Test"), size);
        expected.press(Key::Escape).advance(5);
        assert_eq!(resized.rows(), expected.rows());
    }
}

#[test]
fn without_colour_the_level_is_still_readable() {
    let game = start_on_host(meadow(), Abilities { colors: ColorDepth::None, ..Abilities::default() });
    assert_shows(&game, "@@@@");
    assert_shows(&game, "$$$$");
    assert_eq!(game.rows()[0], "", "the sky is left out");
}

#[test]
fn any_size_and_zoom_plays() {
    for mut game in [start(meadow()), Harness::new(Platformer::new().unwrap())] {
        game.hold(Key::Right);
        for size in [(1, 1), (2, 40), (300, 1), (7, 5), (200, 50)] {
            assert_eq!(game.resize(size).type_text("--+++").advance(3).screen().size(), size.into());
        }
    }
}

#[test]
fn a_map_in_text_has_slopes_and_properties() {
    let absurd_speed = runegrid::tiles::PropertyValue::Float(1e39);
    let legend = [
        Legend::tile('#', "solid", Color::GREEN),
        Legend::slope('/', [0.0, 1.0], Color::GREEN),
        Legend::object('@', "player"),
        Legend::object('m', "enemy").with("speed", absurd_speed),
    ];
    let map = Map::from_text("     #m#\n@ /#####\n########", legend);
    let mut game = start(Level::new(map).unwrap());
    assert_eq!(player(game.hold(Key::Right).advance(40)).position.y, 1.0);
}
