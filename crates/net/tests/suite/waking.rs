//! A client whose game sleeps, and polls only when it is woken.

use std::net::TcpListener;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use runegrid_core::Waker;
use runegrid_net::*;

use crate::support::*;

const MAX_NEEDLESS_WAKE_UPS: usize = 30;

struct Sleeper {
    client: Client,
    wake_ups: mpsc::Receiver<()>,
}

impl Sleeper {
    fn new(mut client: Client) -> Self {
        let (sender, wake_ups) = mpsc::channel();
        client.wake_with(Waker::new(move || {
            // The link's thread may wake once more after the test has ended.
            _ = sender.send(());
        }));
        Self { client, wake_ups }
    }

    /// Polls at each wake-up, until something has happened.
    fn sleep_until_incoming(&mut self) -> Vec<String> {
        for _ in 0..MAX_NEEDLESS_WAKE_UPS {
            self.wake_ups.recv_timeout(TIMEOUT).unwrap();
            // One poll answers all the wake-ups so far.
            while self.wake_ups.try_recv().is_ok() {}
            let incoming = self.client.poll();
            if !incoming.is_empty() {
                return describe(&incoming);
            }
        }
        panic!("it was woken again and again for nothing");
    }

    fn count_wake_ups(&mut self, duration: Duration) -> usize {
        let deadline = Instant::now() + duration;
        let mut count = 0;
        while let Some(remaining) = deadline.checked_duration_since(Instant::now()) {
            if self.wake_ups.recv_timeout(remaining).is_ok() {
                self.client.poll();
                count += 1;
            }
        }
        count
    }
}

#[derive(Clone, Copy, Debug)]
enum Transport {
    Tcp,
    LiveMemory,
}

const TRANSPORTS: [Transport; 2] = [Transport::Tcp, Transport::LiveMemory];

/// A sleeper who has been woken for the welcome of a server that sends each note back.
fn join_echo_server(transport: Transport) -> (Sleeper, RunningServer) {
    let options = ClientOptions::named("Ada");
    let (client, server) = match transport {
        Transport::Tcp => {
            let port = Tcp::listen("127.0.0.1:0").unwrap();
            let client = Client::connect(&port.address().to_string(), protocol(), options);
            (client, spawn_echo_server(port))
        }
        Transport::LiveMemory => {
            let network = Memory::live();
            let client = Client::new(network.link(), protocol(), options);
            (client, spawn_echo_server(network))
        }
    };
    let mut ada = Sleeper::new(client);
    assert_eq!(ada.sleep_until_incoming(), ["connected as Ada"], "{transport:?}");
    (ada, server)
}

fn spawn_echo_server(listener: impl Listener + 'static) -> RunningServer {
    let mut server = Server::new(listener, protocol(), ServerOptions::default());
    server.subscribe::<Note>();
    server.spawn(|server, incoming| {
        if let Some((from, note)) = incoming.packet::<Note>() {
            server.send(To::Peer(from), &note).unwrap();
        }
    })
}

#[test]
fn a_sleeping_game_is_woken_to_send_a_packet_and_to_read_the_answer() {
    for transport in TRANSPORTS {
        let (mut ada, _server) = join_echo_server(transport);
        // This uses up the wake-ups that joining has caused.
        ada.count_wake_ups(Duration::from_millis(100));
        ada.client.send(To::Server, &note("hi")).unwrap();
        assert_eq!(ada.sleep_until_incoming(), ["from 1: hi"], "{transport:?}");
    }
}

#[test]
fn a_sleeping_game_is_woken_when_the_server_closes() {
    for transport in TRANSPORTS {
        let (mut ada, server) = join_echo_server(transport);
        // This uses up the wake-ups that joining has caused.
        ada.count_wake_ups(Duration::from_millis(100));
        drop(server);
        assert_eq!(ada.sleep_until_incoming(), ["disconnected: the server has closed"], "{transport:?}");
    }
}

#[test]
fn a_sleeping_game_is_seldom_woken_for_nothing() {
    for transport in TRANSPORTS {
        let (mut ada, _server) = join_echo_server(transport);
        let count = ada.count_wake_ups(Duration::from_millis(500));
        assert!(count < 15, "{count} wake-ups on {transport:?}");
    }
}

#[test]
fn a_sleeping_game_learns_that_a_server_is_silent() {
    let silent_server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent_server.local_addr().unwrap().to_string();
    let options =
        ClientOptions { connect_timeout: Duration::from_millis(300), ..ClientOptions::named("Ada") };
    let mut ada = Sleeper::new(Client::connect(&address, protocol(), options));
    assert_eq!(ada.sleep_until_incoming(), ["disconnected: timed out"]);
}
