//! Telling whether a console's releases are real.
//!
//! Behind a terminal that sends only characters, such as an editor's, the console makes up a release straight after each
//! press. A game that believed those could never see a key held. A real key is still down at the end of the read that brings it.

use runegrid_core::{Key, KeyEvent, KeyState};

/// So many reads in a row whose keys were up at once show that the releases are made up. A slow link can cause one or two.
const MAX_INSTANT_READS: u32 = 3;

#[derive(Debug, Default)]
pub(in crate::decoder) struct Holds {
    /// The last key to go down, if it has not come up. Only that key repeats.
    latest: Option<Key>,
    /// Whether this read has had a press of a key that is not a modifier.
    has_press: bool,
    instant_reads: u32,
}

impl Holds {
    /// Notes a key's record, and returns whether it is a press, a repeat or a release.
    pub(in crate::decoder) fn note(&mut self, event: KeyEvent) -> KeyState {
        let key = event.physical.unwrap_or(event.key);
        let is_latest = self.latest == Some(key);
        if event.state == KeyState::Release {
            if is_latest {
                self.latest = None;
            }
            return KeyState::Release;
        }
        self.latest = Some(key);
        if key.modifier().is_empty() {
            self.has_press = true;
        }
        if is_latest { KeyState::Repeat } else { KeyState::Press }
    }

    /// Forgets the key that is down, whose release will go to another window.
    pub(in crate::decoder) fn lose_focus(&mut self) {
        self.latest = None;
    }

    /// Ends a read, and returns whether the releases are real, if the read has shown that.
    pub(in crate::decoder) fn end_read(&mut self) -> Option<bool> {
        let had_press = std::mem::take(&mut self.has_press);
        if !had_press {
            return None;
        }
        if self.latest.is_some() {
            self.instant_reads = 0;
            return Some(true);
        }
        self.instant_reads = self.instant_reads.saturating_add(1);
        (self.instant_reads >= MAX_INSTANT_READS).then_some(false)
    }
}
