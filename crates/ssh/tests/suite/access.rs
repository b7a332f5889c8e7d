//! Who may play, and how many of them.

use std::fs;

use crate::*;

fn key_file(numbers: &[u8]) -> String {
    numbers.iter().map(|&number| key(number).public_key().to_openssh().unwrap() + "\n").collect()
}

fn for_keys(numbers: &[u8]) -> Place {
    let with_keys = |folder: &Path| {
        fs::write(folder.join("keys"), key_file(numbers)).unwrap();
        options(folder, Access::Keys(folder.join("keys")))
    };
    Place::serve(with_keys, |_| Probe::default())
}

#[test]
fn a_server_for_some_keys_lets_nobody_else_in() {
    let place = for_keys(&[1]);
    for login in [Login::Key(2), Login::NoKey, Login::Guest] {
        assert!(Player::connect(place.address, login).is_none());
    }
}

#[test]
fn a_change_to_the_file_of_keys_counts_for_the_next_login() {
    let place = for_keys(&[1]);
    fs::write(place.folder.path().join("keys"), format!("a slip\n{}", key_file(&[2]))).unwrap();
    assert!(Player::connect(place.address, Login::Key(1)).is_none());
    place.player(2);
    fs::remove_file(place.folder.path().join("keys")).unwrap();
    assert!(Player::connect(place.address, Login::Key(2)).is_none());
}

#[test]
fn a_key_that_is_taken_out_of_the_file_has_its_game_saved_and_ended() {
    let place = for_keys(&[1, 2]);
    let mut removed = place.player(1);
    let mut other = place.player(2);
    removed.send("x").wait_for("score 1");
    fs::write(place.folder.path().join("keys"), key_file(&[2])).unwrap();
    assert_eq!(removed.wait_for("Ended: this key may no longer play here.").wait_for_exit(), 1);
    assert!(saves_of(place.folder.path(), 1).join("probe/end.save").exists());
    other.send("x").wait_for("score 1");
}

#[test]
fn one_key_cannot_take_all_the_places() {
    let place = Place::with(Limits { per_key: 2, ..Limits::default() });
    let _open = [place.player(1), place.player(1)];
    let mut third = Player::connect(place.address, Login::Key(1)).unwrap();
    assert_eq!(third.wait_for("This key has too many games open.").wait_for_exit(), 1);
    place.player(2);
}

#[test]
fn one_address_cannot_take_all_the_places_and_gets_one_back_as_it_leaves() {
    let place = Place::with(Limits { per_address: 2, ..Limits::default() });
    let mut open = [place.player(1), place.player(2)];
    let mut third = Player::connect(place.address, Login::Guest).unwrap();
    assert_eq!(third.wait_for("This address has too many games open.").wait_for_exit(), 1);

    open[0].send("q").wait_for_exit();
    open[0].disconnect();
    wait_until("the place is free", || {
        let mut next = Player::connect(place.address, Login::Guest).unwrap();
        next.wait_for("s ");
        next.text().contains("score")
    });
}

#[test]
fn one_players_text_cannot_fill_the_table_of_graphemes_even_by_coming_back() {
    let graphemes = |letters: std::ops::Range<char>| -> String {
        letters
            .flat_map(|letter| ('\u{300}'..'\u{364}').flat_map(move |mark| [letter, '\u{301}', mark]))
            .collect()
    };
    let paste = |letters| format!("\x1b[200~{}\x1b[201~", graphemes(letters));
    let place = Place::with(Limits::default());
    place.player(1).send(&paste('A'..'Y')).wait_for("2048 whole");
    place.player(2).send(&paste('a'..'y')).wait_for("0 whole");
    assert_eq!(Glyph::from("z\u{301}\u{300}").to_string(), "z\u{301}\u{300}");
}
