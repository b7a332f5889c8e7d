use std::sync::mpsc;
use std::time::Instant;

use runegrid_core::Waker;

use super::fake::{FakeKeyboard, TIMEOUT, Z, describe, read};
use crate::held_keys::Relay;

struct Host {
    relay: Relay,
    keyboard: FakeKeyboard,
    wakes: mpsc::Receiver<()>,
}

impl Host {
    fn connected() -> Self {
        let keyboard = FakeKeyboard::default();
        let (relay, wakes) = keyboard.start_relay();
        Self { relay, keyboard, wakes }
    }

    fn holding_z() -> Self {
        let mut host = Self::connected();
        host.keyboard.state().down.push(Z);
        host.send("z");
        host.wait();
        host
    }

    /// Returns what goes to the game at once.
    fn send(&mut self, text: &str) -> String {
        let mut reports = Vec::new();
        self.relay.send(read(text), Instant::now(), &mut reports);
        describe(&reports)
    }

    /// Waits to be woken, and returns what goes to the game then.
    fn wait(&mut self) -> String {
        self.wakes.recv_timeout(TIMEOUT).unwrap();
        self.collect()
    }

    fn wait_for_deadline(&mut self) -> String {
        std::thread::sleep(self.relay.deadline().unwrap().saturating_duration_since(Instant::now()));
        self.collect()
    }

    fn collect(&mut self) -> String {
        let mut reports = Vec::new();
        self.relay.collect(&mut reports);
        describe(&reports)
    }
}

#[test]
fn a_release_wakes_the_game() {
    let mut host = Host::holding_z();
    host.keyboard.state().down.clear();
    assert_eq!(host.wait(), "Release Z at W");
}

#[test]
fn input_does_not_wait_for_a_connection() {
    let (_never_sent, hang) = mpsc::channel::<()>();
    let connect = move || Err(std::io::Error::other(hang.recv().unwrap_err()));
    let mut relay = Relay::start(connect, Waker::new(|| {})).unwrap();
    let mut reports = Vec::new();
    relay.send(read("z"), Instant::now(), &mut reports);
    assert_eq!(describe(&reports), "Press Z, 'z'");
}

#[test]
fn a_lost_connection_ends_the_releases() {
    let mut host = Host::holding_z();
    host.keyboard.state().is_gone = true;
    assert_eq!(host.wait(), "KeyReleases(false)");
}

#[test]
fn a_hung_system_delays_one_read_and_keeps_the_order() {
    let mut host = Host::holding_z();
    let keyboard = host.keyboard.clone();
    let _hang = keyboard.state();
    let steps = [host.send(" \x1b[I"), host.wait_for_deadline(), host.send("z")];
    assert_eq!(steps, ["", "KeyReleases(false), Press Space, ' ', Focus(true)", "Press Z, 'z'"]);
}

#[test]
fn a_system_that_was_hung_is_asked_again_and_repeats_nothing() {
    let mut host = Host::holding_z();
    let keyboard = host.keyboard.clone();
    let hang = keyboard.state();
    host.send(" ");
    host.wait_for_deadline();
    drop(hang);

    // The late answer comes first, and then word that the tracker is ready.
    let steps = [host.wait(), host.wait(), host.send("z"), host.wait()];
    assert_eq!(steps, ["", "", "", "KeyReleases(true), Press Z at W, 'z'"]);
}
