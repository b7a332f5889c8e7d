//! How a control gets keys and text.

use std::rc::Rc;

use runegrid_core::{Chord, Key, KeyEvent, KeyState, Point};

use super::Control;
use crate::state::input::Input;

/// The keyboard. A control is offered keys while it has the focus. A container is offered the keys that its children did
/// not take, after [`inside`](Self::inside).
impl Control<'_> {
    /// The key that has just gone down or repeated, if nothing has taken it. This does not [take](Self::take_key) it.
    pub fn key_event(&self) -> Option<KeyEvent> {
        match &self.ui.input {
            Some(Input::Keystroke(keystroke)) if self.has_focus_within => keystroke.key,
            _ => None,
        }
    }

    /// Whether the player is working the GUI with a gamepad, whose only keys are the arrows, Enter, Escape and Tab.
    pub fn uses_pad(&self) -> bool {
        self.ui.uses_pad
    }

    /// Consumes this pass's key, so that neither another control nor the game receives it.
    #[doc(alias = "consume")]
    pub fn take_key(&mut self) {
        if let Some(Input::Keystroke(_)) = self.ui.input {
            self.ui.input = None;
        }
    }

    /// Whether a key or a [`Chord`] has just gone down or repeated. If so, it is taken.
    ///
    /// Shift may be held as well, unless the control or a [shortcut](crate::Ui::shortcut) asks for the key with Shift.
    pub fn key(&mut self, chord: impl Into<Chord>) -> bool {
        if !self.has_focus_within {
            return false;
        }
        let chord = chord.into();
        self.ui.want(chord);
        let is_pressed = self.key_event().is_some_and(|event| self.ui.is_best_match(chord, event));
        if is_pressed {
            self.take_key();
        }
        is_pressed
    }

    /// Looks up the key or chord that has just gone down or repeated in `keys`. If it is there, takes the key and returns its
    /// value.
    pub fn keys<T>(&mut self, keys: impl IntoIterator<Item = (impl Into<Chord>, T)>) -> Option<T> {
        for (chord, value) in keys {
            if self.key(chord) {
                return Some(value);
            }
        }
        None
    }

    /// Taps a key or a [`Chord`] as if the player had. In the next tick, the GUIs and then the game are offered it.
    pub fn press_key(&mut self, chord: impl Into<Chord>) {
        self.ui.pressed_keys.push(chord.into());
    }

    /// Takes what has just been typed or pasted into the control, together with the key press that produced it.
    pub fn typed(&mut self) -> Option<String> {
        let Some(Input::Keystroke(keystroke)) = &mut self.ui.input else { return None };
        if !self.state.focused || keystroke.text.is_empty() {
            return None;
        }
        let text = std::mem::take(&mut keystroke.text);
        self.take_key();
        Some(text)
    }

    /// Whether the control has been clicked, or pressed with Enter or Space. A key that is held counts once.
    ///
    /// The response then reports that it was [clicked](crate::Response::clicked).
    pub fn activated(&mut self) -> bool {
        if self.state.focused {
            let is_first_press = self.key_event().is_some_and(|event| event.state == KeyState::Press);
            // A repeat is taken too, so that it does not reach the game.
            let is_pressed = self.key(Key::Enter) || self.key(Key::Space);
            if is_pressed && is_first_press {
                self.response.clicked = true;
            }
        }
        self.response.clicked
    }
}

/// Reports to the host. A text input makes them in every pass in which it has the focus.
impl Control<'_> {
    /// Reports that the player is typing at `at`. An input method then opens there, and Ctrl-Z goes to the control instead
    /// of the terminal.
    pub fn report_caret(&mut self, at: Point) {
        let site_corner = self.ui.layer().site.area.corner();
        self.ui.host_requests.caret = Some(site_corner + self.area_on_site().corner() + at);
    }

    /// Reports that some text is selected, so that Ctrl-C goes to the control instead of the terminal.
    pub fn report_selection(&mut self) {
        self.ui.host_requests.has_selection = true;
    }

    /// Reports that the player is typing a secret, which a replay must not record, nor an input method show or learn.
    pub fn report_secret(&mut self) {
        self.ui.host_requests.is_secret = true;
    }

    /// Puts `text` on the clipboard.
    pub fn copy(&mut self, text: &str) {
        self.ui.clipboard = text.into();
        self.ui.host_requests.copied = Some(Rc::clone(&self.ui.clipboard));
    }
}
