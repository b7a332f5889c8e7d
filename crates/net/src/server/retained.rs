//! The states that are kept for players who join later.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::connection::StateKey;

/// The last frame of each state that one sender has sent to all.
#[derive(Default)]
pub(super) struct RetainedStates {
    frames: BTreeMap<StateKey, Arc<[u8]>>,
    total_bytes: usize,
}

impl RetainedStates {
    pub(super) fn insert(&mut self, key: StateKey, frame: Arc<[u8]>) {
        self.total_bytes += frame.len();
        if let Some(replaced) = self.frames.insert(key, frame) {
            self.total_bytes -= replaced.len();
        }
    }

    pub(super) fn remove(&mut self, key: StateKey) {
        if let Some(removed) = self.frames.remove(&key) {
            self.total_bytes -= removed.len();
        }
    }

    pub(super) fn total_bytes(&self) -> usize {
        self.total_bytes
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&StateKey, &Arc<[u8]>)> {
        self.frames.iter()
    }
}
