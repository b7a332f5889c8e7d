//! Reading winit's key events.

use runegrid_core::{Key, KeyEvent, KeyState, Modifiers};
use winit::event::{self as raw, ElementState};
use winit::keyboard::{self, KeyLocation, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::input::{KeyReport, Side};

pub(super) fn modifiers(state: ModifiersState) -> Modifiers {
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::SHIFT, state.shift_key());
    modifiers.set(Modifiers::ALT, state.alt_key());
    modifiers.set(Modifiers::CONTROL, state.control_key());
    modifiers.set(Modifiers::SUPER, state.super_key());
    modifiers
}

/// The report of `event`. winit has the W3C's names for keys only as the names of its variants.
pub(super) fn report(event: &raw::KeyEvent, modifiers: Modifiers) -> KeyReport {
    let code = match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(number) => format!("{number:?}"),
    };
    let value = match &event.logical_key {
        // X11 has no meaning for Alt after Shift, or for a letter that does not go with the dead key before it.
        keyboard::Key::Unidentified(_) => value(&event.key_without_modifiers()),
        key => value(key),
    };
    let side = match event.location {
        KeyLocation::Left => Some(Side::Left),
        KeyLocation::Right => Some(Side::Right),
        KeyLocation::Standard | KeyLocation::Numpad => None,
    };
    let state = match event.state {
        ElementState::Pressed if event.repeat => KeyState::Repeat,
        ElementState::Pressed => KeyState::Press,
        ElementState::Released => KeyState::Release,
    };
    let text = event.text.as_deref().unwrap_or("").to_owned();
    KeyReport { code, value, side, text, modifiers, state }
        .without_symbol_modifiers(cfg!(target_os = "macos"))
}

fn value(key: &keyboard::Key) -> String {
    match key {
        keyboard::Key::Character(text) => text.to_string(),
        keyboard::Key::Named(NamedKey::Space) => " ".to_owned(),
        keyboard::Key::Named(name) => format!("{name:?}"),
        keyboard::Key::Dead(_) => "Dead".to_owned(),
        keyboard::Key::Unidentified(_) => "Unidentified".to_owned(),
    }
}

/// Whether `event` is a press of Ctrl+V, Cmd+V or Shift+Insert.
pub(super) fn is_paste_shortcut(event: KeyEvent) -> bool {
    match event.key {
        _ if event.state == KeyState::Release => false,
        Key::Char('v') => event.modifiers.intersects(Modifiers::CONTROL | Modifiers::SUPER),
        Key::Insert => event.modifiers == Modifiers::SHIFT,
        _ => false,
    }
}
