//! A client whose game sleeps, and polls only when it is woken.

use std::sync::mpsc;
use std::time::Instant;

use runegrid_core::Waker;

use crate::*;

struct Sleeper {
    client: Client,
    woken: mpsc::Receiver<()>,
}

impl Sleeper {
    fn new(mut client: Client) -> Self {
        let (sender, woken) = mpsc::channel();
        client.wake_with(Waker::new(move || _ = sender.send(())));
        Self { client, woken }
    }

    /// Polls at each wake-up, until something has happened.
    fn next(&mut self) -> Vec<String> {
        for _ in 0..30 {
            self.woken.recv_timeout(Duration::from_secs(20)).unwrap();
            self.woken.try_iter().for_each(drop);
            let news = self.client.poll();
            if !news.is_empty() {
                return words(&news);
            }
        }
        panic!("it was woken again and again for nothing");
    }

    fn polls_within(&mut self, time: Duration) -> usize {
        let began = Instant::now();
        let mut polls = 0;
        while self.woken.recv_timeout(time.saturating_sub(began.elapsed())).is_ok() && began.elapsed() < time
        {
            self.client.poll();
            polls += 1;
        }
        polls
    }
}

fn echoing(listener: impl Listener + 'static) -> RunningServer {
    let mut server = Server::new(listener, protocol(), ServerOptions::default());
    server.subscribe::<Note>();
    server.spawn(|server, incoming| {
        if let Some((from, note)) = incoming.packet::<Note>() {
            server.send(To::Peer(from), &note).unwrap();
        }
    })
}

fn assert_woken_for_everything(client: Client, server: RunningServer) {
    let mut ada = Sleeper::new(client);
    assert_eq!(ada.next(), ["I am Ada"]);
    assert!(ada.polls_within(Duration::from_millis(500)) < 15);
    ada.client.send(To::Server, &note("hi")).unwrap();
    assert_eq!(ada.next(), ["1 hi"]);
    drop(server);
    assert_eq!(ada.next(), ["out: the server has closed"]);
}

#[test]
fn tcp_wakes_a_game_for_all_that_happens_and_little_else() {
    let port = Tcp::listen("127.0.0.1:0").unwrap();
    let client = Client::connect(&port.address().to_string(), protocol(), ClientOptions::named("Ada"));
    assert_woken_for_everything(client, echoing(port));
}

#[test]
fn a_live_network_in_memory_does_too() {
    let network = Memory::live();
    let client = Client::new(network.link(), protocol(), ClientOptions::named("Ada"));
    assert_woken_for_everything(client, echoing(network));
}

#[test]
fn a_sleeping_game_learns_that_a_server_is_silent() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let options = ClientOptions { connect_time: Duration::from_millis(300), ..ClientOptions::named("Ada") };
    let client = Client::connect(&silent.local_addr().unwrap().to_string(), protocol(), options);
    assert_eq!(Sleeper::new(client).next(), ["out: timed out"]);
}
