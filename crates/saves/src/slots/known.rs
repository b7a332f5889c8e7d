//! What one running game knows of a slot.

use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SlotKey {
    pub(super) game: String,
    pub(super) slot: String,
}

/// What a slot held, as far as is needed to tell that it has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Contents {
    /// The game has not looked, so whatever is there may be replaced.
    #[default]
    Unread,
    Empty,
    File {
        hash: u64,
    },
}

impl Contents {
    pub(super) fn of(file: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        file.hash(&mut hasher);
        Self::File { hash: hasher.finish() }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct KnownSlot {
    /// What the game last read there, or wrote.
    pub(super) contents: Contents,
    /// The game could not use those contents, and has told the player that it will be set aside.
    pub(super) is_unusable: bool,
    /// The file that takes this game's saves while the slot has another copy's.
    pub(super) conflict_file: Option<String>,
}

impl KnownSlot {
    /// Whether `file`, which the slot holds now, is a save that this game has not seen, though it has looked.
    pub(super) fn is_foreign(&self, file: &[u8]) -> bool {
        self.contents != Contents::Unread && self.contents != Contents::of(file)
    }
}
