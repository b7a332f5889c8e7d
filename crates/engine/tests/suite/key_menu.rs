//! Rebinding actions in the menu, and keeping that.

use runegrid::KeyEvent;
use runegrid::input::{KeyMenu, Pad};
use runegrid::prelude::*;

fn start(setup: Setup) -> Harness {
    let game = with_start(|cx| {
        cx.remember_bindings("test");
        cx.input.bind("jump", (Key::Space, Pad::South));
        cx.input.bind("dash", ['x']);
        cx.input.bind_axis("run", Axis::new([Key::Left], [Key::Right]));
        cx.scenes.register("keys", KeyMenu::default);
        cx.scenes.push("keys");
        Ok(())
    });
    Harness::with(game, Setup { size: Size::new(60, 14), ..setup })
}

fn open() -> Harness {
    start(Setup::default())
}

fn keys_of(game: &mut Harness, action: &str) -> String {
    let names: Vec<String> = game.context().input.binding(action).iter().map(ToString::to_string).collect();
    names.join(", ")
}

#[test]
fn the_menu_lists_each_action_and_direction() {
    assert_eq!(
        open().rows()[2..12],
        [
            "  ╭─ Keys ──────────────────────────────────────────── × ╮",
            "  │                                                      │",
            "  │  ›Jump   Space                                       │",
            "  │   Dash   X                                           │",
            "  │   Run -  ←                                           │",
            "  │   Run +  →                                           │",
            "  │                                                      │",
            "  │    Change     Add     Clear     Defaults     Done    │",
            "  │                                                      │",
            "  ╰──────────────────────────────────────────────────────╯",
        ]
    );
}

#[test]
fn a_new_key_replaces_the_keys_and_leaves_the_pad() {
    let mut game = open();
    assert!(game.press(Key::Enter).shows("Press a key"));
    assert_eq!(keys_of(game.press('z'), "jump"), "Z, Pad A");
}

#[test]
fn a_chord_a_mouse_button_and_a_key_of_the_keypad_can_be_added() {
    let mut game = open();
    game.click_on("Add").hold(Key::Control).press('j').release(Key::Control);
    game.click_on("Add").press(MouseButton::Right);
    game.click_on("Add").press(Key::Keypad('0'));
    assert_eq!(keys_of(&mut game, "jump"), "Space, Ctrl+J, Right click, Keypad 0, Pad A");
}

#[test]
fn a_modifier_alone_can_be_bound() {
    assert_eq!(keys_of(open().press(Key::Enter).press(Key::LeftShift), "jump"), "Left Shift, Pad A");
}

#[test]
fn a_pad_alone_can_rebind() {
    let mut game = open();
    game.press(Pad::Down).press(Pad::South).press(Pad::East);
    assert_eq!(keys_of(&mut game, "dash"), "X, Pad B");
}

#[test]
fn the_key_that_is_caught_does_nothing_else() {
    let mut game = open();
    game.press(Key::Enter).press(Key::Enter);
    assert!(!game.shows("Press a key"));
    assert_eq!(keys_of(&mut game, "jump"), "Enter, Pad A");
}

#[test]
fn a_direction_of_an_axis_can_be_rebound() {
    let mut game = open();
    game.click_on("Run +").click_on("Change").press('l').click_on("Done");
    assert_eq!(game.hold('l').context().input.axis("run"), 1.0);
}

#[test]
fn escape_cancels_and_leaves_the_menu_open() {
    let mut game = open();
    assert_eq!(keys_of(game.press(Key::Enter).press(Key::Escape), "jump"), "Space, Pad A");
    assert_eq!(game.focused().as_deref(), Some("Actions"));
}

#[test]
fn the_wait_for_a_key_ends_by_itself() {
    assert!(!open().press(Key::Enter).advance(301).shows("Press a key"));
}

fn clashing() -> Harness {
    let mut game = open();
    game.press(Key::Enter).press('x');
    game
}

#[test]
fn a_clash_is_reported() {
    assert!(clashing().shows("X is already used for \"Dash\"."));
}

#[test]
fn moving_an_actions_only_key_swaps_the_two() {
    let mut game = clashing();
    game.click_on("Move it");
    assert_eq!([keys_of(&mut game, "jump"), keys_of(&mut game, "dash")], ["X, Pad A", "Space"]);
}

