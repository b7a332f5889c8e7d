//! Saving and continuing a campaign.

use std::path::PathBuf;
use std::rc::Rc;

use runegrid::host::MemoryStorage;
use runegrid::prelude::*;
use runegrid_platformer::{Platformer, Progress};

use crate::{assert_shows, level, progress, start};

/// Two levels, each with a coin on the way to its goal.
fn campaign(storage: &Rc<MemoryStorage>) -> Harness {
    let levels = ["One", "Two"].map(|name| (name.to_owned(), level("@ $      F\n##########")));
    Harness::with(
        Platformer::of_levels(levels.into()),
        Setup { storage: storage.clone(), ..Setup::default() },
    )
}

fn run_until(game: &mut Harness, is_there: impl Fn(Progress) -> bool) {
    game.hold(Key::Right);
    for _ in 0..300 {
        if is_there(progress(game.advance(1))) {
            game.release(Key::Right);
            return;
        }
    }
    panic!("it never got there:\n{}", game.screen());
}

/// Returns a game in which the first level is won, and the second level's coin is taken.
fn in_the_second_level(storage: &Rc<MemoryStorage>) -> Harness {
    let mut game = campaign(storage);
    game.click_on("Play").advance(40);
    run_until(&mut game, |progress| progress.level == 1);
    game.advance(120);
    run_until(&mut game, |progress| progress.coins == 2);
    game
}

/// The progress that a new copy of the game continues from.
fn saved(storage: &Rc<MemoryStorage>) -> Progress {
    progress(campaign(storage).click_on("Continue").advance(40))
}

#[test]
fn the_level_that_was_chosen_is_there_to_continue_in_the_next_run() {
    let setup = Setup::default();
    let mut game = Harness::with(Platformer::new().unwrap(), setup.clone());
    assert!(!game.shows("Continue"));
    game.click_on("Level").click_on("Caverns").click_on("Play").advance(40);
    let mut game = Harness::with(Platformer::new().unwrap(), setup);
    assert_eq!(progress(game.click_on("Continue").advance(40)).level, 1);
}

#[test]
fn quitting_keeps_the_score_of_the_level_so_far() {
    let storage = Rc::default();
    in_the_second_level(&storage).press('q');
    let saved = saved(&storage);
    assert_eq!(saved.level, 1);
    assert_eq!(saved.score, 1200);
}

#[test]
fn restarting_a_level_keeps_what_was_won_before_it() {
    let storage = Rc::default();
    in_the_second_level(&storage).press(Key::Escape).click_on("Restart").advance(40);
    let saved = saved(&storage);
    assert_eq!(saved.level, 1);
    assert_eq!(saved.score, 1100);
}

#[test]
fn a_level_that_is_won_stays_won_though_the_player_quits_at_once() {
    let storage = Rc::default();
    let mut game = campaign(&storage);
    game.click_on("Play").advance(40);
    run_until(&mut game, |progress| progress.score > 1000);
    game.press('q');
    let saved = saved(&storage);
    assert_eq!(saved.level, 1);
    assert_eq!(saved.score, 1100);
}

#[test]
fn a_campaign_that_is_won_leaves_nothing_to_continue() {
    let storage = Rc::default();
    let mut game = in_the_second_level(&storage);
    run_until(&mut game, |progress| progress.level == 2);
    assert!(!game.advance(120).click_on("Title").advance(40).shows("Continue"));
}

#[test]
fn the_heros_safe_time_does_not_run_out_in_a_pause() {
    let mut game = start(level("#@m#\n####"));
    game.press(Key::Escape).advance(300).press(Key::Escape).advance(30);
    assert_eq!(progress(&mut game).lives, 3);
    assert_eq!(progress(game.advance(120)).lives, 2);
}

/// The meadow, read from its files, with its prize blocks as entities.
fn meadow_from_files() -> Harness {
    let scene = with_start(|cx| {
        let mut level = Level::new(Map::load(&*cx.assets, "meadow.tmx")?)?;
        let mut registry = Registry::default();
        registry.prefab("prize", |_, _| {});
        level.populate(&registry, &mut cx.world)?;
        platforming::install(cx, level);
        Ok(())
    });
    let assets = Rc::new(Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")));
    Harness::with(scene, Setup { assets, ..Setup::default() })
}

/// The file that each image's sheet was loaded from.
fn sheet_names(game: &mut Harness) -> Vec<PathBuf> {
    let mut names = Vec::new();
    for image in game.world().query_mut::<&Image>() {
        let Some(Art::Picture { sheet, .. }) = image.reel.frame_at(0.0) else {
            panic!("a tile is a picture")
        };
        names.push(sheet.source().unwrap().path.clone());
    }
    names
}

#[test]
fn a_tiled_level_is_saved_with_its_tiles_by_name() {
    let mut original = meadow_from_files();
    let save = original.context().snapshot(&Registry::default()).unwrap();
    let mut restored = meadow_from_files();
    restored.world().clear();
    restored.context().restore(&save, &Registry::default()).unwrap();
    assert_eq!(sheet_names(&mut restored), sheet_names(&mut original));
    assert_eq!(sheet_names(&mut restored)[0], PathBuf::from("tiles.png"));
}

#[test]
fn a_coin_that_was_taken_before_a_quit_is_not_there_again() {
    let storage = Rc::default();
    in_the_second_level(&storage).press('q');
    let mut game = campaign(&storage);
    game.click_on("Continue").advance(40);
    run_until(&mut game, |progress| progress.level == 2);
    assert_eq!(progress(&mut game).coins, 2);
}

#[test]
fn a_prize_block_that_was_emptied_before_a_quit_stays_empty() {
    let storage: Rc<MemoryStorage> = Rc::default();
    for button in ["Play", "Continue"] {
        let levels = vec![("One".to_owned(), level("?\n \n@\n#"))];
        let setup = Setup { storage: storage.clone(), ..Setup::default() };
        let mut game = Harness::with(Platformer::of_levels(levels), setup);
        game.click_on(button).advance(40).hold(' ').advance(60);
        assert_eq!(progress(&mut game).coins, 1, "{button}");
        game.press('q');
    }
}

#[test]
fn restarting_after_a_quit_goes_back_to_what_the_level_began_with() {
    let storage = Rc::default();
    in_the_second_level(&storage).press('q');
    let mut game = campaign(&storage);
    game.click_on("Continue").advance(40).press(Key::Escape).click_on("Restart").advance(40);
    assert_eq!(progress(&mut game).score, 1100);
    run_until(&mut game, |progress| progress.coins == 2);
}

#[test]
fn leaving_for_the_title_asks_first_if_the_save_is_refused() {
    let storage = Rc::default();
    let mut game = in_the_second_level(&storage);
    campaign(&storage).click_on("Play").click_on("Give it up").advance(40).press('q');
    game.press(Key::Escape).click_on("Title");
    assert_shows(&game, "Your progress is not saved");
    assert!(game.press(Key::Enter).advance(40).shows("Paused"));
    assert!(game.click_on("Title").click_on("Leave anyway").advance(40).shows("Continue"));
}
