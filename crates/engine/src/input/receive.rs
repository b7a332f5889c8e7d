//! Turning a tick's events into the state that a game asks about.

use std::mem::take;

use runegrid_core::{Event, Key, KeyState, MouseAction, MouseEvent, PadAction, PadEvent};
use runegrid_ui::OfferedEvent;

use super::binding::Wheel;
use super::capture::Capture;
use super::inferred::{AxisKey, InferredAxis, Role};
use super::pads::OwnPad;
use super::press::{Button, ButtonChange, Press};
use super::repeat::MAX_REPEAT_TICKS;
use super::{HeldButton, Input, PossibleRepeat, Rules};

/// One event of the wheel counts as at most this many presses.
const MAX_NOTCHES: u32 = 32;

impl Input {
    /// Lets go of every key and button, as losing the focus does. Call it when the player respawns or the game pauses, so
    /// that a latched axis does not run on.
    pub fn release_all(&mut self) {
        self.release_where(|_| true);
        self.mouse.release_all();
        self.forget_guesses();
    }

    pub(super) fn release_where(&mut self, is_released: impl Fn(&HeldButton) -> bool) {
        for held in self.held.extract_if(.., |held| is_released(held)) {
            self.changes.push(ButtonChange { press: held.press, state: KeyState::Release });
        }
    }

    fn forget_guesses(&mut self) {
        for axis in self.axes.values_mut() {
            axis.inferred = InferredAxis::default();
        }
        self.repeats.forget_key();
        self.possible_repeat = None;
    }

    /// Releases the keys and the mouse if held keys are only guessed. This is called when the scenes change, so that no guess
    /// carries over.
    pub(crate) fn release_guesses(&mut self) {
        self.for_all_players(|player| {
            if !player.reports_releases {
                player.release_keys_and_mouse();
            }
        });
    }

    fn release_keys_and_mouse(&mut self) {
        self.release_where(|held| matches!(held.press.button, Button::Key(_) | Button::Mouse(_)));
        self.mouse.release_all();
        self.forget_guesses();
    }

    /// The next tick at which input changes with no event: a guess expires, or something that was fed arrives. A waiting game
    /// must wake for it.
    pub(crate) fn next_change(&self) -> Option<u64> {
        if !self.fed.is_empty() || !self.fed_keys.is_empty() {
            return Some(0);
        }
        let releases = self.held.iter().filter_map(|held| held.release_tick);
        let latches = self.axes.values().filter_map(|axis| axis.inferred.latch_end(self.tick));
        let deadlines = [self.possible_repeat.map(|repeat| repeat.deadline), self.capture.deadline()];
        let of_others = self.others.iter().filter_map(Self::next_change);
        releases.chain(latches).chain(deadlines.into_iter().flatten()).chain(of_others).min()
    }

    /// Clears the last tick's input, and applies the actions that have been fed.
    pub(crate) fn begin_tick(&mut self, tick: u64) {
        if self.capture.deadline().is_some_and(|deadline| deadline <= tick) {
            self.capture = Capture::Off;
        }
        self.for_all_players(|player| {
            player.tick = tick;
            player.events.clear();
            player.text.clear();
            player.changes.clear();
            player.new_presses.clear();
            player.mouse.begin_tick();
            player.apply_fed();
        });
        self.settle_pads();
    }

    fn apply_fed(&mut self) {
        for change in take(&mut self.fed) {
            let is_down = self.find_held(change.press.button).is_some();
            let goes_down = change.state == KeyState::Press;
            if is_down != goes_down {
                self.apply_change(change);
            }
        }
    }

    /// Begins to wait for what the player presses next, for up to `ticks`.
    pub(crate) fn begin_capture(&mut self, ticks: u64) {
        let maybe_held = if self.reports_releases { None } else { self.last_key };
        self.capture = Capture::waiting(self.tick, ticks, maybe_held);
    }

