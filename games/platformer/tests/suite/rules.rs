use std::cell::RefCell;
use std::rc::Rc;

use crate::*;

fn play(text: &str) -> Harness {
    let mut game = start(level(text), true);
    game.advance(1);
    game
}

fn tiles(game: &mut Harness, at: (i32, i32)) -> Vec<Option<Role>> {
    game.context().resources.get::<Level>().unwrap().tiles_at(at).map(|(.., role)| role).collect()
}

#[test]
fn an_enemy_dies_when_stomped_and_hurts_from_the_side() {
    let mut game = play("#  @  m  #\n##########");
    while game.world().query_mut::<&Body>().without::<&Player>().into_iter().all(|foe| foe.position.x > 5.3) {
        game.advance(1);
    }
    assert_eq!((progress(game.hold(Key::Space).advance(200)).score, progress(&mut game).lives), (200, 3));
    assert_eq!(progress(play("#  @    m#\n##########").advance(150)).lives, 2);
}

#[test]
fn a_berry_takes_a_hit_and_breaks_bricks() {
    let text = "# B      #\n#        #\n#b@     m#\n##########";
    let mut game = play(text);
    game.advance(20).hold(Key::Space).advance(30);
    assert!(progress(&mut game).powered && game.shows("X dash"));
    assert_eq!(tiles(&mut game, (2, 0)), []);
    assert_eq!((progress(game.advance(120)).powered, progress(&mut game).lives), (false, 3));
    assert_eq!(
        tiles(play(&text.replace('b', " ")).hold(Key::Space).advance(30), (2, 0)),
        [Some(Role::Brick)]
    );
}

#[test]
fn a_prize_block_gives_once_and_coins_are_counted() {
    for used in ["", "U"] {
        let mut game = play(&format!("?{used}\n\n@ $$\n#########"));
        game.hold(Key::Space).advance(40).hold(Key::Space).advance(40).hold(Key::Right).advance(30);
        assert_eq!(
            game.rows()[23],
            " ♥ 3  ● 03  000300  ←→ run  Space jump  Esc pause  Q quit                  Test"
        );
    }
}

#[test]
fn a_life_is_lost_to_spikes_and_to_a_pit_and_the_next_starts_at_the_checkpoint() {
    for end in ["^\n#######", "\n######"] {
        let mut game = play(&format!("@  p  {end}\n\n          F"));
        game.hold(Key::Right).advance(60).release(Key::Right).advance(120);
        assert_eq!((progress(&mut game).lives, player(&mut game).position), (2, vec2(3.5, 1.0)));
    }
}

#[test]
fn the_last_life_ends_the_game_and_the_goal_wins_it() {
    let mut game = play("F @ ^\n#####");
    (0..3).for_each(|_| _ = game.hold(Key::Right).advance(30).release(Key::Right).advance(110));
    assert!(game.shows("Game over") && game.shows("♥ 0"));
    assert!(
        game.click_on("Try again").advance(30).hold(Key::Left).advance(100).shows("Score 1000")
            && game.shows("You made it!")
    );
}

#[test]
fn a_pause_freezes_the_game_beneath_it() {
    let mut game = play("\n\n\n@\n#");
    let height = player(game.hold(Key::Space).advance(3)).position.y;
    assert!(game.press(Key::Escape).advance(60).shows("Paused") && game.shows("Space jump"));
    assert_eq!(game.game().wake(), None);
    let after = player(game.press(Key::Enter)).position.y;
    assert!(after < height && after > height - 1.0, "{height}, and then {after}");
}

#[test]
fn a_broken_save_shows_its_fault_and_keeps_the_last_good_level() {
    let saved = Rc::new(RefCell::new(None));
    let own = Rc::clone(&saved);
    let mut game = Harness::new(Platformer::of_level(level("@\n######"), "").watching(move |_| own.take()));
    let place = player(game.hold(Key::Right).advance(9).release(Key::Right).advance(9)).position;
    saved.replace(Some(Err("a.tmx:1:9: [c:b] no tileset".to_owned())));
    assert_eq!(game.advance(30).rows()[0], " Not reloaded. a.tmx:1:9: [c:b] no tileset");
    assert_eq!(player(&mut game).position, place);
    saved.replace(Some(Ok(level("@    ^\n######"))));
    assert!(!game.advance(30).shows("Not reloaded") && game.shows("^"));
    assert_eq!(player(&mut game).position, place);
    saved.replace(Some(Ok(level("@######\n#######\n#######"))));
    assert_eq!((player(game.advance(30)).position.x, progress(&mut game).lives), (0.5, 3));
}

#[test]
fn without_colour_the_level_is_still_readable() {
    let setup = Setup {
        abilities: Abilities { colors: ColorDepth::None, ..Abilities::default() },
        ..Setup::default()
    };
    let game = Harness::with(Platformer::of_level(meadow(), ""), setup);
    assert!(game.shows("@@@@") && game.shows("$$$$") && game.rows()[0].is_empty(), "{}", game.screen());
}

#[test]
fn any_size_and_zoom_plays() {
    for mut game in [start(meadow(), true), Harness::new(Platformer::new().unwrap())] {
        game.hold(Key::Right);
        for size in [(1, 1), (2, 40), (300, 1), (7, 5), (200, 50)] {
            assert_eq!(game.resize(size).type_text("--+++").advance(3).screen().size(), size.into());
        }
    }
}

#[test]
fn two_enemies_in_one_place_are_both_stomped() {
    // The hero falls past their edge, so that it meets their shoulders.
    for gap in 0..20 {
        let mut game = play("#  @      #\n\n#mm       #\n###########");
        game.advance(70);
        for (body, hero) in game.world().query_mut::<(&mut Body, Option<&Player>)>() {
            body.position = if hero.is_some() { vec2(5.0, 1.8) } else { vec2(5.6 + gap as f32 / 50.0, 3.0) };
        }
        let Progress { score, lives, .. } = progress(game.advance(12));
        assert!(score == 0 || (score, lives) == (400, 3), "{gap}: {score} {lives}");
    }
}

#[test]
fn a_map_in_text_has_slopes_and_properties() {
    let speed = runegrid::tiles::Value::Float(1e39);
    let legend = [
        Legend::tile('#', "solid", Color::GREEN),
        Legend::slope('/', [0.0, 1.0], Color::GREEN),
        Legend::object('@', "player"),
        Legend::object('m', "enemy").with("speed", speed),
    ];
    let mut game = start(Level::new(Map::from_text("     #m#\n@ /#####\n########", legend)).unwrap(), true);
    assert_eq!(player(game.hold(Key::Right).advance(40)).position.y, 1.0);
}

#[test]
fn progress_is_there_to_continue_in_the_next_run() {
    let setup = Setup::default();
    let mut game = Harness::with(Platformer::new().unwrap(), setup.clone());
    assert!(!game.shows("Continue"));
    game.click_on("Level").click_on("Caverns").click_on("Play").advance(40);
    let mut game = Harness::with(Platformer::new().unwrap(), setup);
    assert_eq!(progress(game.click_on("Continue").advance(40)).level, 1);
}
