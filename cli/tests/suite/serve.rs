//! `runegrid serve`, as a process on loopback that goes on until it is told to end.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use pty_tests::{Session, Signal};
use runegrid::net::{Client, ClientOptions, Incoming, Reason};

use crate::support::{RUNEGRID, assert_lacks, assert_starts_with};

/// A running `runegrid serve`, which is killed when this is dropped.
pub struct ServerProcess {
    pub terminal: Session,
    pub address: String,
}

impl ServerProcess {
    pub fn start(flags: &[&str]) -> Self {
        let mut arguments = vec!["serve", "--listen", "127.0.0.1:0"];
        arguments.extend(flags);
        let mut terminal = Session::start(RUNEGRID, &arguments);
        terminal.wait_until("it says where it listens", |terminal| terminal.count("\n") > 0);

        let text = terminal.text();
        let first_line = text.lines().next().unwrap();
        let address = first_line.strip_prefix("listening on ").unwrap().trim().to_owned();
        Self { terminal, address }
    }

    fn connect(&self, password: &str) -> Client {
        let options = ClientOptions { password: password.to_owned(), ..ClientOptions::named("Ada") };
        Client::connect(self.address.as_str(), runegrid_flight::protocol().unwrap(), options)
    }

    /// Waits for the next event that `client` receives, and keeps reading the server's terminal meanwhile.
    fn next_event_of(&mut self, client: &mut Client) -> Incoming {
        let mut events = Vec::new();
        self.terminal.wait_until("the client receives an event", |_| {
            events = client.poll();
            !events.is_empty()
        });
        events.remove(0)
    }
}

#[test]
fn an_empty_password_is_refused_as_a_flag_and_as_a_variable() {
    let scripts = [
        r#"exec "$0" serve --listen 127.0.0.1:0 --password ''"#,
        r#"RUNEGRID_PASSWORD= exec "$0" serve --listen 127.0.0.1:0"#,
    ];
    for script in scripts {
        let mut server = Session::start("sh", &["-c", script, RUNEGRID]);
        assert_eq!(server.wait_for_exit().code(), Some(1));
        assert_starts_with(&server.text(), "runegrid: the password is empty");
    }
}

#[test]
fn a_wrong_password_is_turned_away() {
    let mut server = ServerProcess::start(&["--password", "sesame"]);
    let mut client = server.connect("barley");
    assert_eq!(server.next_event_of(&mut client), Incoming::Disconnected(Reason::Password));
}

#[test]
fn a_wrong_password_is_logged_without_the_password() {
    let mut server = ServerProcess::start(&["--password", "sesame"]);
    let mut client = server.connect("barley");
    server.next_event_of(&mut client);
    server.terminal.wait_for("127.0.0.1 is refused: its password is wrong");
    assert_lacks(&server.terminal.text(), "barley");
}

#[test]
fn a_refused_origin_is_logged() {
    const UPGRADE_REQUEST: &str = "\
        GET / HTTP/1.1\r\n\
        Host: game\r\n\
        Upgrade: websocket\r\n\
        Connection: Upgrade\r\n\
        Sec-WebSocket-Version: 13\r\n\
        Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\
        Origin: http://localhost:8000\r\n\
        \r\n";

    let mut server = ServerProcess::start(&[]);
    let mut browser = TcpStream::connect(&server.address).unwrap();
    browser.write_all(UPGRADE_REQUEST.as_bytes()).unwrap();
    // Wait for the answer to begin.
    browser.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    browser.read_exact(&mut [0]).unwrap();
    server.terminal.wait_for("127.0.0.1 is refused: the origin http://localhost:8000 is not allowed");
}

#[test]
fn each_signal_closes_the_server_cleanly() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let mut server = ServerProcess::start(&[]);
        let mut client = server.connect("");
        let greeting = server.next_event_of(&mut client);
        assert!(matches!(greeting, Incoming::Connected(_)), "{greeting:?}");

        server.terminal.signal(signal);
        assert_eq!(server.next_event_of(&mut client), Incoming::Disconnected(Reason::Closed));
        assert_eq!(server.terminal.wait_for_exit().code(), Some(0));
    }
}
