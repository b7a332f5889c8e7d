//! Editable text in a part of a control: what a text box and a number box share.

mod history;
mod view;

use std::ops::Range;

use runegrid_core::{Glyph, Key, KeyEvent, Modifiers, Rect};
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use crate::Control;
use history::{Edit, History};
use view::View;

pub(super) type Filter<'a> = dyn Fn(&str) -> bool + 'a;

#[derive(Clone, Copy, Default)]
pub(super) struct Rules<'a> {
    pub(super) multiline: bool,
    pub(super) mask: Option<Glyph>,
    pub(super) limit: Option<usize>,
    pub(super) accepts: Option<&'a Filter<'a>>,
    pub(super) selects_on_focus: bool,
}

#[derive(Debug, Default)]
pub(super) struct Field {
    /// The text as it was last seen, to tell when the game has changed it.
    text: String,
    /// The two ends of the selection, in bytes.
    anchor: usize,
    caret: usize,
    /// The column that Up and Down keep to.
    column: Option<i32>,
    is_dragged: bool,
    had_focus: bool,
    history: History,
    view: View,
}

impl Field {
    fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    /// Lets the player edit `text` in `area`, and says whether that changed it.
    pub(super) fn edit(
        &mut self,
        control: &mut Control,
        area: Rect,
        text: &mut String,
        rules: &Rules,
    ) -> bool {
        let is_replaced = self.text != *text;
        if is_replaced {
            // A game that tidies each key as it is typed must not throw the caret to the end.
            let kept = text
                .grapheme_indices(true)
                .map(|(start, _)| start)
                .take_while(|_| self.caret < self.text.len())
                .find(|&start| start >= self.caret);
            let caret = kept.unwrap_or(text.len());
            *self = Self {
                text: text.clone(),
                anchor: caret,
                caret,
                had_focus: self.had_focus,
                ..Self::default()
            };
        }
        let is_focused = control.state().focused;
        if (!std::mem::replace(&mut self.had_focus, is_focused) || is_replaced)
            && is_focused
            && rules.selects_on_focus
        {
            (self.anchor, self.caret) = (0, text.len());
        }
        self.view.fit(control, area, &self.text, rules);

        let before = (self.anchor, self.caret);
        self.follow_mouse(control, area);
        let edit = match control.typed() {
            Some(typed) => self.replacement(self.selection(), &typed, rules),
            None => control.stroke().and_then(|stroke| self.press(control, stroke, rules)),
        };
        let is_changed = edit.is_some();
        if let Some(edit) = edit {
            self.apply(&edit);
            text.clone_from(&self.text);
            self.view.fit(control, area, &self.text, rules);
        }
        if is_changed
            || before != (self.anchor, self.caret)
            || (is_replaced && is_focused)
            || (is_focused && !rules.multiline)
        {
            self.view.reveal(&self.text, self.caret);
        } else if !rules.multiline {
            self.view.reveal(&self.text, 0);
        }
        is_changed
    }

    fn follow_mouse(&mut self, control: &Control, area: Rect) {
        if let Some(at) = control.pressed_at() {
            self.is_dragged = area.contains(at) && !self.view.is_on_bar(at) && !control.is_double_click();
        }
        let Some(at) = control.dragged_to().filter(|&at| {
            self.is_dragged || (control.is_double_click() && area.contains(at) && !self.view.is_on_bar(at))
        }) else {
            return;
        };
        (self.caret, self.column) = (self.view.byte_at(&self.text, at), None);
        if control.is_double_click() {
            let words = self.text.split_word_bound_indices().map(|(start, word)| start..start + word.len());
            let word =
                words.take_while(|word| word.start <= self.caret).last().filter(|_| self.view.mask.is_none());
            Range { start: self.anchor, end: self.caret } = word.unwrap_or(0..self.text.len());
        } else if control.pressed_at().is_some() && !control.mouse_modifiers().contains(Modifiers::SHIFT) {
            self.anchor = self.caret;
        }
    }

