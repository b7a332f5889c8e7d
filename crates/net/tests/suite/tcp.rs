//! Real connections, on loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener};
use std::thread;
use std::time::{Duration, Instant};

use runegrid_net::*;

use crate::support::*;

/// A server on its own thread, and its address.
fn serve(options: ServerOptions) -> (RunningServer, String) {
    let port = Tcp::listen("127.0.0.1:0").unwrap();
    let address = port.address_to_share().to_string();
    let server = Server::new(port, protocol(), options).spawn(|_, _| ());
    (server, address)
}

/// The first thing that a client receives on connecting to `address`.
fn first_incoming(address: &str, password: &str) -> String {
    let mut client = Client::connect(address, protocol(), with_password("Ada", password));
    wait_for(&mut client, 1).remove(0)
}

#[test]
fn only_this_computer_can_reach_the_default_address() {
    let address: SocketAddr = DEFAULT_ADDRESS.parse().unwrap();
    assert!(address.ip().is_loopback());
}

#[test]
fn a_port_that_is_in_use_is_named_in_the_error() {
    let port = Tcp::listen("127.0.0.1:0").unwrap();
    let address = port.address().to_string();
    let message = Tcp::listen(&address).unwrap_err().to_string();
    assert!(message.starts_with(&format!("cannot listen on {address}: ")), "{message}");
}

#[test]
fn a_packet_that_is_sent_just_before_leaving_is_relayed() {
    let (_server, address) = serve(ServerOptions::default());
    let mut ada = join_over_tcp(&address, "Ada");
    let mut bo = join_over_tcp(&address, "Bo");
    bo.send(To::All, &note("hi")).unwrap();
    drop(bo);
    assert_eq!(wait_for(&mut ada, 3), ["Bo joined", "from 10001: hi", "Bo is gone: left"]);
}

#[test]
fn dropping_a_running_server_closes_it() {
    let (server, address) = serve(ServerOptions::default());
    let mut ada = join_over_tcp(&address, "Ada");
    drop(server);
    assert_eq!(wait_for(&mut ada, 1), ["disconnected: the server has closed"]);
}

#[test]
fn a_server_that_dies_within_a_frame_is_a_lost_connection() {
    let port = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = port.local_addr().unwrap().to_string();
    let dying_server = thread::spawn(move || {
        let (mut stream, _) = port.accept().unwrap();
        let mut header = [0; 12];
        stream.read_exact(&mut header).unwrap();
        stream.write_all(&[1, 2, 3]).unwrap();
    });
    assert_eq!(first_incoming(&address, ""), "disconnected: the connection was lost");
    dying_server.join().unwrap();
}

#[test]
fn a_connection_that_cannot_be_made_says_why() {
    let port = TcpListener::bind("127.0.0.1:0").unwrap();
    let closed_address = port.local_addr().unwrap().to_string();
    drop(port);

    for (address, cause) in [(closed_address.as_str(), "refused"), ("127.0.0.1:x", "invalid port")] {
        let received = first_incoming(address, "");
        assert!(received.starts_with("disconnected: cannot connect: "), "{received}");
        assert!(received.contains(cause), "{received}");
    }
}

#[test]
fn one_address_gets_one_password_attempt_a_second_however_many_connections_it_opens() {
    let (_server, address) =
        serve(ServerOptions { password: "sesame".to_owned(), ..ServerOptions::default() });
    let start = Instant::now();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                assert_eq!(first_incoming(&address, "barley"), "disconnected: the password is wrong");
            });
        }
    });
    assert_eq!(first_incoming(&address, "sesame"), "connected as Ada");
    assert!(start.elapsed() >= Duration::from_millis(1900), "{:?}", start.elapsed());
}
