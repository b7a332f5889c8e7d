//! What each key that is down was pressed as. Shift may be released first, and a key that was pressed as `?` must not be
//! released as `/`.

use runegrid_core::{Key, KeyEvent, KeyState};

/// The maximum number of keys that are tracked as down. Nobody holds more, but lost releases could otherwise pile up.
const MAX_KEYS_DOWN: usize = 32;

#[derive(Debug, Default)]
pub(super) struct KeysDown {
    /// The oldest is first.
    keys: Vec<KeyDown>,
}

#[derive(Debug)]
struct KeyDown {
    identity: Key,
    pressed_as: KeyEvent,
}

/// What stays the same about a key whatever modifiers come and go.
pub(super) fn identity(event: KeyEvent) -> Key {
    event.physical.unwrap_or(event.key)
}

impl KeysDown {
    /// The index of the key that `event` repeats or releases.
    fn find(&self, event: KeyEvent) -> Option<usize> {
        // A key that a US keyboard lacks, such as the one beside the left Shift, has no place, and its character changes with Shift.
        let has_no_place = |event: KeyEvent| event.physical.is_none() && matches!(event.key, Key::Char(_));
        let same = self.keys.iter().position(|down| down.identity == identity(event));
        if same.is_none() && has_no_place(event) {
            return self.keys.iter().rposition(|down| has_no_place(down.pressed_as));
        }
        same
    }

    /// What the key of `event` is known by, if it is down.
    pub(super) fn identity_of(&self, event: KeyEvent) -> Option<Key> {
        Some(self.keys[self.find(event)?].identity)
    }

    /// Notes that the key of `event` has been pressed, and was reported as `pressed_as`.
    pub(super) fn press(&mut self, event: KeyEvent, pressed_as: KeyEvent) {
        self.keys.retain(|down| down.identity != identity(event));
        if self.keys.len() == MAX_KEYS_DOWN {
            self.keys.remove(0);
        }
        self.keys.push(KeyDown { identity: identity(event), pressed_as });
    }

    /// Notes a repeat or a release, and returns it with the key that was pressed.
    pub(super) fn follow(&mut self, event: KeyEvent) -> KeyEvent {
        let Some(index) = self.find(event) else { return event };
        let KeyEvent { key, physical, .. } = self.keys[index].pressed_as;
        if event.state == KeyState::Release {
            self.keys.remove(index);
        }
        KeyEvent { key, physical, ..event }
    }
}