    fn press(
        &mut self,
        control: &mut Control,
        KeyEvent { key, modifiers, .. }: KeyEvent,
        rules: &Rules,
    ) -> Option<Edit> {
        let (extends, commands) = (
            modifiers.contains(Modifiers::SHIFT),
            modifiers.intersects(Modifiers::CONTROL | Modifiers::SUPER),
        );
        let (by_word, selection) =
            (modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT), self.selection());
        if let Some(caret) = self.motion(key, by_word, extends, rules.multiline) {
            control.take();
            (self.caret, self.anchor) = (caret, if extends { self.anchor } else { caret });
            return None;
        }
        let or_selection = |span: Range<usize>| if selection.is_empty() { span } else { selection.clone() };
        let mut copy = || {
            let may = !selection.is_empty() && rules.mask.is_none();
            may.then(|| control.copy(&self.text[selection.clone()])).is_some()
        };
        let edit = match (key, commands) {
            (Key::Char('c') | Key::Insert, true) => copy().then_some(None).flatten(),
            (Key::Char('x'), true) => {
                copy().then(|| self.replacement(selection.clone(), "", rules)).flatten()
            }
            (Key::Char('a'), true) => {
                (self.anchor, self.caret) = (0, self.text.len());
                None
            }
            (Key::Char('z'), true) if !extends => self.history.undo(),
            (Key::Char('z' | 'y'), true) => self.history.redo(),
            (Key::Backspace, _) | (Key::Char('w'), true) => {
                self.replacement(or_selection(self.before(by_word)..self.caret), "", rules)
            }
            (Key::Delete, _) => self.replacement(or_selection(self.caret..self.after(by_word)), "", rules),
            (Key::Char('u'), true) => {
                self.replacement(self.view.line(&self.text, self.caret).start..self.caret, "", rules)
            }
            (Key::Char('k'), true) => {
                self.replacement(self.caret..self.view.line(&self.text, self.caret).end, "", rules)
            }
            (Key::Enter, false) if rules.multiline => self.replacement(selection, "\n", rules),
            // A dead key, say, which types nothing yet.
            (Key::Char(_) | Key::Space | Key::Shift, false) if !by_word => None,
            _ => return None,
        };
        control.take();
        edit
    }

    /// Where `key` puts the caret, if it is one that moves it.
    fn motion(&mut self, key: Key, by_word: bool, extends: bool, multiline: bool) -> Option<usize> {
        let (selection, column) = (self.selection(), self.column.take());
        let rows = match key {
            Key::Left if !extends && !selection.is_empty() => return Some(selection.start),
            Key::Right if !extends && !selection.is_empty() => return Some(selection.end),
            Key::Left => return Some(self.before(by_word)),
            Key::Right => return Some(self.after(by_word)),
            Key::Home => return Some(if by_word { 0 } else { self.view.line(&self.text, self.caret).start }),
            Key::End => {
                return Some(if by_word {
                    self.text.len()
                } else {
                    self.view.line(&self.text, self.caret).end
                });
            }
            _ if !multiline => return None,
            Key::Up => -1,
            Key::Down => 1,
            Key::PageUp => -self.view.page(),
            Key::PageDown => self.view.page(),
            _ => return None,
        };
        let (own_column, row) = self.view.place_of(&self.text, self.caret);
        Some(self.view.byte_in_row(&self.text, *self.column.insert(column.unwrap_or(own_column)), row + rows))
    }

    /// A masked text is one word, or the caret would tell where its spaces are.
    fn before(&self, by_word: bool) -> usize {
        match by_word {
            true => self.text[..self.caret]
                .unicode_word_indices()
                .next_back()
                .filter(|_| self.view.mask.is_none())
                .map_or(0, |(start, _)| start),
            false => GraphemeCursor::new(self.caret, self.text.len(), true)
                .prev_boundary(&self.text, 0)
                .ok()
                .flatten()
                .unwrap_or(0),
        }
    }

    fn after(&self, by_word: bool) -> usize {
        let next = match by_word {
            true => self.text[self.caret..]
                .unicode_word_indices()
                .next()
                .filter(|_| self.view.mask.is_none())
                .map(|(start, word)| self.caret + start + word.len()),
            false => GraphemeCursor::new(self.caret, self.text.len(), true)
                .next_boundary(&self.text, 0)
                .ok()
                .flatten(),
        };
        next.unwrap_or(self.text.len())
    }

    /// The edit that puts as much of `typed` as the rules allow in place of `span`. It is noted in the history.
    fn replacement(&mut self, span: Range<usize>, typed: &str, rules: &Rules) -> Option<Edit> {
        let clean = |character: char| match character {
            '\n' if rules.multiline => Some('\n'),
            '\n' | '\t' => Some(' '),
            _ => Some(character).filter(|character| !character.is_control()),
        };
        // A line that is copied often brings its end along.
        let typed = if rules.multiline { typed } else { typed.trim_end_matches(['\r', '\n']) };
        let mut inserted: String =
            typed.replace("\r\n", "\n").replace('\r', "\n").chars().filter_map(clean).collect();
        let (head, tail) = (&self.text[..span.start], &self.text[span.end..]);
        if let Some(limit) = rules.limit {
            // Counted with what comes before, since a mark joins the grapheme that it follows.
            let joined = [head, &inserted].concat();
            let end = joined
                .grapheme_indices(true)
                .nth(limit.saturating_sub(tail.graphemes(true).count()))
                .map_or(joined.len(), |(start, _)| start);
            inserted.truncate(end.saturating_sub(head.len()));
        }
        if self.text[span.clone()] == inserted
            || rules.accepts.is_some_and(|accepts| !accepts(&[head, &inserted, tail].concat()))
        {
            if !inserted.is_empty() && self.text[span.clone()] == inserted {
                (self.anchor, self.caret) = (span.end, span.end);
            }
            return None;
        }
        let edit = Edit { start: span.start, removed: self.text[span].to_owned(), inserted };
        self.history.note(edit.clone());
        Some(edit)
    }

    fn apply(&mut self, edit: &Edit) {
        self.text.replace_range(edit.span(), &edit.inserted);
        (self.caret, self.column) = (edit.start + edit.inserted.len(), None);
        // What was typed may have joined what follows it.
        if GraphemeCursor::new(self.caret, self.text.len(), true).is_boundary(&self.text, 0) == Ok(false) {
            self.caret = self.after(false);
        }
        self.anchor = self.caret;
        self.view.rewrap(&self.text, edit);
    }

    /// Draws it, with `hint` if it is empty.
    pub(super) fn paint(&self, control: &mut Control, hint: &str, is_valid: bool) {
        self.view.paint(control, self, hint, is_valid);
    }
}
