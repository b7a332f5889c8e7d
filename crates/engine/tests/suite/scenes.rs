use std::rc::Rc;

use runegrid::host::run_headless;
use runegrid::prelude::*;
use runegrid::{Change, Game, Switches, TICK};

/// A scene that prints its name, its number of ticks and its number of X presses on its own row, as in "map 2 1".
struct Counter {
    row: i32,
    ticks: u32,
    presses: u32,
}

impl Scene for Counter {
    fn update(&mut self, cx: &mut Context) {
        self.ticks += 1;
        if cx.input.pressed('x') {
            self.presses += 1;
        }
        let mut words = vec![cx.scenes.current(), self.ticks.to_string(), self.presses.to_string()];
        if let Some(data) = cx.scenes.data::<i32>() {
            words.push(format!("with {data}"));
        }
        if let Some(result) = cx.scenes.result::<&str>() {
            words.push(format!("got {result}"));
        }
        cx.screen.print((0, self.row), words.join(" "), Color::WHITE);
    }
}

fn game() -> Harness {
    let counter = |row| move || Counter { row, ticks: 0, presses: 0 };
    let scenes = Scenes::new().with("map", counter(0)).with("hud", counter(1)).with("menu", counter(2));
    Harness::with_size(scenes, (20, 3))
}

/// The rows two ticks after a change of scene was asked for.
fn rows_after(game: &mut Harness, change: fn(&mut Scenes) -> &mut Change) -> Vec<String> {
    change(&mut game.context().scenes);
    game.advance(2).rows()
}

#[test]
fn opened_scenes_run_together() {
    let mut game = game();
    game.context().scenes.open("hud");
    assert_eq!(game.advance(1).rows(), ["map 2 0", "hud 1 0", ""]);
    assert_eq!(game.press('x').rows(), ["map 3 1", "hud 2 1", ""]);
}

#[test]
fn a_pushed_scene_pauses_those_beneath() {
    let mut game = game();
    game.context().scenes.open("hud");
    game.advance(1).context().scenes.push("menu").with(7);
    assert_eq!(game.advance(5).press('x').rows(), ["map 3 0", "hud 2 0", "menu 6 1 with 7"]);
}

#[test]
fn a_result_goes_to_the_opener() {
    let mut game = game();
    game.context().scenes.open("hud");
    game.advance(1).context().scenes.push("menu");
    game.advance(1).context().scenes.pop().with("yes");
    assert_eq!(game.advance(1).rows(), ["map 4 0", "hud 3 0 got yes", ""]);
}

#[test]
fn each_switch_works_by_itself() {
    let mut game = game();
    game.context().scenes.open("hud");
    game.advance(1).context().scenes.switches("hud").unwrap().blocks_input = true;
    assert_eq!(game.press('x').rows(), ["map 3 0", "hud 2 1", ""]);
    game.context().scenes.switches("hud").unwrap().visible = false;
    assert_eq!(game.press('x').rows(), ["map 4 1", "", ""]);
    *game.context().scenes.switches("hud").unwrap() =
        Switches { visible: true, updating: false, blocks_input: false, pauses_others: false };
    assert_eq!(game.advance(3).rows(), ["map 7 1", "hud 3 2", ""]);
}

#[test]
fn a_toggled_scene_keeps_its_state() {
    let mut game = game();
    assert_eq!(
        rows_after(&mut game, |scenes| scenes.toggle("menu").with(1)),
        ["map 2 0", "", "menu 2 0 with 1"]
    );
    assert_eq!(rows_after(&mut game, |scenes| scenes.toggle("menu")), ["map 4 0", "", ""]);
    assert_eq!(rows_after(&mut game, |scenes| scenes.toggle("menu")), ["map 5 0", "", "menu 5 0 with 1"]);
}

#[test]
fn a_restarted_scene_keeps_only_its_data() {
    let mut game = game();
    game.context().scenes.push("menu").with(1);
    game.advance(10);
    assert_eq!(rows_after(&mut game, |scenes| scenes.restart("menu")), ["map 2 0", "", "menu 2 0 with 1"]);
}

#[test]
fn a_scene_that_replaces_another_takes_its_switches() {
    let mut game = game();
    rows_after(&mut game, |scenes| scenes.push("menu"));
    assert_eq!(rows_after(&mut game, |scenes| scenes.replace("hud")), ["map 2 0", "hud 2 0", ""]);
}

