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
    /// The game has not read the slot, so whatever is there may be replaced.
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
    /// The game could not use those contents, and has told the player that they will be set aside.
    pub(super) is_unusable: bool,
    /// The file to which this game's saves go while the slot holds another copy's save.
    pub(super) conflict_file: Option<String>,
}

impl KnownSlot {
    /// Whether another copy of the game has written `file`, which the slot holds now, since this game last read or wrote the
    /// slot.
    pub(super) fn is_foreign(&self, file: &[u8]) -> bool {
        self.contents != Contents::Unread && self.contents != Contents::of(file)
    }
}
