//! From winit's keys and mouse to the engine's.

use std::collections::HashMap;

use runegrid_core::{
    Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, MouseEvent, Point, Vec2, vec2,
};
use winit::event::{ElementState, Ime, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{self, NamedKey, PhysicalKey};

use crate::viewport::Viewport;

/// A touchpad scrolls by pixels, of which this many make a notch.
const NOTCH_PIXELS: f32 = 24.0;

#[derive(Default)]
pub(crate) struct Translator {
    pub(crate) events: Vec<Event>,
    modifiers: Modifiers,
    /// What each key that is down was when it was pressed, so that it comes up as the same whatever Shift does.
    down: HashMap<PhysicalKey, Key>,
    position: Vec2,
    wheel: Vec2,
    /// The finger that stands in for the mouse.
    finger: Option<u64>,
}

impl Translator {
    pub(crate) fn take(&mut self, event: WindowEvent, layout: &Viewport) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                let held = [
                    (state.shift_key(), Modifiers::SHIFT),
                    (state.alt_key(), Modifiers::ALT),
                    (state.control_key(), Modifiers::CONTROL),
                    (state.super_key(), Modifiers::SUPER),
                ];
                self.modifiers =
                    held.into_iter().filter(|(is_held, _)| *is_held).map(|(_, modifier)| modifier).collect();
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let state = match (event.state, event.repeat) {
                    (ElementState::Released, _) => KeyState::Release,
                    (_, true) => KeyState::Repeat,
                    (_, false) => KeyState::Press,
                };
                self.key(
                    event.physical_key,
                    key_of(&event.logical_key, event.physical_key),
                    event.text.as_deref().unwrap_or(""),
                    state,
                );
            }
            WindowEvent::Ime(Ime::Commit(text)) => self.events.extend(text.chars().map(Event::Text)),
            WindowEvent::Focused(focused) => {
                self.down.clear();
                self.events.push(Event::Focus(focused));
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.position = vec2(position.x as f32, position.y as f32);
                // Of a run of moves, only the last matters.
                self.events.pop_if(|last| {
                    matches!(last, Event::Mouse(MouseEvent { action: MouseAction::Move, .. }))
                });
                self.mouse(MouseAction::Move, layout);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    winit::event::MouseButton::Left => MouseButton::Left,
                    winit::event::MouseButton::Middle => MouseButton::Middle,
                    winit::event::MouseButton::Right => MouseButton::Right,
                    _ => return,
                };
                self.mouse(
                    if state.is_pressed() {
                        MouseAction::Press(button)
                    } else {
                        MouseAction::Release(button)
                    },
                    layout,
                );
            }
            WindowEvent::Touch(Touch { phase, location, id, .. })
                if self.finger.map_or(phase == TouchPhase::Started, |finger| finger == id) =>
            {
                self.position = vec2(location.x as f32, location.y as f32);
                self.finger = matches!(phase, TouchPhase::Started | TouchPhase::Moved).then_some(id);
                self.mouse(MouseAction::Move, layout);
                match phase {
                    TouchPhase::Started => self.mouse(MouseAction::Press(MouseButton::Left), layout),
                    TouchPhase::Moved => {}
                    TouchPhase::Ended | TouchPhase::Cancelled => {
                        self.mouse(MouseAction::Release(MouseButton::Left), layout)
                    }
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel -= match delta {
                    MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                    MouseScrollDelta::PixelDelta(pixels) => {
                        vec2(pixels.x as f32, pixels.y as f32) / NOTCH_PIXELS
                    }
                };
                let notches = self.wheel.trunc();
                self.wheel -= notches;
                if notches != Vec2::ZERO {
                    self.mouse(MouseAction::Scroll(Point::containing(notches)), layout);
                }
            }
            _ => {}
        }
    }

    fn mouse(&mut self, action: MouseAction, layout: &Viewport) {
        let (position, pixel) = layout.locate(self.position);
        self.events.push(Event::Mouse(MouseEvent {
            action,
            position,
            pixel: Some(pixel),
            modifiers: self.modifiers,
        }));
    }

    fn key(&mut self, place: PhysicalKey, key: Option<Key>, text: &str, state: KeyState) {
        let key = match state {
            KeyState::Release => self.down.remove(&place),
            _ => self.down.get(&place).copied().or(key).inspect(|&key| _ = self.down.insert(place, key)),
        };
        // Windows reports AltGr as Ctrl and Alt, and Option types on a Mac. Neither is then a shortcut. A browser may be on either.
        let is_option = cfg!(target_os = "macos")
            || (cfg!(target_family = "wasm") && !self.modifiers.contains(Modifiers::CONTROL));
        let level = if is_option { Modifiers::ALT } else { Modifiers::CONTROL | Modifiers::ALT };
        let is_symbol =
            text.chars().any(|character| !character.is_ascii_alphanumeric() && !character.is_control());
        let modifiers =
            if is_symbol && self.modifiers.contains(level) { self.modifiers - level } else { self.modifiers };
        self.events.extend(key.map(|key| Event::Key(KeyEvent { key, state, modifiers })));
        if state != KeyState::Release && (modifiers - Modifiers::SHIFT).is_empty() {
            self.events.extend(text.chars().filter(|character| !character.is_control()).map(Event::Text));
        }
    }
}

