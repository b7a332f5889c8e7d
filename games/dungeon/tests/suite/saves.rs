//! Saving and continuing.

use std::rc::Rc;

use runegrid::host::{MemoryStorage, Storage};
use runegrid::prelude::*;
use runegrid_dungeon::{Kind, game, new_run, spawn};

use crate::bot::play_a_turn;
use crate::{assert_shows, run};

const FOLDER: &str = "runegrid-dungeon";

fn start(scene: impl Scene, seed: u64, storage: &Rc<MemoryStorage>) -> Harness {
    Harness::with(scene, Setup { seed, storage: storage.clone(), ..Setup::default() })
}

fn continued(storage: &Rc<MemoryStorage>) -> Harness {
    let mut game = start(game(), 0, storage);
    game.click_on("Continue").advance(40);
    game
}

/// Plays 300 turns, split over several `sittings` that each start with a different seed, and returns the final save.
fn save_after_playing(sittings: u64) -> Vec<u8> {
    let storage = Rc::default();
    for sitting in 0..sittings {
        let mut game =
            if sitting == 0 { start(new_run(), 3, &storage) } else { start(game(), 100 + sitting, &storage) };
        if sitting > 0 {
            game.click_on("Continue").advance(40);
        }
        for _ in 0..300 / sittings {
            play_a_turn(&mut game);
        }
        game.game().finish().unwrap();
    }

    let run = run(&mut continued(&storage));
    assert!(run.depth > 1, "the run must get far enough to test something");
    assert!(run.kills > 3, "the run must get far enough to test something");
    storage.read(FOLDER, "run.save").unwrap().unwrap()
}

#[test]
fn a_run_that_is_saved_and_loaded_ends_as_one_that_was_not() {
    assert!(save_after_playing(1) == save_after_playing(5), "the saves differ");
}

fn damaged_storage() -> Rc<MemoryStorage> {
    let storage = Rc::new(MemoryStorage::default());
    storage.write(FOLDER, "run.save", b"RUNES").unwrap();
    storage.write(FOLDER, "run.previous", include_bytes!("version-1.save")).unwrap();
    storage
}

#[test]
fn a_damaged_save_is_explained() {
    let game = start(game(), 0, &damaged_storage());
    for text in ["Cannot continue", "run.save", "damaged"] {
        assert_shows(&game, text);
    }
}

#[test]
fn a_damaged_save_is_kept_when_the_earlier_one_is_played_on() {
    let storage = damaged_storage();
    let mut game = start(game(), 0, &storage);
    game.click_on("OK").click_on("Earlier save").advance(40);
    game.press(Key::Escape).click_on("Save and quit").advance(40);
    assert_shows(&game, "Continue");
    assert_eq!(storage.read(FOLDER, "run.kept-1").unwrap().unwrap(), b"RUNES");
}

#[test]
fn a_save_of_version_1_is_continued() {
    let storage = Rc::new(MemoryStorage::default());
    storage.write(FOLDER, "run.save", include_bytes!("version-1.save")).unwrap();
    let mut game = continued(&storage);
    assert_shows(&game, "Pack   !?!");
    assert_shows(&game, "You pick up the scroll.");
    assert_eq!(run(&mut game).turn, 125);
}

#[test]
fn a_run_can_be_continued_if_its_process_is_killed_on_the_first_floor() {
    let storage: Rc<MemoryStorage> = Rc::default();
    let setup = Setup { storage: storage.clone(), autosave: true, ..Setup::default() };
    let mut game = Harness::with(new_run(), setup);
    assert_eq!(run(&mut continued(&storage)).turn, 0);
    game.type_text("...").advance(130);
    assert_eq!(run(&mut continued(&storage)).turn, 3);
}

#[test]
fn a_copy_that_was_left_idle_does_not_replace_a_later_save_as_it_closes() {
    let storage = Rc::default();
    start(new_run(), 0, &storage).type_text("..").game().finish().unwrap();
    let mut idle = continued(&storage);
    continued(&storage).type_text("...............").game().finish().unwrap();
    idle.game().finish().unwrap();
    assert_eq!(run(&mut continued(&storage)).turn, 17);
}

#[test]
fn dying_in_one_copy_leaves_the_run_of_the_other() {
    let storage = Rc::default();
    start(new_run(), 0, &storage).game().finish().unwrap();
    let mut doomed = continued(&storage);
    continued(&storage).type_text("...").game().finish().unwrap();

    let beside = run(&mut doomed).hero_cell(doomed.world()) + (1, 0);
    spawn(doomed.world(), Kind::Dragon, beside);
    assert!(doomed.type_text("..........").shows("The deep keeps you."));
    doomed.game().finish().unwrap();
    assert_eq!(run(&mut continued(&storage)).turn, 3);
}

#[test]
fn where_saves_do_not_last_it_says_so_and_does_not_offer_to_save() {
    let abilities = Abilities { keeps_saves: false, ..Abilities::default() };
    let mut game = Harness::with(game(), Setup { abilities, ..Setup::default() });
    assert!(game.shows("Nothing is saved"));
    game.click_on("New game").advance(40).press(Key::Escape);
    assert!(game.shows("Nothing is saved here once you leave."));
    assert!(!game.shows("Save and quit"));
}
