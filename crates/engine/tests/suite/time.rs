//! A scene's clock and its timers, through sleeps and pauses.

use runegrid_core::Color;
use runegrid_engine::{Context, Game, Harness, Scenes, Setup, TICK, Timer, run_headless};

#[test]
fn a_timer_counts_a_sleep_but_not_one_from_before_it_began() {
    let mut each_second = Timer::every(1.0);
    let mut echo = Timer::once(0.5);
    echo.running = false;
    let scene = move |cx: &mut Context| {
        if each_second.advance(cx.time) > 0 {
            echo.restart();
        }
        if echo.advance(cx.time) > 0 {
            cx.services.get_or_default::<Vec<u64>>().push(cx.time.tick);
        }
        cx.wait_for(each_second.remaining());
        cx.wait_for(echo.remaining());
    };
    let mut game = Game::new(scene, Setup { tick_limit: Some(200), ..Setup::default() });
    run_headless(&mut game);
    assert_eq!(game.context().services.get::<Vec<u64>>().unwrap(), &[88, 148]);
}

#[test]
fn a_stopped_timer_does_not_count_a_sleep() {
    let mut timer = Timer::once(1.0);
    let mut game = Harness::new(move |cx: &mut Context| {
        if cx.input.pressed('p') {
            timer.running = !timer.running;
        }
        if timer.advance(cx.time) > 0 {
            cx.quit();
        }
        cx.wait_for(timer.remaining());
    });
    game.advance(5).press('p').advance(600).press('p');
    assert!(!game.advance(30).game().is_over());
    assert!(game.advance(30).game().is_over());
}

fn level(cx: &mut Context) {
    cx.screen.print((0, 0), format!("level {}", cx.time.tick), Color::WHITE);
    if cx.input.pressed('p') {
        cx.scenes.push("pause");
    }
}

fn pause(cx: &mut Context) {
    cx.screen.print((0, 1), format!("pause {}", cx.time.tick), Color::WHITE);
    if cx.input.pressed('p') {
        cx.scenes.pop();
    }
    cx.wait();
}

#[test]
fn a_scenes_time_stands_still_while_it_is_paused() {
    let scenes = Scenes::new().with("level", || level).with("pause", || pause);
    let mut game = Harness::with_size(scenes, (12, 2));
    game.advance(9).press('p').advance(100);
    assert_eq!(game.press('x').rows(), ["level 10", "pause 111"]);
    assert_eq!(game.press('p').rows(), ["level 11", ""]);
    assert_eq!(game.advance(4).rows(), ["level 15", ""]);
}

#[test]
fn a_scene_that_has_been_paused_still_wakes_when_it_asks_to() {
    fn dozing_level(cx: &mut Context) {
        level(cx);
        cx.wait_for(1.0);
    }
    let mut game = Harness::new(Scenes::new().with("level", || dozing_level).with("pause", || pause));
    game.press('p').advance(500).press('p').advance(1);
    assert_eq!(game.game().wake(), Some(60 * TICK));
}
