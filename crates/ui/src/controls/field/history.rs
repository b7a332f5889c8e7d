//! Edits to a text, and taking them back.

use std::collections::VecDeque;
use std::ops::Range;

/// The oldest edits go when there are more than this many, or more bytes in them.
const MAX_EDITS: usize = 1000;
const MAX_BYTES: usize = 16 << 20;

/// `removed` gave way to `inserted`, at byte `start`.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub(super) start: usize,
    pub(super) removed: String,
    pub(super) inserted: String,
}

impl Edit {
    /// The bytes that it replaces.
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.removed.len()
    }

    pub(super) fn reversed(self) -> Self {
        Self { start: self.start, removed: self.inserted, inserted: self.removed }
    }
}

#[derive(Debug, Default)]
pub(super) struct History {
    done: VecDeque<Edit>,
    undone: Vec<Edit>,
    /// Whether the last edit was a typed character, which the next may join.
    is_typing: bool,
}

impl History {
    /// A word that is typed is one edit.
    pub(super) fn note(&mut self, edit: Edit) {
        let is_typed = edit.inserted.chars().take(2).count() == 1;
        let joins = std::mem::replace(&mut self.is_typing, is_typed)
            && is_typed
            && edit.removed.is_empty()
            && !edit.inserted.trim().is_empty();
        self.undone.clear();
        match self.done.back_mut() {
            Some(last) if joins && last.start + last.inserted.len() == edit.start => {
                last.inserted += &edit.inserted
            }
            _ => self.done.push_back(edit),
        }
        let bytes = |edits: &VecDeque<Edit>| {
            edits.iter().map(|edit| edit.removed.len() + edit.inserted.len()).sum::<usize>()
        };
        while self.done.len() > MAX_EDITS || (self.done.len() > 1 && bytes(&self.done) > MAX_BYTES) {
            self.done.pop_front();
        }
    }

    /// The edit that takes the last one back.
    pub(super) fn undo(&mut self) -> Option<Edit> {
        self.is_typing = false;
        self.undone.push_mut(self.done.pop_back()?).clone().reversed().into()
    }

    /// The edit that was last taken back.
    pub(super) fn redo(&mut self) -> Option<Edit> {
        self.done.push_back(self.undone.pop()?);
        self.done.back().cloned()
    }
}
