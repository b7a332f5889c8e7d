//! `runegrid serve` and `runegrid play`, as processes that go on until they are told to end.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use pty_tests::{Session, Signal};
use runegrid::net::{Client, ClientOptions, Incoming, Reason};

use crate::*;

const RUNEGRID: &str = env!("CARGO_BIN_EXE_runegrid");

/// A server on loopback, and its address.
fn serve(flags: &[&str]) -> (Session, String) {
    let mut server =
        Session::start(RUNEGRID, &[&["serve", "--listen", "127.0.0.1:0"], flags].concat(), false);
    server.wait_until("it says where it listens", |server| server.count("\n") > 0);
    let address = server.text().split_whitespace().nth(2).unwrap().to_owned();
    (server, address)
}

fn next(server: &mut Session, client: &mut Client) -> Incoming {
    let mut news = Vec::new();
    server.wait_until("the client hears something", |_| {
        news = client.poll();
        !news.is_empty()
    });
    news.remove(0)
}

fn join(address: &str, password: &str) -> Client {
    let options = ClientOptions { password: password.to_owned(), ..ClientOptions::named("Ada") };
    Client::connect(address, runegrid_flight::protocol().unwrap(), options)
}

#[test]
fn an_empty_password_is_refused_as_a_flag_and_as_a_variable() {
    for script in [
        "exec \"$0\" serve --listen 127.0.0.1:0 --password ''",
        "RUNEGRID_PASSWORD= exec \"$0\" serve --listen 127.0.0.1:0",
    ] {
        let mut server = Session::start("sh", &["-c", script, RUNEGRID], false);
        assert_eq!(server.wait_for_exit().code(), Some(1));
        assert!(server.text().starts_with("runegrid: the password is empty"), "{}", server.text());
    }
}

#[test]
fn a_wrong_password_is_logged_without_the_password() {
    let (mut server, address) = serve(&["--password", "sesame"]);
    assert_eq!(next(&mut server, &mut join(&address, "barley")), Incoming::Disconnected(Reason::Password));
    assert!(!server.wait_for("127.0.0.1 is refused: its password is wrong").text().contains("barley"));
}

#[test]
fn a_refused_origin_is_logged() {
    let (mut server, address) = serve(&[]);
    let mut page = TcpStream::connect(address).unwrap();
    let request = "GET / HTTP/1.1\r\nHost: game\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n\
        Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nOrigin: http://localhost:8000\r\n\r\n";
    page.write_all(request.as_bytes()).unwrap();
    page.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    page.read_exact(&mut [0]).unwrap();
    server.wait_for("127.0.0.1 is refused: the origin http://localhost:8000 is not allowed");
}

#[test]
fn each_signal_closes_the_server_and_tells_its_players() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let (mut server, address) = serve(&[]);
        let mut client = join(&address, "");
        assert!(matches!(next(&mut server, &mut client), Incoming::Connected(_)));
        server.signal(signal);
        assert_eq!(next(&mut server, &mut client), Incoming::Disconnected(Reason::Closed));
        assert!(server.wait_for_exit().success());
    }
}

#[test]
fn a_level_that_is_being_played_is_taken_up_again_each_time_that_it_is_saved() {
    let shop = Workshop::new();
    let path = |name: &str| shop.0.path().join(name).to_str().unwrap().to_owned();
    let mut game = Session::start(RUNEGRID, &["play", &path("meadow.tmx"), "--log", &path("log")], false);
    game.wait_for("meadow.tmx");
    let good = String::from_utf8(shop.read("tiles.tsx")).unwrap();
    for _ in 0..2 {
        shop.write("tiles.tsx", "<tileset");
        game.wait_for("Not reloaded.");
        shop.write("tiles.tsx", &good);
        game.wait_until("the fault is gone", |game| !game.text().contains("Not reloaded."));
    }
}