    /// Sees `events` before any GUI does. This takes what a player presses to rebind an action.
    pub(crate) fn preview(&mut self, events: &mut [OfferedEvent]) {
        let mut is_capturing = false;
        for offered in events {
            if let Event::Key(key) = &mut offered.event {
                self.for_all_players(|player| player.layout.complete(key));
                self.last_key = Some(key.key);
            }
            self.for_all_players(|player| player.note_device(&offered.event));
            let is_typed_by_caught_key = is_capturing && matches!(offered.event, Event::Text(_));
            is_capturing = self.capture.offer(&offered.event, self.tick) || is_typed_by_caught_key;
            offered.is_taken |= is_capturing;
        }
    }

    /// Applies an event, once the GUIs and the behaviours have been offered it.
    pub(crate) fn receive(&mut self, offered: OfferedEvent) {
        for other in &mut self.others {
            other.receive(offered.clone());
        }
        let OfferedEvent { event, is_taken } = offered;
        if matches!(&event, Event::Pad(pad) if !self.pads.is_own(pad.pad) && ButtonChange::of(&event).is_some())
        {
            if !is_taken {
                self.events.push(event);
            }
            return;
        }
        let is_hidden = self.is_hidden(&event, is_taken);
        self.track_taken_buttons(&event, is_taken);
        if !is_hidden {
            self.apply(&event);
            self.events.push(event);
        }
    }

    /// Keeps track of the mouse's position, of the pads, and of whether the player uses one, whoever takes the event.
    fn note_device(&mut self, event: &Event) {
        match event {
            Event::Pad(event) => return self.pads.apply(event),
            Event::Mouse(event) => self.mouse.last_event = Some(*event),
            _ => {}
        }
        let Some(ButtonChange { press, state: KeyState::Press }) = ButtonChange::of(event) else { return };
        // With several players, the key may be another's.
        let is_alone = self.pads.own == OwnPad::All;
        if self.pads.in_use.is_some() && (is_alone || self.is_bound_to(press)) {
            self.pads.in_use = None;
        }
    }

    /// Lets the guesses expire that no event of this tick has renewed.
    pub(crate) fn end_events(&mut self) {
        self.for_all_players(|player| {
            let now = player.tick;
            // No further repeat came before the deadline, so the key was tapped a second time and is not held.
            if let Some(tap) = player.possible_repeat.take_if(|repeat| repeat.deadline <= now) {
                player.new_presses.push(tap.press);
            }
            player.release_where(|held| held.release_tick.is_some_and(|tick| tick <= now));
        });
    }

    /// Whether `event` is hidden from the game. A release is hidden only if its press was, so no key sticks.
    fn is_hidden(&self, event: &Event, is_taken: bool) -> bool {
        let Some(ButtonChange { press, state }) = ButtonChange::of(event) else { return is_taken };
        let was_press_taken = self.taken.iter().any(|taken| taken.is_same(press.button));
        match state {
            KeyState::Press => is_taken,
            KeyState::Repeat => is_taken || was_press_taken,
            KeyState::Release => was_press_taken,
        }
    }

    /// Remembers each button whose press was taken, until that button is released.
    fn track_taken_buttons(&mut self, event: &Event, is_taken: bool) {
        let Some(ButtonChange { press, state }) = ButtonChange::of(event) else { return };
        if state != KeyState::Repeat {
            self.taken.retain(|other| !other.is_same(press.button));
        }
        let will_be_released = self.reports_releases || !matches!(press.button, Button::Key(_));
        if state == KeyState::Press && is_taken && will_be_released {
            self.taken.push(press.button);
        }
    }