#[test]
fn a_switch_closes_all_scenes_first() {
    let mut game = game();
    game.context().scenes.open("hud");
    game.advance(10);
    assert_eq!(rows_after(&mut game, |scenes| scenes.switch("map")), ["map 2 0", "", ""]);
}

#[test]
fn closing_the_last_scene_ends_the_game() {
    let mut game = game();
    game.context().scenes.close("map");
    assert!(game.advance(1).game().is_over());
}

#[test]
fn closing_or_restarting_frees_all_that_the_scene_made() {
    struct Holder(Rc<()>);
    impl Scene for Holder {
        fn start(&mut self, cx: &mut Context) {
            let for_node = Rc::clone(&self.0);
            let for_script = Rc::clone(&self.0);
            cx.stage
                .add(Node::new((1, 1)).with(behaviours::on_update(move |_, _| drop(Rc::clone(&for_node)))));
            cx.scripts.after(99.0, move |_| drop(for_script));
        }

        fn end(&mut self, cx: &mut Context) {
            *cx.services.get_or_default::<u32>() += 1;
        }
    }

    let mut game = game();
    let token = Rc::new(());
    let weak = Rc::downgrade(&token);
    game.context().scenes.register("holder", move || Holder(weak.upgrade().unwrap()));
    for _ in 0..3 {
        game.context().scenes.restart("holder");
        assert_eq!(game.advance(1).world().len(), 0);
        assert_eq!(Rc::strong_count(&token), 4, "the test, and one scene with its node and script");
        game.world().spawn((1,));
    }
    game.context().scenes.close("holder");
    assert_eq!(game.advance(1).context().services.get(), Some(&3_u32));
    assert_eq!(Rc::strong_count(&token), 1);
}

#[test]
fn an_unknown_name_is_an_error_that_lists_the_known_ones() {
    let title = |cx: &mut Context| {
        cx.scenes.switch("levle");
    };
    let scenes = Scenes::new().with("title", move || title).with("level", || Context::wait);
    let mut game = Game::new(scenes, Setup::default());
    run_headless(&mut game);
    assert_eq!(
        game.finish().unwrap_err().to_string(),
        r#"there is no scene "levle". The registered scenes are: "title", "level""#
    );
}

/// The glyph at the left edge of the screen, and the brightness of each edge from 0 to 3.
#[derive(Debug, PartialEq)]
struct Sample {
    glyph: char,
    left: u8,
    right: u8,
}

/// Runs a transition from a white page of `a` to a white page of `b`, and samples the screen after each quarter of it.
fn quarters_of(transition: Transition) -> Vec<Sample> {
    fn page(glyph: char) -> impl Scene {
        move |cx: &mut Context| cx.screen.fill(cx.screen.area(), glyph, Color::WHITE.on(Color::WHITE))
    }

    let scenes = Scenes::new().with("a", || page('a')).with("b", || page('b'));
    let mut game = Harness::with_size(scenes, (10, 1));
    game.context().scenes.switch("b").through(transition);
    game.advance(1);
    let brightness = |cell: Cell| cell.background.brightness() / 64;
    let mut quarters = Vec::new();
    for _ in 0..4 {
        let row = game.advance(15).screen().row(0);
        quarters.push(Sample {
            glyph: row[0].glyph.to_char(),
            left: brightness(row[0]),
            right: brightness(row[9]),
        });
    }
    quarters
}

#[test]
fn a_fade_darkens_the_old_scene_and_lights_the_new() {
    assert_eq!(
        quarters_of(Transition::fade(1.0)),
        [
            Sample { glyph: 'a', left: 1, right: 1 },
            Sample { glyph: ' ', left: 0, right: 0 },
            Sample { glyph: 'b', left: 1, right: 1 },
            Sample { glyph: 'b', left: 3, right: 3 }
        ]
    );
}

#[test]
fn a_wipe_covers_the_old_scene_and_uncovers_the_new_from_one_side() {
    assert_eq!(
        quarters_of(Transition::wipe((1, 0), 1.0)),
        [
            Sample { glyph: ' ', left: 0, right: 3 },
            Sample { glyph: ' ', left: 0, right: 0 },
            Sample { glyph: 'b', left: 3, right: 0 },
            Sample { glyph: 'b', left: 3, right: 3 }
        ]
    );
}

#[test]
fn a_splash_goes_on_by_itself() {
    let splash = || Splash::new(Surface::from_text("logo"), 1.0, "next");
    let scenes = Scenes::new().with("logo", splash).with("next", || Context::wait);
    let mut game = Harness::with_size(scenes, (8, 1));
    assert_eq!(game.advance(40).rows(), ["  logo"]);
    assert_eq!(game.advance(60).context().scenes.names().collect::<Vec<_>>(), ["next"]);
}

