//! Converting termina's key and mouse events to the engine's.

use runegrid_core::{Key, KeyState, Modifiers, MouseAction, MouseButton, MouseEvent, Point};
use termina::event::{self as raw, KeyCode, KeyEventKind, ModifierKeyCode, MouseEventKind};

/// The engine's name for a key, if it has one.
pub(super) fn key(code: KeyCode) -> Option<Key> {
    let key = match code {
        KeyCode::Char(character) if character.is_control() => return None,
        KeyCode::Char(character) => character.into(),
        KeyCode::Function(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Escape => Key::Escape,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Modifier(ModifierKeyCode::LeftShift | ModifierKeyCode::RightShift) => Key::Shift,
        KeyCode::Modifier(ModifierKeyCode::LeftControl | ModifierKeyCode::RightControl) => Key::Control,
        KeyCode::Modifier(ModifierKeyCode::LeftAlt | ModifierKeyCode::RightAlt) => Key::Alt,
        KeyCode::Modifier(ModifierKeyCode::LeftSuper | ModifierKeyCode::RightSuper) => Key::Super,
        _ => return None,
    };
    Some(key)
}

pub(super) fn key_state(kind: KeyEventKind) -> KeyState {
    match kind {
        KeyEventKind::Press => KeyState::Press,
        KeyEventKind::Repeat => KeyState::Repeat,
        KeyEventKind::Release => KeyState::Release,
    }
}

pub(super) fn modifiers(held: raw::Modifiers) -> Modifiers {
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::SHIFT, held.contains(raw::Modifiers::SHIFT));
    modifiers.set(Modifiers::ALT, held.contains(raw::Modifiers::ALT));
    modifiers.set(Modifiers::CONTROL, held.contains(raw::Modifiers::CONTROL));
    modifiers.set(Modifiers::SUPER, held.contains(raw::Modifiers::SUPER));
    modifiers
}

pub(super) fn mouse_event(event: raw::MouseEvent) -> MouseEvent {
    let action = match event.kind {
        MouseEventKind::Down(button) => MouseAction::Press(mouse_button(button)),
        MouseEventKind::Up(button) => MouseAction::Release(mouse_button(button)),
        MouseEventKind::Drag(_) | MouseEventKind::Moved => MouseAction::Move,
        MouseEventKind::ScrollUp => MouseAction::Scroll(Point::new(0, -1)),
        MouseEventKind::ScrollDown => MouseAction::Scroll(Point::new(0, 1)),
        MouseEventKind::ScrollLeft => MouseAction::Scroll(Point::new(-1, 0)),
        MouseEventKind::ScrollRight => MouseAction::Scroll(Point::new(1, 0)),
    };
    let position = Point::new(event.column.into(), event.row.into());
    MouseEvent { action, position, pixel: None, modifiers: modifiers(event.modifiers) }
}

fn mouse_button(button: raw::MouseButton) -> MouseButton {
    match button {
        raw::MouseButton::Left => MouseButton::Left,
        raw::MouseButton::Middle => MouseButton::Middle,
        raw::MouseButton::Right => MouseButton::Right,
    }
}
