//! Telling whether a console's releases are real.
//!
//! Behind a terminal that sends only characters, such as an editor's, the console makes up a release straight after each
//! press. A game that believed those could never see a key held. A real key is still down at the end of the read that brings it.

use runegrid_core::{Key, KeyState};

/// So many reads in a row whose keys were up at once show that the releases are made up. A slow link can cause one or two.
const MAX_INSTANT_READS: u32 = 3;

/// Nobody holds more keys, but lost releases could otherwise pile up.
const MAX_KEYS_DOWN: usize = 32;

/// What a read has shown about the console's releases.
pub(in crate::decoder) enum Releases {
    Real,
    MadeUp,
    Unknown,
}

#[derive(Debug, Default)]
pub(in crate::decoder) struct Holds {
    down: Vec<Key>,
    /// The last key to go down, if it has not come up. Only that key repeats.
    latest: Option<Key>,
    /// Whether this read has had a press of a key that is not a modifier.
    has_press: bool,
    instant_reads: u32,
}

impl Holds {
    /// Notes the record of a key that is down, and returns whether it is a press or a repeat.
    pub(in crate::decoder) fn press(&mut self, key: Key) -> KeyState {
        if key.modifier().is_empty() {
            self.has_press = true;
            if !self.down.contains(&key) && self.down.len() < MAX_KEYS_DOWN {
                self.down.push(key);
            }
        }
        let earlier = self.latest.replace(key);
        if earlier == Some(key) { KeyState::Repeat } else { KeyState::Press }
    }

    pub(in crate::decoder) fn release(&mut self, key: Key) {
        self.down.retain(|other| *other != key);
        self.latest.take_if(|latest| *latest == key);
    }

    /// Forgets the keys that are down, whose releases will go to another window.
    pub(in crate::decoder) fn lose_focus(&mut self) {
        self.down.clear();
        self.latest = None;
    }

    pub(in crate::decoder) fn end_read(&mut self) -> Releases {
        let had_press = std::mem::take(&mut self.has_press);
        if !had_press {
            return Releases::Unknown;
        }
        if self.latest.is_some() || !self.down.is_empty() {
            self.instant_reads = 0;
            return Releases::Real;
        }
        self.instant_reads = self.instant_reads.saturating_add(1);
        if self.instant_reads >= MAX_INSTANT_READS { Releases::MadeUp } else { Releases::Unknown }
    }
}
