use runegrid_core::*;
use runegrid_ecs::Name;
use runegrid_engine::*;

const NEXT_PAGE: Key = Key::Function(9);

fn inspected(scene: impl Scene) -> Harness {
    journal::start(log::LevelFilter::Info);
    let mut game = Harness::with(
        scene,
        Setup { size: Size::new(80, 200), inspector: true, record: true, ..Setup::default() },
    );
    game.press(Key::Function(12));
    game
}

#[test]
fn the_inspector_shows_scenes_nodes_entities_and_the_log_and_the_game_never_knows() {
    let mut game = inspected(|cx: &mut Context| assert!(!cx.input.any_pressed()));
    game.context().stage.add(Node::new((3, 2)).named("panel").at((4, 5)));
    game.world().spawn((Name::from("Ada"), Position::at((1, 2)), Look::new('@', Color::GOLD)));
    game.game().note_sent(123);
    log::info!(target: "game", "hello\x1b[2J");
    assert!(game.advance(1).shows("Sent   123 bytes") && game.shows("main"));
    assert_ne!(game.screen().row(2)[1].background, game.screen().row(2)[2].background);
    assert!(game.press(NEXT_PAGE).shows(" panel 3x2 at 4,5"));
    assert!(game.press(NEXT_PAGE).shows("0 Ada at 1.0,2.0"));
    assert!(game.press(NEXT_PAGE).shows("game: hello\\u{1b}[2J"));
    assert!(
        !game.press(Key::Function(12)).shows("F12") && game.game().recording().unwrap().events.is_empty()
    );
}

#[test]
fn a_debug_build_reports_each_mistake_once_with_its_place() {
    let line = line!();
    let mut game = inspected(|cx: &mut Context| {
        _ = Node::new((1, 1)).named("lost");
        _ = cx.fonts.find("tiels");
        _ = cx.input.held("jmup");
        _ = markup!("[c:r f:redd]");
    });
    game.press(NEXT_PAGE).press(NEXT_PAGE).press(NEXT_PAGE);
    let log: String = game.screen().to_string().split_whitespace().collect();
    for (offset, mistake) in
        (2..).zip(["thisnodewasneveradded", "thereisnofont\"tiels\"", "theaction\"jmup\"", "badmarkup"])
    {
        let place = format!("debugging.rs:{}:", line + offset);
        let reports = log
            .split(&place)
            .skip(1)
            .filter(|rest| rest.trim_start_matches(char::is_numeric)[1..].starts_with(mistake));
        assert_eq!(reports.count(), usize::from(cfg!(debug_assertions)), "{mistake} in {log}");
    }
}
