//! Players whose terminals are slow, large or odd.

use std::time::Duration;

use runegrid_core::{Color, Size};
use runegrid_engine::Context;
use runegrid_ssh::{Access, Limits, ServerOptions};

use crate::client::{Login, Player};
use crate::server::{TestServer, options};

const IDENTITY_QUERY: &str = "\x1b[c";
const IDENTITY: &str = "\x1b[?62c";

/// A player whose terminal answered at the start, and has just been asked again because `key` ended the game.
fn asked_again_after(server: &TestServer, key: &str) -> Player {
    let mut player = server.player(1);
    player.send(IDENTITY).send(key).wait_for_bytes(IDENTITY_QUERY, 2);
    player
}

#[test]
fn the_channel_stays_open_for_reports_that_follow_the_end() {
    let server = TestServer::for_anyone(Limits::default());
    // Quitting, Ctrl-C, a failure and a panic.
    for key in ["q", "\x03", "f", "p"] {
        let mut player = asked_again_after(&server, key);
        assert!(!player.send("\x1b[113;1:3u").ends_within(Duration::from_millis(200)), "{key:?}");
        player.send(IDENTITY).wait_for_exit();
    }
}

#[test]
fn the_answer_to_the_last_query_closes_the_channel_before_the_timeout() {
    let server = TestServer::for_anyone(Limits::default());
    assert!(asked_again_after(&server, "q").send(IDENTITY).ends_within(Duration::from_millis(1500)));
}

#[test]
fn a_terminal_that_has_stopped_answering_is_let_go() {
    let server = TestServer::for_anyone(Limits::default());
    assert_eq!(asked_again_after(&server, "q").wait_for_exit(), 0);
}

#[test]
fn a_terminal_that_never_answered_is_not_asked_again() {
    let server = TestServer::for_anyone(Limits::default());
    let mut player = server.player(1);
    player.send("q").wait_for_exit();
    assert_eq!(player.count(IDENTITY_QUERY), 1);
}

#[test]
fn a_terminal_that_answers_that_it_draws_lines_wide_gets_narrow_ones() {
    let draw_box = |cx: &mut Context| {
        cx.screen.print((0, 0), "┌─┐", Color::WHITE);
        cx.wait();
    };
    let server = TestServer::start(|folder| options(folder, Access::Anyone), move |_| draw_box);
    let mut player = server.connect(Login::Guest).unwrap();
    player.wait_for("┌─┐").send("\x1b[2;5R").wait_for("+╌+");
    assert_eq!(player.text().trim(), "+╌+");
}

/// Letters with no pattern, which move to the right for five ticks and then down for five. Then it shows "DONE".
fn drifting_letters(cx: &mut Context) {
    let tick = cx.time.tick.min(10) as i32;
    for at in cx.screen.area().points() {
        let seed = (at.x - tick.min(5) + 20) * 131 + (at.y - (tick - 5).max(0) + 20) * 7919;
        let letter = b'a' + (seed.wrapping_mul(seed) / 7).rem_euclid(26) as u8;
        cx.screen.put(at, char::from(letter), Color::WHITE);
    }
    if tick == 10 {
        cx.screen.print((0, 0), "DONE", Color::WHITE);
    }
}

#[test]
fn a_terminal_over_the_limit_stays_blank_beyond_it() {
    let limits = Limits { screen: Size::new(60, 20), ..Limits::default() };
    let with_limits = |folder: &_| ServerOptions { limits, ..options(folder, Access::Anyone) };
    let server = TestServer::start(with_limits, |_| drifting_letters);
    let mut player = server.connect(Login::Guest).unwrap();

    let screen: Vec<char> = player.wait_for("DONE").text().chars().collect();
    let row_widths: Vec<usize> =
        screen.chunks(80).map(|row| String::from_iter(row).trim_end().len()).collect();
    assert_eq!(row_widths, [vec![60; 20], vec![0; 4]].concat());
}