#[test]
fn a_clash_can_be_kept() {
    let mut game = clashing();
    game.click_on("Keep both");
    assert_eq!([keys_of(&mut game, "jump"), keys_of(&mut game, "dash")], ["X, Pad A", "X"]);
}

#[test]
fn a_clash_can_be_cancelled() {
    assert_eq!(keys_of(clashing().click_on("Cancel"), "jump"), "Space, Pad A");
}

#[test]
fn the_defaults_can_be_restored() {
    let mut game = open();
    game.click_on("Clear").click_on("Defaults").click_on("Restore");
    assert_eq!(keys_of(&mut game, "jump"), "Space, Pad A");
}

#[test]
fn a_choice_outlasts_the_game_binding_its_defaults_again() {
    let mut game = open();
    game.press(Key::Enter).press('z').context().input.bind("jump", [Key::Space]);
    assert_eq!(keys_of(&mut game, "jump"), "Z, Pad A");
}

#[test]
fn a_choice_is_there_in_the_next_run() {
    let setup = Setup::default();
    start(setup.clone()).press(Key::Enter).press('z');
    assert_eq!(keys_of(&mut start(setup), "jump"), "Z, Pad A");
}

#[test]
fn restored_defaults_are_there_in_the_next_run() {
    let setup = Setup::default();
    start(setup.clone()).press(Key::Enter).press('z').click_on("Defaults").click_on("Restore");
    assert_eq!(keys_of(&mut start(setup), "jump"), "Space, Pad A");
}

#[test]
fn a_choice_is_saved_while_another_copy_of_the_game_is_open() {
    let setup = Setup::default();
    let mut first = start(setup.clone());
    start(setup.clone()).press(Key::Enter).press('a');
    first.press(Key::Enter).press('b');
    assert_eq!(keys_of(&mut start(setup), "jump"), "B, Pad A");
}

/// The key that a French keyboard has Z on.
fn french_z() -> [Event; 1] {
    [Event::Key(KeyEvent::of_character('z', Some(Key::Place('w')), Modifiers::empty(), KeyState::Press))]
}

fn clashing_with_a_place() -> Harness {
    let mut game = open();
    game.context().input.bind("dash", [Key::Place('w')]);
    game.press(Key::Enter).send(french_z());
    game
}

#[test]
fn a_letter_clashes_with_a_binding_of_its_place() {
    assert!(clashing_with_a_place().shows("Z is already used for \"Dash\"."));
}

#[test]
fn a_letter_that_is_shared_with_a_binding_of_its_place_sets_off_both() {
    let mut game = clashing_with_a_place();
    game.click_on("Keep both").click_on("Done").send(french_z());
    assert_eq!(game.context().input.actions(), ["dash", "jump"]);
}

#[test]
fn the_warning_tells_of_a_swap() {
    assert!(clashing().rows().concat().contains("If you move it"));
}

#[test]
fn escape_stays_with_its_action() {
    let mut game = open();
    game.context().input.bind("jump", [Key::Escape, Key::Space]);
    assert_eq!(keys_of(game.press(Key::Enter).press('z'), "jump"), "Z, Esc");
    assert_eq!(keys_of(game.click_on("Clear"), "jump"), "Esc");
}

#[test]
fn with_no_releases_the_repeats_of_the_key_that_began_the_wait_are_not_caught() {
    let abilities = Abilities { key_releases: false, ..Abilities::default() };
    let mut game = start(Setup { abilities, ..Setup::default() });
    game.hold(Key::Enter).advance(120).release(Key::Enter).press('z');
    assert_eq!(keys_of(&mut game, "jump"), "Z, Pad A");
}

#[test]
fn the_menu_fits_a_small_screen() {
    assert_eq!(
        open().resize((40, 12)).rows()[1..10],
        [
            "╭─ Keys ─────────────────────────── × ╮",
            "│                                     │",
            "│  ›Jump   Space                   █  │",
            "│   Dash   X                       █  │",
            "│   Run -  ←                       │  │",
            "│    Change     Add     Clear         │",
            "│    Defaults     Done                │",
            "│                                     │",
            "╰─────────────────────────────────────╯"
        ]
    );
}
