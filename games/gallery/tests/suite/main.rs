//! The gallery, browsed as a person would.

mod dragging;
mod input;
mod keys;
mod sound;

use runegrid::prelude::*;
use runegrid_gallery::Gallery;

/// The gallery, on the page with this name.
fn page(name: &str) -> Harness {
    let mut game = Harness::new(Gallery::default());
    let list = game.screen().read((0, 0, 14, 24));
    let row = list.lines().position(|entry| entry.contains(name)).unwrap();
    game.click((4, row as i32));
    game
}

#[test]
fn the_prompt_answers_and_what_is_typed_stays_literal() {
    assert!(page("Text").type_text("[c:b]fly\n").shows("You try to [c:b]fly."));
}

#[test]
fn markup_shows_its_variables() {
    assert!(page("Markup").shows("Hello, Data[0]"));
}

#[test]
fn markup_is_parsed_as_it_is_typed() {
    let mut game = page("Markup");
    assert!(game.shows("no closing"));
    assert!(game.type_text("red]?").shows("Try it here!?"));
    assert!(!game.shows("no closing"));
}

#[test]
fn the_choice_of_a_sun_pauses_the_orrery_until_it_is_made() {
    let mut game = page("Scenes");
    assert!(game.press('p').advance(120).shows("Red giant"));
    assert!(game.shows("0.0 s old"));
    assert!(!game.press('2').shows("Red giant"));
}

#[test]
fn the_stopwatch_counts_only_while_it_shows() {
    let mut game = page("Scenes");
    game.press('t').advance(30).press('t').advance(90).press('t');
    assert!(game.shows("0.6 s on show"));
}

#[test]
fn a_wipe_and_the_splash_screen_both_start_the_orrery_again() {
    let mut game = page("Scenes");
    assert!(game.press('w').advance(70).shows("Start 2"));
    assert!(game.press('s').advance(60).press(Key::Space).shows("Start 3"));
}

#[test]
fn turning_the_page_closes_what_it_has_opened() {
    let mut game = page("Scenes");
    assert!(game.press('t').shows("Stopwatch"));
    assert!(!game.press(Key::Tab).shows("Stopwatch"));
}

#[test]
fn the_effects_page_has_its_heading() {
    assert!(page("Effects").shows("Looks that change, over cells that do not"));
}

#[test]
fn walking_into_a_zone_is_noticed() {
    assert!(page("Sprites").press(Key::Right).press(Key::Right).advance(2).shows("You come to the fire."));
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    *random.pick(choices).unwrap()
}

fn act_at_random(game: &mut Harness, random: &mut Random) {
    const KEYS: &[Key] = &[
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
    // The row of the gallery's own hints is left alone, since a click there can quit.
    let rows = (game.screen().height() - 1).clamp(1, 23);
    let at = Point::new(random.range(0..80), random.range(0..rows));
    let to = Point::new(random.range(0..80), random.range(0..rows));
    match random.range(0..40) {
        0 => game.resize(pick(random, &[(1, 1), (30, 9), (80, 24), (80, 24), (120, 40)])),
        1 => game.press(Key::Function(3)),
        2 => game.press_with(pick(random, &[Modifiers::SHIFT, Modifiers::ALT]), pick(random, KEYS)),
        3 => game.press_with(Modifiers::CONTROL, pick(random, &['a', 'x', 'v', 'z', 'y'])),
        4 => game.hover(at),
        5..8 => game.click(at),
        8..14 => game.drag(at, to),
        14..17 => game.scroll(at, 1),
        17..28 => game.press(pick(random, KEYS)),
        _ => game.press(pick(random, &['p', 't', 'f', 'w', 's', '1', '[', '勇'])),
    };
}

#[test]
fn under_random_input_at_any_size_a_page_with_controls_always_has_a_focus() {
    let mut game = Harness::new(Gallery::default());
    let mut random = Random::new(1);
    let mut pages_seen = std::collections::HashSet::new();
    for _ in 0..20_000 {
        act_at_random(&mut game, &mut random);
        assert!(!game.game().is_over());
        let page = game.context().scenes.current();
        let has_controls = ["Controls", "Forms", "Lists", "Windows", "Pickers", "Dragging", "Sound"]
            .contains(&page.as_str());
        assert_eq!(game.focused().is_some(), has_controls, "{page}:\n{}", game.screen());
        pages_seen.insert(page);
    }
    for page in ["Surfaces", "Controls", "Pickers"] {
        assert!(pages_seen.contains(page), "the input never came to {page}");
    }
}

#[test]
fn the_theme_is_switched_for_all_pages() {
    let mut game = page("Controls");
    game.click_on("Theme").click_on("Classic").press(Key::Function(3));
    assert_eq!(game.context().theme, Theme::classic());
    assert!(game.shows("►Isolde"));
}

#[test]
fn a_page_of_controls_sleeps() {
    assert_eq!(page("Forms").advance(60).game().wake(), None);
}
