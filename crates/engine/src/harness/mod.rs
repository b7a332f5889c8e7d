//! A headless host that a test drives by hand.

mod controls;
mod mash;

use std::time::Duration;

use hecs::World;
use runegrid_core::{
    Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, Point, Request, Size, Surface,
    mistakes,
};
use runegrid_raster::Flattener;

use crate::context::Context;
use crate::context::scenes::Scene;
use crate::game::Game;
use crate::setup::Setup;
use crate::time::TICK;

/// X11's settings for a held key.
const DEFAULT_REPEAT_DELAY: Duration = Duration::from_millis(660);
const DEFAULT_REPEAT_INTERVAL: Duration = Duration::from_millis(40);
const MAX_REPEATS_PER_SECOND: u32 = 1000;

/// Plays a game in a test, with no terminal and no clock: give it input, let ticks pass, and read the screen.
///
/// | To | Call |
/// |---|---|
/// | Start | [`new`](Self::new), [`with_size`](Self::with_size), or [`with`](Self::with) a [`Setup`] |
/// | Let time pass | [`advance`](Self::advance). There are 60 ticks in a second |
/// | Use the keys | [`press`](Self::press), [`hold`](Self::hold), [`release`](Self::release), [`type_text`](Self::type_text) |
/// | Use the mouse | [`click`](Self::click), [`drag`](Self::drag), [`hover`](Self::hover), [`scroll`](Self::scroll) |
/// | Use a GUI by its labels | [`click_on`](Self::click_on), [`type_into`](Self::type_into) |
/// | See the screen | [`rows`](Self::rows), [`shows`](Self::shows), [`screen`](Self::screen) |
/// | Look inside, or set something up | [`context`](Self::context), [`world`](Self::world), [`game`](Self::game) |
///
/// - A new harness has run one tick. Each method that gives input runs one more, and returns the harness, so calls chain.
/// - What a test changes through `context` or `world` shows only after the next tick.
/// - The seed is 0 and saves are kept in memory, so a test repeats exactly and leaves nothing on disk.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut x = 0;
/// let mut game = Harness::new(move |cx: &mut Context| {
///     if cx.input.pressed(Key::Right) {
///         x += 1;
///     }
///     cx.screen.put((x, 0), '@', Color::WHITE);
/// });
/// assert_eq!(game.rows()[0], "@");
///
/// game.press(Key::Right).press(Key::Right);
/// assert_eq!(game.rows()[0], "  @");
/// ```
///
/// # Panics
///
/// Each method that runs a tick panics if the game [fails](crate::Context::fail), with that error, so that the test fails too.
#[doc(alias = "TestBackend", alias = "headless")]
pub struct Harness {
    game: Game,
    flattener: Flattener,
    screen: Surface,
    /// The events for the next tick.
    queue: Vec<Event>,
    requests: Vec<Request>,
    repeat_delay: Duration,
    repeat_interval: Duration,
    /// As on a real keyboard, only the key that was pressed last repeats.
    repeating: Option<RepeatingKey>,
}

#[derive(Clone, Copy)]
struct RepeatingKey {
    key: Key,
    until_repeat: Duration,
}

impl Harness {
    /// Starts `scene` on an 80x24 screen, with every ability, and runs one tick.
    pub fn new(scene: impl Scene) -> Self {
        Self::with(scene, Setup::default())
    }

    /// Starts `scene` on a screen of `size`, and runs one tick.
    pub fn with_size(scene: impl Scene, size: impl Into<Size>) -> Self {
        Self::with(scene, Setup { size: size.into(), ..Setup::default() })
    }

    /// Starts `scene` in any conditions, such as those of a terminal with no key releases, and runs one tick.
    pub fn with(scene: impl Scene, setup: Setup) -> Self {
        let mut harness = Self {
            game: Game::without_scene(setup),
            flattener: Flattener::default(),
            screen: Surface::default(),
            queue: Vec::new(),
            requests: Vec::new(),
            repeat_delay: DEFAULT_REPEAT_DELAY,
            repeat_interval: DEFAULT_REPEAT_INTERVAL,
            repeating: None,
        };
        harness.game.start(scene);
        harness.advance(1);
        harness
    }

    /// Runs `ticks` ticks, and draws a frame.
    ///
    /// # Panics
    ///
    /// If the game [fails](crate::Context::fail), with that error.
    #[doc(alias = "step", alias = "tick")]
    pub fn advance(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            self.repeat_held_key();
            self.game.step(TICK, self.queue.drain(..));
        }
        self.requests.extend(self.game.take_requests());
        self.draw();

        print_mistakes();
        if self.game.is_over()
            && let Err(failure) = self.game.finish()
        {
            panic!("the game failed: {failure}");
        }
        self
    }

    fn draw(&mut self) {
        let colors = self.game.abilities().colors;
        let frame = self.game.draw();
        let flat = self.flattener.flatten(frame, frame.size, colors);
        self.screen.resize(frame.size);
        self.screen.copy_from(flat, frame.size, (0, 0));
    }

    /// Sends the game these events, all in one tick.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.queue.extend(events);
        self.advance(1)
    }

    /// Resizes the screen.
    pub fn resize(&mut self, size: impl Into<Size>) -> &mut Self {
        self.send([Event::Resize(size.into())])
    }
}

/// The keyboard.
impl Harness {
    /// Taps a key: it goes down and comes up in one tick.
    pub fn press(&mut self, key: impl Into<Key>) -> &mut Self {
        let key = key.into();
        self.repeating = None;
        self.queue_key_down(key, KeyState::Press);
        self.queue_release(key);
        self.advance(1)
    }

