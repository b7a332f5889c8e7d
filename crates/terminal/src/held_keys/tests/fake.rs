//! A French keyboard with a few keys, and a short way to write reports.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::Duration;

use runegrid_core::{Event, Key, Waker};

use crate::decoder::{Decoder, Report};
use crate::held_keys::Relay;
use crate::held_keys::keyboard::{KeyCode, Keyboard, SystemKey};

/// Far longer than any wait takes, unless a test fails.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(20);

pub(super) const Z: KeyCode = 1;
pub(super) const SPACE: KeyCode = 2;
/// This key has `?` with Shift.
pub(super) const COMMA: KeyCode = 3;
pub(super) const LEFT: KeyCode = 4;
pub(super) const KEYPAD_4: KeyCode = 5;
pub(super) const ESCAPE: KeyCode = 6;

const LAYOUT: [SystemKey; 8] = [
    SystemKey { code: Z, key: Key::Char('z'), physical: Some(Key::Place('w')) },
    SystemKey { code: SPACE, key: Key::Space, physical: None },
    SystemKey { code: COMMA, key: Key::Char(','), physical: Some(Key::Place('m')) },
    SystemKey { code: COMMA, key: Key::Char('?'), physical: Some(Key::Place('m')) },
    SystemKey { code: LEFT, key: Key::Left, physical: None },
    SystemKey { code: KEYPAD_4, key: Key::Left, physical: Some(Key::Keypad('4')) },
    SystemKey { code: KEYPAD_4, key: Key::Char('4'), physical: Some(Key::Keypad('4')) },
    SystemKey { code: ESCAPE, key: Key::Escape, physical: None },
];

#[derive(Default)]
pub(crate) struct State {
    pub(super) down: Vec<KeyCode>,
    pub(super) window: u32,
    pub(super) is_gone: bool,
    /// Every code that has been asked about.
    pub(crate) asked: Vec<KeyCode>,
}

/// While a test holds the [`state`](Self::state), the keyboard hangs.
#[derive(Clone, Default)]
pub(crate) struct FakeKeyboard(Arc<Mutex<State>>);

impl FakeKeyboard {
    /// Starts a relay that asks this keyboard, and returns it with its wake-ups once it is ready.
    pub(crate) fn start_relay(&self) -> (Relay, mpsc::Receiver<()>) {
        let keyboard = self.clone();
        let (wake, wakes) = mpsc::channel();
        // The test may be over.
        let waker = Waker::new(move || _ = wake.send(()));
        let relay = Relay::start(move || Ok(Box::new(keyboard)), waker).unwrap();
        wakes.recv_timeout(TIMEOUT).unwrap();
        (relay, wakes)
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }
}

impl Keyboard for FakeKeyboard {
    fn focused_window(&mut self) -> io::Result<u32> {
        let state = self.state();
        if state.is_gone { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(state.window) }
    }

    fn keys_for(&mut self, key: Key) -> io::Result<Vec<SystemKey>> {
        Ok(LAYOUT.into_iter().filter(|other| other.key == key).collect())
    }

    fn which_are_down(&mut self, codes: &[KeyCode]) -> io::Result<Vec<KeyCode>> {
        let mut state = self.state();
        state.asked.extend(codes);
        Ok(codes.iter().copied().filter(|code| state.down.contains(code)).collect())
    }
}

/// The reports of one read that holds `text`.
pub(super) fn read(text: &str) -> Vec<Report> {
    let mut reports = Vec::new();
    let mut decoder = Decoder::default();
    decoder.feed(text.as_bytes(), |report| reports.push(report));
    decoder.flush(|report| reports.push(report));
    reports
}

pub(super) fn describe(reports: &[Report]) -> String {
    let mut words = Vec::new();
    for report in reports {
        words.push(match report {
            Report::Event(Event::Key(event)) => match event.physical {
                Some(physical) => format!("{:?} {} at {physical}", event.state, event.key),
                None => format!("{:?} {}", event.state, event.key),
            },
            Report::Event(Event::Text(character)) => format!("'{character}'"),
            Report::Event(event) => format!("{event:?}"),
            other => format!("{other:?}"),
        });
    }
    words.join(", ")
}
