//! Editable text in a part of a control: what a text box and a number box share.

mod history;
mod keys;
mod pad_keyboard;
mod paint;
mod view;
mod wrap;

use std::ops::Range;

use runegrid_core::{Glyph, Key, Modifiers, Point, Rect};
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::quoted;
use crate::Control;
use history::{Edit, History};
pub(super) use pad_keyboard::KeySet;
use pad_keyboard::PadKey;
pub(super) use paint::Validity;
use view::View;

/// Decides whether to allow an edit, given the text that would result.
pub(super) type Filter<'a> = dyn Fn(&str) -> bool + 'a;

#[derive(Clone, Copy, Default)]
pub(super) struct Rules<'a> {
    pub(super) is_multiline: bool,
    pub(super) mask: Option<Glyph>,
    pub(super) max_graphemes: Option<usize>,
    pub(super) accepts: Option<&'a Filter<'a>>,
    /// Whether all the text is selected when the field gets the focus, so that typing replaces it.
    pub(super) selects_on_focus: bool,
    /// The keys that a player with a gamepad is given.
    pub(super) pad_keys: KeySet,
}

/// What the player has done in a field in one pass.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub(super) is_edited: bool,
    /// Whether Done was pressed on a gamepad's keyboard, which stands for Enter.
    pub(super) is_done: bool,
}

/// Whether the player is at work in a field: it has the focus, or its keyboard is open.
pub(super) fn is_active(control: &Control) -> bool {
    control.state().focused || control.has_popup()
}

/// Opens the field's keyboard, if this pass's key is a gamepad's Enter. Call it before anything else takes Enter.
pub(super) fn offer_pad_keyboard(control: &mut Control) {
    if control.uses_pad() && control.key(Key::Enter) {
        control.open_popup();
    }
}

#[derive(Debug, Default)]
pub(super) struct Field {
    /// The text as it was last seen, to tell when the game has changed it.
    text: String,
    /// The byte at the fixed end of the selection.
    anchor: usize,
    /// The byte at the moving end of the selection.
    caret: usize,
    /// The column that Up and Down keep to.
    goal_column: Option<i32>,
    /// Whether the mouse's last press began a selection.
    is_selecting: bool,
    had_focus: bool,
    /// Why the last edit was refused or cut short, until the player has been told.
    refusal: Option<String>,
    history: History,
    view: View,
}

impl Field {
    /// Lets the player edit `text` in `area`.
    pub(super) fn edit(
        &mut self,
        control: &mut Control,
        area: Rect,
        text: &mut String,
        rules: &Rules,
    ) -> Outcome {
        let is_changed_by_game = self.text != *text;
        if is_changed_by_game {
            self.start_over(text);
        }
        let is_focused = is_active(control);
        if rules.selects_on_focus && is_focused && (!self.had_focus || is_changed_by_game) {
            self.select(0..text.len());
        }
        self.had_focus = is_focused;
        self.view.fit(control, area, &self.text, rules);

        let old_selection = (self.anchor, self.caret);
        self.follow_mouse(control, area);
        let pad_key = pad_keyboard::show(control, rules.pad_keys);
        let edit = match (pad_key, control.typed()) {
            (Some(PadKey::Type(character)), _) => {
                self.make_edit(self.selection(), &character.to_string(), rules)
            }
            (Some(PadKey::Erase), _) => self.erase_backwards(control, rules),
            (_, Some(typed)) => self.make_edit(self.selection(), &typed, rules),
            (_, None) => self.handle_key(control, rules),
        };
        if let Some(reason) = self.refusal.take() {
            control.show_note(&reason);
        }
        if let Some(edit) = &edit {
            self.apply(edit);
            text.clone_from(&self.text);
            self.view.fit(control, area, &self.text, rules);
        }

        let has_moved = edit.is_some() || old_selection != (self.anchor, self.caret);
        if rules.is_multiline {
            // Until the caret moves, the view stays where the player has scrolled it.
            if has_moved || (is_changed_by_game && is_focused) {
                self.view.reveal(&self.text, self.caret);
            }
        } else if has_moved || is_focused {
            self.view.reveal(&self.text, self.caret);
        } else {
            self.view.reveal(&self.text, 0);
        }
        Outcome { is_edited: edit.is_some(), is_done: pad_key == Some(PadKey::Done) }
    }

    /// Replaces the field's text with one that the game has set, and clears the history.
    fn start_over(&mut self, text: &str) {
        // The caret keeps its position, so that a game which rewrites the text after each key does not send it to the end.
        let mut caret = text.len();
        if self.caret < self.text.len() {
            let mut boundaries = text.grapheme_indices(true).map(|(start, _)| start);
            caret = boundaries.find(|&start| start >= self.caret).unwrap_or(text.len());
        }
        *self = Self {
            text: text.to_owned(),
            anchor: caret,
            caret,
            had_focus: self.had_focus,
            ..Self::default()
        };
    }

    fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    fn select(&mut self, bytes: Range<usize>) {
        self.anchor = bytes.start;
        self.caret = bytes.end;
    }

    /// Whether the text is masked. It then counts as one word, or the caret would reveal where its spaces are.
    fn is_masked(&self) -> bool {
        self.view.mask.is_some()
    }

    fn follow_mouse(&mut self, control: &Control, area: Rect) {
        let Some(at) = control.pressed_at() else {
            if self.is_selecting
                && let Some(at) = control.dragged_to()
            {
                self.move_caret_to_cell(at);
            }
            return;
        };

        self.is_selecting = false;
        if !area.contains(at) || self.view.is_on_bar(at) {
            return;
        }
        self.move_caret_to_cell(at);
        if control.is_double_click() {
            self.select(self.word_at_caret());
            return;
        }
        self.is_selecting = true;
        if !control.mouse_modifiers().contains(Modifiers::SHIFT) {
            self.anchor = self.caret;
        }
    }

    fn move_caret_to_cell(&mut self, at: Point) {
        self.caret = self.view.byte_at(&self.text, at);
        self.goal_column = None;
    }

    fn word_at_caret(&self) -> Range<usize> {
        let words = self.text.split_word_bound_indices();
        match words.take_while(|&(start, _)| start <= self.caret).last() {
            Some((start, word)) if !self.is_masked() => start..start + word.len(),
            _ => 0..self.text.len(),
        }
    }

    /// Makes the edit that replaces `span` with as much of `typed` as the rules allow, or returns `None` if that changes
    /// nothing. The edit is recorded in the history, but not yet applied.
    fn make_edit(&mut self, span: Range<usize>, typed: &str, rules: &Rules) -> Option<Edit> {
        let before = &self.text[..span.start];
        let removed = &self.text[span.clone()];
        let after = &self.text[span.end..];

        let mut inserted = sanitized(typed, rules);
        if let Some(max_graphemes) = rules.max_graphemes {
            // The insertion is counted together with what comes before, since a combining mark joins the grapheme that it
            // follows.
            let room = max_graphemes.saturating_sub(after.graphemes(true).count());
            let joined = [before, &inserted].concat();
            if let Some((first_too_many, _)) = joined.grapheme_indices(true).nth(room) {
                inserted.truncate(first_too_many.saturating_sub(before.len()));
                self.refusal = Some(format!("The longest is {max_graphemes} characters"));
            }
        }

        if inserted == removed {
            // The text stays as it is, but typing over a selection still ends the selection.
            if !inserted.is_empty() {
                self.select(span.end..span.end);
            }
            return None;
        }
        if rules.accepts.is_some_and(|accepts| !accepts(&[before, &inserted, after].concat())) {
            self.refusal = Some(if inserted.is_empty() {
                "That cannot be deleted".to_owned()
            } else if self.is_masked() {
                "That cannot be typed here".to_owned()
            } else {
                format!("{} cannot be typed here", quoted(&inserted))
            });
            return None;
        }
        let edit = Edit { start: span.start, removed: removed.to_owned(), inserted };
        self.history.record(edit.clone());
        Some(edit)
    }

    fn apply(&mut self, edit: &Edit) {
        self.text.replace_range(edit.removed_span(), &edit.inserted);
        self.caret = edit.inserted_end();
        self.goal_column = None;
        // The typed text may have merged with the next character into one grapheme, and the caret must not be inside it.
        if self.grapheme_cursor().is_boundary(&self.text, 0) == Ok(false) {
            self.caret = self.next_grapheme();
        }
        self.anchor = self.caret;
        self.view.follow_edit(&self.text, edit);
    }

    /// A cursor at the caret. It is given the whole text, so it never fails for want of more.
    fn grapheme_cursor(&self) -> GraphemeCursor {
        GraphemeCursor::new(self.caret, self.text.len(), true)
    }

    /// The start of the grapheme before the caret.
    fn previous_grapheme(&self) -> usize {
        match self.grapheme_cursor().prev_boundary(&self.text, 0) {
            Ok(Some(boundary)) => boundary,
            _ => 0,
        }
    }

    /// The end of the grapheme after the caret.
    fn next_grapheme(&self) -> usize {
        match self.grapheme_cursor().next_boundary(&self.text, 0) {
            Ok(Some(boundary)) => boundary,
            _ => self.text.len(),
        }
    }
}

/// `typed` without control characters, but for the newlines that the rules allow.
fn sanitized(typed: &str, rules: &Rules) -> String {
    // A copied line often includes its line ending.
    let typed = if rules.is_multiline { typed } else { typed.trim_end_matches(['\r', '\n']) };
    let mut clean = String::new();
    for character in typed.replace("\r\n", "\n").chars() {
        match character {
            '\n' | '\r' if rules.is_multiline => clean.push('\n'),
            '\n' | '\r' | '\t' => clean.push(' '),
            _ if character.is_control() => {}
            _ => clean.push(character),
        }
    }
    clean
}
