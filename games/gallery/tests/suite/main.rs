//! The gallery, browsed as a person would.

use runegrid::prelude::*;
use runegrid_gallery::Gallery;

fn page(name: &str) -> Harness {
    let mut game = Harness::new(Gallery::default());
    let row = game.rows().iter().position(|row| row.chars().take(14).collect::<String>().contains(name));
    game.click((4, row.unwrap() as i32));
    game
}

#[test]
fn the_prompt_answers_and_what_is_typed_stays_literal() {
    assert!(page("Text").type_text("[c:b]fly\n").shows("You try to [c:b]fly."));
}

#[test]
fn markup_is_parsed_as_it_is_typed() {
    let mut game = page("Markup");
    assert!(game.shows("no closing") && game.shows("Hello, Data[0]"));
    assert!(!game.type_text("red]?").shows("no closing") && game.shows("Try it here!?"));
}

#[test]
fn scenes_pause_pass_a_result_and_restart() {
    let mut game = page("Scenes");
    assert!(game.press('p').advance(120).shows("Red giant") && game.shows("0.0 s old"));
    assert!(!game.press('2').shows("Red giant"));
    assert!(game.press('t').advance(30).press('t').advance(90).press('t').shows("0.6 s on show"));
    assert!(game.press('w').advance(70).shows("Start 2"));
    assert!(game.press('s').advance(60).press(Key::Space).shows("Start 3"));
    assert!(!game.press(Key::Tab).shows("Stopwatch"));
}

#[test]
fn walking_into_a_zone_is_noticed() {
    assert!(page("Sprites").press(Key::Right).press(Key::Right).advance(2).shows("You come to the fire."));
}

#[test]
fn random_input_at_any_size_never_panics_or_loses_the_focus() {
    let (mut game, mut random) = (Harness::new(Gallery::default()), Random::new(1));
    let keys = [
        Key::Left,
        Key::Right,
        Key::Up,
        Key::Down,
        Key::Enter,
        Key::Space,
        Key::Backspace,
        Key::Home,
        Key::Tab,
    ];
    let mut seen = std::collections::HashSet::new();
    for _ in 0..20_000 {
        let [at, to] = [(); 2].map(|()| (random.range(0..80), random.range(0..24)));
        match random.range(0..40) {
            0 => game.resize(*random.pick(&[(1, 1), (30, 9), (80, 24), (80, 24), (120, 40)]).unwrap()),
            1 => game.press_with(Modifiers::CONTROL, 'n'),
            2 => game.press_with(
                *random.pick(&[Modifiers::SHIFT, Modifiers::ALT]).unwrap(),
                *random.pick(&keys).unwrap(),
            ),
            3 => game.press_with(Modifiers::CONTROL, *random.pick(&['a', 'x', 'v', 'z', 'y']).unwrap()),
            4 => game.hover(at),
            5..8 => game.click(at),
            8..14 => game.drag(at, to),
            14..17 => game.scroll(at, 1),
            17..28 => game.press(*random.pick(&keys).unwrap()),
            _ => game.press(*random.pick(&['p', 't', 'f', 'w', 's', '1', '[', '勇']).unwrap()),
        };
        assert!(!game.game().is_over());
        let page = game.context().scenes.current();
        let has_gui = ["Controls", "Forms", "Lists", "Windows", "Pickers"].contains(&&*page);
        assert_eq!(game.focused().is_some(), has_gui, "{page}:\n{}", game.screen());
        seen.insert(page);
    }
    assert!(seen.is_superset(&["Surfaces", "Controls", "Pickers"].map(String::from).into()));
}

#[test]
fn the_theme_is_switched_for_all_pages_and_they_sleep() {
    let mut game = page("Controls");
    game.click_on("Theme").click_on("Classic").press_with(Modifiers::CONTROL, 'n');
    assert_eq!(game.context().theme, Theme::classic());
    assert!(game.shows("►Isolde"));
    assert_eq!(game.advance(60).game().wake(), None);
}
