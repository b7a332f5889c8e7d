//! Keeping a run's input as it comes, but for what is secret.

use std::collections::BTreeMap;

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers};

use super::Replay;

/// What is recorded for each character of a secret. A box that takes only digits takes this too.
const STAND_IN: char = '0';

pub(crate) struct Recorder {
    replay: Replay,
    /// The events of the tick that has begun, until it is known which of them are secret.
    pending: Vec<Event>,
    /// Whether that tick began with the focus in a masked box.
    began_in_secret: bool,
    /// The keys that went down in a masked box. They may come up after the focus has moved on.
    secret_keys: Vec<Key>,
}

impl Recorder {
    /// `replay` has the conditions that the run starts in.
    pub(crate) fn new(replay: Replay) -> Self {
        Self { replay, pending: Vec::new(), began_in_secret: false, secret_keys: Vec::new() }
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.replay.ticks
    }

    /// Notes that the run has lasted for `ticks`, some of which it may have slept through.
    pub(crate) fn set_ticks(&mut self, ticks: u64) {
        self.replay.ticks = ticks;
    }

    /// Takes the events of `tick` before the game sees them, so that one which makes it hang or panic is kept.
    pub(crate) fn begin_tick(&mut self, tick: u64, events: &[Event], is_in_secret: bool) {
        self.replay.ticks = tick + 1;
        events.clone_into(&mut self.pending);
        self.began_in_secret = is_in_secret;
    }

    /// Is told the places among this tick's events of those that went to a masked box.
    pub(crate) fn note_secrets(&mut self, places: &[usize]) {
        let tick = self.replay.ticks - 1;
        for (place, event) in self.pending.drain(..).enumerate() {
            let kept = censor(event, places.contains(&place), &mut self.secret_keys);
            self.replay.events.extend(kept.map(|event| (tick, event)));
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
        for event in &self.pending {
            let kept = censor(event.clone(), self.began_in_secret, &mut secret_keys);
            replay.events.extend(kept.map(|event| (replay.ticks - 1, event)));
        }
        replay
    }
}

/// What to record for `event`, if anything.
fn censor(event: Event, is_secret: bool, secret_keys: &mut Vec<Key>) -> Option<Event> {
    match event {
        // It would tell which letters are capitals.
        Event::Key(KeyEvent { key: Key::Shift, .. }) if is_secret => None,
        Event::Key(key) if is_secret_key(key, is_secret, secret_keys) => {
            Some(Event::key(STAND_IN, key.state))
        }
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
    let types_secret = is_in_secret && matches!(event.key, Key::Char(_) | Key::Space) && !is_command;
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
