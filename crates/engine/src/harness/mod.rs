//! A headless host that a test drives by hand.

mod buttons;
mod controls;
mod mash;
#[cfg(feature = "sound")]
mod sound;

use hecs::World;
use runegrid_core::{Event, MouseAction, MouseButton, Point, Size, Surface, mistakes};
use runegrid_raster::Flattener;

use crate::context::Context;
use crate::context::scenes::Scene;
use crate::game::Game;
use crate::request::Request;
use crate::setup::Setup;
use crate::time::TICK;
use buttons::Keyboard;

/// Plays a game in a test, with no terminal and no clock: give it input, let ticks pass, and read the screen.
///
/// | To | Call |
/// |---|---|
/// | Start | [`new`](Self::new), [`with_size`](Self::with_size), or [`with`](Self::with) a [`Setup`] |
/// | Let time pass | [`advance`](Self::advance). There are 60 ticks in a second |
/// | Use keys, chords and a pad | [`press`](Self::press), [`hold`](Self::hold), [`release`](Self::release), [`type_text`](Self::type_text) |
/// | Use the mouse | [`click`](Self::click), [`drag`](Self::drag), [`hover`](Self::hover), [`scroll`](Self::scroll) |
/// | Use a GUI by its labels | [`click_on`](Self::click_on), [`type_into`](Self::type_into) |
/// | Load files again after changing them | [`reload`](Self::reload) |
/// | See the screen | [`rows`](Self::rows), [`shows`](Self::shows), [`screen`](Self::screen) |
/// | Hear what was played, with the feature `sound` | `played`, `mix` |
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
    keyboard: Keyboard,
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
            keyboard: Keyboard::default(),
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

    /// Sends the game these events all at once, and runs ticks until it has taken them. That is one tick, unless a press has to
    /// wait for the effect of the one before it.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.queue.extend(events);
        self.advance(1);
        while self.game.has_waiting_events() && !self.game.is_over() {
            self.advance(1);
        }
        self
    }

    /// [Reloads](crate::Context::live) whatever was loaded from files that have changed since, and runs one tick.
    ///
    /// This compares the files' contents, and needs neither a pause after the writing nor the feature `watch`.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let folder = tempfile::tempdir()?;
    /// std::fs::write(folder.path().join("title.txt"), "Lanterns")?;
    /// let title = with_start(|cx| {
    ///     let text = cx.live(|cx| Ok(cx.load_text("title.txt")?))?;
    ///     Ok(move |cx: &mut Context| {
    ///         cx.screen.print((0, 0), text.get().as_str(), Color::GOLD);
    ///     })
    /// });
    /// let assets = std::rc::Rc::new(Folder::new(folder.path()));
    /// let mut game = Harness::with(title, Setup { assets, ..Setup::default() });
    ///
    /// std::fs::write(folder.path().join("title.txt"), "Glowworms")?;
    /// assert_eq!(game.reload().rows()[0], "Glowworms");
    /// # Ok::<(), runegrid::Error>(())
    /// ```
    pub fn reload(&mut self) -> &mut Self {
        self.context().host.reloader.check_all();
        self.advance(1)
    }

    /// Resizes the screen.
    pub fn resize(&mut self, size: impl Into<Size>) -> &mut Self {
        self.send([Event::Resize(size.into())])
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

    /// Takes the [`requests`](Self::requests) so far, so that a very long run does not keep them. Sounds that were started
    /// before this are missing from any later mix.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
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
