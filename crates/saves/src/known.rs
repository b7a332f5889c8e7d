//! What one running game knows of a slot.

use std::hash::{DefaultHasher, Hash, Hasher};

/// What a slot held, as far as is needed to tell that it has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Contents {
    /// The game has not looked, so whatever is there may be replaced.
    #[default]
    Unread,
    Empty,
    File {
        hash: u64,
    },
}

impl Contents {
    pub(crate) fn of(file: Option<&[u8]>) -> Self {
        let Some(file) = file else { return Self::Empty };
        let mut hasher = DefaultHasher::new();
        file.hash(&mut hasher);
        Self::File { hash: hasher.finish() }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct KnownSlot {
    /// What the game last read there, or wrote.
    pub(crate) contents: Contents,
    /// The game could not use that, and has told the player that it will be set aside.
    pub(crate) is_unusable: bool,
    /// The file that takes this game's saves while the slot has another copy's.
    pub(crate) conflict_file: Option<String>,
}

impl KnownSlot {
    /// Whether `file`, which the slot holds now, is a save that this game has not seen, though it has looked.
    pub(crate) fn is_foreign(&self, file: &[u8]) -> bool {
        self.contents != Contents::Unread && self.contents != Contents::of(Some(file))
    }
}