    fn apply(&mut self, event: &Event) {
        if let Some(change) = ButtonChange::of(event) {
            self.apply_change(change);
        }
        match event {
            Event::Mouse(event) => {
                self.mouse.apply(*event);
                self.apply_wheel(*event);
            }
            Event::Motion(pixels) => self.mouse.motion += *pixels,
            Event::PointerLock(is_locked) => self.mouse.is_locked = *is_locked,
            Event::Pad(PadEvent { pad: unplugged, action: PadAction::Disconnect }) => {
                self.release_where(
                    |held| matches!(held.press.button, Button::Pad { pad, .. } if pad == *unplugged),
                );
            }
            Event::Text(character) => self.text.push(*character),
            Event::Paste(text) => self.text.push_str(text),
            Event::Focus(false) => {
                // What the program feeds does not depend on the focus.
                self.release_where(|held| !matches!(held.press.button, Button::Fed(_)));
                self.release_keys_and_mouse();
            }
            Event::Abilities(abilities) if abilities.key_releases != self.reports_releases => {
                self.release_where(|held| matches!(held.press.button, Button::Key(_)));
                self.forget_guesses();
                self.reports_releases = abilities.key_releases;
            }
            _ => {}
        }
    }

    fn apply_wheel(&mut self, event: MouseEvent) {
        let MouseAction::Scroll(notches) = event.action else { return };
        let vertical = if notches.y < 0 { Wheel::Up } else { Wheel::Down };
        let horizontal = if notches.x < 0 { Wheel::Left } else { Wheel::Right };
        for (wheel, count) in [(vertical, notches.y), (horizontal, notches.x)] {
            for _ in 0..count.unsigned_abs().min(MAX_NOTCHES) {
                self.changes.push(ButtonChange::new(Button::Wheel(wheel), event.modifiers, KeyState::Press));
                self.changes.push(ButtonChange::new(
                    Button::Wheel(wheel),
                    event.modifiers,
                    KeyState::Release,
                ));
            }
        }
    }

    fn find_held(&self, button: Button) -> Option<usize> {
        self.held.iter().position(|held| held.press.button.is_same(button))
    }

    fn apply_change(&mut self, mut change: ButtonChange) {
        let ButtonChange { press, state } = change;
        let release_tick = match press.button {
            Button::Key(event) if !self.reports_releases && state != KeyState::Release => {
                Some(self.guess_hold(event.key, press))
            }
            _ => None,
        };
        let index = self.find_held(press.button);
        // A chord repeats and comes up as what it went down as, even if its modifier has come up first.
        if let Some(index) = index
            && state != KeyState::Press
        {
            change.press = self.held[index].press;
        }
        self.changes.push(change);

        // A repeat that the host reports as such does not move its key to the end of `held`.
        if state == KeyState::Repeat && index.is_some() && release_tick.is_none() {
            return;
        }
        if let Some(index) = index {
            self.held.remove(index);
        }
        if state != KeyState::Release {
            self.held.push(HeldButton { press, release_tick });
        }
    }

    /// Handles a key from a host that reports no releases: guesses whether it is a new press or a repeat, and updates the axes.
    /// Returns the tick at which the key will count as released.
    fn guess_hold(&mut self, key: Key, press: Press) -> u64 {
        let guess = self.repeats.press(key, self.tick);
        // Unless this event is a repeat, an earlier key that was still in doubt was a tap after all.
        if let Some(earlier) = self.possible_repeat.take()
            && !guess.is_repeat
        {
            self.new_presses.push(earlier.press);
        }
        if guess.may_be_first_repeat {
            self.possible_repeat = Some(PossibleRepeat { press, deadline: self.tick + MAX_REPEAT_TICKS });
        } else if !guess.is_repeat {
            self.new_presses.push(press);
        }

        let mut keys = Vec::new();
        for axis in self.axes.values() {
            let axis = &axis.bound.current;
            let role = match self.direction_of(axis, press) {
                Some(direction) => Role::Direction(direction),
                None if axis.stop.iter().any(|stop| press.fit(*stop).is_some()) => Role::Stop,
                None => Role::Other,
            };
            let is_carrier = axis.carrier.as_ref().is_some_and(|action| self.sets_off(action, press));
            keys.push(AxisKey { role, is_carrier, guess });
        }
        for (axis, key) in self.axes.values_mut().zip(keys) {
            axis.inferred.press(key, self.tick);
            if self.rules == Rules::Format1 {
                axis.inferred.keep_latch();
            }
        }
        self.tick + guess.held_ticks
    }
}
