//! Turning a tick's events into the state that a game asks about.

use runegrid_core::{Event, Key, KeyState, MouseAction};
use runegrid_ui::OfferedEvent;

use super::axis::InferredAxis;
use super::repeat::MAX_REPEAT_TICKS;
use super::trigger::Button;
use super::{ButtonChange, HeldButton, Input, PossibleRepeat};

impl Input {
    /// Lets go of every key and button, as losing the focus does. Call it when the player respawns or the game pauses, so
    /// that a latched axis does not run on.
    pub fn release_all(&mut self) {
        for held in self.held.drain(..) {
            self.changes.push(ButtonChange { button: held.button, state: KeyState::Release });
        }
        for bound in self.axes.values_mut() {
            bound.inferred = InferredAxis::default();
        }
        self.mouse.release_all();
        self.repeats.forget_key();
        self.possible_repeat = None;
    }

    /// Releases everything if held keys are only guessed. This is called when the scenes change, so that no guess carries over.
    pub(crate) fn release_guesses(&mut self) {
        if !self.reports_releases {
            self.release_all();
        }
    }

    /// The next tick at which a guess about a held or repeating key expires. A waiting game must wake for it.
    pub(crate) fn next_change(&self) -> Option<u64> {
        let releases = self.held.iter().filter_map(|held| held.release_tick);
        let repeat_deadline = self.possible_repeat.map(|repeat| repeat.deadline);
        releases.chain(repeat_deadline).min()
    }

    /// Clears the last tick's input, and records the mouse's latest position, even from an event that a GUI or a behaviour goes
    /// on to take.
    pub(crate) fn begin_tick(&mut self, tick: u64, events: &[Event]) {
        self.tick = tick;
        self.events.clear();
        self.text.clear();
        self.changes.clear();
        self.new_presses.clear();
        self.mouse.begin_tick();
        for event in events {
            if let Event::Mouse(event) = event {
                self.mouse.last_event = Some(*event);
            }
        }
    }

    /// Applies this tick's events, once the GUIs and the behaviours have been offered them.
    pub(crate) fn feed(&mut self, events: impl Iterator<Item = OfferedEvent>) {
        for OfferedEvent { event, is_taken } in events {
            let is_hidden = self.is_hidden(&event, is_taken);
            self.track_taken_buttons(&event, is_taken);
            if !is_hidden {
                self.apply(&event);
                self.events.push(event);
            }
        }
        self.expire_guesses();
    }

    fn expire_guesses(&mut self) {
        let now = self.tick;
        // No further repeat came before the deadline, so the key was tapped a second time and is not held.
        if let Some(tap) = self.possible_repeat.take_if(|repeat| repeat.deadline <= now) {
            self.new_presses.push(tap.key);
        }
        let is_expired = |held: &mut HeldButton| held.release_tick.is_some_and(|tick| tick <= now);
        for held in self.held.extract_if(.., is_expired) {
            self.changes.push(ButtonChange { button: held.button, state: KeyState::Release });
        }
    }

    /// Whether `event` is hidden from the game. A release is hidden only if its press was, so no key sticks.
    fn is_hidden(&self, event: &Event, is_taken: bool) -> bool {
        let Some(ButtonChange { button, state }) = button_change(event) else { return is_taken };
        let was_press_taken = self.taken.contains(&button);
        match state {
            KeyState::Press => is_taken,
            KeyState::Repeat => is_taken || was_press_taken,
            KeyState::Release => was_press_taken,
        }
    }

    /// Remembers each button whose press was taken, until that button is released.
    fn track_taken_buttons(&mut self, event: &Event, is_taken: bool) {
        let Some(ButtonChange { button, state }) = button_change(event) else { return };
        if state != KeyState::Repeat {
            self.taken.retain(|&other| other != button);
        }
        let will_be_released = self.reports_releases || matches!(button, Button::Mouse(_));
        if state == KeyState::Press && is_taken && will_be_released {
            self.taken.push(button);
        }
    }

    fn apply(&mut self, event: &Event) {
        if let Some(change) = button_change(event) {
            self.apply_change(change);
        }
        match event {
            Event::Mouse(event) => self.mouse.apply(*event),
            Event::Text(character) => self.text.push(*character),
            Event::Paste(text) => self.text.push_str(text),
            Event::Focus(false) => self.release_all(),
            Event::Abilities(abilities) if abilities.key_releases != self.reports_releases => {
                self.release_all();
                self.reports_releases = abilities.key_releases;
            }
            _ => {}
        }
    }

    fn apply_change(&mut self, change: ButtonChange) {
        let ButtonChange { button, state } = change;
        let release_tick = match button {
            Button::Key(key) if !self.reports_releases && state != KeyState::Release => {
                Some(self.guess_hold(key))
            }
            _ => None,
        };
        self.changes.push(change);

        // A repeat that the host reports as such does not move its key to the end of `held`.
        let was_held = self.held.iter().any(|held| held.button == button);
        if state == KeyState::Repeat && was_held && release_tick.is_none() {
            return;
        }
        self.held.retain(|held| held.button != button);
        if state != KeyState::Release {
            self.held.push(HeldButton { button, release_tick });
        }
    }

    /// Handles a key from a host that reports no releases: guesses whether it is a new press or a repeat, and updates the axes.
    /// Returns the tick at which the key will count as released.
    fn guess_hold(&mut self, key: Key) -> u64 {
        let guess = self.repeats.press(key, self.tick);
        // Unless this event is a repeat, an earlier key that was still in doubt was a tap after all.
        if let Some(earlier) = self.possible_repeat.take()
            && !guess.is_repeat
        {
            self.new_presses.push(earlier.key);
        }
        if guess.may_be_first_repeat {
            self.possible_repeat = Some(PossibleRepeat { key, deadline: self.tick + MAX_REPEAT_TICKS });
        } else if !guess.is_repeat {
            self.new_presses.push(key);
        }

        for bound in self.axes.values_mut() {
            let carrier_keys = bound.axis.carrier.as_ref().and_then(|action| self.actions.get(action));
            let is_carrier = carrier_keys.is_some_and(|keys| keys.contains(&key));
            bound.inferred.press(&bound.axis, key, guess, is_carrier, self.tick);
        }
        self.tick + guess.held_ticks
    }
}

fn button_change(event: &Event) -> Option<ButtonChange> {
    match event {
        Event::Key(event) => Some(ButtonChange { button: Button::Key(event.key), state: event.state }),
        Event::Mouse(event) => match event.action {
            MouseAction::Press(button) => {
                Some(ButtonChange { button: Button::Mouse(button), state: KeyState::Press })
            }
            MouseAction::Release(button) => {
                Some(ButtonChange { button: Button::Mouse(button), state: KeyState::Release })
            }
            _ => None,
        },
        _ => None,
    }
}
