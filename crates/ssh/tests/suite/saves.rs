//! Whose saves are kept, and what a player is told of them.

use crate::*;

#[test]
fn a_stranger_who_has_a_key_finds_their_save_again() {
    let place = Place::with(Limits::default());
    place.player(1).wait_for("keeps saves: true").send("xxq").wait_for_exit();
    place.player(1).send("l").wait_for("loaded Some(2)");
    place.player(2).send("l").wait_for("loaded None");
}

#[test]
fn the_game_of_a_visitor_with_no_key_is_told_that_nothing_lasts() {
    let place = Place::with(Limits::default());
    for login in [Login::NoKey, Login::Guest] {
        let mut player = Player::connect(place.address, login).unwrap();
        assert_eq!(player.wait_for("keeps saves: false").send("xq").wait_for_exit(), 0);
    }
    assert_eq!(std::fs::read_dir(place.folder.path().join("saves")).unwrap().count(), 0);
}

#[test]
fn a_strangers_saves_are_held_to_a_quota() {
    let place = Place::with(Limits { saved_bytes: 100_000, ..Limits::default() });
    let mut player = place.player(1);
    player.send("ww").wait_for("written 2");
    player.send("w").wait_for("this server keeps 100000 bytes for each visitor");
}

#[test]
fn past_the_most_keys_a_new_one_is_told_that_nothing_lasts_and_an_old_one_keeps_its_saves() {
    let place = Place::with(Limits { saved_keys: 1, ..Limits::default() });
    place.player(1).send("xq").wait_for_exit();
    place.player(2).wait_for("keeps saves: false");
    place.player(1).send("l").wait_for("loaded Some(1)");
}

#[test]
fn one_address_cannot_use_up_the_room_for_keys() {
    let place = Place::with(Limits { per_address: 2, ..Limits::default() });
    for number in 1..=9 {
        // The last player's place is free a moment after they have gone.
        wait_until("there is a place", || {
            let mut player = Player::connect(place.address, Login::Key(number)).unwrap();
            let is_playing = player.wait_for("s ").text().contains("score");
            if is_playing {
                player.wait_for(&format!("keeps saves: {}", number <= 8)).send("xq").wait_for_exit();
            }
            player.disconnect();
            is_playing
        });
    }
}

#[test]
fn a_failed_save_shows_none_of_the_servers_paths() {
    let place = Place::with(Limits::default());
    std::fs::write(saves_of(place.folder.path(), 1), "a file, where a folder should be").unwrap();
    let mut player = place.player(1);
    player.send("w").wait_for("the saves cannot be used: the server's disk has a fault");
    assert_eq!(player.send("xq").wait_for("Ended: the game could not be saved.").wait_for_exit(), 1);
    let folder = place.folder.path().file_name().unwrap().to_str().unwrap();
    assert!(!String::from_utf8_lossy(&player.received).contains(folder));
}
