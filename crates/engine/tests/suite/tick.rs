use std::rc::Rc;
use std::time::Duration;

use runegrid::host::run_headless;
use runegrid::prelude::*;
use runegrid::{Game, TICK};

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
        for _ in 0..1050 / frame.as_millis() {
            game.step(frame, []);
        }
        assert_eq!(ticks_run(&game), (0..62).collect::<Vec<_>>());
    }
}

#[test]
fn a_stall_brings_no_burst_of_ticks() {
    let mut game = noting(|_| {});
    game.step(Duration::from_mins(1), []);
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
        assert_eq!(rows.len(), height as usize);
        assert_eq!(rows[1], format!("drawn{}", ".".repeat(width as usize - 5)));
    }
}

#[test]
fn the_screen_keeps_at_least_one_cell() {
    let mut game = Harness::new(Layered);
    assert_eq!(game.resize((1, 1)).rows(), ["."]);
    assert_eq!(game.resize((0, i32::MIN)).rows(), ["."]);
}

#[test]
fn a_scene_ends_once_and_its_failure_is_returned() {
    let mut game = Game::new(Layered, Setup::default());
    assert_eq!(game.finish().unwrap_err().to_string(), "ended");
    assert!(game.finish().is_ok());
    assert!(game.is_over());
}

/// A scene that notes the fraction of its last frame.
struct Smooth {
    fraction: Rc<std::cell::Cell<f32>>,
}

impl Scene for Smooth {
    fn update(&mut self, cx: &mut Context) {
        if cx.input.held('w') {
            cx.wait();
        }
    }

    fn draw(&self, cx: &mut DrawContext) {
        self.fraction.set(cx.fraction());
    }
}

/// A smooth game that has had one tick and one frame, and where it notes its fraction.
fn smooth_game(cell_size: Option<Size>) -> (Game, Rc<std::cell::Cell<f32>>) {
    let fraction = Rc::default();
    let abilities = Abilities { cell_size, ..Abilities::default() };
    let mut game =
        Game::new(Smooth { fraction: Rc::clone(&fraction) }, Setup { abilities, ..Setup::default() });
    game.step(TICK, []);
    game.draw();
    (game, fraction)
}

const WINDOW: Option<Size> = Some(Size::new(8, 16));

#[test]
fn a_window_draws_between_ticks_for_a_game_that_asks_for_the_fraction() {
    let (mut game, fraction) = smooth_game(WINDOW);
    let delay = game.wake().unwrap();
    assert!(game.step(delay, []), "there is something new to draw");
    game.draw();
    assert_eq!((fraction.get() * 100.0).round(), 25.0);
}

#[test]
fn a_terminal_draws_once_a_tick_even_for_a_game_that_asks_for_the_fraction() {
    let (game, _) = smooth_game(None);
    assert_eq!(game.wake(), Some(TICK));
}

#[test]
fn a_window_draws_once_a_tick_for_a_game_that_does_not_ask_for_the_fraction() {
    let abilities = Abilities { cell_size: WINDOW, ..Abilities::default() };
    let mut game = Game::new(Layered, Setup { abilities, ..Setup::default() });
    game.step(TICK, []);
    game.draw();
    assert_eq!(game.wake(), Some(TICK));
}

#[test]
fn a_smooth_game_comes_to_rest_when_it_waits() {
    let (mut game, fraction) = smooth_game(WINDOW);
    game.step(TICK, [Event::key('w', KeyState::Press)]);
    game.draw();
    assert_eq!(fraction.get(), 1.0);
    assert_eq!(game.wake(), None);
}

#[test]
fn a_smooth_scene_comes_to_rest_when_it_is_paused() {
    let (mut game, fraction) = smooth_game(WINDOW);
    let scenes = &mut game.context_mut().scenes;
    scenes.register("menu", || Layered);
    scenes.push("menu");
    game.step(TICK + TICK / 2, []);
    game.draw();
    assert_eq!(fraction.get(), 1.0);
}
