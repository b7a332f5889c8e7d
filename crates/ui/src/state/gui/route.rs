//! Turning a tick's events into the inputs of passes.

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers, MouseEvent};

use super::Gui;
use crate::state::OfferedEvent;
use crate::state::host::GuiHost;
use crate::state::input::{Input, Keystroke};

/// The most synthetic key presses that one real key press can queue.
const MAX_QUEUED_KEYS: usize = 8;

impl Gui {
    /// Offers the GUI each event that is not yet taken, and marks those that it takes.
    pub fn route(&mut self, events: &mut [OfferedEvent], host: &mut dyn GuiHost) {
        let is_empty = self.ui.records.is_empty() && !self.ui.has_shortcuts;
        if events.is_empty() || is_empty {
            self.remember_mouse(events);
            return;
        }
        self.settle(host);

        let was_leaving = host.is_leaving();
        let mut start = 0;
        while start < events.len() {
            let OfferedEvent { event, is_taken: was_taken } = &events[start];
            let typed = events.get(start + 1).and_then(|next| text_typed_by(event, &next.event));
            let end = if typed.is_some() { start + 2 } else { start + 1 };
            host.note_offer(start..end, self.ui.host_requests.is_secret);

            let has_begun_to_leave = host.is_leaving() && !was_leaving;
            let is_taken = match event {
                Event::Key(_) | Event::Text(_) | Event::Paste(_) | Event::Mouse(_) if has_begun_to_leave => {
                    true
                }
                Event::Mouse(mouse) => self.route_mouse(*mouse, *was_taken, host),
                Event::Focus(false) => {
                    self.ui.cancel_drag();
                    self.ui.pointer.grab = None;
                    self.ui.pointer.event = None;
                    false
                }
                _ if *was_taken => false,
                _ => match self.keystroke_of(event, typed) {
                    Some(keystroke) => self.route_keystroke(keystroke, host),
                    None => false,
                },
            };
            for offered in &mut events[start..end] {
                offered.is_taken |= is_taken;
            }
            start = end;
        }
    }

    /// Notes where the mouse is, for the controls that may appear under it.
    fn remember_mouse(&mut self, events: &[OfferedEvent]) {
        for OfferedEvent { event, is_taken } in events {
            if let Event::Mouse(mouse) = event {
                self.ui.pointer.event = if *is_taken { None } else { Some(*mouse) };
            }
        }
    }

    /// Acts on the mouse, and returns whether the event is hidden from the game.
    fn route_mouse(&mut self, event: MouseEvent, is_covered: bool, host: &mut dyn GuiHost) -> bool {
        if self.drag_with_mouse(event, is_covered, host) {
            return true;
        }
        let outcome = self.ui.handle_mouse(event, is_covered, host);
        if let Some(input) = outcome.input {
            self.pass(Some(Input::Mouse(input)), host);
        }
        if outcome.is_taken {
            self.settle(host);
        }
        outcome.is_taken
    }

    /// Converts `event` to a keystroke, if it is a key press or text. `typed` is the text that came with it.
    fn keystroke_of(&self, event: &Event, typed: Option<String>) -> Option<Keystroke> {
        match event {
            Event::Key(key) if key.state != KeyState::Release => {
                let text = match typed {
                    Some(text) => text,
                    // A window sends the pasted text after the key. A terminal that forwards the key sends no text, so the
                    // game's own clipboard is used.
                    None if is_paste_key(*key) => self.ui.clipboard.to_string(),
                    None => String::new(),
                };
                Some(Keystroke { key: Some(*key), text })
            }
            Event::Text(character) => Some(Keystroke { key: None, text: character.to_string() }),
            Event::Paste(text) => Some(Keystroke { key: None, text: text.clone() }),
            _ => None,
        }
    }

    /// Handles a keystroke and any keys that it queues, and returns whether it is hidden from the game.
    fn route_keystroke(&mut self, keystroke: Keystroke, host: &mut dyn GuiHost) -> bool {
        let is_blocked = self.ui.layers.is_input_blocked();
        let is_used = self.handle_keystroke(keystroke, host);

        let queued_keys = std::mem::take(&mut self.ui.queued_keys);
        for key in queued_keys.into_iter().take(MAX_QUEUED_KEYS) {
            let event = KeyEvent::new(key, KeyState::Press);
            self.handle_keystroke(Keystroke { key: Some(event), text: String::new() }, host);
        }
        // Queued keys may not queue more, or they could go on for ever.
        self.ui.queued_keys.clear();

        is_used || is_blocked
    }

    /// Acts on one keystroke, and returns whether anything used it.
    fn handle_keystroke(&mut self, keystroke: Keystroke, host: &mut dyn GuiHost) -> bool {
        let is_used = self.offer(keystroke, host);
        if is_used {
            // The keyboard is in use, so the hover style of an idle mouse must not hide the focus style.
            if self.ui.pointer.grab.is_none() {
                self.ui.pointer.event = None;
            }
            self.settle(host);
        }
        is_used
    }

    /// Offers a keystroke to drag and drop, to the focused control, to the shortcuts, and then to focus navigation. Returns
    /// whether any of them took it.
    fn offer(&mut self, keystroke: Keystroke, host: &mut dyn GuiHost) -> bool {
        let key = keystroke.key;
        if let Some(key) = key {
            if self.drag_with_key(key, host) {
                return true;
            }
            self.ui.find_best_match(key);
        }
        if self.ui.focus.current.is_some() {
            let is_taken = self.pass(Some(Input::Keystroke(keystroke)), host);
            if is_taken {
                return true;
            }
        }

        let Some(key) = key else { return false };
        if self.ui.has_shortcuts {
            let is_taken = self.pass(Some(Input::Shortcut(key)), host);
            if is_taken {
                return true;
            }
        }
        self.ui.navigate(key)
    }
}

/// The text of `next`, if `event` is the key that typed or pasted it.
fn text_typed_by(event: &Event, next: &Event) -> Option<String> {
    let Event::Key(key) = *event else { return None };
    if key.state == KeyState::Release {
        return None;
    }
    let is_printable = matches!(key.key, Key::Char(_) | Key::Space);
    match next {
        Event::Text(character) if is_printable || is_paste_key(key) => Some(character.to_string()),
        Event::Paste(text) if is_paste_key(key) => Some(text.clone()),
        _ => None,
    }
}

fn is_paste_key(event: KeyEvent) -> bool {
    match event.key {
        Key::Char('v') => matches!(event.modifiers, Modifiers::CONTROL | Modifiers::SUPER),
        Key::Insert => event.modifiers == Modifiers::SHIFT,
        _ => false,
    }
}
