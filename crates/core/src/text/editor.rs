//! Editing a line of text by grapheme.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::event::{Event, Key, KeyEvent, KeyState, Modifiers};
use crate::printable::newline_or_tab_to_space;

/// A line of text and a caret, which the usual editing keys change. It draws nothing.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::text::Editor;
///
/// let mut editor = Editor::default();
/// editor.insert("swords");
/// editor.handle(&Event::key(Key::Left, KeyState::Press));
/// editor.handle(&Event::key(Key::Backspace, KeyState::Press));
///
/// assert_eq!(editor.text(), "swors");
/// assert_eq!(editor.caret(), 4);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Editor {
    text: String,
    caret: usize,
}

/// How far a key moves or deletes.
#[derive(Clone, Copy)]
enum Unit {
    Grapheme,
    Word,
}

impl Editor {
    /// Returns the line that has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the index of the byte that the caret stands before.
    pub fn caret(&self) -> usize {
        self.caret
    }

    /// Replaces the line, and puts the caret at its end.
    pub fn set_text(&mut self, text: &str) {
        *self = Self::default();
        self.insert(text);
    }

    /// Types `text` at the caret. Newlines and tabs become spaces, and other control characters are left out.
    pub fn insert(&mut self, text: &str) {
        let characters = text.chars().map(newline_or_tab_to_space);
        let typed: String = characters.filter(|character| !character.is_control()).collect();
        self.text.insert_str(self.caret, &typed);
        self.caret += typed.len();
    }

    /// Acts on typed text, pasted text or an editing key, and returns whether `event` was one of those.
    ///
    /// The editing keys are Left, Right, Backspace, Delete, Home and End. With Ctrl or Alt, the first four work on whole
    /// words. Ctrl with A, E, K, U or W works as in a shell.
    pub fn handle(&mut self, event: &Event) -> bool {
        match event {
            Event::Text(character) => {
                let mut buffer = [0; 4];
                self.insert(character.encode_utf8(&mut buffer));
                true
            }
            Event::Paste(text) => {
                self.insert(text);
                true
            }
            Event::Key(event) if event.state != KeyState::Release => self.handle_key(*event),
            _ => false,
        }
    }

    fn handle_key(&mut self, event: KeyEvent) -> bool {
        let control = event.modifiers.contains(Modifiers::CONTROL);
        let alt = event.modifiers.contains(Modifiers::ALT);
        let unit = if control || alt { Unit::Word } else { Unit::Grapheme };
        let end = self.text.len();

        match event.key {
            Key::Left => self.caret = self.previous_boundary(unit),
            Key::Right => self.caret = self.next_boundary(unit),
            Key::Home => self.caret = 0,
            Key::End => self.caret = end,
            Key::Backspace => self.remove(self.previous_boundary(unit)..self.caret),
            Key::Delete => self.remove(self.caret..self.next_boundary(unit)),
            Key::Char('a') if control => self.caret = 0,
            Key::Char('e') if control => self.caret = end,
            Key::Char('k') if control => self.remove(self.caret..end),
            Key::Char('u') if control => self.remove(0..self.caret),
            Key::Char('w') if control => self.remove(self.previous_boundary(Unit::Word)..self.caret),
            _ => return false,
        }
        true
    }

    fn remove(&mut self, bytes: Range<usize>) {
        self.caret = bytes.start;
        self.text.drain(bytes);
    }

    /// Where the grapheme or word before the caret starts.
    fn previous_boundary(&self, unit: Unit) -> usize {
        let before = &self.text[..self.caret];
        let previous = match unit {
            Unit::Grapheme => before.grapheme_indices(true).next_back(),
            Unit::Word => before.unicode_word_indices().next_back(),
        };
        match previous {
            Some((start, _)) => start,
            None => 0,
        }
    }

    /// Where the grapheme or word after the caret ends.
    fn next_boundary(&self, unit: Unit) -> usize {
        let after = &self.text[self.caret..];
        let next = match unit {
            Unit::Grapheme => after.grapheme_indices(true).next(),
            Unit::Word => after.unicode_word_indices().next(),
        };
        match next {
            Some((start, piece)) => self.caret + start + piece.len(),
            None => self.text.len(),
        }
    }
}
