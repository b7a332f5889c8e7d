//! `runegrid play` and `runegrid demo`, and the flags of a run.

use runegrid::prelude::*;

use crate::support::{TILES_FONT, TestDir, assert_contains, assert_ends_with, taps};

const PLAY: &str = "play meadow.tmx --host headless";

/// Returns a folder with `a.replay`, in which the player stands still, and its last frame in `recorded.json`.
fn with_recording() -> TestDir {
    let dir = TestDir::with_levels();
    dir.succeed(&format!(
        "{PLAY} --size 60x20 --seed 9 --frames 90 --record a.replay --screenshot recorded.json"
    ));
    dir
}

/// Returns a folder with the map `BARE.TMX`, in which neither a tile nor the name of a layer marks the ground.
fn with_groundless_map() -> TestDir {
    let dir = TestDir::with_levels();
    let tileset = dir.read_text("tiles.tsx");
    let (before_tiles, _) = tileset.split_once("<tile ").unwrap();
    dir.write("tiles.tsx", format!("{before_tiles}</tileset>"));
    dir.write("BARE.TMX", dir.read_text("meadow.tmx").replace("\"Ground\"", "\"Stuff\""));
    dir
}

#[test]
fn a_headless_run_prints_its_last_frame() {
    let printed = TestDir::with_levels().succeed(&format!("{PLAY} --size 40x12 --frames 5"));
    assert_eq!(printed.lines().nth(11), Some(" ♥ 3  ● 00  000000  ←→ run  Space jump"));
}

#[test]
fn a_screenshot_takes_the_place_of_the_printed_frame() {
    let dir = TestDir::with_levels();
    let printed = dir.succeed(&format!("{PLAY} --frames 5"));
    assert_eq!(dir.succeed(&format!("{PLAY} --frames 5 --screenshot shot.txt")), "");
    assert_eq!(dir.read_text("shot.txt"), printed);
}

#[test]
fn a_screenshot_in_pixels_is_drawn_in_the_font_that_is_named() {
    let dir = TestDir::with_levels();
    dir.write("tiles.font", TILES_FONT);
    dir.succeed(&format!("{PLAY} --pixels --font tiles.font --screenshot out.png"));
    assert_eq!(dir.image_size("out.png"), Size::new(80 * 8, 24 * 8));
}

#[test]
fn a_replay_ends_on_the_frame_that_its_run_did() {
    let dir = with_recording();
    dir.succeed(&format!("{PLAY} --replay a.replay --screenshot replayed.json"));
    assert_eq!(dir.read_text("replayed.json"), dir.read_text("recorded.json"));
}

#[test]
fn the_keys_in_a_replay_are_played() {
    let dir = with_recording();
    dir.append_to_replay("a.replay", &[Event::key(Key::Right, KeyState::Press)]);
    dir.succeed(&format!("{PLAY} --replay a.replay --screenshot replayed.json"));
    assert_ne!(dir.read_text("replayed.json"), dir.read_text("recorded.json"));
}

#[test]
fn a_replay_is_recorded_again_the_same() {
    let dir = with_recording();
    dir.append_to_replay("a.replay", &[Event::key(Key::Right, KeyState::Press)]);
    dir.succeed(&format!("{PLAY} --replay a.replay --record copy.replay"));
    assert_eq!(dir.read_text("copy.replay"), dir.read_text("a.replay"));
}

#[test]
fn a_replay_writes_no_saves() {
    let dir = TestDir::empty();
    dir.succeed("demo dungeon --host headless --record new-game.replay");
    dir.append_to_replay("new-game.replay", &taps(&[Key::Enter]));
    let screen = dir.succeed("demo dungeon --host headless --replay new-game.replay --saves saves");
    assert_contains(&screen, "Floor 1 of 5");
    assert!(!dir.has("saves"));
}

#[test]
fn a_run_reads_the_saves_that_it_is_told_to() {
    let dir = TestDir::empty();
    dir.write("saves/runegrid-dungeon/run.save", "junk");
    assert_contains(&dir.succeed("demo dungeon --host headless --saves saves"), "Cannot continue");
}

#[test]
fn a_map_that_names_no_ground_is_played_on_a_guess_that_is_shown() {
    let screen = with_groundless_map().succeed("play BARE.TMX --host headless");
    assert_eq!(
        screen.lines().next(),
        Some(r#" Nothing names the ground, so "Stuff" is taken for it. G chooses."#)
    );
}

#[test]
fn a_layer_that_is_named_as_solid_needs_no_notice() {
    let screen = with_groundless_map().succeed("play BARE.TMX --solid Stuff --host headless");
    assert!(!screen.contains("Nothing names"), "{screen}");
    assert_ends_with(&screen, "BARE.TMX\n");
}

#[test]
fn a_solid_layer_that_the_map_lacks_is_refused_with_a_list_of_its_layers() {
    let error = with_groundless_map().fail("play BARE.TMX --solid Rock --host headless");
    assert_contains(&error, r#""Scenery", "Stuff", "Things""#);
}

#[cfg(unix)]
#[test]
fn a_level_that_is_being_played_is_reloaded_each_time_that_it_is_saved() {
    let dir = TestDir::with_levels();
    let map = dir.path("meadow.tmx");
    let log = dir.path("log");
    let arguments = ["play", map.to_str().unwrap(), "--log", log.to_str().unwrap()];
    let mut game = pty_tests::Session::start(crate::support::RUNEGRID, &arguments);
    game.wait_for("meadow.tmx");

    let good_tileset = dir.read_text("tiles.tsx");
    for _ in 0..2 {
        dir.write("tiles.tsx", "<tileset");
        game.wait_for("Not reloaded.");
        dir.write("tiles.tsx", &good_tileset);
        game.wait_until("the error is gone", |game| !game.text().contains("Not reloaded."));
    }
}

#[test]
fn check_reports_a_level_whose_ground_is_a_guess() {
    let errors = with_groundless_map().fail("check BARE.TMX");
    assert_contains(&errors, r#"BARE.TMX: nothing names the ground, which is guessed to be in "Stuff""#);
}
