//! The shortcuts that stay a browser's: those for its tabs, windows, history, address bar, zoom and developer tools.
//!
//! Shortcuts that act on a page's text, such as Ctrl+S, Ctrl+F and Ctrl+P, are of no use on a canvas, and so are the game's.

use runegrid_core::{Key, KeyEvent, Modifiers};

/// Whether the browser keeps this key, so that the game must not see it.
pub(crate) fn is_kept_by_browser(event: KeyEvent, is_mac: bool) -> bool {
    let chord_modifiers = event.modifiers - Modifiers::SHIFT;
    match event.key {
        Key::Function(5 | 6 | 11) => true,
        // With Ctrl, F12 is left for the inspector.
        Key::Function(12) => chord_modifiers.is_empty(),
        _ if chord_modifiers.contains(Modifiers::SUPER) => is_kept_with_command(event),
        _ if chord_modifiers == Modifiers::CONTROL => is_kept_with_control(event),
        // On a Mac, Option types symbols and moves by words.
        _ if chord_modifiers == Modifiers::ALT && !is_mac => is_kept_with_alt(event),
        _ => false,
    }
}

fn is_kept_with_control(event: KeyEvent) -> bool {
    match event.key {
        Key::Tab
        | Key::PageUp
        | Key::PageDown
        | Key::Function(4)
        | Key::Char('l' | 'n' | 'q' | 'r' | 't' | 'w' | '+' | '-' | '=' | '_' | '0') => true,
        Key::Char('c' | 'i' | 'j' | 'k' | 'p') | Key::Delete => event.modifiers.contains(Modifiers::SHIFT),
        _ => is_on_digit(event),
    }
}

fn is_kept_with_alt(event: KeyEvent) -> bool {
    match event.key {
        Key::Left | Key::Right | Key::Home | Key::Tab | Key::Function(4) | Key::Char('d') => true,
        _ => is_on_digit(event),
    }
}

/// A Mac has a use for nearly every character with Cmd, so the game gets only those of editing and saving.
fn is_kept_with_command(event: KeyEvent) -> bool {
    match event.key {
        _ if event.key.modifier() != Modifiers::empty() => false,
        _ if event.modifiers.contains(Modifiers::ALT) => true,
        Key::Char('a' | 'c' | 's' | 'v' | 'x' | 'y' | 'z') => false,
        Key::Char(_) | Key::Place(_) | Key::Tab => true,
        _ => false,
    }
}

/// Whether the key is one of those that choose a tab. They go by their place, since the digits need Shift in France.
fn is_on_digit(event: KeyEvent) -> bool {
    matches!(event.physical, Some(Key::Place('0'..='9')))
}

#[cfg(test)]
mod tests {
    use runegrid_core::{Chord, KeyState};

    use super::*;
    use crate::input::keys::KeyReport;

    /// Those of `chords` that a browser keeps.
    fn kept<'a>(chords: &[&'a str], is_mac: bool) -> Vec<&'a str> {
        let is_kept = |name: &&str| {
            let chord: Chord = name.parse().unwrap();
            is_kept_by_browser(KeyEvent::new(chord, KeyState::Press), is_mac)
        };
        chords.iter().copied().filter(is_kept).collect()
    }

    fn is_kept_with_ctrl(code: &str, value: &str) -> bool {
        let report = KeyReport::press(code, value, Modifiers::CONTROL);
        is_kept_by_browser(report.event().unwrap(), false)
    }

    #[test]
    fn the_browser_keeps_its_own_shortcuts() {
        let chords = ["F5", "F12", "Ctrl+L", "Ctrl+Shift+Tab", "Ctrl+-", "Ctrl+Shift+I", "Alt+Right"];
        assert_eq!(kept(&chords, false), chords);
    }

    #[test]
    fn the_game_gets_the_chords_of_editing_and_saving() {
        let chords =
            ["Ctrl+S", "Ctrl+A", "Ctrl+C", "Ctrl+Shift+Z", "Ctrl+Left", "Shift+Right", "Ctrl+F12", "Tab"];
        assert_eq!(kept(&chords, false), [""; 0]);
    }

    #[test]
    fn a_mac_keeps_cmd_but_for_editing() {
        let chords = ["Super+V", "Super+Left", "Alt+Left", "Super+[", "Super+Alt+Right"];
        assert_eq!(kept(&chords, true), ["Super+[", "Super+Alt+Right"]);
    }

    #[test]
    fn a_tab_is_chosen_by_the_place_of_its_digit() {
        assert!(is_kept_with_ctrl("Digit2", "é"));
    }

    #[test]
    fn a_shortcut_is_kept_in_another_alphabet() {
        assert!(is_kept_with_ctrl("KeyL", "д"));
    }

    #[test]
    fn the_game_gets_the_directions_of_the_keypad() {
        assert!(!is_kept_with_ctrl("Numpad4", "4"));
    }
}
