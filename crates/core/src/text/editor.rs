//! Editing a line of text by grapheme.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::event::{Event, Key, KeyEvent, KeyState, Modifiers};

/// A line of text and a caret, with the usual editing keys. It draws nothing.
///
/// ```
/// # use runegrid_core::{*, text::Editor};
/// let mut editor = Editor::default();
/// editor.insert("cafe\u{301}s");
/// editor.handle(&Event::key(Key::Left, KeyState::Press));
/// editor.handle(&Event::key(Key::Backspace, KeyState::Press));
/// assert_eq!((editor.text(), editor.caret()), ("cafs", 3));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Editor {
    text: String,
    caret: usize,
}

impl Editor {
    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The byte of the text that the caret stands before.
    pub fn caret(&self) -> usize {
        self.caret
    }

    /// Replaces the text, and puts the caret at its end.
    pub fn set_text(&mut self, text: &str) {
        *self = Self::default();
        self.insert(text);
    }

    /// Types `text` at the caret. Newlines and tabs become spaces, and other control characters are left out.
    pub fn insert(&mut self, text: &str) {
        let spaced =
            text.chars().map(|character| if matches!(character, '\n' | '\t') { ' ' } else { character });
        let typed: String = spaced.filter(|character| !character.is_control()).collect();
        self.text.insert_str(self.caret, &typed);
        self.caret += typed.len();
    }

    /// Acts on typed or pasted text or an editing key, and says whether `event` was one.
    ///
    /// The keys are Left, Right, Backspace and Delete, which go by words with Ctrl or Alt; Home and End; and a
    /// shell's Ctrl with A, E, K, U and W.
    pub fn handle(&mut self, event: &Event) -> bool {
        match event {
            Event::Text(character) => self.insert(character.encode_utf8(&mut [0; 4])),
            Event::Paste(text) => self.insert(text),
            Event::Key(event) if event.state != KeyState::Release => return self.press(*event),
            _ => return false,
        }
        true
    }

    fn press(&mut self, KeyEvent { key, modifiers, .. }: KeyEvent) -> bool {
        let by_word = modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT);
        match (key, modifiers.contains(Modifiers::CONTROL)) {
            (Key::Left, _) => self.caret = self.before(by_word),
            (Key::Right, _) => self.caret = self.after(by_word),
            (Key::Home, _) | (Key::Char('a'), true) => self.caret = 0,
            (Key::End, _) | (Key::Char('e'), true) => self.caret = self.text.len(),
            (Key::Backspace, _) | (Key::Char('w'), true) => self.remove(self.before(by_word)..self.caret),
            (Key::Delete, _) => self.remove(self.caret..self.after(by_word)),
            (Key::Char('u'), true) => self.remove(0..self.caret),
            (Key::Char('k'), true) => self.remove(self.caret..self.text.len()),
            _ => return false,
        }
        true
    }

    fn remove(&mut self, bytes: Range<usize>) {
        self.caret = bytes.start;
        self.text.drain(bytes);
    }

    fn before(&self, by_word: bool) -> usize {
        let head = &self.text[..self.caret];
        let last = if by_word {
            head.unicode_word_indices().next_back()
        } else {
            head.grapheme_indices(true).next_back()
        };
        last.map_or(0, |(start, _)| start)
    }

    fn after(&self, by_word: bool) -> usize {
        let rest = &self.text[self.caret..];
        let next =
            if by_word { rest.unicode_word_indices().next() } else { rest.grapheme_indices(true).next() };
        self.caret + next.map_or(rest.len(), |(start, piece)| start + piece.len())
    }
}