    /// Taps a key with `modifiers` held. It types no character.
    pub fn press_with(&mut self, modifiers: Modifiers, key: impl Into<Key>) -> &mut Self {
        let key = key.into();
        self.repeating = None;
        self.queue.push(Event::Key(KeyEvent { key, state: KeyState::Press, modifiers, physical: None }));
        if self.reports_releases() {
            self.queue.push(Event::Key(KeyEvent {
                key,
                state: KeyState::Release,
                modifiers,
                physical: None,
            }));
        }
        self.advance(1)
    }

    /// Puts a key down, until [`release`](Self::release). It repeats until another is pressed.
    #[doc(alias = "key_down")]
    pub fn hold(&mut self, key: impl Into<Key>) -> &mut Self {
        let key = key.into();
        self.repeating = Some(RepeatingKey { key, until_repeat: self.repeat_delay });
        self.queue_key_down(key, KeyState::Press);
        self.advance(1)
    }

    /// Lets go of a key that is [held](Self::hold).
    #[doc(alias = "key_up")]
    pub fn release(&mut self, key: impl Into<Key>) -> &mut Self {
        let key = key.into();
        if self.repeating.is_some_and(|repeating| repeating.key == key) {
            self.repeating = None;
        }
        self.queue_release(key);
        self.advance(1)
    }

    /// Types `text`, a character a tick. A newline is Enter.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.repeating = None;
        for character in text.chars() {
            self.queue.push(Event::key(character, KeyState::Press));
            if !character.is_control() {
                self.queue.push(Event::Text(character));
            }
            self.queue_release(character.into());
            self.advance(1);
        }
        self
    }

    /// Sets how a held key repeats. By default it repeats after 660 ms, 25 times a second, as under X11.
    pub fn key_repeat(&mut self, delay: Duration, per_second: u32) -> &mut Self {
        self.repeat_delay = delay;
        self.repeat_interval = Duration::from_secs(1) / per_second.clamp(1, MAX_REPEATS_PER_SECOND);
        self
    }

    /// Queues the repeats that fall within the next tick.
    fn repeat_held_key(&mut self) {
        let Some(RepeatingKey { key, mut until_repeat }) = self.repeating else { return };
        // A terminal that reports no releases cannot tell a repeat from a press either.
        let state = if self.reports_releases() { KeyState::Repeat } else { KeyState::Press };
        while until_repeat < TICK {
            self.queue_key_down(key, state);
            until_repeat += self.repeat_interval;
        }
        self.repeating = Some(RepeatingKey { key, until_repeat: until_repeat.saturating_sub(TICK) });
    }

    fn reports_releases(&self) -> bool {
        self.game.abilities().key_releases
    }

    /// Queues a press or a repeat, and the character that it types.
    fn queue_key_down(&mut self, key: Key, state: KeyState) {
        self.queue.push(Event::key(key, state));
        match key {
            Key::Char(character) => self.queue.push(Event::Text(character)),
            Key::Space => self.queue.push(Event::Text(' ')),
            _ => {}
        }
    }

    fn queue_release(&mut self, key: Key) {
        if self.reports_releases() {
            self.queue.push(Event::key(key, KeyState::Release));
        }
    }
}

/// The mouse.
impl Harness {
    /// Clicks the left button over a cell, in one tick.
    pub fn click(&mut self, at: impl Into<Point>) -> &mut Self {
        let at = at.into();
        let press = Event::mouse(MouseAction::Press(MouseButton::Left), at);
        let release = Event::mouse(MouseAction::Release(MouseButton::Left), at);
        self.send([press, release])
    }

    /// Moves the mouse over a cell.
    pub fn hover(&mut self, at: impl Into<Point>) -> &mut Self {
        self.send([Event::mouse(MouseAction::Move, at)])
    }

    /// Presses the left button over one cell, moves to another, and lets go, in three ticks.
    pub fn drag(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> &mut Self {
        let to = to.into();
        self.send([Event::mouse(MouseAction::Press(MouseButton::Left), from)]);
        self.hover(to);
        self.send([Event::mouse(MouseAction::Release(MouseButton::Left), to)])
    }

    /// Turns the wheel over a cell. Down is positive.
    pub fn scroll(&mut self, at: impl Into<Point>, notches: i32) -> &mut Self {
        self.send([Event::mouse(MouseAction::Scroll(Point::new(0, notches)), at)])
    }
}

/// What the game shows, and what is inside it.
impl Harness {
    /// The screen as a terminal would show it, with colours.
    pub fn screen(&self) -> &Surface {
        &self.screen
    }

    /// The screen as rows of text, without trailing spaces.
    pub fn rows(&self) -> Vec<String> {
        self.screen().text_rows()
    }

    /// Whether some row of the screen holds `text`.
    pub fn shows(&self, text: &str) -> bool {
        self.rows().iter().any(|row| row.contains(text))
    }

    /// All that the game has asked its host to do, oldest first.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }

    /// The front scene's context: its stage, the services, and so on. A game that waits wakes for the next tick.
    pub fn context(&mut self) -> &mut Context {
        self.game.context_mut()
    }

    /// The front scene's entities.
    pub fn world(&mut self) -> &mut World {
        &mut self.game.context_mut().world
    }

    /// The game itself, for asking whether it is over or asleep, or for taking its recording.
    pub fn game(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Drop for Harness {
    /// A mistake often ends in a panic, as when a `None` is unwrapped, and its report then explains the panic.
    fn drop(&mut self) {
        self.game.context().check_lookups();
        print_mistakes();
    }
}

fn print_mistakes() {
    for mistake in mistakes::take() {
        eprintln!("warning: {mistake}");
    }
}
