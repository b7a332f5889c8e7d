//! Keeping a run's input as it comes, but for what is secret.

use std::collections::BTreeMap;
use std::ops::Range;

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers};

use super::Replay;

/// What is recorded for each character of a secret. A box that takes only digits takes this too.
const STAND_IN: char = '0';

pub(crate) struct Recorder {
    replay: Replay,
    /// The events of the tick that has begun, until all its GUIs have had them.
    pending: Vec<Pending>,
    /// How many of those a GUI has come to. Nothing is known of the rest, which have not run, so a recording that is taken
    /// now leaves them out.
    offered: usize,
    /// The keys that went down in a masked box. They may come up after the focus has moved on.
    secret_keys: Vec<Key>,
}

struct Pending {
    event: Event,
    is_secret: bool,
}

impl Recorder {
    /// `replay` has the conditions that the run starts in.
    pub(crate) fn new(replay: Replay) -> Self {
        Self { replay, pending: Vec::new(), offered: 0, secret_keys: Vec::new() }
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.replay.ticks
    }

    /// Notes that the run has lasted for `ticks`, some of which it may have slept through.
    pub(crate) fn set_ticks(&mut self, ticks: u64) {
        self.replay.ticks = ticks;
    }

    /// Takes the events of `tick` before the game sees them, so that one which makes it hang or panic is kept.
    pub(crate) fn begin_tick(&mut self, tick: u64, events: &[Event]) {
        self.replay.ticks = tick + 1;
        self.pending.extend(events.iter().map(|event| Pending { event: event.clone(), is_secret: false }));
        self.offered = 0;
    }

    /// Notes that a GUI has come to the events at these `places` in the tick, and whether they go to a masked box.
    pub(crate) fn note_offer(&mut self, places: Range<usize>, is_secret: bool) {
        self.offered = places.end;
        for pending in &mut self.pending[places] {
            pending.is_secret |= is_secret;
        }
    }

    /// Notes that all the GUIs have had this tick's events.
    pub(crate) fn end_offers(&mut self) {
        for Pending { event, is_secret } in self.pending.drain(..) {
            if let Some(event) = censor(event, is_secret, &mut self.secret_keys) {
                self.replay.events.push((self.replay.ticks - 1, event));
            }
        }
    }

    /// Notes that the scenes have saved, before `tick`.
    pub(crate) fn note_autosave(&mut self, tick: u64) {
        self.replay.events.push((tick, Event::Autosave));
    }

    pub(crate) fn has_saves_of(&self, game: &str) -> bool {
        self.replay.saves.contains_key(game)
    }

    pub(crate) fn note_saves(&mut self, game: &str, files: BTreeMap<String, Vec<u8>>) {
        self.replay.saves.insert(game.to_owned(), files);
    }

    pub(crate) fn replay(&self) -> Replay {
        let mut replay = self.replay.clone();
        let mut secret_keys = self.secret_keys.clone();
        for Pending { event, is_secret } in self.pending.iter().take(self.offered) {
            if let Some(event) = censor(event.clone(), *is_secret, &mut secret_keys) {
                replay.events.push((replay.ticks - 1, event));
            }
        }
        replay
    }
}

/// What to record for `event`, if anything.
fn censor(event: Event, is_secret: bool, secret_keys: &mut Vec<Key>) -> Option<Event> {
    match event {
        Event::Key(key) if is_secret_key(key, is_secret, secret_keys) => match key.key {
            // It would tell which letters are capitals.
            Key::Shift => None,
            _ => Some(Event::key(STAND_IN, key.state)),
        },
        Event::Text(_) if is_secret => Some(Event::Text(STAND_IN)),
        Event::Paste(text) if is_secret => Some(Event::Paste(text.chars().map(|_| STAND_IN).collect())),
        event => Some(event),
    }
}

fn is_secret_key(event: KeyEvent, is_in_secret: bool, secret_keys: &mut Vec<Key>) -> bool {
    let was_secret = secret_keys.contains(&event.key);
    // Ctrl+A selects, and types nothing. Some systems report AltGr as Ctrl and Alt.
    let is_command = event.modifiers.intersects(Modifiers::CONTROL | Modifiers::SUPER)
        && !event.modifiers.contains(Modifiers::ALT);
    let types_secret =
        is_in_secret && matches!(event.key, Key::Char(_) | Key::Space | Key::Shift) && !is_command;
    match event.state {
        KeyState::Press => {
            secret_keys.retain(|key| *key != event.key);
            if types_secret {
                secret_keys.push(event.key);
            }
            types_secret
        }
        KeyState::Repeat => was_secret || types_secret,
        KeyState::Release => {
            secret_keys.retain(|key| *key != event.key);
            was_secret
        }
    }
}
