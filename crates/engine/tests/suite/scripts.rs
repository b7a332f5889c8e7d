//! Scripts, and their stock steps.

use runegrid_core::{Color, Ease, Key, LineStyle};
use runegrid_engine::{Context, Game, Harness, Node, Script, ScriptId, Setup, run_headless};

use crate::stage::{empty, label};

/// An action that notes `name` and the time, as in "a at 60". The time is in ticks since tick 1, in which these tests start
/// their scripts.
fn note(name: &'static str) -> impl FnMut(&mut Context) {
    move |cx| cx.services.get_or_default::<Vec<String>>().push(format!("{name} at {}", cx.time.tick - 1))
}

fn notes(cx: &mut Context) -> String {
    cx.services.remove::<Vec<String>>().unwrap_or_default().join(", ")
}

/// What `script` notes in 200 ticks of a game that sleeps whenever it can.
fn notes_of(script: Script) -> String {
    let mut script = Some(script);
    let scene = move |cx: &mut Context| {
        if cx.time.tick == 0 {
            return;
        }
        if let Some(script) = script.take() {
            cx.scripts.start(script);
        }
        cx.wait_for(99.0);
    };
    let mut game = Game::new(scene, Setup { tick_limit: Some(200), ..Setup::default() });
    run_headless(&mut game);
    notes(game.context_mut())
}

#[test]
fn steps_come_in_order() {
    let script = Script::new().call(note("a")).wait(1.0).call(note("b")).call(note("c"));
    assert_eq!(notes_of(script), "a at 0, b at 60, c at 60");
}

#[test]
fn no_time_is_lost_between_steps() {
    assert_eq!(notes_of(Script::new().wait(0.01).times(100).call(note("a"))), "a at 60");
}

#[test]
fn a_script_goes_on_from_the_tick_in_which_its_condition_holds() {
    let script = Script::new().wait_until(|cx| cx.time.tick > 9).wait(0.5).call(note("a"));
    assert_eq!(notes_of(script), "a at 39");
}

#[test]
fn a_script_can_repeat_for_ever() {
    assert_eq!(notes_of(Script::new().wait(1.0).call(note("a")).forever()), "a at 60, a at 120, a at 180");
}

#[test]
fn steps_that_run_zero_times_are_skipped() {
    assert_eq!(notes_of(Script::new().call(note("a")).times(0).call(note("b")).times(2)), "b at 0, b at 0");
}

#[test]
fn scripts_that_run_together_end_with_the_last_of_them_in_each_round() {
    let slow = Script::new().wait(0.5).call(note("a"));
    let quick = Script::new().wait(0.25).call(note("b"));
    let script = Script::new().together([slow, quick]).call(note("c")).times(2);
    assert_eq!(notes_of(script), "b at 15, a at 30, c at 30, b at 45, a at 60, c at 60");
}

#[test]
fn an_endless_script_that_takes_no_time_runs_once_a_tick() {
    let notes = notes_of(Script::new().call(note("a")).forever());
    assert!(notes.starts_with("a at 0, a at 1, a at 2, a at 3,"), "{notes}");
}

#[test]
fn an_endless_script_that_takes_next_to_no_time_does_not_hang_the_game() {
    let notes = notes_of(Script::new().wait(1e-30).call(note("a")).forever());
    let rounds = notes.split(',').count();
    assert!(rounds < 500, "{rounds}");
}

#[test]
fn a_script_with_a_higher_priority_runs_first() {
    let mut game = empty((1, 1));
    let scripts = &mut game.context().scripts;
    scripts.every(0.5, note("low"));
    scripts.start(Script::new().wait(0.5).call(note("high")).priority(1));
    assert_eq!(notes(game.advance(70).context()), "high at 30, low at 30, low at 60");
}

#[test]
fn a_cancelled_script_does_not_run() {
    let mut game = empty((1, 1));
    let scripts = &mut game.context().scripts;
    let doomed = scripts.after(0.75, note("never"));
    scripts.after(0.5, move |cx| cx.scripts.cancel(doomed));
    assert!(game.advance(20).context().scripts.is_running(doomed));
    assert!(!game.advance(20).context().scripts.is_running(doomed));
    assert_eq!(notes(game.advance(30).context()), "");
}

#[test]
fn a_script_that_cancels_itself_stops_there() {
    let cancel_self = |cx: &mut Context| {
        let id = *cx.services.get::<ScriptId>().unwrap();
        cx.scripts.cancel(id);
    };
    let mut game = empty((1, 1));
    let id = game.context().scripts.start(Script::new().call(note("a")).call(cancel_self).call(note("b")));
    game.context().services.insert(id);
    assert_eq!(notes(game.advance(5).context()), "a at 0");
}

#[test]
fn one_press_passes_one_wait() {
    let page = |name| Script::new().wait_until(|cx| cx.input.any_pressed()).call(note(name));
    let mut game = empty((1, 1));
    game.context().scripts.start(page("a").then(page("b")));
    game.advance(1).press(Key::Space).advance(5).press(Key::Space).advance(5);
    assert_eq!(notes(game.context()), "a at 1, b at 7");
}

#[test]
fn a_script_does_not_count_the_time_for_which_its_scene_was_hidden() {
    let mut game = Harness::new(|cx: &mut Context| {
        if cx.input.pressed('p') {
            cx.scenes.toggle("bomb");
        }
        cx.wait();
    });
    game.context().scenes.register("bomb", || Context::wait);
    game.context().scenes.open("bomb");
    game.advance(1).context().scripts.after(5.0, Context::quit);

    game.advance(5).press('p').advance(600).press('p');
    assert!(!game.advance(30).game().is_over());
    assert!(game.advance(300).game().is_over());
}

#[test]
fn a_cross_fade_shows_one_node_and_then_the_other() {
    let mut game = empty((10, 1));
    let cx = game.context();
    let old = cx.stage.add(label("old", (0, 0)));
    let new = cx.stage.add(label("new", (0, 0)));
    cx.stage[new].visible = false;
    cx.scripts.start(Script::new().cross_fade(old, new, 1.0));
    assert_eq!(game.advance(20).rows(), ["old"]);
    assert_eq!(game.advance(20).rows(), ["new"]);
}

#[test]
fn a_node_is_half_way_after_half_the_time_of_its_move() {
    let mut game = empty((10, 1));
    let cx = game.context();
    let node = cx.stage.add(label("x", (0, 0)));
    cx.scripts.start(Script::new().move_to(node, (6, 0), 1.0, Ease::Linear));
    assert_eq!(game.advance(31).rows(), ["   x"]);
}

#[test]
fn a_box_grows_from_the_middle_to_the_edges() {
    let mut game = empty((10, 3));
    let cx = game.context();
    let frame = cx.stage.add(Node::new((10, 3)));
    cx.scripts.start(Script::new().grow_box(frame, LineStyle::Thin, Color::WHITE, 1.0));
    assert_eq!(game.advance(16).rows()[0], "  ┌────┐");
    assert_eq!(game.advance(60).rows(), ["┌────────┐", "│        │", "└────────┘"]);
}

#[test]
fn a_step_does_nothing_once_its_node_is_gone() {
    let mut game = empty((10, 1));
    let cx = game.context();
    let node = cx.stage.add(label("x", (0, 0)));
    cx.scripts.start(Script::new().remove(node).fade_in(node, 0.1));
    assert_eq!(game.advance(20).rows(), [""]);
}
