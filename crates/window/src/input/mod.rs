//! Converting winit's events to the engine's.

mod keys;

use std::collections::HashMap;

use runegrid_core::{
    Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, MouseEvent, Point, Vec2, vec2,
};
use winit::dpi::PhysicalPosition;
use winit::event::{self as raw, ElementState, Ime, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::viewport::Viewport;

/// A touchpad scrolls by pixels, of which this many make a notch.
const NOTCH_PIXELS: f32 = 24.0;

#[derive(Default)]
pub(crate) struct Translator {
    /// The events for the game's next step.
    pub(crate) events: Vec<Event>,
    modifiers: Modifiers,
    /// What each held key was pressed as, so that it is released as the same key even if Shift has changed.
    keys_down: HashMap<PhysicalKey, Key>,
    /// Where the mouse is, in pixels of the window.
    pointer: Vec2,
    /// What has been scrolled and does not yet make a whole notch.
    partial_notches: Vec2,
    /// The id of the finger that stands in for the mouse.
    finger: Option<u64>,
}

impl Translator {
    /// Adds to `events` what a game should see of `event`.
    pub(crate) fn translate(&mut self, event: WindowEvent, viewport: &Viewport) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = keys::modifiers(modifiers.state()),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let key = keys::key(&event.logical_key, event.physical_key);
                let text = event.text.as_deref().unwrap_or("");
                self.on_key(event.physical_key, key, text, key_state(&event));
            }
            WindowEvent::Ime(Ime::Commit(text)) => self.events.extend(text.chars().map(Event::Text)),
            WindowEvent::Focused(is_focused) => {
                self.keys_down.clear();
                self.events.push(Event::Focus(is_focused));
            }
            WindowEvent::CursorMoved { position, .. } => self.on_mouse_move(position, viewport),
            WindowEvent::MouseInput { state, button, .. } => self.on_mouse_button(button, state, viewport),
            WindowEvent::MouseWheel { delta, .. } => self.on_wheel(delta, viewport),
            WindowEvent::Touch(touch) => self.on_touch(touch, viewport),
            _ => {}
        }
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.events.push(Event::Paste(text.replace("\r\n", "\n")));
    }

    /// Adds a key's event, and then the `text` that it types.
    fn on_key(&mut self, physical: PhysicalKey, key: Option<Key>, text: &str, state: KeyState) {
        let modifiers = self.modifiers_for(text);
        if let Some(key) = self.track_key(physical, key, state) {
            self.events.push(Event::Key(KeyEvent { key, state, modifiers, physical: None }));
        }

        let is_shortcut = !(modifiers - Modifiers::SHIFT).is_empty();
        if state != KeyState::Release && !is_shortcut {
            let characters = text.chars().filter(|character| !character.is_control());
            self.events.extend(characters.map(Event::Text));
        }
    }

    /// Notes that the key at `physical` is in `state`, and returns the key that it was pressed as. For a new press,
    /// that is `key`.
    fn track_key(&mut self, physical: PhysicalKey, key: Option<Key>, state: KeyState) -> Option<Key> {
        if state == KeyState::Release {
            return self.keys_down.remove(&physical);
        }
        if let Some(key) = key {
            self.keys_down.entry(physical).or_insert(key);
        }
        self.keys_down.get(&physical).copied()
    }

    /// The modifiers that are held, less those that only serve to type `text`.
    ///
    /// Windows reports `AltGr` as Ctrl and Alt, and on a Mac the Option key types symbols. Neither counts as a shortcut
    /// when it types a symbol. A browser may be running on either system.
    fn modifiers_for(&self, text: &str) -> Modifiers {
        let may_be_mac_browser = cfg!(target_family = "wasm") && !self.modifiers.contains(Modifiers::CONTROL);
        let symbol_modifiers = if cfg!(target_os = "macos") || may_be_mac_browser {
            Modifiers::ALT
        } else {
            Modifiers::CONTROL | Modifiers::ALT
        };

        let is_symbol =
            text.chars().any(|character| !character.is_ascii_alphanumeric() && !character.is_control());
        if is_symbol && self.modifiers.contains(symbol_modifiers) {
            self.modifiers - symbol_modifiers
        } else {
            self.modifiers
        }
    }

    fn on_mouse_move(&mut self, position: PhysicalPosition<f64>, viewport: &Viewport) {
        self.pointer = to_vec2(position);
        // Of a run of moves, only the last matters.
        if let Some(Event::Mouse(MouseEvent { action: MouseAction::Move, .. })) = self.events.last() {
            self.events.pop();
        }
        self.push_mouse(MouseAction::Move, viewport);
    }

    fn on_mouse_button(&mut self, button: raw::MouseButton, state: ElementState, viewport: &Viewport) {
        let button = match button {
            raw::MouseButton::Left => MouseButton::Left,
            raw::MouseButton::Middle => MouseButton::Middle,
            raw::MouseButton::Right => MouseButton::Right,
            _ => return,
        };
        let action = match state {
            ElementState::Pressed => MouseAction::Press(button),
            ElementState::Released => MouseAction::Release(button),
        };
        self.push_mouse(action, viewport);
    }

    fn on_wheel(&mut self, delta: MouseScrollDelta, viewport: &Viewport) {
        // winit counts up and left as positive, and the engine down and right.
        self.partial_notches -= match delta {
            MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
            MouseScrollDelta::PixelDelta(pixels) => to_vec2(pixels) / NOTCH_PIXELS,
        };
        let notches = self.partial_notches.trunc();
        self.partial_notches -= notches;
        if notches != Vec2::ZERO {
            self.push_mouse(MouseAction::Scroll(Point::containing(notches)), viewport);
        }
    }

    /// The first finger is the mouse, with its left button down. Others are ignored until it lifts.
    fn on_touch(&mut self, touch: Touch, viewport: &Viewport) {
        let is_first_finger = match self.finger {
            Some(id) => touch.id == id,
            None => touch.phase == TouchPhase::Started,
        };
        if !is_first_finger {
            return;
        }

        self.pointer = to_vec2(touch.location);
        self.push_mouse(MouseAction::Move, viewport);
        match touch.phase {
            TouchPhase::Started => {
                self.finger = Some(touch.id);
                self.push_mouse(MouseAction::Press(MouseButton::Left), viewport);
            }
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.finger = None;
                self.push_mouse(MouseAction::Release(MouseButton::Left), viewport);
            }
        }
    }

    fn push_mouse(&mut self, action: MouseAction, viewport: &Viewport) {
        self.events.push(Event::Mouse(MouseEvent {
            action,
            position: viewport.cell_at(self.pointer),
            pixel: Some(viewport.font_pixel_at(self.pointer)),
            modifiers: self.modifiers,
        }));
    }
}

