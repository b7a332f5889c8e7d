//! The player's volumes: the menu, and remembering them.

use runegrid::prelude::*;
use runegrid::sound::{VolumeMenu, Volumes};

fn menu(setup: Setup) -> Harness {
    let game = with_start(|cx| {
        cx.sound.volumes.music = 0.7;
        cx.remember_volumes("game");
        Ok(VolumeMenu)
    });
    Harness::with(game, setup)
}

#[test]
fn the_menu_shows_each_volume() {
    let rows = [
        " ╭─ Sound ───────────────────────── × ╮",
        " │                                    │",
        " │  Volume   ━━━━━━━━━━━━━━━━━━█ 100  │",
        " │  Effects  ━━━━━━━━━━━━━━━━━━█ 100  │",
        " │  Music    ━━━━━━━━━━━━━█─────  70  │",
        " │                Done                │",
        " │                                    │",
        " ╰────────────────────────────────────╯",
    ];
    assert_eq!(menu(Setup { size: Size::new(40, 8), ..Setup::default() }).rows(), rows);
}

#[test]
fn moving_the_effects_slider_plays_a_blip() {
    assert_eq!(menu(Setup::default()).press(Key::Tab).press(Key::Left).played(), ["volume"]);
}

#[test]
fn a_volume_is_saved_once_it_has_rested() {
    let setup = Setup::default();
    let mut first = menu(setup.clone());
    first.press(Key::Home).press(Key::Right).advance(31);
    assert_eq!(menu(setup).context().sound.volumes, Volumes { master: 0.05, effects: 1.0, music: 0.7 });
}

#[test]
fn a_volume_is_saved_though_the_game_ends_at_once() {
    let setup = Setup::default();
    menu(setup.clone()).press(Key::Left).press(Key::Escape);
    assert_eq!(menu(setup).context().sound.volumes.master, 0.95);
}

#[test]
fn the_game_sleeps_again_once_the_volume_is_saved() {
    assert_eq!(menu(Setup::default()).press(Key::Left).advance(31).game().wake(), None);
}
