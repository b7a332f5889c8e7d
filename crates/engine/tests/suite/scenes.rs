use std::rc::Rc;

use runegrid_core::*;
use runegrid_engine::*;

/// Shows on its own row its name, its ticks, and the presses of X that it has heard.
struct Counter {
    row: i32,
    ticks: u32,
    presses: u32,
}

impl Scene for Counter {
    fn update(&mut self, cx: &mut Context) {
        self.ticks += 1;
        self.presses += u32::from(cx.input.pressed('x'));
        let (data, result) = (cx.scenes.data::<i32>().copied(), cx.scenes.result::<&str>());
        let extras = data.map(|data| format!(" with {data}")).unwrap_or_default() + result.unwrap_or("");
        cx.screen.print(
            (0, self.row),
            format!("{} {} {}{extras}", cx.scenes.current(), self.ticks, self.presses),
            Color::WHITE,
        );
    }
}

fn game() -> Harness {
    let counter = |row| move || Counter { row, ticks: 0, presses: 0 };
    Harness::with_size(
        Scenes::new().with("map", counter(0)).with("hud", counter(1)).with("menu", counter(2)),
        (20, 3),
    )
}

#[test]
fn opened_scenes_run_together_and_a_pushed_one_pauses_them() {
    let mut game = game();
    game.context().scenes.open("hud");
    assert_eq!(game.press('x').rows(), ["map 2 1", "hud 1 0", ""]);
    assert_eq!(game.press('x').rows(), ["map 3 2", "hud 2 1", ""]);
    game.context().scenes.push("menu").with(7);
    assert_eq!(game.advance(5).press('x').rows(), ["map 4 2", "hud 3 1", "menu 6 1 with 7"]);
    game.context().scenes.pop().with("!");
    assert_eq!(game.advance(1).rows(), ["map 5 2", "hud 4 1!", ""]);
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
fn a_toggled_scene_keeps_its_state_and_a_restarted_one_its_data() {
    let mut game = game();
    let mut change = |change: fn(&mut Scenes) -> &mut Change| {
        change(&mut game.context().scenes);
        game.advance(2).rows().join("/")
    };
    assert_eq!(change(|scenes| scenes.toggle("menu").with(1)), "map 2 0//menu 2 0 with 1");
    assert_eq!(change(|scenes| scenes.toggle("menu")), "map 4 0//");
    assert_eq!(change(|scenes| scenes.toggle("menu")), "map 5 0//menu 5 0 with 1");
    assert_eq!(change(|scenes| scenes.restart("menu")), "map 5 0//menu 2 0 with 1");
    assert_eq!(change(|scenes| scenes.replace("hud")), "map 5 0/hud 2 0/");
    assert_eq!(change(|scenes| scenes.switch("map")), "map 2 0//");
    change(|scenes| scenes.close("map"));
    assert!(game.game().is_over());
}

#[test]
fn closing_or_restarting_frees_all_that_the_scene_made() {
    struct Hoarder(Rc<()>);
    impl Scene for Hoarder {
        fn start(&mut self, cx: &mut Context) {
            let [one, other] = [self.0.clone(), self.0.clone()];
            cx.stage.add(Node::new((1, 1)).with(behaviours::on_update(move |_, _| _ = one.clone())));
            cx.scripts.after(99.0, move |_| drop(other));
        }

        fn end(&mut self, cx: &mut Context) {
            *cx.services.get_or_default::<u32>() += 1;
        }
    }

    let (mut game, token) = (game(), Rc::new(()));
    let weak = Rc::downgrade(&token);
    game.context().scenes.register("hoard", move || Hoarder(weak.upgrade().unwrap()));
    for _ in 0..3 {
        game.context().scenes.restart("hoard");
        assert_eq!((game.advance(1).world().len(), Rc::strong_count(&token)), (0, 4));
        game.world().spawn((1,));
    }
    game.context().scenes.close("hoard");
    assert_eq!(game.advance(1).context().services.get(), Some(&3_u32));
    assert_eq!(Rc::strong_count(&token), 1);
}

#[test]
fn an_unknown_name_is_an_error_that_lists_the_known_ones() {
    let scenes = Scenes::new()
        .with("title", || |cx: &mut Context| _ = cx.scenes.switch("levle"))
        .with("level", || Context::wait);
    let mut game = Game::new(scenes, Setup::default());
    run_headless(&mut game);
    assert_eq!(
        game.finish().unwrap_err().to_string(),
        r#"there is no scene "levle". The registered scenes are: "title", "level""#
    );
}

#[test]
fn a_transition_covers_the_old_scene_and_uncovers_the_new() {
    let page = |glyph: char| {
        move || move |cx: &mut Context| cx.screen.fill(cx.screen.area(), glyph, Color::WHITE.on(Color::WHITE))
    };
    let play = |transition| {
        let mut game = Harness::with_size(Scenes::new().with("a", page('a')).with("b", page('b')), (10, 1));
        game.context().scenes.switch("b").through(transition);
        game.advance(1);
        [(); 4].map(|()| {
            let screen = game.advance(15).screen();
            let [left, right] = [0, 9].map(|x| screen.get((x, 0)).unwrap());
            (left.glyph.to_char(), left.background.brightness() / 64, right.background.brightness() / 64)
        })
    };
    assert_eq!(play(Transition::fade(1.0)), [('a', 1, 1), (' ', 0, 0), ('b', 1, 1), ('b', 3, 3)]);
    assert_eq!(play(Transition::wipe((1, 0), 1.0)), [(' ', 0, 3), (' ', 0, 0), ('b', 3, 0), ('b', 3, 3)]);
}

#[test]
fn a_splash_goes_on_by_itself_and_scenes_in_a_circle_do_not_hang() {
    let splash = || Splash::new(Surface::from_text("logo"), 1.0, "next");
    let mut game =
        Harness::with_size(Scenes::new().with("logo", splash).with("next", || Context::wait), (8, 1));
    assert_eq!(game.advance(40).rows(), ["  logo"]);
    assert_eq!(game.advance(60).context().scenes.names().collect::<Vec<_>>(), ["next"]);

    let mut game = Harness::new(
        Scenes::new().with("again", || Scenes::new().with("again", Scenes::new).with("main", Scenes::new)),
    );
    assert!(!game.advance(3).game().is_over());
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