#[test]
fn scenes_that_open_each_other_in_a_circle_do_not_hang() {
    let again = || Scenes::new().with("again", Scenes::new).with("main", Scenes::new);
    let mut game = Harness::new(Scenes::new().with("again", again));
    assert!(!game.advance(3).game().is_over());
}

#[test]
fn a_scene_that_is_built_from_the_context_gets_every_hook() {
    struct Logged;
    impl Scene for Logged {
        fn start(&mut self, cx: &mut Context) {
            note(cx, "start");
        }

        fn update(&mut self, cx: &mut Context) {
            note(cx, "update");
        }

        fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
            ui.label("ui");
        }

        fn draw(&self, cx: &mut DrawContext) {
            cx.canvas.print((0, 1), "draw", Color::WHITE);
        }

        fn autosave(&mut self, cx: &mut Context) -> runegrid::Result<()> {
            note(cx, "autosave");
            Ok(())
        }

        fn end(&mut self, cx: &mut Context) {
            note(cx, "end");
        }
    }
    fn note(cx: &mut Context, hook: &'static str) {
        cx.services.get_or_default::<Vec<&str>>().push(hook);
    }

    let scene = with_start(|cx| {
        note(cx, "build");
        Ok(Logged)
    });
    let mut game = Harness::with_size(scene, (4, 2));
    assert_eq!(game.rows(), ["ui", "draw"]);
    game.game().finish().unwrap();
    let hooks = game.context().services.get_or_default::<Vec<&str>>();
    assert_eq!(*hooks, ["build", "start", "update", "autosave", "end"]);
}

/// A game of 6x1 cells, in which `scene` is paused beneath one that shows nothing.
fn paused(scene: impl Scene) -> Harness {
    let mut game = Harness::with_size(scene, (6, 1));
    let scenes = &mut game.context().scenes;
    scenes.register("pause", || Context::wait);
    scenes.push("pause");
    game.advance(1);
    game
}

#[test]
fn a_paused_scene_lays_its_gui_out_for_a_new_size() {
    let mut game = paused(with_ui(|ui, _| {
        ui.align(Align::Right).label("gui");
    }));
    assert_eq!(game.resize((10, 1)).rows(), ["       gui"]);
}

#[test]
fn a_paused_scene_runs_its_resize_systems_with_no_time_passing() {
    let mut game = paused(with_start(|cx| {
        cx.systems.add_paused_resize("report", |cx| {
            cx.screen.print((0, 0), format!("{} {}", cx.screen.width(), cx.time.delta), Color::WHITE);
        });
        Ok(())
    }));
    assert_eq!(game.rows(), [""]);
    assert_eq!(game.resize((10, 1)).rows(), ["10 0"]);
}

#[test]
fn a_resize_system_that_paints_replaces_what_the_paused_scene_had_painted() {
    fn mark_right_edge(cx: &mut Context) {
        cx.screen.put((cx.screen.width() - 1, 0), '|', Color::WHITE);
    }
    let mut game = paused(with_start(|cx| {
        cx.systems.add("mark", mark_right_edge).add_paused_resize("mark", mark_right_edge);
        Ok(())
    }));
    assert_eq!(game.resize((10, 1)).rows(), ["         |"]);
}

#[test]
fn a_paused_scene_gets_no_tick_from_a_resize() {
    let mut game = paused(Counter { row: 0, ticks: 0, presses: 0 });
    assert_eq!(game.resize((10, 1)).rows(), ["main 2"]);
}

#[test]
fn the_game_sleeps_only_when_every_running_scene_waits() {
    let mut game =
        Harness::new(Scenes::new().with("busy", || |_: &mut Context| {}).with("idle", || Context::wait));
    game.context().scenes.open("idle");
    assert_eq!(game.advance(3).game().wake(), Some(TICK));
    game.context().scenes.push("idle");
    assert_eq!(game.advance(3).game().wake(), None);
}

#[test]
fn a_scene_that_pops_in_its_first_update_closes_only_itself() {
    let mut game = game();
    game.context().scenes.register("notice", || {
        |cx: &mut Context| {
            cx.scenes.pop().with("read");
        }
    });
    game.context().scenes.push("notice");
    assert_eq!(game.advance(2).rows(), ["map 3 0 got read", "", ""]);
}
