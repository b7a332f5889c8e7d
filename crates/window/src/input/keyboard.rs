//! The keys that are down, and what they type.

use std::collections::HashMap;

use runegrid_core::{Event, Key, KeyEvent, KeyState, Modifiers};

use super::keys::KeyReport;

#[derive(Default)]
pub(super) struct Keyboard {
    /// The press of each key that is down, by its code. The key repeats and is released as the same key, even if Shift,
    /// NumLock or the layout has changed.
    presses: HashMap<String, KeyEvent>,
}

impl Keyboard {
    /// Adds the key's event to `events`, and then the text that it types.
    pub(super) fn translate(&mut self, report: &KeyReport, events: &mut Vec<Event>) {
        events.extend(self.track(report).map(Event::Key));

        if report.state != KeyState::Release && !report.is_shortcut() {
            let characters = report.text.chars().filter(|character| !character.is_control());
            events.extend(characters.map(Event::Text));
        }
    }

    /// Forgets the keys that are down. Their releases go to whatever has the focus next.
    pub(super) fn clear(&mut self) {
        self.presses.clear();
    }

    fn track(&mut self, report: &KeyReport) -> Option<KeyEvent> {
        let event = report.event();
        let name = if report.code.is_empty() { &report.value } else { &report.code };
        let press = match report.state {
            KeyState::Release => self.presses.remove(name)?,
            KeyState::Press | KeyState::Repeat if self.presses.contains_key(name) => self.presses[name],
            // A repeat is the first that the game hears of a key that went down while something else had the focus.
            KeyState::Press | KeyState::Repeat => {
                let press = KeyEvent { state: KeyState::Press, ..event? };
                self.presses.insert(name.clone(), press);
                return Some(press);
            }
        };

        let mut modifiers = event.map_or(report.modifiers, |event| event.modifiers);
        if matches!(press.key, Key::Char(symbol) if !symbol.is_alphabetic()) {
            // Shift is a part of a symbol, whatever the key has come to mean meanwhile.
            modifiers.set(Modifiers::SHIFT, press.modifiers.contains(Modifiers::SHIFT));
        }
        Some(KeyEvent { state: report.state, modifiers, ..press })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: Modifiers = Modifiers::empty();

    fn translate(reports: &[KeyReport]) -> Vec<Event> {
        let mut keyboard = Keyboard::default();
        let mut events = Vec::new();
        for report in reports {
            keyboard.translate(report, &mut events);
        }
        events
    }

    fn event(key: char, place: char, modifiers: Modifiers, state: KeyState) -> Event {
        Event::Key(KeyEvent { key: key.into(), state, modifiers, physical: Some(Key::Place(place)) })
    }

    #[test]
    fn text_follows_its_key() {
        let events = translate(&[KeyReport::press("KeyD", "D", Modifiers::SHIFT)]);
        assert_eq!(events, [event('d', 'd', Modifiers::SHIFT, KeyState::Press), Event::Text('D')]);
    }

    #[test]
    fn a_shortcut_types_nothing() {
        let events = translate(&[KeyReport::press("KeyS", "s", Modifiers::CONTROL)]);
        assert_eq!(events, [event('s', 's', Modifiers::CONTROL, KeyState::Press)]);
    }

    #[test]
    fn a_key_is_released_as_what_it_was_pressed_as() {
        let release = KeyReport { state: KeyState::Release, ..KeyReport::press("Equal", "=", NONE) };
        let events = translate(&[KeyReport::press("Equal", "+", Modifiers::SHIFT), release]);
        assert_eq!(events.last(), Some(&event('+', '=', NONE, KeyState::Release)));
    }

    #[test]
    fn a_key_that_was_never_pressed_is_not_released() {
        let release = KeyReport { state: KeyState::Release, ..KeyReport::press("KeyW", "w", NONE) };
        assert_eq!(translate(&[release]), []);
    }

    #[test]
    fn the_first_repeat_of_a_key_that_was_never_pressed_is_its_press() {
        let repeat = KeyReport { state: KeyState::Repeat, ..KeyReport::press("ArrowUp", "ArrowUp", NONE) };
        let expected = [Event::key(Key::Up, KeyState::Press), Event::key(Key::Up, KeyState::Repeat)];
        assert_eq!(translate(&[repeat.clone(), repeat]), expected);
    }
}
