use std::time::Duration;

use runegrid_core::*;
use runegrid_engine::*;

/// A game that notes the number of each tick that runs as an entity.
fn noting(mut then: impl FnMut(&mut Context) + 'static) -> Game {
    let scene = move |cx: &mut Context| {
        cx.world.spawn((cx.time.tick,));
        then(cx);
    };
    Game::new(scene, Setup::default())
}

fn ticks_run(game: &Game) -> Vec<u64> {
    game.context().world.query::<&u64>().iter().copied().collect()
}

#[test]
fn ticks_do_not_depend_on_the_frame_rate() {
    for frame in [1, 7, 50].map(Duration::from_millis) {
        let mut game = noting(|_| {});
        (0..1050 / frame.as_millis()).for_each(|_| _ = game.step(frame, []));
        assert_eq!(ticks_run(&game), Vec::from_iter(0..62));
    }
}

#[test]
fn a_stall_brings_no_burst_of_ticks() {
    let mut game = noting(|_| {});
    game.step(Duration::from_secs(60), []);
    assert_eq!(ticks_run(&game), [0, 1, 2, 3, 4]);
}

#[test]
fn a_waiting_game_sleeps_until_input() {
    let mut game = noting(Context::wait);
    game.step(TICK, []);
    assert_eq!(game.wake(), None);
    assert!(!game.step(TICK * 100, []));
    game.step(TICK * 100, [Event::Text('a')]);
    assert_eq!(ticks_run(&game), [0, 200]);
}

#[test]
fn a_timed_wait_ends_by_itself() {
    let mut game = noting(|cx| cx.wait_for(0.5));
    for _ in 0..3 {
        game.step(game.wake().unwrap(), []);
    }
    assert_eq!(ticks_run(&game), [0, 30, 60]);
}

#[test]
fn a_headless_run_sleeps_through_any_limit_at_once() {
    let setup = Setup { tick_limit: Some(1 << 40), record: true, ..Setup::default() };
    let mut game = Game::new(Context::wait, setup);
    run_headless(&mut game);
    assert_eq!(game.recording().unwrap().ticks, 1 << 40);
}

struct Layered;

impl Scene for Layered {
    fn update(&mut self, cx: &mut Context) {
        if cx.input.held('d') {
            cx.screen.border((1, 0, 3, 2), LineStyle::Thin, Color::WHITE);
        }
    }

    fn draw(&self, cx: &mut DrawContext) {
        cx.sprites.push(Sprite::new(Cell::new('.', Color::GRAY), cx.canvas.area()));
        cx.canvas.print((0, 1), "drawn", Color::WHITE);
    }

    fn end(&mut self, cx: &mut Context) {
        cx.fail("ended");
    }
}

#[test]
fn a_dialog_on_a_still_screen_shows_in_that_frame_and_goes_in_the_next() {
    let mut game = Harness::with_size(Layered, (6, 2));
    assert_eq!(game.advance(100).press('d').rows(), [".┌─┐..", "d└─┘n."]);
    assert_eq!(game.advance(1).rows(), ["......", "drawn."]);
}

#[test]
fn shrinking_the_screen_shears_no_row() {
    let mut game = Harness::new(Layered);
    for (width, height) in [(80, 20), (60, 24)] {
        let rows = game.resize((width, height)).rows();
        assert_eq!(
            (rows.len(), &rows[1]),
            (height as usize, &format!("drawn{}", ".".repeat(width as usize - 5)))
        );
    }
    assert_eq!(game.resize((1, 1)).rows(), ["."]);
    assert_eq!(game.resize((0, i32::MIN)).rows(), ["."]);
}

#[test]
fn a_scene_ends_once_and_its_failure_is_returned() {
    let mut game = Game::new(Layered, Setup::default());
    assert_eq!(game.finish().unwrap_err().to_string(), "ended");
    assert!(game.finish().is_ok() && game.is_over());
}
