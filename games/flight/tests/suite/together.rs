//! Two games in one process, on loopback.

use std::time::{Duration, Instant};

use runegrid::prelude::*;

const TIMEOUT: Duration = Duration::from_secs(20);

/// Ticks all the games until the first one shows `text`.
#[track_caller]
fn wait_for(games: &mut [&mut Harness], text: &str) {
    let start = Instant::now();
    while !games[0].shows(text) {
        assert!(start.elapsed() < TIMEOUT, "no {text:?} in:\n{}", games[0].screen());
        for game in games.iter_mut() {
            game.advance(1);
        }
    }
}

fn in_the_lobby(name: &str) -> Harness {
    let mut game = Harness::new(runegrid_flight::game(None));
    game.type_into("Name", name);
    game
}

/// Ada hosts with a password. Bo, whose name looks like markup, has typed her address in the window for joining.
fn host_and_guest() -> (Harness, Harness) {
    let mut ada = in_the_lobby("Ada");
    ada.click_on("Host").type_into("Port", "0").type_into("Password", "sesame\n");
    wait_for(&mut [&mut ada], "join at 127.0.0.1:");
    let status = &ada.rows()[0];
    let address = status.split(' ').find(|word| word.starts_with("127.0.0.1:")).unwrap();

    let mut bo = in_the_lobby("[c:b]Bo");
    bo.click_on("Join").press_with(Modifiers::CONTROL, 'a').type_text(address);
    (ada, bo)
}

fn flying_together() -> (Harness, Harness) {
    let (mut ada, mut bo) = host_and_guest();
    bo.type_into("Password", "sesame\n");
    wait_for(&mut [&mut bo, &mut ada], "2 flying");
    (ada, bo)
}

#[test]
fn a_wrong_password_is_reported_and_can_be_corrected() {
    let (mut ada, mut bo) = host_and_guest();
    bo.click_on("Connect");
    wait_for(&mut [&mut bo], "failed: the password is");
    bo.click_on("OK").type_into("Password", "sesame\n");
    wait_for(&mut [&mut bo, &mut ada], "2 flying");
}

#[test]
fn players_see_each_others_names() {
    let (mut ada, mut bo) = flying_together();
    wait_for(&mut [&mut bo, &mut ada], " Ada ");
    wait_for(&mut [&mut ada, &mut bo], "· [c b]Bo has joined");
}

#[test]
fn chat_arrives_as_plain_text() {
    let (mut ada, mut bo) = flying_together();
    bo.type_text("t[c:r f:red]wasd\n");
    wait_for(&mut [&mut ada, &mut bo], "[c b]Bo: [c:r f:red]wasd");
}

#[test]
fn a_line_that_is_cancelled_is_not_sent() {
    let (mut ada, mut bo) = flying_together();
    bo.type_text("tnever mind").press(Key::Escape).type_text("thello\n");
    wait_for(&mut [&mut ada, &mut bo], "Bo: hello");
    assert!(!ada.shows("never mind"));
}

#[test]
fn when_the_host_leaves_the_guest_is_told_and_can_fly_on() {
    let (mut ada, mut bo) = flying_together();
    ada.press(Key::Escape);
    wait_for(&mut [&mut bo], "The flight has ended: the server has closed.");
    assert!(bo.click_on("OK").click_on("Fly alone").shows("WASD"));
}

#[test]
fn a_recorded_game_cannot_connect() {
    let mut game = Harness::with(runegrid_flight::game(None), Setup { record: true, ..Setup::default() });
    assert!(!game.click_on("Host").shows("Port"));
}

#[test]
fn a_pilot_who_joins_is_heard() {
    let (mut ada, mut bo) = flying_together();
    wait_for(&mut [&mut ada, &mut bo], "has joined");
    assert_eq!(ada.played().last(), Some(&"joined"));
}

#[test]
fn a_pilot_who_leaves_is_heard() {
    let (mut ada, mut bo) = flying_together();
    bo.press(Key::Escape);
    wait_for(&mut [&mut ada, &mut bo], "has left");
    assert_eq!(ada.played().last(), Some(&"left"));
}

#[test]
fn chat_is_heard_at_both_ends() {
    let (mut ada, mut bo) = flying_together();
    bo.type_text("thello\n");
    wait_for(&mut [&mut ada, &mut bo], "Bo: hello");
    assert_eq!([bo.played().last(), ada.played().last()], [Some(&"sent"), Some(&"chat")]);
}

#[test]
fn a_failure_to_join_is_heard_once() {
    let (_ada, mut bo) = host_and_guest();
    bo.click_on("Connect");
    wait_for(&mut [&mut bo], "failed: the password is");
    assert_eq!(bo.press(Key::Left).advance(5).played(), ["lobby", "failed"]);
}

#[test]
fn the_connection_is_polled_beneath_the_volume_menu() {
    let (mut ada, mut bo) = flying_together();
    ada.press(Key::Function(2));
    bo.type_text("thello\n");
    wait_for(&mut [&mut ada, &mut bo], "Bo: hello");
    assert_eq!(ada.focused().as_deref(), Some("Volume"));
}
