//! Recording a run's input as it comes, except for secrets.

use std::collections::BTreeMap;
use std::ops::Range;

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers};

use super::Replay;

/// What is recorded for each character of a secret. It is a digit, so that a box which accepts only digits accepts it too.
const STAND_IN: char = '0';

/// A replay that is being made.
pub(crate) struct Recorder {
    replay: Replay,
    /// The latest events, until every GUI has been offered them.
    pending: Vec<Pending>,
    /// How many of the pending events have been offered to a GUI. The rest have not been handled and may yet prove secret, so a
    /// recording that is taken now leaves them out.
    offered: usize,
    censor: Censor,
}

#[derive(Clone)]
struct Pending {
    event: Event,
    /// Whether the event went to a masked box.
    is_secret: bool,
}

impl Recorder {
    /// A recorder that adds to `replay`, which holds the conditions that the run starts in.
    pub(crate) fn new(replay: Replay) -> Self {
        Self { replay, pending: Vec::new(), offered: 0, censor: Censor::default() }
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.replay.ticks
    }

    /// Notes that the run has lasted for `ticks`, some of which it may have slept through.
    pub(crate) fn set_ticks(&mut self, ticks: u64) {
        self.replay.ticks = ticks;
    }

    pub(crate) fn begin_tick(&mut self, tick: u64) {
        self.replay.ticks = tick + 1;
    }

    /// Takes events before the game sees them, so that one which makes it hang or panic is kept.
    pub(crate) fn begin_offers(&mut self, events: impl Iterator<Item = Event>) {
        self.pending.extend(events.map(|event| Pending { event, is_secret: false }));
        self.offered = 0;
    }

    /// Notes that a GUI has been offered the events with these `indices`, and whether they go to a masked box.
    pub(crate) fn note_offer(&mut self, indices: Range<usize>, is_secret: bool) {
        self.offered = indices.end;
        // Keys that the game has fed itself are offered too, and are not pending.
        for pending in self.pending.get_mut(indices).unwrap_or_default() {
            pending.is_secret |= is_secret;
        }
    }

    /// Notes that all the GUIs have had the pending events.
    pub(crate) fn end_offers(&mut self) {
        for pending in self.pending.drain(..) {
            if let Some(event) = self.censor.filter(pending) {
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

    /// The run so far, even from the middle of a tick.
    pub(crate) fn replay(&self) -> Replay {
        let mut replay = self.replay.clone();
        let mut censor = self.censor.clone();
        for pending in self.pending.iter().take(self.offered) {
            if let Some(event) = censor.filter(pending.clone()) {
                replay.events.push((replay.ticks - 1, event));
            }
        }
        replay
    }
}

/// Keeps what is typed into a masked box out of a recording.
#[derive(Clone, Default)]
struct Censor {
    /// The keys that went down in a masked box. They may come up after the focus has moved on.
    secret_keys: Vec<Key>,
}

impl Censor {
    /// What to record for an event, if anything.
    fn filter(&mut self, Pending { event, is_secret }: Pending) -> Option<Event> {
        match event {
            Event::Key(key) => self.filter_key(key, is_secret && types_text(key)),
            Event::Text(_) if is_secret => Some(Event::Text(STAND_IN)),
            Event::Paste(text) if is_secret => Some(Event::Paste(text.chars().map(|_| STAND_IN).collect())),
            event => Some(event),
        }
    }

    fn filter_key(&mut self, event: KeyEvent, types_secret: bool) -> Option<Event> {
        let identity = event.physical.unwrap_or(event.key);
        let went_down_in_secret = self.secret_keys.contains(&identity);
        let is_secret = match event.state {
            KeyState::Press => types_secret,
            KeyState::Repeat => types_secret || went_down_in_secret,
            KeyState::Release => went_down_in_secret,
        };

        if event.state != KeyState::Repeat {
            self.secret_keys.retain(|key| *key != identity);
        }
        if event.state == KeyState::Press && is_secret {
            self.secret_keys.push(identity);
        }

        if !is_secret {
            Some(Event::Key(event))
        } else if !matches!(event.key, Key::Char(_) | Key::Space) {
            // Recording a modifier or a dead key would reveal which letters are capitals, or have accents.
            None
        } else {
            Some(Event::key(STAND_IN, event.state))
        }
    }
}

/// Whether a key has a part in what is typed, and so would give a secret away.
fn types_text(event: KeyEvent) -> bool {
    // Ctrl+A selects, and types nothing. Some systems report AltGr as Ctrl and Alt.
    let is_command = event.modifiers.intersects(Modifiers::CONTROL | Modifiers::SUPER)
        && !event.modifiers.contains(Modifiers::ALT);
    // A dead key has only its place. Systems report AltGr as one or two of the modifiers.
    let is_character = matches!(event.key, Key::Char(_) | Key::Place(_) | Key::Space);
    (is_character && !is_command) || !event.key.modifier().is_empty()
}
