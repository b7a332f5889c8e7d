//! The menu, as a person meets it.

use runegrid::prelude::*;
use runegrid_arcade::arcade;

#[test]
fn each_game_starts_and_comes_back_to_the_menu() {
    let mut game = Harness::new(arcade());
    for (name, sign) in [("Flight", "Fly alone"), ("Gallery", "Surfaces")] {
        assert!(game.click_on(name).advance(30).shows(sign) && !game.shows("Enter play"));
        assert!(game.press(Key::Escape).shows(&format!("› {name}")));
        assert_eq!(game.context().input.binding("quit"), []);
    }
    assert!(game.press(Key::Home).press(Key::Enter).advance(30).press(Key::Enter).advance(30).shows("jump"));
    assert!(game.press('q').shows("Enter play"));
    assert!(game.press(Key::Escape).game().is_over());
}

#[test]
fn the_menu_sleeps_and_fits_any_screen() {
    let mut game = Harness::new(arcade());
    assert_eq!(game.advance(2).game().wake(), None);
    for size in [(1, 1), (30, 8), (56, 20), (300, 90)] {
        assert_eq!(game.resize(size).focused().as_deref(), Some("Games"));
    }
}

/// `soak`, in `testing/samples`, does this for far longer.
#[test]
fn each_game_survives_random_input_and_still_comes_back() {
    for (seed, name) in (0..).zip(["Meadow Run", "Ember Deep", "Flight", "Gallery"]) {
        let (mut game, mut random) =
            (Harness::with(arcade(), Setup { network: false, ..Setup::default() }), Random::new(seed));
        game.click_on(name).advance(30);
        (0..1000).for_each(|_| _ = game.mash(&mut random, &[Key::Escape, 'q'.into()]));
        game.resize((80, 24)).advance(60).context().quit();
        assert!(game.advance(60).shows("Enter play"), "{name}");
    }
}
