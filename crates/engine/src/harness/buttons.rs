//! Pressing keys, chords, mouse buttons and a pad's controls, as a real host reports them.

use std::time::Duration;

use runegrid_core::{
    Chord, Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseEvent, Pad, PadAction, Point,
};

use super::Harness;
use crate::input::{ANALOGUE_CONTROLS, Binding, Source, Wheel};
use crate::time::TICK;

/// X11's settings for a held key.
const DEFAULT_REPEAT_DELAY: Duration = Duration::from_millis(660);
const DEFAULT_REPEAT_INTERVAL: Duration = Duration::from_millis(40);
const MAX_REPEATS_PER_SECOND: u32 = 1000;

pub(super) struct Keyboard {
    repeat_delay: Duration,
    repeat_interval: Duration,
    /// As on a real keyboard, only the key that was pressed last repeats.
    repeating: Option<RepeatingKey>,
    /// The modifiers whose keys are held.
    modifiers: Modifiers,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self {
            repeat_delay: DEFAULT_REPEAT_DELAY,
            repeat_interval: DEFAULT_REPEAT_INTERVAL,
            repeating: None,
            modifiers: Modifiers::empty(),
        }
    }
}

#[derive(Clone, Copy)]
struct RepeatingKey {
    chord: Chord,
    until_repeat: Duration,
}

/// Keys, chords and buttons. A capital letter is pressed with Shift, and a pad's control is that of pad 0.
impl Harness {
    /// Taps a key, a chord, a mouse button or a pad's control: it goes down and comes up in one tick.
    pub fn press(&mut self, binding: impl Into<Binding>) -> &mut Self {
        let binding = binding.into();
        if binding.chord().is_some() {
            self.keyboard.repeating = None;
        }
        self.queue_change(binding, KeyState::Press);
        self.queue_change(binding, KeyState::Release);
        self.advance(1)
    }

    /// Taps a key with `modifiers` held, as `press(modifiers + key)` does.
    pub fn press_with(&mut self, modifiers: Modifiers, key: impl Into<Key>) -> &mut Self {
        self.press(modifiers + key)
    }

    /// Puts a key, a chord, a mouse button or a pad's control down, until [`release`](Self::release). A key repeats until
    /// another is pressed. A modifier key changes the keys that follow it.
    #[doc(alias = "key_down")]
    pub fn hold(&mut self, binding: impl Into<Binding>) -> &mut Self {
        let binding = binding.into();
        if let Some(chord) = binding.chord()
            && chord.key.modifier().is_empty()
        {
            self.keyboard.repeating = Some(RepeatingKey { chord, until_repeat: self.keyboard.repeat_delay });
        }
        self.queue_change(binding, KeyState::Press);
        self.advance(1)
    }

    /// Lets go of what is [held](Self::hold).
    #[doc(alias = "key_up")]
    pub fn release(&mut self, binding: impl Into<Binding>) -> &mut Self {
        let binding = binding.into();
        if let Some(chord) = binding.chord() {
            self.keyboard.repeating.take_if(|repeating| repeating.chord.key == chord.key);
        }
        self.queue_change(binding, KeyState::Release);
        self.advance(1)
    }