/// Whether `event` is the keys for pasting.
pub(crate) fn is_paste(event: &Event) -> bool {
    let Event::Key(KeyEvent { key, state: KeyState::Press | KeyState::Repeat, modifiers }) = *event else {
        return false;
    };
    match key {
        Key::Char('v') => modifiers.intersects(Modifiers::CONTROL | Modifiers::SUPER),
        _ => key == Key::Insert && modifiers == Modifiers::SHIFT,
    }
}

fn key_of(logical: &keyboard::Key, place: PhysicalKey) -> Option<Key> {
    let named = match logical {
        keyboard::Key::Named(named) => named,
        keyboard::Key::Character(text) => {
            let character = text.chars().next()?;
            // In another alphabet a letter goes by its place, so that WASD still works.
            let latin = || format!("{place:?}").strip_prefix("Code(Key")?.chars().next();
            return Some(
                if character > '\u{24f}' && character.is_alphabetic() {
                    latin().unwrap_or(character)
                } else {
                    character
                }
                .into(),
            );
        }
        _ => return None,
    };
    Some(match named {
        NamedKey::Space => Key::Space,
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab => Key::Tab,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Insert => Key::Insert,
        NamedKey::Delete => Key::Delete,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Shift => Key::Shift,
        NamedKey::Control => Key::Control,
        NamedKey::Alt => Key::Alt,
        NamedKey::Super => Key::Super,
        other => Key::Function(format!("{other:?}").strip_prefix('F')?.parse().ok()?),
    })
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    const PLACE: PhysicalKey = PhysicalKey::Code(KeyCode::KeyW);

    #[test]
    #[cfg(not(target_os = "macos"))]
    fn altgr_types_its_symbol_with_no_modifiers_and_a_shortcut_types_nothing() {
        let mut translator =
            Translator { modifiers: Modifiers::CONTROL | Modifiers::ALT, ..Translator::default() };
        translator.key(PLACE, Some('\\'.into()), "\\", KeyState::Press);
        assert_eq!(translator.events, [Event::key('\\', KeyState::Press), Event::Text('\\')]);
        translator.key(PhysicalKey::Code(KeyCode::KeyS), Some('s'.into()), "s", KeyState::Press);
        assert_eq!(translator.events.len(), 3);
    }

    #[test]
    fn a_key_comes_up_as_it_went_down_and_letters_of_other_alphabets_go_by_place() {
        let mut translator = Translator::default();
        translator.key(PLACE, Some('+'.into()), "", KeyState::Press);
        translator.key(PLACE, Some('='.into()), "", KeyState::Release);
        assert_eq!(
            translator.events,
            [KeyState::Press, KeyState::Release].map(|state| Event::key('+', state))
        );
        assert_eq!(
            ["ц", "é"].map(|text| key_of(&keyboard::Key::Character(text.into()), PLACE)),
            ['w', 'é'].map(|key| Some(key.into()))
        );
    }
}
