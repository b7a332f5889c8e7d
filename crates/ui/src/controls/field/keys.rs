//! A field's editing keys: caret movement, deletion, the clipboard and undo.

use std::ops::Range;

use runegrid_core::{Key, KeyEvent, Modifiers};
use unicode_segmentation::UnicodeSegmentation;

use super::history::Edit;
use super::{Field, Rules};
use crate::Control;

/// How far a key moves or deletes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Grapheme,
    Word,
}

impl Unit {
    fn of(event: KeyEvent) -> Self {
        if event.modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT) {
            Self::Word
        } else {
            Self::Grapheme
        }
    }
}

/// What a key does, other than move the caret.
#[derive(Clone, Copy)]
enum Command {
    Copy,
    Cut,
    SelectAll,
    Undo,
    Redo,
    DeleteBackwards(Unit),
    DeleteForwards(Unit),
    DeleteToLineStart,
    DeleteToLineEnd,
    NewLine,
    /// The key is a part of typing, but types nothing yet, as a dead key does.
    Ignore,
}

impl Command {
    fn of(event: KeyEvent, rules: &Rules) -> Option<Self> {
        let unit = Unit::of(event);
        let has_shift = event.modifiers.contains(Modifiers::SHIFT);
        let has_control = event.modifiers.intersects(Modifiers::CONTROL | Modifiers::SUPER);
        let command = match event.key {
            Key::Backspace => Self::DeleteBackwards(unit),
            Key::Delete => Self::DeleteForwards(unit),
            key if has_control => match key {
                Key::Char('c') | Key::Insert => Self::Copy,
                Key::Char('x') => Self::Cut,
                Key::Char('a') => Self::SelectAll,
                Key::Char('z') if !has_shift => Self::Undo,
                Key::Char('z' | 'y') => Self::Redo,
                Key::Char('w') => Self::DeleteBackwards(unit),
                Key::Char('u') => Self::DeleteToLineStart,
                Key::Char('k') => Self::DeleteToLineEnd,
                _ => return None,
            },
            Key::Enter if rules.is_multiline => Self::NewLine,
            Key::Char(_) | Key::Space | Key::Shift if !event.modifiers.contains(Modifiers::ALT) => {
                Self::Ignore
            }
            _ => return None,
        };
        Some(command)
    }
}

impl Field {
    /// Handles and takes this pass's key, if it is an editing key. Returns the edit to apply, if there is one.
    pub(super) fn handle_key(&mut self, control: &mut Control, rules: &Rules) -> Option<Edit> {
        let event = control.key_event()?;

        let destination = if let Some(rows) = self.rows_for_key(event.key, rules) {
            Some(self.move_vertically(rows))
        } else {
            self.goal_column = None;
            self.horizontal_destination(event)
        };
        if let Some(caret) = destination {
            control.take_key();
            self.caret = caret;
            if !event.modifiers.contains(Modifiers::SHIFT) {
                self.anchor = caret;
            }
            return None;
        }

        let command = Command::of(event, rules)?;
        control.take_key();
        self.run(command, control, rules)
    }

    /// How many rows `key` moves the caret, with down positive, or `None` if it is not a vertical movement.
    fn rows_for_key(&self, key: Key, rules: &Rules) -> Option<i64> {
        if !rules.is_multiline {
            return None;
        }
        match key {
            Key::Up => Some(-1),
            Key::Down => Some(1),
            Key::PageUp => Some(-self.view.page_rows()),
            Key::PageDown => Some(self.view.page_rows()),
            _ => None,
        }
    }

    /// The byte `rows` below the caret, in the goal column. The first such move in a series sets that column.
    fn move_vertically(&mut self, rows: i64) -> usize {
        let position = self.view.position_of(&self.text, self.caret);
        let column = *self.goal_column.get_or_insert(position.column);
        self.view.byte_in_row(&self.text, column, position.row + rows)
    }

    /// Where `event` puts the caret, if it is a key that moves it along the text.
    fn horizontal_destination(&self, event: KeyEvent) -> Option<usize> {
        let unit = Unit::of(event);
        let selection = self.selection();
        let ends_selection = !selection.is_empty() && !event.modifiers.contains(Modifiers::SHIFT);
        match event.key {
            Key::Left if ends_selection => Some(selection.start),
            Key::Right if ends_selection => Some(selection.end),
            Key::Left => Some(self.previous(unit)),
            Key::Right => Some(self.next(unit)),
            Key::Home if unit == Unit::Word => Some(0),
            Key::End if unit == Unit::Word => Some(self.text.len()),
            Key::Home => Some(self.caret_line().start),
            Key::End => Some(self.caret_line().end),
            _ => None,
        }
    }

    fn run(&mut self, command: Command, control: &mut Control, rules: &Rules) -> Option<Edit> {
        let selection = self.selection();
        let can_copy = !selection.is_empty() && !self.is_masked();
        match command {
            Command::Copy if can_copy => {
                control.copy(&self.text[selection]);
                None
            }
            Command::Cut if can_copy => {
                control.copy(&self.text[selection.clone()]);
                self.delete(selection, rules)
            }
            Command::Copy | Command::Cut | Command::Ignore => None,
            Command::SelectAll => {
                self.select(0..self.text.len());
                None
            }
            Command::Undo => self.history.undo(),
            Command::Redo => self.history.redo(),
            Command::DeleteBackwards(_) | Command::DeleteForwards(_) if !selection.is_empty() => {
                self.delete(selection, rules)
            }
            Command::DeleteBackwards(unit) => self.delete(self.previous(unit)..self.caret, rules),
            Command::DeleteForwards(unit) => self.delete(self.caret..self.next(unit), rules),
            Command::DeleteToLineStart => self.delete(self.caret_line().start..self.caret, rules),
            Command::DeleteToLineEnd => self.delete(self.caret..self.caret_line().end, rules),
            Command::NewLine => self.make_edit(selection, "\n", rules),
        }
    }

    /// Does what Backspace does.
    pub(super) fn erase_backwards(&mut self, control: &mut Control, rules: &Rules) -> Option<Edit> {
        self.run(Command::DeleteBackwards(Unit::Grapheme), control, rules)
    }

    fn delete(&mut self, span: Range<usize>, rules: &Rules) -> Option<Edit> {
        self.make_edit(span, "", rules)
    }

    fn caret_line(&self) -> Range<usize> {
        self.view.line_at(&self.text, self.caret)
    }

    /// The start of the grapheme or word before the caret.
    fn previous(&self, unit: Unit) -> usize {
        if unit == Unit::Grapheme {
            return self.previous_grapheme();
        }
        match self.text[..self.caret].unicode_word_indices().next_back() {
            Some((start, _)) if !self.is_masked() => start,
            _ => 0,
        }
    }

    /// The end of the grapheme or word after the caret.
    fn next(&self, unit: Unit) -> usize {
        if unit == Unit::Grapheme {
            return self.next_grapheme();
        }
        match self.text[self.caret..].unicode_word_indices().next() {
            Some((start, word)) if !self.is_masked() => self.caret + start + word.len(),
            _ => self.text.len(),
        }
    }
}
