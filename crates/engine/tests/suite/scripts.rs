use runegrid_core::*;
use runegrid_engine::*;

use crate::stage::{empty, label};

fn note(name: &'static str) -> impl FnMut(&mut Context) {
    move |cx| cx.services.get_or_default::<Vec<String>>().push(format!("{name}{}", cx.time.tick - 1))
}

/// What was noted, and in which of its ticks, when `script` runs in a game that sleeps whenever it can.
fn notes(script: Script) -> String {
    let mut script = Some(script);
    let scene = move |cx: &mut Context| {
        script.take_if(|_| cx.time.tick == 1).map(|script| cx.scripts.start(script));
        cx.wait_for(if cx.time.tick == 0 { 0.0 } else { 99.0 });
    };
    let mut game = Game::new(scene, Setup { tick_limit: Some(200), ..Setup::default() });
    run_headless(&mut game);
    game.context_mut().services.remove::<Vec<String>>().unwrap_or_default().join(" ")
}

#[test]
fn steps_come_in_order_and_no_time_is_lost_between_them() {
    assert_eq!(notes(Script::new().call(note("a")).wait(1.0).call(note("b")).call(note("c"))), "a0 b60 c60");
    assert_eq!(notes(Script::new().wait(0.01).times(100).call(note("a"))), "a60");
    assert_eq!(notes(Script::new().wait_until(|cx| cx.time.tick > 9).wait(0.5).call(note("a"))), "a39");
    assert_eq!(notes(Script::new().wait(1.0).call(note("a")).forever()), "a60 a120 a180");
    assert_eq!(notes(Script::new().call(note("a")).times(0).call(note("b")).times(2)), "b0 b0");
    let sides = [(0.5, "a"), (0.25, "b")].map(|(seconds, name)| Script::new().wait(seconds).call(note(name)));
    assert_eq!(notes(Script::new().together(sides).call(note("c")).times(2)), "b15 a30 c30 b45 a60 c60");
}

#[test]
fn an_endless_script_that_takes_no_time_runs_once_a_tick() {
    assert!(notes(Script::new().call(note("")).forever()).starts_with("0 1 2 3"));
    assert!(notes(Script::new().wait(1e-30).call(note("")).forever()).len() < 2000);
}

#[test]
fn scripts_have_priorities_and_can_be_cancelled() {
    let mut game = empty((1, 1));
    let scripts = &mut game.context().scripts;
    let (low, never) = (scripts.every(0.5, note("low")), scripts.after(0.75, note("never")));
    scripts.start(
        Script::new().wait(0.5).call(note("high")).call(move |cx| cx.scripts.cancel(never)).priority(1),
    );
    let cx = game.advance(70).context();
    assert_eq!(cx.services.get::<Vec<String>>().unwrap().join(" "), "high30 low30 low60");
    assert!(cx.scripts.is_running(low) && !cx.scripts.is_running(never));
}

#[test]
fn stock_steps_move_fade_and_frame_a_node() {
    let mut game = empty((10, 4));
    let cx = game.context();
    let [old, new, frame] = [label("old", (0, 0)), label("new", (0, 0)), Node::new((10, 3)).at((0, 1))]
        .map(|node| cx.stage.add(node));
    cx.stage[new].visible = false;
    let script = Script::new().cross_fade(old, new, 1.0).move_to(new, (6, 0), 1.0, Ease::Linear);
    cx.scripts
        .start(script.grow_box(frame, LineStyle::Thin, Color::WHITE, 1.0).remove(new).fade_in(new, 0.1));
    assert_eq!([20, 20, 51].map(|ticks| game.advance(ticks).rows()[0].clone()), ["old", "new", "   new"]);
    assert_eq!(game.advance(45).rows()[1], "  ┌────┐");
    assert_eq!(game.advance(60).rows(), ["", "┌────────┐", "│        │", "└────────┘"]);
}

#[test]
fn timers_count_a_sleep_but_not_one_from_before_they_began() {
    let (mut ticking, mut late) = (Timer::every(1.0), None);
    let scene = move |cx: &mut Context| {
        if ticking.advance(cx.time) > 0 {
            late = Some(Timer::once(0.5));
        }
        if late.as_mut().is_some_and(|late| late.advance(cx.time) > 0) {
            note("")(cx);
        }
        cx.wait_for(ticking.remaining());
        cx.wait_for(late.map_or(f32::INFINITY, |late| late.remaining()));
    };
    let mut game = Game::new(scene, Setup { tick_limit: Some(200), ..Setup::default() });
    run_headless(&mut game);
    assert_eq!(game.context().services.get::<Vec<String>>().unwrap(), &["87", "147"]);
}

#[test]
fn one_press_passes_one_wait_and_a_script_that_cancels_itself_stops_there() {
    let mut game = empty((1, 1));
    let page = |name| Script::new().wait_until(|cx| cx.input.any_pressed()).call(note(name));
    let stop = |cx: &mut Context| cx.scripts.cancel(*cx.services.get().unwrap());
    let id = game.context().scripts.start(page("a").then(page("b")).call(stop).call(note("c")));
    game.context().services.insert(id);
    game.advance(1).press(Key::Space).advance(5).press(Key::Space).advance(5);
    assert_eq!(game.context().services.get::<Vec<String>>().unwrap(), &["a1", "b7"]);
}

#[test]
fn a_sleep_counts_neither_for_a_stopped_timer_nor_for_a_hidden_scene() {
    let mut timer = Timer::every(1.0);
    let main = move |cx: &mut Context| {
        if cx.input.pressed('p') {
            timer.running = !timer.running;
            cx.scenes.toggle("bomb");
        }
        assert_eq!(timer.advance(cx.time), 0);
        cx.wait_for(timer.remaining());
    };
    let mut game = Harness::new(main);
    game.context().scenes.register("bomb", || Context::wait);
    game.context().scenes.open("bomb");
    game.advance(1).context().scripts.after(5.0, |_| panic!("it went off"));
    game.advance(5).press('p').advance(600).press('p').advance(30);
}