fn key_state(event: &raw::KeyEvent) -> KeyState {
    match event.state {
        ElementState::Pressed if event.repeat => KeyState::Repeat,
        ElementState::Pressed => KeyState::Press,
        ElementState::Released => KeyState::Release,
    }
}

fn to_vec2(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}

/// Whether `event` is Ctrl+V, Cmd+V or Shift+Insert.
pub(crate) fn is_paste_shortcut(event: &Event) -> bool {
    let Event::Key(KeyEvent { key, state: KeyState::Press | KeyState::Repeat, modifiers, .. }) = *event
    else {
        return false;
    };
    match key {
        Key::Char('v') => modifiers.intersects(Modifiers::CONTROL | Modifiers::SUPER),
        Key::Insert => modifiers == Modifiers::SHIFT,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    const ANY_KEY: PhysicalKey = PhysicalKey::Code(KeyCode::KeyW);
    const CTRL_ALT: Modifiers = Modifiers::CONTROL.union(Modifiers::ALT);

    /// The events of pressing a key that types `character`, while `modifiers` are held.
    fn press(character: char, modifiers: Modifiers) -> Vec<Event> {
        let mut translator = Translator { modifiers, ..Translator::default() };
        translator.on_key(ANY_KEY, Some(character.into()), &character.to_string(), KeyState::Press);
        translator.events
    }

    #[test]
    #[cfg(not(target_os = "macos"))]
    fn altgr_types_its_symbol_with_no_modifiers() {
        assert_eq!(press('\\', CTRL_ALT), [Event::key('\\', KeyState::Press), Event::Text('\\')]);
    }

    #[test]
    fn a_shortcut_types_nothing() {
        let shortcut =
            KeyEvent { key: 's'.into(), state: KeyState::Press, modifiers: CTRL_ALT, physical: None };
        assert_eq!(press('s', CTRL_ALT), [Event::Key(shortcut)]);
    }

    #[test]
    fn a_key_is_released_as_what_it_was_pressed_as() {
        let mut translator = Translator::default();
        translator.on_key(ANY_KEY, Some('+'.into()), "", KeyState::Press);
        translator.on_key(ANY_KEY, Some('='.into()), "", KeyState::Release);
        assert_eq!(translator.events, [Event::key('+', KeyState::Press), Event::key('+', KeyState::Release)]);
    }
}
