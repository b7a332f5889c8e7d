//! Two games in one process, on loopback.

use std::time::{Duration, Instant};

use runegrid::prelude::*;

#[track_caller]
fn wait_for(games: &mut [&mut Harness], text: &str) {
    let start = Instant::now();
    while !games[0].shows(text) {
        assert!(start.elapsed() < Duration::from_secs(20), "no {text:?} in:\n{}", games[0].screen());
        games.iter_mut().for_each(|game| _ = game.advance(1));
    }
}

#[test]
fn hosting_joining_chat_and_the_way_back() {
    let [mut ada, mut bo] = ["Ada", "[c:b]Bo"].map(|name| {
        let mut game = Harness::new(runegrid_flight::game(None));
        game.type_into("Name", name);
        game
    });
    ada.click_on("Host").type_into("Port", "0").type_into("Password", "sesame\n");
    wait_for(&mut [&mut ada], "join at 127.0.0.1:");
    let address = ada.rows()[0].split("join at ").nth(1).unwrap().split(' ').next().unwrap().to_owned();

    bo.click_on("Join").press_with(Modifiers::CONTROL, 'a').type_text(&address).click_on("Connect");
    wait_for(&mut [&mut bo], "failed: the password is");
    bo.click_on("OK").type_into("Password", "sesame\n");
    wait_for(&mut [&mut bo, &mut ada], " Ada ");
    wait_for(&mut [&mut ada, &mut bo], "· [c b]Bo has joined");

    bo.type_text("tnever mind").press(Key::Escape).type_text("t[c:r f:red]wasd\n");
    wait_for(&mut [&mut ada, &mut bo], "[c b]Bo: [c:r f:red]wasd");
    assert!(!ada.shows("never mind") && bo.shows("2 flying"));
    ada.press(Key::Escape);
    wait_for(&mut [&mut bo], "The flight has ended: the server has closed.");
    assert!(bo.click_on("OK").click_on("Fly alone").shows("WASD"));
}

#[test]
fn a_recorded_game_cannot_connect() {
    let mut game = Harness::with(runegrid_flight::game(None), Setup { record: true, ..Setup::default() });
    assert!(!game.click_on("Host").shows("Port"));
}
