//! Input that the program gives itself, for a bot, a demo or a test.

use std::panic::Location;

use runegrid_core::{Chord, Event, KeyState, Modifiers, MouseButton, Point, mistakes};
use runegrid_ui::KeyHints;

use super::Input;
use super::press::{Button, ButtonChange};

/// Feeding input. An action that is fed arrives in the next tick, so every system sees it once, whatever its order.
impl Input {
    /// Taps the named action in the next tick, as if the player had.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut game = Harness::new(|cx: &mut Context| {
    ///     cx.input.bind("jump", [Key::Space]);
    ///     cx.screen.print((0, 0), cx.input.actions().join(" "), Color::WHITE);
    /// });
    /// game.context().input.feed_press("jump");
    /// assert_eq!(game.advance(1).rows()[0], "jump");
    /// ```
    #[track_caller]
    #[doc(alias = "simulate", alias = "inject")]
    pub fn feed_press(&mut self, action: &str) {
        self.feed_hold(action);
        self.feed_release(action);
    }

    /// Puts the named action down in the next tick, until [`feed_release`](Self::feed_release). If it is down already, nothing
    /// changes.
    #[track_caller]
    pub fn feed_hold(&mut self, action: &str) {
        self.feed_change(action, KeyState::Press);
    }

    /// Lets go of the named action in the next tick, if [`feed_hold`](Self::feed_hold) has put it down.
    #[track_caller]
    pub fn feed_release(&mut self, action: &str) {
        self.feed_change(action, KeyState::Release);
    }

    #[track_caller]
    fn feed_change(&mut self, action: &str, state: KeyState) {
        let Some(bound) = self.actions.get(action) else {
            mistakes::report(Location::caller(), format_args!("the action \"{action}\" was never bound"));
            return;
        };
        self.fed.push(ButtonChange::new(Button::Fed(bound.number), Modifiers::empty(), state));
    }

    /// Holds the named axis at a `value` from -1 to 1, from now until it is fed 0, which gives it back to the player.
    #[track_caller]
    pub fn feed_axis(&mut self, name: &str, value: f32) {
        let Some(axis) = self.axes.get_mut(name) else {
            mistakes::report(Location::caller(), format_args!("the axis \"{name}\" was never bound"));
            return;
        };
        axis.fed = if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
    }

    /// Taps a key in the next tick. The GUIs are offered it first, as they are the player's keys. It types no text, and all
    /// the keys that are fed in one tick arrive together.
    pub fn feed_key(&mut self, chord: impl Into<Chord>) {
        let chord = chord.into();
        self.fed_keys.push(Event::key(chord, KeyState::Press));
        self.fed_keys.push(Event::key(chord, KeyState::Release));
    }

    /// If the player has just clicked one of `hints`, [taps its key](Self::feed_key). This is for hints that are
    /// [drawn](KeyHints::draw) on the screen, with the same `at` and `max_width`. Those in a GUI can be clicked anyway.
    pub fn press_clicked_hint(
        &mut self,
        hints: KeyHints<impl AsRef<str>, impl AsRef<str>>,
        at: impl Into<Point>,
        max_width: i32,
    ) {
        if self.pressed(MouseButton::Left)
            && let Some(mouse) = self.mouse()
            && let Some(chord) = hints.chord_at(at, max_width, mouse)
        {
            self.feed_key(chord);
        }
    }

    /// Takes the events of the keys that were fed to any player.
    pub(crate) fn take_fed_keys(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.for_all_players(|player| events.append(&mut player.fed_keys));
        events
    }
}
