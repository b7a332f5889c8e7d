//! The menu, as a person meets it.

use runegrid::prelude::*;
use runegrid_arcade::arcade;

const MENU_KEYS: &str = "Enter play";

#[test]
fn a_game_that_is_chosen_takes_the_place_of_the_menu() {
    for (name, expected_text) in
        [("Meadow Run", "Play"), ("Ember Deep", "New game"), ("Flight", "Fly alone"), ("Gallery", "Surfaces")]
    {
        let mut game = Harness::new(arcade());
        assert!(game.click_on(name).advance(30).shows(expected_text), "{name}");
        assert!(!game.shows(MENU_KEYS), "{name}");
    }
}

#[test]
fn a_game_that_quits_comes_back_to_the_menu_with_itself_selected() {
    let mut game = Harness::new(arcade());
    for name in ["Flight", "Gallery"] {
        game.click_on(name).advance(30).press(Key::Escape);
        assert!(game.shows(&format!("› {name}")), "{}", game.screen());
    }
}

#[test]
fn a_level_can_be_reached_and_left_with_the_keys_alone() {
    let mut game = Harness::new(arcade());
    game.press(Key::Enter).advance(30).press(Key::Enter).advance(30);
    assert!(game.shows("Space jump"));
    assert!(game.press('q').shows(MENU_KEYS));
}

#[test]
fn a_games_key_bindings_are_gone_once_it_has_quit() {
    let mut game = Harness::new(arcade());
    game.click_on("Meadow Run").advance(30);
    assert_eq!(game.context().input.binding("quit"), [Key::Place('q').into()]);
    game.press('q');
    assert_eq!(game.context().input.binding("quit"), []);
}

#[test]
fn escape_in_the_menu_ends_the_arcade() {
    assert!(Harness::new(arcade()).press(Key::Escape).game().is_over());
}

#[test]
fn the_menu_sleeps() {
    assert_eq!(Harness::new(arcade()).advance(2).game().wake(), None);
}

#[test]
fn the_list_keeps_the_focus_on_any_screen() {
    let mut game = Harness::new(arcade());
    for size in [(1, 1), (30, 8), (56, 20), (300, 90)] {
        assert_eq!(game.resize(size).focused().as_deref(), Some("Games"));
    }
}

/// `soak`, in `testing/samples`, does this for far longer.
#[test]
fn each_game_survives_random_input_and_still_comes_back() {
    for (seed, name) in ["Meadow Run", "Ember Deep", "Flight", "Gallery"].into_iter().enumerate() {
        let mut game = Harness::with(arcade(), Setup { network: false, ..Setup::default() });
        let mut random = Random::new(seed as u64);
        game.click_on(name).advance(30);
        for _ in 0..1000 {
            game.mash(&mut random, &[Key::Escape, 'q'.into()]);
        }
        game.resize((80, 24)).advance(60).context().quit();
        assert!(game.advance(60).shows(MENU_KEYS), "{name}");
    }
}
