//! Edits to a text, with undo and redo.

use std::collections::VecDeque;
use std::ops::Range;

/// The most edits that are kept. The oldest are dropped first.
const MAX_EDITS: usize = 1000;
/// The most bytes that the kept edits hold in total. The latest edit is kept whatever its size.
const MAX_BYTES: usize = 16 << 20;

/// An edit that replaces `removed` with `inserted`, at byte `start`.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub(super) start: usize,
    pub(super) removed: String,
    pub(super) inserted: String,
}

impl Edit {
    /// The bytes that the edit replaces.
    pub(super) fn removed_span(&self) -> Range<usize> {
        self.start..self.start + self.removed.len()
    }

    /// The byte just after the inserted text.
    pub(super) fn inserted_end(&self) -> usize {
        self.start + self.inserted.len()
    }

    /// The edit that undoes this one.
    fn inverse(&self) -> Self {
        Self { start: self.start, removed: self.inserted.clone(), inserted: self.removed.clone() }
    }

    fn inserts_one_character(&self) -> bool {
        let mut characters = self.inserted.chars();
        characters.next().is_some() && characters.next().is_none()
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
    /// Adds `edit`. The characters of a word that is typed become one edit.
    pub(super) fn record(&mut self, edit: Edit) {
        let is_typed = edit.inserts_one_character();
        let is_space = edit.inserted.trim().is_empty();
        let continues_word = self.is_typing && is_typed && !is_space && edit.removed.is_empty();
        self.is_typing = is_typed;
        self.undone.clear();

        match self.done.back_mut() {
            Some(last) if continues_word && last.inserted_end() == edit.start => {
                last.inserted += &edit.inserted;
            }
            _ => self.done.push_back(edit),
        }
        while self.done.len() > MAX_EDITS || (self.done.len() > 1 && self.bytes() > MAX_BYTES) {
            self.done.pop_front();
        }
    }

    fn bytes(&self) -> usize {
        self.done.iter().map(|edit| edit.removed.len() + edit.inserted.len()).sum()
    }

    /// Steps back in the history, and returns the edit to apply to undo the last one.
    pub(super) fn undo(&mut self) -> Option<Edit> {
        self.is_typing = false;
        let edit = self.done.pop_back()?;
        let inverse = edit.inverse();
        self.undone.push(edit);
        Some(inverse)
    }

    /// Steps forward in the history, and returns the last undone edit to apply again.
    pub(super) fn redo(&mut self) -> Option<Edit> {
        let edit = self.undone.pop()?;
        self.done.push_back(edit.clone());
        Some(edit)
    }
}