    /// Types `text`, a character a tick. A newline is Enter.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.keyboard.repeating = None;
        for character in text.chars() {
            let event = KeyEvent::of_character(character, None, Modifiers::empty(), KeyState::Press);
            self.queue_key_event(event, Some(character));
            self.queue_key_event(KeyEvent { state: KeyState::Release, ..event }, None);
            self.advance(1);
        }
        self
    }

    /// Sets how a held key repeats. By default it repeats after 660 ms, 25 times a second, as under X11.
    pub fn key_repeat(&mut self, delay: Duration, per_second: u32) -> &mut Self {
        self.keyboard.repeat_delay = delay;
        self.keyboard.repeat_interval = Duration::from_secs(1) / per_second.clamp(1, MAX_REPEATS_PER_SECOND);
        self
    }

    /// Queues the repeats that fall within the next tick.
    pub(super) fn repeat_held_key(&mut self) {
        let Some(RepeatingKey { chord, mut until_repeat }) = self.keyboard.repeating else { return };
        // A terminal that reports no releases cannot tell a repeat from a press either.
        let state = if self.reports_releases() { KeyState::Repeat } else { KeyState::Press };
        while until_repeat < TICK {
            self.queue_key(chord, state);
            until_repeat += self.keyboard.repeat_interval;
        }
        self.keyboard.repeating =
            Some(RepeatingKey { chord, until_repeat: until_repeat.saturating_sub(TICK) });
    }

    fn reports_releases(&self) -> bool {
        self.game.abilities().key_releases
    }

    fn queue_change(&mut self, binding: Binding, state: KeyState) {
        if let Some(chord) = binding.chord() {
            return self.queue_key(chord, state);
        }
        let action = match (binding.source, state) {
            (Source::Pad(control), _) => return self.queue_pad(control, state),
            (Source::Mouse(button), KeyState::Press) => MouseAction::Press(button),
            (Source::Mouse(button), KeyState::Release) => MouseAction::Release(button),
            (Source::Wheel(wheel), KeyState::Press) => MouseAction::Scroll(notch(wheel)),
            _ => return,
        };
        let input = &self.game.context().input;
        let position = input.mouse().unwrap_or(Point::ZERO);
        let modifiers = binding.modifiers | self.keyboard.modifiers;
        self.queue.push(Event::Mouse(MouseEvent { action, position, pixel: input.mouse_pixel(), modifiers }));
    }

    /// Queues the change of a button, or a stick or a trigger that goes all the way.
    fn queue_pad(&mut self, control: Pad, state: KeyState) {
        let analogue = ANALOGUE_CONTROLS.iter().find(|analogue| analogue.control == control);
        let action = match (analogue, state) {
            (Some(analogue), KeyState::Release) => PadAction::Move(analogue.axis, 0),
            (Some(analogue), _) => PadAction::Move(analogue.axis, analogue.sign as i16 * i16::MAX),
            (None, KeyState::Release) => PadAction::Release(control),
            (None, _) => PadAction::Press(control),
        };
        self.queue.push(Event::pad(0, action));
    }

    fn queue_key(&mut self, chord: Chord, state: KeyState) {
        self.keyboard.modifiers.set(chord.key.modifier(), state != KeyState::Release);
        let held = chord.modifiers | self.keyboard.modifiers;
        let event = KeyEvent::new(held + chord.key, state);
        let character = match chord.key.meaning() {
            Key::Char(letter) if held.contains(Modifiers::SHIFT) => {
                letter.to_uppercase().next().unwrap_or(letter)
            }
            Key::Char(character) => character,
            Key::Space => ' ',
            _ => return self.queue_key_event(event, None),
        };
        let is_command = !(held - Modifiers::SHIFT).is_empty();
        let typed = if is_command || state == KeyState::Release { None } else { Some(character) };
        self.queue_key_event(KeyEvent::of_character(character, event.physical, held, state), typed);
    }

    fn queue_key_event(&mut self, event: KeyEvent, typed: Option<char>) {
        let is_only_known_with_releases =
            event.state == KeyState::Release || !event.key.modifier().is_empty();
        if self.reports_releases() || !is_only_known_with_releases {
            self.queue.push(Event::Key(event));
        }
        if let Some(character) = typed
            && !character.is_control()
        {
            self.queue.push(Event::Text(character));
        }
    }
}

fn notch(wheel: Wheel) -> Point {
    match wheel {
        Wheel::Up => Point::new(0, -1),
        Wheel::Down => Point::new(0, 1),
        Wheel::Left => Point::new(-1, 0),
        Wheel::Right => Point::new(1, 0),
    }
}
