//! Mistakes that a debug build reports. All tests share one log, so each looks for words of its own.
#![cfg(debug_assertions)]

use runegrid::prelude::*;
use runegrid_engine::logging;

/// Runs `play`, and returns the log's reports that mention `topic`, without their source locations.
fn reports_on(topic: &str, play: impl FnOnce()) -> Vec<String> {
    logging::start(log::LevelFilter::Info);
    play();
    let mut reports = Vec::new();
    for line in logging::lines() {
        if line.text.contains(topic) {
            let (_, after_file) = line.text.split_once(".rs:").unwrap();
            let (_, report) = after_file.split_once(": ").unwrap();
            reports.push(report.to_owned());
        }
    }
    reports
}

#[test]
fn scene_data_of_the_wrong_type_is_reported() {
    let reports = reports_on("data has the type i128", || {
        let mut game = Harness::new(Context::wait);
        let scenes = &mut game.context().scenes;
        scenes.register("level", || |cx: &mut Context| assert_eq!(cx.scenes.data::<u32>(), None));
        scenes.switch("level").with(3_i128);
        game.advance(2);
    });
    assert_eq!(reports, ["this scene's data has the type i128, not u32"]);
}

/// Runs `opener`, and over it a scene that is closed with `result`.
fn pass_back(result: impl std::any::Any, opener: impl Scene) {
    let mut game = Harness::new(opener);
    game.context().scenes.register("shop", || Context::wait);
    game.context().scenes.push("shop");
    game.advance(1).context().scenes.pop().with(result);
    game.advance(2);
}

#[test]
fn a_result_that_is_asked_for_only_as_other_types_is_reported() {
    let reports = reports_on("came has the type i16", || {
        pass_back(3_i16, |cx: &mut Context| assert_eq!(cx.scenes.result::<u32>(), None));
    });
    assert_eq!(reports, ["the result that came has the type i16, not u32"]);
}

#[test]
fn asking_for_several_types_of_result_is_no_mistake() {
    let reports = reports_on("came has the type i8", || {
        pass_back(3_i8, |cx: &mut Context| {
            cx.scenes.result::<u32>();
            cx.scenes.result::<i8>();
        });
    });
    assert!(reports.is_empty(), "{reports:?}");
}

#[test]
fn a_resource_that_is_looked_for_in_the_services_is_reported() {
    let reports = reports_on("u128 is in", || {
        Harness::new(|cx: &mut Context| {
            cx.resources.insert(1_u128);
            assert_eq!(cx.services.get::<u128>(), None);
        });
    });
    assert_eq!(reports, ["u128 is in cx.resources, not in cx.services"]);
}

#[test]
fn a_service_that_draw_looks_for_in_the_resources_is_reported() {
    let reports = reports_on("isize is in", || {
        Harness::new(with_start(|cx| {
            cx.services.insert(1_isize);
            cx.systems.add_draw("look", |cx| assert_eq!(cx.resources.get::<isize>(), None));
            Ok(())
        }));
    });
    assert_eq!(reports, ["isize is in cx.services, not in cx.resources"]);
}

#[test]
fn a_value_that_is_in_neither_is_no_mistake() {
    let reports = reports_on("u16 is in", || {
        Harness::new(|cx: &mut Context| assert_eq!(cx.services.get::<u16>(), None));
    });
    assert!(reports.is_empty(), "{reports:?}");
}

/// How many reports name `line` of this file, once `scene` has run.
fn count_at_line(line: u32, scene: impl Scene) -> usize {
    reports_on(&format!("mistakes.rs:{line}:"), || drop(Harness::new(scene))).len()
}

#[test]
fn an_effect_with_an_end_on_the_screen_is_reported() {
    let scene = |cx: &mut Context| cx.screen.add_effect((0, 0, 3, 1), Effect::fade_from(Color::RED, 1.0));
    assert_eq!(count_at_line(line!() - 1, scene), 1);
}

#[test]
fn a_text_with_such_an_effect_is_reported_where_draw_prints_it() {
    struct Fading;
    impl Scene for Fading {
        fn draw(&self, cx: &mut DrawContext) {
            cx.canvas.print_text((0, 0), Text::from("hit").with_effect(Effect::fade_from(Color::RED, 1.0)));
        }
    }
    assert_eq!(count_at_line(line!() - 3, Fading), 1);
}

#[test]
fn an_effect_that_repeats_or_never_changes_is_no_mistake_on_the_screen() {
    for effect in [Effect::blink(0.5), Effect::recolor(Color::RED)] {
        let scene = move |cx: &mut Context| cx.screen.add_effect((0, 0, 3, 1), effect.clone());
        assert_eq!(count_at_line(line!() - 1, scene), 0);
    }
}

#[test]
fn a_paused_scene_whose_screen_cannot_follow_a_resize_is_reported() {
    let painter = || |cx: &mut Context| cx.screen.put((0, 0), '@', Color::GOLD);
    let reports = reports_on("painter", || {
        let scenes = Scenes::new().with("painter", painter).with("pause", || Context::wait);
        let mut game = Harness::new(scenes);
        game.context().scenes.push("pause");
        game.advance(1).resize((40, 10));
    });
    assert_eq!(
        reports,
        [
            "the scene \"painter\" is paused, so what it painted on cx.screen stays as it was for the old size. Paint that in `draw`"
        ]
    );
}

#[test]
fn a_misplaced_value_is_reported_even_if_the_game_panics_for_want_of_it() {
    let reports = reports_on("Treasure is in", || {
        struct Treasure;
        let scene = with_start(|cx| {
            cx.resources.insert(Treasure);
            cx.services.get::<Treasure>().unwrap();
            Ok(())
        });
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| Harness::new(scene)));
        assert!(outcome.is_err());
    });
    assert_eq!(reports.len(), 1, "{reports:?}");
}

#[test]
fn asking_what_touches_in_a_world_with_no_bodies_is_reported() {
    let reports = reports_on("has a Body", || {
        Harness::new(|cx: &mut Context| {
            cx.world.spawn((Player, Position::default()));
            cx.world.spawn((1_u8, Position::default()));
            assert_eq!(platforming::touches::<Player, u8>(cx), []);
        });
    });
    assert_eq!(reports, ["no entity has a Body, so none can touch; for those in one cell, use entities_at"]);
}
